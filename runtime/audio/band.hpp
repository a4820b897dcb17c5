#pragma once

#include <array>
#include <vector>

#include "formats/sound/sound.hpp"

namespace sandtable::runtime {

struct Instrument {
  std::array<float, 8> harmonics{1};
  float attack = 0.01F, decay = 1, sustain = 0, release = 0.1F;  // seconds, but for the level held
  float mellowing = 1;                                           // seconds, as its overtones fade
  float vibrato = 0, chorus = 0;                                 // shares of its pitch
};

struct Drum {
  float from = 0, to = 0;          // hertz of its skin
  float noise = 0, cutoff = 1000;  // its rattle's share, and that's brightness
  float decay = 0.1F;              // seconds
};

// A loop that notes are played into. What rings on past its end comes round to its start.
class Band {
 public:
  static constexpr int rate = 32'000;

  struct Place {
    double start = 0;  // seconds
    float level = 1, pan = 0;
  };

  explicit Band(double seconds);

  void play(const Instrument& instrument, float hertz, double seconds, Place place);
  void strike(const Drum& drum, const std::vector<Place>& places);
  // With a hall's echo, at this root-mean-square level, and clear of clipping.
  [[nodiscard]] formats::Sound finish(float level) &&;

 private:
  void add(const std::vector<float>& mono, Place place);

  std::vector<float> stereo_, scratch_;
};

}  // namespace sandtable::runtime
