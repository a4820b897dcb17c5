#include <algorithm>

#include "runtime/render/effect.hpp"

// What a cutscene puts into the picture.
namespace sandtable::runtime {
namespace {

constexpr Rgba usual_livery{176, 58, 46, 0};

glm::vec3 offset_of(const Picture& picture, AirPoint point) {
  return picture.lens.offset({point.x, point.y, point.z});
}

// A set keeps its file's origin, and its colours are those of the first of the cast that has any.
void add_set(Picture& picture, const Staging& staging) {
  DrawnModel* model = picture.models.model(*staging.set);
  if (model == nullptr) return;
  const float scale = natural_scale(picture.scene.stage->models[*staging.set]);
  Instance instance{.origin = picture.lens.offset(-model->baked().shift * scale),
                    .scale = scale,
                    .frame = model->frame_at(picture.scene.seconds, false),
                    .team = usual_livery};
  const auto coloured = std::ranges::find_if(
      staging.performers, [](const Performer& one) { return one.colour.has_value(); });
  if (coloured != staging.performers.end()) instance.team = as_rgba(*coloured->colour, 0);
  model->add(instance, 0, true);
  add_fittings(picture, *model, instance);
}

void add_performer(Picture& picture, const Performer& performer) {
  DrawnModel* model = picture.models.model(performer.model, performer.clips);
  const float scale =
      model != nullptr ? natural_scale(picture.scene.stage->models[performer.model]) : 0.6F;
  if (model == nullptr) model = &picture.models.plain({.on_foot = true});
  const BakedModel& baked = model->baked();
  const Spot spot(performer.at.x, performer.at.z);
  const double floor = picture.scene.on_set() ? 0 : picture.ground.top(spot);
  const float facing = glm::radians(performer.facing);
  Instance instance{
      .origin = picture.lens.offset({spot.x, floor + performer.at.y, spot.y}),
      .scale = scale,
      .forward = {std::sin(facing), 0, -std::cos(facing)},
      .frame = baked.cycle_named(performer.action.clip).frame_at(performer.action.seconds),
      .slope = picture.ground.slope(spot, 1),
      .altitude = performer.at.y,
      .shadow_margin = baked.height * scale + performer.at.y,
      .team = performer.colour ? as_rgba(*performer.colour, 0) : usual_livery};
  if (performer.blend < 1) {
    const float from =
        std::round(baked.cycle_named(performer.before.clip).frame_at(performer.before.seconds));
    instance.frames_on = std::round(instance.frame) - from;
    instance.frame = from + std::min(performer.blend, 0.999F);
  }
  model->add(instance, 0, true);
  add_fittings(picture, *model, instance);
}

void add_spectacle(const Picture& picture, const Spectacle& show) {
  const Effect effect(picture, offset_of(picture, show.at), show.seed);
  const float strength = std::min({show.age * 2, (show.duration - show.age) * 2, 1.0F});
  // Those that happen once run at their own pace, unless they are given less time than that.
  const auto within = [&](float seconds) {
    return show.age * std::max(seconds / show.duration, 1.0F);
  };
  switch (show.kind) {
    case formats::SceneEffect::explosion:
      return effect.explosion(within(Effect::explosion_seconds), show.radius / 2);
    case formats::SceneEffect::nuke: return effect.nuke(within(Effect::nuke_seconds), show.radius);
    case formats::SceneEffect::flash:
      return effect.flash(within(0.6F) / 0.6F, show.radius, white_hot);
    case formats::SceneEffect::dust:
      return effect.dust_ring(within(3) / 3, show.radius, show.radius / 3);
    case formats::SceneEffect::smoke:
      return effect.smoke(show.age, show.radius / 2, 0.8F * strength, soot * 2.2F);
    case formats::SceneEffect::fire:
      effect.smoke(show.age, show.radius / 2, 0.8F * strength, soot);
      return effect.flames(show.age, show.radius / 2, strength);
    case formats::SceneEffect::sparks:
      for (int burst = 0; burst < 3; ++burst) {
        const float phase = show.age * 1.6F + static_cast<float>(burst) / 3;
        Effect(picture, offset_of(picture, show.at),
               show.seed + static_cast<std::uint64_t>(phase) * 3 + burst)
            .sparks(8, glm::fract(phase), show.radius);
      }
  }
}

}  // namespace

void add_fittings(const Picture& picture, const DrawnModel& model, const Instance& instance) {
  const BakedModel& baked = model.baked();
  const glm::mat3 basis(glm::cross(instance.up, instance.forward), instance.up, instance.forward);
  const auto placed = [&](glm::vec3 point) {
    return instance.origin + basis * point * instance.scale;
  };
  for (const glm::vec3& lamp : baked.lamps)
    picture.shine(placed(lamp), std::max(lamp.y * instance.scale * 2.2F, 2.0F),
                  {1.7F, 1.2F, 0.65F});
  const float radius = baked.radius * instance.scale * 0.2F;
  if (radius * picture.lens.pixels_per_metre(glm::length(instance.origin)) < 2.5F) return;
  for (const glm::vec3& vent : baked.vents) {
    Effect(picture, placed(vent), &vent - baked.vents.data() + baked.vertices.size())
        .smoke(picture.scene.seconds, radius, 0.5F * instance.sight, glm::vec3(0.95F));
  }
}

void add_staging(Picture& picture) {
  if (!picture.scene.staging) return;
  const Staging& staging = *picture.scene.staging;
  if (staging.set) add_set(picture, staging);
  for (const Performer& performer : staging.performers) add_performer(picture, performer);
  for (const Lamp& lamp : staging.lamps) {
    const glm::vec3 colour = as_vector(lamp.colour);
    picture.shine(offset_of(picture, lamp.at), lamp.radius,
                  colour * colour * lamp.brightness * 2.5F);
  }
  for (const Spectacle& show : staging.spectacles) add_spectacle(picture, show);
}

}  // namespace sandtable::runtime
