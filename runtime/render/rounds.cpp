#include <algorithm>

#include "runtime/render/effect.hpp"

namespace sandtable::runtime {
namespace {

constexpr glm::vec3 up{0, 1, 0}, gun_smoke{0.9F, 0.88F, 0.84F};

}  // namespace

void Effect::muzzle_flash(glm::vec3 ahead, float age, float calibre) const {
  if (calibre > 1 && age < 0.9F) {
    const float life = age / 0.9F;
    for (int puff = 1; puff <= 2; ++puff) {
      ball(Shape::puff,
           ahead * calibre * static_cast<float>(puff) * (0.3F + 0.4F * life) + up * life,
           calibre * (0.3F + 0.45F * life), gun_smoke, 0.6F * (1 - life), puff);
    }
  }
  if (age >= 0.13F) return;
  streak(ahead * calibre * 2.0F, {}, std::max(calibre * scale_ * 0.5F, 2.0F), {1, 0.62F, 0.2F}, 1,
         true);
  fireball(ahead * calibre * 0.25F, calibre * 0.42F, 1, 1);
  ball(Shape::glow, ahead * calibre * 0.4F, calibre * 1.1F, flame, 0.7F - age * 4);
  picture_.shine(origin_ + ahead * calibre, calibre * 5, flame * 3.5F * (1 - age * 6));
}

void Effect::volley(Round round, glm::vec3 target, float share, int count, float spread) const {
  if (share >= 1) return;
  const glm::vec3 path = target - origin_;
  for (int index = 0; index < count; ++index) {
    const auto at = [&](float along) {
      return path * along + scatter(index) * glm::vec3(spread, 0, spread) +
             up * glm::length(path) * 0.8F * along * (1 - along);
    };
    if (round == Round::stone) return ball(Shape::puff, at(share), 0.9F, soot * 2.0F, 1);
    streak(at(share - 1.8F / std::max(glm::length(path), 1.0F)), at(share), 1.2F,
           {0.98F, 0.94F, 0.84F}, 1);
  }
}

void Effect::lightning(glm::vec3 target, float age, float width) const {
  constexpr int pieces = 12;
  if (age > 0.4F) return;
  const glm::vec3 path = target - origin_;
  const int flicker = static_cast<int>(age * 18) * pieces;
  const auto at = [&](int piece) {
    const float along = static_cast<float>(piece) / pieces;
    return path * along +
           scatter(flicker + piece) * std::sqrt(along * (1 - along)) * glm::length(path) * 0.07F;
  };
  for (int piece = 0; piece < pieces; ++piece) {
    streak(at(piece), at(piece + 1), width * 3.5F, electric, 0.5F - age);
    streak(at(piece), at(piece + 1), width, glm::vec3(1), 1 - age);
  }
  flash(age / 0.4F, 4, electric);
}

// The trail is laid in puffs, and each thins and spreads as it ages.
void Effect::rocket(glm::vec3 path, glm::vec3 bow, float head, float calibre) const {
  if (head <= 0) return;
  const auto at = [&](float share) { return path * share + bow * share * (1 - share); };
  constexpr int pieces = 12;
  for (int piece = 0; piece < pieces; ++piece) {
    const float from = static_cast<float>(piece) / pieces, old = (head - from) / 1.5F;
    if (old < 0 || old > 1) continue;
    streak(at(from), at(std::min(head, from + 1.0F / pieces)),
           std::max(scale_ * calibre * (0.1F + 0.3F * old), 1.0F), gun_smoke,
           0.6F * (1 - old) * (1 - old));
  }
  if (head >= 1) return;
  ball(Shape::glow, at(head), calibre * 0.6F, flame, 1);
  ball(Shape::glow, at(head), calibre * 0.3F, white_hot, 1);
}

void Effect::shot(Round round, glm::vec3 target, float age, float flight, float calibre) const {
  if (round == Round::arc) return lightning(target, age, std::clamp(scale_ * 0.3F, 1.5F, 3.0F));
  const glm::vec3 path = target - origin_;
  const float range = std::max(glm::length(path), 0.01F), head = age / flight + 0.08F;
  const bool lobbed = round == Round::lobbed_shell || round == Round::rockets;
  const glm::vec3 bow = range * (lobbed                    ? up * 0.5F
                                 : round == Round::missile ? scatter(8) * 0.22F
                                                           : glm::vec3(0));
  muzzle_flash(glm::normalize(path + bow + up * 0.01F), age, calibre);
  const float width = std::clamp(scale_ * calibre * 0.13F, 1.0F, 3.0F);
  const auto tracer = [&](glm::vec3 offset, float front, float length, float girth,
                          glm::vec3 colour, float alpha) {
    const auto at = [&](float share) { return offset + path * share + bow * share * (1 - share); };
    if (front > 0 && front < 1.08F)
      streak(at(std::max(front - length, 0.0F)), at(std::min(front, 1.0F)), width * girth + 1,
             colour, alpha, true);
  };
  switch (round) {
    case Round::missile: return rocket(path, bow, head, calibre);
    case Round::rockets:
      for (int index = 0; index < 4; ++index) {
        const glm::vec3 stray = scatter(index) * glm::vec3(1, 0, 1) * range * 0.04F;
        rocket(path + stray, bow + stray * 2.0F, head - 0.1F * static_cast<float>(index), calibre);
      }
      return;
    case Round::flak:
      for (const float side : {-0.8F, 0.8F})
        tracer(glm::vec3(path.z, 0, -path.x) / range * side, head + side * 0.06F, 0.1F, 1.1F,
               {1, 0.45F, 0.3F}, 1);
      return;
    case Round::lobbed_shell:
      tracer({}, head, 0.16F, 1, gun_smoke, 0.4F);
      return tracer({}, head, 0.025F, 1.8F, white_hot, 1);
    case Round::shell:
      tracer({}, head, 0.16F, 2, flame, 0.8F);
      return tracer({}, head, 0.07F, 0.9F, white_hot, 1);
    default: return tracer({}, head, 0.09F, 1, white_hot, 0.9F);
  }
}

void Effect::clash(float age, float radius) const {
  sparks(3, age * 4, 1.6F);
  ball(Shape::puff, scatter(0) * radius * 0.5F, radius * (0.4F + age * 0.4F), dust,
       0.35F - age * 0.5F);
}

void Effect::impact(Round round, float age, float calibre, bool aloft) const {
  if (age < 0) return;
  const glm::vec3 spot = scatter(0) * calibre * 0.7F;
  if (round == Round::bullet || round == Round::arrow) {
    ball(Shape::puff, spot + up * age, 0.4F + age * 1.2F, dust, 0.8F - age * 2);
    return sparks(round == Round::bullet ? 2 : 0, age * 6, 1.4F);
  }
  if (round == Round::stone) return geyser(age, calibre * 0.7F);
  if (round == Round::arc) {
    ball(Shape::puff, up * age * calibre, calibre * (0.5F + age * 0.5F), soot * 2.0F,
         0.6F - age * 0.5F);
    flash(age / 0.45F, calibre * 2, electric);
    return sparks(9, age / 0.6F, calibre * 3, electric);
  }
  if (round == Round::flak) {
    for (int burst = 0; burst < 2; ++burst) {
      const float life = (age - 0.08F * static_cast<float>(burst)) / 1.1F;
      if (life > 0)
        fireball(scatter(burst) * calibre, calibre * (0.35F + 0.35F * life), 1 - life * 6, 1 - life,
                 burst);
    }
    return;
  }
  if (round == Round::rockets && !aloft) {
    for (int burst = 0; burst < 3; ++burst) {
      const glm::vec3 place = origin_ + scatter(burst) * glm::vec3(1.6F, 0, 1.6F) * calibre;
      Effect(picture_, place, seed_ + burst + 1)
          .impact(Round::lobbed_shell, age - 0.12F * static_cast<float>(burst), calibre * 0.45F,
                  false);
    }
    return;
  }
  const float life = age / 1.1F;
  if (round == Round::lobbed_shell && !aloft) {
    dust_ring(life * 0.8F, calibre * 2, calibre * 0.7F);
    geyser(age, calibre);
  }
  for (int puff = 0; puff < 2; ++puff) {
    fireball(spot + (scatter(puff + 1) * 0.5F + up * life * 2.0F) * calibre * 0.7F,
             calibre * (0.45F + 0.5F * std::sqrt(life)), 1 - life * 2.2F,
             1.3F * (1 - life) * (1 - life), puff);
  }
  flash(life / 0.18F, calibre * 1.3F, flame);
  sparks(5, life / 0.3F, calibre * 2.4F);
}

}  // namespace sandtable::runtime
