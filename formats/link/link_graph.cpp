#include <algorithm>

#include "formats/link/link_traits.hpp"
#include "formats/records/nodes.hpp"
#include "sim/scenario/node_rules.hpp"

namespace sandtable::formats {
namespace {

class NodeLinker {
 public:
  NodeLinker(const Content& content, LinkedRules& linked) : content_(content), linked_(linked) {}

  sim::Node link(const GraphNode& node) {
    broken_ = false;
    sim::Node made{
        .kind = node.type,
        .id = static_cast<std::uint64_t>(node.id),
        .team = node.team,
        .units = {.team = node.target_team,
                  .type = index<sim::TypeIndex>(Kind::unit_type, node.target_type),
                  .unit_class = index<sim::ClassIndex>(Kind::unit_class, node.target_class),
                  .build = node.target_build,
                  .group = group(node.target_group),
                  .unit = unit(node, node.target_unit)},
        .region = index<sim::RegionIndex>(Kind::region, node.region),
        .count = node.count,
        .duration = node.duration,
        .importance = node.importance,
        .deadline = node.deadline,
        .repeat = node.repeat,
        .compare = node.compare,
        .share = node.share,
        .resource = index<sim::ResourceIndex>(Kind::resource, node.resource),
        .amount = node.amount,
        .variable = variable(node.variable),
        .value = node.value,
        .objective = index<sim::NodeIndex>(Kind::node, node.objective),
        .state = node.state,
        .difficulty = node.difficulty,
        .type = index<sim::TypeIndex>(Kind::unit_type, node.unit_type),
        .technology = index<sim::TechnologyIndex>(Kind::technology, node.technology),
        .ability = index<sim::AbilityIndex>(Kind::ability, node.ability),
        .surface = index<sim::SurfaceIndex>(Kind::surface, node.surface),
        .other = node.other_team,
        .group = group(node.group),
        .waves = node.waves,
        .stance = node.stance,
        .order = node.order,
        .goal = index<sim::RegionIndex>(Kind::region, node.goal),
        .route = index<sim::RouteIndex>(Kind::route, node.route),
        .target = unit(node, node.victim)};
    for (const NodeLink& link : node.links) {
      if (const auto from = linked_.index<sim::NodeIndex>(Kind::node, link.from)) {
        made.links.push_back({*from, link.output, link.input});
      }
    }
    // Without its target it would act on other units. A node of no team does nothing.
    if (broken_) made.team = sim::limits::teams;
    return made;
  }

 private:
  template <class Index>
  std::optional<Index> index(Kind kind, RecordId id) {
    if (id == RecordId::none) return std::nullopt;
    const auto found = linked_.index<Index>(kind, id);
    broken_ = broken_ || !found;
    return found;
  }
  sim::GroupIndex group(RecordId id) {
    return index<sim::GroupIndex>(Kind::group, id).value_or(sim::no_group);
  }
  sim::UnitId unit(const GraphNode& node, RecordId id) {
    const auto* placement = content_.find<Placement>(id);
    broken_ = broken_ ||
              (id != RecordId::none && (placement == nullptr || placement->owner != node.owner));
    return static_cast<sim::UnitId>(id);
  }

  // Only those that the mission uses are linked, so that another mission's do not change its hash.
  std::optional<sim::VariableIndex> variable(RecordId id) {
    const auto* variable = content_.find<Variable>(id);
    if (variable != nullptr &&
        linked_.indices.try_emplace({Kind::variable, id}, linked_.looks.variables.size()).second) {
      const auto& carried = linked_.looks.setup.variables;
      const bool given = variable->carried && carried.contains(id);
      linked_.rules.graph.variables.push_back(
          given ? std::clamp(carried.at(id), -sim::limits::variable, sim::limits::variable)
                : variable->initial);
      linked_.looks.variables.push_back(
          {static_cast<std::uint64_t>(id), variable->name, variable->carried});
    }
    return index<sim::VariableIndex>(Kind::variable, id);
  }

  const Content& content_;
  LinkedRules& linked_;
  bool broken_ = false;
};

}  // namespace

void link_graph(const Content& content, const Mission& mission, LinkedRules& linked) {
  sim::MissionGraph& graph = linked.rules.graph;
  Stage& looks = linked.looks;
  for (const Region* region : content.all<Region>(mission.id)) {
    linked.indices[{region->kind, region->id}] = graph.regions.size();
    graph.regions.push_back({region->at, region->radius});
    looks.region_names.push_back(region->name);
  }
  for (const Route* route : content.all<Route>(mission.id)) {
    linked.indices[{route->kind, route->id}] = graph.routes.size();
    sim::Path& path = graph.routes.emplace_back();
    path.loop = route->loop;
    for (const Waypoint& point : route->points) path.points.push_back(point.at);
    looks.route_names.push_back(route->name);
  }

  const std::vector<const Record*> nodes = content.listed(Kind::node, mission.id);
  for (std::size_t index = 0; index < nodes.size(); ++index)
    linked.indices[{Kind::node, nodes[index]->id}] = index;
  graph.nodes.reserve(nodes.size());
  looks.nodes.reserve(nodes.size());
  NodeLinker linker(content, linked);
  for (const Record* record : nodes) {
    const GraphNode& node = *as<GraphNode>(record);
    graph.nodes.push_back(linker.link(node));
    const bool is_objective = role_of(node.type) == sim::NodeRole::objective;
    looks.nodes.push_back({.id = static_cast<std::uint64_t>(node.id),
                           .name = node.name,
                           .text = is_objective ? objective_text(content, node) : node.text,
                           .speaker = node.speaker,
                           .audio = linked.audio(node.sound, node.built_in),
                           .cutscene = link_scene(content, node.cutscene, linked)});
  }
}

}  // namespace sandtable::formats
