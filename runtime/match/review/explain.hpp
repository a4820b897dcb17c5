#pragma once

#include <string>
#include <vector>

#include "formats/link/stage.hpp"
#include "sim/simulation.hpp"

namespace sandtable::runtime {

// Why a node stands as it does at the simulation's present tick, in sentences for an author: its
// own first, then those of the nodes that it waits for. It fills route caches and changes no hash.
[[nodiscard]] std::vector<std::string> explain(const formats::Stage& stage,
                                               sim::Simulation& simulation, sim::NodeIndex node);

// Its name, or failing that its kind and its number.
[[nodiscard]] std::string node_title(const formats::Stage& stage, sim::NodeIndex node);
// Its name, or failing that its type.
[[nodiscard]] std::string unit_title(const formats::Stage& stage, const sim::Units& units,
                                     sim::Row row);

}  // namespace sandtable::runtime
