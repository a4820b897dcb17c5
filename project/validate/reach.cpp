#include "project/validate/reach.hpp"

#include <algorithm>

#include "project/terrain/field.hpp"
#include "project/validate/checks.hpp"
#include "sim/math/geometry.hpp"
#include "sim/math/random.hpp"
#include "sim/scenario/ground_rules.hpp"

namespace sandtable::project::checks {
namespace {

std::optional<std::int64_t> straight_walk(const sim::Survey& survey, const sim::Terrain& terrain,
                                          sim::Point from, sim::Point to) {
  const std::int64_t distance = length(to - from).raw;
  const std::int64_t steps = distance * 4 / terrain.cell_size.raw + 1;
  std::int64_t total = 0;
  for (std::int64_t step = 1; step <= steps; ++step) {
    const sim::Percent cost = survey.cost(terrain.cell_at(from + scaled(to - from, step, steps)));
    if (cost == sim::impassable) return std::nullopt;
    total += cost.raw;
  }
  return total / steps * distance / sim::open_ground.raw;
}

}  // namespace

Surveys::Entry& Surveys::operator[](Key key) {
  Entry& entry = entries_[key];
  entry.used = true;
  return entry;
}

void Surveys::drop_unused() {
  std::erase_if(entries_, [](const auto& entry) { return !entry.second.used; });
  for (auto& [key, entry] : entries_) entry.used = false;
}

Reach::Reach(const sim::Scenario& scenario, Surveys& surveys, bool with_structures,
             std::vector<sim::NodeIndex> laid)
    : scenario_(scenario), surveys_(surveys), laid_(std::move(laid)) {
  for (const sim::UnitSetup& unit : scenario.units) {
    const sim::UnitRules& type = scenario.types[unit.type];
    if (!is_bridge(type) && !(with_structures && type.structure)) continue;
    obstacles_.push_back(unit);
    hash_ = sim::random_bits(hash_, unit.type, unit.at.x.raw, unit.at.z.raw);
  }
  for (const sim::NodeIndex index : laid_) {
    const sim::Node& node = scenario.graph.nodes[index];
    const sim::Circle area = scenario.graph.regions[node.region.value_or(0)];
    hash_ = sim::random_bits(hash_, node.surface.value_or(0), area.centre.x.raw, area.centre.z.raw,
                             area.radius.raw);
  }
}

std::shared_ptr<const sim::Terrain> Reach::ground_for(const sim::MovementRules& movement) const {
  if (laid_.empty()) return scenario_.terrain;
  auto terrain = std::make_shared<sim::Terrain>(*scenario_.terrain);
  for (const sim::NodeIndex index : laid_) {
    const sim::Node& node = scenario_.graph.nodes[index];
    const sim::SurfaceIndex surface = node.surface.value_or(0);
    if (movement.surface_costs[surface] == sim::impassable) continue;
    const sim::Circle area = scenario_.graph.regions[node.region.value_or(0)];
    const sim::Length radius = area.radius + terrain->cell_size / 2;
    const sim::Point half{radius, radius};
    field::each_in(terrain->cells_in(area.centre - half, area.centre + half), [&](sim::Cell cell) {
      if (within(terrain->centre_of(cell), area.centre, radius))
        terrain->surfaces[terrain->cell_index(cell)] = surface;
    });
  }
  return terrain;
}

Surveys::Entry* Reach::survey_for(sim::TypeIndex type) {
  const sim::UnitRules& rules = scenario_.types[type];
  if (rules.speed.raw == 0 || scenario_.movements[rules.movement].flies) return nullptr;
  const std::int32_t room = clearance(rules, scenario_.terrain->cell_size);
  Surveys::Entry& entry = surveys_[{hash_, rules.movement, room}];
  if (!entry.survey) {
    const sim::Scenario ground{.terrain = ground_for(scenario_.movements[rules.movement]),
                               .surfaces = scenario_.surfaces,
                               .movements = scenario_.movements,
                               .types = scenario_.types,
                               .units = obstacles_};
    entry.survey = std::make_unique<sim::Survey>(ground, rules.movement, room);
  }
  return &entry;
}

Reach::Party Reach::party_at(sim::TypeIndex type, sim::Point at) {
  const Surveys::Entry* entry = survey_for(type);
  if (entry == nullptr) return {.type = type, .at = at};
  const auto island_at = [&](sim::Point spot) {
    return entry->survey->island(scenario_.terrain->cell_at(spot));
  };
  const auto start =
      island_at(at) != 0 ? at : nearest_site(scenario_, scenario_.types[type], at, island_at);
  return {.type = type,
          .at = at,
          .survey = entry->survey.get(),
          .island = start ? island_at(*start) : 0};
}

const std::vector<Reach::Party>& Reach::parties(const Cohort& cohort) {
  const auto [entry, is_new] = parties_.try_emplace(&cohort);
  if (!is_new) return entry->second;
  const sim::UnitRules& type = scenario_.types[cohort.type];
  std::map<std::pair<std::uint32_t, sim::Point>, Party> alike;
  for (const Cohort::Post& post : cohort.posts) {
    Party party = party_at(cohort.type, post.at);
    party.anywhere = cohort.source == Source::made && type.structure;
    const bool roams =
        party.island != 0 || party.anywhere || (type.speed.raw > 0 && party.survey == nullptr);
    alike.try_emplace({party.island, roams ? sim::Point{} : post.at}, party).first->second.count +=
        post.count;
  }
  for (const auto& [likeness, party] : alike) entry->second.push_back(party);
  return entry->second;
}

bool Reach::gets_within(const Party& party, sim::Circle area) const {
  const sim::Terrain& terrain = *scenario_.terrain;
  const auto [centre, radius] = area;
  if (party.anywhere || within(party.at, centre, radius)) return true;
  if (scenario_.types[party.type].speed.raw == 0) return false;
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

std::optional<std::int64_t> Reach::walk(sim::TypeIndex type, sim::Point from, sim::Point to,
                                        std::int64_t enough) {
  Surveys::Entry* entry = survey_for(type);
  if (entry == nullptr) return length(to - from).raw;
  const auto straight = straight_walk(*entry->survey, *scenario_.terrain, from, to);
  if (straight && *straight <= enough) return straight;
  const auto [known, is_new] = entry->walks.try_emplace({from, to});
  if (is_new) {
    if (const auto route = entry->survey->route(from, to))
      known->second = route->open_ground_millimetres;
  }
  return known->second;
}

}  // namespace sandtable::project::checks
