#pragma once

#include "formats/pack/pack.hpp"

namespace sandtable::runtime {

// A small battle, for when no game is given.
[[nodiscard]] formats::Pack selftest_pack();

// Plays, picks, draws, saves, reloads and replays a mission with no window and no profile. It
// prints a line for each step, and stops at the first that goes wrong.
[[nodiscard]] Result<> run_selftest(const formats::Pack& pack, std::string_view mission,
                                    int threads);

}  // namespace sandtable::runtime
