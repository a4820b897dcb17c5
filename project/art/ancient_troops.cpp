#include "project/art/kit.hpp"

// Troops of the ancient world. They stand in squads, so each is very light.
namespace sandtable::project {
namespace {

using namespace paints;

constexpr float hips = 0.9F, saddle = 1.7F;

void add_torso(Sculpture& model, float height, Pigment tunic = team) {
  model.block(tunic, {0, height - 0.2F, 0, 0.54F, 0.38F}, {0, height + 0.58F, 0, 0.56F, 0.3F});
  model.box(skin, {0, height + 0.58F, 0.02F, 0.24F, 0.25F}, 0.2F);
  model.rod(skin, {0.33F, height + 0.5F, 0}, {0.3F, height + 0.2F, 0.28F}, 0.09F, 0.07F, 3);
}

void add_helmet(Sculpture& model, const Style& style, float height) {
  const bool crested = style.idiom == Idiom::sleek;
  model.lathe(style.armour, {0, height + 0.74F, 0.01F},
              {{0.2F, 0}, {crested ? 0.1F : 0, crested ? 0.18F : 0.42F}}, 5);
  if (crested) model.box(team, {0, height + 0.9F, 0, 0.07F, 0.4F}, 0.16F);
}

void add_shield(Sculpture& model, const Style& style, float size) {
  if (style.idiom == Idiom::sleek) {
    model.box(team_dark, {0.24F, 1 - size / 2, 0.36F, size * 0.58F, 0.08F}, size);
    model.panel(bronze, {0.24F, 0.9F, 0.41F}, 0.2F, 0.2F);
  } else {
    model.rod(linen, {0.24F, 1.1F, 0.32F}, {0.25F, 1.1F, 0.38F}, size * 0.46F, size * 0.42F, 7);
    model.rod(team, {0.25F, 1.1F, 0.38F}, {0.26F, 1.1F, 0.46F}, size * 0.3F, 0, 5);
  }
}

// Begins the right arm, which swings through `degrees` in the "attack" clip.
void add_weapon_arm(Sculpture& model, float height, std::vector<int> degrees, float seconds = 1) {
  const Vec3 shoulder(-0.33F, height + 0.5F, 0);
  model.animate({"attack", model.part("arm", hull, shoulder), across, seconds, std::move(degrees)});
  model.rod(skin, shoulder, {-0.32F, height + 0.2F, 0.28F}, 0.09F, 0.07F, 3);
}

void add_legs(Sculpture& model, Pigment paint) {
  add_leg(model, paint, {0.13F, 0.85F, 0}, 0.13F, 32);
  add_leg(model, paint, {-0.13F, 0.85F, 0}, 0.13F, -32);
}

void spearman(Sculpture& model, const Style& style) {
  add_torso(model, hips);
  add_helmet(model, style, hips);
  add_shield(model, style, 0.85F);
  add_weapon_arm(model, hips, {55, 80, 62, 55});
  model.rod(timber, {-0.32F, 0.3F, 0.1F}, {-0.32F, 2.5F, 0.5F}, 0.04F, 0.04F, 3);
  model.rod(white, {-0.32F, 2.5F, 0.5F}, {-0.32F, 2.85F, 0.56F}, 0.07F, 0, 3);
  add_legs(model, style.armour_dark);
}

void swordsman(Sculpture& model, const Style& style) {
  add_torso(model, hips);
  model.box(style.armour, {0, 1.25F, 0, 0.7F, 0.38F}, 0.25F, 0.05F);
  add_helmet(model, style, hips);
  add_shield(model, style, 1.05F);
  add_weapon_arm(model, hips, {-10, -85, 25, -10});
  model.rod(white, {-0.32F, 1.1F, 0.28F}, {-0.36F, 1.6F, 0.78F}, 0.07F, 0.02F, 3);
  add_legs(model, style.armour_dark);
}

void raider(Sculpture& model, const Style&) {
  constexpr Pigment fur = mottled(0x6b5a48, 0.15F);
  add_torso(model, hips);
  model.block(fur, {0, 0.8F, -0.2F, 0.7F, 0.14F}, {0, 1.54F, -0.04F, 0.76F, 0.42F});
  model.lathe(steel, {0, 1.64F, 0}, {{0.2F, 0}, {0.08F, 0.2F}}, 5);
  model.both_sides(
      [&] { model.rod(linen, {0.15F, 1.72F, 0}, {0.36F, 1.98F, 0.05F}, 0.06F, 0, 3); });
  add_weapon_arm(model, hips, {-10, -100, 30, -10});
  model.rod(timber, {-0.32F, 0.9F, 0.2F}, {-0.34F, 1.8F, 0.6F}, 0.04F, 0.04F, 3);
  model.slab(white, {{0.55F, 1.75F}, {0.92F, 1.8F}, {0.8F, 1.38F}}, -0.36F, -0.32F);
  add_legs(model, fur);
}

void archer(Sculpture& model, const Style& style) {
  add_torso(model, hips);
  model.lathe(style.armour_dark, {0, 1.64F, 0},
              {{style.idiom == Idiom::sleek ? 0.19F : 0.26F, 0}, {0.1F, 0.2F}}, 5);
  model.rod(leather, {0.1F, 1, -0.22F}, {-0.16F, 1.7F, -0.26F}, 0.08F, 0.11F, 4);
  add_weapon_arm(model, hips, {-20, -48, -50, -20}, 2);
  for (const float tip : {0.4F, 2.0F})
    model.rod(timber, {-0.2F, 1.2F, 0.55F}, {-0.2F, tip, 0.25F}, 0.055F, 0.025F, 3);
  add_legs(model, style.armour_dark);
}

void worker(Sculpture& model, const Style& style) {
  add_torso(model, hips);
  model.lathe(linen, {0, 1.64F, 0},
              {{style.idiom == Idiom::sleek ? 0.34F : 0.2F, 0}, {0.08F, 0.17F}}, 5);
  model.lathe(timber, {0, 1.05F, -0.34F}, {{0.16F, 0}, {0.27F, 0.55F}}, 5);
  add_weapon_arm(model, hips, {0, -60, 45, 0});
  model.rod(timber, {-0.3F, 0.9F, 0.3F}, {-0.3F, 1.75F, 0.45F}, 0.04F, 0.04F, 3);
  model.rod(steel, {-0.3F, 1.75F, 0.25F}, {-0.3F, 1.66F, 0.72F}, 0.07F, 0.02F, 3);
  add_legs(model, skin);
}

void add_horseman(Sculpture& model, const Style& style, Pigment horse) {
  model.rod(horse, {0, 1.2F, -0.85F}, {0, 1.22F, 0.75F}, 0.38F, 0.36F);
  model.rod(horse, {0, 1.25F, 0.55F}, {0, 1.95F, 1.02F}, 0.27F, 0.15F, 4);
  model.rod(horse, {0, 1.95F, 0.92F}, {0, 1.68F, 1.42F}, 0.17F, 0.1F, 4);
  model.rod({0x33261c}, {0, 1.4F, -0.85F}, {0, 0.7F, -1.2F}, 0.08F, 0.12F, 3);
  model.box(team_dark, {0, 1.05F, -0.05F, 0.84F, 0.75F}, 0.55F, 0.08F);
  add_torso(model, saddle);
  add_helmet(model, style, saddle);
  for (const float z : {-0.65F, 0.55F}) {
    for (const float x : {-0.2F, 0.2F})
      add_leg(model, horse, {x, 1, z}, 0.12F, x * z > 0 ? 30 : -30);
  }
}

void rider(Sculpture& model, const Style& style) {
  add_horseman(model, style, {style.idiom == Idiom::sleek ? 0x8a5a36U : 0x4a4340U});
  add_weapon_arm(model, saddle, {5, 40, 20, 5}, 1.2F);
  model.rod(timber, {-0.35F, 1.6F, -0.6F}, {-0.3F, 2.5F, 1.4F}, 0.04F, 0.03F, 3);
}

void commander(Sculpture& model, const Style& style) {
  model.block(team, {0, 1.35F, -0.7F, 0.95F, 0.1F}, {0, 2.3F, -0.12F, 0.62F, 0.2F});
  model.rod(bronze, {0.36F, 1.2F, -0.5F}, {0.36F, 3.9F, -0.5F}, 0.04F, 0.04F, 3);
  model.box(team, {0.36F, 3, -0.5F, 0.8F, 0.06F}, 0.7F);
  model.lump(bronze, {0.36F, 3.95F, -0.5F}, Vec3(0.17F), 0);
  Style gilded = style;
  gilded.armour = hazard;
  add_horseman(model, gilded, white);
  add_weapon_arm(model, saddle, {-10, -90, 25, -10});
  model.rod(white, {-0.32F, 1.9F, 0.28F}, {-0.4F, 2.6F, 0.75F}, 0.07F, 0.02F, 3);
}

void catapult(Sculpture& model, const Style& style) {
  const bool tall = style.idiom == Idiom::light;
  const float top = tall ? 3 : 2.1F;
  model.both_sides([&] {
    model.box(timber, {0.75F, 0.45F, 0, 0.26F, 3.8F}, 0.3F);
    model.rod(timber, {0.75F, 0.7F, tall ? -0.9F : 0.4F}, {0.75F, top, 0.4F}, 0.14F, 0.14F, 4);
    model.rod(timber, {0.75F, 0.7F, 1.7F}, {0.75F, top - 0.1F, 0.45F}, 0.11F, 0.11F, 4);
  });
  for (const float z : {-1.6F, 0.1F, 1.6F}) model.box(timber, {0, 0.5F, z, 1.5F, 0.3F}, 0.22F);
  model.box(team, {0, top - 0.35F, 0.42F, 1.9F, 0.4F}, 0.45F, 0.05F);
  model.slab(team_dark, {{1.8F, 0.75F}, {1.9F, 0.8F}, {1.2F, 1.5F}, {1.1F, 1.45F}}, -0.7F, 0.7F);
  model.mark("muzzle", {0, top + 0.4F, 0.4F});
  const Vec3 pivot(0, tall ? top : 0.7F, 0.3F), cup(0, tall ? 1.2F : 1.6F, -1.8F);
  const int arm = model.part("arm", hull, pivot);
  model.rod(linen, pivot, cup, 0.14F, 0.1F, 4);
  model.lump(concrete_dark, cup + upright * 0.2F, Vec3(0.33F));
  if (tall) model.box(concrete_dark, {0, top, 1, 0.9F, 0.9F}, 0.8F);
  const int swing = tall ? 110 : 62;
  model.animate(
      {"attack", arm, across, 3, {0, swing, swing, swing * 3 / 4, swing / 2, swing / 4, 0, 0, 0}});
  add_wheels(model, leather, timber, {-1.25F, 1.25F}, 1.25F, 0.5F);
}

}  // namespace

std::vector<Design> ancient_troop_designs() {
  return {{"spearman", spearman, styles::ancient}, {"swordsman", swordsman, styles::ancient},
          {"archer", archer, styles::ancient},     {"worker", worker, styles::ancient},
          {"rider", rider, styles::ancient},       {"commander", commander, styles::ancient},
          {"catapult", catapult, styles::ancient}, {"raider", raider}};
}

}  // namespace sandtable::project
