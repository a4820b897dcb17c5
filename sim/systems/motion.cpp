#include "sim/systems/motion.hpp"

#include "sim/systems/crowd.hpp"
#include "sim/systems/going.hpp"
#include "sim/systems/travel.hpp"

namespace sandtable::sim {
namespace {

constexpr std::int32_t whole = Jostle::whole;
constexpr std::uint8_t give_up_seconds = 3;
constexpr Ticks doze_at_rest = seconds(1);
constexpr Ticks doze_in_queue{4};
static_assert(ticks_per_second % doze_in_queue.raw == 0, "It must be awake to watch its progress.");

Point held_to(Point offset, Length limit) {
  return squared(offset) <= squared(limit) ? offset
                                           : scaled(offset, limit.raw, rough_length(offset).raw);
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
        speed_(units_.speed[row_]),
        jostle_(jostle(world, chunk, body)) {}

  void stand() {
    const Task& task = units_.task[row_];
    const bool turning =
        task.has_facing && task.kind == OrderKind::stop && turn_to(task.facing) > 0;
    if (jostle_.push != Point{}) {
      shift(held_to(jostle_.push, speed_ * Ticks{1}));
    } else if (!turning) {
      doze(doze_at_rest);
    }
    units_.stalled_seconds[row_] = 0;
    units_.anchor[row_] = units_.position[row_];
  }

  void chase() {
    const Length stride = full_stride(speed_);
    if (!walk(units_.target_at[row_], stride)) units_.stance[row_] = Stance::moving;
    watch_progress(stride);
  }

  void travel() {
    const Speed pace = units_.task[row_].pace;
    const Length stride = full_stride(pace.raw > 0 ? std::min(pace, speed_) : speed_);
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
    if (units_.has(row_, condition::pinned))
      speed = times(speed, std::min(world_.scenario->game.pinned_speed, unchanged));
    const Length open = speed * Ticks{1};
    if (facts_.layer == nullptr || open.raw == 0) return open;
    const Percent cost = ground_cost(world_, facts_, at_);
    if (cost == open_ground || cost == impassable) return open;
    return std::max(open * open_ground.raw / cost.raw, Length{2});
  }

  // Returns the turn that is left to make.
  std::int32_t turn_to(Angle wanted) {
    std::int32_t turn = turn_between(units_.heading[row_], wanted);
    if (turn == -full_turn / 2 && units_.luck[row_] % 2 == 0) turn = -turn;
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
      step = held_to(step + jostle_.push, std::max(stride, speed_ * Ticks{1}));
    }
    if (jostle_.brake > whole / 8) units_.crowded_until[row_] = world_.state.tick() + seconds(1);
    if (jostle_.brake > whole / 2 && within(step, {}, stride / 3)) doze(doze_in_queue);
    if (world_.uses.churn && facts_.layer != nullptr && step != Point{})
      leave_rut(world_, chunk_, row_);
    return shift(step);
  }

  // Until the unit's next turn, so that those who doze off together wake apart.
  void doze(Ticks period) { units_.dozes_until[row_] = world_.next_turn_of(row_, period); }

  bool shift(Point step) {
    units_.position[row_] = facts_.layer != nullptr ? facts_.layer->grid().slide(at_, step)
                                                    : world_.terrain().clamped(at_ + step);
    return units_.position[row_] == at_ + step;
  }

  [[nodiscard]] bool has_arrived() const {
    if (jostle_.goal_taken >= whole) return true;
    const std::int64_t left = squared(units_.destination[row_] - units_.position[row_]);
    if (left > squared(facts_.radius * 6)) return false;
    if (units_.stalled_seconds[row_] >= give_up_seconds) {
      return units_.aim[row_] == units_.destination[row_];
    }
    // A waypoint need only be brushed, and a unit in a crowd cannot be exact.
    const bool rough = units_.queue[row_] != 0 || jostle_.push != Point{};
    // Any unit may be a millimetre off each way, as navigation may not see the map's very edge.
    return left <= (rough ? squared(facts_.radius / 2) : 0) + 2;
  }

  void watch_progress(Length stride) {
    if (!world_.is_turn_of(row_, seconds(1))) return;
    std::uint8_t& stalled = units_.stalled_seconds[row_];
    const Point now = units_.position[row_];
    const bool slow = within(now, units_.anchor[row_], stride * ticks_per_second / 5);
    stalled = slow ? static_cast<std::uint8_t>(std::min(stalled + 1, 255)) : 0;
    if (!slow) {
      units_.anchor[row_] = now;
    } else if (units_.travel[row_] == Travel::underway) {
      aim_again_within(Ticks{1});
    }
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
  Speed speed_;
  Jostle jostle_;
};

}  // namespace

void move_units(World& world, Chunk& chunk) {
  for (const std::vector<Body>& bodies : chunk.bodies) {
    for (const Body& body : bodies) {
      if (world.state.tick() < world.state.units.dozes_until[body.row] ||
          !world.facts(body.row).mobile())
        continue;
      Motion motion(world, chunk, body);
      switch (body.stance) {
        case Stance::idle:
        case Stance::firm:
        case Stance::firing: motion.stand(); break;
        case Stance::moving: motion.travel(); break;
        case Stance::chasing: motion.chase(); break;
      }
    }
  }
}

}  // namespace sandtable::sim
