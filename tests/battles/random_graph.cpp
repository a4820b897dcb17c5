#include "sim/scenario/node_rules.hpp"
#include "tests/battles/battle.hpp"

namespace sandtable::tests {

using namespace sim;

namespace {

constexpr GroupIndex groups = 4;

template <class Index, class List>
std::optional<Index> any_of(Dice& dice, const List& list, int one_in = 1) {
  if (list.empty() || dice.below(one_in) != 0) return std::nullopt;
  return static_cast<Index>(dice.below(static_cast<std::int32_t>(list.size())));
}

UnitId any_unit(Dice& dice, const Scenario& scenario, int one_in) {
  const auto place = any_of<std::size_t>(dice, scenario.units, one_in);
  return place ? scenario.units[*place].id : UnitId::none;
}

// The designators run in order, so the dice do too.
Node random_node(Dice& dice, const Scenario& scenario, NodeKind kind, int nodes) {
  const MissionGraph& graph = scenario.graph;
  const bool sweeping =
      kind == NodeKind::remove || kind == NodeKind::harm || kind == NodeKind::change_owner;
  return {.kind = kind,
          .team = *any_of<TeamIndex>(dice, scenario.teams),
          .units{.team = any_of<TeamIndex>(dice, scenario.teams, 4),
                 .type = any_of<TypeIndex>(dice, scenario.types, 3),
                 .build = static_cast<Build>(dice.below(5) / 2),
                 .group = static_cast<GroupIndex>(dice.below(3) == 0 ? dice.below(groups) : 0),
                 .unit = any_unit(dice, scenario, sweeping ? 1 : 5)},
          .region = any_of<RegionIndex>(dice, graph.regions, 1 + dice.below(4) / 3),
          .count = dice.below(4),
          .duration = Ticks{dice.below(120)},
          .importance = Importance::optional,
          .deadline = dice.below(2) == 0 ? std::optional(Ticks{dice.below(400)}) : std::nullopt,
          .repeat = dice.below(2) == 0 && kind != NodeKind::timer,
          .compare = static_cast<Compare>(dice.below(3)),
          .share = Permille{dice.below(1001)},
          .resource = any_of<ResourceIndex>(dice, scenario.resources),
          .amount = one_unit * (dice.below(2000) - 500),
          .variable = any_of<VariableIndex>(dice, graph.variables),
          .value = dice.below(5) - 1,
          .objective = static_cast<NodeIndex>(dice.below(nodes)),
          .state = static_cast<ObjectiveState>(dice.below(5)),
          .type = static_cast<TypeIndex>(dice.below(type::bunker + 1)),
          .technology = any_of<TechnologyIndex>(dice, scenario.technologies, 2),
          .ability = any_of<AbilityIndex>(dice, scenario.abilities, 2),
          .surface = static_cast<SurfaceIndex>(dice.below(surface::water)),
          .other = any_of<TeamIndex>(dice, scenario.teams),
          .group = static_cast<GroupIndex>(dice.below(groups)),
          .waves = 1 + dice.below(3),
          .stance = static_cast<AiStance>(dice.below(4)),
          .order = static_cast<MissionOrder>(dice.below(7)),
          .goal = any_of<RegionIndex>(dice, graph.regions, 2),
          .route = any_of<RouteIndex>(dice, graph.routes, 2),
          .target = any_unit(dice, scenario, 2)};
}

}  // namespace

void add_random_graph(Battle& battle, std::uint64_t seed, int nodes) {
  Dice dice(random_bits(seed, nodes));
  MissionGraph& graph = battle.scenario.graph;
  const Point extent = battle.terrain.extent();
  for (UnitSetup& unit : battle.scenario.units)
    unit.group = static_cast<GroupIndex>(dice.below(groups));
  graph.variables.resize(3);
  for (int left = nodes / 4; left >= 0; --left) {
    const Point centre = dice.point(extent);
    battle.region(centre, 5 + dice.below(80));
  }
  graph.routes.push_back({{dice.point(extent), dice.point(extent)}, seed % 2 == 0});
  // Nothing here ends the match, which would leave the rest untried.
  constexpr auto kinds = static_cast<std::int32_t>(NodeKind::win);
  for (int index = 0; index < nodes; ++index)
    battle.add(random_node(dice, battle.scenario, static_cast<NodeKind>(index % kinds), nodes));
  for (Node& node : graph.nodes) {
    // What is dear to do is started only by what happens once, so that no loop repeats it.
    const bool dear = node.kind == NodeKind::spawn || node.kind == NodeKind::change_surface ||
                      node.kind == NodeKind::change_side || node.kind == NodeKind::change_owner ||
                      node.kind == NodeKind::order;
    for (int tries = role_of(node.kind) == NodeRole::action ? 16 : 6; tries > 0; --tries) {
      const Link link{static_cast<NodeIndex>(dice.below(nodes)), static_cast<Output>(dice.below(3)),
                      static_cast<Input>(dice.below(3))};
      const NodeKind from = graph.nodes[link.from].kind;
      if (can_link(from, link.output, node.kind, link.input) &&
          (!dear || role_of(from) == NodeRole::objective))
        node.links.push_back(link);
    }
  }
}

}  // namespace sandtable::tests
