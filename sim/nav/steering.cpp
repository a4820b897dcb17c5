#include "sim/nav/steering.hpp"

#include "sim/math/geometry.hpp"

namespace sandtable::sim {
namespace {

// All in cells.
constexpr std::int32_t last_stretch = 12;
constexpr std::int32_t goal_lookahead = 192;
constexpr std::int32_t gate_lookahead = 56;
constexpr std::int32_t far_enough = 20;
constexpr std::size_t field_lookahead = 28;

constexpr std::size_t most_gates_skipped = 4;

// A route's gates followed by its goal.
class Course {
 public:
  Course(const NavLayer& layer, std::span<const RouteStep> steps, Cell goal)
      : layer_(layer), steps_(steps), goal_(goal) {}

  [[nodiscard]] std::size_t leg() const { return leg_; }
  [[nodiscard]] Cell target(std::size_t leg) const {
    return leg < steps_.size() ? steps_[leg].cell() : goal_;
  }
  [[nodiscard]] bool on_last_leg() const { return leg_ == steps_.size(); }

  void skip_to(std::size_t leg) {
    leg_ = leg;
    field_ = nullptr;
  }

  // Moves on to the farthest target whose field gives no dearer a way from `here`, and returns
  // the field to follow; nothing if there is none.
  const FlowField* advance(Cell here) {
    for (std::size_t leg = std::min(leg_ + most_gates_skipped, steps_.size()); leg > leg_; --leg) {
      if (cells_apart(here, target(leg)) > FlowField::reach) continue;
      const FlowField& later = layer_.field(target(leg));
      if (!no_dearer(later, leg, here)) continue;
      leg_ = leg;
      field_ = &later;
    }
    const bool usable = cells_apart(here, target(leg_)) <= FlowField::reach &&
                        field().cost_from(here) != FlowField::unreachable &&
                        (here != target(leg_) || on_last_leg());
    return usable ? field_ : nullptr;
  }

 private:
  const FlowField& field() {
    if (field_ == nullptr) field_ = &layer_.field(target(leg_));
    return *field_;
  }

  bool no_dearer(const FlowField& later, std::size_t leg, Cell here) {
    const std::uint64_t direct = later.cost_from(here);
    if (direct == FlowField::unreachable) return false;
    const std::size_t last_gate = std::min(leg, steps_.size() - 1);
    const std::uint64_t onward = std::uint64_t{steps_[last_gate].cost - steps_[leg_].cost} +
                                 later.cost_from(target(last_gate));
    // The cheapest conceivable way to the present target often spares making its field.
    return direct <= onward + octile_cost(here, target(leg_), layer_.grid().cheapest()) ||
           direct <= onward + field().cost_from(here);
  }

