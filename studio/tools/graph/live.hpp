#pragma once

#include <string>

#include "sim/world/mission_reports.hpp"

namespace sandtable::studio {

// What a node is doing during Play: "Watching · 2 of 3", "Fired at 1:05".
[[nodiscard]] std::string status_text(sim::NodeKind kind, const sim::NodeStatus& status,
                                      sim::Ticks now);

}  // namespace sandtable::studio
