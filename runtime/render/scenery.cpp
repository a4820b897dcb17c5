#include <algorithm>

#include "runtime/render/light.hpp"
#include "runtime/render/picture.hpp"
#include "sim/math/random.hpp"

namespace sandtable::runtime {
namespace {

constexpr float smallest_prop = 2;      // pixels from its origin to its farthest point
constexpr float smallest_shadowed = 7;  // likewise
constexpr float allowed_error = 1.1F;   // pixels

// A piece of scenery that is in view.
struct Piece {
  DrawnModel* model;
  Instance instance;
  float scale;  // pixels a metre
  float reach;  // metres
};

std::optional<Piece> sight(const Picture& picture, formats::ModelIndex index, Place foot,
                           float scale) {
  DrawnModel* model = picture.models.model(index);
  if (model == nullptr) return std::nullopt;
  scale *= natural_scale(picture.scene.stage->models[index]);
  const float reach = model->baked().reach * scale;
  const glm::vec3 origin = picture.lens.offset(foot);
  if (!picture.lens.sees_sphere(origin, reach * 1.4F)) return std::nullopt;
  return Piece{model,
               {.origin = origin,
                .scale = scale,
                // A tree stands tall enough to be seen from open ground near by.
                .sight = std::min(picture.fog.sight({foot.x, foot.z}) * 1.7F, 1.0F),
                .shadow_margin = reach * 0.6F},
               picture.lens.pixels_per_metre(glm::length(origin)),
               reach};
}

void show(const Picture& picture, Piece& piece, float heading, glm::vec2 slope, float crowding) {
  Instance& instance = piece.instance;
  instance.forward = {std::sin(heading), 0, -std::cos(heading)};
  instance.slope = slope;
  instance.footing = (std::abs(slope.x) + std::abs(slope.y) + 0.05F) * piece.model->baked().radius *
                     instance.scale;
  instance.frame = piece.model->frame_at(picture.scene.seconds, false);
  piece.model->add(
      instance, allowed_error * crowding / piece.scale,
      piece.reach * piece.scale >
          (picture.graphics.shadow_map > 0 ? smallest_prop : smallest_shadowed) * crowding);
  if (!piece.model->baked().lamps.empty()) add_fittings(picture, *piece.model, instance);
}

void add_prop(const Picture& picture, const formats::Prop& prop, Presence presence,
              float crowding) {
  const Spot spot = as_spot(prop.at);
  std::optional<Piece> piece = sight(picture, prop.model, picture.ground.on_top(spot), prop.scale);
  if (!piece || piece->reach * piece->scale < smallest_prop) return;
  piece->instance.tint = ghost_tint(presence);
  show(picture, *piece, as_radians(prop.facing), picture.ground.slope(spot, piece->reach / 2),
       crowding);
}

void add_plant(const Picture& picture, const Plant& plant, float crowding) {
  std::optional<Piece> piece = sight(picture, plant.model, plant.foot, plant.scale);
  if (!piece) return;
  // No two are quite the same green, and those beyond the map are dimmed like its ground.
  const auto amount = static_cast<std::uint8_t>((plant.variety >> 8) % 44);
  piece->instance.tint =
      (plant.variety & 0x10000) != 0 ? Rgba{176, 168, 64, amount} : Rgba{18, 52, 44, amount};
  const Spot spot(plant.foot.x, plant.foot.z);
  if (spot != glm::clamp(spot, Spot(0), picture.ground.extent()))
    piece->instance.tint = {66, 84, 74, 80};
  show(picture, *piece, static_cast<float>(plant.variety & 255), plant.slope, crowding);
}

}  // namespace

void Scenery::sort(const Picture& picture) {
  stage_ = picture.scene.stage;
  extent_ = picture.ground.extent();
  plots_.resize(std::size_t{side} * side);
  for (Plot& plot : plots_) {
    plot.props.clear();
    plot.largest = 0;
  }
  for (std::uint32_t index = 0; index < stage_->props.size(); ++index) {
    const formats::Prop& prop = stage_->props[index];
    const DrawnModel* model = picture.models.model(prop.model);
    if (model == nullptr) continue;
    const glm::ivec2 at = glm::clamp(as_spot(prop.at) / extent_ * double{side}, 0.0, side - 1.0);
    Plot& plot = plots_[at.y * side + at.x];
    plot.props.push_back(index);
    plot.largest = std::max(plot.largest, model->baked().reach * prop.scale *
                                              natural_scale(stage_->models[prop.model]));
  }
}

void Scenery::add(Picture& picture, const GroundPass& ground) {
  if (stage_ != picture.scene.stage || extent_ != picture.ground.extent()) sort(picture);
  const Spot plot_size = extent_ / double{side};
  std::vector<const Plot*> in_view;
  std::size_t props = 0, plants = 0;
  for (int index = 0; index < side * side; ++index) {
    const Plot& plot = plots_[index];
    if (plot.props.empty()) continue;
    const int row = index / side;
    const glm::vec3 centre =
        picture.lens.offset(picture.ground.on_top((Spot(index % side, row) + 0.5) * plot_size));
    const float radius = static_cast<float>(glm::length(plot_size)) + plot.largest * 1.4F;
    const float scale = picture.lens.pixels_per_metre(glm::length(centre) - radius / 2);
    if (plot.largest * scale < smallest_prop || !picture.lens.sees_sphere(centre, radius)) continue;
    in_view.push_back(&plot);
    props += plot.props.size();
  }
  ground.for_each_plant([&](const Plant&) { ++plants; });

  // Too much scenery is drawn coarser, and far too many props are thinned out.
  const float affordable = picture.capacity() * 8;
  const float crowding =
      std::clamp(std::sqrt(static_cast<float>(props + plants) / affordable), 1.0F, 3.0F);
  const auto kept = static_cast<std::int32_t>(affordable * 3);
  ground.for_each_plant([&](const Plant& plant) { add_plant(picture, plant, crowding); });
  for (const Plot* plot : in_view) {
    for (const std::uint32_t index : plot->props) {
      if (sim::below(sim::scramble(index), static_cast<std::int32_t>(props)) >= kept) continue;
      add_prop(picture, stage_->props[index], Presence::solid, crowding);
    }
  }
  for (const LooseProp& loose : picture.scene.loose_props)
    add_prop(picture, loose.prop, loose.presence, 1);
}

}  // namespace sandtable::runtime