  const NavLayer& layer_;
  std::span<const RouteStep> steps_;
  Cell goal_;
  std::size_t leg_ = 0;
  const FlowField* field_ = nullptr;
};

// The cells that the flow fields lead through from a start, with the cost of reaching each.
struct CellPath {
  std::array<Cell, field_lookahead + 1> cells;
  std::array<std::uint32_t, field_lookahead + 1> costs;
  std::size_t last = 0;
};

CellPath trace(Course course, const FlowField* field, Cell here) {
  CellPath path;
  path.cells[0] = here;
  path.costs[0] = 0;
  while (field != nullptr && path.last < field_lookahead && here != course.target(course.leg())) {
    const Cell next = field->next(here);
    path.costs[path.last + 1] =
        path.costs[path.last] + field->cost_from(here) - field->cost_from(next);
    path.cells[++path.last] = here = next;
    if (path.last % 8 == 0 || here == course.target(course.leg())) field = course.advance(here);
  }
  return path;
}

// In the units of a flow field.
std::uint64_t cost_of(const LineCost& line, Cell from, Cell to) {
  const std::uint64_t weight = 2 * straight_weight;
  const std::int64_t cells_squared =
      std::int64_t{to.x - from.x} * (to.x - from.x) + std::int64_t{to.z - from.z} * (to.z - from.z);
  return std::uint64_t{square_root(weight * weight * cells_squared)} * line.sum / line.cells;
}

bool worth_cutting(const CostGrid& grid, Point from, const CellPath& path, std::size_t index) {
  const LineCost line = grid.line(from, grid.centre_of(path.cells[index]));
  return line.clear && cost_of(line, path.cells[0], path.cells[index]) <=
                           std::uint64_t{path.costs[index]} * 65 / 64;
}

// Whether the line to `to` is no dearer than the way there through the gates, of which there are
// some. The legs to the first and from the last are guessed from the ground at their ends.
bool beats_gates(const CostGrid& grid, Point from, std::span<const RouteStep> gates, Point to) {
  const auto guess = [&](Cell a, Cell b) {
    return octile_cost(a, b, std::min(grid.at(a), grid.at(b)));
  };
  const Cell start = grid.cell_at(from);
  const Cell end = grid.cell_at(to);
  const std::uint64_t by_gates = std::uint64_t{guess(start, gates.front().cell())} +
                                 (gates.back().cost - gates.front().cost) +
                                 guess(gates.back().cell(), end);
  const LineCost line = grid.line(from, to);
  return line.clear &&
         (line.sum == line.cells * grid.cheapest() || cost_of(line, start, end) <= by_gates);
}

}  // namespace

bool can_go_straight(const CostGrid& grid, Point from, Point goal) {
  if (cells_apart(grid.cell_at(from), grid.cell_at(goal)) > last_stretch) {
    return grid.line(from, goal, grid.cheapest()).clear;
  }
  // Over a short way, nearly open ground is not worth a detour.
  return grid.line(from, goal, std::max<StepCost>(grid.cheapest(), open_step * 5 / 4)).clear;
}

std::optional<Aim> next_aim(const NavLayer& layer, Point from, std::span<const RouteStep> steps,
                            Point goal, bool route_is_new) {
  const CostGrid& grid = layer.grid();
  const Cell here = grid.cell_at(from);
  const Cell goal_cell = grid.cell_at(goal);
  if (here == goal_cell) return Aim{goal, steps.size()};
  const std::int32_t distance = cells_apart(here, goal_cell);
  const bool by_gates = !steps.empty() && distance > last_stretch;
  if ((route_is_new || distance <= goal_lookahead) &&
      (by_gates ? beats_gates(grid, from, steps, goal) : can_go_straight(grid, from, goal))) {
    return Aim{goal, steps.size()};
  }

  const bool cut_short =
      !steps.empty() && cells_apart(steps.back().cell(), goal_cell) > Regions::sector_cells;
  if (cut_short && steps.size() <= 2 * most_gates_skipped) return std::nullopt;

  // A good straight line to a far gate needs no field.
  Course course(layer, steps, goal_cell);
  std::size_t in_range = 0;
  while (in_range < std::min(steps.size(), 2 * most_gates_skipped) &&
         cells_apart(here, steps[in_range].cell()) <= gate_lookahead) {
    ++in_range;
  }
  for (std::size_t leg = in_range; leg-- > 0;) {
    const Point gate = grid.centre_of(steps[leg].cell());
    if (!beats_gates(grid, from, steps.first(leg + 1), gate)) continue;
    if (cells_apart(here, steps[leg].cell()) >= far_enough) return Aim{gate, leg};
    course.skip_to(leg);
    break;
  }

  const FlowField* field = course.advance(here);
  if (field == nullptr) return std::nullopt;
  const CellPath path = trace(course, field, here);
  // The next cell is always in plain view, as no move cuts a corner.
  std::size_t seen = 1;
  std::size_t hidden = path.last + 1;
  for (std::size_t probe = path.last; probe > seen; probe = (seen + hidden) / 2) {
    (worth_cutting(grid, from, path, probe) ? seen : hidden) = probe;
  }
  const bool at_goal = path.cells[seen] == goal_cell && grid.line(from, goal).clear;
  return Aim{at_goal ? goal : grid.centre_of(path.cells[seen]), course.leg()};
}

Point swing_wide(const CostGrid& grid, Point from, Point aim) {
  const Point right{from.z - aim.z, aim.x - from.x};
  const auto clear = [&](Point to) { return grid.covers(to) && grid.line(from, to).clear; };
  const Point to_the_right = aim + scaled(right, 1, 4);
  const Point to_the_left = aim - scaled(right, 1, 4);
  const bool right_clear = clear(to_the_right);
  if (right_clear == clear(to_the_left)) return aim;
  const Point wider = aim + scaled(right, right_clear ? 3 : -3, 4);
  if (clear(wider)) return wider;
  return right_clear ? to_the_right : to_the_left;
}

}  // namespace sandtable::sim
