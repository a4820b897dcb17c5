#include "runtime/match/state_columns.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <map>

#include "sim/simulation.hpp"
#include "sim/world/soundness.hpp"

namespace sandtable::runtime {
namespace {

static_assert(std::endian::native == std::endian::little,
              "columns are stored as they lie in memory");

// Their lengths follow from the scenario, and the simulation indexes them unchecked.
constexpr auto fixed_tables = std::to_array<std::string_view>(
    {"counters", "outcome", "ending", "nodes", "node_marks", "variables", "permits", "teams",
     "minds", "researched", "licensed", "ready_at", "tallies", "fog_visible", "fog_explored",
     "fog_viewers"});

struct Column {
  std::size_t width = 0;  // bytes in a row
  Bytes bytes;
};

// Calls `visit(name, column)` for the tables, and then for the units' columns, `id` first.
template <class State, class Visit>
void for_each_column(State& state, Visit visit) {
  sim::for_each_table(
      [&](const char* name, auto member) { visit(std::string(name), state.*member); });
  sim::for_each_unit_column([&](const char* name, auto member) {
    visit(std::string("units.") + name, state.units.*member);
  });
}

// The sizes of a new match, without the cost of placing its units.
sim::State empty_state(const sim::Scenario& scenario) {
  auto bare = std::make_shared<sim::Scenario>(scenario);
  bare->units.clear();
  return sim::Simulation(std::move(bare), 0).state();
}

}  // namespace

void write_state(formats::ArchiveWriter& archive, const sim::State& state) {
  for_each_column(state, [&]<class Row>(const std::string& name, const std::vector<Row>& rows) {
    archive.text(name);
    archive.integer(sizeof(Row));
    archive.bytes({reinterpret_cast<const std::uint8_t*>(rows.data()), rows.size() * sizeof(Row)});
  });
  archive.text("");
}

Result<sim::State> read_state(formats::ArchiveReader& archive, const sim::Scenario& scenario) {
  std::map<std::string, Column> columns;
  for (std::string name = archive.text(); !name.empty(); name = archive.text())
    columns[name] = {static_cast<std::size_t>(archive.integer()), archive.bytes()};

  sim::State state = empty_state(scenario);
  std::string misfit;
  for_each_column(state, [&]<class Row>(const std::string& name, std::vector<Row>& rows) {
    const bool of_units = name.starts_with("units.") && name != "units.id";
    const std::size_t expected = of_units ? state.units.rows() : rows.size();
    const auto found = columns.find(name);
    if (found == columns.end()) return rows.resize(expected);
    const auto& [width, bytes] = found->second;
    const bool fixed = of_units || std::ranges::count(fixed_tables, name) > 0;
    if (width != sizeof(Row) || bytes.size() % width != 0 ||
        (fixed && bytes.size() / width != expected)) {
      misfit = name;
      return;
    }
    rows.resize(bytes.size() / width);
    if (!bytes.empty()) std::memcpy(static_cast<void*>(rows.data()), bytes.data(), bytes.size());
  });
  if (!misfit.empty())
    return fail("its column '{}' does not fit its mission in this version of Sandtable", misfit);
  if (const std::string_view column = sim::unsound_column(state, scenario); !column.empty())
    return fail("the match is damaged: '{}' holds something out of range", column);
  return state;
}

}  // namespace sandtable::runtime
