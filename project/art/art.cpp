#include "project/art/art.hpp"

#include <array>

#include "project/art/designs.hpp"

namespace sandtable::project {
namespace {

struct Design {
  std::string_view name;
  void (*sculpt)(Sculpture&);
};

constexpr auto designs = std::to_array<Design>({
    {"infantry", infantry},
    {"tank", tank},
    {"artillery", artillery},
    {"anti_air", anti_air},
    {"aircraft", aircraft},
    {"truck", truck},
    {"headquarters", headquarters},
    {"factory", factory},
    {"power_plant", power_plant},
    {"gun_emplacement", gun_emplacement},
    {"harvester", harvester},
    {"drone", drone},
    {"radar", radar},
    {"solar_plant", solar_plant},
    {"bridge", bridge},
    {"spearman", spearman},
    {"swordsman", swordsman},
    {"archer", archer},
    {"worker", worker},
    {"rider", rider},
    {"catapult", catapult},
    {"barracks", barracks},
    {"tower", tower},
    {"market", market},
    {"stockpile", stockpile},
    {"wall", wall},
    {"conifer", conifer},
    {"broadleaf", broadleaf},
    {"fruit_tree", fruit_tree},
    {"bush", bush},
    {"rock", rock},
    {"house", house},
});

}  // namespace

std::vector<std::string_view> art_names() {
  std::vector<std::string_view> names;
  names.reserve(designs.size());
  for (const Design& design : designs) names.push_back(design.name);
  return names;
}

std::optional<Bytes> generate_art(std::string_view name) {
  for (const Design& design : designs) {
    if (design.name != name) continue;
    Sculpture model;
    design.sculpt(model);
    return model.glb();
  }
  return std::nullopt;
}

}  // namespace sandtable::project
