#pragma once

#include <map>

#include "runtime/match/frame.hpp"
#include "sim/world/type_facts.hpp"

namespace sandtable::runtime {

// Whether the player's team has finished researching it.
[[nodiscard]] bool is_known(const EconomyView& economy, std::size_t technology);

// Units' figures with their faction's modifiers and, for the player's team, its research.
class Ratings {
 public:
  // The scenario must outlive it.
  Ratings(const sim::Scenario& scenario, sim::TeamIndex own);

  // Call with each frame that is shown, in order.
  void follow(std::shared_ptr<const Frame> frame);
  [[nodiscard]] sim::TypeFacts of(const UnitView& unit) const;

 private:
  const sim::Scenario& scenario_;
  sim::TeamIndex team_;
  std::vector<std::uint8_t> known_;
  std::vector<std::vector<sim::TypeFacts>> facts_;  // of each team and type
  // A unit keeps the speed that it was made with, so these are noted whenever research ends.
  std::map<sim::UnitId, sim::Speed> speeds_;
  std::shared_ptr<const Frame> frame_;
};

}  // namespace sandtable::runtime
