#pragma once

#include <span>
#include <string_view>

#include "project/art/sculpture.hpp"

// The palette and the styles that the generated models share, and the lists of their designs.
namespace sandtable::project {

namespace paints {
inline constexpr Pigment team{0xffffff, Finish::team}, team_dark{0xbdbdbd, Finish::team};
inline constexpr Pigment steel{0x565b62}, rubber{0x2f3033}, glass{0x35586f}, white{0xe6e4dc};
inline constexpr Pigment hazard{0xe0ac35}, concrete{0xc2bdb0}, concrete_dark{0x8f8c84};
inline constexpr Pigment timber{0xa98d5c}, leather{0x70502f}, linen{0xe2d8bd}, skin{0xd9a982};
inline constexpr Pigment bronze{0xc2923f}, rust{0x8a5a3c}, tile = mottled(0xb0573a, 0.06F);
inline constexpr Pigment lamp{0xffe2a0, Finish::glow}, spark{0x8fe6ff, Finish::glow},
    warning{0xff5038, Finish::glow};
}  // namespace paints

// The shapes that a faction favours.
enum class Idiom : std::uint8_t {
  sleek,  // facets, glass and flat roofs; among the ancients, columns and tall shields
  heavy,  // castings, brick and buttresses
  light,  // wheels, hexagons and wide eaves; among the ancients, domes and round shields
};

struct Style {
  std::string_view prefix;  // of its models' names
  Idiom idiom{};
  Pigment armour, armour_dark;  // also uniforms
  Pigment wall, wall_dark, roof, yard;
};

namespace styles {
inline constexpr Style coalition{"",         Idiom::sleek, {0xa9afb0}, {0x6f777c},
                                 {0xe4e6e4}, {0x98a1a8},   {0x7c858e}, {0x9da0a0}};
inline constexpr Style workers_union{"union_",   Idiom::heavy, {0x76805a}, {0x535c42},
                                     {0xb9b2a2}, {0x9c6248},   {0x5c5f60}, {0x938e82}};
inline constexpr Style league{"league_",  Idiom::light, {0xb8a476}, {0x80724f},
                              {0xe0cfa6}, {0x8a4a36},   {0x4f7468}, {0xab9f86}};
inline constexpr Style blue{"", Idiom::heavy, {0x7c8058}, {0x595c40}};
inline constexpr Style amber{"amber_", Idiom::sleek, {0x868a88}, {0x5a5f60}};
inline constexpr Style republic{"",         Idiom::sleek, {0x9aa0a4},   {0x70502f},
                                {0xd9d0b8}, {0x9c9482},   paints::tile, {0xa8946d}};
inline constexpr Style sea_kings{"sea_",     Idiom::light, {0xc2923f}, {0xe2d8bd},
                                 {0xf0e9d8}, {0xc4a674},   {0x4f9a98}, {0xc0ab7e}};

inline constexpr std::array modern{coalition, workers_union, league};
inline constexpr std::array companies{blue, amber};
inline constexpr std::array ancient{republic, sea_kings};
inline constexpr std::array only_one{coalition};
}  // namespace styles

// One model for each of its styles.
struct Design {
  std::string_view name;
  void (*sculpt)(Sculpture&, const Style&);
  std::span<const Style> styles = styles::only_one;
};

[[nodiscard]] std::vector<Design> soldier_designs();
[[nodiscard]] std::vector<Design> armour_designs();
[[nodiscard]] std::vector<Design> lorry_designs();
[[nodiscard]] std::vector<Design> aircraft_designs();
[[nodiscard]] std::vector<Design> base_designs();
[[nodiscard]] std::vector<Design> plant_designs();
[[nodiscard]] std::vector<Design> ancient_troop_designs();
[[nodiscard]] std::vector<Design> ancient_building_designs();
[[nodiscard]] std::vector<Design> scenery_designs();
[[nodiscard]] std::vector<Design> set_designs();
[[nodiscard]] std::vector<Design> actor_designs();

}  // namespace sandtable::project
