#include "runtime/hud/camera_rig.hpp"

#include <algorithm>
#include <cmath>
#include <glm/trigonometric.hpp>

#include "runtime/render/lens.hpp"

namespace sandtable::runtime {
namespace {

constexpr double zoom_a_notch = 1.2;
constexpr double degrees_a_pixel = 0.25;

// It keeps its distance above the ground, so that the picture's scale stays as it is.
void slide(Spot by, const Scene& scene, Viewpoint& view) {
  Camera camera = view.camera;
  camera.x += by.x;
  camera.z += by.y;
  camera.y = Ground(scene).top({camera.x, camera.z});
  view.camera = constrained(scene, camera);
}

void turn(double clockwise, double down, const Scene& scene, Viewpoint& view) {
  Camera camera = view.camera;
  camera.bearing += clockwise;
  camera.pitch += down;
  view.camera = constrained(scene, camera);
}

// Scaling the eye's place about the ground under the pointer keeps that ground under it.
void zoom(double factor, Pixel pixel, const Scene& scene, Viewpoint& view) {
  const Ground ground(scene);
  Camera camera = view.camera;
  Camera trial = camera;
  trial.distance *= factor;
  factor = constrained(scene, trial).distance / camera.distance;
  const Place focus(camera.x, camera.y, camera.z);
  const Place pivot = Lens(view, ground.cell()).strike(ground, pixel).value_or(focus);
  const Place moved = pivot + (focus - pivot) * factor;
  view.camera = constrained(
      scene, {moved.x, moved.y, moved.z, camera.distance * factor, camera.bearing, camera.pitch});
}

// Drags the level plane through the camera's point, so that the ground follows the pointer.
void pan(Pixel from, Pixel to, const Scene& scene, Viewpoint& view) {
  const Lens lens(view, Ground(scene).cell());
  const auto on_plane = [&](Pixel pixel) {
    const glm::dvec3 ray = lens.ray(pixel);
    return Spot(ray.x, ray.z) * ((lens.eye().y - view.camera.y) / std::max(-ray.y, 0.1));
  };
  const Spot by = on_plane(from) - on_plane(to);
  Camera camera = view.camera;
  camera.x += by.x;
  camera.z += by.y;
  view.camera = constrained(scene, camera);
}

}  // namespace

bool CameraRig::pointer(const PointerEvent& event, const Scene& scene, Viewpoint& view) {
  const Camera before = view.camera;
  if (event.action == PointerAction::wheel) {
    zoom(std::pow(zoom_a_notch, -event.wheel), event.pixel, scene, view);
  } else if (event.action == PointerAction::press) {
    const bool pans = event.button == Button::middle && !event.modifiers.shift;
    drag_ = event.button == Button::left ? Drag::none : pans ? Drag::pan : Drag::turn;
  } else if (event.action != PointerAction::move || event.button == Button::none) {
    drag_ = Drag::none;
  } else if (drag_ == Drag::pan) {
    pan(last_, event.pixel, scene, view);
  } else if (drag_ == Drag::turn) {
    turn((event.pixel.x - last_.x) * degrees_a_pixel, (event.pixel.y - last_.y) * degrees_a_pixel,
         scene, view);
  }
  last_ = event.pixel;
  return view.camera != before;
}

void CameraRig::glide(Push push, double seconds, const Scene& scene, Viewpoint& view) {
  if (push.closer != 0) {
    zoom(std::pow(5.0, -push.closer * seconds), {view.width / 2, view.height / 2}, scene, view);
  }
  if (push.turning)
    return turn(push.right * 100 * seconds, push.forward * -55 * seconds, scene, view);
  const double bearing = glm::radians(view.camera.bearing);
  const Spot ahead(std::sin(bearing), -std::cos(bearing)), right(-ahead.y, ahead.x);
  slide((right * static_cast<double>(push.right) + ahead * static_cast<double>(push.forward)) *
            view.camera.distance * seconds * 0.9,
        scene, view);
}

void look_at(sim::Point point, const Scene& scene, Viewpoint& view) {
  slide(as_spot(point) - Spot(view.camera.x, view.camera.z), scene, view);
}

}  // namespace sandtable::runtime
