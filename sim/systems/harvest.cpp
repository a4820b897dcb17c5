#include "sim/systems/harvest.hpp"

#include "sim/systems/goods.hpp"
#include "sim/systems/tasks.hpp"

namespace sandtable::sim {
namespace {

std::optional<Point> nearest_stockpile(const World& world, Point from,
                                       std::span<const Row> stockpiles) {
  std::optional<Point> nearest;
  for (const Row row : stockpiles) {
    const Point door = world.outline(row).nearest_to(from);
    if (!nearest || squared(door - from) < squared(*nearest - from)) nearest = door;
  }
  return nearest;
}

void haul(World& world, Row row, std::span<const Row> stockpiles, bool on_deposit) {
  Units& units = world.state.units;
  const Point at = units.position[row];
  const std::optional<Point> door = nearest_stockpile(world, at, stockpiles);
  if (!door) return;
  const auto go = [&](Point goal) {
    begin_task(world, row, {.goal = world.terrain().clamped(goal), .kind = OrderKind::move});
  };
  if (within(at, *door, world.facts(row).radius * 3 + world.terrain().cell_size * 2)) {
    earn(world.state.teams[units.team[row]].stock[units.load_kind[row]],
         std::exchange(units.load[row], {}).raw);
    if (units.rally[row] != nowhere) go(std::exchange(units.rally[row], nowhere));
  } else if (units.task[row].kind == OrderKind::stop) {
    if (on_deposit) units.rally[row] = at;
    go(*door);
  }
}

}  // namespace

std::optional<ResourceIndex> deposit_at(const World& world, Point at) {
  const Terrain& terrain = world.terrain();
  const CellRect around = only(terrain.cell_at(at)).grown(1).clipped(terrain.cells());
  std::optional<std::pair<std::int64_t, ResourceIndex>> nearest;
  for (std::int32_t z = around.z0; z < around.z1; ++z) {
    for (std::int32_t x = around.x0; x < around.x1; ++x) {
      const Point centre = terrain.centre_of({x, z});
      if (const std::optional<ResourceIndex> deposit = world.surface_at(centre).deposit) {
        const std::pair found(squared(centre - at), *deposit);
        nearest = std::min(found, nearest.value_or(found));
      }
    }
  }
  return nearest ? std::optional(nearest->second) : std::nullopt;
}

void harvest(World& world, Row row, std::span<const Row> stockpiles) {
  Units& units = world.state.units;
  if (units.has(row, condition::holds_fire)) return;
  const TypeFacts& facts = world.facts(row);
  const Amount full = facts.rules->load;
  const std::optional<ResourceIndex> deposit =
      units.travel[row] == Travel::still ? deposit_at(world, units.position[row]) : std::nullopt;
  const std::int64_t gathered = deposit ? share_of(facts.rules->harvest.raw, facts.income) : 0;
  if (full.raw == 0) {
    if (deposit) earn(world.state.teams[units.team[row]].stock[*deposit], gathered);
    return;
  }
  Amount& load = units.load[row];
  // A load of something else is delivered first.
  const bool mixed = deposit && load.raw > 0 && units.load_kind[row] != *deposit;
  if (deposit && !mixed) {
    units.load_kind[row] = *deposit;
    load.raw = static_cast<std::int32_t>(std::min<std::int64_t>(load.raw + gathered, full.raw));
  }
  if (load == full || mixed || units.rally[row] != nowhere)
    haul(world, row, stockpiles, deposit.has_value());
}

}  // namespace sandtable::sim
