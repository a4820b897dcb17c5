#pragma once

#include "runtime/hud/commander.hpp"
#include "runtime/match/match.hpp"

namespace sandtable::runtime {

// What the next click on the ground will do.
struct Aim {
  enum class Kind : std::uint8_t { build, ability, rally, drop };

  Kind kind{};
  std::uint16_t index = 0;  // of the type or ability
  sim::UnitId maker = sim::UnitId::none;

  bool operator==(const Aim&) const = default;
};

// Aims and gives the commands that are not orders: sites, bridges, abilities, rally points and the
// arena's drops.
class Planner {
 public:
  Planner(Scene& scene, Match& match, Commander& commander);

  [[nodiscard]] const std::optional<Aim>& aim() const { return aim_; }
  void take_aim(Aim aim);
  // Returns whether there was one.
  bool drop_aim();
  // What it is waiting for, or empty.
  [[nodiscard]] std::string prompt() const;

  // Returns whether it took the event.
  bool pointer(const PointerEvent& event);
  // Call after the commander's refresh(). Adds ghosts, rings and the captions of troubled units.
  void decorate();

  // The selected units of the player's that make, research or spawn something.
  [[nodiscard]] std::vector<const UnitView*> makers() const;
  // Its own construction, then its queue, less the jobs that have been cancelled since the frame.
  [[nodiscard]] std::vector<JobView> jobs_of(const UnitView& maker) const;
  // `place` is among jobs_of(maker).
  void cancel(const UnitView& maker, std::size_t place);
  // Sends every team against the nearest of its enemies.
  void start_fight();

  sim::TeamIndex drop_team = 0;
  int drop_count = 10;

 private:
  struct Strike {
    sim::Point at;
    sim::Length radius;
    sim::Ticks lands;
  };

  // A site that no tick has yet taken up, as in a pause.
  struct Planned {
    sim::Ticks tick;
    Figure ghost;
  };

  struct Cancelled {
    sim::Ticks tick;
    sim::UnitId maker{};
    std::size_t place = 0;
  };

  [[nodiscard]] const sim::Scenario& rules() const { return *scene_.stage->scenario; }
  [[nodiscard]] bool aims_bridge() const;
  [[nodiscard]] sim::Directive directive_at(sim::Point at) const;
  [[nodiscard]] std::vector<sim::Point> sites_at(sim::Point at) const;
  void click(sim::Point at, bool again);
  bool rally_to(sim::Point at);
  void show_aim(sim::Point at);
  void caption_troubles();

  Scene& scene_;
  Match& match_;
  Commander& commander_;
  sim::TeamIndex team_;
  std::optional<Aim> aim_;
  std::optional<sim::Point> hover_, bridge_head_;
  std::vector<Strike> strikes_;  // the player's, on their way
  std::vector<Planned> planned_;
  std::vector<Cancelled> cancelled_;  // in a pause, many may wait for the next tick
};

}  // namespace sandtable::runtime
