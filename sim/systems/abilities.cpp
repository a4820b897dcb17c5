#include "sim/systems/abilities.hpp"

#include "sim/systems/combat.hpp"

namespace sandtable::sim {
namespace {

void land(World& world, const Strike& strike) {
  const AbilityRules& ability = world.scenario->abilities[strike.ability];
  const auto team = static_cast<TeamIndex>(strike.team);
  Event event = world.event_at(EventKind::ability, team, strike.at);
  event.weapon = static_cast<AbilityIndex>(strike.ability);
  event.seen_by |= static_cast<std::uint16_t>(1U << world.side_of_team[team]);
  world.events.push_back(event);
  if (ability.damage.raw > 0) strike_area(world, team, ability, strike.at);
  const Ticks until = ability.duration.raw > 0 ? world.state.tick() + ability.duration : never;
  if (ability.surface)
    lay_surface(world, {strike.at, ability.radius}, *ability.surface, until, true);
}

}  // namespace

void lay_surface(World& world, const Circle& circle, SurfaceIndex laid, Ticks until,
                 bool open_ground_only) {
  const Terrain& terrain = world.terrain();
  const Point half{circle.radius, circle.radius};
  const Point at = circle.centre;
  const CellRect box = terrain.cells_in(at - half, at + half);
  const auto takes = [&](Cell cell) {
    const SurfaceRules& surface = world.surface_at(terrain.centre_of(cell));
    return within(terrain.centre_of(cell), at, circle.radius) &&
           (!open_ground_only || (surface.buildable && !surface.water && !surface.level));
  };
  for (std::int32_t z = box.z0; z < box.z1; ++z) {
    for (std::int32_t x = box.x0; x < box.x1; ++x) {
      const std::int32_t first = x;
      while (x < box.x1 && takes({x, z})) ++x;
      if (x > first) world.state.surface_changes.push_back({{first, z, x, z + 1}, laid, until});
    }
  }
  world.surfaces_changed = true;
}

void land_abilities(World& world) {
  const Ticks now = world.state.tick();
  const auto lifted =
      std::erase_if(world.state.surface_changes,
                    [now](const SurfaceChange& change) { return change.until <= now; });
  world.surfaces_changed |= lifted > 0;
  std::erase_if(world.state.strikes, [&](const Strike& strike) {
    if (strike.lands <= now) land(world, strike);
    return strike.lands <= now;
  });
}

}  // namespace sandtable::sim
