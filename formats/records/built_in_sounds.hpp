#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "formats/records/colour.hpp"

// The names by which missions and cutscenes call for the sounds and music that are generated.
namespace sandtable::formats {

inline constexpr auto effect_names = std::to_array<std::string_view>(
    {"rifle", "cannon", "explosion", "clash", "swish", "order", "victory", "defeat", "rocket",
     "flak", "arc", "nuke", "alarm", "ready"});

// What a faction's tune is turned into.
enum class Motif : std::uint8_t { theme, briefing, tension, battle, lament, triumph };
inline constexpr auto motif_names = std::to_array<std::string_view>(
    {"theme", "briefing", "tension", "battle", "lament", "triumph"});
inline constexpr auto idiom_names = std::to_array<std::string_view>(
    {"march", "pentatonic", "electronic", "pastoral", "lyre", "drums"});

struct PieceName {
  std::optional<Idiom> idiom;  // unset is that of the player's faction
  Motif motif = Motif::theme;
};

// A motif, an idiom, or both: "battle", "march", "march battle".
[[nodiscard]] std::optional<PieceName> piece_named(std::string_view name);
[[nodiscard]] std::optional<std::size_t> effect_named(std::string_view name);

}  // namespace sandtable::formats
