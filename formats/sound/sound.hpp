#pragma once

#include <vector>

#include "formats/base/bytes.hpp"
#include "formats/base/result.hpp"

namespace sandtable::formats {

struct Sound {
  int rate = 0;                // frames a second
  int channels = 0;            // one or two
  std::vector<float> samples;  // interleaved, from -1 to 1

  [[nodiscard]] double seconds() const {
    return static_cast<double>(samples.size()) / channels / rate;
  }
};

inline constexpr int longest_sound_s = 1800;

// Reads a WAV, OGG or FLAC file, or another that libsndfile knows.
[[nodiscard]] Result<Sound> decode_sound(ByteView file);

// 16 bits a sample.
[[nodiscard]] Bytes encode_wav(const Sound& sound);

}  // namespace sandtable::formats
