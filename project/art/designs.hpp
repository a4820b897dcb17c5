#pragma once

#include "project/art/sculpture.hpp"

// Each generated model, and the palette that they share.
namespace sandtable::project {

namespace paints {
inline constexpr Pigment team{0xffffff, true}, team_dark{0xbdbdbd, true};
inline constexpr Pigment armour{0x8b8d78}, armour_dark{0x64675a}, steel{0x4a4e54}, rubber{0x2c2d30};
inline constexpr Pigment glass{0x2f4d63}, lamp{0xffe9a8}, white{0xe6e4dc}, hazard{0xe0ac35};
inline constexpr Pigment concrete{0xc2bdb0}, concrete_dark{0x8f8c84}, roofing{0x6b7077};
inline constexpr Pigment apron{0x9b988e}, timber{0xa98d5c};
}  // namespace paints

void infantry(Sculpture& model);
void tank(Sculpture& model);
void artillery(Sculpture& model);
void anti_air(Sculpture& model);
void aircraft(Sculpture& model);
void truck(Sculpture& model);

void headquarters(Sculpture& model);
void factory(Sculpture& model);
void power_plant(Sculpture& model);
void gun_emplacement(Sculpture& model);

void harvester(Sculpture& model);
void drone(Sculpture& model);
void radar(Sculpture& model);
void solar_plant(Sculpture& model);
void bridge(Sculpture& model);

void spearman(Sculpture& model);
void swordsman(Sculpture& model);
void archer(Sculpture& model);
void worker(Sculpture& model);
void rider(Sculpture& model);
void catapult(Sculpture& model);
void barracks(Sculpture& model);
void tower(Sculpture& model);
void market(Sculpture& model);
void stockpile(Sculpture& model);
void wall(Sculpture& model);

void conifer(Sculpture& model);
void broadleaf(Sculpture& model);
void fruit_tree(Sculpture& model);
void bush(Sculpture& model);
void rock(Sculpture& model);
void house(Sculpture& model);

// A pair of tracks with their wheels and guards; `half_length` and `half_width` are the outside.
void add_tracks(Sculpture& model, float half_length, float half_width, int wheels);

// Adds the `barrel` and `muzzle` parts to a turret; a `spread` above zero makes it a twin gun.
void add_gun(Sculpture& model, int turret, Vec3 breech, Vec3 muzzle, float radius,
             float spread = 0);

}  // namespace sandtable::project
