#include "project/art/designs.hpp"

// The machines and structures that keep a modern army going.
namespace sandtable::project {
namespace {

using namespace paints;

constexpr int hull = 0;

}  // namespace

// Blocks meet on any side, so it has posts at its corners but no rails.
void bridge(Sculpture& model) {
  constexpr Pigment plank{0xa98d5c, false, 0.1F};
  model.box(steel, {0, 0.5F, 0, 7.9F, 7.9F}, 0.35F);
  for (int index = 0; index < 8; ++index)
    model.box(plank, {0, 0.85F, static_cast<float>(index) - 3.5F, 8, 1}, 0.15F);
  model.both_sides([&] {
    for (const float z : {-3.7F, 3.7F}) {
      model.box(concrete_dark, {3.7F, 0, z, 0.6F, 0.6F}, 1.5F);
      model.box(team, {3.7F, 1.5F, z, 0.6F, 0.6F}, 0.2F, 0.1F);
    }
  });
}

void radar(Sculpture& model) {
  model.box(apron, {0, 0, 0, 10, 10}, 0.3F, 0.2F);
  model.box(concrete, {0, 0.3F, 0.8F, 8, 6}, 2.6F, 0.4F);
  model.box(team, {0, 2.9F, 0.8F, 7.4F, 5.4F}, 0.4F);
  model.box(rubber, {2, 0.3F, 3.6F, 1.4F, 0.5F}, 1.9F);
  model.lathe(white, {-3, 0.3F, -3.4F}, {{1.1F, 0}, {1.3F, 1.2F}, {0.9F, 2.1F}, {0, 2.5F}}, 8);
  model.box(concrete_dark, {0, 3.3F, 0.3F, 2.4F, 2.4F}, 3.4F, 0.7F);
  const int dish = model.part("dish", hull, {0, 6.7F, 0.3F});
  model.rod(white, {0, 7.4F, 0}, {0, 8.1F, 1}, 0.6F, 3, 10);
  model.rod(steel, {0, 8.1F, 1}, {0, 9.3F, 2.7F}, 0.15F, 0.1F, 4);
  model.animate({"idle", dish, Axis::y, 4, {0, 90, 180, 270, 360}});
}

void solar_plant(Sculpture& model) {
  constexpr Pigment cell{0x27406e, false, 0.12F};
  model.box(apron, {0, 0, 0, 14, 14}, 0.3F, 0.2F);
  for (const float z : {-6.0F, -2.8F, 0.4F}) {
    model.box(steel, {0, 0.3F, z + 0.6F, 12, 0.25F}, 1.2F);
    for (const float x : {-6.2F, -2.0F, 2.2F}) {
      model.slab(cell, {{z, 1.9F}, {z + 2.6F, 0.7F}, {z + 2.6F, 0.85F}, {z, 2.05F}}, x, x + 4);
    }
  }
  model.box(concrete, {-3, 0.3F, 5.1F, 6, 2.6F}, 2.2F);
  model.box(team, {-3, 2.5F, 5.1F, 6.4F, 3}, 0.4F, 0.1F);
  for (const float x : {2.5F, 5.0F}) model.box(team_dark, {x, 0.3F, 5.2F, 1.7F, 1.7F}, 1.4F, 0.1F);
}

void harvester(Sculpture& model) {
  add_tracks(model, 2.8F, 1.9F, 4);
  model.box(armour, {0, 0.5F, 0, 2.5F, 5.2F}, 1);
  model.block(team, {0, 1.5F, -1.1F, 2.4F, 2.8F}, {0, 2.9F, -1.2F, 3.4F, 3.6F});
  model.lump({0x9a7b4a, false, 0.12F}, {0, 2.85F, -1.2F}, {1.4F, 0.55F, 1.5F});
  model.box(hazard, {0, 1.5F, 1.5F, 2, 1.5F}, 0.5F);
  model.block(glass, {0, 2, 1.5F, 1.95F, 1.45F}, {0, 2.6F, 1.4F, 1.7F, 1.1F});
  model.box(hazard, {0, 2.6F, 1.4F, 1.8F, 1.2F}, 0.12F);
  const int drum = model.part("drum", hull, {0, 0.75F, 3.4F});
  model.rod(steel, {-1.8F, 0.75F, 3.4F}, {1.8F, 0.75F, 3.4F}, 0.72F, 0.72F, 5);
  model.animate({"idle", drum, Axis::x, 1.5F, {0, 90, 180, 270, 360}});
}

void drone(Sculpture& model) {
  model.slab(armour, {{-1.6F, 0.3F}, {-0.8F, 0}, {1.4F, 0}, {2, 0.25F}, {1.2F, 0.65F}}, -0.28F,
             0.28F);
  model.box(team, {0, 0.4F, 0.2F, 5, 0.75F}, 0.1F, 0.05F);
  model.box(team_dark, {0, 0.3F, -1.4F, 1.8F, 0.45F}, 0.08F);
  model.both_sides([&] {
    model.slab(team_dark, {{-1.1F, 0.35F}, {-1.65F, 0.35F}, {-1.8F, 1}}, 0.85F, 0.92F);
    model.rod(white, {1.1F, 0.25F, -0.3F}, {1.1F, 0.25F, 1}, 0.11F, 0.06F, 4);
  });
  model.part("muzzle", hull, {0, 0.1F, 1.8F});
}

}  // namespace sandtable::project
