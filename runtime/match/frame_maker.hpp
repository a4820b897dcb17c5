#pragma once

#include <map>
#include <optional>

#include "runtime/match/frame.hpp"
#include "sim/simulation.hpp"

namespace sandtable::runtime {

// Turns a simulation into frames for the eyes of one team and its allies, or for eyes that see
// everything.
class FrameMaker {
 public:
  explicit FrameMaker(std::optional<sim::TeamIndex> viewer, bool inspecting = false)
      : viewer_(viewer), inspecting_(inspecting) {}

  [[nodiscard]] std::optional<sim::TeamIndex> viewer() const { return viewer_; }
  [[nodiscard]] bool inspecting() const { return inspecting_; }
  void set_inspecting(bool inspecting) { inspecting_ = inspecting; }

  // Call after each tick, so that no event is missed.
  void note_events(const sim::Simulation& simulation);
  // Units' `was_at` is where the frame before this one had them.
  [[nodiscard]] Frame make(const sim::Simulation& simulation);

  // Notes the structures in view, at a tick that no frame is made of.
  void glance(const sim::Simulation& simulation);
  // After the simulation has jumped to another tick.
  void wind_to(const sim::Simulation& simulation);
  [[nodiscard]] std::vector<UnitView> remembered() const;
  void remember(std::span<const UnitView> structures);

 private:
  struct Pose {
    sim::UnitId id{};
    sim::Point at;
    sim::Angle heading;
  };

  struct Landmark {
    UnitView view;
    sim::Ticks seen, first_seen;
  };

  [[nodiscard]] std::optional<sim::SideIndex> side(const sim::Simulation& simulation) const;
  void add_units(const sim::Simulation& simulation, Frame& frame);
  void add_landmarks(const sim::Simulation& simulation, Frame& frame);
  void update_fog(const sim::Simulation& simulation);
  void update_churn(const sim::Simulation& simulation);
  void update_terrain(const sim::Simulation& simulation);

  std::optional<sim::TeamIndex> viewer_;
  bool inspecting_;
  std::map<sim::UnitId, Landmark> landmarks_;  // structures, as they were last seen
  sim::Ticks last_frame_;
  std::optional<RefusedCommand> last_refused_;
  sim::SideIndex fog_side_ = 0;
  std::vector<Pose> poses_;  // by row
  std::vector<std::shared_ptr<const TickEvents>> events_;
  std::shared_ptr<const FogView> fog_;
  std::vector<std::uint64_t> fog_viewers_;
  std::shared_ptr<const sim::Terrain> terrain_;
  std::uint64_t surface_revision_ = 0;
  std::shared_ptr<const std::vector<ChurnedCell>> churn_;
  std::int32_t churn_second_ = -1;
};

}  // namespace sandtable::runtime
