#include "runtime/cinema/screening.hpp"

#include "formats/base/measures.hpp"

namespace sandtable::runtime {
namespace {

constexpr Rgba path_colour{120, 200, 255}, mark_colour{150, 230, 150}, lit_colour{255, 205, 84};
constexpr int pieces_a_move = 24;

void add_camera_path(const Screening& screening, Marks& marks) {
  const Screenplay& play = *screening.play;
  for (std::size_t index = 0; index < play.cameras.size(); ++index) {
    const Screenplay::Camera& key = play.cameras[index];
    if (index > 0 && !key.cut) {
      AirLine& move = marks.air_lines.emplace_back(AirLine{.pen = {path_colour, 2.5F}});
      const double start = play.cameras[index - 1].time;
      for (int piece = 0; piece < pieces_a_move; ++piece)
        move.points.push_back(
            camera_at(play, start + (key.time - start) * piece / pieces_a_move)->eye);
      move.points.push_back(key.eye);
    }
    const bool lit = key.id == screening.lit_key;
    Rgba colour = lit ? lit_colour : path_colour;
    marks.air_lines.push_back({{key.eye}, {colour, lit ? 16.0F : 12.0F}});
    colour.alpha = lit ? 230 : 90;
    marks.air_lines.push_back({{key.eye, key.target}, {colour, 1}});
  }
  if (const auto now = camera_at(play, screening.seconds)) {
    marks.air_lines.push_back({{now->eye, now->target}, {.width = 1.5F}});
    marks.air_lines.push_back({{now->eye}, {.width = 9}});
  }
}

void add_actor_paths(const Screening& screening, Marks& marks) {
  for (const Screenplay::Part& part : screening.play->cast) {
    AirLine path{.pen = {mark_colour, 1.5F}};
    for (const Screenplay::Mark& mark : part.marks) {
      path.points.push_back(mark.at);
      marks.air_lines.push_back(
          {{mark.at}, {mark.id == screening.lit_key ? lit_colour : mark_colour, 10}});
    }
    if (path.points.size() > 1) marks.air_lines.push_back(std::move(path));
  }
}

}  // namespace

Scene opening_scene(std::shared_ptr<const formats::Stage> stage) {
  Scene scene{.stage = std::move(stage)};
  scene.terrain = scene.stage->scenario->terrain;
  for (const sim::UnitSetup& unit : scene.stage->scenario->units) {
    scene.figures.push_back({.id = unit.id,
                             .type = unit.type,
                             .team = unit.team,
                             .at = unit.at,
                             .heading = unit.facing});
  }
  return scene;
}

Camera show_screening(Scene& scene, const Screening& screening, float aspect) {
  scene.staging = staging_at(*screening.play, screening.seconds);
  scene.seconds = (scene.frame ? to_seconds(scene.frame->tick) : 0) + screening.seconds;
  scene.marks = {};
  if (!screening.through_camera) {
    add_camera_path(screening, scene.marks);
    add_actor_paths(screening, scene.marks);
  }
  const auto key = camera_at(*screening.play, screening.seconds);
  return key ? camera_of(*key) : whole_map_camera(scene, aspect);
}

}  // namespace sandtable::runtime
