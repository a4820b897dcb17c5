#pragma once

#include "runtime/hud/camera_rig.hpp"
#include "runtime/hud/commander.hpp"

namespace sandtable::runtime {

// Keeps the camera on the selection, or behind one unit that the player steers. Steering is
// ordinary orders, so it replays like any other play.
class Chase {
 public:
  Chase(const Scene& scene, Commander& commander, Viewpoint& view)
      : scene_(scene), commander_(commander), view_(view) {}

  void toggle_following();
  // Returns false unless one of the player's mobile units is selected.
  bool take_control();
  void let_go();
  [[nodiscard]] bool following() const { return following_; }
  [[nodiscard]] bool driving() const { return driven_.has_value(); }

  // Call after the commander's refresh().
  void update(double elapsed);

  CameraRig::Push steering;  // the pan keys that are down

 private:
  void drive(const Figure& figure, double elapsed);

  const Scene& scene_;
  Commander& commander_;
  Viewpoint& view_;
  bool following_ = false;
  std::optional<sim::UnitId> driven_;
  Camera before_driving_, last_;
  std::optional<sim::Ticks> ordered_at_;  // while it is under way
};

}  // namespace sandtable::runtime
