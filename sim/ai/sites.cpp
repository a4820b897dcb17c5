#include "sim/ai/search.hpp"
#include "sim/ai/shop.hpp"

namespace sandtable::sim::ai {
namespace {

constexpr int site_attempts = 40;
constexpr Ticks bridging_period = seconds(4);

bool makes(const World& world, Row maker, TypeIndex type) {
  return std::ranges::count(world.facts(maker).rules->makes, type) > 0;
}

std::optional<Row> builder_near(const Outlook& outlook, TypeIndex type, Point at) {
  std::optional<Row> nearest;
  std::int64_t least = std::numeric_limits<std::int64_t>::max();
  for (const Row row : outlook.makers) {
    const bool anywhere = outlook.world.facts(row).rules->build_radius.raw == 0;
    const std::int64_t distance = anywhere ? 0 : squared(outlook.units.position[row] - at);
    if (distance >= least || !makes(outlook.world, row, type)) continue;
    least = distance;
    nearest = row;
  }
  return nearest;
}

Length lane_width(const Outlook& outlook) {
  Length widest;
  for (const Row row : outlook.mobiles) {
    if (!outlook.world.facts(row).flies) widest = std::max(widest, outlook.world.facts(row).radius);
  }
  return widest * 2 + outlook.world.terrain().cell_size;
}

// The site and a lane round it are in view and clear, so it walls nothing in and buries no deposit.
bool has_room(const Outlook& outlook, const UnitRules& type, Point site, Length lane) {
  const World& world = outlook.world;
  const Terrain& terrain = world.terrain();
  const Point half{type.radius + lane, type.radius + lane};
  if (!world.on_map(site - half) || !world.on_map(site + half)) return false;
  const CellRect own = footprint(terrain, type, site);
  const CellRect cells = terrain.cells_in(site - half, site + half);
  const MovementRules& movement = world.scenario->movements[type.movement];
  for (std::int32_t z = cells.z0; z < cells.z1; ++z) {
    for (std::int32_t x = cells.x0; x < cells.x1; ++x) {
      const std::size_t cell = terrain.cell_index({x, z});
      const SurfaceIndex surface = world.ground.surfaces()[cell];
      const bool barred = !type.needs_water_within &&
                          crossing_cost(movement, surface, terrain.slope({x, z})) == impassable;
      const bool buries = own.contains({x, z}) && world.scenario->surfaces[surface].deposit;
      if (barred || buries || world.ground.built_on(cell)) return false;
    }
  }
  return outlook.knowledge(site) == Knowledge::visible;
}

}  // namespace

bool found_near(Outlook& outlook, TypeIndex type, Point anchor) {
  const std::optional<Row> builder = builder_near(outlook, type, anchor);
  if (!builder) return false;
  const UnitRules& rules = *outlook.own(type).rules;
  const Length lane = lane_width(outlook);
  const Length step = rules.radius * 2 + lane;
  Length farthest =
      step * (3 + static_cast<std::int32_t>(square_root(outlook.structures.size() * 2)));
  if (const Length reach = outlook.world.facts(*builder).rules->build_radius; reach.raw > 0) {
    const Point at = outlook.units.position[*builder];
    if (!within(at, anchor, reach / 2)) anchor = at;
    farthest = std::min(farthest, reach);
  }
  for (int attempt = 0; attempt < site_attempts; ++attempt) {
    const Point site =
        outlook.somewhere(anchor, farthest / site_attempts * (attempt + 1), type, attempt);
    if (has_room(outlook, rules, site, lane) && outlook.danger(site, step) == 0 &&
        (outlook.mobiles.empty() || has_way(outlook, outlook.mobiles.front(), site)) &&
        outlook.give(
            Directive{DirectiveKind::build, outlook.team, outlook.units.id[*builder], type, site}))
      return true;
  }
  return false;
}

std::optional<TypeIndex> bridge_type(const Outlook& outlook) {
  for (const Row maker : outlook.makers) {
    for (const TypeIndex type : outlook.world.facts(maker).rules->makes) {
      if (!is_bridge(*outlook.own(type).rules)) continue;
      if (is_open(offer_of_type(outlook.world, outlook.team, type).refusal)) return type;
    }
  }
  return std::nullopt;
}

std::optional<Point> bridge_towards(Outlook& outlook, Row walker, Point goal) {
  const std::optional<TypeIndex> type = bridge_type(outlook);
  const Point at = outlook.units.position[walker];
  if (!type || has_way(outlook, walker, goal)) return std::nullopt;
  const NavLayer& layer = *outlook.world.facts(walker).layer;
  const Regions& regions = layer.graph().regions();
  const Island here = island_under(outlook, walker, at);
  const Island there = island_under(outlook, walker, goal);
  // Each bank's nearest point to the other's, in turn, comes to a narrow place.
  const auto crossing = [&](Point from) {
    Cell near = layer.grid().cell_at(from);
    Cell far = near;
    for (int round = 0; round < 2; ++round) {
      far = regions.nearest(near, there).value_or(far);
      near = regions.nearest(far, here).value_or(near);
    }
    return std::pair(layer.grid().centre_of(near), layer.grid().centre_of(far));
  };
  const Point bank = crossing(at).first;
  const Census& blocks = outlook.census(*type);
  Mind& mind = outlook.mind;
  if (blocks.owned > blocks.finished || outlook.now() - mind.bridged_at < bridging_period)
    return bank;
  mind.bridged_at = outlook.now();
  mind.wants_bridge = 0;
  const std::optional<Row> builder = builder_near(outlook, *type, bank);
  for (int attempt = 0; attempt < 4; ++attempt) {
    const auto [from, to] = crossing(outlook.somewhere(bank, outlook.reach / 3 * attempt, attempt));
    const Directive build{
        DirectiveKind::build, outlook.team, outlook.units.id[*builder], *type, from, to};
    if (outlook.give(build)) break;
    if (check(outlook.world, build) == Refusal::too_dear) mind.wants_bridge = 1;
  }
  return bank;
}

}  // namespace sandtable::sim::ai
