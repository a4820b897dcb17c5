#include <algorithm>

#include "runtime/render/arms.hpp"
#include "runtime/render/light.hpp"
#include "runtime/render/picture.hpp"
#include "sim/math/random.hpp"

// Every effect is a function of its event and its age, so it needs no state and survives a seek.
namespace sandtable::runtime {
namespace {

constexpr glm::vec3 flame{1, 0.5F, 0.13F}, white_hot{1, 0.93F, 0.66F};
constexpr glm::vec3 soot{0.17F, 0.16F, 0.16F}, dust{0.72F, 0.63F, 0.48F}, earth{0.3F, 0.22F, 0.14F};

// The simulation's shots land at once, so a round is shown for no longer than it takes to see it.
float flight_seconds(Round round) {
  return round == Round::lobbed_shell ? 0.55F : round == Round::missile ? 0.34F : 0.18F;
}

class Effect {
 public:
  Effect(const Picture& picture, glm::vec3 origin, std::uint64_t seed)
      : picture_(picture),
        origin_(origin),
        seed_(seed),
        scale_(picture.lens.pixels_per_metre(glm::length(origin))) {}

  void muzzle_flash(glm::vec3 ahead, float age, float calibre) const {
    if (age < 0.12F) {
      ball(Shape::glow, ahead * calibre * 0.6F, calibre * 1.25F, flame, 1 - age * 6);
      ball(Shape::glow, ahead * calibre * 0.3F, calibre * 0.7F, white_hot, 1);
    }
    if (calibre > 1 && age < 0.8F) {
      const float life = age / 0.8F;
      ball(Shape::puff, ahead * calibre * (0.5F + life) + glm::vec3(0, life, 0),
           calibre * (0.35F + 0.55F * life), glm::vec3(0.88F, 0.86F, 0.8F), 0.55F * (1 - life));
    }
  }

  // A round that starts at the origin.
  void shot(Round round, glm::vec3 target, float age, float calibre) const {
    const glm::vec3 path = target - origin_;
    const float range = std::max(glm::length(path), 0.01F);
    const glm::vec3 bow = range * (round == Round::lobbed_shell ? glm::vec3(0, 0.5F, 0)
                                   : round == Round::missile    ? scatter(8) * 0.22F
                                                                : glm::vec3(0));
    muzzle_flash((path + bow) / range, age, calibre);
    const auto at = [&](float share) { return path * share + bow * share * (1 - share); };
    const auto streak = [&](float from, float to, float width, Rgba colour) {
      picture_.in_air.line(picture_.lens.clip(origin_ + at(from)),
                           picture_.lens.clip(origin_ + at(to)), width, colour);
    };
    const float head = age / flight_seconds(round) + 0.08F;
    const float width = std::clamp(scale_ * calibre * 0.13F, 1.0F, 3.0F);
    if (round == Round::missile || round == Round::lobbed_shell) {
      // The trail is laid in pieces, and each thins and spreads as it ages.
      constexpr int pieces = 9;
      const float lasting = round == Round::missile ? 1.6F : 0.45F;
      for (int piece = 0; piece < pieces; ++piece) {
        const float from = static_cast<float>(piece) / pieces, old = (head - from) / lasting;
        if (old < 0 || old > 1) continue;
        streak(from, std::min(head, from + 1.0F / pieces), width * (0.8F + 1.2F * old),
               as_rgba(glm::vec3(0.95F), 0.6F * (1 - old)));
      }
      if (head < 1)
        ball(Shape::glow, at(head), calibre * 0.55F, glm::mix(flame, white_hot, 0.6F), 1);
    } else if (head < 1.08F) {
      const float front = std::min(head, 1.0F),
                  tail = std::max(front - (round == Round::shell ? 0.2F : 0.1F), 0.0F);
      if (round == Round::shell) streak(tail, front, width * 2.6F, as_rgba(flame, 0.45F));
      streak(tail, front, width, as_rgba(white_hot, 0.95F));
    }
  }

