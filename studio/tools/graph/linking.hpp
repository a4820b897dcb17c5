#pragma once

#include <variant>

#include "project/edits/patterns.hpp"
#include "studio/tools/graph/board.hpp"

// What may be joined to what, and what may be added.
namespace sandtable::studio {

// The port that a link dragged from `held` would join: the one that is hit, or the first on the
// card that fits. The error says why there is none.
[[nodiscard]] Result<Port> partner(const Content& content, Port held, const Hit& hit);

// The ports may come in either order.
[[nodiscard]] Edit link_edit(const Content& content, Port one, Port other);
[[nodiscard]] Edit unlink_edit(const Content& content, Port from, Port to);

// An entry of the search that adds to the graph. With neither a kind nor a pattern it is a comment.
struct Addition {
  std::string_view label, help, category;
  std::variant<std::monostate, sim::NodeKind, project::PatternKind> what;
};

// Those that match `query`, the closest first. Given a port, only those that it can be linked to.
[[nodiscard]] std::vector<Addition> additions(std::string_view query,
                                              std::optional<Port> held = {});

// Adds it to the open mission at `at`, linked to `held`, and selects it.
void add_to_graph(Session& session, const Addition& addition, std::optional<Vec> at,
                  std::optional<Port> held = {});

// Of the open mission, for the team that it most likely concerns.
[[nodiscard]] formats::GraphNode usual_node(const Session& session, sim::NodeKind kind);

// The nearest place on the canvas's grid.
[[nodiscard]] formats::Spot on_grid(Vec at);

}  // namespace sandtable::studio
