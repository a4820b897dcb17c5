#include "project/art/kit.hpp"

namespace sandtable::project {
namespace {

using namespace paints;

constexpr float ground = yard_top;

// Tiles and a pediment, or a terrace and a dome.
void add_house(Sculpture& model, const Style& style, Plan floor, float height) {
  model.box(style.wall, floor, height);
  for (const float x : spaced(-floor.width * 0.36F, floor.width * 0.36F, 4))
    model.box(leather, {floor.x + x, floor.y + height * 0.5F, floor.z, 0.7F, floor.length + 0.08F},
              height * 0.28F);
  floor.y += height;
  if (style.idiom == Idiom::sleek) {
    add_gable_roof(model, style.roof, style.wall, floor, floor.length * 0.3F);
    model.box(team, {floor.x, floor.y + floor.length * 0.3F, floor.z, floor.width + 0.8F, 0.9F},
              0.35F, 0.1F);
    return;
  }
  model.box(team, {floor.x, floor.y, floor.z, floor.width + 0.4F, floor.length + 0.4F}, 0.35F);
  model.box(style.wall_dark,
            {floor.x, floor.y + 0.35F, floor.z, floor.width - 0.5F, floor.length - 0.5F}, 0.12F);
  model.dome(style.roof, {floor.x, floor.y + 0.4F, floor.z}, floor.length * 0.42F,
             floor.length * 0.45F);
}

void add_turret(Sculpture& model, const Style& style, Vec3 base, float half, float height) {
  const int sides = style.idiom == Idiom::sleek ? 4 : 8;
  const float radius = half * (sides == 4 ? 1.41F : 1.1F);
  model.lathe(style.wall_dark, base, {{radius * 1.15F, 0}, {radius * 1.05F, height * 0.15F}},
              sides);
  model.lathe(style.wall, base,
              {{radius, 0}, {radius * 0.85F, height * 0.85F}, {radius * 1.1F, height}}, sides);
  if (sides == 8)
    return model.dome(team, base + upright * height, radius * 0.85F, radius * 1.1F, 8);
  model.lathe(team, base + upright * height, {{radius * 1.25F, 0}, {0, radius * 0.7F}}, 4);
}

void add_tent(Sculpture& model, Pigment cloth, Plan floor, float height) {
  model.block(cloth, floor, {floor.x, floor.y + height, floor.z, 0.1F, floor.length});
}

void barracks(Sculpture& model, const Style& style) {
  add_yard(model, style, 16);
  add_house(model, style, {0, ground, -3.8F, 12, 5.6F}, 4);
  model.panel(leather, {0, ground, -0.9F}, 2, 2.7F);
  model.both_sides([&] {
    model.box(style.wall, {6.4F, ground, 2, 0.8F, 8}, 2.1F);
    model.box(style.wall, {4.2F, ground, 6.3F, 4, 0.8F}, 2.1F);
    for (const float z : spaced(-0.8F, 4, 4))
      model.box(style.wall_dark, {6.4F, 2.3F, z, 0.8F, 0.8F}, 0.5F);
    add_turret(model, style, {6, ground, 6}, 1.1F, 4);
    model.box(style.wall_dark, {2.1F, ground, 6.3F, 1, 1.2F}, 3.1F, 0.1F);
    add_tent(model, linen, {3.6F, ground, 2.4F, 2.8F, 3.2F}, 1.8F);
  });
  add_flag(model, {0, ground, 2}, 8, 5);
}

void tower(Sculpture& model, const Style& style) {
  add_turret(model, style, {0, 0, 0}, 2.3F, 9.5F);
  model.around({0, 0, 0}, 4, [&] { model.box(rubber, {0, 6, 1.95F, 0.5F, 0.4F}, 1.4F); });
  model.box(leather, {0, 0, 2.5F, 1.3F, 0.5F}, 2.3F);
  model.mark("muzzle", {0, 9, 0});
  add_flag(model, {0, 11, 0}, 4.5F, 5);
}

void market(Sculpture& model, const Style& style) {
  add_yard(model, style, 13);
  add_house(model, style, {0, ground, -3.8F, 10, 3.8F}, 3.4F);
  for (const float x : spaced(-4.6F, 4.6F, 6))
    model.lathe(white, {x, ground, -0.6F}, {{0.32F, 0}, {0.26F, 2.7F}}, 6);
  model.box(style.wall, {0, 2.9F, -1.1F, 10, 1.8F}, 0.3F);
  for (const float x : {-3.8F, 0.0F, 3.8F}) {
    model.box(timber, {x, ground, 3.8F, 2.6F, 1.3F}, 0.9F);
    model.lump({x < 0 ? 0xd0482eU : 0xe0ac35U}, {x, 1.2F, 4}, {0.9F, 0.3F, 0.45F});
    model.rod(timber, {x, ground, 2.8F}, {x, 2.6F, 2.8F}, 0.1F, 0.1F, 4);
    model.lathe(x == 0 ? linen : team, {x, 2.2F, 2.8F}, {{2, 0}, {0, 0.9F}},
                style.idiom == Idiom::sleek ? 4 : 7);
    model.lathe(tile, {x + 0.8F, ground, 5.3F}, {{0.2F, 0}, {0.42F, 0.6F}, {0.15F, 1.1F}}, 5);
  }
}

void stockpile(Sculpture& model, const Style& style) {
  add_yard(model, style, 10);
  if (style.idiom == Idiom::sleek) {
    model.box(timber, {0, ground, -2.4F, 7.4F, 3.4F}, 2.4F);
    add_gable_roof(model, team, timber, {0, 2.65F, -2.4F, 7.4F, 3.4F}, 1.3F);
  } else {
    for (const float x : {-2.0F, 2.0F}) {
      model.lathe(style.wall, {x, ground, -2.3F}, {{1.7F, 0}, {1.9F, 2.2F}}, 8);
      model.dome(team, {x, 2.45F, -2.3F}, 1.9F, 1.8F, 8);
    }
  }
  for (const Vec2 end :
       {Vec2(-3.4F, 0.65F), {-2.6F, 0.65F}, {-1.8F, 0.65F}, {-3, 1.3F}, {-2.2F, 1.3F}})
    model.rod(leather, {end.x, end.y, 0.6F}, {end.x, end.y, 3.9F}, 0.42F, 0.42F);
  model.box(concrete, {2.6F, ground, 2.8F, 2.6F, 2}, 1);
  model.box(concrete, {2.4F, 1.25F, 2.8F, 1.3F, 1.4F}, 0.8F);
  model.lump(hazard, {0.1F, 0.6F, 1.5F}, {1, 0.8F, 1});
}

void war_camp(Sculpture& model, const Style&) {
  constexpr Pigment hide = mottled(0x8a7355, 0.14F);
  model.lathe({0x7d6a4c}, {0, 0, 0}, {{8, 0}, {7.8F, ground}}, 12);
  for (const float degrees : spaced(24, 336, 34)) {
    model.turned({0, ground, 0}, degrees, [&] {
      model.rod(mottled(0x70502f, 0.2F), {0, 0, 7}, {0, 3, 7.6F}, 0.62F, 0.1F, 4);
    });
  }
  model.lathe(hide, {0, ground, -2.6F}, {{3.2F, 0}, {3.1F, 2}}, 8);
  model.lathe(team, {0, 2.2F, -2.6F}, {{3.5F, 0}, {0, 2.8F}}, 8);
  model.both_sides([&] { add_tent(model, hide, {4, ground, 2.2F, 2.8F, 3.2F}, 2.2F); });
  model.lump({0xff9a3c, Finish::glow}, {0, 0.7F, 2.6F}, {0.6F, 0.8F, 0.6F});
  model.mark("vent", {0, 1.4F, 2.6F});
  add_flag(model, {0, 4.6F, -2.6F}, 5, 5);
}

void wall(Sculpture& model, const Style& style) {
  model.box(style.wall_dark, {0, 0, 0, 4, 4}, 0.7F, 0.1F);
  model.box(style.wall, {0, 0.7F, 0, 3.8F, 3.8F}, 2.4F);
  model.patch(team_dark, {0, 3.13F, 0, 1.2F, 1.2F});
  model.around({0, 3.1F, 0}, 4, [&] {
    model.box(style.wall, {1.4F, 0, 1.4F, 1, 1}, 0.8F, style.idiom == Idiom::sleek ? 0 : 0.35F);
  });
}

void villa(Sculpture& model, const Style&) {
  const Style& style = styles::republic;
  model.box(style.wall, {0, 0, -1.5F, 9, 4.6F}, 3);
  add_gable_roof(model, tile, style.wall, {0, 3, -1.5F, 9, 4.6F}, 1.3F);
  model.slab(tile, {{0.8F, 2.8F}, {3.3F, 2.2F}, {3.3F, 2.4F}, {0.8F, 3}}, -4.6F, 4.6F);
  for (const float x : spaced(-4.2F, 4.2F, 5))
    model.lathe(white, {x, 0, 2.9F}, {{0.24F, 0}, {0.2F, 2.3F}}, 5);
  for (const float x : {-2.8F, 2.8F}) model.box(leather, {x, 1.3F, -1.5F, 0.8F, 4.7F}, 0.9F);
  model.panel(leather, {0, 0, 0.85F}, 1.2F, 2.1F);
}

}  // namespace

std::vector<Design> ancient_building_designs() {
  return {{"barracks", barracks, styles::ancient},
          {"tower", tower, styles::ancient},
          {"market", market, styles::ancient},
          {"stockpile", stockpile, styles::ancient},
          {"wall", wall, styles::ancient},
          {"war_camp", war_camp},
          {"villa", villa}};
}

}  // namespace sandtable::project
