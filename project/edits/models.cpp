#include "project/edits/models.hpp"

#include <cmath>

#include "formats/base/files.hpp"
#include "formats/model/import.hpp"
#include "formats/records/value_text.hpp"
#include "formats/sound/sound.hpp"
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

Result<> read_sound(Content& content, const std::filesystem::path& file,
                    formats::StoredSound& into) {
  auto bytes = formats::read_file(file);
  if (!bytes) return failure(bytes);
  const auto sound = formats::decode_sound(*bytes);
  if (!sound) return failure(file.string(), sound);
  into.length = {static_cast<std::int32_t>(std::ceil(sound->seconds() * sim::ticks_per_second))};
  into.file = content.add_asset(std::make_shared<const Bytes>(std::move(*bytes)));
  return {};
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

Result<RecordId> import_sound(Content& content, const std::filesystem::path& file,
                              std::string_view name) {
  formats::StoredSound sound;
  sound.name = name;
  if (const auto read = read_sound(content, file, sound); !read) return failure(read);
  return add_record(content, sound);
}

Result<> reimport_sound(Content& content, RecordId sound, const std::filesystem::path& file) {
  auto record = copy_of<formats::StoredSound>(content, sound);
  if (!record) return failure(record);
  if (auto read = read_sound(content, file, *record); !read) return read;
  return content.put(std::make_shared<formats::StoredSound>(*record));
}

Result<RecordId> add_art(Content& content, std::string_view art, std::string_view name) {
  if (const auto known = formats::choose(art_names(), art); !known) return failure(known);
  return add_model(content, generate_art(art).value(), name);
}

}  // namespace sandtable::project
