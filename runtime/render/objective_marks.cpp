#include "runtime/render/objective_marks.hpp"

namespace sandtable::runtime {

std::vector<GroundCircle> objective_areas(const Scene& scene) {
  std::vector<GroundCircle> areas;
  const sim::Scenario& scenario = *scene.stage->scenario;
  for (const ObjectiveView& view : scene.frame->objectives) {
    const std::optional<sim::RegionIndex> region = scenario.graph.nodes[view.node].region;
    if (!region || view.status.state != sim::ObjectiveState::open) continue;
    const sim::Circle& objective = scenario.graph.regions[*region];
    areas.push_back(
        {objective.centre, objective.radius, {{255, 205, 84}, 3, true}, {255, 205, 84, 40}});
  }
  return areas;
}

std::vector<Pin> objective_beacons(const Scene& scene) {
  std::vector<Pin> beacons;
  for (const ObjectiveView& view : scene.frame->objectives) {
    if (view.status.state != sim::ObjectiveState::open) continue;
    const sim::NodeKind kind = scene.stage->scenario->graph.nodes[view.node].kind;
    const bool friendly = kind == sim::NodeKind::escort || kind == sim::NodeKind::protect ||
                          kind == sim::NodeKind::survive;
    for (const sim::Point at : view.markers)
      beacons.push_back({at, friendly ? Rgba{130, 225, 255} : Rgba{255, 205, 84}});
  }
  return beacons;
}

}  // namespace sandtable::runtime
