#pragma once

#include <array>
#include <string_view>

namespace sandtable::formats {

// In the order of sim::ObjectiveState.
inline constexpr auto objective_states =
    std::to_array<std::string_view>({"locked", "open", "met", "failed", "cancelled"});

}  // namespace sandtable::formats
