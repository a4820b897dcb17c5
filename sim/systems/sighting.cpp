#include "sim/systems/sighting.hpp"

#include "sim/math/geometry.hpp"

namespace sandtable::sim {
namespace {

void note_sightings(World& world, Chunk& chunk) {
  Units& units = world.state.units;
  for (Row row = chunk.begin; row < chunk.end; ++row) {
    if (!units.alive(row)) continue;
    const Point at = units.position[row];
    const std::uint16_t seen = world.facts(row).structure
                                   ? world.fog.sides_seeing(world.state, world.footprint_of(row))
                                   : world.fog.sides_seeing(world.state, world.fog.cell_at(at));
    units.sighted_at[row] = at;
    units.seen_by[row] = static_cast<std::uint16_t>(seen | 1U << world.side(row));
  }
}

Box outline(const World& world, Row structure) {
  const CellRect cells = world.footprint_of(structure);
  const Length size = world.terrain().cell_size;
  return {{size * cells.x0, size * cells.z0}, {size * cells.x1, size * cells.z1}};
}

void index_side(World& world, std::size_t side) {
  const Units& units = world.state.units;
  std::array<BoxTree, 2>& trees = world.sightings[side];
  for (BoxTree& tree : trees) tree.clear();
  for (Row row = 0; row < units.rows(); ++row) {
    if ((units.seen_by[row] & ~(1U << side)) == 0 || world.side(row) != side) continue;
    const TypeFacts& facts = world.facts(row);
    const Point at = units.sighted_at[row];
    trees[facts.flies ? 1 : 0].add({facts.structure ? outline(world, row) : Box{at, at}, row});
  }
  for (BoxTree& tree : trees) tree.arrange();
}

}  // namespace

void refresh_sight(World& world) {
  world.fog.redraw(world.state, world.parallel_for);
  world.for_each_chunk(note_sightings);
  index_sightings(world);
}

void index_sightings(World& world) {
  world.parallel_for(world.sightings.size(), [&](std::size_t side) { index_side(world, side); });
}

Point nearest_wall(const World& world, Row structure, Point from) {
  return outline(world, structure).nearest_to(from);
}

Handle nearest_enemy(const World& world, Row row, std::array<Length, 2> reach) {
  const Units& units = world.state.units;
  const SideIndex own = world.side(row);
  const auto rank = [&](Row enemy) {
    return std::pair(units.luck[enemy] ^ units.luck[row], units.id[enemy]);
  };
  Handle best;
  std::int64_t best_distance = std::numeric_limits<std::int64_t>::max();
  for (std::size_t medium = 0; medium < reach.size(); ++medium) {
    if (reach[medium].raw < 0) continue;
    std::int64_t limit = std::min(best_distance, squared(reach[medium]));
    const auto consider = [&](const BoxTree::Entry& enemy, std::int64_t distance) {
      // A row whose unit has died since is seen by no enemy, even if it has a new unit.
      if (!world.sees(own, enemy.value) || world.side(enemy.value) == own) return;
      if (distance == best_distance && rank(best.row()) < rank(enemy.value)) return;
      best = units.handle[enemy.value];
      limit = best_distance = distance;
    };
    for (std::size_t side = 0; side < world.sightings.size(); ++side) {
      if (side != own) world.sightings[side][medium].search(units.position[row], limit, consider);
    }
  }
  return best;
}

}  // namespace sandtable::sim
