#include <algorithm>

#include "project/validate/checks.hpp"
#include "project/validate/prospects.hpp"
#include "project/validate/reach.hpp"
#include "sim/math/geometry.hpp"
#include "sim/scenario/node_rules.hpp"

namespace sandtable::project::checks {
namespace {

using Objective = sim::Node;
using ObjectiveKind = sim::NodeKind;
using sim::UnitSetup;
using Units = std::vector<const UnitSetup*>;

constexpr Rule no_deadline{"objective.no_deadline", Severity::error};
constexpr Rule too_few{"objective.too_few", Severity::error};
constexpr Rule unreachable{"objective.unreachable", Severity::error};
constexpr Rule unkillable{"objective.unkillable", Severity::error};
// Structures can be knocked down, a target that moves may come within range, and a bridge or an
// ability may do what no unit can.
constexpr Rule walled_off{"objective.walled_off", Severity::warning};
constexpr Rule out_of_range{"objective.out_of_range", Severity::warning};
constexpr Rule already_met{"objective.already_met", Severity::warning};

class Judge {
 public:
  Judge(Report& report, const formats::Stage& stage)
      : report_(report),
        stage_(stage),
        scenario_(*stage.scenario),
        prospects_(prospects_of(scenario_)),
        open_(scenario_, false),
        built_up_(scenario_, true) {}

  void check(const Objective& objective, const Record& node) {
    if (objective.kind == ObjectiveKind::survive) {
      if (objective.deadline) return;
      return report_.add(no_deadline, node, "deadline: without one it is never met",
                         setting("Give it ten minutes", node, "deadline", sim::seconds(600).raw));
    }
    const bool reach = objective.kind == ObjectiveKind::reach_area;
    if ((!reach && objective.kind != ObjectiveKind::destroy) ||
        !is_complete(scenario_, objective) || objective.units.group != sim::no_group)
      return;
    // To destroy all is to destroy those that there are.
    Units units = those(reach || objective.count > 0, [&](const UnitSetup& unit) {
      return counts_for(scenario_, objective, unit);
    });
    const std::size_t shielded = std::erase_if(
        units, [&](const UnitSetup* unit) { return !reach && type_of(*unit).invulnerable; });
    std::size_t there = 0;
    for (const UnitSetup* unit : units) there += number_of(*unit);
    const std::size_t needed = objective.count > 0 ? objective.count : reach ? 1 : there;
    if (there == 0 && shielded > 0) {
      report_.add(unkillable, node, "its target is invulnerable");
    } else if (there == 0) {
      report_.add(too_few, node,
                  reach ? "no unit counts towards it" : "there is nothing to destroy",
                  removal(node));
    } else if (there < needed) {
      report_.add(too_few, node,
                  fmt::format("count: it needs {} units, and there are {}", needed, there),
                  setting(fmt::format("Ask for {}", there), node, "count",
                          static_cast<std::int64_t>(there)));
    } else if (reach) {
      check_area(objective, node, units, needed);
    } else {
      check_targets(node, units, needed, there - needed);
    }
  }

 private:
  template <class Test>
  [[nodiscard]] Units those(bool with_recruits, const Test& test) const {
    Units units;
    for (const auto* list : {&scenario_.units, &prospects_.recruits}) {
      if (list == &prospects_.recruits && !with_recruits) break;
      for (const UnitSetup& unit : *list) {
        if (test(unit)) units.push_back(&unit);
      }
    }
    return units;
  }
  [[nodiscard]] const sim::UnitRules& type_of(const UnitSetup& unit) const {
    return scenario_.types[unit.type];
  }
  // A structure that is yet to be built may stand anywhere.
  [[nodiscard]] bool is_unsited(const UnitSetup& unit) const {
    return unit.id == sim::UnitId::none && type_of(unit).structure;
  }
  [[nodiscard]] bool gets_within(const Reach& reach, const Reach::Party& party, sim::Point centre,
                                 sim::Length radius) const {
    return is_unsited(*party.first) || reach.gets_within(party, centre, radius);
  }

