#pragma once

#include "sim/world/world.hpp"

// How far an objective or a condition has come. Nothing here changes the world.
namespace sandtable::sim {

struct Measure {
  std::int32_t progress = 0, needed = 0;
  Compare compare = Compare::at_least;
  bool reached = false;
  bool hopeless = false;  // of an objective
};

// For a node that waits on a clock as well, this is what must hold meanwhile. For deny, protect
// and survive, `reached` means that they have failed.
[[nodiscard]] Measure measure(const World& world, NodeIndex index);

// It counts things that happen, and with `repeat` counts again from where it last fired.
constexpr bool counts_events(NodeKind kind) {
  return kind == NodeKind::leaves || kind == NodeKind::losses || kind == NodeKind::captured ||
         kind == NodeKind::built;
}

// It is reached by lasting for its `duration`.
constexpr bool must_last(NodeKind kind) {
  return kind == NodeKind::hold || kind == NodeKind::held_for;
}

}  // namespace sandtable::sim
