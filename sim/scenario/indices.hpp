#pragma once

#include <array>
#include <cstdint>

#include "sim/scenario/limits.hpp"

namespace sandtable::sim {

using TeamIndex = std::uint8_t;
using SideIndex = std::uint8_t;  // below limits::teams; teams on one side are allies
using MovementIndex = std::uint8_t;
using TypeIndex = std::uint16_t;
using ClassIndex = std::uint8_t;  // a family of types, which modifiers and weapons can single out
using ResourceIndex = std::uint8_t;
using FactionIndex = std::uint8_t;
using TechnologyIndex = std::uint16_t;
using AbilityIndex = std::uint8_t;
using NodeIndex = std::uint32_t;
using RegionIndex = std::uint32_t;
using RouteIndex = std::uint32_t;
using VariableIndex = std::uint32_t;
using GroupIndex = std::uint16_t;  // counted from one

inline constexpr GroupIndex no_group = 0;

// A unit's permanent identity: its placement's id, or a hash of its maker and ordinal.
enum class UnitId : std::uint64_t { none = 0 };

// So much of each resource. In rules, none is negative.
using Goods = std::array<Amount, limits::resources>;

}  // namespace sandtable::sim
