#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <thread>

#include "runtime/audio/mixer.hpp"

namespace sandtable::runtime {

// Plays cues on a sound device. With none it is silent and says nothing, and it takes one up
// whenever one appears or comes back.
class Speaker {
 public:
  using Fill = std::function<void(std::span<float> stereo)>;
  // Starts a device that calls `fill`, which outlives it, until the result is freed. Null is none.
  using Opener = std::function<std::shared_ptr<void>(Fill& fill)>;

  // Returns at once: finding a device can take a moment, and cues wait until then. A device that
  // asks for nothing during `patience` has gone.
  explicit Speaker(Opener open = open_default,
                   std::chrono::milliseconds patience = std::chrono::seconds(2));

  // Call from one thread only.
  void play(const Cue& cue) { mixer_.play(cue); }
  void set_volumes(float music, float effects) { mixer_.set_volumes(music, effects); }

 private:
  static std::shared_ptr<void> open_default(Fill& fill);
  void run(const std::stop_token& stop, const Opener& open, std::chrono::milliseconds patience);

  Mixer mixer_;
  std::jthread thread_;
};

}  // namespace sandtable::runtime
