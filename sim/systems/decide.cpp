#include "sim/systems/decide.hpp"

#include <utility>

#include "sim/math/geometry.hpp"
#include "sim/systems/morale.hpp"
#include "sim/systems/sighting.hpp"
#include "sim/systems/tasks.hpp"
#include "sim/systems/travel.hpp"

namespace sandtable::sim {
namespace {

// With the fog's own period, a unit notices an enemy within half a second.
constexpr Ticks search_period{5};

// The run that makes a blow a charge.
constexpr std::uint8_t charge_ticks = 30;

// What a unit has to shoot at this tick.
struct Quarry {
  Handle unit;  // none for the ground
  Point at;
  bool flies = false;
  Length touching;  // any weapon reaches this far, so that short ones work on big targets
};

class Decision {
 public:
  Decision(World& world, Chunk& chunk, Row row)
      : world_(world),
        units_(world.state.units),
        chunk_(chunk),
        row_(row),
        facts_(world.facts(row)),
        task_(units_.task[row]),
        at_(units_.position[row]),
        searching_(world.is_turn_of(row, search_period)) {}

  Stance make() {
    switch (task_.kind) {
      case OrderKind::stop: return rest();
      case OrderKind::hold: fire_at_will(); return Stance::firm;
      case OrderKind::move: fire_at_will(); return travel();
      case OrderKind::attack_move:
      case OrderKind::patrol: return fight_or_travel();
      case OrderKind::attack:
      case OrderKind::force_attack: return task_.target ? attack_unit() : attack_ground();
      case OrderKind::guard: return guard();
    }
    return Stance::idle;
  }

 private:
  Stance rest() {
    const TeamStatus& team = world_.state.teams[units_.team[row_]];
    const bool bold = team.control == Control::ai && team.stance == AiStance::passive;
    if (fire_at_will() || !bold || !searching_ || !facts_.mobile() || holds_fire())
      return Stance::idle;
    if (const Handle enemy = nearest_enemy(world_, row_, reach(facts_.sight))) {
      begin_task(world_, row_,
                 {.goal = units_.position[enemy.row()], .kind = OrderKind::attack_move});
    }
    return Stance::idle;
  }

  Stance fight_or_travel(bool may_chase = true) {
    const Handle before = units_.target[row_];
    if (engage(may_chase ? facts_.sight : Length{})) return stand_to_fire();
    const Handle target = units_.target[row_];
    const bool chasing = target && may_chase &&
                         (searching_ || target != before ? can_chase(target.row())
                                                         : units_.stance[row_] == Stance::chasing);
    return chasing ? Stance::chasing : travel();
  }

  Stance attack_unit() {
    if (!units_.alive(task_.target)) return finish();
    const Row enemy = task_.target.row();
    if (task_.kind == OrderKind::attack && world_.side(enemy) == world_.side(row_)) return finish();
    const bool seen = world_.sees(world_.side(row_), enemy);
    units_.target[row_] = seen ? task_.target : Handle{};
    if (seen && fire(quarry(task_.target))) return stand_to_fire();
    if (seen && squared(units_.target_at[row_] - at_) < squared(facts_.min_range)) return finish();
    if (!facts_.mobile()) return seen ? Stance::idle : finish();
    if (seen && (searching_ ? can_chase(enemy) : units_.stance[row_] == Stance::chasing)) {
      return Stance::chasing;
    }
    // Having come as near as it can, it gives up unless the target has moved on.
    if (units_.travel[row_] == Travel::still && !(seen && follow(enemy))) return finish();
    if (seen && searching_) follow(enemy);
    return travel();
  }

  Stance attack_ground() {
    units_.target[row_] = {};
    if (fire({.at = task_.goal})) return Stance::firm;
    return units_.travel[row_] == Travel::still ? finish() : travel();
  }

  Stance guard() {
    if (!units_.alive(task_.target)) return finish();
    const Row ward = task_.target.row();
    const Length beside = (facts_.radius + world_.facts(ward).radius) * 2 + metres(4);
    if (within(at_, units_.position[ward], beside)) {
      halt(world_.state, row_);
      task_.goal = at_;
    } else if (searching_) {
      follow(ward);
    }
    const Handle enemy = units_.target[row_];
    return fight_or_travel(!units_.alive(enemy) || within(units_.position[enemy.row()],
                                                          units_.position[ward], facts_.sight));
  }

  // It gives up the outer quarter of its range to friends behind it, so that many ranks can fire.
  [[nodiscard]] Stance stand_to_fire() const {
    const Length close =
        std::max(held_to_sight(facts_.longest_range()) * 3 / 4, facts_.min_range * 5 / 4);
    if (within(at_, units_.target_at[row_], close)) return Stance::firm;
    return world_.state.tick() < units_.urged_until[row_] ? Stance::chasing : Stance::firing;
  }

  // Heads for where the unit is now, if that is far from the goal so far.
  bool follow(Row other) {
    const Point there = units_.position[other];
    const Length slack = std::max(length(there - at_) / 4, facts_.radius);
    if (within(there, task_.goal, slack)) return false;
    task_.goal = there;
    units_.travel[row_] = Travel::fresh;
    return true;
  }

  Stance finish() {
    chunk_.finished.push_back(row_);
    return Stance::idle;
  }

