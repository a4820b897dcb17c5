#include "project/edits/models.hpp"

#include "formats/model/import.hpp"
#include "formats/records/value_text.hpp"
#include "project/art/art.hpp"
#include "project/edits/identity.hpp"
#include "project/edits/twins.hpp"

namespace sandtable::project {
namespace {

Result<RecordId> add_model(Content& content, Bytes glb, std::string_view name) {
  const auto summary = formats::summarise_model(glb);
  if (!summary) return failure(summary);
  formats::StoredModel model{
      .file = content.add_asset(std::make_shared<const Bytes>(std::move(glb))),
      .turn = sim::degrees(summary->suggested_turn)};
  model.name = name;
  return add_record(content, model);
}

}  // namespace

Result<RecordId> import_model(Content& content, const std::filesystem::path& file,
                              std::string_view name) {
  auto glb = formats::import_model(file);
  if (!glb) return failure(glb);
  return add_model(content, std::move(*glb), name);
}

Result<> reimport_model(Content& content, RecordId model, const std::filesystem::path& file) {
  auto record = copy_of<formats::StoredModel>(content, model);
  if (!record) return failure(record);
  auto glb = formats::import_model(file);
  if (!glb) return failure(glb);
  record->file = content.add_asset(std::make_shared<const Bytes>(std::move(*glb)));
  return content.put(std::make_shared<formats::StoredModel>(*record));
}

Result<RecordId> add_art(Content& content, std::string_view art, std::string_view name) {
  if (const auto known = formats::choose(art_names(), art); !known) return failure(known);
  return add_model(content, generate_art(art).value(), name);
}

}  // namespace sandtable::project