  // A column of earth thrown up by a shell that falls steeply.
  void geyser(float age, float calibre) const {
    const float life = age / 1.3F;
    if (life < 0 || life >= 1) return;
    for (int clod = 0; clod < 5; ++clod) {
      const float lift = static_cast<float>(clod) * 1.9F * life * (1.25F - life);
      ball(Shape::puff, (scatter(clod) * life + glm::vec3(0, lift, 0)) * calibre,
           calibre * (0.6F + 0.8F * life), glm::mix(earth, dust, life), 0.9F * (1 - life * life),
           clod);
    }
  }

  void impact(float age, float calibre) const {
    const float life = age / (calibre > 1 ? 0.8F : 0.35F);
    if (life < 0 || life >= 1) return;
    const glm::vec3 spot = scatter(0) * calibre * 0.7F;
    ball(Shape::puff, spot + glm::vec3(0, life * calibre * 0.7F, 0),
         calibre * (0.45F + 0.8F * std::sqrt(life)),
         calibre > 1 ? glm::mix(soot, dust, 0.45F) : dust, 0.7F * (1 - life));
    if (life > 0.3F) return;
    ball(Shape::glow, spot, calibre * 1.2F, flame, 1 - life * 3);
    ball(Shape::glow, spot, calibre * 0.6F, white_hot, 1 - life * 3);
    if (calibre > 1) sparks(4, life / 0.3F, calibre * 2.2F);
  }

  void explosion(float age, float radius) const {
    const float life = age / 1.9F, swell = 1 - (1 - life) * (1 - life) * (1 - life);
    if (life < 0 || life >= 1) return;
    const int puffs = radius * scale_ > 8 ? 7 : 2;
    for (int puff = 0; puff < puffs; ++puff) {
      const glm::vec3 drift = scatter(puff);
      const float heat =
          std::clamp(1.25F - life * (2.6F + static_cast<float>(puffs - puff) * 0.5F), 0.0F, 1.0F);
      const glm::vec3 colour = glm::mix(soot, glm::mix(flame, white_hot, heat * heat * 0.6F),
                                        std::min(heat * 1.6F, 1.0F));
      ball(Shape::puff, (drift * (0.4F + swell) + glm::vec3(0, 1.5F * life, 0)) * radius,
           radius * (0.55F + 0.6F * swell), colour, std::min(1.0F, 1.7F * (1 - life)) * 0.9F, puff);
    }
    if (life < 0.18F)
      ball(Shape::glow, {0, radius * 0.5F, 0}, radius * 3, glm::mix(white_hot, flame, life * 5),
           1 - life / 0.18F);
    if (life < 0.45F) sparks(puffs + 2, life / 0.45F, radius * 4);
  }

  // A column that leans with the wind.
  void smoke(double seconds, float radius, float thickness) const {
    constexpr int puffs = 6;
    for (int puff = 0; puff < puffs; ++puff) {
      const auto life = static_cast<float>(
          glm::fract(seconds * 0.3 + (puff + static_cast<double>(seed_ % 7) / 7) / puffs));
      const glm::vec3 place =
          glm::vec3(1.2F * life * life, 3.2F * life, -0.4F * life) + scatter(puff) * 0.25F;
      ball(Shape::puff, place * radius, radius * (0.3F + 0.75F * life),
           glm::mix(soot, glm::vec3(0.45F), life),
           thickness * std::min(life * 8, 1.0F) * (1 - life), puff);
    }
  }

  void embers(double seconds, float radius, float strength) const {
    const auto flicker =
        static_cast<float>(std::sin(seconds * 17 + static_cast<double>(seed_ % 64)));
    ball(Shape::glow, {0, 0, 0}, radius * (0.62F + 0.08F * flicker), flame, strength);
    ball(Shape::glow, {0, 0, 0}, radius * 0.28F, white_hot, strength);
  }

