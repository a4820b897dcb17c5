#include "runtime/render/camera.hpp"

#include <algorithm>
#include <glm/trigonometric.hpp>

#include "runtime/render/lens.hpp"

namespace sandtable::runtime {
namespace {

constexpr double lowest_pitch = 9, highest_pitch = 89.5;
constexpr float smallest_target = 7;  // pixels from its centre within which a figure is picked

// The middle of a figure as it appears.
struct Target {
  glm::vec2 centre;
  float radius;
};

template <class Visit>
void for_each_target(const Scene& scene, const Viewpoint& view, Visit visit) {
  const Ground ground(scene);
  const Lens lens(view, ground.cell());
  for (std::size_t index = 0; index < scene.figures.size(); ++index) {
    const Figure& figure = scene.figures[index];
    if (figure.presence != Presence::solid) continue;
    const Build build = build_of(*scene.stage, figure.type);
    Place middle = ground.on_top(as_spot(figure.at));
    middle.y += (build.flies ? flying_height : 0) + build.radius * (build.on_foot ? 1.6 : 0.4);
    const glm::vec3 offset = lens.offset(middle);
    if (const auto centre = lens.pixel(offset)) {
      const float reach = build.radius * (build.on_foot ? 1.8F : 1.15F);
      visit(index, Target{*centre, reach * lens.pixels_per_metre(glm::length(offset))});
    }
  }
}

// Backs the camera away until every place is on the screen, within `margin` of its half-size.
Camera backed_off(Camera camera, const std::vector<Place>& places, float aspect, float margin) {
  for (int attempt = 0; attempt < 200; ++attempt, camera.distance *= 1.02) {
    const Lens lens({camera, aspect * 1000, 1000}, 1);
    const bool fits = std::ranges::all_of(places, [&](Place place) {
      const glm::vec4 point = lens.clip(lens.offset(place));
      return std::max(std::abs(point.x), std::abs(point.y)) < point.w * margin;
    });
    if (fits) break;
  }
  return camera;
}

}  // namespace

Camera whole_map_camera(const Scene& scene, float aspect) {
  if (scene.on_set()) return {0, 1.2, 0, 9, 0, 14};
  const Ground ground(scene);
  constexpr int steps = 8;
  std::vector<Place> places;
  double mean_height = 0;
  for (int row = 0; row <= steps; ++row) {
    for (int column = 0; column <= steps; ++column) {
      places.push_back(ground.on_top(ground.extent() * Spot(column, row) / double{steps}));
      mean_height += places.back().y / ((steps + 1) * (steps + 1));
    }
  }
  // The near half looks larger, so the middle of the picture lies south of the map's.
  const Spot focus = ground.extent() * Spot(0.5, 0.58);
  return backed_off({focus.x, mean_height, focus.y, ground.span() / 2, 0, 44}, places, aspect,
                    0.97F);
}

Camera camera_over(const Scene& scene, sim::Point centre, sim::Length radius) {
  const Place focus = Ground(scene).on_top(as_spot(centre));
  const double distance =
      to_metres(radius) * 0.9 / std::tan(glm::radians(Camera().field_of_view / 2));
  return constrained(scene, {focus.x, focus.y, focus.z, distance});
}

Camera camera_over_figures(const Scene& scene, const std::vector<Figure>& figures, float aspect) {
  const Ground ground(scene);
  Spot low = as_spot(figures[0].at), high = low;
  double largest = 0;
  for (const Figure& figure : figures) {
    low = glm::min(low, as_spot(figure.at));
    high = glm::max(high, as_spot(figure.at));
    largest = std::max<double>(largest, build_of(*scene.stage, figure.type).radius);
  }
  low -= largest * 2;
  high += largest * 2;
  const Place focus = ground.on_top(glm::mix(low, high, Spot(0.5, 0.55)));
  const std::vector corners{ground.on_top(low), ground.on_top({low.x, high.y}),
                            ground.on_top({high.x, low.y}), ground.on_top(high)};
  const double distance = std::max(glm::distance(low, high) / 2, std::min(90.0, largest * 25));
  return constrained(scene,
                     backed_off({focus.x, focus.y, focus.z, distance}, corners, aspect, 0.9F));
}

Camera constrained(const Scene& scene, Camera camera) {
  camera.bearing = glm::mod(camera.bearing, 360.0);
  if (scene.on_set()) {
    camera.pitch = std::clamp(camera.pitch, -30.0, highest_pitch);
    camera.distance = std::clamp(camera.distance, 0.5, 500.0);
    return camera;
  }
  const Ground ground(scene);
  const double nearest = std::min(8.0, ground.span() / 2),
               farthest = std::max(ground.span() * 5, 200.0);
  camera.pitch = std::clamp(camera.pitch, lowest_pitch, highest_pitch);
  camera.distance = std::clamp(camera.distance, nearest, farthest);

  // Sliding the point along the line of sight puts it on the ground without moving the picture.
  if (std::abs(ground.top({camera.x, camera.z}) - camera.y) > camera.distance * 1e-4) {
    const Lens lens({camera, 2, 2}, ground.cell());
    if (const auto struck = lens.strike(ground, {1, 1})) {
      camera.x = struck->x;
      camera.z = struck->z;
      camera.distance = std::clamp(glm::distance(*struck, lens.eye()), nearest, farthest);
    }
  }
  camera.x = std::clamp(camera.x, 0.0, ground.extent().x);
  camera.z = std::clamp(camera.z, 0.0, ground.extent().y);
  camera.y = ground.top({camera.x, camera.z});

  while (camera.pitch < highest_pitch) {
    const Place eye = Lens({camera}, ground.cell()).eye();
    if (eye.y > ground.top({eye.x, eye.z}) + camera.distance * 0.08) break;
    camera.pitch = std::min(camera.pitch + 0.5, highest_pitch);
  }
  return camera;
}

std::optional<sim::Point> pick_ground(const Scene& scene, const Viewpoint& view, Pixel pixel) {
  const Ground ground(scene);
  const std::optional<Place> struck = Lens(view, ground.cell()).strike(ground, pixel);
  if (!struck) return std::nullopt;
  return as_point({struck->x, struck->z});
}

std::optional<Pixel> pixel_of(const Scene& scene, const Viewpoint& view, sim::Point point) {
  const Ground ground(scene);
  const Lens lens(view, ground.cell());
  const auto pixel = lens.pixel(lens.offset(ground.on_top(as_spot(point))));
  if (!pixel) return std::nullopt;
  return Pixel{pixel->x, pixel->y};
}

std::optional<std::size_t> pick_figure(const Scene& scene, const Viewpoint& view, Pixel pixel) {
  std::optional<std::size_t> best;
  float nearest = std::numeric_limits<float>::max();
  for_each_target(scene, view, [&](std::size_t index, Target target) {
    const float away = glm::distance(target.centre, glm::vec2(pixel.x, pixel.y));
    if (away > std::max(target.radius, smallest_target) || away >= nearest) return;
    nearest = away;
    best = index;
  });
  return best;
}

std::vector<std::size_t> figures_in_box(const Scene& scene, const Viewpoint& view, Pixel corner,
                                        Pixel opposite) {
  const glm::vec2 first(corner.x, corner.y), second(opposite.x, opposite.y);
  const glm::vec2 low = glm::min(first, second), high = glm::max(first, second);
  std::vector<std::size_t> inside;
  for_each_target(scene, view, [&](std::size_t index, Target target) {
    const float away = glm::distance(glm::clamp(target.centre, low, high), target.centre);
    if (away <= target.radius / 2) inside.push_back(index);
  });
  return inside;
}

}  // namespace sandtable::runtime
