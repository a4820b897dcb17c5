#include "sim/mapgen/noise.hpp"
#include "sim/math/geometry.hpp"
#include "tests/battles/battle.hpp"

namespace sandtable::tests {

using namespace sim;

namespace {

CellRect random_patch(Dice& dice, const Terrain& terrain) {
  const Cell corner{dice.below(terrain.width), dice.below(terrain.depth)};
  const bool wide = dice.below(2) == 0;
  const std::int32_t along = 2 + dice.below(30);
  const std::int32_t across = 1 + dice.below(6);
  return {corner.x, corner.z, corner.x + (wide ? along : across),
          corner.z + (wide ? across : along)};
}

TypeIndex random_type(Dice& dice) {
  return dice.below(40) == 0 ? type::bunker : static_cast<TypeIndex>(dice.below(type::bunker));
}

Order random_order(Dice& dice, const Simulation& simulation) {
  const Units& units = simulation.state().units;
  const Point extent = simulation.scenario().terrain->extent();
  const auto rows = static_cast<std::int32_t>(units.rows());
  const Row leader = dice.below(rows);
  Order order{.kind = static_cast<OrderKind>(dice.below(8)),
              .team = units.team[leader],
              .point = dice.point(extent),
              .relative = dice.below(5) == 0,
              .formation = static_cast<Formation>(dice.below(4)),
              .keep_pace = dice.below(4) == 0,
              .queued = dice.below(3) == 0};
  if (order.relative) order.point = order.point - scaled(extent, 1, 2);
  if (dice.below(4) != 0) order.target = units.id[dice.below(rows)];
  if (dice.below(3) == 0) order.facing = degrees(dice.below(360));
  const Length reach = metres(dice.below(150));
  for (Row row = 0; row < units.rows(); ++row) {
    if (within(units.position[row], units.position[leader], reach))
      order.units.push_back(units.id[row]);
  }
  return order;
}

}  // namespace

Battle random_battle(std::uint64_t seed, int units) {
  Dice dice(seed);
  const std::int32_t size = 70 + static_cast<std::int32_t>(square_root(units)) * 8;
  Battle battle{size + dice.below(40), size + dice.below(40)};
  Terrain& terrain = battle.terrain;
  const std::int64_t relief = metres(dice.below(40)).raw;
  for (std::int32_t z = 0; z <= terrain.depth; ++z) {
    for (std::int32_t x = 0; x <= terrain.width; ++x) {
      const mapgen::Fraction rise =
          mapgen::fractal(seed, terrain.centre_of({x, z}), metres(150), 2);
      terrain.heights[terrain.corner_index({x, z})].raw =
          static_cast<std::int32_t>(std::max<std::int64_t>(0, rise) * relief / mapgen::one);
    }
  }
  for (int patches = terrain.width * terrain.depth / 300; patches > 0; --patches) {
    const CellRect patch = random_patch(dice, terrain);
    battle.paint(patch, static_cast<SurfaceIndex>(1 + dice.below(4)));
  }
  battle.scenario.teams.push_back({2, Control::ai});
  for (TeamIndex team = 0; team < 3; ++team) {
    const Point half = scaled(terrain.extent(), 1, 2);
    const Point home = dice.point(half);
    for (int i = 0; i < units; ++i) {
      const TypeIndex kind = random_type(dice);
      const Point where = home + dice.point(half);
      battle.place(kind, team, where, degrees(dice.below(360)));
    }
  }
  if (seed % 2 == 1) use_every_trait(battle);
  add_random_graph(battle, seed, 170);
  return battle;
}

std::vector<Command> random_commands(const Simulation& simulation, std::uint64_t seed) {
  Dice dice(random_bits(seed, simulation.tick().raw));
  const Terrain& terrain = *simulation.scenario().terrain;
  switch (dice.below(60)) {
    case 0:
      return {Resurface{random_patch(dice, terrain), static_cast<SurfaceIndex>(dice.below(5))}};
    case 1:
    case 2:
      return {Spawn{static_cast<TypeIndex>(dice.below(type::bunker + 1)),
                    static_cast<TeamIndex>(dice.below(3)), dice.point(terrain.extent())}};
    default: break;
  }
  if (!simulation.scenario().resources.empty() && dice.below(3) == 0)
    return {random_directive(dice, simulation)};
  if (dice.below(4) != 0) return {};
  return {random_order(dice, simulation)};
}

}  // namespace sandtable::tests
