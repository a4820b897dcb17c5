#pragma once

#include "runtime/match/tape.hpp"
#include "studio/tools/workbench.hpp"

namespace sandtable::studio {

// "Won", "Lost", "Drawn" or "Undecided".
[[nodiscard]] std::string outcome_text(sim::Outcome outcome);
// "8:41  Met: hold the bridge"
[[nodiscard]] std::string milestone_text(const formats::Stage& stage,
                                         const runtime::Milestone& milestone);
// "8:41.25", which names one tick.
[[nodiscard]] std::string tick_text(sim::Ticks tick);
// Reads that, "8:41" or a number of seconds.
[[nodiscard]] Result<sim::Ticks> parse_tick(std::string_view text);
// How a match compares with the recording that it follows.
[[nodiscard]] std::string comparison_text(Source source, const runtime::Match::Timeline& timeline);

}  // namespace sandtable::studio
