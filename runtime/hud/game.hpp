#pragma once

#include <chrono>

#include "runtime/audio/speaker.hpp"
#include "runtime/hud/commander.hpp"
#include "runtime/hud/planner.hpp"
#include "runtime/hud/ratings.hpp"
#include "runtime/match/match.hpp"

namespace sandtable::runtime {

// A match as one player sees, hears and commands it. It uses no window and no OpenGL.
class Game {
 public:
  // Points `view`, which must outlive it, at the player's units.
  Game(const std::shared_ptr<const formats::Stage>& stage, MatchOptions options, Viewpoint& view);

  // Brings the scene up to the present, and sounds what has happened since the last call.
  void update();
  // Whether the picture would go on changing with no input.
  [[nodiscard]] bool lively() const;

  [[nodiscard]] Match& match() { return match_; }
  [[nodiscard]] const Scene& scene() const { return scene_; }
  [[nodiscard]] Viewpoint& view() { return view_; }
  [[nodiscard]] Commander& commander() { return commander_; }
  [[nodiscard]] Planner& planner() { return planner_; }
  [[nodiscard]] const Ratings& ratings() const { return ratings_; }
  [[nodiscard]] bool is_arena() const { return arena_; }
  [[nodiscard]] bool over() const {
    return !arena_ && scene_.frame->outcome != sim::Outcome::undecided;
  }

  // These two return whether they took the event.
  bool pointer(const PointerEvent& event);
  bool key(const KeyEvent& event);

  // The match stands still while the menu is open.
  void show_menu(bool shown);
  [[nodiscard]] bool menu_shown() const { return menu_shown_; }
  // Doubles or halves the speed `steps` times.
  void change_speed(int steps);

 private:
  using Clock = std::chrono::steady_clock;

  [[nodiscard]] double seconds_since_end() const;

  Viewpoint& view_;
  bool arena_;
  Speaker speaker_;
  Match match_;
  Scene scene_;
  Commander commander_;
  Planner planner_;
  Ratings ratings_;
  std::optional<Clock::time_point> ended_;
  bool menu_shown_ = false, paused_before_menu_ = false;
};

}  // namespace sandtable::runtime
