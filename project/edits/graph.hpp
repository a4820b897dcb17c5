#pragma once

#include <optional>

#include "formats/records/nodes.hpp"
#include "project/edits/records.hpp"

// Edits for a mission's graph. Change, copy and remove nodes as any other records.
namespace sandtable::project {

// Adds `node` to its mission, named for its kind if it has no name. Without a spot it goes on free
// canvas, to the right of the nodes that link to it.
[[nodiscard]] Result<RecordId> add_node(Content& content, formats::GraphNode node,
                                        std::optional<formats::Spot> spot = {});

// Adds a region named `name`, or as near to that as is free.
[[nodiscard]] Result<RecordId> add_region(Content& content, RecordId mission, std::string_view name,
                                          sim::Circle area);

// Refuses ports that do not exist or do not fit. A link that is there already changes nothing.
[[nodiscard]] Result<> link_nodes(Content& content, formats::NodeLink link, RecordId to);
[[nodiscard]] Result<> unlink_nodes(Content& content, formats::NodeLink link, RecordId to);

// Moves nodes and frames on the canvas; a frame takes its nodes along.
[[nodiscard]] Result<> move_nodes(Content& content, Ids ids, formats::Spot by);

// Puts the nodes among `ids` into a new frame.
[[nodiscard]] Result<RecordId> frame_nodes(Content& content, Ids ids, std::string_view title);

}  // namespace sandtable::project
