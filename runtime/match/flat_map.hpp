#pragma once

#include <vector>

#include "formats/base/result.hpp"
#include "formats/image/image.hpp"
#include "formats/link/stage.hpp"
#include "sim/simulation.hpp"

// A picture of a match from straight above, made without a display, for looking at crowds.
namespace sandtable::runtime {

// Where units have been.
class Trails {
 public:
  struct Stride {
    sim::Ticks tick;
    sim::Point from, to;
    sim::TeamIndex team = 0;
  };

  // Call after each tick.
  void note(const sim::Simulation& simulation);
  // Forgets what came after the simulation's present, once that has been put back.
  void rewind(const sim::Simulation& simulation);
  [[nodiscard]] const std::vector<Stride>& strides() const { return strides_; }

 private:
  std::vector<sim::UnitId> ids_;  // by row
  std::vector<sim::Point> positions_;
  std::vector<Stride> strides_;
};

// It has somewhere to go and has made next to no way for ten seconds.
[[nodiscard]] bool is_stuck(const sim::Units& units, sim::Row row);

struct FlatView {
  sim::Point north_west, south_east;  // fitted into the picture
  int width = 0, height = 0;          // pixels
};

// The whole map's ground alone.
[[nodiscard]] formats::Image draw_ground(const formats::Stage& stage, int longest_side);

// A PNG of the ground, trails, routes in white, and units, with a magenta ring on stuck ones.
[[nodiscard]] Result<Bytes> draw_flat_map(const formats::Stage& stage,
                                          const sim::Simulation& simulation, const Trails& trails,
                                          const FlatView& view);

}  // namespace sandtable::runtime
