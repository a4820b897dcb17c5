#include <algorithm>

#include "formats/records/value_text.hpp"
#include "project/validate/checks.hpp"
#include "project/validate/reach.hpp"
#include "sim/math/geometry.hpp"

namespace sandtable::project::checks {
namespace {

using sim::Objective;
using sim::UnitSetup;
using Units = std::vector<const UnitSetup*>;

constexpr Rule too_few{"objective.too_few", Severity::error};
constexpr Rule unreachable{"objective.unreachable", Severity::error};
constexpr Rule unkillable{"objective.unkillable", Severity::error};
// Structures can be knocked down, and a target that moves may come within range.
constexpr Rule walled_off{"objective.walled_off", Severity::warning};
constexpr Rule out_of_range{"objective.out_of_range", Severity::warning};
constexpr Rule already_met{"objective.already_met", Severity::warning};

class Judge {
 public:
  Judge(Report& report, const formats::Stage& stage)
      : report_(report),
        stage_(stage),
        scenario_(*stage.scenario),
        open_(scenario_, false),
        built_up_(scenario_, true) {}

  void check(const Objective& objective, const Record& node) {
    const bool reach = objective.kind == sim::ObjectiveKind::reach_area;
    const Units units =
        those([&](const UnitSetup& unit) { return counts_for(scenario_, objective, unit); });
    const std::size_t needed = objective.count > 0 ? objective.count : reach ? 1 : units.size();
    if (units.empty()) {
      report_.add(too_few, node,
                  reach ? "no unit counts towards it" : "there is nothing to destroy",
                  removal(node));
    } else if (units.size() < needed) {
      report_.add(
          too_few, node,
          fmt::format("count: it needs {} units, and there are {}", needed, units.size()),
          setting(fmt::format("Ask for {}", units.size()), node, "count", std::ssize(units)));
    } else if (reach) {
      check_area(objective, node, units, needed);
    } else {
      check_targets(node, units, needed);
    }
  }

 private:
  template <class Test>
  [[nodiscard]] Units those(const Test& test) const {
    Units units;
    for (const UnitSetup& unit : scenario_.units) {
      if (test(unit)) units.push_back(&unit);
    }
    return units;
  }
  [[nodiscard]] const sim::UnitRules& type_of(const UnitSetup& unit) const {
    return scenario_.types[unit.type];
  }

  void check_area(const Objective& objective, const Record& node, const Units& units,
                  std::size_t needed) {
    const auto arrivals = [&](Reach& reach) {
      std::size_t count = 0;
      for (const Reach::Party& party : reach.parties(units)) {
        if (reach.gets_within(party, objective.centre, objective.radius)) count += party.count;
      }
      return count;
    };
    const auto inside = [&](const UnitSetup* unit) {
      return within(unit->at, objective.centre, objective.radius);
    };
    const auto is_structure = [&](const UnitSetup& unit) { return type_of(unit).structure; };
    if (std::cmp_greater_equal(std::ranges::count_if(units, inside), needed)) {
      return report_.add(already_met, node, "it is met as the mission starts");
    }
    // Structures only ever close ways, so the open ground matters only if this falls short.
    if (arrivals(built_up_) >= needed) return;
    const bool any_structure = std::ranges::any_of(scenario_.units, is_structure);
    const std::size_t count = arrivals(any_structure ? open_ : built_up_);
    if (count >= needed)
      return report_.add(walled_off, node, "structures block the way to its area");
    report_.add(unreachable, node,
                count == 0 ? "its area is unreachable: no unit has a route to it"
                           : fmt::format("its area is unreachable: it needs {} units, and only {} "
                                         "have a route to it",
                                         needed, count));
  }

  // The longest of the shooter's weapons that hurts the target.
  [[nodiscard]] std::optional<sim::Length> range_against(const UnitSetup& shooter,
                                                         const UnitSetup& target) const {
    const sim::UnitRules& victim = type_of(target);
    const bool flies = scenario_.movements[victim.movement].flies;
    std::optional<sim::Length> longest;
    for (const sim::WeaponRules& weapon : type_of(shooter).weapons) {
      if (weapon.damage.raw == 0 || !(flies ? weapon.hits_air : weapon.hits_ground)) continue;
      // A structure is hit at its wall, whose corners lie furthest out.
      const sim::Length wall = victim.structure ? victim.radius * 3 / 2 : sim::Length{};
      longest = std::max(longest, std::optional(weapon.range + wall));
    }
    return longest;
  }

  const std::vector<Reach::Party>& enemies_of(const UnitSetup& target) {
    const sim::SideIndex side = scenario_.teams[target.team].side;
    const auto [entry, is_new] = enemies_.try_emplace(side);
    if (is_new) {
      entry->second = open_.parties(those([&](const UnitSetup& unit) {
        return scenario_.teams[unit.team].side != side && !type_of(unit).weapons.empty();
      }));
    }
    return entry->second;
  }

  void check_targets(const Record& node, const Units& targets, std::size_t needed) {
    std::size_t within_reach = 0, beyond = 0;
    std::string certain_cause, doubtful_cause;
    for (const UnitSetup* target : targets) {
      if (within_reach >= needed || targets.size() - beyond < needed) break;
      bool armed = false;
      const bool hit = std::ranges::any_of(enemies_of(*target), [&](const Reach::Party& party) {
        const auto range = range_against(*party.first, *target);
        armed = armed || range;
        return range && open_.gets_within(party, target->at, *range);
      });
      const bool may_come = armed && type_of(*target).speed.raw > 0;
      if (hit) ++within_reach;
      if (hit) continue;
      if (!may_come) ++beyond;
      (may_come ? doubtful_cause : certain_cause) =
          fmt::format("the {} at {}, {} is {}", stage_.types[target->type].name,
                      target->at.x.raw / sim::millimetres_per_metre,
                      target->at.z.raw / sim::millimetres_per_metre,
                      armed ? "unreachable: none of its enemies can get within range"
                            : "beyond every weapon that its enemies have");
    }
    if (targets.size() - beyond < needed) return report_.add(unkillable, node, certain_cause);
    if (within_reach < needed) report_.add(out_of_range, node, doubtful_cause);
  }

  Report& report_;
  const formats::Stage& stage_;
  const sim::Scenario& scenario_;
  Reach open_, built_up_;
  std::map<sim::SideIndex, std::vector<Reach::Party>> enemies_;
};

}  // namespace

void check_objectives(Report& report, const formats::Mission& mission,
                      const formats::Stage& stage) {
  if (stage.objectives.empty()) return;
  Judge judge(report, stage);
  for (std::size_t index = 0; index < stage.objectives.size(); ++index) {
    judge.check(stage.scenario->objectives[index],
                *report.content().named(Kind::node, stage.objectives[index].name, mission.id));
  }
}

}  // namespace sandtable::project::checks
