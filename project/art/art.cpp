#include "project/art/art.hpp"

#include <algorithm>

#include "project/art/designs.hpp"

namespace sandtable::project {
namespace {

struct Entry {
  std::string name;
  Design design;
  const Style* style;
};

const std::vector<Entry>& catalogue() {
  static const std::vector<Entry> entries = [] {
    std::vector<Entry> all;
    for (const auto list :
         {soldier_designs, armour_designs, lorry_designs, aircraft_designs, base_designs,
          plant_designs, ancient_troop_designs, ancient_building_designs, scenery_designs,
          set_designs, actor_designs}) {
      for (const Design& design : list()) {
        for (const Style& style : design.styles)
          all.push_back({std::string(style.prefix).append(design.name), design, &style});
      }
    }
    return all;
  }();
  return entries;
}

}  // namespace

std::vector<std::string_view> art_names() {
  std::vector<std::string_view> names;
  names.reserve(catalogue().size());
  for (const Entry& entry : catalogue()) names.push_back(entry.name);
  return names;
}

std::optional<Bytes> generate_art(std::string_view name) {
  const auto entry = std::ranges::find(catalogue(), name, &Entry::name);
  if (entry == catalogue().end()) return std::nullopt;
  Sculpture model;
  entry->design.sculpt(model, *entry->style);
  return model.glb();
}

}  // namespace sandtable::project
