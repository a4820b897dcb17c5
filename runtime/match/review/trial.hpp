#pragma once

#include <stop_token>

#include "formats/link/stage.hpp"
#include "formats/replay/replay.hpp"
#include "sim/world/reports.hpp"

// A kept run as a test: its orders are given again on today's content, and should end as they did.
namespace sandtable::runtime {

struct Expectations {
  struct Objective {
    sim::NodeIndex node = 0;
    sim::ObjectiveState state = sim::ObjectiveState::met;
  };
  // Of a group, or one unit.
  struct Survivors {
    sim::GroupIndex group = sim::no_group;
    sim::UnitId unit = sim::UnitId::none;
    std::int32_t count = 1;
  };

  sim::Outcome outcome = sim::Outcome::victory;
  sim::Ticks by;                      // it is judged then, or at the outcome if that comes first
  std::vector<Objective> objectives;  // in the order in which they should come about
  std::vector<Survivors> survivors;
};

// What the replay comes to on this stage: its outcome with a fifth more time, the objectives that
// it meets, and that each of the player's groups that an objective is about is no worse off.
[[nodiscard]] Expectations expectations_of(std::shared_ptr<const formats::Stage> stage,
                                           const formats::Replay& replay);

struct TrialResult {
  // Empty if it passed. The first is about the first objective that breaks, if any does.
  std::vector<std::string> faults;
  std::optional<sim::NodeIndex> broken;  // that objective
  sim::Outcome outcome{};
  sim::Ticks ticks;
  std::vector<bool> fired;  // by node
};

// The stage is linked with the replay's Setup. A rush adds its orders to the replay's.
[[nodiscard]] TrialResult run_trial(std::shared_ptr<const formats::Stage> stage,
                                    const formats::Replay& replay, const Expectations& expected,
                                    bool rush = false, const std::stop_token& stop = {});

}  // namespace sandtable::runtime
