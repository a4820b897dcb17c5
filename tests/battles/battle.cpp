#include "tests/battles/battle.hpp"

#include <atomic>
#include <thread>

namespace sandtable::tests {

using namespace sim;

namespace {

std::vector<UnitRules> unit_types() {
  const auto speed = [](std::int32_t metres_per_second) {
    return Speed{metres(metres_per_second).raw / ticks_per_second};
  };
  const TurnRate half_turn_a_second{full_turn / 2 / ticks_per_second};
  return {
      {.health{1000},
       .speed = speed(15),
       .radius = metres(2),
       .sight = metres(100),
       .weapons{{.damage{50}, .range{62'500}, .reload = seconds(1)}}},
      {.health{100},
       .speed = speed(4),
       .radius{500},
       .sight = metres(80),
       .movement = movement::foot,
       .weapons{{.damage{8}, .range = metres(40), .reload{10}},
                {.damage{30}, .range{100}, .reload{30}}}},
      {.health{3000},
       .speed = speed(6),
       .turn_rate = half_turn_a_second / 3,
       .radius = metres(5),
       .sight = metres(60),
       .weapons{{.damage{200}, .range = metres(150), .reload{60}}}},
      {.health{160},
       .speed = speed(30),
       .turn_rate = half_turn_a_second,
       .radius = metres(3),
       .sight = metres(140),
       .movement = movement::air,
       .weapons{{.damage{30}, .range = metres(50), .reload{20}, .hits_air = true}}},
      {.health{190},
       .speed = speed(7),
       .turn_rate = half_turn_a_second,
       .radius = metres(2),
       .sight = metres(120),
       .weapons{{.damage{25},
                 .range = metres(110),
                 .reload{16},
                 .hits_ground = false,
                 .hits_air = true}}},
      {.health{300},
       .speed = speed(10),
       .turn_rate = half_turn_a_second,
       .radius{1800},
       .sight = metres(50)},
      {.health{2000},
       .radius = metres(6),
       .sight = metres(90),
       .structure = true,
       .weapons{{.damage{40}, .range = metres(45), .reload{40}}}},
  };
}

}  // namespace

Battle::Battle(std::int32_t width, std::int32_t depth)
    : terrain(Terrain::flat(width, depth, metres(4))),
      scenario{
          .surfaces{{}, {}, {}, {}, {.blocks_sight = true}},
          .movements{{.surface_costs{{100}, {250}, {70}, impassable, impassable}},
                     {.max_slope{120}, .surface_costs{{100}, {200}, {90}, impassable, impassable}},
                     {.flies = true, .surface_costs = std::vector(5, open_ground)}},
          .types = unit_types(),
          .teams{{0, Control::player}, {1, Control::none}}} {}

void Battle::paint(CellRect cells, SurfaceIndex surface) {
  cells = cells.clipped(terrain.cells());
  for (std::int32_t z = cells.z0; z < cells.z1; ++z) {
    for (std::int32_t x = cells.x0; x < cells.x1; ++x) {
      terrain.surfaces[terrain.cell_index({x, z})] = surface;
    }
  }
}

UnitId Battle::place(TypeIndex type, TeamIndex team, Point where, Angle facing) {
  const UnitId id{scramble(scenario.units.size() + 1)};
  scenario.units.push_back({id, type, team, where, facing});
  return id;
}

std::vector<UnitId> Battle::place_block(TypeIndex type, TeamIndex team, Point corner, int count,
                                        int files, Length spacing) {
  std::vector<UnitId> ids;
  ids.reserve(count);
  for (int i = 0; i < count; ++i) {
    ids.push_back(place(type, team, corner + Point{spacing * (i % files), spacing * (i / files)}));
  }
  return ids;
}

RegionIndex Battle::region(Point centre, std::int32_t radius_m) {
  scenario.graph.regions.push_back({centre, metres(radius_m)});
  return static_cast<RegionIndex>(scenario.graph.regions.size() - 1);
}

NodeIndex Battle::add(Node node) {
  const auto index = static_cast<NodeIndex>(scenario.graph.nodes.size());
  node.id = scramble(~std::uint64_t{index});  // unlike any unit's, as in a project
  scenario.graph.nodes.push_back(std::move(node));
  return index;
}

NodeIndex Battle::after(NodeIndex from, Node node, Output output) {
  node.links.push_back({from, output, Input::start});
  return add(std::move(node));
}

Order Battle::order_all(TeamIndex team, OrderKind kind, Point point) const {
  Order order{.kind = kind, .team = team, .point = point};
  for (const UnitSetup& unit : scenario.units) {
    if (unit.team == team) order.units.push_back(unit.id);
  }
  return order;
}

std::shared_ptr<const Scenario> Battle::finish() const {
  auto finished = std::make_shared<Scenario>(scenario);
  finished->terrain = std::make_shared<Terrain>(terrain);
  return finished;
}

Simulation Battle::start(std::uint64_t seed, ParallelFor parallel_for) const {
  return {finish(), seed, std::move(parallel_for)};
}

ParallelFor racing_threads(int threads) {
  return [threads](std::size_t count, const std::function<void(std::size_t)>& job) {
    std::atomic<std::size_t> taken = 0;
    const auto work = [&] {
      for (std::size_t index = taken++; index < count; index = taken++) job(count - 1 - index);
    };
    std::vector<std::jthread> helpers;
    for (std::size_t i = 1; i < std::min<std::size_t>(threads, count); ++i)
      helpers.emplace_back(work);
    work();
  };
}

}  // namespace sandtable::tests
