#include "project/art/designs.hpp"

// Troops and buildings of the ancient world. Troops stand in squads, so each is very light.
namespace sandtable::project {
namespace {

using namespace paints;

constexpr int hull = 0;
constexpr Pigment skin{0xd9a982}, bronze{0xc2923f}, leather{0x70502f}, linen{0xe2d8bd};
constexpr Pigment stone{0xcfc5ad, false, 0.04F}, stone_dark{0x9c9482}, tile{0xb0573a, false, 0.05F};
constexpr Pigment earth{0xa8946d};

void add_torso(Sculpture& model, float hips, Pigment hat) {
  model.block(team, {0, hips - 0.15F, 0, 0.52F, 0.36F}, {0, hips + 0.58F, 0, 0.56F, 0.3F});
  model.box(skin, {0, hips + 0.58F, 0.02F, 0.24F, 0.25F}, 0.2F);
  model.lathe(hat, {0, hips + 0.74F, 0.01F}, {{0.2F, 0}, {0.06F, 0.22F}}, 5);
  model.both_sides([&] {
    model.rod(skin, {0.33F, hips + 0.5F, 0}, {0.3F, hips + 0.2F, 0.28F}, 0.09F, 0.07F, 3);
  });
}

void add_leg(Sculpture& model, Pigment pigment, Vec3 hip, float width, int stride) {
  const int leg = model.part("leg", hull, hip);
  model.rod(pigment, hip, {hip.x, 0, hip.z}, width, width * 0.7F, 4);
  model.animate({"walk", leg, Axis::x, 0.7F, {0, stride, 0, -stride, 0}});
}

void add_legs(Sculpture& model) {
  add_leg(model, leather, {0.13F, 0.85F, 0}, 0.13F, 32);
  add_leg(model, leather, {-0.13F, 0.85F, 0}, 0.13F, -32);
}

void add_roof(Sculpture& model, Pigment pigment, Plan eaves, float rise) {
  model.block(pigment, eaves, {eaves.x, eaves.y + rise, eaves.z, eaves.width * 0.94F, 0.15F});
}

void add_banner(Sculpture& model, Vec3 foot, float height) {
  model.rod(timber, foot, foot + Vec3(0, height, 0), 0.1F, 0.07F, 4);
  model.box(team, {foot.x, foot.y + height - 2, foot.z + 0.12F, 1.3F, 0.08F}, 1.8F);
}

}  // namespace

void spearman(Sculpture& model) {
  add_torso(model, 0.9F, bronze);
  model.rod(timber, {-0.32F, 0.3F, 0.1F}, {-0.32F, 2.5F, 0.5F}, 0.04F, 0.04F, 3);
  model.rod(white, {-0.32F, 2.5F, 0.5F}, {-0.32F, 2.85F, 0.56F}, 0.07F, 0.01F, 3);
  model.rod(team_dark, {0.24F, 1.1F, 0.32F}, {0.26F, 1.1F, 0.42F}, 0.42F, 0.3F, 7);
  add_legs(model);
}

void swordsman(Sculpture& model) {
  add_torso(model, 0.9F, steel);
  model.box(team, {0, 1.84F, 0, 0.06F, 0.4F}, 0.16F);
  model.rod(white, {-0.32F, 1.1F, 0.28F}, {-0.36F, 1.6F, 0.72F}, 0.06F, 0.02F, 3);
  model.box(team_dark, {0.22F, 0.5F, 0.36F, 0.56F, 0.08F}, 0.95F);
  model.box(bronze, {0.22F, 0.9F, 0.41F, 0.18F, 0.06F}, 0.18F);
  add_legs(model);
}

void archer(Sculpture& model) {
  add_torso(model, 0.9F, leather);
  model.rod(timber, {0.28F, 1.2F, 0.52F}, {0.28F, 1.95F, 0.25F}, 0.05F, 0.025F, 3);
  model.rod(timber, {0.28F, 1.2F, 0.52F}, {0.28F, 0.45F, 0.25F}, 0.05F, 0.025F, 3);
  model.rod(linen, {0.1F, 1, -0.22F}, {-0.16F, 1.7F, -0.26F}, 0.08F, 0.11F, 4);
  add_legs(model);
}

void worker(Sculpture& model) {
  add_torso(model, 0.9F, linen);
  model.lathe(earth, {0, 1.05F, -0.34F}, {{0.16F, 0}, {0.27F, 0.55F}}, 5);
  model.rod(timber, {-0.3F, 0.9F, 0.3F}, {-0.3F, 1.75F, 0.45F}, 0.04F, 0.04F, 3);
  model.rod(steel, {-0.3F, 1.75F, 0.25F}, {-0.3F, 1.66F, 0.72F}, 0.07F, 0.02F, 3);
  add_legs(model);
}

void rider(Sculpture& model) {
  constexpr Pigment horse{0x8a5a36}, mane{0x33261c};
  model.rod(horse, {0, 1.2F, -0.85F}, {0, 1.22F, 0.75F}, 0.38F, 0.36F);
  model.rod(horse, {0, 1.25F, 0.55F}, {0, 1.95F, 1.02F}, 0.27F, 0.15F, 4);
  model.rod(horse, {0, 1.95F, 0.92F}, {0, 1.68F, 1.42F}, 0.17F, 0.1F, 4);
  model.rod(mane, {0, 1.4F, -0.85F}, {0, 0.7F, -1.2F}, 0.08F, 0.12F, 3);
  model.box(team_dark, {0, 1.05F, -0.05F, 0.84F, 0.75F}, 0.55F, 0.08F);
  add_torso(model, 1.7F, bronze);
  model.rod(timber, {-0.35F, 1.6F, -0.6F}, {-0.3F, 2.5F, 1.4F}, 0.04F, 0.03F, 3);
  for (const float z : {-0.65F, 0.55F}) {
    for (const float x : {-0.2F, 0.2F})
      add_leg(model, horse, {x, 1, z}, 0.12F, x * z > 0 ? 30 : -30);
  }
}

void catapult(Sculpture& model) {
  model.both_sides([&] {
    model.box(timber, {0.75F, 0.45F, 0, 0.26F, 3.8F}, 0.3F);
    model.rod(timber, {0.75F, 0.7F, 0.4F}, {0.75F, 2.1F, 0.4F}, 0.14F, 0.14F, 4);
    model.rod(timber, {0.75F, 0.7F, 1.7F}, {0.75F, 1.9F, 0.45F}, 0.1F, 0.1F, 4);
    for (const float z : {-1.25F, 1.25F})
      model.rod(leather, {0.9F, 0.52F, z}, {1.1F, 0.52F, z}, 0.54F, 0.5F, 8);
  });
  for (const float z : {-1.6F, 0.1F, 1.6F}) model.box(timber, {0, 0.5F, z, 1.5F, 0.3F}, 0.22F);
  model.box(team, {0, 1.75F, 0.42F, 1.9F, 0.4F}, 0.45F, 0.05F);
  model.slab(team_dark, {{1.8F, 0.75F}, {1.9F, 0.8F}, {1.15F, 1.5F}, {1.05F, 1.45F}}, -0.7F, 0.7F);
  model.rod(linen, {0, 0.7F, 0.2F}, {0, 1.7F, -1.6F}, 0.13F, 0.1F, 4);
  model.lump(stone_dark, {0, 1.95F, -1.65F}, {0.34F, 0.3F, 0.34F});
  model.part("muzzle", hull, {0, 2.3F, 0.4F});
}

void barracks(Sculpture& model) {
  model.box(earth, {0, 0, 0, 16, 16}, 0.25F, 0.2F);
  model.box(stone, {0, 0.25F, -4, 14, 6}, 3.8F);
  add_roof(model, tile, {0, 4.05F, -4, 15, 7}, 2.2F);
  model.box(team, {0, 6.1F, -4, 14.2F, 0.6F}, 0.35F);
  model.box(leather, {0, 0.25F, -1, 2.2F, 0.3F}, 2.7F);
  model.both_sides([&] {
    model.box(stone, {6.6F, 0.25F, 3, 0.8F, 8}, 2);
    model.box(stone, {4.6F, 0.25F, 6.7F, 4.8F, 0.8F}, 2);
    model.box(stone_dark, {2.4F, 0.25F, 6.7F, 1.4F, 1.4F}, 3.2F, 0.1F);
    model.box(leather, {4.2F, 2, -1, 1, 0.2F}, 1);
    model.block(team_dark, {3.6F, 0.25F, 2.6F, 3, 3.4F}, {3.6F, 2.2F, 2.6F, 0.1F, 3.4F});
    add_banner(model, {2.4F, 3.4F, 6.7F}, 3.4F);
  });
}

void tower(Sculpture& model) {
  model.box(stone_dark, {0, 0, 0, 6, 6}, 1.2F, 0.3F);
  model.box(stone, {0, 1.2F, 0, 5, 5}, 6.5F, 0.4F);
  model.box(leather, {0, 1.2F, 2.4F, 1.2F, 0.3F}, 2);
  model.box(timber, {0, 7.7F, 0, 5.6F, 5.6F}, 1.2F);
  model.both_sides([&] {
    for (const float z : {-2.4F, 2.4F}) model.box(timber, {2.4F, 8.9F, z, 0.35F, 0.35F}, 1.6F);
  });
  model.block(team, {0, 10.5F, 0, 6.2F, 6.2F}, {0, 12.6F, 0, 0.2F, 0.2F});
  model.part("muzzle", hull, {0, 9.5F, 0});
}

void market(Sculpture& model) {
  model.box(stone_dark, {0, 0, 0, 13, 13}, 0.3F, 0.2F);
  model.box(stone, {0, 0.3F, -4.6F, 11, 2.4F}, 3.4F);
  for (const float x : {-5.0F, -2.5F, 0.0F, 2.5F, 5.0F})
    model.lathe(white, {x, 0.3F, -1.6F}, {{0.34F, 0}, {0.28F, 3.4F}}, 6);
  add_roof(model, tile, {0, 3.7F, -3.5F, 12, 5.4F}, 1.6F);
  for (const float x : {-4.0F, 0.0F, 4.0F}) {
    model.box(timber, {x, 0.3F, 3.8F, 2.6F, 1.3F}, 0.9F);
    model.rod(timber, {x, 0.3F, 3}, {x, 2.6F, 3}, 0.1F, 0.1F, 4);
    add_roof(model, x == 0 ? linen : team, {x, 2.3F, 3.2F, 3.4F, 3}, 0.7F);
    model.lathe(tile, {x + 0.8F, 0.3F, 5.4F}, {{0.2F, 0}, {0.42F, 0.6F}, {0.15F, 1.1F}}, 5);
  }
}

void stockpile(Sculpture& model) {
  model.box(earth, {0, 0, 0, 10, 10}, 0.25F, 0.2F);
  model.box(timber, {0, 0.25F, -2.6F, 8, 3.4F}, 2.6F);
  add_roof(model, team, {0, 2.85F, -2.6F, 9, 4.6F}, 1.5F);
  for (const Vec2 end :
       {Vec2(-3.6F, 0.65F), {-2.8F, 0.65F}, {-2, 0.65F}, {-3.2F, 1.3F}, {-2.4F, 1.3F}}) {
    model.rod(leather, {end.x, end.y, 0.6F}, {end.x, end.y, 4.2F}, 0.42F, 0.42F);
  }
  model.box(stone, {2.8F, 0.25F, 3, 2.6F, 2}, 1);
  model.box(stone, {2.6F, 1.25F, 3, 1.3F, 1.4F}, 0.8F);
  model.lump(hazard, {0.2F, 0.6F, 1.6F}, {1, 0.8F, 1});
}

void wall(Sculpture& model) {
  model.box(stone_dark, {0, 0, 0, 4, 4}, 0.7F, 0.1F);
  model.box(stone, {0, 0.7F, 0, 3.8F, 3.8F}, 2.4F);
  model.box(team_dark, {0, 3.1F, 0, 1.2F, 1.2F}, 0.06F);
  model.both_sides([&] {
    for (const float z : {-1.4F, 1.4F}) model.box(stone, {1.4F, 3.1F, z, 1, 1}, 0.7F);
  });
}

}  // namespace sandtable::project
