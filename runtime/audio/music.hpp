#pragma once

#include "formats/link/stage.hpp"
#include "formats/records/built_in_sounds.hpp"
#include "formats/sound/sound.hpp"

// Generated music. A theme's melody is the same in every motif; the tempo, mode and band differ.
namespace sandtable::runtime {

// That of the player's faction; or, given an idiom, of the first faction that has it.
[[nodiscard]] formats::Theme theme_of(const formats::Stage& stage,
                                      std::optional<formats::Idiom> idiom = {});

[[nodiscard]] double beats_a_minute(formats::Idiom idiom, formats::Motif motif);

// Whole bars of stereo, whose end runs into their start.
[[nodiscard]] formats::Sound compose(formats::Theme theme, formats::Motif motif);

}  // namespace sandtable::runtime
