#pragma once

#include "sim/ai/outlook.hpp"

// What a team would have to bring about for its side to win the mission.
namespace sandtable::sim::ai {

enum class Want : std::uint8_t {
  destroy,  // the node's units, in its region if it has one
  arrive,   // enough of them in its region
  leave,
  find,
  capture,
  deny,   // its region to the enemy
  guard,  // its units
  make,
  gather,
  research,
  wait,
};

struct Wish {
  Want want{};
  const Node* node = nullptr;
  Ticks due = never;
  bool stays = false;  // it must go on holding once it holds
  bool optional = false;
  bool holds = false;
};

// For each open objective of its side. For one that is scripted or locked, and for a node that
// wins, it follows the links back to the conditions that are being waited for.
[[nodiscard]] std::vector<Wish> wishes_of(const Outlook& outlook);

[[nodiscard]] bool concerns(const Outlook& outlook, const Node& node, const Foe& foe);
[[nodiscard]] bool concerns(const Outlook& outlook, const Node& node, Row friendly);

}  // namespace sandtable::sim::ai
