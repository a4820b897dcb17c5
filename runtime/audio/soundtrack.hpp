#pragma once

#include <functional>
#include <map>

#include "runtime/audio/music.hpp"
#include "runtime/audio/sounds.hpp"

namespace sandtable::runtime {

// Turns the sounds that a mission names into cues. Cues point into it, so it must outlive the
// mixer.
class Soundtrack {
 public:
  explicit Soundtrack(std::function<void(const Cue&)> sink) : sink_(std::move(sink)) {}

  // `manner` gives all of the cue but what it plays. What cannot be found or read is silence.
  void play(const formats::Stage& stage, const formats::Audio& audio, Cue manner);
  void stop(std::uint64_t channel) { sink_({.gain = 0, .channel = channel}); }

 private:
  std::function<void(const Cue&)> sink_;
  std::map<std::uint64_t, Result<formats::Sound>> recordings_;  // by hash
  std::map<std::tuple<formats::Idiom, std::int32_t, formats::Motif>, formats::Sound> pieces_;
};

}  // namespace sandtable::runtime