  void check_area(const Objective& objective, const Record& node, const Units& units,
                  std::size_t needed) {
    const auto arrivals = [&](Reach& reach) {
      std::size_t count = 0;
      for (const Reach::Party& party : reach.parties(units)) {
        if (gets_within(reach, party, scenario_.graph.regions[*objective.region].centre,
                        scenario_.graph.regions[*objective.region].radius))
          count += party.count;
      }
      return count;
    };
    const auto inside = [&](const UnitSetup* unit) {
      return unit->id != sim::UnitId::none &&
             within(unit->at, scenario_.graph.regions[*objective.region].centre,
                    scenario_.graph.regions[*objective.region].radius);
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
    if (prospects_.new_ways)
      return report_.add(walled_off, node, "its area is unreachable unless a way is made to it");
    report_.add(
        unreachable, node,
        count == 0
            ? "its area is unreachable: no unit has a route to it"
            : fmt::format(
                  "its area is unreachable: it needs {} units, and only {} have a route to it",
                  needed, count));
  }

  // The longest of the shooter's weapons that hurts the target.
  [[nodiscard]] std::optional<sim::Length> range_against(const UnitSetup& shooter,
                                                         const UnitSetup& target) const {
    const sim::UnitRules& victim = type_of(target);
    const bool flies = scenario_.movements[victim.movement].flies;
    // A structure is hit at its wall, whose corners lie furthest out.
    const sim::Length wall = victim.structure ? victim.radius * 3 / 2 : sim::Length{};
    std::optional<sim::Length> longest;
    for (const sim::WeaponRules& weapon : type_of(shooter).weapons) {
      if (weapon.damage.raw == 0 || !(flies ? weapon.hits_air : weapon.hits_ground)) continue;
      const sim::Length range = std::min(times(weapon.range, prospects_.range), sim::limits::range);
      longest = std::max(longest, std::optional(range + weapon.splash + weapon.scatter + wall));
    }
    return longest;
  }

  const std::vector<Reach::Party>& enemies_of(const UnitSetup& target) {
    const sim::SideIndex side = scenario_.teams[target.team].side;
    const auto [entry, is_new] = enemies_.try_emplace(side);
    if (is_new) {
      entry->second = open_.parties(those(true, [&](const UnitSetup& unit) {
        return scenario_.teams[unit.team].side != side && !type_of(unit).weapons.empty();
      }));
    }
    return entry->second;
  }

  // `spare` of the targets may live.
  void check_targets(const Record& node, const Units& targets, std::size_t needed,
                     std::size_t spare) {
    std::size_t within_reach = 0, beyond = 0;
    std::string cause;
    for (const UnitSetup* target : targets) {
      bool armed = false;
      const bool hit = std::ranges::any_of(enemies_of(*target), [&](const Reach::Party& party) {
        const auto range = range_against(*party.first, *target);
        armed = armed || range;
        return range && gets_within(open_, party, target->at, *range);
      });
      if (hit) within_reach += number_of(*target);
      if (within_reach >= needed) return;
      if (hit) continue;
      cause = fmt::format("the {} at {}, {} is {}", stage_.types[target->type].name,
                          target->at.x.raw / sim::millimetres_per_metre,
                          target->at.z.raw / sim::millimetres_per_metre,
                          armed ? "unreachable: none of its enemies can get within range"
                                : "beyond every weapon that its enemies can have");
      const bool may_meet = armed && (type_of(*target).speed.raw > 0 || prospects_.new_ways);
      if (!may_meet && !prospects_.strikes) beyond += number_of(*target);
      if (beyond > spare) return report_.add(unkillable, node, cause);
    }
    report_.add(out_of_range, node, cause);
  }

  Report& report_;
  const formats::Stage& stage_;
  const sim::Scenario& scenario_;
  Prospects prospects_;
  Reach open_, built_up_;
  std::map<sim::SideIndex, std::vector<Reach::Party>> enemies_;
};

}  // namespace

void check_objectives(Report& report, const formats::Mission& mission,
                      const formats::Stage& stage) {
  if (stage.nodes.empty()) return;
  Judge judge(report, stage);
  for (std::size_t index = 0; index < stage.nodes.size(); ++index) {
    judge.check(stage.scenario->graph.nodes[index],
                *report.content().named(Kind::node, stage.nodes[index].name, mission.id));
  }
}

}  // namespace sandtable::project::checks
