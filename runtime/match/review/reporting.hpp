#pragma once

#include <array>

#include "runtime/match/report_json.hpp"
#include "runtime/match/review/batch.hpp"

// What the reports of this folder share.
namespace sandtable::runtime {

inline constexpr std::array outcomes{sim::Outcome::victory, sim::Outcome::defeat,
                                     sim::Outcome::draw, sim::Outcome::undecided};

[[nodiscard]] Json json_of(const Rate& rate);

}  // namespace sandtable::runtime
