#include "project/validate/judge.hpp"

#include <algorithm>

#include "sim/math/geometry.hpp"

namespace sandtable::project::checks {
namespace {

using sim::Node;
using sim::NodeKind;

std::size_t at_least_one(const Node& node) { return std::max(node.count, 1); }

// "All of them" is those that are there for certain, or failing that those that nodes bring.
Cohorts all_of_them(Cohorts units) {
  for (const Source latest : {Source::placed, Source::spawned}) {
    const auto is_sure = [latest](const Cohort* cohort) {
      return cohort->source <= latest && !cohort->acquired;
    };
    if (std::ranges::none_of(units, is_sure)) continue;
    std::erase_if(units, std::not_fn(is_sure));
    break;
  }
  return units;
}

// Units that change hands may be counted under each owner.
std::size_t number_of(const Cohorts& cohorts) {
  std::size_t count = 0;
  for (const Cohort* cohort : cohorts) count += cohort->count;
  return count;
}

}  // namespace

Judge::Judge(const formats::Stage& stage, const Flow& flow, const Prospects& prospects,
             Surveys& surveys)
    : stage_(stage),
      scenario_(*stage.scenario),
      prospects_(prospects),
      range_gain_(prospects.most_gain(sim::Stat::range)),
      open_(scenario_, surveys, false, flow.live(NodeKind::change_surface)),
      built_up_(scenario_, surveys, true, flow.live(NodeKind::change_surface)) {}

Doubt Judge::test(const Node& node, const Record& record) {
  switch (node.kind) {
    case NodeKind::destroy:
    case NodeKind::eliminate_commanders: return destruction(node, record);
    case NodeKind::reach_area:
    case NodeKind::hold:
    case NodeKind::escort:
    case NodeKind::enters: return arrival(node, record);
    case NodeKind::capture:
    case NodeKind::captured: return capture(node, record);
    case NodeKind::research:
    case NodeKind::researched: return learning(node);
    case NodeKind::build:
    case NodeKind::losses:
    case NodeKind::health:
    case NodeKind::seen:
      return numbers(node, record, prospects_.picked_by(node), at_least_one(node));
    case NodeKind::leaves: return numbers(node, record, prospects_.picked_by(node), 1);
    case NodeKind::unit_count:
      return numbers(node, record, prospects_.picked_by(node),
                     node.compare == sim::Compare::at_most ? 0 : node.count);
    case NodeKind::built: {
      Cohorts units = prospects_.picked_by(node);
      std::erase_if(units, [](const Cohort* cohort) { return cohort->source != Source::made; });
      if (units.empty()) return Shortfall{&rule::too_few, "no such unit can be made"};
      return {};
    }
    case NodeKind::gather:
    case NodeKind::resources: {
      const sim::ResourceIndex resource = node.resource.value_or(0);
      if (node.compare == sim::Compare::at_most ||
          scenario_.teams[node.team].stock[resource] >= node.amount ||
          prospects_.may_earn(node.team, resource))
        return {};
      return Shortfall{&rule::impossible,
                       fmt::format("team {} starts with too little {}, and has no way to get more",
                                   node.team, stage_.resources[resource].name)};
    }
    default: return {};
  }
}

Doubt Judge::numbers(const Node& node, const Record& record, const Cohorts& units,
                     std::size_t needed) const {
  const std::size_t there = number_of(units);
  if (there >= needed) return {};
  if (there == 0) return Shortfall{&rule::too_few, "no unit counts towards it", removal(record)};
  return Shortfall{
      &rule::too_few, fmt::format("count: it needs {} units, and there are {}", node.count, there),
      setting(fmt::format("Ask for {}", there), record, "count", static_cast<std::int64_t>(there))};
}

Doubt Judge::arrival(const Node& node, const Record& record) {
  Cohorts units = prospects_.picked_by(node);
  if (Doubt few = numbers(node, record, units, at_least_one(node))) return few;
  const sim::Circle circle = scenario_.graph.regions[node.region.value_or(0)];
  if (node.kind != NodeKind::escort) return area(units, circle, at_least_one(node), "its area");
  // Those that a node takes off the map have arrived.
  if (std::ranges::any_of(units, &Cohort::scripted)) return {};
  if (node.count > 0) return area(units, circle, node.count, "its area");
  units = all_of_them(std::move(units));
  return area(units, circle, units.front()->source == Source::placed ? number_of(units) : 1,
              "its area");
}

Doubt Judge::area(const Cohorts& units, sim::Circle circle, std::size_t needed,
                  std::string_view what) {
  const auto arrivals = [&](Reach& reach) {
    std::size_t count = 0;
    for (const Cohort* cohort : units) {
      for (const Reach::Party& party : reach.parties(*cohort)) {
        if (reach.gets_within(party, circle)) count += party.count;
        if (count >= needed) return count;
      }
    }
    return count;
  };
  // Structures only ever close ways, so the open ground matters only if this falls short.
  if (arrivals(built_up_) >= needed) return {};
  const std::size_t count = arrivals(open_);
  if (count >= needed) {
    const bool has_gate = std::ranges::any_of(prospects_.all(), [&](const Cohort* cohort) {
      return cohort->scripted && type_of(*cohort).structure;
    });
    if (has_gate) return {};
    return Shortfall{&rule::walled_off, fmt::format("structures block the way to {}", what)};
  }
  if (prospects_.new_ways())
    return Shortfall{&rule::walled_off,
                     fmt::format("{} is unreachable unless a way is made to it", what)};
  return Shortfall{
      &rule::unreachable,
      count == 0
          ? fmt::format("{} is unreachable: no unit has a route to it", what)
          : fmt::format("{} is unreachable: it needs {} units, and only {} have a route to it",
                        what, needed, count)};
}

Doubt Judge::destruction(const Node& node, const Record& record) {
  Cohorts targets = prospects_.picked_by(node);
  if (targets.empty())
    return Shortfall{&rule::too_few, "there is nothing to destroy", removal(record),
                     node.count > 0};
  if (Doubt few = numbers(node, record, targets, node.count)) return few;
  if (node.count == 0) targets = all_of_them(std::move(targets));
  std::size_t there = 0, within_reach = 0, beyond = 0;
  std::string cause;
  for (const Cohort* target : targets) {
    // What is captured is no longer an enemy.
    const bool may_vanish = node.count == 0 && node.units.unit == sim::UnitId::none &&
                            type_of(*target).capture_radius.raw > 0;
    const Exposure& exposed =
        may_vanish || target->scripted ? Exposure{target->count} : exposure(*target);
    there += target->count;
    within_reach += exposed.within_reach;
    if (node.count > 0 && std::cmp_greater_equal(within_reach, node.count)) return {};
    if (exposed.beyond > 0 || (beyond == 0 && !exposed.cause.empty())) cause = exposed.cause;
    beyond += exposed.beyond;
  }
  const std::size_t needed = node.count > 0 ? node.count : there;
  if (within_reach >= needed) return {};
  return Shortfall{there - beyond < needed ? &rule::unkillable : &rule::out_of_range, cause};
}

const Judge::Exposure& Judge::exposure(const Cohort& target) {
  const auto [entry, is_new] = exposures_.try_emplace(&target);
  Exposure& exposed = entry->second;
  if (!is_new) return exposed;
  if (type_of(target).invulnerable)
    return exposed = {0, target.count, "its target is invulnerable"};
  const auto threat_to = [&](sim::Point at) {
    bool armed = false;
    for (const Cohort* shooter : prospects_.all()) {
      if (!prospects_.may_be_foes(shooter->team, target.team)) continue;
      const std::optional<sim::Length> range = range_against(shooter->type, target.type);
      if (!range) continue;
      armed = true;
      for (const Reach::Party& party : open_.parties(*shooter)) {
        if (open_.gets_within(party, {at, *range})) return std::pair(true, true);
      }
    }
    return std::pair(armed, false);
  };
  std::optional<bool> struck;
  for (const Cohort::Post& post : target.posts) {
    const auto [armed, hit] = threat_to(post.at);
    if (hit) exposed.within_reach += post.count;
    if (hit) continue;
    if (!struck) struck = prospects_.may_be_struck(target.team);
    const bool may_meet = armed && (type_of(target).speed.raw > 0 ||
                                    target.source == Source::made || prospects_.new_ways());
    if (!may_meet && !*struck) exposed.beyond += post.count;
    if (!exposed.cause.empty()) continue;
    exposed.cause = fmt::format("the {} at {}, {} is {}", stage_.types[target.type].name,
                                post.at.x.raw / sim::millimetres_per_metre,
                                post.at.z.raw / sim::millimetres_per_metre,
                                armed ? "unreachable: none of its enemies can get within range"
                                      : "beyond every weapon that its enemies can have");
  }
  return exposed;
}

// The longest of the shooter's weapons that hurts the target.
std::optional<sim::Length> Judge::range_against(sim::TypeIndex shooter,
                                                sim::TypeIndex target) const {
  const sim::UnitRules& victim = scenario_.types[target];
  const bool flies = scenario_.movements[victim.movement].flies;
  // A structure is hit at its wall, whose corners lie furthest out.
  const sim::Length wall = victim.structure ? victim.radius * 3 / 2 : sim::Length{};
  std::optional<sim::Length> longest;
  for (const sim::WeaponRules& weapon : scenario_.types[shooter].weapons) {
    if (weapon.damage.raw == 0 || !(flies ? weapon.hits_air : weapon.hits_ground)) continue;
    const sim::Length range = std::min(times(weapon.range, range_gain_), sim::limits::range);
    longest = std::max(longest, std::optional(range + weapon.splash + weapon.scatter + wall));
  }
  return longest;
}

Doubt Judge::capture(const Node& node, const Record& record) {
  Cohorts prizes = prospects_.picked_by(node);
  if (std::ranges::any_of(prizes, &Cohort::scripted)) return {};
  std::erase_if(prizes, [&](const Cohort* cohort) {
    return cohort->acquired || type_of(*cohort).capture_radius.raw == 0;
  });
  if (prizes.empty())
    return Shortfall{&rule::too_few, "there is nothing that can be captured", removal(record)};
  if (node.kind == NodeKind::captured) return {};
  if (Doubt few = numbers(node, record, prizes, node.count)) return few;

  Cohorts troops = prospects_.all();
  std::erase_if(troops, [&](const Cohort* cohort) {
    return !prospects_.may_be_allies(cohort->team, node.team) || type_of(*cohort).speed.raw == 0;
  });
  std::size_t spare = node.count > 0 ? number_of(prizes) - node.count : 0;
  for (const Cohort* prize : prizes) {
    if (prize->source == Source::made ||
        (node.count == 0 && !prospects_.may_be_foes(prize->team, node.team)))
      continue;
    for (const Cohort::Post& post : prize->posts) {
      Doubt doubt = area(troops, {post.at, type_of(*prize).capture_radius + type_of(*prize).radius},
                         1, "its prize");
      if (doubt && post.count > spare) return doubt;
      if (doubt) spare -= post.count;
    }
  }
  return {};
}

Doubt Judge::learning(const Node& node) const {
  if (node.technology) {
    if (prospects_.may_research(node.team, *node.technology)) return {};
    return Shortfall{&rule::impossible, fmt::format("team {} can never research {}", node.team,
                                                    stage_.technologies[*node.technology].name)};
  }
  if (scenario_.teams[node.team].tier >= node.count) return {};
  for (std::size_t index = 0; index < scenario_.technologies.size(); ++index) {
    if (scenario_.technologies[index].raises_tier_to >= node.count &&
        prospects_.may_research(node.team, static_cast<sim::TechnologyIndex>(index)))
      return {};
  }
  return Shortfall{&rule::impossible,
                   fmt::format("team {} can never reach tier {}", node.team, node.count)};
}

Doubt Judge::pace(const Node& node, const Record& record, sim::Ticks allowed) {
  struct Runner {
    std::int64_t ticks = 0;  // in a straight line on open ground
    sim::TypeIndex type = 0;
    sim::Point at;
  };
  const sim::Circle goal = scenario_.graph.regions[node.region.value_or(0)];
  const Cohorts units = prospects_.picked_by(node);
  std::vector<Runner> runners;
  // Units that are yet to be made, or that nodes meddle with, may do better than these.
  bool certain = true;
  std::int32_t cheapest = sim::open_ground.raw;
  for (const Cohort* cohort : units) {
    const sim::UnitRules& type = type_of(*cohort);
    certain = certain && cohort->source != Source::made && !cohort->scripted;
    if (cohort->source == Source::made) continue;
    for (const sim::Percent cost : scenario_.movements[type.movement].surface_costs) {
      if (cost != sim::impassable) cheapest = std::min(cheapest, cost.raw);
    }
    for (const Cohort::Post& post : cohort->posts) {
      const std::int64_t way = std::max((length(post.at - goal.centre) - goal.radius).raw, 0);
      if (way > 0 && type.speed.raw == 0) continue;
      runners.insert(runners.end(), std::min(post.count, at_least_one(node)),
                     {way / std::max(type.speed.raw, 1), cohort->type, post.at});
    }
  }
  const bool everyone = node.kind == NodeKind::escort && node.count == 0 && certain;
  const std::size_t needed = everyone ? runners.size() : at_least_one(node);
  if (needed == 0 || runners.size() < needed) return {};
  std::ranges::nth_element(runners, runners.begin() + static_cast<std::ptrdiff_t>(needed - 1), {},
                           &Runner::ticks);
  const Runner last = runners[needed - 1];
  if (last.ticks == 0) return {};

  const std::int64_t stay = node.kind == NodeKind::hold ? node.duration.raw : 0;
  const std::int64_t speed = scenario_.types[last.type].speed.raw;
  const std::int64_t route =
      built_up_.walk(last.type, last.at, goal.centre, (allowed.raw - stay) * speed).value_or(0) -
      goal.radius.raw;
  const std::int64_t usual =
      std::max(route / speed, last.ticks * cheapest / sim::open_ground.raw) + stay;
  if (usual <= allowed.raw) return {};
  // A tenth is allowed for being pushed along by a crowd.
  const std::int64_t least =
      last.ticks * cheapest * 9 / prospects_.most_gain(sim::Stat::speed).raw + stay;
  const sim::Ticks needs = sim::seconds(static_cast<std::int32_t>(
      std::min<std::int64_t>(usual, sim::limits::duration.raw / 2) / sim::ticks_per_second + 1));
  Shortfall late{certain && least > allowed.raw ? &rule::too_short : &rule::tight,
                 fmt::format("it allows {}, and the walk{} takes about {}", time_text(allowed),
                             stay > 0 ? " with the holding" : "", time_text(needs))};
  if (node.deadline == allowed)
    late.fix =
        setting("Allow " + time_text(needs * 3 / 2), record, "deadline", (needs * 3 / 2).raw);
  return late;
}

bool Judge::has_route(const Node& node, sim::Circle goal) {
  if (node.kind == NodeKind::spawn) {
    return open_.gets_within(
        open_.party_at(node.type.value_or(0),
                       scenario_.graph.regions[node.region.value_or(0)].centre),
        goal);
  }
  const Doubt doubt = area(prospects_.picked_by(node), goal, 1, {});
  return !doubt || doubt->rule != &rule::unreachable;
}

}  // namespace sandtable::project::checks
