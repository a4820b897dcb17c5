#include <algorithm>

#include "runtime/render/effect.hpp"
#include "sim/math/random.hpp"

// Every effect is a function of its event and its age, so it needs no state and survives a seek.
namespace sandtable::runtime {
namespace {

constexpr float longest_impact = 1.8F;  // seconds

// A round that lands at once in the simulation is shown for as long as it takes to see it.
float flight_seconds(Round round, const sim::WeaponRules& weapon, float range) {
  if (weapon.shot_speed.raw > 0)
    return std::max(range / static_cast<float>(to_metres(weapon.shot_speed * sim::seconds(1))),
                    0.05F);
  switch (round) {
    case Round::rockets:
    case Round::lobbed_shell: return 0.6F;
    case Round::missile: return 0.34F;
    case Round::arc: return 0.02F;
    default: return 0.18F;
  }
}

// Another side's shot into the fog would point at what is hidden there.
bool is_secret(const Picture& picture, const sim::Event& event) {
  const std::vector<sim::SideIndex>& sides = picture.scene.frame->sides;
  return picture.fog.hides(as_spot(event.other)) &&
         sides[event.team] != sides[picture.scene.stage->own_team()];
}

void add_shot(Picture& picture, const sim::Event& event, std::uint64_t seed, float age) {
  const sim::WeaponRules& weapon =
      picture.scene.stage->scenario->types[event.type].weapons[event.weapon];
  const Round round = round_of(*picture.scene.stage, event.type, event.weapon);
  const Spot way = as_spot(event.other - event.at);
  const float range = std::max(static_cast<float>(glm::length(way)), 0.01F);
  const float flight = flight_seconds(round, weapon, range), since_landing = age - flight * 0.9F;
  if (since_landing > (round == Round::bullet ? 0.4F : longest_impact)) return;
  const Appearance& look = picture.appearance(event.type, event.team);
  const glm::vec3 origin = picture.origin(event.at, look.build.flies);
  const glm::vec3 target = picture.origin(event.other, event.other_flies) + glm::vec3(0, 1, 0);
  const glm::vec3 muzzle = look.model->baked().muzzle * look.scale,
                  ahead = glm::vec3(way.x, 0, way.y) / range;
  const Effect firing(picture, origin + ahead * muzzle.z + glm::vec3(0, muzzle.y, 0), seed);
  const float calibre =
      round == Round::bullet ? 0.6F : std::clamp(look.build.radius * 0.7F, 1.2F, 3.0F);
  const bool thrown = round == Round::arrow || round == Round::stone;
  if (round == Round::blow)
    return Effect(picture, (origin + target) / 2.0F, seed).clash(age, look.build.radius);
  if (is_secret(picture, event)) return thrown ? void() : firing.muzzle_flash(ahead, age, calibre);
  if (thrown) {
    firing.volley(round, target, age / flight, std::min(look.build.soldiers, 8),
                  look.build.soldiers > 1 ? look.build.radius : 0);
  } else {
    firing.shot(round, target, age, flight, calibre);
  }
  // A burst is an event of its own, as it may land wide.
  if (weapon.splash.raw == 0)
    Effect(picture, target, seed).impact(round, since_landing, calibre, event.other_flies);
}

void add_burst(const Picture& picture, const sim::Event& event, std::uint64_t seed, float age) {
  const sim::WeaponRules& weapon =
      picture.scene.stage->scenario->types[event.type].weapons[event.weapon];
  const Round round = round_of(*picture.scene.stage, event.type, event.weapon);
  if (weapon.shot_speed.raw == 0) age -= flight_seconds(round, weapon, 0) * 0.9F;
  if (age > longest_impact) return;
  Effect(picture, picture.origin(event.at, event.other_flies), seed)
      .impact(round == Round::bullet ? Round::shell : round, age, burst_calibre(weapon),
              event.other_flies);
}

// A ring that spreads over the ground and fades.
void add_ripple(const Picture& picture, sim::Point at, float radius, float life, Rgba colour) {
  if (life >= 1) return;
  colour.alpha = static_cast<std::uint8_t>(255 * (1 - life));
  picture.lay(picture.origin(at, false), picture.ground.slope(as_spot(at), radius),
              radius * std::sqrt(std::max(life, 0.01F)), {Shape::ring, colour});
}

void add_ability(const Picture& picture, const sim::Event& event, std::uint64_t seed, float age) {
  const sim::AbilityRules& ability = picture.scene.stage->scenario->abilities[event.weapon];
  const float radius = std::max(static_cast<float>(to_metres(ability.radius)), 1.0F);
  add_ripple(picture, event.at, radius, age / 1.5F,
             ability.damage.raw > 0 ? as_rgba(white_hot) : Rgba{190, 226, 255});
  const Effect effect(picture, picture.origin(event.at, false), seed);
  switch (effect_of(*picture.scene.stage, event.weapon)) {
    case formats::AbilityEffect::blast: return effect.explosion(age * 0.55F, radius * 0.36F);
    case formats::AbilityEffect::beam: return effect.beam(age, radius);
    case formats::AbilityEffect::storm: return effect.storm(age, radius);
    default: return;  // A nuke outlasts its event, and is drawn from its scorch.
  }
}

void add_death(Picture& picture, const sim::Event& event, std::uint64_t seed, float age) {
  const Appearance& look = picture.appearance(event.type, event.team);
  const glm::vec3 origin = picture.origin(event.at, look.build.flies);
  const float radius = look.build.radius;
  if (look.build.on_foot)
    return Effect(picture, origin, seed).clash(age * 0.6F + 0.25F, radius * 1.5F);
  if (!look.build.flies) {
    // Its fuel and its rounds go up after it.
    for (int blast = 1; blast <= (look.build.structure ? 3 : 1); ++blast) {
      const float turn = static_cast<float>(seed % 8) + 2.3F * static_cast<float>(blast);
      Effect(picture, origin + glm::vec3(std::cos(turn), 0.3F, std::sin(turn)) * radius * 0.6F,
             seed + blast)
          .explosion(age - 0.55F * static_cast<float>(blast), radius * 0.45F);
    }
  }
  Effect(picture, origin, seed).explosion(age, std::min(radius * 1.1F, 3 + radius * 0.4F));
}

void add_event(Picture& picture, const sim::Event& event, sim::Ticks tick, float age) {
  const std::uint64_t seed =
      sim::random_bits(static_cast<std::uint64_t>(event.unit), tick.raw, event.at.x.raw);
  switch (event.kind) {
    case sim::EventKind::hit: return;
    case sim::EventKind::shot: return add_shot(picture, event, seed, age);
    case sim::EventKind::blast: return add_burst(picture, event, seed, age);
    case sim::EventKind::ability: return add_ability(picture, event, seed, age);
    case sim::EventKind::death: return add_death(picture, event, seed, age);
    case sim::EventKind::finished:
    case sim::EventKind::captured:
      const Appearance& look = picture.appearance(event.type, event.team);
      return add_ripple(picture, event.at, look.build.radius * 2.5F, age, look.colour);
  }
}

bool is_in_view(const Picture& picture, const sim::Event& event) {
  const bool shot = event.kind == sim::EventKind::shot;
  const Spot from = as_spot(event.at), to = shot ? as_spot(event.other) : from;
  return picture.lens.sees_sphere(picture.lens.offset(picture.ground.on_top((from + to) / 2.0)),
                                  static_cast<float>(glm::distance(from, to)) / 2 + 30);
}

void add_events(Picture& picture) {
  // In a great battle each tick shows a sample of its events, the same one in every frame.
  const int quota = std::min(picture.graphics.detailed_models / 20, 60);
  for (const auto& tick : picture.scene.frame->recent_events) {
    // The tick's events begin as the picture starts to move towards it.
    const auto age =
        static_cast<float>(picture.scene.seconds - to_seconds(tick->tick - sim::Ticks{1}));
    int rounds = 0, others = 0;
    for (const sim::Event& event : tick->events) {
      if (event.kind == sim::EventKind::hit) continue;
      int& shown = event.kind == sim::EventKind::shot || event.kind == sim::EventKind::blast
                       ? rounds
                       : others;
      if (event.kind != sim::EventKind::ability && (shown >= quota || !is_in_view(picture, event)))
        continue;
      ++shown;
      add_event(picture, event, tick->tick, age);
    }
  }
}

void add_wear(const Picture& picture) {
  const Scene& scene = picture.scene;
  const auto add = [&](Spot spot, float radius, Shape shape, Rgba colour) {
    const glm::vec3 centre = picture.lens.offset(picture.ground.on_top(spot));
    if (radius * picture.lens.pixels_per_metre(glm::length(centre)) < 3 ||
        !picture.lens.sees_sphere(centre, radius))
      return;
    const auto form = static_cast<std::uint8_t>(
        sim::scramble(static_cast<std::uint64_t>(spot.x * 7 + spot.y * 1031)));
    picture.stain(centre, picture.ground.slope(spot, radius / 2), radius, {shape, colour, form});
  };
  const double cell = picture.ground.cell();
  if (scene.frame->churn) {
    for (const auto& [at, depth] : *scene.frame->churn) {
      add((Spot(at.x, at.z) + 0.5) * cell, static_cast<float>(cell), Shape::ruts,
          as_rgba(earth * 0.62F, std::sqrt(static_cast<float>(depth) / 255)));
    }
  }
  for (const Scorch& scorch : scene.scorches) {
    const auto age = static_cast<float>(scene.seconds - scorch.since);
    const float strength =
        std::min({age * 4, 4 * (1 - age / static_cast<float>(Scorch::lifetime)), 1.0F});
    add(as_spot(scorch.at), scorch.radius, Shape::scorch, as_rgba(earth * 0.42F, 0.72F * strength));
    if (scorch.nuclear)
      Effect(picture, picture.origin(scorch.at, false), scorch.at.x.raw).nuke(age, scorch.radius);
  }
}

}  // namespace

void add_smoke(const Picture& picture, const Figure& figure, const Appearance& look,
               glm::vec3 origin, float thickness, float fire) {
  const Effect effect(picture,
                      origin + glm::vec3(0, look.model->baked().height * look.scale * 0.4F, 0),
                      sim::scramble(static_cast<std::uint64_t>(figure.id)));
  const float radius = std::min(look.build.radius * 0.8F, 4.5F);
  effect.smoke(picture.scene.seconds, radius, thickness, soot);
  if (fire > 0) effect.flames(picture.scene.seconds, radius * 0.8F, fire);
}

void add_effects(Picture& picture) {
  if (!picture.scene.frame) return;
  add_events(picture);
  add_wear(picture);
}

}  // namespace sandtable::runtime
