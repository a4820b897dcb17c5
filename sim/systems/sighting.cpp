#include "sim/systems/sighting.hpp"

#include "sim/math/geometry.hpp"

namespace sandtable::sim {
namespace {

bool has_radar(const World& world, Row row) {
  return world.facts(row).rules->radar.raw > 0 &&
         !world.state.units.has(row, condition::inert | condition::unpowered);
}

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

// A circle wider than one lookout can see is filled with several.
void add_reveal(const World& world, const Circle& circle, SideIndex side,
                std::vector<Lookout>& lookouts) {
  const Length sight = std::min(circle.radius, world.fog.widest_view());
  const Length spread = circle.radius - sight;
  const Point margin{spread, spread};
  const Point low = world.terrain().clamped(circle.centre - margin);
  const Point high = world.terrain().clamped(circle.centre + margin);
  const Length step = std::max(sight, world.terrain().cell_size);
  for (Length z = low.z; z < high.z + step; z += step) {
    for (Length x = low.x; x < high.x + step; x += step) {
      Point offset = Point{x, z} - circle.centre;
      if (length(offset) > spread) offset = scaled(offset, spread.raw, length(offset).raw);
      lookouts.push_back({world.terrain().clamped(circle.centre + offset), sight, side, true});
    }
  }
}

std::vector<Lookout> lookouts_of(const World& world) {
  const Units& units = world.state.units;
  std::vector<Lookout> lookouts;
  lookouts.reserve(world.row_of.size());
  world.for_each_unit([&](Row row) {
    const TypeFacts& facts = world.facts(row);
    Lookout lookout{units.position[row], facts.sight, world.side(row), facts.flies};
    if (world.uses.blinding && !facts.flies)
      lookout.sight = times(lookout.sight, world.surface_at(lookout.at).sight);
    // A site sees no more than itself, so founding one is no way to scout.
    if (units.has(row, condition::unfinished))
      lookout.sight = std::min(lookout.sight, facts.radius);
    if (has_radar(world, row))
      lookout = {lookout.at, std::max(lookout.sight, facts.rules->radar), lookout.side, true};
    if (lookout.sight.raw > 0) lookouts.push_back(lookout);
  });
  const MissionGraph& graph = world.scenario->graph;
  for (const NodeIndex index : world.agenda.wiring.reveals) {
    if (world.state.nodes[index].state != ObjectiveState::open) continue;
    const Node& node = graph.nodes[index];
    add_reveal(world, graph.regions[*node.region], world.side_of_team[node.team], lookouts);
  }
  return lookouts;
}

// Circles, of which one asks whether any holds a point.
class Discs {
 public:
  void add(Point centre, Length radius) {
    tree_.add({{centre, centre}, static_cast<std::uint32_t>(radius.raw)});
    widest_ = std::max(widest_, radius);
  }
  void arrange() { tree_.arrange(); }

  [[nodiscard]] bool cover(Point point) const {
    std::int64_t limit = squared(widest_);
    tree_.search(point, limit, [&](const BoxTree::Entry& disc, std::int64_t distance) {
      if (distance <= std::int64_t{disc.value} * disc.value) limit = -1;
    });
    return limit < 0;
  }

 private:
  BoxTree tree_;
  Length widest_;
};

void hide_the_stealthy(World& world, const std::vector<Lookout>& lookouts) {
  Units& units = world.state.units;
  std::vector<Row> hiding;
  world.for_each_unit([&](Row row) {
    const bool in_view = (units.seen_by[row] & ~(1U << world.side(row))) != 0;
    if (in_view && world.facts(row).rules->stealthy &&
        world.state.tick() >= units.exposed_until[row])
      hiding.push_back(row);
  });
  if (hiding.empty()) return;
  std::vector<Discs> sensors(world.fog.sides());
  const Permille share = std::min(world.scenario->game.stealth_range, unchanged);
  for (const Lookout& lookout : lookouts)
    sensors[lookout.side].add(lookout.at, times(lookout.sight, share));
  world.parallel_for(sensors.size(), [&](std::size_t side) { sensors[side].arrange(); });
  for (const Row row : hiding) {
    for (SideIndex side = 0; side < static_cast<SideIndex>(sensors.size()); ++side) {
      if (side == world.side(row) || !world.sees(side, row) ||
          sensors[side].cover(units.position[row]))
        continue;
      units.seen_by[row] &= static_cast<std::uint16_t>(~(1U << side));
    }
  }
}

void note_radar_cover(World& world) {
  Units& units = world.state.units;
  std::vector<Discs> radars(world.fog.sides());
  world.for_each_unit([&](Row row) {
    if (has_radar(world, row))
      radars[world.side(row)].add(units.position[row], world.facts(row).rules->radar);
  });
  for (Discs& discs : radars) discs.arrange();
  world.for_each_unit([&](Row row) {
    const TypeFacts& facts = world.facts(row);
    units.set(
        row, condition::short_sighted,
        facts.longest_range() > facts.sight && !radars[world.side(row)].cover(units.position[row]));
  });
}

void index_side(World& world, std::size_t side) {
  const Units& units = world.state.units;
  std::array<BoxTree, 2>& trees = world.sightings[side];
  for (BoxTree& tree : trees) tree.clear();
  for (Row row = 0; row < units.rows(); ++row) {
    if ((units.seen_by[row] & ~(1U << side)) == 0 || world.side(row) != side) continue;
    const TypeFacts& facts = world.facts(row);
    if (facts.fixture || units.has(row, condition::neutral)) continue;
    const Point at = units.sighted_at[row];
    trees[facts.flies ? 1 : 0].add({facts.structure ? world.outline(row) : Box{at, at}, row});
  }
  for (BoxTree& tree : trees) tree.arrange();
}

}  // namespace

void refresh_sight(World& world) {
  const std::vector<Lookout> lookouts = lookouts_of(world);
  world.fog.redraw(world.state, lookouts, world.parallel_for);
  world.for_each_chunk(note_sightings);
  if (world.uses.stealth) hide_the_stealthy(world, lookouts);
  if (world.scenario->game.needs_radar) note_radar_cover(world);
  index_sightings(world);
}

void index_sightings(World& world) {
  world.parallel_for(world.sightings.size(), [&](std::size_t side) { index_side(world, side); });
}

Handle nearest_enemy(const World& world, Row row, std::array<Length, 2> reach) {
  const Units& units = world.state.units;
  const SideIndex own = world.side(row);
  const auto rank = [&](Row enemy) {
    return std::pair(units.luck[enemy] ^ units.luck[row], units.id[enemy]);
  };
  const std::int64_t too_near = squared(world.facts(row).min_range);
  Handle best;
  std::int64_t best_distance = std::numeric_limits<std::int64_t>::max();
  for (std::size_t medium = 0; medium < reach.size(); ++medium) {
    if (reach[medium].raw < 0) continue;
    std::int64_t limit = std::min(best_distance, squared(reach[medium]));
    const auto consider = [&](const BoxTree::Entry& enemy, std::int64_t distance) {
      // A row whose unit has died since is seen by no enemy, even if it has a new unit.
      if (!world.sees(own, enemy.value) || world.side(enemy.value) == own || distance < too_near)
        return;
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
