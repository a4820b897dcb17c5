#include "sim/systems/harvest.hpp"

#include "sim/systems/goods.hpp"
#include "sim/systems/tasks.hpp"

namespace sandtable::sim {
namespace {

constexpr std::int32_t farthest_next_cell = 16;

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

const SurfaceRules& rules_of(const World& world, Cell cell) {
  return world.scenario->surfaces[world.ground.surfaces()[world.terrain().cell_index(cell)]];
}

// The nearest cell within so many of `at` that has a deposit: of that resource, if one is given.
std::optional<Cell> nearest_deposit(const World& world, Point at, std::int32_t cells,
                                    std::optional<ResourceIndex> wanted = {}) {
  const Terrain& terrain = world.terrain();
  const CellRect around = only(terrain.cell_at(at)).grown(cells).clipped(terrain.cells());
  std::optional<Cell> nearest;
  std::pair<std::int64_t, ResourceIndex> least;
  for (std::int32_t z = around.z0; z < around.z1; ++z) {
    for (std::int32_t x = around.x0; x < around.x1; ++x) {
      const std::optional<ResourceIndex> deposit = rules_of(world, {x, z}).deposit;
      if (!deposit || (wanted && deposit != wanted)) continue;
      const std::pair found(squared(terrain.centre_of({x, z}) - at), *deposit);
      if (nearest && found >= least) continue;
      nearest = Cell{x, z};
      least = found;
    }
  }
  return nearest;
}

// Takes up to `wanted` from a cell of a deposit, and returns what it got.
std::int64_t dig(World& world, Cell cell, std::int64_t wanted) {
  const SurfaceRules& rules = rules_of(world, cell);
  if (rules.reserve.raw == 0 || !rules.worked_out) return wanted;
  const std::int64_t square_metres = squared(world.terrain().cell_size) / squared(metres(1));
  const std::int64_t reserve =
      rules.reserve.raw * std::clamp<std::int64_t>(square_metres, 1, limits::count);
  std::vector<Working>& workings = world.state.workings;
  const auto index = static_cast<std::int64_t>(world.terrain().cell_index(cell));
  auto working = std::ranges::lower_bound(workings, index, {}, &Working::cell);
  if (working == workings.end() || working->cell != index)
    working = workings.insert(working, {index});
  if (working->taken == ran_out) return 0;
  const std::int64_t got = std::clamp<std::int64_t>(reserve - working->taken, 0, wanted);
  working->taken = got < wanted ? ran_out : working->taken + got;
  return got;
}

// A gatherer that stands idle by a cell that has run out goes on to the nearest that has not.
void move_on(World& world, Row row) {
  const Units& units = world.state.units;
  if (world.state.surface_changes.empty() || units.task[row].kind != OrderKind::stop) return;
  const Terrain& terrain = world.terrain();
  const Point at = units.position[row];
  const CellRect around = only(terrain.cell_at(at)).grown(1).clipped(terrain.cells());
  std::optional<ResourceIndex> spent;
  for (std::int32_t z = around.z0; z < around.z1; ++z) {
    for (std::int32_t x = around.x0; x < around.x1; ++x) {
      const std::size_t index = terrain.cell_index({x, z});
      const SurfaceRules& was = world.scenario->surfaces[terrain.surfaces[index]];
      if (was.deposit && was.worked_out == world.ground.surfaces()[index]) spent = was.deposit;
    }
  }
  if (!spent) return;
  if (const std::optional<Cell> next = nearest_deposit(world, at, farthest_next_cell, spent))
    begin_task(world, row, {.goal = terrain.centre_of(*next), .kind = OrderKind::move});
}

}  // namespace

std::optional<ResourceIndex> deposit_at(const World& world, Point at) {
  const std::optional<Cell> cell = nearest_deposit(world, at, 1);
  return cell ? rules_of(world, *cell).deposit : std::nullopt;
}

void lay_worked_out_ground(World& world) {
  if (!world.is_time_for(seconds(1))) return;
  const std::int32_t width = world.terrain().width;
  std::erase_if(world.state.workings, [&](const Working& working) {
    if (working.taken != ran_out) return false;
    const Cell cell{static_cast<std::int32_t>(working.cell % width),
                    static_cast<std::int32_t>(working.cell / width)};
    if (const std::optional<SurfaceIndex> spent = rules_of(world, cell).worked_out) {
      world.state.surface_changes.push_back({only(cell), *spent});
      world.surfaces_changed = true;
    }
    return true;
  });
}

void harvest(World& world, Row row, std::span<const Row> stockpiles) {
  Units& units = world.state.units;
  if (units.has(row, condition::holds_fire)) return;
  const TypeFacts& facts = world.facts(row);
  const Amount full = facts.rules->load;
  const bool still = units.travel[row] == Travel::still;
  const std::optional<Cell> cell =
      still ? nearest_deposit(world, units.position[row], 1) : std::nullopt;
  const std::optional<ResourceIndex> deposit = cell ? rules_of(world, *cell).deposit : std::nullopt;
  // A better income is more got from the same ground, which lasts as long for everyone.
  const auto gather = [&] {
    return share_of(dig(world, *cell, facts.rules->harvest.raw), facts.income);
  };
  Amount& load = units.load[row];
  // A load of something else is delivered first.
  const bool mixed = deposit && load.raw > 0 && units.load_kind[row] != *deposit;
  if (deposit && full.raw == 0) {
    earn(world.state.teams[units.team[row]].stock[*deposit], gather());
  } else if (deposit && !mixed && load < full) {
    units.load_kind[row] = *deposit;
    load.raw = static_cast<std::int32_t>(std::min<std::int64_t>(load.raw + gather(), full.raw));
  }
  if (full.raw > 0 && (load == full || mixed || units.rally[row] != nowhere))
    return haul(world, row, stockpiles, deposit.has_value());
  if (still && !deposit) move_on(world, row);
}

}  // namespace sandtable::sim
