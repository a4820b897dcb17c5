#include "project/templates/templates.hpp"

#include <array>

#include "formats/base/files.hpp"
#include "formats/pack/pack.hpp"
#include "formats/records/value_text.hpp"
#include "project/templates/baked.hpp"

namespace sandtable::project {

std::span<const TemplateInfo> all_templates() {
  static constexpr auto templates = std::to_array<TemplateInfo>({
      {"modern", "Modern", "Three unlike powers with bases, research, armour and aircraft."},
      {"bocage", "Bocage", "A dozen named soldiers among hedgerows, where cover is everything."},
      {"antiquity", "Antiquity", "Spears, horse and siege engines, with barracks to capture."},
      {"blank", "Blank", "Only the standard surfaces and movement classes."},
  });
  return templates;
}

Result<Content> load_template(std::string_view name) {
  std::vector<std::string_view> names;
  for (const TemplateInfo& info : all_templates()) names.push_back(info.name);
  if (const auto known = formats::choose(names, name); !known) return failure("template", known);
  auto pack = formats::decode_pack(formats::as_bytes(baked_template(name)));
  if (!pack) return failure(pack);
  return std::move(pack->content);
}

}  // namespace sandtable::project
