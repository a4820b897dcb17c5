#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "sim/orders/command.hpp"
#include "sim/orders/refusal.hpp"
#include "sim/world/reports.hpp"

namespace sandtable::runtime {

struct UnitView {
  sim::UnitId id{};
  sim::Point at, was_at;  // after this tick and after the one before
  sim::Angle heading, was_heading;
  sim::Angle aim;  // towards its target, else its heading
  sim::TypeIndex type = 0;
  sim::TeamIndex team = 0;
  sim::OrderKind order = sim::OrderKind::stop;
  sim::Health health;
  sim::Point goal;  // where its order takes it; a maker's rally point, or where it stands
  sim::Health full_health;
  std::uint8_t conditions = 0;  // bits of sim::condition
  std::uint8_t soldiers = 1;    // of its squad, still standing
  std::uint8_t rank = 0;
  sim::TeamIndex captor = 0;
  sim::Permille morale, suppression;
  sim::Permille progress;  // of being built while it is unfinished, else of capture by `captor`
  sim::Amount load;
};

struct JobView {
  sim::UnitId maker{};
  sim::JobKind kind{};  // a unit or a technology
  std::uint16_t index = 0;
  sim::Permille progress;
};

using Offer = sim::Offer;

// The player's team.
struct EconomyView {
  sim::TeamStatus status;
  std::vector<JobView> jobs;  // each maker's in the order of its queue
  std::vector<Offer> types, technologies, abilities;
};

struct RefusedCommand {
  sim::Ticks tick;
  sim::Refusal refusal{};
};

struct TickEvents {
  sim::Ticks tick;
  std::vector<sim::Event> events;
};

// What one side knows of the map.
struct FogView {
  static constexpr std::uint8_t unexplored = 0, remembered = 1, visible = 2;

  std::int32_t width = 0, depth = 0;
  sim::Length cell_size;
  std::vector<std::uint8_t> cells;  // in rows from the north-west
};

// All that picture and sound need of one tick. It holds only what the viewing side sees.
struct Frame {
  static constexpr sim::Ticks event_memory = sim::seconds(6);

  sim::Ticks tick;
  std::vector<UnitView> units;
  // Oldest first, so effects are a function of the frame and a skipped frame loses nothing.
  std::vector<std::shared_ptr<const TickEvents>> recent_events;
  std::vector<sim::ObjectiveStatus> objectives;
  sim::Outcome outcome = sim::Outcome::undecided;
  std::vector<sim::SideIndex> sides;  // of each team, as they are now
  EconomyView economy;
  std::vector<sim::RosterEntry> roster;  // of the viewing side
  std::optional<RefusedCommand> last_refused;
  // These two keep their address while they are unchanged. No fog means that all is visible.
  std::shared_ptr<const FogView> fog;
  std::shared_ptr<const sim::Terrain> terrain;
};

}  // namespace sandtable::runtime
