#include "project/art/designs.hpp"

namespace sandtable::project {
namespace {

using namespace paints;

constexpr int hull = 0;
constexpr Pigment brick{0xa8765c};

void add_chimney(Sculpture& model, Vec3 base, float radius, float height) {
  model.lathe(concrete, base, {{radius * 1.25F, 0}, {radius, height - 2}}, 8);
  model.lathe(team, base, {{radius, height - 2}, {radius, height - 0.7F}}, 8);
  model.lathe(white, base, {{radius, height - 0.7F}, {radius * 1.1F, height}}, 8);
  model.lathe(rubber, base, {{radius * 0.8F, height}, {radius * 0.8F, height + 0.04F}}, 8);
}

void add_cooling_tower(Sculpture& model, Vec3 base) {
  model.lathe(concrete_dark, base, {{2.9F, 0}, {2.9F, 0.8F}}, 12);
  model.lathe(white, base, {{3.1F, 0.8F}, {2.4F, 3.4F}, {2, 6}, {1.95F, 7.2F}}, 12);
  model.lathe(team, base, {{1.95F, 7.2F}, {2.05F, 8.5F}}, 12);
  model.lathe(white, base, {{2.05F, 8.5F}, {2.2F, 9.2F}}, 12);
  model.lathe(steel, base, {{1.9F, 9.2F}, {1.9F, 9.24F}}, 12);
}

void add_crates(Sculpture& model, float x, float z) {
  model.box(timber, {x, 0.3F, z, 1.3F, 1.3F}, 1.1F);
  model.box(armour, {x + 1.45F, 0.3F, z + 0.2F, 1.2F, 1.6F}, 0.8F);
  model.box(timber, {x + 0.2F, 1.4F, z, 0.9F, 0.9F}, 0.7F);
}

}  // namespace

void headquarters(Sculpture& model) {
  model.box(apron, {0, 0, 0, 18, 18}, 0.3F, 0.2F);
  model.box(concrete, {0, 0.3F, -1.5F, 15, 11}, 3.2F, 0.7F);
  model.box(team, {0, 3.5F, -1.5F, 14, 10}, 0.6F);
  model.box(roofing, {0, 4.1F, -1.5F, 13, 9}, 0.08F);
  model.box(concrete, {-2.2F, 4.1F, -2, 7, 6.4F}, 2.6F, 0.2F);
  model.box(glass, {-2.2F, 5.1F, -2, 6.95F, 6.35F}, 0.8F, 0.05F);
  model.box(concrete_dark, {-2.2F, 6.7F, -2, 3.6F, 3.6F}, 2.2F, 0.2F);
  model.block(glass, {-2.2F, 8.9F, -2, 3.8F, 3.8F}, {-2.2F, 10.3F, -2, 4.8F, 4.8F});
  model.box(team, {-2.2F, 10.3F, -2, 5.2F, 5.2F}, 0.7F, 0.6F);
  model.rod(steel, {-3.3F, 11, -3}, {-3.3F, 15, -3}, 0.12F, 0.04F, 4);
  model.box(concrete_dark, {0, 0.3F, 4.6F, 5.4F, 3}, 2.7F, 0.25F);
  model.box(team_dark, {0, 3, 4.7F, 5.6F, 3.2F}, 0.35F);
  model.box(rubber, {0, 0.3F, 5.8F, 2.8F, 0.7F}, 2.1F);
  model.box(hazard, {0, 0.3F, 7.4F, 2.8F, 0.35F}, 0.03F);
  model.both_sides([&] {
    model.box(glass, {4.9F, 1.9F, 3.45F, 2.8F, 0.5F}, 0.7F);
    model.box(glass, {6.95F, 1.9F, -1.5F, 0.5F, 6.5F}, 0.7F);
  });
  model.box(white, {4, 4.1F, 1.4F, 2.4F, 1.4F}, 0.7F, 0.05F);
  add_crates(model, -7, 6.8F);
  model.rod(white, {6.8F, 0.3F, 7}, {6.8F, 8.5F, 7}, 0.13F, 0.08F, 4);
  model.box(team, {5.5F, 6.8F, 7, 2.5F, 0.08F}, 1.5F);
  model.lathe(concrete_dark, {4, 4.1F, -3.2F}, {{1.2F, 0}, {0.4F, 1.8F}}, 6);
  const int radar = model.part("radar", hull, {4, 5.9F, -3.2F});
  model.rod(white, {4, 6.3F, -3.3F}, {4, 6.8F, -2.7F}, 0.5F, 2, 10);
  model.rod(steel, {4, 6.8F, -2.7F}, {4, 7.6F, -1.75F}, 0.12F, 0.08F, 4);
  model.animate({"idle", radar, Axis::y, 6, {0, 90, 180, 270, 360}});
}

void factory(Sculpture& model) {
  model.box(apron, {0, 0, 0, 20, 20}, 0.3F, 0.2F);
  model.box(brick, {-2, 0.3F, -1.5F, 14, 15}, 1.6F);
  model.box(concrete, {-2, 1.9F, -1.5F, 13.8F, 14.8F}, 3.9F);
  model.box(glass, {-2, 3.7F, -1.9F, 13.95F, 12}, 1.1F);
  for (const float z : {-9.0F, -4.0F, 1.0F}) {
    model.slab(concrete, {{z + 0.1F, 5.8F}, {z + 4.9F, 5.8F}, {z + 0.7F, 8}}, -8.9F, 4.9F);
    model.slab(team, {{z + 0.5F, 8.05F}, {z + 5.1F, 5.7F}, {z + 5.1F, 5.95F}, {z + 0.5F, 8.3F}},
               -9.2F, 5.2F);
    model.slab(glass, {{z + 0.1F, 6.2F}, {z + 0.52F, 7.7F}, {z + 0.9F, 6.2F}}, -8, 4);
    model.slab(white, {{z + 1.8F, 7.6F}, {z + 3, 7}, {z + 3, 7.1F}, {z + 1.8F, 7.72F}}, -7.5F,
               3.5F);
  }
  model.box(concrete_dark, {-2, 0.3F, 6.3F, 9, 1.2F}, 4.9F);
  model.box(rubber, {-2, 0.3F, 6.7F, 7, 0.5F}, 3.9F);
  model.box(hazard, {-2, 4.2F, 6.75F, 7.4F, 0.5F}, 0.45F);
  for (const float x : {-5.2F, 1.2F}) model.box(hazard, {x, 0.3F, 8.3F, 0.3F, 2.6F}, 0.03F);
  model.box(concrete_dark, {7.1F, 0.3F, -4.5F, 4.2F, 9}, 3.4F);
  model.box(roofing, {7.1F, 3.7F, -4.5F, 4.5F, 9.3F}, 0.25F);
  add_chimney(model, {7.2F, 3.9F, -6.8F}, 0.85F, 9);
  add_chimney(model, {7.2F, 3.9F, -3}, 0.85F, 7.5F);
  model.lathe(white, {7.4F, 0.3F, 2.6F}, {{1.7F, 0}, {1.7F, 3}, {0.5F, 3.7F}}, 10);
  add_crates(model, 6.2F, 7.5F);
}

void power_plant(Sculpture& model) {
  model.box(apron, {0, 0, 0, 14, 14}, 0.3F, 0.2F);
  model.both_sides([&] {
    add_cooling_tower(model, {3.4F, 0.3F, -3.2F});
    model.rod(hazard, {3, 1.6F, -1}, {3, 1.6F, 2}, 0.4F, 0.4F);
  });
  model.box(brick, {-1.2F, 0.3F, 3.8F, 9.6F, 4.6F}, 3.2F);
  model.box(glass, {-1.2F, 1.9F, 3.8F, 8, 4.72F}, 0.9F);
  model.block(team, {-1.2F, 3.5F, 3.8F, 10, 5}, {-1.2F, 4.6F, 3.8F, 10, 1.6F});
  model.box(roofing, {-1.2F, 4.6F, 3.8F, 7.5F, 1.1F}, 0.4F, 0.1F);
  for (const float z : {2.6F, 5.0F}) {
    model.box(steel, {5.3F, 0.3F, z, 1.7F, 1.6F}, 1.5F);
    model.lathe(white, {5.3F, 1.8F, z}, {{0.35F, 0}, {0.12F, 1.3F}}, 5);
  }
}

void gun_emplacement(Sculpture& model) {
  constexpr Pigment sandbag{0xb5a47c, false, 0.12F};
  model.lathe(apron, {0, 0, 0}, {{3.1F, 0}, {3, 0.25F}}, 8);
  model.lathe(concrete, {0, 0.25F, 0}, {{2.2F, 0}, {1.8F, 1.1F}}, 8);
  for (int bag = 0; bag < 10; ++bag) {
    const Vec2 from = on_circle(static_cast<float>(bag) / 10) * 2.7F;
    const Vec2 to = on_circle((static_cast<float>(bag) + 0.92F) / 10) * 2.7F;
    model.rod(sandbag, {from.x, 0.5F, from.y}, {to.x, 0.5F, to.y}, 0.42F, 0.42F, 5);
  }
  const int turret = model.part("turret", hull, {0, 1.35F, 0});
  model.lathe(steel, {0, 1.35F, 0}, {{1.3F, 0}, {1.3F, 0.2F}}, 8);
  model.block(team, {0, 1.55F, 0, 2.4F, 2.7F}, {0, 2.6F, -0.3F, 1.7F, 1.6F});
  model.box(armour, {0, 2.6F, -0.4F, 0.8F, 0.8F}, 0.2F, 0.08F);
  add_gun(model, turret, {0, 2.05F, 0.8F}, {0, 2.2F, 4}, 0.11F, 0.4F);
}

}  // namespace sandtable::project
