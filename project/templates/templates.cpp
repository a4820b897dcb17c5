#include "project/templates/templates.hpp"

#include <array>

#include "formats/base/files.hpp"
#include "formats/pack/pack.hpp"
#include "formats/records/value_text.hpp"
#include "project/templates/baked.hpp"

namespace sandtable::project {

std::span<const TemplateInfo> all_templates() {
  static constexpr std::array<TemplateInfo, 2> templates{{
      {"modern", "Modern",
       "Tanks, guns and infantry, with a sample mission to play and take apart."},
      {"blank", "Blank", "Only the standard surfaces and movement classes."},
  }};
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
