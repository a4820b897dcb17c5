#pragma once

#include "formats/records/records.hpp"
#include "project/edits/records.hpp"

// Where nodes go on the canvas.
namespace sandtable::project {

inline constexpr formats::Spot card_size{220, 120};
// A frame with nodes is the box round their cards, with this much on each side and a title above.
inline constexpr std::int32_t frame_margin = 20, frame_title = 36;

struct CanvasBox {
  formats::Spot corner, size;
  [[nodiscard]] bool overlaps(const CanvasBox& other) const;
};

// `ids`, then the nodes of the frames among them.
[[nodiscard]] std::vector<RecordId> with_frame_members(const Content& content, Ids ids);

// As it is when open. A comment's is its own `canvas` and `size`.
[[nodiscard]] CanvasBox box_of(const Content& content, const formats::GraphFrame& frame);

// The left edge of the graph, below all that is in it.
[[nodiscard]] formats::Spot below_graph(const Content& content, RecordId mission);

// Clear of other cards and frames, to the right of the nodes that link to it.
[[nodiscard]] formats::Spot free_spot(const Content& content, const formats::GraphNode& node);

// Arranges the graph in layers from left to right, each frame's nodes together, with nothing
// overlapping. Given nodes, it arranges only those, clear of the rest.
[[nodiscard]] Result<> lay_out_graph(Content& content, RecordId mission, Ids only = {});

}  // namespace sandtable::project
