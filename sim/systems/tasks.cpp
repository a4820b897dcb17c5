#include "sim/systems/tasks.hpp"

#include <algorithm>

#include "sim/math/geometry.hpp"
#include "sim/orders/formation.hpp"

namespace sandtable::sim {
namespace {

constexpr std::size_t longest_queue = 256;

// Adds the task at the end of the unit's queue, or before its last `from_end` tasks.
void enqueue(State& state, Row row, const Task& task, std::size_t from_end = 0) {
  std::size_t length = 0;
  for (auto link = state.units.queue[row]; link != 0; link = state.queued[link - 1].next) ++length;
  if (length >= longest_queue) return;

  std::uint32_t& free = state.count().free_queued;
  if (free == 0) {
    state.queued.emplace_back();
    free = static_cast<std::uint32_t>(state.queued.size());
  }
  const std::uint32_t entry = free;
  free = state.queued[entry - 1].next;
  std::uint32_t* link = &state.units.queue[row];
  for (std::size_t i = from_end; i < length; ++i) link = &state.queued[*link - 1].next;
  state.queued[entry - 1] = {task, *link};
  *link = entry;
}

Task dequeue(State& state, Row row) {
  const std::uint32_t entry = state.units.queue[row];
  const QueuedTask first = state.queued[entry - 1];
  state.units.queue[row] = first.next;
  state.queued[entry - 1] = {.next = state.count().free_queued};
  state.count().free_queued = entry;
  return first.task;
}

Task last_task(const State& state, Row row) {
  Task task = state.units.task[row];
  for (auto link = state.units.queue[row]; link != 0; link = state.queued[link - 1].next) {
    task = state.queued[link - 1].task;
  }
  return task;
}

// Where the unit will be when the order starts.
Point start_of(const State& state, Row row, const Order& order) {
  if (!order.queued) return state.units.position[row];
  const Task last = last_task(state, row);
  return goes_to_point(last.kind) ? last.goal : state.units.position[row];
}

void assign(World& world, Row row, const Task& task, const Order& order) {
  State& state = world.state;
  if (world.facts(row).rules->load.raw > 0) state.units.rally[row] = nowhere;
  const Point start = start_of(state, row, order);
  const OrderKind present = state.units.task[row].kind;
  const bool waits = order.queued && present != OrderKind::stop && present != OrderKind::hold;
  if (waits && task.kind == OrderKind::patrol && last_task(state, row).kind == OrderKind::patrol) {
    enqueue(state, row, task, 1);  // The last point of a patrol is the way back.
    return;
  }
  if (waits) {
    enqueue(state, row, task);
  } else {
    clear_queue(state, row);
    begin_task(world, row, task);
  }
  if (task.kind == OrderKind::patrol) {
    enqueue(state, row, {.goal = start, .pace = task.pace, .kind = OrderKind::patrol});
  }
}

// In row order, so that the order's own listing makes no difference.
std::vector<Row> obedient_rows(const World& world, const Order& order, Handle target) {
  std::vector<Row> rows;
  rows.reserve(order.units.size());
  for (const UnitId id : order.units) {
    const auto found = world.row_of.find(id);
    if (found != world.row_of.end() && world.state.units.team[found->second] == order.team &&
        can_obey(world, found->second, order.kind, target)) {
      rows.push_back(found->second);
    }
  }
  if (!std::ranges::is_sorted(rows)) std::ranges::sort(rows);
  rows.erase(std::unique(rows.begin(), rows.end()), rows.end());
  return rows;
}

// Draws a place in a formation towards the centre until no long detour lies between them, so
// that a cliff or river near the goal does not split the group.
Point on_same_ground(const NavLayer& layer, Point centre, Point place) {
  const CostGrid& grid = layer.grid();
  const Cell middle = grid.cell_at(centre);
  if (grid.at(middle) == blocked) return place;
  for (; cells_apart(grid.cell_at(place), middle) <= FlowField::reach;
       place = centre + scaled(place - centre, 3, 4)) {
    const Cell cell = grid.cell_at(place);
    if (cell == middle || grid.line(centre, place).clear) break;
    const StepCost typical = std::max(grid.at(cell), grid.at(middle));
    if (layer.field(middle).cost_from(cell) <= 3 * octile_cost(cell, middle, typical)) break;
  }
  return place;
}

Angle mean_bearing(const std::vector<Point>& from, Point to) {
  std::int64_t x = 0;
  std::int64_t z = 0;
  for (const Point point : from) {
    x += (to - point).x.raw;
    z += (to - point).z.raw;
  }
  return bearing({{static_cast<std::int32_t>(x / std::ssize(from))},
                  {static_cast<std::int32_t>(z / std::ssize(from))}});
}

void assign_in_formation(World& world, std::vector<Row> rows, Task task, const Order& order) {
  // Ties between units then go by luck, and not by where on the map they began.
  std::ranges::sort(
      rows, {}, [&](Row row) { return std::uint64_t{world.state.units.luck[row]} << 32 | row; });
  std::vector<Point> starts;
  Length widest;
  for (const Row row : rows) {
    starts.push_back(start_of(world.state, row, order));
    widest = std::max(widest, world.facts(row).radius);
  }
  Point centre = task.goal;
  task.facing = order.facing.value_or(mean_bearing(starts, centre));
  task.has_facing = true;
  const auto walker = std::ranges::find_if(rows, [&](Row row) { return !world.facts(row).flies; });
  if (walker != rows.end()) {
    NavLayer& layer = *world.facts(*walker).layer;
    if (layer.grid().at(layer.grid().cell_at(centre)) == blocked) {
      layer.repair_regions(world.parallel_for);
      centre =
          layer.nearest_reachable(world.state.units.position[*walker], centre).value_or(centre);
    }
  }
  const std::vector<Point> places =
      assign_places(order.formation, starts, formation_spacing(widest), centre, task.facing);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    task.goal = world.terrain().clamped(places[i]);
    if (const NavLayer* layer = world.facts(rows[i]).layer) {
      task.goal = on_same_ground(*layer, centre, task.goal);
    }
    assign(world, rows[i], task, order);
  }
}

Point within_limits(Point offset) {
  return {std::clamp(offset.x, -limits::map_extent, limits::map_extent),
          std::clamp(offset.z, -limits::map_extent, limits::map_extent)};
}

}  // namespace

