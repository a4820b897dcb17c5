#pragma once

#include <cstdint>
#include <vector>

namespace sandtable::runtime {

inline constexpr unsigned sample_rate = 48'000;

enum class Sound : std::uint8_t { rifle, cannon, explosion, clash, swish, order, victory, defeat };
inline constexpr std::size_t sound_count = 8;

// One playing of a sound.
struct Cue {
  Sound sound{};
  float gain = 1;
  float pan = 0;    // from -1 at the left to 1 at the right
  float pitch = 1;  // a factor on its speed
  float delay = 0;  // seconds
};

// Mono samples that peak just below 1, and begin and end in silence.
[[nodiscard]] std::vector<float> synthesise(Sound sound);

}  // namespace sandtable::runtime
