#pragma once

#include <cstdint>
#include <vector>

#include "formats/sound/sound.hpp"

namespace sandtable::runtime {

inline constexpr unsigned sample_rate = 48'000;

// In the order of formats::effect_names.
enum class Sound : std::uint8_t {
  rifle,
  cannon,
  explosion,
  clash,
  swish,
  order,
  victory,
  defeat,
  rocket,
  flak,
  arc,
  nuke,
  alarm,
  ready
};
inline constexpr std::size_t sound_count = 14;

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
  bool music = false;  // it goes by the music's volume
};

// Mono samples that peak just below 1, and begin and end in silence.
[[nodiscard]] std::vector<float> synthesise(Sound sound);

}  // namespace sandtable::runtime
