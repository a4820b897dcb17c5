#pragma once

#include "runtime/audio/sounds.hpp"
#include "runtime/render/scene.hpp"

namespace sandtable::runtime {

struct Alert {
  static constexpr sim::Ticks lifetime = sim::seconds(6);

  sim::Ticks tick;
  sim::Point at;
  std::string text;
  bool grave = false;
};

// What has befallen the player's team that is worth turning to.
class Alerts {
 public:
  // Notes the frame's events since the tick `heard`, and gives the sound that they call for.
  std::optional<Sound> follow(const Scene& scene, sim::Ticks heard);

  // Oldest first. The last is kept however old it is.
  [[nodiscard]] const std::vector<Alert>& recent() const { return alerts_; }

 private:
  [[nodiscard]] bool is_new_fight(const sim::Event& hit, sim::Ticks tick);

  std::vector<Alert> alerts_;
  std::vector<std::pair<sim::Point, sim::Ticks>> fights_;  // and when each last drew blood
};

}  // namespace sandtable::runtime
