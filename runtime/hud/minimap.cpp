#include "runtime/hud/minimap.hpp"

#include <algorithm>
#include <cstring>

#include "runtime/render/ground.hpp"
#include "runtime/render/light.hpp"

namespace sandtable::runtime {
namespace {

void put(formats::Image& image, int x, int y, Rgba colour) {
  std::memcpy(&image.rgba[(static_cast<std::size_t>(y) * image.width + x) * 4], &colour, 4);
}

void put_square(formats::Image& image, glm::ivec2 centre, int side, Rgba colour) {
  const sim::CellRect square = sim::CellRect{centre.x - side / 2, centre.y - side / 2,
                                             centre.x - side / 2 + side, centre.y - side / 2 + side}
                                   .clipped({0, 0, image.width, image.height});
  for (int y = square.z0; y < square.z1; ++y) {
    for (int x = square.x0; x < square.x1; ++x) put(image, x, y, colour);
  }
}

}  // namespace

void Minimap::paint_ground(const Scene& scene, int side) {
  const Ground ground(scene);
  const glm::ivec2 size =
      glm::max(glm::round(ground.extent() / ground.span() * static_cast<double>(side)), 1.0);
  const Spot pitch = ground.extent() / Spot(size);
  ground_ = {size.x, size.y, Bytes(std::size_t{4} * size.x * size.y)};
  const auto colour_at = [&](Spot spot) {
    const std::size_t surface = terrain_->surface(terrain_->cell_at(as_point(spot)));
    if (surface >= stage_->surfaces.size()) return glm::vec3(0.5F);
    return as_vector(stage_->surfaces[surface].colour) *
           (stage_->surfaces[surface].growth ? 0.85F : 1.0F);
  };
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) {
      const Spot spot = (Spot(x, y) + 0.5) * pitch;
      const glm::vec2 slope = ground.slope(spot, pitch.x);
      const float light = std::clamp(1 + 0.9F * (slope.x + slope.y * 0.5F), 0.6F, 1.3F);
      put(ground_, x, y,
          as_rgba((colour_at(spot - pitch / 4.0) + colour_at(spot + pitch / 4.0)) / 2.0F * light));
    }
  }
}

void Minimap::lay_fog() {
  fogged_ = ground_;
  if (!fog_) return;
  constexpr std::array<int, 3> brightness{135, 185, 256};
  const Spot cells_a_pixel = as_spot(terrain_->extent()) / to_metres(fog_->cell_size) /
                             Spot(ground_.width, ground_.height);
  std::uint8_t* pixel = fogged_.rgba.data();
  for (int y = 0; y < ground_.height; ++y) {
    for (int x = 0; x < ground_.width; ++x, pixel += 4) {
      const glm::ivec2 cell = glm::min(glm::ivec2((Spot(x, y) + 0.5) * cells_a_pixel),
                                       {fog_->width - 1, fog_->depth - 1});
      const int kept = brightness[fog_->cells[cell.y * fog_->width + cell.x]];
      for (int channel = 0; channel < 3; ++channel) {
        pixel[channel] = static_cast<std::uint8_t>(pixel[channel] * kept / 256);
      }
    }
  }
}

void Minimap::add_dots(const Scene& scene) {
  const Spot scale = Spot(picture_.width, picture_.height) / as_spot(terrain_->extent());
  const int dot = std::max(std::max(picture_.width, picture_.height) / 80, 2);
  // Every outline goes under every dot, so that a crowd is one patch of colour.
  for (const bool outline : {true, false}) {
    for (const Figure& figure : scene.figures) {
      if (figure.presence != Presence::solid) continue;
      const int side = stage_->scenario->types[figure.type].structure ? 2 * dot : dot;
      const Rgba colour =
          figure.selected ? Rgba{255, 255, 255}
                          : as_rgba(as_vector(stage_->teams[figure.team].colour) * 1.1F + 0.08F);
      put_square(picture_, as_spot(figure.at) * scale, outline ? side + 2 : side,
                 outline ? Rgba{14, 18, 22} : colour);
    }
  }
}

const formats::Image& Minimap::picture(const Scene& scene, int side) {
  const bool stale = stage_ != scene.stage || terrain_ != scene.terrain ||
                     std::max(ground_.width, ground_.height) != side;
  stage_ = scene.stage;
  terrain_ = scene.terrain;
  if (stale) paint_ground(scene, side);
  if (const auto fog = scene.frame ? scene.frame->fog : nullptr; stale || fog != fog_) {
    fog_ = fog;
    lay_fog();
  }
  picture_ = fogged_;
  add_dots(scene);
  return picture_;
}

}  // namespace sandtable::runtime
