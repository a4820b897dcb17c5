#pragma once

#include <optional>
#include <string>

#include "sim/world/state.hpp"

namespace sandtable::sim {

[[nodiscard]] std::uint64_t hash_of(const State& state);

// The first place where two states differ.
struct Divergence {
  Ticks tick;
  std::string field;
  UnitId unit = UnitId::none;  // none for a field that is not a unit's
  std::size_t row = 0;
};

[[nodiscard]] std::optional<Divergence> first_difference(const State& a, const State& b);

// The memory that a copy takes.
[[nodiscard]] std::size_t bytes_of(const State& state);

}  // namespace sandtable::sim
