#include <algorithm>

#include "runtime/render/effect.hpp"
#include "sim/math/random.hpp"

namespace sandtable::runtime {
namespace {

constexpr glm::vec3 up{0, 1, 0};

// Quick at first, and settling at 1.
float swelling(float life) { return 1 - std::pow(1 - std::min(life, 1.0F), 4.0F); }

glm::vec3 outwards(int step, int steps) {
  const float angle =
      2 * std::numbers::pi_v<float> * static_cast<float>(step) / static_cast<float>(steps);
  return {std::sin(angle), 0, -std::cos(angle)};
}

}  // namespace

glm::vec3 Effect::scatter(int index) const {
  const std::uint64_t bits = sim::random_bits(seed_, index);
  return glm::vec3(bits & 255, (bits >> 8) & 127, (bits >> 16) & 255) / 127.5F - glm::vec3(1, 0, 1);
}

void Effect::ball(Shape shape, glm::vec3 place, float radius, glm::vec3 colour, float alpha,
                  int form) const {
  if (alpha <= 0) return;
  // Drawn from its near side, so that the ground and the unit do not cut into it.
  const glm::vec3 centre = origin_ + place;
  const float distance = glm::length(centre);
  picture_.in_air.upright(
      picture_.lens.clip(centre * std::max(1 - radius / distance, 0.5F)),
      glm::vec2(std::max(radius * picture_.lens.pixels_per_metre(distance), 1.5F)),
      {shape, as_rgba(colour, alpha), static_cast<std::uint8_t>(seed_ + form)});
}

void Effect::streak(glm::vec3 from, glm::vec3 to, float width, glm::vec3 colour, float alpha,
                    bool tracer) const {
  picture_.in_air.line(picture_.lens.clip(origin_ + from), picture_.lens.clip(origin_ + to), width,
                       as_rgba(colour, alpha), tracer);
}

void Effect::sparks(int count, float life, float reach, glm::vec3 colour) const {
  for (int spark = 0; spark < count && life < 1; ++spark) {
    const auto at = [&](float when) {
      return (scatter(spark + 16) + up * (0.5F - 0.8F * when)) * when * reach;
    };
    streak(at(life), at(life + 0.12F), 1.3F, glm::mix(white_hot, colour, life), 1 - life * life);
  }
}

void Effect::flash(float life, float radius, glm::vec3 colour) const {
  if (life < 0 || life >= 1) return;
  ball(Shape::glow, up * radius * 0.15F, radius, glm::mix(white_hot, colour, std::sqrt(life)),
       (1 - life) * 0.85F);
  picture_.shine(origin_ + up * radius * 0.5F, radius * 3, colour * 5.0F * (1 - life));
}

void Effect::dust_ring(float life, float radius, float puff_radius) const {
  const int puffs =
      radius * scale_ < 12 ? 0 : std::clamp(static_cast<int>(radius / puff_radius * 4), 6, 32);
  for (int puff = 0; puff < puffs && life < 1; ++puff) {
    ball(Shape::puff,
         outwards(puff, puffs) * radius * swelling(life) * (0.8F + 0.3F * scatter(puff).y) +
             up * puff_radius * 0.4F,
         puff_radius * (0.5F + 0.7F * life), dust, 0.8F * (1 - life * life), puff);
  }
}

void Effect::geyser(float age, float calibre) const {
  const float life = age / 1.5F;
  if (life < 0 || life >= 1) return;
  for (int clod = 0; clod < 5; ++clod) {
    const float lift = static_cast<float>(clod) * 1.9F * life * (1.25F - life);
    ball(Shape::puff, (scatter(clod) * life * 0.8F + up * lift) * calibre,
         calibre * (0.55F + 0.7F * life), glm::mix(earth, dust, life * 0.8F), 1 - life * life,
         clod);
  }
}

void Effect::explosion(float age, float radius) const {
  const float life = age / explosion_seconds, swell = swelling(life * 1.5F);
  if (life < 0 || life >= 1) return;
  const int puffs = radius * scale_ > 8 ? 8 : 2;
  dust_ring(life * 1.6F, radius * 2.4F, radius * 0.8F);
  for (int puff = 0; puff < puffs; ++puff) {
    // The last drawn are the core, which burns longest.
    const float outer = 1 - static_cast<float>(puff + 1) / static_cast<float>(puffs);
    const glm::vec3 place =
        scatter(puff) * swell * (0.35F + 0.85F * outer) + up * (0.4F + 1.9F * life);
    fireball(place * radius, radius * (0.4F + 0.65F * swell), 1.05F - life * (1.7F + 2.6F * outer),
             std::min(1.0F, 1.8F * (1 - life)), puff);
  }
  for (int shard = 0; shard < puffs && life < 0.45F; ++shard) {
    const float flown = life / 0.45F;
    const glm::vec3 place =
        (scatter(shard + 32) + up * (1.1F - 1.5F * flown)) * flown * radius * 3.4F;
    fireball(place, radius * 0.16F, 0.7F - flown, 1, shard);
  }
  flash(life / 0.2F, radius * 2.6F, flame);
  sparks(puffs + 2, life / 0.3F, radius * 4);
}

void Effect::nuke(float age, float radius) const {
  const float life = age / nuke_seconds;
  if (life < 0 || life >= 1) return;
  const float rise = swelling(life * 1.3F), left = std::min(1.0F, 3 * (1 - life)),
              heat = 1.1F - life * 2.1F;
  const float top = radius * 0.85F * rise, cap = radius * (0.1F + 0.2F * rise);
  dust_ring(life * 1.7F, radius, radius * 0.14F);
  for (int puff = 0; puff < 10; ++puff) {
    const float along = static_cast<float>(puff) / 10;
    fireball(up * top * along + scatter(puff) * radius * 0.025F,
             radius * (0.085F + 0.3F * (along - 0.55F) * (along - 0.55F)),
             heat * (0.35F + 0.65F * along), left, puff);
  }
  dust_ring(life, radius * 0.26F, radius * 0.15F);
  // The cap is two rings that roll outwards, each drawn from its far side to its near.
  const glm::vec3 away = glm::normalize(glm::vec3(origin_.x, 0, origin_.z + 1e-3F)),
                  side(away.z, 0, -away.x);
  for (const int ring : {0, 1}) {
    const int puffs = ring == 0 ? 14 : 6;
    for (int puff = 0; puff < puffs; ++puff) {
      const glm::vec3 round = outwards(puff % 2 == 0 ? puff / 2 : -(puff + 1) / 2, puffs);
      const glm::vec3 place = (side * round.x - away * round.z) * cap * (ring == 0 ? 1 : 0.45F);
      fireball(
          place + up * (top + cap * (0.4F * static_cast<float>(ring) + 0.15F * scatter(puff).y)),
          cap * 0.6F, heat + 0.12F - 0.14F * static_cast<float>(ring) - 0.35F * scatter(puff + 9).y,
          left, puff + ring);
    }
  }
  flash(age / 1.1F, radius * 1.6F, white_hot);
  picture_.shine(origin_ + up * top * 0.6F, radius * 2, flame * 3.0F * std::max(heat, 0.0F));
}

void Effect::beam(float age, float radius) const {
  explosion(age * 0.7F - 0.1F, radius * 0.22F);
  dust_ring(age / 3, radius, radius * 0.18F);
  if (age >= 1.1F) return;
  const float left = 1 - age / 1.1F,
              height = std::min(radius * 5, -origin_.y * 0.9F + radius * 0.2F);
  for (const float width : {0.3F, 0.17F, 0.08F})
    streak({}, up * height, radius * width * scale_ * left, width < 0.1F ? glm::vec3(1) : electric,
           0.085F / width);
  flash(1 - left, radius * 0.3F, electric);
}

void Effect::storm(float age, float radius) const {
  const float strength = std::min({age, (5.8F - age) / 1.5F, 1.0F}), height = radius * 0.55F;
  for (int drop = 0; drop < 90; ++drop) {
    const glm::vec3 spot = scatter(drop + 40);
    const glm::vec3 place = glm::vec3(spot.x, 0, spot.z) * radius * 0.7F +
                            up * height * (1 - glm::fract(age * 1.6F + spot.y));
    streak(place, place + up * height * 0.1F, 1, {0.75F, 0.84F, 0.95F}, 0.55F * strength);
  }
  const Effect bolt(picture_, origin_ + up * height, seed_ + static_cast<std::uint64_t>(age));
  if (strength == 1)
    bolt.lightning(origin_ + bolt.scatter(0) * glm::vec3(1, 0, 1) * radius * 0.5F, glm::fract(age),
                   2);
  for (int cloud = 0; cloud < 14; ++cloud) {
    ball(Shape::puff, scatter(cloud) * glm::vec3(0.55F, 0.1F, 0.55F) * radius + up * height,
         radius * 0.33F, {0.36F, 0.4F, 0.47F}, 0.6F * strength, cloud);
  }
}

void Effect::smoke(double seconds, float radius, float thickness, glm::vec3 colour) const {
  const int puffs = radius * scale_ > 5 ? 8 : 4;
  const double phase = seconds * 0.2 * puffs + static_cast<double>(seed_ % 64) / 8;
  // The oldest first, so that the column hides its own far end.
  for (int order = puffs - 1; order >= 0; --order) {
    const int puff = static_cast<int>(std::fmod(phase, 1e6)) - order;
    const auto life = static_cast<float>((glm::fract(phase) + order) / puffs);
    const glm::vec3 place =
        glm::vec3(2.6F * life * life, 5.6F * life, -0.8F * life) + scatter(puff) * 0.4F * life;
    ball(Shape::puff, place * radius, radius * (0.5F + 1.2F * life),
         glm::mix(colour, glm::vec3(0.6F), life * 0.45F),
         thickness * std::min(life * 10, 1.0F) * (1 - life * life), puff);
  }
}

void Effect::flames(double seconds, float radius, float strength) const {
  for (int tongue = 0; tongue < 5; ++tongue) {
    const auto life = static_cast<float>(
        glm::fract(seconds * 1.3 + tongue / 5.0 + static_cast<double>(seed_ % 16) / 16));
    const glm::vec3 foot = scatter(tongue) * glm::vec3(0.45F, 0, 0.45F);
    fireball((foot * (1 - life) + up * life * 2.0F) * radius, radius * (0.75F - 0.4F * life),
             0.95F - 0.65F * life, std::min({strength, life * 6, (1 - life) * 3}), tongue);
  }
  const auto flicker = static_cast<float>(std::sin(seconds * 17 + static_cast<double>(seed_ % 64)));
  picture_.shine(origin_ + up * radius, radius * 5,
                 flame * std::min(strength, 1.0F) * (2 + 0.4F * flicker));
}

}  // namespace sandtable::runtime
