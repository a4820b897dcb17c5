#include "sim/nav/route_trace.hpp"

#include <limits>
#include <utility>

#include "sim/math/geometry.hpp"
#include "sim/nav/steering.hpp"

namespace sandtable::sim {
namespace {

void extend(RouteTrace& trace, const CostGrid& grid, Point to) {
  const Point from = trace.points.back();
  const std::int64_t distance = length(to - from).raw;
  const LineCost line = grid.line(from, to);
  trace.millimetres += distance;
  trace.open_ground_millimetres += distance * line.sum / line.cells / open_step;
  trace.points.push_back(to);
}

// Where a unit heading for `aim` will next think again.
Point next_stop(const CostGrid& grid, Point from, Point aim) {
  const Length stride = grid.cell_size() * cells_between_aims;
  const Length distance = length(aim - from);
  if (distance <= stride) return aim;
  const Point part_way = from + scaled(aim - from, stride.raw, distance.raw);
  // Rounding can tip a point on a line that grazes a corner into the wall.
  return grid.line(from, part_way).clear ? part_way : aim;
}

}  // namespace

std::optional<RouteTrace> trace_route(const NavLayer& layer, Point from, Point to) {
  const CostGrid& grid = layer.grid();
  if (!grid.covers(from) || !grid.covers(to)) return std::nullopt;
  const Island island = layer.graph().regions().island_of(grid.cell_at(from));
  if (island == no_island || island != layer.graph().regions().island_of(grid.cell_at(to))) {
    return std::nullopt;
  }

  RouteTrace trace{.points = {from}};
  while (from != to && !can_go_straight(grid, from, to)) {
    const Route route = layer.graph().route(grid.cell_at(from), grid.cell_at(to),
                                            std::numeric_limits<std::size_t>::max());
    std::span<const RouteStep> steps = route.steps;
    for (bool is_new = true; from != to;) {
      const std::optional<Aim> aim = next_aim(layer, from, steps, to, std::exchange(is_new, false));
      if (!aim) break;
      steps = steps.subspan(aim->steps_passed);
      from = aim->at == to ? to : next_stop(grid, from, aim->at);
      extend(trace, grid, from);
    }
  }
  if (from != to) extend(trace, grid, to);
  return trace;
}

}  // namespace sandtable::sim
