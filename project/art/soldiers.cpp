#include "project/art/kit.hpp"

// Modern soldiers. They are a few pixels high in play, so their hats and packs are overdrawn.
namespace sandtable::project {
namespace {

using namespace paints;

constexpr Vec3 crown{0, 1.64F, 0.03F};

void add_body(Sculpture& model, Pigment jacket) {
  model.block(jacket, {0, 0.88F, 0, 0.46F, 0.3F}, {0, 1.48F, 0.02F, 0.62F, 0.36F});
  model.box(skin, {0, 1.48F, 0.04F, 0.24F, 0.25F}, 0.2F);
}

void add_coat_tails(Sculpture& model, Pigment paint) {
  model.block(paint, {0, 0.45F, -0.03F, 0.6F, 0.46F}, {0, 0.92F, 0, 0.47F, 0.32F});
}

void add_helmet(Sculpture& model, const Style& style) {
  if (style.idiom == Idiom::sleek) {
    model.box(team_dark, {0, 1.6F, 0, 0.4F, 0.42F}, 0.26F, 0.07F);
    model.panel(glass, {0, 1.56F, 0.22F}, 0.3F, 0.1F);
  } else if (style.idiom == Idiom::heavy) {
    model.lathe(team_dark, crown, {{0.26F, 0}, {0.2F, 0.15F}, {0.08F, 0.24F}}, 6);
  } else {
    model.lathe(team_dark, crown, {{0.36F, 0}, {0, 0.22F}}, 6);
  }
}

void add_rifle(Sculpture& model, Pigment sleeves, float length, float girth) {
  model.rod(sleeves, {-0.34F, 1.4F, 0}, {-0.14F, 1.17F, 0.3F}, 0.11F, 0.08F, 3);
  model.rod(sleeves, {0.34F, 1.4F, 0}, {-0.05F, 1.22F, 0.48F}, 0.11F, 0.08F, 3);
  model.rod(rubber, {-0.12F, 1.25F, 0.05F}, {-0.08F, 1.3F, length}, girth, girth / 2, 4);
  model.mark("muzzle", {-0.08F, 1.3F, length});
}

void add_legs(Sculpture& model, Pigment paint, float width = 0.16F) {
  add_leg(model, paint, {0.13F, 0.92F, 0}, width, 34);
  add_leg(model, paint, {-0.13F, 0.92F, 0}, width, -34);
}

void infantry(Sculpture& model, const Style& style) {
  add_body(model, team);
  add_helmet(model, style);
  if (style.idiom == Idiom::heavy) {
    add_coat_tails(model, style.armour);
    model.rod(linen, {-0.28F, 1.42F, -0.26F}, {0.28F, 1.42F, -0.26F}, 0.12F, 0.12F, 4);
  } else {
    const float height = style.idiom == Idiom::sleek ? 0.5F : 0.28F;
    model.box(style.armour, {0, 1, -0.28F, 0.42F, 0.26F}, height, 0.03F);
  }
  add_rifle(model, style.armour, 0.85F, 0.07F);
  add_legs(model, style.armour_dark);
}

void rifleman(Sculpture& model, const Style& style) {
  add_body(model, team);
  if (style.idiom == Idiom::heavy) {
    model.lathe(style.armour, crown, {{0.33F, 0}, {0.18F, 0.07F}, {0.1F, 0.19F}}, 7);
    model.box(linen, {0, 1.1F, -0.27F, 0.38F, 0.2F}, 0.34F, 0.02F);
  } else {
    model.block(style.armour_dark, {0, 1.58F, -0.03F, 0.44F, 0.44F},
                {0, 1.86F, 0.02F, 0.24F, 0.28F});
    model.rod(style.armour, {-0.2F, 0.95F, -0.24F}, {0.2F, 1.02F, -0.24F}, 0.1F, 0.1F, 5);
  }
  add_rifle(model, style.armour, 1, 0.06F);
  add_legs(model, style.armour_dark);
}

void officer(Sculpture& model, const Style& style) {
  add_body(model, style.armour_dark);
  add_coat_tails(model, style.armour_dark);
  model.lathe(team, crown, {{0.15F, 0}, {style.idiom == Idiom::heavy ? 0.3F : 0.22F, 0.17F}}, 7);
  model.box(rubber, {0, 1.64F, 0.2F, 0.24F, 0.16F}, 0.03F);
  model.rod(style.armour_dark, {-0.34F, 1.4F, 0}, {-0.4F, 1.2F, 0.28F}, 0.1F, 0.08F, 3);
  model.rod(style.armour_dark, {0.34F, 1.4F, 0}, {0.38F, 0.9F, 0.05F}, 0.1F, 0.08F, 3);
  const int banner = model.part("banner", hull, {-0.4F, 2, 0.3F});
  model.rod(timber, {-0.4F, 0.5F, 0.3F}, {-0.4F, 2.7F, 0.3F}, 0.035F, 0.035F, 3);
  const float fly = style.idiom == Idiom::light ? 2.3F : 2.7F;
  model.slab(team, {{0.3F, 2.05F}, {0.3F, 2.7F}, {-0.6F, fly}, {-0.6F, 2.15F}}, -0.42F, -0.38F);
  model.animate({"idle", banner, upright, 1.4F, {-14, 14, -14}});
  add_legs(model, rubber);
}

void mercenary(Sculpture& model, const Style& style) {
  add_body(model, rubber);
  model.box(team, {0, 1.28F, 0, 0.86F, 0.42F}, 0.22F, 0.05F);
  model.rod(team, {0, 1.66F, 0.03F}, {0.06F, 1.78F, 0.03F}, 0.17F, 0.22F, 6);
  model.rod(style.armour_dark, {0.2F, 0.9F, -0.28F}, {-0.25F, 1.95F, -0.28F}, 0.11F, 0.13F, 5);
  add_rifle(model, skin, 1.05F, 0.12F);
  add_legs(model, {0x8f8560}, 0.18F);
}

void commando(Sculpture& model, const Style&) {
  constexpr Pigment night{0x363c46};
  add_body(model, night);
  model.box(night, {0, 1.52F, 0.02F, 0.32F, 0.34F}, 0.3F, 0.05F);
  model.panel(spark, {0, 1.62F, 0.2F}, 0.24F, 0.07F);
  model.block(team, {0, 0.5F, -0.42F, 0.8F, 0.08F}, {0, 1.52F, -0.12F, 0.56F, 0.26F});
  add_rifle(model, night, 1.25F, 0.06F);
  add_legs(model, night, 0.14F);
}

void robot(Sculpture& model, const Style&) {
  const Style& style = styles::league;
  model.lathe(team, {0, 1, 0}, {{0.2F, 0}, {0.46F, 0.4F}, {0.34F, 0.66F}}, 6);
  model.box(style.armour, {0, 1.66F, 0.08F, 0.3F, 0.36F}, 0.2F, 0.03F);
  model.panel(warning, {0, 1.71F, 0.27F}, 0.2F, 0.09F);
  model.both_sides(
      [&] { model.rod(steel, {0.52F, 1.4F, -0.2F}, {0.5F, 1.35F, 0.75F}, 0.15F, 0.07F, 4); });
  model.mark("muzzle", {0, 1.35F, 0.8F});
  add_aerial(model, {0.2F, 1.6F, -0.2F}, 0.7F);
  for (const int side : {-1, 1}) {
    const float x = 0.26F * static_cast<float>(side);
    const int leg = model.part("leg", hull, {x, 1.05F, 0});
    model.rod(style.armour, {x, 1.1F, 0.05F}, {x, 0.55F, -0.28F}, 0.15F, 0.1F, 4);
    model.rod(steel, {x, 0.58F, -0.28F}, {x, 0.03F, 0.1F}, 0.08F, 0.13F, 4);
    model.animate({"walk", leg, across, 0.6F, {0, 28 * side, 0, -28 * side, 0}});
  }
}

}  // namespace

std::vector<Design> soldier_designs() {
  return {{"infantry", infantry, styles::modern},
          {"officer", officer, styles::modern},
          {"mercenary", mercenary},
          {"commando", commando},
          {"robot", robot},
          {"rifleman", rifleman, styles::companies}};
}

}  // namespace sandtable::project
