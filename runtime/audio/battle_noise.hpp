#pragma once

#include "formats/link/stage.hpp"
#include "runtime/audio/sounds.hpp"
#include "runtime/match/frame.hpp"

namespace sandtable::runtime {

struct Listener {
  sim::Point at;  // on the ground
  sim::Angle facing;
  sim::Length height;
};

// The sound of the frame's shots and deaths since the tick `heard`. However great the battle, it
// gives only the few loudest of each kind.
[[nodiscard]] std::vector<Cue> battle_noise(const formats::Stage& stage, const Frame& frame,
                                            sim::Ticks heard, const Listener& listener);

}  // namespace sandtable::runtime