 private:
  // From -1 to 1 across, and from 0 to 1 upwards.
  [[nodiscard]] glm::vec3 scatter(int index) const {
    const std::uint64_t bits = sim::random_bits(seed_, index);
    return glm::vec3(bits & 255, (bits >> 8) & 127, (bits >> 16) & 255) / 127.5F -
           glm::vec3(1, 0, 1);
  }

  void ball(Shape shape, glm::vec3 place, float radius, glm::vec3 colour, float alpha,
            int form = 0) const {
    // Drawn from its near side, so that the ground and the unit do not cut into it.
    const glm::vec3 centre = origin_ + place;
    const glm::vec4 clip =
        picture_.lens.clip(centre * std::max(1 - radius / glm::length(centre), 0.5F));
    picture_.in_air.upright(
        clip, glm::vec2(std::max(radius * scale_, 1.5F)),
        {shape, as_rgba(colour, alpha), static_cast<std::uint8_t>(seed_ + form * 41)});
  }

  void sparks(int count, float life, float reach) const {
    for (int spark = 0; spark < count; ++spark) {
      const auto at = [&](float when) {
        const glm::vec3 thrown = (scatter(spark + 16) + glm::vec3(0, 0.5F - 0.8F * when, 0)) * when;
        return picture_.lens.clip(origin_ + thrown * reach);
      };
      picture_.in_air.line(at(life), at(life + 0.14F), 1.3F,
                           as_rgba(glm::mix(white_hot, flame, life), 1 - life * life));
    }
  }

  const Picture& picture_;
  glm::vec3 origin_;
  std::uint64_t seed_;
  float scale_;  // pixels a metre
};

// Returns whether the event was in view.
bool add_event(Picture& picture, const sim::Event& event, sim::Ticks tick, float age) {
  if (event.kind == sim::EventKind::hit || (event.kind == sim::EventKind::shot && age > 1.9F))
    return false;
  const Appearance& look = picture.appearance(event.type);
  const std::uint64_t seed = sim::random_bits(static_cast<std::uint64_t>(event.unit), tick.raw);
  const glm::vec3 origin = picture.origin(event.at, look.build.flies);
  if (event.kind == sim::EventKind::death) {
    if (!picture.lens.sees_sphere(origin, look.size * 3)) return false;
    const Effect effect(picture, origin, seed);
    look.build.on_foot ? effect.impact(age * 0.4F, 1) : effect.explosion(age, look.build.radius);
    return true;
  }
  const glm::vec3 target = picture.origin(event.other, event.other_flies) + glm::vec3(0, 1, 0);
  const glm::vec3 level(target.x - origin.x, 0, target.z - origin.z);
  const float range = std::max(glm::length(level), 0.01F);
  if (!picture.lens.sees_sphere((origin + target) / 2.0F, range / 2 + look.size)) return false;
  const glm::vec3 muzzle = look.model->baked().muzzle * look.scale;
  const Round round = round_of(*picture.scene.stage->scenario, event.type, event.weapon);
  if (round == Round::bullet && age > 0.55F) return false;
  const float calibre =
      round == Round::bullet ? 0.6F : std::clamp(look.build.radius * 0.7F, 1.2F, 3.0F);
  Effect(picture, origin + level / range * muzzle.z + glm::vec3(0, muzzle.y, 0), seed)
      .shot(round, target, age, calibre);
  const Effect landing(picture, target, seed);
  const float since_landing = age - flight_seconds(round) * 0.9F;
  if (round == Round::lobbed_shell) landing.geyser(since_landing, calibre);
  landing.impact(since_landing, round == Round::lobbed_shell ? calibre * 1.6F : calibre);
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
    if (left > 0) add_smoke(picture, wreck.figure, false, 0.85F * std::sqrt(left), left * 2 - 0.8F);
  }
  for (const Figure& figure : scene.figures) {
    if (figure.health > 0.4F) continue;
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
      if (add_event(picture, event, tick->tick, age) && ++shown == quota) break;
    }
  }
}

}  // namespace sandtable::runtime
