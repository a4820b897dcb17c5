#pragma once

#include "project/art/designs.hpp"

// Pieces that several designs are built from.
namespace sandtable::project {

// A rectangle with its corners cut off, as an outline for a prism.
[[nodiscard]] std::vector<Vec2> chamfered(Plan plan, float cut);

// A leg that swings by `stride` degrees in the "walk" clip.
void add_leg(Sculpture& model, Pigment paint, Vec3 hip, float width, int stride);

// A pair of tracks with their wheels and guards; `half_length` and `half_width` are the outside.
void add_tracks(Sculpture& model, const Style& style, float half_length, float half_width);
// An axle at each of `places` along the hull, which turns in the "drive" clip. Call it last.
void add_wheels(Sculpture& model, Pigment tyre, Pigment hub, const std::vector<float>& places,
                float half_width, float radius = 0.56F);
// Adds the `barrel` and `muzzle` parts to a turret; a `spread` above zero makes it a twin gun.
void add_gun(Sculpture& model, const Style& style, int turret, Vec3 breech, Vec3 muzzle,
             float radius, float spread = 0);
// A box of tubes that points along +z from the origin.
void add_launcher(Sculpture& model, Pigment paint, Vec3 size, int columns, int rows);
void add_aerial(Sculpture& model, Vec3 foot, float height);

inline constexpr float yard_top = 0.25F;
// The paving that a building stands on.
void add_yard(Sculpture& model, const Style& style, float side);
// Walls, windows and a roof in the style.
void add_hall(Sculpture& model, const Style& style, Plan floor, float height);
// A ridge that runs along x, with a wall of `gable` under each end.
void add_gable_roof(Sculpture& model, Pigment roof, Pigment gable, Plan eaves, float rise);
// A wide door that looks along +z.
void add_gate(Sculpture& model, const Style& style, Vec3 foot, float width, float height);
void add_chimney(Sculpture& model, const Style& style, Vec3 base, float radius, float height);
void add_stores(Sculpture& model, const Style& style, float x, float z);
// It waves in an "idle" clip of `seconds`. Call it after the hull's solids.
void add_flag(Sculpture& model, Vec3 foot, float height, float seconds);
// A dish that turns in the "idle" clip. Call it after the hull's solids.
void add_dish(Sculpture& model, Vec3 foot, float radius, float seconds);

}  // namespace sandtable::project
