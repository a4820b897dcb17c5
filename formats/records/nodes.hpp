#pragma once

#include "formats/records/content.hpp"
#include "formats/records/fields.hpp"
#include "formats/records/records.hpp"

// Graph nodes in words. Which ports a kind has is in sim/scenario/node_rules.hpp.
namespace sandtable::formats {

// Its label, help, category and fields.
[[nodiscard]] const Variant& describe(sim::NodeKind kind);
// As scripts spell it: "reach_area".
[[nodiscard]] std::string_view name_of(sim::NodeKind kind);
// With that kind's defaults.
[[nodiscard]] GraphNode new_node(sim::NodeKind kind);

// "Open", "Met", "Failed".
[[nodiscard]] std::string_view port_label(sim::NodeKind kind, sim::Input input);
[[nodiscard]] std::string_view port_label(sim::NodeKind kind, sim::Output output);

// One line for authors: "3 trucks enter depot". What is still to be chosen reads "?".
[[nodiscard]] std::string summary_of(const Content& content, const GraphNode& node);
// What players read of an objective: its text, or if that is empty a plain statement of it.
[[nodiscard]] std::string objective_text(const Content& content, const GraphNode& node);

}  // namespace sandtable::formats
