#include "runtime/front/backdrop.hpp"

#include <algorithm>
#include <cmath>
#include <glm/trigonometric.hpp>

#include "runtime/render/ground.hpp"

namespace sandtable::runtime {

void show_camp(View& view, const std::shared_ptr<const formats::Stage>& stage) {
  Scene& scene = view.scene() = opening_scene(stage);
  std::erase_if(scene.figures, [team = sim::player_team(*stage->scenario)](const Figure& figure) {
    return figure.team != team;
  });
  scene.staging.emplace();
  Camera camera = scene.figures.empty() ? whole_map_camera(scene, 2)
                                        : camera_over_figures(scene, scene.figures, 2);
  const Spot middle = as_spot(scene.terrain->extent()) / 2.0;
  // It looks towards the middle of the map, and a little to the left, clear of the menu.
  const double bearing = std::atan2(middle.x - camera.x, camera.z - middle.y) + 0.4;
  camera.distance = std::clamp(camera.distance * 0.7, 70.0, 160.0);
  camera.x -= std::cos(bearing) * camera.distance * 0.18;
  camera.z -= std::sin(bearing) * camera.distance * 0.18;
  camera.bearing = glm::degrees(bearing);
  camera.pitch = 24;
  view.set_camera(constrained(scene, camera));
}

}  // namespace sandtable::runtime
