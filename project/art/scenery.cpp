#include "project/art/designs.hpp"

// Trees stand in their thousands, so each has as few triangles as will read as a tree.
namespace sandtable::project {
namespace {

constexpr Pigment bark{0x66503a};

void add_trunk(Sculpture& model, float radius, float height) {
  model.lathe(bark, {0, 0, 0}, {{radius, 0}, {0, height}}, 4);
}

}  // namespace

void conifer(Sculpture& model) {
  add_trunk(model, 0.45F, 5);
  model.lathe({0x3a6340, false, 0.1F}, {0, 1.5F, 0}, {{2.8F, 0}, {0, 5.2F}}, 7);
  model.lathe({0x427046, false, 0.1F}, {0.05F, 3.9F, 0}, {{2.15F, 0}, {0, 4.4F}}, 6);
  model.lathe({0x4f7e4c, false, 0.1F}, {0, 6.2F, 0.05F}, {{1.45F, 0}, {0, 3.8F}}, 5);
}

void broadleaf(Sculpture& model) {
  add_trunk(model, 0.6F, 6);
  model.lump({0x62923f, false, 0.1F}, {0, 5.8F, -0.3F}, {3.2F, 2.9F, 3.2F});
  model.lump({0x527f38, false, 0.1F}, {1.8F, 4.1F, 1}, {2.2F, 1.9F, 2.2F});
  model.lump({0x5a8838, false, 0.1F}, {-1.9F, 4.3F, 0.7F}, {2.1F, 1.8F, 2.1F});
}

void fruit_tree(Sculpture& model) {
  add_trunk(model, 0.35F, 3.5F);
  model.lump({0x7fa548, false, 0.1F}, {0, 3.1F, 0}, {2.3F, 1.8F, 2.3F}, 0.08F);
  for (int fruit = 0; fruit < 6; ++fruit) {
    const bool high = fruit % 2 == 0;
    const Vec2 at = on_circle(static_cast<float>(fruit) / 6) * (high ? 1.25F : 1.95F);
    model.lathe({0xd0482e}, {at.x, high ? 4.05F : 3.1F, at.y}, {{0.3F, 0}, {0, 0.45F}}, 3);
  }
}

void bush(Sculpture& model) {
  model.lump({0x4c7536, false, 0.12F}, {-0.4F, 1.15F, 0}, {1.7F, 1.45F, 1.6F});
  model.lump({0x5a833b, false, 0.12F}, {0.9F, 0.85F, 0.4F}, {1.25F, 1.05F, 1.2F});
}

void rock(Sculpture& model) {
  constexpr Pigment stone{0x96928a, false, 0.08F};
  model.lump(stone, {0, 0.7F, 0}, {1.8F, 1.5F, 1.4F}, 0.28F);
  model.lump(stone, {1.5F, 0.1F, 0.9F}, {0.9F, 0.8F, 0.9F}, 0.28F);
  model.lump(stone, {-1.3F, -0.1F, 1}, {0.6F, 0.55F, 0.7F}, 0.28F);
}

void house(Sculpture& model) {
  constexpr Pigment plaster{0xe3d8bf}, stone{0x9a9284}, tile{0xb0573a, false, 0.05F};
  constexpr Pigment shutter{0x56786f};
  model.box(stone, {0, 0, 0, 9.2F, 6.2F}, 0.6F);
  model.slab(plaster, {{-3, 0.6F}, {3, 0.6F}, {3, 3.8F}, {0, 6.4F}, {-3, 3.8F}}, -4.5F, 4.5F);
  for (const float side : {-1.0F, 1.0F}) {
    model.slab(tile, {{0, 6.4F}, {3.5F * side, 3.35F}, {3.5F * side, 3.6F}, {0, 6.7F}}, -4.9F,
               4.9F);
  }
  model.box(stone, {3, 5, -0.6F, 0.9F, 0.9F}, 2.5F);
  model.box(bark, {0, 0.3F, 3, 1.2F, 0.3F}, 2.3F);
  model.both_sides([&] {
    model.box(shutter, {2.7F, 1.5F, 0, 1.9F, 6.1F}, 1.25F);
    model.box(paints::glass, {2.7F, 1.55F, 0, 0.9F, 6.2F}, 1.15F);
  });
  model.box(paints::glass, {0, 3.6F, 0, 9.1F, 0.9F}, 1.1F);
  model.slab(plaster, {{-2.2F, 0}, {1.6F, 0}, {1.6F, 2.2F}, {-0.3F, 3.3F}, {-2.2F, 2.2F}}, -6.6F,
             -4.5F);
  for (const float side : {-1.0F, 1.0F}) {
    const float eaves = 2.2F * side - 0.3F;
    model.slab(tile, {{-0.3F, 3.3F}, {eaves, 2}, {eaves, 2.2F}, {-0.3F, 3.55F}}, -6.9F, -4.5F);
  }
}

}  // namespace sandtable::project
