#pragma once

#include "runtime/render/arms.hpp"
#include "runtime/render/picture.hpp"

namespace sandtable::runtime {

inline constexpr glm::vec3 flame{1, 0.5F, 0.13F}, white_hot{1, 0.93F, 0.66F},
    electric{0.45F, 0.75F, 1};
inline constexpr glm::vec3 soot{0.19F, 0.18F, 0.18F}, dust{0.74F, 0.64F, 0.48F},
    earth{0.34F, 0.25F, 0.16F};

// Draws fire, smoke and rounds about one place. Ages are seconds, and sizes metres.
class Effect {
 public:
  static constexpr float explosion_seconds = 2.6F, nuke_seconds = 14;

  Effect(const Picture& picture, glm::vec3 origin, std::uint64_t seed)
      : picture_(picture),
        origin_(origin),
        seed_(seed),
        scale_(picture.lens.pixels_per_metre(glm::length(origin))) {}

  // Rounds, in rounds.cpp. Each starts at the origin.
  void muzzle_flash(glm::vec3 ahead, float age, float calibre) const;
  void shot(Round round, glm::vec3 target, float age, float flight, float calibre) const;
  // Arrows or a stone, `share` of the way there.
  void volley(Round round, glm::vec3 target, float share, int count, float spread) const;
  void lightning(glm::vec3 target, float age, float width) const;
  // What a round does where it lands.
  void impact(Round round, float age, float calibre, bool aloft) const;
  void clash(float age, float radius) const;

  // Fire and smoke, in blasts.cpp.
  void explosion(float age, float radius) const;
  // A column of earth thrown up by a shell that falls steeply.
  void geyser(float age, float calibre) const;
  void nuke(float age, float radius) const;
  // From the sky.
  void beam(float age, float radius) const;
  void storm(float age, float radius) const;
  void flash(float life, float radius, glm::vec3 colour) const;
  // A column that leans with the wind.
  void smoke(double seconds, float radius, float thickness, glm::vec3 colour) const;
  void flames(double seconds, float radius, float strength) const;
  // A ring of it that rolls outwards.
  void dust_ring(float life, float radius, float puff_radius) const;
  void sparks(int count, float life, float reach, glm::vec3 colour = flame) const;

 private:
  // From -1 to 1 across, and from 0 to 1 upwards.
  [[nodiscard]] glm::vec3 scatter(int index) const;
  void ball(Shape shape, glm::vec3 place, float radius, glm::vec3 colour, float alpha,
            int form = 0) const;
  // `heat` goes from soot at 0 to yellow at 1.
  void fireball(glm::vec3 place, float radius, float heat, float alpha, int form = 0) const {
    ball(Shape::fire, place, radius, {heat, 0, 0}, alpha, form);
  }
  // `width` is pixels.
  void streak(glm::vec3 from, glm::vec3 to, float width, glm::vec3 colour, float alpha,
              bool tracer = false) const;
  void rocket(glm::vec3 path, glm::vec3 bow, float head, float calibre) const;

  const Picture& picture_;
  glm::vec3 origin_;
  std::uint64_t seed_;
  float scale_;  // pixels a metre
};

}  // namespace sandtable::runtime
