#include "sim/mission/wiring.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <tuple>

#include "sim/math/geometry.hpp"

namespace sandtable::sim {
namespace {

constexpr int finest_cell_shift = 14;  // about 16 m
constexpr std::int64_t most_cells = 1 << 16;
constexpr std::int64_t most_grid_entries = 1 << 20;

std::vector<Watch> watches_for(const Node& node) {
  const auto asking = [&](Test test, std::optional<RegionIndex> region = {}) {
    return Watch{test, scope_of(node.kind), node.team, node.units, region};
  };
  using enum NodeKind;
  switch (node.kind) {
    case destroy:
    case losses: return {asking(Test::living)};
    case eliminate_commanders: return {asking(Test::commander)};
    case protect:
    case survive: return {asking(Test::kept)};
    case reach_area:
      if (node.units.unit == UnitId::none) return {asking(Test::inside, node.region)};
      [[fallthrough]];
    case escort: return {asking(Test::inside, node.region), asking(Test::kept)};
    case hold:
      return {asking(Test::inside, node.region),
              {Test::troop, Scope::foes, node.team, {}, node.region}};
    case deny:
    case enters:
    case leaves: return {asking(Test::inside, node.region)};
    case unit_count: return {asking(node.region ? Test::inside : Test::living, node.region)};
    case capture: return {asking(Test::taken), asking(Test::prize)};
    case captured: return {asking(Test::taken)};
    case build:
    case built: return {asking(Test::finished)};
    case seen: return {asking(Test::seen, node.region)};
    case health: return {{Test::hurt, Scope::own, node.team, node.units, {}, node.share}};
    default: return {};
  }
}

auto key_of(const Watch& watch) {
  const UnitFilter& units = watch.units;
  return std::tuple(watch.test, watch.scope, watch.team, units.team, units.type, units.unit_class,
                    units.build, units.group, units.unit, watch.region, watch.share);
}

CellRect cells_under(const Circle& circle, Point extent, int shift) {
  const auto cell = [shift](Length at, Length end) {
    return std::clamp(at, Length{}, end).raw >> shift;
  };
  const Point low = circle.centre - Point{circle.radius, circle.radius};
  const Point high = circle.centre + Point{circle.radius, circle.radius};
  return {cell(low.x, extent.x), cell(low.z, extent.z), cell(high.x, extent.x) + 1,
          cell(high.z, extent.z) + 1};
}

}  // namespace

Wiring::Wiring(const Scenario& scenario)
    : nodes(scenario.graph.nodes.size()),
      watches_in(scenario.graph.regions.size()),
      variable_readers(scenario.graph.variables.size()),
      variable_setters(variable_readers.size()),
      of_type_(scenario.types.size()) {
  link(scenario);
  find_subjects(scenario);
  rank();
  share_watches(scenario);
  lay_grid(scenario);
}

void Wiring::link(const Scenario& scenario) {
  const std::vector<Node>& all = scenario.graph.nodes;
  for (NodeIndex index = 0; index < all.size(); ++index) {
    const Node& node = all[index];
    NodeWiring& wiring = nodes[index];
    wiring.complete = is_complete(scenario, node);
    if (!wiring.complete) continue;
    const auto read = [&](NodeIndex other) {
      wiring.truths.push_back(other);
      nodes[other].readers.push_back(index);
    };
    wiring.starts_itself = role_of(node.kind) != NodeRole::action;
    for (const Link& link : node.links) {
      if (link.from >= all.size() ||
          !can_link(all[link.from].kind, link.output, node.kind, link.input))
        continue;
      wiring.starts_itself &= link.input != Input::start;
      if (link.input == Input::of) {
        read(link.from);
      } else {
        nodes[link.from].pulses.push_back({index, link.output, link.input});
      }
    }
    if (role_of(node.kind) == NodeRole::objective) objectives.push_back(index);
    using enum NodeKind;
    switch (node.kind) {
      case objective_state: read(*node.objective); break;
      case variable: variable_readers[*node.variable].push_back(index); break;
      case gather:
      case resources: stock_readers[node.team].push_back(index); break;
      case research:
      case researched: research_readers[node.team].push_back(index); break;
      case reveal: reveals.push_back(index); break;
      case set_variable:
      case add_variable: variable_setters[*node.variable].push_back(index); break;
      case set_objective: nodes[*node.objective].setters.push_back(index); break;
      case win:
      case lose: endings.push_back(index); break;
      default: break;
    }
  }
}

void Wiring::find_subjects(const Scenario& scenario) {
  std::map<GroupIndex, TeamIndex> of_group;
  std::unordered_map<UnitId, std::optional<TeamIndex>> of_unit;
  for (const Node& node : scenario.graph.nodes) {
    if (node.units.unit != UnitId::none) of_unit[node.units.unit];
    if (node.kind == NodeKind::spawn && node.team < scenario.teams.size())
      of_group.try_emplace(node.group, node.team);
  }
  for (const UnitSetup& unit : scenario.units) {
    if (const auto named = of_unit.find(unit.id); named != of_unit.end()) named->second = unit.team;
    if (unit.group == no_group) continue;
    TeamIndex& owner = of_group.try_emplace(unit.group, unit.team).first->second;
    owner = std::min(owner, unit.team);
  }
  for (NodeIndex index = 0; index < nodes.size(); ++index) {
    const UnitFilter& units = scenario.graph.nodes[index].units;
    std::optional<TeamIndex>& subject = nodes[index].subject;
    if (units.group != no_group && of_group.contains(units.group)) subject = of_group[units.group];
    if (units.team) subject = units.team;
    if (units.unit != UnitId::none) subject = of_unit[units.unit];
  }
}

void Wiring::rank() {
  std::vector<std::size_t> unranked(nodes.size());  // of the truths that each reads
  for (NodeIndex index = 0; index < nodes.size(); ++index) {
    unranked[index] = nodes[index].truths.size();
    if (unranked[index] == 0) by_rank.push_back(index);
  }
  for (std::size_t next = 0; next < by_rank.size(); ++next) {
    for (const NodeIndex reader : nodes[by_rank[next]].readers) {
      if (--unranked[reader] == 0) by_rank.push_back(reader);
    }
  }
  for (NodeIndex index = 0; index < nodes.size(); ++index) {
    if (unranked[index] != 0) by_rank.push_back(index);
  }
  for (std::uint32_t place = 0; place < by_rank.size(); ++place) nodes[by_rank[place]].rank = place;
}

void Wiring::share_watches(const Scenario& scenario) {
  std::map<decltype(key_of({})), WatchIndex> known;
  for (NodeIndex index = 0; index < nodes.size(); ++index) {
    if (!nodes[index].complete) continue;
    std::size_t slot = 0;
    for (const Watch& watch : watches_for(scenario.graph.nodes[index])) {
      const auto [entry, is_new] =
          known.try_emplace(key_of(watch), static_cast<WatchIndex>(watches.size()));
      if (is_new) {
        watches.push_back(watch);
        file(entry->second);
      }
      watches[entry->second].nodes.push_back(index);
      nodes[index].watches[slot++] = entry->second;
    }
  }
}

void Wiring::file(WatchIndex index) {
  const Watch& watch = watches[index];
  const UnitFilter& units = watch.units;
  watches_places |= watch.region.has_value();
  watches_sight |= watch.test == Test::seen;
  watches_health |= watch.test == Test::hurt;
  if (watch.region) {
    watches_in[*watch.region].push_back(index);
  } else if (units.unit != UnitId::none) {
    of_unit_[units.unit].push_back(index);
  } else if (units.group != no_group) {
    of_group_.resize(std::max<std::size_t>(of_group_.size(), units.group + 1));
    of_group_[units.group].push_back(index);
  } else {
    (units.type ? of_type_[*units.type] : of_any_type_).push_back(index);
  }
}

void Wiring::lay_grid(const Scenario& scenario) {
  const Point extent = scenario.terrain->extent();
  const auto for_each_region = [&](auto visit) {
    for (RegionIndex region = 0; region < watches_in.size(); ++region) {
      if (!watches_in[region].empty())
        visit(region, cells_under(scenario.graph.regions[region], extent, cell_shift_));
    }
  };
  std::int64_t cells = 0;
  for (cell_shift_ = finest_cell_shift;; ++cell_shift_) {
    columns_ = (extent.x.raw >> cell_shift_) + 1;
    cells = static_cast<std::int64_t>(columns_) * ((extent.z.raw >> cell_shift_) + 1);
    std::int64_t entries = 0;
    for_each_region([&](RegionIndex, CellRect under) {
      entries += std::int64_t{under.width()} * under.depth();
    });
    if (cells <= most_cells && entries <= most_grid_entries) break;
  }
  const auto for_each_entry = [&](auto visit) {
    for_each_region([&](RegionIndex region, CellRect under) {
      for (std::int32_t z = under.z0; z < under.z1; ++z) {
        for (std::int32_t x = under.x0; x < under.x1; ++x) visit(region, z * columns_ + x);
      }
    });
  };
  cell_starts_.assign(cells + 1, 0);
  for_each_entry([&](RegionIndex, std::size_t cell) { ++cell_starts_[cell]; });
  std::partial_sum(cell_starts_.begin(), cell_starts_.end(), cell_starts_.begin());
  cell_regions_.resize(cell_starts_.back());
  for_each_entry(
      [&](RegionIndex region, std::size_t cell) { cell_regions_[--cell_starts_[cell]] = region; });
}

}  // namespace sandtable::sim