  Stance travel() {
    if (units_.travel[row_] == Travel::still) return Stance::idle;
    steer(world_, chunk_, row_);
    return Stance::moving;
  }

  [[nodiscard]] bool can_chase(Row enemy) const {
    if (facts_.layer == nullptr) return facts_.mobile();
    Point there = units_.position[enemy];
    if (world_.facts(enemy).structure) {
      // The wall itself is blocked: the way need only be clear to the edge of its reach.
      const Point back = at_ - world_.outline(enemy).nearest_to(at_);
      const Length distance = std::max(length(back), Length{1});
      there = at_ - back + scaled(back, std::min(facts_.radius, distance).raw, distance.raw);
    }
    return facts_.layer->grid().line(at_, world_.terrain().clamped(there)).clear;
  }

  // How far to look, on the ground and in the air.
  [[nodiscard]] std::array<Length, 2> reach(Length at_least) const {
    at_least = std::max(at_least, facts_.radius * 3);
    std::array<Length, 2> reach = facts_.range;
    for (Length& range : reach) range = range.raw < 0 ? range : std::max(range, at_least);
    return reach;
  }

  bool fire_at_will() { return engage(Length{}); }

  // Keeps to its target while that is in range, and otherwise looks for the nearest from time to
  // time. Says whether it has one in range.
  bool engage(Length look_as_far_as) {
    if (!facts_.armed()) return false;
    Handle& target = units_.target[row_];
    if (holds_fire()) {
      target = {};
      return false;
    }
    const bool lost = target && !(units_.alive(target) && hostile_and_seen(target.row()));
    if (target && !lost && fire(quarry(target))) return true;
    if (!searching_ && !lost) return false;
    target = nearest_enemy(world_, row_, reach(look_as_far_as));
    return target && fire(quarry(target));
  }

  [[nodiscard]] bool hostile_and_seen(Row other) const {
    return world_.sees(world_.side(row_), other) && world_.hostile(units_.team[row_], other);
  }

  [[nodiscard]] bool holds_fire() const { return units_.has(row_, condition::holds_fire); }

  [[nodiscard]] Quarry quarry(Handle target) const {
    const Row row = target.row();
    const TypeFacts& facts = world_.facts(row);
    if (facts.structure) {
      return {target, world_.outline(row).nearest_to(at_), false, facts_.radius * 9 / 8};
    }
    return {target, units_.position[row], facts.flies, (facts_.radius + facts.radius) * 9 / 8};
  }

  // Fires each loaded weapon that reaches. Says whether any reaches, loaded or not.
  bool fire(const Quarry& quarry) {
    units_.target_at[row_] = quarry.at;
    const std::int64_t distance = squared(quarry.at - at_);
    const std::size_t medium = quarry.flies ? 1 : 0;
    const auto reaches = [&](Length range, Length min_range) {
      return distance <= squared(std::max(held_to_sight(range), quarry.touching)) &&
             distance >= squared(min_range);
    };
    if (!reaches(facts_.range[medium], facts_.min_range)) return false;
    for (std::uint8_t index = 0; index < facts_.arm_count; ++index) {
      if (world_.state.tick() < units_.loaded_at[row_][index]) continue;
      const TypeFacts::Arm& arm = facts_.arms[index];
      if (arm.hits[medium] && reaches(arm.range, arm.min_range) && !holds_fire())
        shoot(index, quarry);
    }
    return true;
  }

  [[nodiscard]] Length held_to_sight(Length range) const {
    return units_.has(row_, condition::short_sighted) ? std::min(range, facts_.sight) : range;
  }

  void shoot(std::uint8_t weapon, const Quarry& quarry) {
    const Ticks now = world_.state.tick();
    const Ticks reload = facts_.arms[weapon].reload;
    units_.loaded_at[row_][weapon] =
        now + (facts_.rules->has_morale ? reload_at(units_.morale[row_], reload) : reload);
    if (facts_.rules->stealthy)
      units_.exposed_until[row_] = now + world_.scenario->game.stealth_break;
    const bool charging = facts_.rules->weapons[weapon].charge.raw != 0 &&
                          std::exchange(units_.run_up[row_], 0) >= charge_ticks;
    chunk_.shots.push_back({row_, quarry.unit, at_, quarry.at, weapon, quarry.flies, charging});
    Event shot = world_.event(EventKind::shot, row_, quarry.at);
    shot.weapon = weapon;
    shot.other_flies = quarry.flies;
    chunk_.events.push_back(shot);
  }

  World& world_;
  Units& units_;
  Chunk& chunk_;
  Row row_;
  const TypeFacts& facts_;
  Task& task_;
  Point at_;
  bool searching_;
};

}  // namespace

void decide(World& world, Chunk& chunk) {
  Units& units = world.state.units;
  for (Row row = chunk.begin; row < chunk.end; ++row) {
    if (!units.alive(row)) continue;
    const Stance stance = Decision(world, chunk, row).make();
    if (std::exchange(units.stance[row], stance) != stance) units.dozes_until[row] = {};
    if (!world.facts(row).charges) continue;
    const bool at_speed =
        stance >= Stance::moving && world.state.tick() >= units.crowded_until[row];
    units.run_up[row] =
        at_speed ? static_cast<std::uint8_t>(std::min<int>(units.run_up[row] + 1, charge_ticks))
                 : 0;
  }
}

}  // namespace sandtable::sim
