#pragma once

#include <functional>

#include "formats/link/stage.hpp"
#include "sim/simulation.hpp"
#include "tests/authoring/authoring.hpp"

// Matches between AIs, on generated maps, for tests and the tournament.
namespace sandtable::tests {

struct Contestant {
  std::string faction, profile;
};

// A template's skirmish, moved to a generated map.
class DuellingGround {
 public:
  DuellingGround(const std::string& rule_set, const std::string& landscape, int map_seed);

  [[nodiscard]] std::shared_ptr<const formats::Stage> stage(const Contestant& first,
                                                            const Contestant& second) const;

 private:
  Content content_;
};

struct Bout {
  sim::Outcome outcome{};  // for team 0
  sim::Ticks length;
  std::int32_t longest_stall_seconds = 0;
};

// Until the outcome or `limit`. `each_second` may look on.
[[nodiscard]] Bout play_out(sim::Simulation& simulation, sim::Ticks limit,
                            const std::function<void()>& each_second = {});

}  // namespace sandtable::tests
