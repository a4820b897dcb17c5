#pragma once

#include "project/terrain/paint.hpp"

// Brush strokes. All is integer maths, so a stroke gives the same ground on every machine, and
// costs only its own area. Heights stay within sim::limits.
namespace sandtable::project {

enum class BrushShape : std::uint8_t { circle, square, diamond };

struct Brush {
  sim::Length radius = sim::metres(32);
  sim::Percent strength{50};  // 1 to 100
  sim::Percent falloff{70};   // the outer share of the radius over which the effect fades
  BrushShape shape = BrushShape::circle;
  bool operator==(const Brush&) const = default;
};

enum class BrushTool : std::uint8_t {
  raise,
  lower,
  smooth,
  flatten,     // towards the height where the stroke starts
  set_height,  // towards `height`
  terrace,     // towards steps of `height`
  noise,
  erode,
  paint,
};

struct Stroke {
  BrushTool tool = BrushTool::raise;
  Brush brush;
  sim::Length height;
  Paint paint;
  std::uint64_t seed = 1;  // of noise, and of paint's ragged edge
  // Dabs fall at equal distances along it, however finely it is sampled. A repeated point is one
  // more dab there, which is how a brush held still keeps working.
  std::vector<sim::Point> path;
  bool operator==(const Stroke&) const = default;
};

Touched apply_stroke(sim::Terrain& terrain, const Stroke& stroke, Symmetry symmetry);

// A stroke applied as it is drawn. It leaves the ground as apply_stroke(stroke()) would.
class LiveStroke {
 public:
  // The path of `settings` is ignored.
  LiveStroke(Stroke settings, Symmetry symmetry);

  Touched extend(sim::Terrain& terrain, sim::Point to);
  [[nodiscard]] const Stroke& stroke() const { return stroke_; }

 private:
  Stroke stroke_;
  Symmetry symmetry_;
  sim::Length start_height_;
  std::int64_t since_dab_ = 0;  // millimetres of path
};

// One smooth mound: exactly `by` at the corner nearest `at`, fading to nothing at `radius`.
Touched raise_mound(sim::Terrain& terrain, sim::Point at, sim::Length radius, sim::Length by,
                    Symmetry symmetry);

}  // namespace sandtable::project
