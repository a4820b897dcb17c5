#pragma once

#include "formats/archive/archive.hpp"
#include "sim/world/state.hpp"

// The simulation's state as named columns.
namespace sandtable::runtime {

void write_state(formats::ArchiveWriter& archive, const sim::State& state);

// A column that this version does not know is passed over, and one that the file lacks starts as
// it does in a new match. The state is checked against the scenario.
[[nodiscard]] Result<sim::State> read_state(formats::ArchiveReader& archive,
                                            const sim::Scenario& scenario);

}  // namespace sandtable::runtime
