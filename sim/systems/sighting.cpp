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

// The best candidate so far in a search that closes in as it finds nearer ones.
class EnemySearch {
 public:
  EnemySearch(const World& world, Row row, std::array<Length, 2> reach)
      : world_(world),
        from_(world.state.units.position[row]),
        side_bit_(1U << world.side(row)),
        luck_(world.state.units.luck[row]),
        limit_{reach[0].raw < 0 ? -1 : squared(reach[0]),
               reach[1].raw < 0 ? -1 : squared(reach[1])},
        best_distance_(std::max(limit_[0], limit_[1])),
        radius_(std::max(reach[0], reach[1]) + world.widest_structure) {}

  // Rows of cells are taken from the middle outwards, so the first finds rule out the rest.
  void scan(const SpatialGrid<Sighting>& grid) {
    const std::int32_t middle = grid.line_at(from_.z);
    scan_row(grid, middle);
    for (std::int32_t away = 1;; ++away) {
      const bool north = from_.z - grid.line_start(middle - away + 1) <= radius_;
      if (north) scan_row(grid, middle - away);
      const bool south = grid.line_start(middle + away) - from_.z <= radius_;
      if (south) scan_row(grid, middle + away);
      if (!north && !south) return;
    }
  }

  [[nodiscard]] Handle best() const { return best_; }

 private:
  void scan_row(const SpatialGrid<Sighting>& grid, std::int32_t z) {
    const std::int64_t before = best_distance_;
    grid.for_each_in_row(z, from_.x - radius_, from_.x + radius_, [this](const Sighting& enemy) {
      const std::int64_t distance = squared(enemy.at - from_);
      if (distance <= best_distance_ || enemy.structure) consider(enemy, distance);
    });
    if (best_distance_ < before) {
      radius_ = Length{static_cast<std::int32_t>(square_root(best_distance_)) + 1} +
                world_.widest_structure;
    }
  }

  void consider(const Sighting& enemy, std::int64_t distance) {
    const Units& units = world_.state.units;
    // The row's own bits are asked, as its unit may have died since it was sighted.
    if ((units.seen_by[enemy.row] & side_bit_) == 0 || units.sighted_at[enemy.row] != enemy.at) {
      return;
    }
    if (enemy.structure) distance = squared(nearest_wall(world_, enemy.row, from_) - from_);
    if (distance > best_distance_ || distance > limit_[enemy.flies ? 1 : 0]) return;
    if (distance == best_distance_ && best_ && !preferred(enemy.row, best_.row())) return;
    best_ = units.handle[enemy.row];
    best_distance_ = distance;
  }

  [[nodiscard]] bool preferred(Row a, Row b) const {
    const Units& units = world_.state.units;
    return std::pair(units.luck[a] ^ luck_, units.id[a]) <
           std::pair(units.luck[b] ^ luck_, units.id[b]);
  }

  const World& world_;
  Point from_;
  std::uint32_t side_bit_, luck_;
  std::array<std::int64_t, 2> limit_;
  std::int64_t best_distance_;
  Length radius_;
  Handle best_;
};

}  // namespace

void refresh_sight(World& world) {
  world.fog.redraw(world.state, world.parallel_for);
  world.for_each_chunk(note_sightings);
  index_sightings(world);
}

void index_sightings(World& world) {
  const Units& units = world.state.units;
  std::vector<std::vector<Sighting>> by_side(world.sightings.size());
  Length longest_sight{1};
  world.widest_structure = {};
  for (Row row = 0; row < units.rows(); ++row) {
    const SideIndex side = world.side(row);
    if ((units.seen_by[row] & ~(1U << side)) == 0) continue;
    const TypeFacts& facts = world.facts(row);
    by_side[side].push_back({units.sighted_at[row], row, facts.flies, facts.structure});
    longest_sight = std::max(longest_sight, facts.sight);
    if (facts.structure) {
      world.widest_structure =
          std::max(world.widest_structure, facts.radius + world.terrain().cell_size);
    }
  }
  const Length cell_size = std::max(longest_sight / 4, metres(8));
  world.parallel_for(by_side.size(), [&](std::size_t side) {
    world.sightings[side].rebuild(cell_size, by_side[side].size(), [&](auto add) {
      for (const Sighting& sighting : by_side[side]) add(sighting);
    });
  });
}

Point nearest_wall(const World& world, Row structure, Point from) {
  const CellRect cells = world.footprint_of(structure);
  const Length size = world.terrain().cell_size;
  return {std::clamp(from.x, size * cells.x0, size * cells.x1),
          std::clamp(from.z, size * cells.z0, size * cells.z1)};
}

Handle nearest_enemy(const World& world, Row row, std::array<Length, 2> reach) {
  EnemySearch search(world, row, reach);
  for (std::size_t side = 0; side < world.sightings.size(); ++side) {
    if (side != world.side(row) && !world.sightings[side].empty()) {
      search.scan(world.sightings[side]);
    }
  }
  return search.best();
}

}  // namespace sandtable::sim
