#include "runtime/render/picture.hpp"

#include <algorithm>

namespace sandtable::runtime {
namespace {

constexpr double longest_attack = 3;  // seconds

void add_square(const Lens& lens, Sprites& layer, glm::vec3 centre, glm::vec2 slope, float half,
                Ink ink) {
  const glm::vec4 middle = lens.clip(centre);
  const glm::vec4 east = lens.matrix() * glm::vec4(half, slope.x * half, 0, 0);
  const glm::vec4 south = lens.matrix() * glm::vec4(0, slope.y * half, half, 0);
  layer.quad(
      {middle - east + south, middle + east + south, middle - east - south, middle + east - south},
      ink);
}

}  // namespace

void LastShots::follow(const Scene& scene) {
  if (!scene.frame || scene.frame->tick < tick_) *this = {};
  if (!scene.frame) return;
  if (to_seconds(scene.frame->tick - swept_) > longest_attack) {
    std::erase_if(times_,
                  [&](const auto& shot) { return scene.seconds - shot.second > longest_attack; });
    swept_ = scene.frame->tick;
  }
  for (const auto& tick : scene.frame->recent_events) {
    const double seconds = to_seconds(tick->tick - sim::Ticks{1});
    if (tick->tick <= tick_ || scene.seconds - seconds > longest_attack) continue;
    for (const sim::Event& event : tick->events) {
      if (event.kind == sim::EventKind::shot) times_[event.unit] = seconds;
    }
  }
  tick_ = scene.frame->tick;
}

float LastShots::age(sim::UnitId unit, double now) const {
  const auto shot = times_.find(unit);
  const bool recent = shot != times_.end() && now - shot->second < longest_attack;
  return recent ? static_cast<float>(std::max(now - shot->second, 0.0))
                : std::numeric_limits<float>::max();
}

std::optional<formats::ModelIndex> model_of(const formats::Stage& stage, sim::TypeIndex type,
                                            sim::TeamIndex team) {
  if (type >= stage.types.size()) return std::nullopt;
  const formats::UnitLook& look = stage.types[type];
  const auto faction = stage.scenario && team < stage.scenario->teams.size()
                           ? stage.scenario->teams[team].faction
                           : std::nullopt;
  const bool own =
      faction && *faction < look.faction_models.size() && look.faction_models[*faction];
  return own ? look.faction_models[*faction] : look.model;
}

Appearance Picture::work_out(sim::TypeIndex type, sim::TeamIndex team) const {
  const formats::Stage& stage = *scene.stage;
  Appearance look{.build = build_of(stage, type), .scale = 0};
  if (const auto index = model_of(stage, type, team)) {
    look.model = models.model(*index);
    if (look.model != nullptr) look.scale = stage.models[*index].scale;
  }
  if (look.model == nullptr) look.model = &models.plain(look.build);
  const BakedModel& baked = look.model->baked();
  if (look.scale <= 0) look.scale = fitted_scale(baked, look.build);
  look.size = std::max(2 * baked.radius, baked.height) * look.scale;
  look.colour = team_colour(scene, team);
  look.pattern = graphics.team_patterns ? static_cast<std::uint8_t>(team + 1) : 0;
  look.symbol = symbol_of(stage, type, look.build);
  return look;
}

void Picture::lay(glm::vec3 centre, glm::vec2 slope, float half, Ink ink) const {
  add_square(lens, on_ground, centre, slope, half, ink);
}

// It is brought nearer the eye, as the ground is not quite the plane that it lies in.
void Picture::stain(glm::vec3 centre, glm::vec2 slope, float half, Ink ink) const {
  const float nearer = std::max(1 - (half * 0.6F + 1) / glm::length(centre), 0.5F);
  add_square(lens, stains, centre * nearer, slope, half * nearer, ink);
}

void Picture::shine(glm::vec3 at, float reach, glm::vec3 colour) const {
  if (reach * lens.pixels_per_metre(glm::length(at)) < 12 || !lens.sees_sphere(at, reach)) return;
  shading.lamps.push_back({at, reach, colour});
}

Rgba team_colour(const Scene& scene, sim::TeamIndex team) {
  const formats::Stage& stage = *scene.stage;
  if (team >= stage.teams.size()) return {200, 200, 200, 0};
  const bool neutral =
      stage.scenario && team < stage.scenario->teams.size() && stage.scenario->teams[team].neutral;
  return neutral ? Rgba{206, 202, 190} : as_rgba(stage.teams[team].colour);
}

Rgba ghost_tint(Presence presence) {
  if (presence == Presence::solid) return {.alpha = 0};
  return presence == Presence::ghost ? Rgba{225, 245, 255, 105} : Rgba{255, 60, 48, 190};
}

}  // namespace sandtable::runtime
