#include "project/art/kit.hpp"

// Trees stand in their thousands, so each has as few triangles as will read as a tree.
namespace sandtable::project {
namespace {

using namespace paints;

constexpr Pigment bark{0x66503a}, plaster{0xe3d8bf}, stone = mottled(0x9a9284),
                                                     slate = mottled(0x666d78, 0.06F);

void add_trunk(Sculpture& model, float radius, float height) {
  model.lathe(bark, {0, 0, 0}, {{radius, 0}, {0, height}}, 4);
}

void conifer(Sculpture& model, const Style&) {
  add_trunk(model, 0.45F, 5);
  model.lathe(mottled(0x3a6340, 0.1F), {0, 1.5F, 0}, {{2.8F, 0}, {0, 5.2F}}, 7);
  model.lathe(mottled(0x427046, 0.1F), {0.05F, 3.9F, 0}, {{2.15F, 0}, {0, 4.4F}}, 6);
  model.lathe(mottled(0x4f7e4c, 0.1F), {0, 6.2F, 0.05F}, {{1.45F, 0}, {0, 3.8F}}, 5);
}

void broadleaf(Sculpture& model, const Style&) {
  add_trunk(model, 0.6F, 6);
  model.lump(mottled(0x62923f, 0.1F), {0, 5.8F, -0.3F}, {3.2F, 2.9F, 3.2F});
  model.lump(mottled(0x527f38, 0.1F), {1.8F, 4.1F, 1}, {2.2F, 1.9F, 2.2F});
  model.lump(mottled(0x5a8838, 0.1F), {-1.9F, 4.3F, 0.7F}, {2.1F, 1.8F, 2.1F});
}

void fruit_tree(Sculpture& model, const Style&) {
  add_trunk(model, 0.35F, 3.5F);
  model.lump(mottled(0x7fa548, 0.1F), {0, 3.1F, 0}, {2.3F, 1.8F, 2.3F}, 0.08F);
  for (int fruit = 0; fruit < 6; ++fruit) {
    const bool high = fruit % 2 == 0;
    const Vec2 at = on_circle(static_cast<float>(fruit) / 6) * (high ? 1.25F : 1.95F);
    model.lathe({0xd0482e}, {at.x, high ? 4.05F : 3.1F, at.y}, {{0.3F, 0}, {0, 0.45F}}, 3);
  }
}

void bush(Sculpture& model, const Style&) {
  model.lump(mottled(0x4c7536, 0.12F), {-0.4F, 1.15F, 0}, {1.7F, 1.45F, 1.6F});
  model.lump(mottled(0x5a833b, 0.12F), {0.9F, 0.85F, 0.4F}, {1.25F, 1.05F, 1.2F});
}

void rock(Sculpture& model, const Style&) {
  model.lump(stone, {0, 0.7F, 0}, {1.8F, 1.5F, 1.4F}, 0.28F);
  model.lump(stone, {1.5F, 0.1F, 0.9F}, {0.9F, 0.8F, 0.9F}, 0.28F);
  model.lump(stone, {-1.3F, -0.1F, 1}, {0.6F, 0.55F, 0.7F}, 0.28F);
}

void poplar(Sculpture& model, const Style&) {
  add_trunk(model, 0.35F, 4);
  model.lathe(mottled(0x5d8440, 0.14F), {0, 1.2F, 0},
              {{0.5F, 0}, {1.55F, 2.6F}, {1.2F, 6.5F}, {0, 10.5F}}, 6);
}

void olive_tree(Sculpture& model, const Style&) {
  model.rod(bark, {0, 0, 0}, {0.4F, 3, 0}, 0.5F, 0.2F, 4);
  model.lump(mottled(0x7d9463, 0.1F), {0.9F, 3.6F, 0.2F}, {2.2F, 1.3F, 2.1F});
  model.lump(mottled(0x6d8656, 0.1F), {-1, 3, -0.3F}, {1.8F, 1.1F, 1.8F});
}

// Six metres of it, along x.
void hedge(Sculpture& model, const Style&) {
  for (const float x : spaced(-2, 2, 3))
    model.lump(mottled(0x486f35, 0.14F), {x, 1, 0}, {1.6F, 1.3F, 1.1F});
}

void crag(Sculpture& model, const Style&) {
  model.rod(stone, {0, -0.4F, 0}, {0.4F, 5, 0.2F}, 2.3F, 0.9F, 5);
  model.rod(stone, {-1.9F, -0.4F, 0.6F}, {-2.3F, 2.8F, 0.9F}, 1.6F, 0.7F, 5);
  model.lump(stone, {2, 0.4F, 1}, {1.3F, 1.1F, 1.2F}, 0.28F);
}

// Walls under a gabled roof, with shuttered windows on each storey.
void add_dwelling(Sculpture& model, Pigment walls, Pigment roof, Plan floor, int storeys) {
  const float height = 0.6F + 2.7F * static_cast<float>(storeys), rise = floor.length * 0.42F;
  model.box(stone, {floor.x, 0, floor.z, floor.width + 0.2F, floor.length + 0.2F}, 0.6F);
  model.box(walls, floor, height);
  add_gable_roof(model, roof, walls, {floor.x, height, floor.z, floor.width, floor.length}, rise);
  model.box(stone, {floor.x + floor.width * 0.32F, height, floor.z - 0.5F, 0.9F, 0.9F}, rise + 1);
  model.around({floor.x, 0, floor.z}, 2, [&] {
    for (const float y : spaced(1.4F, height - 1.9F, storeys)) {
      for (const float x : {-floor.width * 0.3F, floor.width * 0.3F}) {
        model.panel({0x56786f}, {x, y, floor.length / 2 + 0.03F}, 1.8F, 1.25F);
        model.panel(glass, {x, y, floor.length / 2 + 0.06F}, 0.9F, 1.25F);
      }
    }
  });
  model.panel(bark, {floor.x, 0.3F, floor.z + floor.length / 2 + 0.13F}, 1.2F, 2.2F);
}

void house(Sculpture& model, const Style&) {
  add_dwelling(model, plaster, tile, {0, 0, 0, 9, 6}, 1);
  model.box(plaster, {-5.6F, 0, -0.3F, 2.2F, 3.8F}, 2.2F);
  add_gable_roof(model, tile, plaster, {-5.6F, 2.2F, -0.3F, 2.2F, 3.8F}, 1.1F);
}

void town_house(Sculpture& model, const Style&) {
  add_dwelling(model, {0xd6bd92}, slate, {0, 0, 0, 8, 6}, 2);
}

void barn(Sculpture& model, const Style&) {
  constexpr Pigment boards = mottled(0x8a6644), thatch = mottled(0xb59a58);
  model.box(boards, {0, 0, 0, 10, 6.5F}, 3);
  add_gable_roof(model, thatch, boards, {0, 3, 0, 10, 6.5F}, 3.2F);
  model.panel(rubber, {0, 0, 3.3F}, 3, 2.6F);
  model.dome(thatch, {6.8F, 0, 1.5F}, 1.5F, 2.4F, 7);
}

void church(Sculpture& model, const Style&) {
  constexpr Pigment ashlar = mottled(0xc4bba6, 0.04F);
  model.box(ashlar, {-1.5F, 0, 0, 11, 6}, 5);
  add_gable_roof(model, slate, ashlar, {-1.5F, 5, 0, 11, 6}, 3.2F);
  for (const float x : spaced(-5, 2, 3)) model.box(glass, {x, 1.8F, 0, 0.9F, 6.1F}, 2.4F);
  model.box(ashlar, {5.6F, 0, 0, 4, 4}, 11, 0.1F);
  model.around({5.6F, 0, 0}, 4, [&] { model.panel(rubber, {0, 8.4F, 1.97F}, 1, 1.8F); });
  model.box(slate, {5.6F, 11, 0, 4.4F, 4.4F}, 6.5F, 2.15F);
  model.panel(bark, {5.6F, 0, 2.03F}, 1.5F, 2.8F);
}

// Twenty metres long, along z. It is scenery: units cross by the ground under it.
void stone_bridge(Sculpture& model, const Style&) {
  model.slab(concrete_dark, {{-10, 0}, {10, 0}, {4, 0.5F}, {-4, 0.5F}}, -3, 3);
  model.both_sides([&] {
    model.slab(stone, {{-10, 0}, {10, 0}, {10, 0.8F}, {4, 1.5F}, {-4, 1.5F}, {-10, 0.8F}}, 3, 3.6F);
    for (const float z : spaced(-10, 10, 4))
      model.box(concrete, {3.4F, 0, z, 1.1F, 1.1F}, 1.8F, 0.1F);
  });
}

}  // namespace

std::vector<Design> scenery_designs() {
  return {{"conifer", conifer},
          {"broadleaf", broadleaf},
          {"fruit_tree", fruit_tree},
          {"poplar", poplar},
          {"olive_tree", olive_tree},
          {"bush", bush},
          {"hedge", hedge},
          {"rock", rock},
          {"crag", crag},
          {"house", house},
          {"town_house", town_house},
          {"barn", barn},
          {"church", church},
          {"stone_bridge", stone_bridge}};
}

}  // namespace sandtable::project
