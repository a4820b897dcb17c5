#pragma once

#include "runtime/cinema/film.hpp"

namespace sandtable::runtime {

// One moment of a cutscene, and how it is to be shown.
struct Screening {
  std::shared_ptr<const formats::Stage> stage;  // keep it from one moment to the next
  std::shared_ptr<const Screenplay> play;
  double seconds = 0;
  // With letterbox, subtitles and fades. Otherwise it is seen through the view's own camera, with
  // the path of the cutscene's camera drawn in the air.
  bool through_camera = true;
  std::uint64_t lit_key = 0;  // the id of a camera key or an actor's mark
  bool sounding = false;      // time is running on, so its sounds are heard
};

// The stage as its mission opens, with every unit and no fog.
[[nodiscard]] Scene opening_scene(std::shared_ptr<const formats::Stage> stage);

// Sets the scene's staging, marks and clock. Returns the camera that the cutscene has then.
Camera show_screening(Scene& scene, const Screening& screening, float aspect);

}  // namespace sandtable::runtime
