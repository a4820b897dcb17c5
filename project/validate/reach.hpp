#pragma once

#include <map>
#include <memory>

#include "sim/nav/survey.hpp"

namespace sandtable::project::checks {

// A unit with no id stands for any number: see Prospects.
[[nodiscard]] inline std::size_t number_of(const sim::UnitSetup& unit) {
  return unit.id == sim::UnitId::none ? sim::limits::live_units : 1;
}

// Where a mission's units can get to, by the simulation's own navigation.
class Reach {
 public:
  // Units of one type that can go to the same places.
  struct Party {
    const sim::UnitSetup* first = nullptr;
    std::size_t count = 0;
    const sim::Survey* survey = nullptr;  // null for those that fly or never move
    std::uint32_t island = 0;
  };

  // Structures are obstacles only if `with_structures`.
  Reach(const sim::Scenario& scenario, bool with_structures);

  [[nodiscard]] std::vector<Party> parties(const std::vector<const sim::UnitSetup*>& units);
  [[nodiscard]] bool gets_within(const Party& party, sim::Point centre, sim::Length radius) const;

 private:
  sim::Scenario scenario_;
  std::map<std::pair<sim::MovementIndex, std::int32_t>, sim::Survey> surveys_;  // and clearance
};

}  // namespace sandtable::project::checks
