#pragma once

#include <algorithm>

#include "runtime/render/arms.hpp"
#include "runtime/render/light.hpp"
#include "runtime/render/picture.hpp"
#include "sim/math/random.hpp"

namespace sandtable::runtime {

inline constexpr glm::vec3 flame{1, 0.5F, 0.13F}, white_hot{1, 0.93F, 0.66F};
inline constexpr glm::vec3 soot{0.17F, 0.16F, 0.16F}, dust{0.72F, 0.63F, 0.48F},
    earth{0.3F, 0.22F, 0.14F};

// Draws fire, smoke and rounds about one place. Ages are seconds, and sizes metres.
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

  // Arrows or stones that start at the origin, and are `share` of the way there.
  void volley(Round round, glm::vec3 target, float share, int count, float spread) const {
    if (share >= 1) return;
    const glm::vec3 path = target - origin_;
    for (int index = 0; index < count; ++index) {
      const auto at = [&](float along) {
        return path * along + scatter(index) * glm::vec3(spread, 0, spread) +
               glm::vec3(0, glm::length(path) * 0.8F * along * (1 - along), 0);
      };
      if (round == Round::stone) return ball(Shape::puff, at(share), 0.9F, soot * 2.0F, 1);
      const float tail = share - 1.8F / std::max(glm::length(path), 1.0F);
      picture_.in_air.line(picture_.lens.clip(origin_ + at(tail)),
                           picture_.lens.clip(origin_ + at(share)), 1.2F, {250, 240, 214});
    }
  }

  void clash(float age, float radius) const {
    if (age < 0.25F) sparks(3, age * 4, 1.6F);
    if (age < 0.7F)
      ball(Shape::puff, scatter(0) * radius * 0.5F, radius * (0.5F + age * 0.5F), dust,
           0.4F - age * 0.55F);
  }

  // A round that starts at the origin, and takes `flight` seconds.
  void shot(Round round, glm::vec3 target, float age, float flight, float calibre) const {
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
    const float head = age / flight + 0.08F;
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
          std::clamp(1.3F - life * (1.7F + static_cast<float>(puffs - puff) * 0.4F), 0.0F, 1.0F);
      const glm::vec3 colour = glm::mix(soot, glm::mix(flame, white_hot, heat * heat * 0.6F),
                                        std::min(heat * 1.6F, 1.0F));
      ball(Shape::puff, (drift * (0.4F + swell) + glm::vec3(0, 1.5F * life, 0)) * radius,
           radius * (0.55F + 0.6F * swell), colour, std::min(1.0F, 1.7F * (1 - life)) * 0.9F, puff);
    }
    if (life < 0.55F)
      ball(Shape::glow, {0, radius * (0.5F + life), 0}, radius * 1.5F, flame, 1 - life / 0.55F);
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

}  // namespace sandtable::runtime
