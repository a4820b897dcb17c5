#pragma once

#include <optional>
#include <vector>

#include "runtime/render/scene.hpp"

namespace sandtable::runtime {

// Looks at a point from a distance. Lengths are metres and angles are degrees.
struct Camera {
  double x = 0, y = 0, z = 0;  // the point: east, up and south
  double distance = 100;
  double bearing = 0;         // the compass direction in which it looks
  double pitch = 48;          // below the horizontal
  double field_of_view = 34;  // from top to bottom

  bool operator==(const Camera&) const = default;
};

// A camera with the size of its picture in logical pixels.
struct Viewpoint {
  Camera camera;
  float width = 1, height = 1;
};

// All these functions need a scene with a stage and a terrain.

[[nodiscard]] Camera whole_map_camera(const Scene& scene, float aspect);
// Shows the ground within `radius` of `centre`.
[[nodiscard]] Camera camera_over(const Scene& scene, sim::Point centre, sim::Length radius);
// Shows all of at least one figure, with some ground round them.
[[nodiscard]] Camera camera_over_figures(const Scene& scene, const std::vector<Figure>& figures,
                                         float aspect);
// Keeps the point on the map's ground, the eye above the ground, and distance and pitch in range.
// On a set it keeps only the last two.
[[nodiscard]] Camera constrained(const Scene& scene, Camera camera);

// The ground or water under a pixel. It may lie beyond the map's edge; the sky gives nothing.
[[nodiscard]] std::optional<sim::Point> pick_ground(const Scene& scene, const Viewpoint& view,
                                                    Pixel pixel);
// Where a point on the ground appears, unless it is behind the camera.
[[nodiscard]] std::optional<Pixel> pixel_of(const Scene& scene, const Viewpoint& view,
                                            sim::Point point);

// These give indices into `scene.figures`, and ignore ghosts.
[[nodiscard]] std::optional<std::size_t> pick_figure(const Scene& scene, const Viewpoint& view,
                                                     Pixel pixel);
[[nodiscard]] std::vector<std::size_t> figures_in_box(const Scene& scene, const Viewpoint& view,
                                                      Pixel corner, Pixel opposite);

}  // namespace sandtable::runtime
