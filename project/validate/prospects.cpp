#include "project/validate/prospects.hpp"

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "sim/scenario/ground_rules.hpp"

namespace sandtable::project::checks {
namespace {

using sim::Node;
using sim::NodeIndex;
using sim::NodeKind;
using sim::TeamIndex;

std::size_t spawned_by(const Node& node, bool recurs) {
  if (recurs) return any_number;
  const std::int64_t waves = node.waves;
  const std::int64_t growth =
      std::clamp(node.value, 0, sim::limits::wave) * waves * (waves - 1) / 2;
  return std::min<std::size_t>(std::max(node.count, 1) * waves + growth, any_number);
}

bool is_within_ceiling(const sim::Scenario& scenario, TeamIndex team, std::int32_t tier) {
  const sim::TeamSetup& setup = scenario.teams[team];
  return tier <= setup.tier ||
         tier <= std::min(setup.tier_cap.value_or(tier),
                          faction_of(scenario, team).tier_ceiling.value_or(tier));
}

}  // namespace

Prospects::Prospects(const sim::Scenario& scenario, const Flow& flow,
                     std::span<const NodeIndex> settled)
    : scenario_(scenario), flow_(flow), turncoats_(scenario.teams.size()) {
  const std::vector<Node>& nodes = scenario.graph.nodes;
  for (const NodeIndex index : flow.live(NodeKind::change_side))
    turncoats_[nodes[index].team] = true;
  for (const NodeIndex index : settled) permit(nodes[index]);
  for (const NodeIndex index : flow.live(NodeKind::unlock)) permit(nodes[index]);
  add_units();

  std::vector<NodeIndex> meddlers;
  for (const NodeKind kind : {NodeKind::change_owner, NodeKind::remove, NodeKind::harm}) {
    std::ranges::copy(flow.live(kind), std::back_inserter(meddlers));
  }
  while (!grown_.empty()) {
    for (Cohort* cohort : std::exchange(grown_, {})) {
      for (const NodeIndex index : meddlers)
        cohort->scripted = cohort->scripted || picks(nodes[index], *cohort);
      add_successors(Cohort(*cohort), meddlers);
    }
  }
  for (const auto& [key, cohort] : cohorts_) {
    all_.push_back(&cohort);
    if (cohort.id != sim::UnitId::none)
      named_.emplace(std::pair(cohort.id, sim::no_group), &cohort);
    if (cohort.group != sim::no_group)
      named_.emplace(std::pair(sim::UnitId::none, cohort.group), &cohort);
    const sim::UnitRules& type = scenario.types[cohort.type];
    const bool founded = cohort.source == Source::made && type.structure;
    new_ways_ = new_ways_ || (founded && (is_bridge(type) || !type.makes.empty() || type.spawns));
  }
  new_ways_ = new_ways_ || std::ranges::any_of(scenario.abilities, [](const auto& ability) {
                return ability.surface.has_value();
              });
}

void Prospects::permit(const Node& node) {
  const bool allowed = node.kind == NodeKind::unlock;
  if (node.type) permits_[{node.team, Design::type, *node.type}] = allowed;
  if (node.technology) permits_[{node.team, Design::technology, *node.technology}] = allowed;
  if (node.ability) permits_[{node.team, Design::ability, *node.ability}] = allowed;
}

// An ally can license a type that it may have.
bool Prospects::may_have(TeamIndex team, Design design, std::size_t index,
                         const sim::Requirements& needs) const {
  if (const auto permit = permits_.find({team, design, index}); permit != permits_.end())
    return permit->second;
  for (std::size_t slot = 0; slot < scenario_.teams.size(); ++slot) {
    const auto other = static_cast<TeamIndex>(slot);
    if (other != team && (design != Design::type || !may_be_allies(team, other))) continue;
    const auto permit = permits_.find({other, design, index});
    const bool of_faction = needs.factions.empty() ||
                            std::ranges::count(needs.factions, scenario_.teams[other].faction) > 0;
    if ((permit != permits_.end() && permit->second) ||
        (of_faction && is_within_ceiling(scenario_, other, needs.tier)))
      return true;
  }
  return false;
}

Cohort& Prospects::cohort_like(const Cohort& model) {
  const auto [entry, is_new] = cohorts_.try_emplace(
      Key{model.id, model.type, model.group, model.team, model.source, model.acquired}, model);
  if (is_new) grown_.push_back(&entry->second);
  return entry->second;
}

void Prospects::add_units() {
  std::unordered_set<sim::UnitId> named;
  for (const Node& node : scenario_.graph.nodes) named.insert(node.units.unit);
  const auto add = [&](const Cohort& model, Cohort::Post post) {
    Cohort& cohort = cohort_like(model);
    cohort.posts.push_back(post);
    cohort.count += post.count;
  };
  for (const sim::UnitSetup& unit : scenario_.units) {
    add({named.contains(unit.id) ? unit.id : sim::UnitId::none, unit.type, unit.group, unit.team},
        {unit.at});
  }
  for (const NodeIndex index : flow_.live(NodeKind::spawn)) {
    const Node& node = scenario_.graph.nodes[index];
    if (!node.type || !node.region) continue;
    add({{}, *node.type, node.group, node.team, Source::spawned},
        {scenario_.graph.regions[*node.region].centre, spawned_by(node, flow_.recurs(index))});
  }
}

void Prospects::add_successors(const Cohort& cohort, std::span<const NodeIndex> meddlers) {
  const sim::UnitRules& type = scenario_.types[cohort.type];
  if (!scenario_.teams[cohort.team].neutral) {
    if (type.spawns) add_made(cohort, *type.spawns);
    for (const sim::TypeIndex made : type.makes) {
      if (may_have(cohort.team, Design::type, made, scenario_.types[made].needs))
        add_made(cohort, made);
    }
  }
  for (std::size_t team = 0;
       team < scenario_.teams.size() && type.capture_radius.raw > 0 && !cohort.acquired; ++team) {
    add_acquired(cohort, static_cast<TeamIndex>(team));
  }
  for (const NodeIndex index : meddlers) {
    const Node& node = scenario_.graph.nodes[index];
    if (cohort.scripted && node.other && picks(node, cohort)) add_acquired(cohort, *node.other);
  }
}

void Prospects::add_made(const Cohort& maker, sim::TypeIndex type) {
  // Makers near each other count as one, as there may be thousands.
  constexpr std::int32_t nearby = sim::metres(16).raw;
  Cohort& made = cohort_like({{}, type, sim::no_group, maker.team, Source::made});
  for (const Cohort::Post& post : maker.posts) {
    if (!posts_.emplace(&made, sim::Point{post.at.x / nearby, post.at.z / nearby}).second) continue;
    enlarge(made, std::array{Cohort::Post{post.at, any_number}});
  }
}

void Prospects::add_acquired(const Cohort& original, TeamIndex team) {
  if (team == original.team) return;
  Cohort& taken =
      cohort_like({original.id, original.type, original.group, team, original.source, true});
  std::vector<Cohort::Post> fresh;
  for (const Cohort::Post& post : original.posts) {
    if (!posts_.contains({&taken, post.at})) fresh.push_back(post);
  }
  for (const Cohort::Post& post : fresh) posts_.emplace(&taken, post.at);
  enlarge(taken, fresh);
}

void Prospects::enlarge(Cohort& cohort, std::span<const Cohort::Post> posts) {
  for (const Cohort::Post& post : posts) {
    cohort.posts.push_back(post);
    cohort.count += post.count;
  }
  if (!posts.empty() && (grown_.empty() || grown_.back() != &cohort)) grown_.push_back(&cohort);
}

bool Prospects::picks(const Node& node, const Cohort& cohort) const {
  if (node.units.unit != sim::UnitId::none && node.units.unit != cohort.id) return false;
  const auto counts = [&](bool allied) {
    return counts_for(scenario_, node,
                      sim::UnitIdentity{cohort.id, cohort.type, cohort.group, cohort.team, allied,
                                        scenario_.teams[cohort.team].neutral});
  };
  return counts(!may_be_foes(node.team, cohort.team));
}

Cohorts Prospects::picked_by(const Node& node) const {
  Cohorts picked;
  const auto consider = [&](const Cohort* cohort) {
    if (picks(node, *cohort)) picked.push_back(cohort);
  };
  const bool by_id = node.units.unit != sim::UnitId::none;
  if (!by_id && node.units.group == sim::no_group) std::ranges::for_each(all_, consider);
  const auto [first, end] =
      named_.equal_range({node.units.unit, by_id ? sim::no_group : node.units.group});
  for (auto entry = first; entry != end; ++entry) consider(entry->second);
  return picked;
}

bool Prospects::may_be_allies(TeamIndex a, TeamIndex b) const {
  return turncoats_[a] || turncoats_[b] || scenario_.teams[a].side == scenario_.teams[b].side;
}

bool Prospects::may_be_foes(TeamIndex a, TeamIndex b) const {
  return a != b &&
         (turncoats_[a] || turncoats_[b] || scenario_.teams[a].side != scenario_.teams[b].side);
}

bool Prospects::may_research(TeamIndex team, sim::TechnologyIndex technology) const {
  const sim::TechnologyRules& rules = scenario_.technologies[technology];
  sim::Requirements needs = rules.needs;
  needs.tier = std::max(needs.tier, rules.raises_tier_to);
  return may_have(team, Design::technology, technology, needs) &&
         std::ranges::any_of(all_, [&](const Cohort* cohort) {
           return cohort->team == team && scenario_.types[cohort->type].researches;
         });
}

bool Prospects::may_earn(TeamIndex team, sim::ResourceIndex resource) const {
  const auto grants = [&](NodeIndex index) {
    const Node& node = scenario_.graph.nodes[index];
    return node.team == team && node.resource == resource && node.amount.raw > 0;
  };
  const bool is_mined =
      std::ranges::count(scenario_.surfaces, resource, &sim::SurfaceRules::deposit) > 0;
  const auto earns = [&](const Cohort* cohort) {
    const sim::UnitRules& type = scenario_.types[cohort->type];
    return cohort->team == team &&
           (type.yields[resource].raw > 0 || type.market || (is_mined && type.harvest.raw > 0) ||
            (type.power > 0 && scenario_.game.power_store == resource));
  };
  return std::ranges::any_of(all_, earns) ||
         std::ranges::any_of(flow_.live(NodeKind::grant), grants);
}

bool Prospects::may_be_struck(TeamIndex team) const {
  const auto burns = [&](std::optional<sim::SurfaceIndex> surface) {
    return surface && (scenario_.surfaces[*surface].burn.raw > 0 ||
                       scenario_.surfaces[*surface].structure_burn.raw > 0);
  };
  for (std::size_t index = 0; index < scenario_.abilities.size(); ++index) {
    const sim::AbilityRules& ability = scenario_.abilities[index];
    for (std::size_t slot = 0;
         slot < scenario_.teams.size() && (ability.damage.raw > 0 || burns(ability.surface));
         ++slot) {
      const auto other = static_cast<TeamIndex>(slot);
      if ((may_be_foes(team, other) || ability.harms_friends) &&
          may_have(other, Design::ability, index, ability.needs))
        return true;
    }
  }
  return std::ranges::any_of(flow_.live(NodeKind::change_surface), [&](NodeIndex index) {
    return burns(scenario_.graph.nodes[index].surface);
  });
}

sim::Permille Prospects::most_gain(sim::Stat stat) const {
  const auto gain = [stat](const auto& sources) {
    sim::Permille total = sim::unchanged;
    for (const auto& source : sources) {
      for (const sim::Modifier& modifier : source.modifiers) {
        if (modifier.stat == stat && modifier.change.raw > 0)
          total = std::min(total + modifier.change, sim::limits::factor);
      }
    }
    return total;
  };
  return times(gain(scenario_.factions), gain(scenario_.technologies));
}

}  // namespace sandtable::project::checks
