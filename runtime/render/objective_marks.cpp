#include "runtime/render/objective_marks.hpp"

namespace sandtable::runtime {

bool is_players(const Scene& scene, const sim::Objective& objective) {
  return scene.frame->sides[objective.team] ==
         scene.frame->sides[sim::player_team(*scene.stage->scenario)];
}

std::vector<GroundCircle> objective_areas(const Scene& scene) {
  std::vector<GroundCircle> areas;
  const sim::Scenario& scenario = *scene.stage->scenario;
  for (std::size_t index = 0; index < scene.frame->objectives.size(); ++index) {
    const sim::Objective& objective = scenario.objectives[index];
    if (objective.kind != sim::ObjectiveKind::reach_area || !is_players(scene, objective) ||
        scene.frame->objectives[index].state != sim::ObjectiveState::open) {
      continue;
    }
    areas.push_back(
        {objective.centre, objective.radius, {{255, 205, 84}, 3, true}, {255, 205, 84, 40}});
  }
  return areas;
}

}  // namespace sandtable::runtime
