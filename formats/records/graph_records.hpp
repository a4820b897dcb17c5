#pragma once

#include <optional>
#include <string>
#include <vector>

#include "formats/records/colour.hpp"
#include "formats/records/record.hpp"
#include "sim/scenario/mission_graph.hpp"

// A mission's graph. What each kind of node reads is in sim/scenario/mission_graph.hpp.
namespace sandtable::formats {

// On the graph's canvas, in pixels at full zoom; y runs down.
struct Spot {
  std::int32_t x = 0, y = 0;
  bool operator==(const Spot&) const = default;
};

// A whole number that nodes set and test. Each mission starts it afresh, unless it is `carried`.
struct Variable : RecordOf<Kind::variable> {
  std::int32_t initial = 0;
  bool carried = false;
};

// A box around the nodes that name it. With none, it is a comment at `canvas`.
struct GraphFrame : RecordOf<Kind::frame> {  // of a mission
  std::string title, text;
  Colour colour{96, 125, 170};
  bool collapsed = false;
  Spot canvas;
  Spot size{260, 120};
};

// Held by the node that it leads into.
struct NodeLink {
  RecordId from{};
  sim::Output output = sim::Output::then;
  sim::Input input = sim::Input::start;
  bool operator==(const NodeLink&) const = default;
};

struct GraphNode : RecordOf<Kind::node> {  // of a mission
  sim::NodeKind type = sim::NodeKind::reach_area;
  sim::TeamIndex team = 0;
  std::string text, speaker;
  sim::Importance importance = sim::Importance::primary;
  std::optional<sim::Ticks> deadline;
  bool repeat = false;
  RecordId region{};
  std::int32_t count = 0;
  sim::Ticks duration;

  // Which units it is about
  std::optional<sim::TeamIndex> target_team;
  RecordId target_type{}, target_class{}, target_group{}, target_unit{};
  sim::Build target_build = sim::Build::any;

  sim::Compare compare = sim::Compare::at_least;
  sim::Permille share;
  RecordId resource{};
  sim::Amount amount;
  RecordId variable{};
  std::int32_t value = 0;
  RecordId objective{};
  sim::ObjectiveState state = sim::ObjectiveState::met;
  sim::Difficulty difficulty = sim::Difficulty::normal;

  RecordId unit_type{}, technology{}, ability{}, surface{}, group{};
  std::optional<sim::TeamIndex> other_team;
  std::int32_t waves = 1;
  sim::AiStance stance = sim::AiStance::free;
  sim::MissionOrder order = sim::MissionOrder::attack_move;
  RecordId goal{}, route{}, victim{};  // `victim` is the placement to attack or guard

  RecordId sound{}, cutscene{};
  std::string built_in;  // a sound or piece that the player synthesises, if there is no `sound`

  std::vector<NodeLink> links;
  RecordId frame{};
  Spot canvas;  // its card's top left corner
  std::int32_t position = 0;
};

}  // namespace sandtable::formats
