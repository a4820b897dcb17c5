#pragma once

#include <string_view>

#include "sim/world/state.hpp"

namespace sandtable::sim {

// For a state that comes from a file or a peer: the name of a column that holds an index or a value
// that no match could, and that would not be safe to run. Empty if there is none. The columns whose
// lengths follow from the scenario or the number of rows must already have those lengths.
[[nodiscard]] std::string_view unsound_column(const State& state, const Scenario& scenario);

}  // namespace sandtable::sim
