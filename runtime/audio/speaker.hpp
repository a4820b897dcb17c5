#pragma once

#include <atomic>
#include <thread>

#include "runtime/audio/sounds.hpp"

namespace sandtable::runtime {

class Mixer;

// Plays cues on the default sound device. With no device it is silent, and says nothing.
class Speaker {
 public:
  // Returns at once: finding a device can take a moment, and cues are dropped until then.
  Speaker();

  // Call from one thread only.
  void play(const Cue& cue);

 private:
  void run(const std::stop_token& stop);

  std::atomic<Mixer*> mixer_ = nullptr;  // it lives on the thread, until that is stopped
  std::jthread thread_;
};

}  // namespace sandtable::runtime
