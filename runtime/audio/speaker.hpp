#pragma once

#include <thread>

#include "runtime/audio/mixer.hpp"

namespace sandtable::runtime {

// Plays cues on the default sound device. With no device it is silent, and says nothing.
class Speaker {
 public:
  // Returns at once: finding a device can take a moment, and cues wait until then.
  Speaker();

  // Call from one thread only.
  void play(const Cue& cue);

 private:
  void run(const std::stop_token& stop);

  Mixer mixer_;
  std::jthread thread_;
};

}  // namespace sandtable::runtime
