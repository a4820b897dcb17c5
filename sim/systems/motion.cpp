#include "sim/systems/motion.hpp"

#include "sim/systems/crowd.hpp"
#include "sim/systems/travel.hpp"

namespace sandtable::sim {
namespace {

constexpr std::int32_t whole = Jostle::whole;
constexpr std::uint8_t give_up_seconds = 3;

Point held_to(Point offset, Length limit) {
  return squared(offset) <= squared(limit) ? offset : scaled(offset, limit.raw, length(offset).raw);
}

class Motion {
 public:
  Motion(World& world, Chunk& chunk, const Body& body)
      : world_(world),
        units_(world.state.units),
        chunk_(chunk),
        row_(body.row),
        facts_(world.facts(body.row)),
        at_(body.at),
        jostle_(jostle(world, body)) {}

  void stand() {
    const Task& task = units_.task[row_];
    if (task.has_facing && task.kind == OrderKind::stop) turn_to(task.facing);
    if (jostle_.push != Point{}) shift(held_to(jostle_.push, facts_.speed * Ticks{1}));
    units_.stalled_seconds[row_] = 0;
    units_.anchor[row_] = units_.position[row_];
  }

  void chase() {
    const Length stride = full_stride(facts_.speed);
    if (!walk(units_.target_at[row_], stride)) units_.stance[row_] = Stance::moving;
    watch_progress(stride);
  }

  void travel() {
    const Speed pace = units_.task[row_].pace;
    const Length stride = full_stride(pace.raw > 0 ? std::min(pace, facts_.speed) : facts_.speed);
    const Point aim = units_.aim[row_];
    const bool unhindered = walk(aim, stride);
    watch_progress(stride);
    if (units_.travel[row_] != Travel::underway) return;
    if (has_arrived()) {
      halt(world_.state, row_);
      if (goes_to_point(units_.task[row_].kind)) chunk_.finished.push_back(row_);
      return;
    }
    const bool at_corner = aim != units_.destination[row_] &&
                           within(units_.position[row_], aim, facts_.radius + stride * 2);
    if (!unhindered || at_corner) aim_again_within(Ticks{at_corner ? 1 : 3});
  }

 private:
  [[nodiscard]] Length full_stride(Speed speed) const {
    const Length open = speed * Ticks{1};
    if (facts_.layer == nullptr) return open;
    const CostGrid& grid = facts_.layer->grid();
    const StepCost cost = grid.at(grid.cell_at(at_));
    if (cost == open_step || cost == blocked) return open;
    return std::max(open * open_step / cost, Length{2});
  }

  // Returns the turn that is left to make.
  std::int32_t turn_to(Angle wanted) {
    const std::int32_t turn = turn_between(units_.heading[row_], wanted);
    const std::int32_t rate = facts_.turn_rate.raw;
    const std::int32_t made = rate == 0 ? turn : std::clamp(turn, -rate, rate);
    units_.heading[row_] = turned(units_.heading[row_], made);
    return std::abs(turn - made);
  }

  // Says whether no wall was in the way.
  bool walk(Point to, Length stride) {
    const Point offset = to - at_;
    Point step = offset;
    if (offset != Point{}) {
      const std::int32_t turn_left = turn_to(bearing(offset));
      // It slows as it turns, and more so near its aim, which it would otherwise circle.
      const std::int32_t standstill = within(to, at_, stride * 16) ? full_turn / 16 : full_turn / 4;
      std::int64_t share = whole - jostle_.brake;
      if (turn_left > 0) share = share * std::max(0, standstill - turn_left) / standstill;
      const Length forward{static_cast<std::int32_t>(stride.raw * share / whole)};
      const Direction heading = direction_of(units_.heading[row_]);
      if (!within(to, at_, forward)) step = along(heading, forward);
      if (jostle_.dodge != 0) {
        const std::int32_t dodge = std::clamp(jostle_.dodge, -whole, whole);
        step = step + along(right_of(heading), stride * dodge / (2 * whole));
      }
    }
    if (jostle_.push != Point{}) {
      step = held_to(step + jostle_.push, std::max(stride, facts_.speed * Ticks{1}));
    }
    return shift(step);
  }

  bool shift(Point step) {
    units_.position[row_] = facts_.layer != nullptr ? facts_.layer->grid().slide(at_, step)
                                                    : world_.terrain().clamped(at_ + step);
    return units_.position[row_] == at_ + step;
  }

  [[nodiscard]] bool has_arrived() const {
    if (jostle_.goal_taken) return true;
    const std::int64_t left = squared(units_.destination[row_] - units_.position[row_]);
    if (left > squared(facts_.radius * 6)) return false;
    if (units_.stalled_seconds[row_] >= give_up_seconds) {
      return units_.aim[row_] == units_.destination[row_];
    }
    // A waypoint need only be brushed, and a unit in a crowd cannot be exact.
    const bool rough = units_.queue[row_] != 0 || jostle_.push != Point{};
    return left <= (rough ? squared(facts_.radius / 2) : 0);
  }

  void watch_progress(Length stride) {
    if (!world_.is_turn_of(row_, seconds(1))) return;
    std::uint8_t& stalled = units_.stalled_seconds[row_];
    const Point now = units_.position[row_];
    const bool slow = within(now, units_.anchor[row_], stride * ticks_per_second / 5);
    stalled = slow ? static_cast<std::uint8_t>(std::min(stalled + 1, 255)) : 0;
    units_.anchor[row_] = now;
    if (slow && units_.travel[row_] == Travel::underway) aim_again_within(Ticks{1});
  }

  void aim_again_within(Ticks delay) {
    units_.travel_tick[row_] = std::min(units_.travel_tick[row_], world_.state.tick() + delay);
  }

  World& world_;
  Units& units_;
  Chunk& chunk_;
  Row row_;
  const TypeFacts& facts_;
  Point at_;
  Jostle jostle_;
};

}  // namespace

void move_units(World& world, Chunk& chunk) {
  for (const Body& body : chunk.bodies) {
    if (!world.facts(body.row).mobile()) continue;
    Motion motion(world, chunk, body);
    switch (body.stance) {
      case Stance::idle:
      case Stance::firm: motion.stand(); break;
      case Stance::moving: motion.travel(); break;
      case Stance::chasing: motion.chase(); break;
    }
  }
}

}  // namespace sandtable::sim
