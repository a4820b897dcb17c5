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

}  // namespace sandtable::runtime
