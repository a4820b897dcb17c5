#include "project/validate/reach.hpp"

#include <algorithm>

#include "project/validate/checks.hpp"
#include "sim/math/geometry.hpp"
#include "sim/scenario/ground_rules.hpp"

namespace sandtable::project::checks {

Reach::Reach(const sim::Scenario& scenario, bool with_structures) : scenario_(scenario) {
  if (with_structures) return;
  std::erase_if(scenario_.units,
                [&](const sim::UnitSetup& unit) { return !is_bridge(scenario.types[unit.type]); });
}

std::vector<Reach::Party> Reach::parties(const std::vector<const sim::UnitSetup*>& units) {
  const sim::Terrain& terrain = *scenario_.terrain;
  std::map<std::tuple<sim::TypeIndex, std::uint32_t, sim::Point>, Party> alike;
  for (const sim::UnitSetup* unit : units) {
    const sim::UnitRules& type = scenario_.types[unit->type];
    const bool moves = type.speed.raw > 0;
    Party party{unit};
    if (moves && !scenario_.movements[type.movement].flies) {
      const std::int32_t room = clearance(type, terrain.cell_size);
      party.survey = &surveys_.try_emplace({type.movement, room}, scenario_, type.movement, room)
                          .first->second;
      const auto island_at = [&](sim::Point at) {
        return party.survey->island(terrain.cell_at(at));
      };
      const auto start = nearest_site(scenario_, type, unit->at, island_at);
      party.island = start ? island_at(*start) : 0;
    }
    const std::tuple likeness(unit->type, party.island, moves ? sim::Point{} : unit->at);
    alike.try_emplace(likeness, party).first->second.count += number_of(*unit);
  }
  std::vector<Party> list;
  list.reserve(alike.size());
  for (const auto& [likeness, party] : alike) list.push_back(party);
  // Those that move come first, as they most often settle a question.
  std::ranges::stable_partition(
      list, [&](const Party& party) { return scenario_.types[party.first->type].speed.raw > 0; });
  return list;
}

bool Reach::gets_within(const Party& party, sim::Point centre, sim::Length radius) const {
  const sim::Terrain& terrain = *scenario_.terrain;
  if (within(party.first->at, centre, radius)) return true;
  if (scenario_.types[party.first->type].speed.raw == 0) return false;
  if (!within(terrain.clamped(centre), centre, radius)) return false;
  if (party.survey == nullptr) return true;
  if (party.island == 0) return false;
  if (party.survey->island(terrain.cell_at(centre)) == party.island) return true;

  const sim::Point half{radius, radius};
  const sim::Cell first = terrain.cell_at(centre - half), last = terrain.cell_at(centre + half);
  const sim::Length size = terrain.cell_size;
  for (std::int32_t z = first.z; z <= last.z; ++z) {
    for (std::int32_t x = first.x; x <= last.x; ++x) {
      const sim::Point nearest{std::clamp(centre.x, size * x, size * (x + 1)),
                               std::clamp(centre.z, size * z, size * (z + 1))};
      if (within(nearest, centre, radius) && party.survey->island({x, z}) == party.island)
        return true;
    }
  }
  return false;
}

}  // namespace sandtable::project::checks
