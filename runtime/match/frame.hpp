#pragma once

#include <memory>
#include <optional>
#include <string_view>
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
using ChurnedCell = sim::ChurnedCell;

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

// What one AI team knows and intends.
struct MindView {
  struct Foe {
    sim::Point at;
    sim::TypeIndex type = 0;
    sim::Ticks seen;
  };
  struct Squad {
    std::string_view purpose;  // a word or two of English
    sim::Point at, goal;
    std::int32_t size = 0;
  };

  sim::TeamIndex team = 0;
  std::vector<Foe> foes;
  std::vector<Squad> squads;
  std::optional<sim::TypeIndex> saving_for;
};

struct ObjectiveView {
  sim::NodeIndex node = 0;
  sim::NodeStatus status;
  // Where the units that it is about are, of those that the side sees or it names; a few at most.
  std::vector<sim::Point> markers;
};

// All that picture and sound need of one tick. It holds only what the viewing side sees.
struct Frame {
  static constexpr sim::Ticks event_memory = sim::seconds(6);

  sim::Ticks tick;
  std::vector<UnitView> units;
  // Oldest first, so effects are a function of the frame and a skipped frame loses nothing.
  std::vector<std::shared_ptr<const TickEvents>> recent_events;
  // The viewing side's, in the graph's order, less the locked, cancelled and still hidden.
  std::vector<ObjectiveView> objectives;
  std::vector<sim::JournalEntry> journal;  // the newest, oldest first; of every side
  sim::Ending ending;
  std::vector<sim::TeamStatus> teams;  // only once there is an outcome, or while inspecting
  std::vector<std::int32_t> variables;
  // These two only while inspecting.
  std::vector<sim::NodeStatus> nodes;
  std::vector<MindView> minds;
  sim::Outcome outcome = sim::Outcome::undecided;
  std::vector<sim::SideIndex> sides;  // of each team, as they are now
  EconomyView economy;
  std::vector<sim::RosterEntry> roster;  // of the viewing side
  std::optional<RefusedCommand> last_refused;
  // These three keep their address while they are unchanged. No fog means that all is visible.
  std::shared_ptr<const FogView> fog;
  std::shared_ptr<const sim::Terrain> terrain;
  std::shared_ptr<const std::vector<ChurnedCell>> churn;  // in plain view; null if there is none
};

}  // namespace sandtable::runtime