bool can_obey(const World& world, Row row, OrderKind kind, Handle target) {
  const TypeFacts& facts = world.facts(row);
  if (world.state.units.has(row, condition::routed)) return false;
  if (goes_to_point(kind)) return facts.mobile();
  if (kind == OrderKind::stop || kind == OrderKind::hold) return true;
  if (!target) return kind == OrderKind::force_attack && facts.range[0].raw >= 0;
  if (target.row() == row) return false;
  const bool friendly = world.side(target.row()) == world.side(row);
  if (kind == OrderKind::guard) return friendly && facts.mobile();
  if (world.facts(target.row()).rules->invulnerable) return false;
  return facts.range[world.facts(target.row()).flies ? 1 : 0].raw >= 0 &&
         (kind == OrderKind::force_attack || !friendly);
}

std::optional<Handle> target_of(const World& world, const Order& order) {
  if (order.target == UnitId::none || goes_to_point(order.kind)) return Handle{};
  const auto found = world.row_of.find(order.target);
  return found == world.row_of.end() ? std::nullopt
                                     : std::optional(world.state.units.handle[found->second]);
}

void give_order(World& world, const Order& order) {
  const Units& units = world.state.units;
  Task task{.goal = world.terrain().clamped(order.point),
            .facing = order.facing.value_or(Angle{}),
            .has_facing = order.facing.has_value(),
            .kind = order.kind};
  task.target = *target_of(world, order);
  if (task.target) task.goal = units.position[task.target.row()];
  const std::vector<Row> rows = obedient_rows(world, order, task.target);
  if (order.keep_pace) {
    task.pace = limits::speed;
    for (const Row row : rows) task.pace = std::min(task.pace, units.speed[row]);
  }

  if (goes_to_point(order.kind) && !order.relative && rows.size() > 1) {
    assign_in_formation(world, rows, task, order);
    return;
  }
  for (const Row row : rows) {
    if (order.relative && !task.target) {
      const Point start = start_of(world.state, row, order);
      task.goal = world.terrain().clamped(start + within_limits(order.point));
    }
    assign(world, row, task, order);
  }
}

void begin_task(World& world, Row row, const Task& task) {
  Units& units = world.state.units;
  const bool stays = task.kind == OrderKind::stop || task.kind == OrderKind::hold;
  units.task[row] = task;
  if (stays) units.task[row].goal = units.position[row];
  units.destination[row] = units.task[row].goal;
  units.travel[row] = stays || !world.facts(row).mobile() ? Travel::still : Travel::fresh;
  units.aim[row] = units.position[row];
  units.route[row] = {};
  units.stalled_seconds[row] = 0;
  units.dozes_until[row] = {};
  if (units.stance[row] == Stance::chasing) units.stance[row] = Stance::idle;
}

void advance_queues(World& world) {
  State& state = world.state;
  Units& units = state.units;
  for (Chunk& chunk : world.chunks) {
    for (const Row row : chunk.finished) {
      const Task done = units.task[row];
      if (done.kind == OrderKind::patrol) enqueue(state, row, done);
      if (units.queue[row] != 0) {
        begin_task(world, row, dequeue(state, row));
        continue;
      }
      // It remembers where it was sent: those sent to the same spot stop when they touch it.
      const Point destination = units.destination[row];
      begin_task(world, row, {.facing = done.facing, .has_facing = done.has_facing});
      if (goes_to_point(done.kind)) units.destination[row] = destination;
    }
    chunk.finished.clear();
  }
}

void clear_queue(State& state, Row row) {
  while (state.units.queue[row] != 0) dequeue(state, row);
}

}  // namespace sandtable::sim
