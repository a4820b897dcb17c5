#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "formats/sound/sound.hpp"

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
  const formats::Sound* recording =
      nullptr;  // played instead of `sound`; it must outlive the mixer
  // A channel holds one sound, so a cue on it fades out the one before. Zero is no channel.
  std::uint64_t channel = 0;
  float from = 0;  // seconds into the sound
  bool loops = false;
};

// By the name of its enumerator, which is how missions call for it.
[[nodiscard]] std::optional<Sound> sound_named(std::string_view name);

// Mono samples that peak just below 1, and begin and end in silence.
[[nodiscard]] std::vector<float> synthesise(Sound sound);

}  // namespace sandtable::runtime
