#pragma once

#include "runtime/hud/input.hpp"
#include "runtime/render/camera.hpp"

namespace sandtable::runtime {

// The strategy game's camera, moved by the mouse and the arrows. Scenes must have a terrain, and
// calls that return a bool say whether the camera moved.
class CameraRig {
 public:
  // The wheel zooms to the pointer, and a middle drag pans. A right drag, or a middle drag with
  // Shift, turns and tilts.
  bool pointer(const PointerEvent& event, const Scene& scene, Viewpoint& view);

  // Directions held down, each from -1 to 1.
  struct Push {
    int right = 0, forward = 0, closer = 0;
    bool turning = false;  // `right` and `forward` turn and tilt instead

    [[nodiscard]] bool any() const { return right != 0 || forward != 0 || closer != 0; }
  };
  static void glide(Push push, double seconds, const Scene& scene, Viewpoint& view);

 private:
  enum class Drag : std::uint8_t { none, pan, turn };

  Drag drag_ = Drag::none;
  Pixel last_;
};

// Moves the camera over a point, keeping its distance and angles.
void look_at(sim::Point point, const Scene& scene, Viewpoint& view);

}  // namespace sandtable::runtime
