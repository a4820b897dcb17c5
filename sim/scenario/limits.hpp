#pragma once

#include <cstddef>

#include "sim/math/units.hpp"

// Inside these limits no arithmetic in the simulation overflows. Whoever builds a Scenario
// refuses content beyond them.
namespace sandtable::sim::limits {

inline constexpr std::int32_t map_cells = 4096;  // each way
inline constexpr Length map_extent = metres(1'000'000);
inline constexpr Length smallest_cell{100};
inline constexpr Length largest_cell = metres(200'000);
inline constexpr Length height = metres(100'000);  // above or below zero

inline constexpr std::size_t teams = 16;
inline constexpr std::size_t live_units = 262'144;
inline constexpr std::size_t surfaces = 256;
inline constexpr std::size_t movement_classes = 256;
inline constexpr std::size_t unit_types = 4096;
inline constexpr std::size_t weapons_per_unit = 4;
inline constexpr std::size_t unit_classes = 255;
inline constexpr std::size_t resources = 8;
inline constexpr std::size_t factions = 255;
inline constexpr std::size_t technologies = 4096;
inline constexpr std::size_t abilities = 256;
inline constexpr std::size_t ranks = 32;
inline constexpr std::size_t nodes = 20'000;
inline constexpr std::size_t groups = 65'535;
inline constexpr std::size_t journal = 256;    // the newest entries are kept
inline constexpr std::size_t queued_jobs = 8;  // for each maker

inline constexpr Health health{1'000'000'000};  // also damage
inline constexpr Speed speed{50'000};           // 1,000 m/s
inline constexpr Length radius = metres(200);
inline constexpr Length range = metres(20'000);  // also sight
inline constexpr Ticks duration = seconds(1'000'000);
inline constexpr Percent cheapest_surface{10};
inline constexpr Percent dearest_surface{1000};
inline constexpr Percent slope{10'000};
inline constexpr Permille factor{10'000};         // any Permille, above or below zero
inline constexpr Amount amount{1'000'000'000};    // also the most that a team can hold
inline constexpr std::int32_t count = 1'000'000;  // any plain number: supply, power, kills, tier
inline constexpr std::int32_t variable = 1'000'000'000;  // above or below zero
inline constexpr std::int32_t wave = 10'000;             // units that one spawn brings at a time
inline constexpr std::int32_t soldiers = 200;
inline constexpr std::int32_t bridge_blocks = 256;

}  // namespace sandtable::sim::limits
