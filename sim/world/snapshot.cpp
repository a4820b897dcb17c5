#include "sim/world/snapshot.hpp"

#include <cstring>

#include "sim/math/hasher.hpp"

namespace sandtable::sim {
namespace {

// A member that is missing from the lists fails here.
constexpr std::size_t listed_bytes() {
  std::size_t bytes = 0;
  const auto count = [&](const char*, auto member) { bytes += sizeof(State{}.*member); };
  for_each_table(count);
  for_each_unit_column([&](const char*, auto member) { bytes += sizeof(Units{}.*member); });
  return bytes;
}
static_assert(listed_bytes() == sizeof(State));

// Calls `visit(name, is_per_unit, column of each state...)`.
template <class Visit, class... States>
void for_each_column(Visit visit, const States&... states) {
  for_each_unit_column(
      [&](const char* name, auto member) { visit(name, true, states.units.*member...); });
  for_each_table([&](const char* name, auto member) { visit(name, false, states.*member...); });
}

template <class Value>
std::optional<std::size_t> first_unequal(const std::vector<Value>& a, const std::vector<Value>& b) {
  const std::size_t shared = std::min(a.size(), b.size());
  for (std::size_t row = 0; row < shared; ++row) {
    if (std::memcmp(&a[row], &b[row], sizeof(Value)) != 0) return row;
  }
  return a.size() == b.size() ? std::nullopt : std::optional(shared);
}

}  // namespace

std::uint64_t hash_of(const State& state) {
  Hasher hasher;
  for_each_column([&](const char*, bool, const auto& column) { hasher.add(column); }, state);
  return hasher.value();
}

std::optional<Divergence> first_difference(const State& a, const State& b) {
  std::optional<Divergence> found;
  const Units& longer = a.units.rows() >= b.units.rows() ? a.units : b.units;
  for_each_column(
      [&](const char* name, bool per_unit, const auto& in_a, const auto& in_b) {
        if (found) return;
        if (const auto row = first_unequal(in_a, in_b)) {
          found = Divergence{a.tick(), name, per_unit ? longer.id[*row] : UnitId::none, *row};
        }
      },
      a, b);
  return found;
}

std::size_t bytes_of(const State& state) {
  std::size_t bytes = 0;
  for_each_column(
      [&](const char*, bool, const auto& column) { bytes += std::span(column).size_bytes(); },
      state);
  return bytes;
}

}  // namespace sandtable::sim
