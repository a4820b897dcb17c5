#include "runtime/render/effect.hpp"

// Every effect is a function of its event and its age, so it needs no state and survives a seek.
namespace sandtable::runtime {
namespace {

// A round that lands at once in the simulation is shown for as long as it takes to see it.
float flight_seconds(Round round, const sim::WeaponRules& weapon, float range) {
  if (weapon.shot_speed.raw > 0)
    return std::max(range / static_cast<float>(to_metres(weapon.shot_speed * sim::seconds(1))),
                    0.05F);
  return round == Round::lobbed_shell ? 0.55F : round == Round::missile ? 0.34F : 0.18F;
}

bool add_shot(Picture& picture, const sim::Event& event, std::uint64_t seed, float age) {
  const sim::Scenario& scenario = *picture.scene.stage->scenario;
  const sim::WeaponRules& weapon = scenario.types[event.type].weapons[event.weapon];
  const Round round = round_of(scenario, event.type, event.weapon);
  const Spot way = as_spot(event.other - event.at);
  const float range = std::max(static_cast<float>(glm::length(way)), 0.01F);
  const float flight = flight_seconds(round, weapon, range), since_landing = age - flight * 0.9F;
  if (since_landing > (round == Round::bullet ? 0.4F : 1.3F)) return false;
  const Appearance& look = picture.appearance(event.type);
  const glm::vec3 origin = picture.origin(event.at, look.build.flies);
  const glm::vec3 target = picture.origin(event.other, event.other_flies) + glm::vec3(0, 1, 0);
  if (!picture.lens.sees_sphere((origin + target) / 2.0F, range * 0.6F + look.size)) return false;

  const glm::vec3 muzzle = look.model->baked().muzzle * look.scale;
  const Effect firing(
      picture, origin + glm::vec3(way.x, 0, way.y) / range * muzzle.z + glm::vec3(0, muzzle.y, 0),
      seed);
  if (round == Round::blow) {
    Effect(picture, (origin + target) / 2.0F, seed).clash(age, look.build.radius);
  } else if (round == Round::arrow || round == Round::stone) {
    firing.volley(round, target, age / flight, std::min(look.build.soldiers, 8),
                  look.build.soldiers > 1 ? look.build.radius : 0);
    if (round == Round::stone && weapon.splash.raw == 0)
      Effect(picture, target, seed).geyser(since_landing, 1);
  } else {
    const float calibre =
        round == Round::bullet ? 0.6F : std::clamp(look.build.radius * 0.7F, 1.2F, 3.0F);
    firing.shot(round, target, age, flight, calibre);
    // A burst is an event of its own, as it may land wide.
    if (weapon.splash.raw > 0) return true;
    const Effect landing(picture, target, seed);
    if (round == Round::lobbed_shell) landing.geyser(since_landing, calibre);
    landing.impact(since_landing, round == Round::lobbed_shell ? calibre * 1.6F : calibre);
  }
  return true;
}

// It has faded by the time that the frame forgets its event.
void add_scorch(const Picture& picture, sim::Point at, float radius, float age) {
  const float left = 1 - age / static_cast<float>(to_seconds(Frame::event_memory));
  picture.lay(picture.origin(at, false), picture.ground.slope(as_spot(at), radius), radius,
              {Shape::blot, as_rgba(earth * 0.5F, std::min(left * 2, 0.8F))});
}

bool add_burst(const Picture& picture, const sim::Event& event, std::uint64_t seed, float age) {
  const sim::Scenario& scenario = *picture.scene.stage->scenario;
  const sim::WeaponRules& weapon = scenario.types[event.type].weapons[event.weapon];
  const Round round = round_of(scenario, event.type, event.weapon);
  const float calibre =
      std::clamp(static_cast<float>(to_metres(weapon.splash)) * 0.3F, 1.2F, 12.0F);
  const glm::vec3 origin = picture.origin(event.at, event.other_flies);
  if (weapon.shot_speed.raw == 0) age -= flight_seconds(round, weapon, 0) * 0.9F;
  if (age < 0 || !picture.lens.sees_sphere(origin, calibre * 5)) return false;
  if (!event.other_flies) add_scorch(picture, event.at, calibre * 1.5F, age);
  const Effect effect(picture, origin, seed);
  if (!event.other_flies) effect.geyser(age, calibre);
  if (round != Round::stone) effect.impact(age, calibre * 1.5F);
  return true;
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
  if (ability.damage.raw == 0) return;
  add_scorch(picture, event.at, radius, age);
  Effect(picture, picture.origin(event.at, false), seed).explosion(age * 0.55F, radius * 0.36F);
}

// Returns whether the event was in view.
bool add_event(Picture& picture, const sim::Event& event, sim::Ticks tick, float age) {
  const std::uint64_t seed =
      sim::random_bits(static_cast<std::uint64_t>(event.unit), tick.raw, event.at.x.raw);
  switch (event.kind) {
    case sim::EventKind::hit: return false;
    case sim::EventKind::shot: return add_shot(picture, event, seed, age);
    case sim::EventKind::blast: return add_burst(picture, event, seed, age);
    case sim::EventKind::ability: add_ability(picture, event, seed, age); return false;
    case sim::EventKind::finished:
    case sim::EventKind::captured:
      add_ripple(picture, event.at, picture.appearance(event.type).build.radius * 2.5F, age,
                 team_colour(picture.scene, event.team));
      return false;
    case sim::EventKind::death: break;
  }
  const Appearance& look = picture.appearance(event.type);
  const glm::vec3 origin = picture.origin(event.at, look.build.flies);
  if (age > 2 || !picture.lens.sees_sphere(origin, look.size * 3)) return false;
  const Effect effect(picture, origin, seed);
  look.build.on_foot ? effect.clash(age * 0.6F + 0.25F, look.build.radius * 1.5F)
                     : effect.explosion(age, look.build.radius);
  return true;
}

void add_smoke(Picture& picture, const Figure& figure, bool aloft, float thickness, float embers) {
  const Appearance& look = picture.appearance(figure.type);
  const float top = look.model->baked().height * look.scale;
  const glm::vec3 origin = picture.origin(figure.at, aloft) + glm::vec3(0, top * 0.4F, 0);
  const bool large = look.size * picture.lens.pixels_per_metre(glm::length(origin)) > 14;
  if (!large || !picture.lens.sees_sphere(origin, look.size * 2)) return;
  const Effect effect(picture, origin, sim::scramble(static_cast<std::uint64_t>(figure.id)));
  const float radius = std::min(look.build.radius, 5.0F);
  effect.smoke(picture.scene.seconds, radius, thickness);
  if (embers > 0) effect.embers(picture.scene.seconds, radius, embers);
}

}  // namespace

void add_effects(Picture& picture) {
  const Scene& scene = picture.scene;
  if (!scene.frame) return;
  for (const Wreck& wreck : scene.wrecks) {
    const auto left = static_cast<float>(1 - (scene.seconds - wreck.since) / 16);
    if (left > 0 && !picture.appearance(wreck.figure.type).build.on_foot)
      add_smoke(picture, wreck.figure, false, 0.85F * std::sqrt(left), left * 2 - 0.8F);
  }
  for (const Figure& figure : scene.figures) {
    const UnitView* unit = picture.unit_of(figure);
    if (figure.health > 0.4F ||
        (unit != nullptr && (unit->conditions & sim::condition::unfinished) != 0))
      continue;
    const Build& build = picture.appearance(figure.type).build;
    if (!build.on_foot) add_smoke(picture, figure, build.flies, 0.7F - figure.health, 0);
  }
  // In a great battle each tick shows a sample of its events, the same one in every frame.
  const auto quota = static_cast<int>(picture.capacity / 20);
  for (const auto& tick : scene.frame->recent_events) {
    // The tick's events begin as the picture starts to move towards it.
    const auto age = static_cast<float>(scene.seconds - to_seconds(tick->tick - sim::Ticks{1}));
    int shown = 0;
    for (const sim::Event& event : tick->events) {
      const bool rationed =
          event.kind == sim::EventKind::shot || event.kind == sim::EventKind::blast;
      if (shown < (rationed ? quota : 2 * quota) || event.kind == sim::EventKind::ability) {
        shown += add_event(picture, event, tick->tick, age) ? 1 : 0;
      }
    }
  }
}

}  // namespace sandtable::runtime
