#pragma once

#include <span>
#include <vector>

#include "project/edits/graph_layout.hpp"

namespace sandtable::project {

inline constexpr formats::Spot card_gap{70, 30};

struct Arrow {
  std::size_t from = 0, to = 0;
};

// Gives each box a corner, so that arrows run left to right wherever no cycle forbids it, no two
// boxes overlap, and the whole starts at the origin. Returns the size of the whole.
formats::Spot arrange_in_layers(std::span<CanvasBox> boxes, std::span<const Arrow> arrows);

}  // namespace sandtable::project
