#include "project/art/kit.hpp"

// Fighting vehicles. Each style has one chassis, and each role its own turret.
namespace sandtable::project {
namespace {

using namespace paints;

constexpr float deck = 1.44F;

void add_chassis(Sculpture& model, const Style& style) {
  if (style.idiom == Idiom::light) {
    model.prism(style.armour_dark, chamfered({0, 0, 0, 2.2F, 5.2F}, 0.5F), 0.4F, 1.05F, 1.16F);
    model.prism(
        style.armour,
        {{-1.5F, -2.9F}, {1.5F, -2.9F}, {1.5F, 1.9F}, {0.6F, 3.2F}, {-0.6F, 3.2F}, {-1.5F, 1.9F}},
        1.05F, deck, 0.86F);
    model.patch(team_dark, {0, deck + 0.01F, 1.85F, 1.3F, 0.7F});
    model.box(steel, {0, deck, -2, 1.6F, 0.6F}, 0.08F);
    return add_wheels(model, rubber, style.armour, {-2, -0.3F, 1.6F}, 1.7F, 0.66F);
  }
  const bool heavy = style.idiom == Idiom::heavy;
  add_tracks(model, style, 3, heavy ? 2 : 1.8F);
  model.slab(style.armour,
             {{-2.7F, 0.4F},
              {2.4F, 0.4F},
              {3.05F, 0.9F},
              {heavy ? 1.9F : 1.2F, deck},
              {-2.6F, deck},
              {-2.9F, 1}},
             -1.25F, 1.25F);
  model.both_sides([&] {
    model.patch(steel, {0.58F, deck + 0.02F, -2.1F, 0.85F, 0.8F});
    model.panel(lamp, {0.95F, 0.95F, 2.98F}, 0.28F, 0.16F);
    if (heavy)
      model.rod(style.armour_dark, {0.12F, 1.35F, -3.05F}, {1.3F, 1.35F, -3.05F}, 0.38F, 0.38F);
  });
}

void add_hatch(Sculpture& model, const Style& style, Vec3 at) {
  model.lathe(style.armour, at, {{0.4F, 0}, {0.32F, 0.2F}}, 6);
}

void tank(Sculpture& model, const Style& style) {
  add_chassis(model, style);
  const int turret = model.part("turret", hull, {0, deck, 0});
  if (style.idiom == Idiom::sleek) {
    model.prism(
        team, {{-1, -1.9F}, {1, -1.9F}, {1.35F, 0.3F}, {0.4F, 1.7F}, {-0.4F, 1.7F}, {-1.35F, 0.3F}},
        deck + 0.08F, 2.15F, 0.78F);
    model.box(style.armour, {0, 1.65F, -1.95F, 1.7F, 0.7F}, 0.4F, 0.04F);
    model.box(steel, {-0.42F, 2.15F, 0.2F, 0.36F, 0.4F}, 0.3F);
    add_hatch(model, style, {0.4F, 2.15F, -0.5F});
  } else if (style.idiom == Idiom::heavy) {
    model.dome(team, {0, deck, 0}, 1.5F, 1.05F, 10);
    add_hatch(model, style, {0.45F, 2.3F, -0.35F});
    model.rod(steel, {-0.65F, 2.2F, 0.6F}, {-0.65F, 2.2F, 1.1F}, 0.24F, 0.26F);
  } else {
    model.lathe(team, {0, deck, 0}, {{0.85F, 0}, {1.2F, 0.3F}, {0.75F, 0.85F}}, 6);
    add_hatch(model, style, {0, 2.29F, -0.15F});
    model.rod(style.armour_dark, {1.15F, 2.1F, -0.8F}, {1.15F, 2.25F, 0.6F}, 0.2F, 0.2F, 4);
  }
  add_aerial(model, {-0.65F, 2, -0.8F}, 1.3F);
  const bool light = style.idiom == Idiom::light;
  add_gun(model, style, turret, {0, 1.85F, 0.9F}, {0, 1.95F, light ? 3.7F : 4.6F},
          style.idiom == Idiom::heavy ? 0.18F : 0.14F);
}

void artillery(Sculpture& model, const Style& style) {
  add_chassis(model, style);
  const int turret = model.part("turret", hull, {0, deck, -1.1F});
  if (style.idiom == Idiom::sleek) {
    model.prism(team, chamfered({0, 0, -1.2F, 2.9F, 3.5F}, 0.6F), deck, 2.7F, 0.76F);
    model.box(style.armour, {0, 2.7F, -1.5F, 1.4F, 1.3F}, 0.14F, 0.06F);
  } else {
    // An open mount: a shield, a cradle and the shells to hand.
    model.lathe(style.armour_dark, {0, deck, -1.1F}, {{1.3F, 0}, {1.2F, 0.3F}}, 8);
    model.both_sides([&] {
      model.slab(team,
                 {{-2, 1.7F},
                  {0, 1.7F},
                  {-0.5F, style.idiom == Idiom::heavy ? 3.1F : 2.6F},
                  {-1.3F, 2.6F}},
                 0.45F, style.idiom == Idiom::heavy ? 1.35F : 0.85F);
      model.rod(bronze, {0.6F, 1.7F, -2.3F}, {0.6F, 2.5F, -2.3F}, 0.2F, 0.08F, 5);
    });
  }
  model.both_sides(
      [&] { model.rod(white, {0.33F, 2.25F, -0.4F}, {0.33F, 3, 0.85F}, 0.11F, 0.11F, 4); });
  add_gun(model, style, turret, {0, 1.9F, -0.6F},
          {0, 4.8F, style.idiom == Idiom::heavy ? 3.4F : 4.3F},
          style.idiom == Idiom::heavy ? 0.27F : 0.17F);
}

void anti_air(Sculpture& model, const Style& style) {
  add_chassis(model, style);
  const int turret = model.part("turret", hull, {0, deck, -0.4F});
  if (style.idiom == Idiom::sleek) {
    model.box(team, {0, deck, -0.4F, 1.3F, 1.8F}, 1.3F, 0.18F);
    model.both_sides([&] {
      model.raised({1.15F, 1.9F, -1.2F}, 32,
                   [&] { add_launcher(model, white, {0.85F, 0.8F, 2.1F}, 2, 2); });
    });
    model.mark("muzzle", {0, 3.3F, 0.5F});
  } else {
    const bool heavy = style.idiom == Idiom::heavy;
    model.lathe(team, {0, deck, -0.4F},
                {{heavy ? 1.5F : 0.9F, 0}, {heavy ? 1.3F : 1.1F, 0.9F}, {0.6F, 1.2F}},
                heavy ? 8 : 6);
    add_gun(model, style, turret, {0, 2.1F, 0.2F}, {0, 3.9F, 2.5F}, 0.11F, heavy ? 0.45F : 1);
  }
  const int radar = model.part("radar", turret, {0, 2.7F, -1});
  model.rod(steel, {0, 2.5F, -1}, {0, 3.2F, -1}, 0.1F, 0.1F, 4);
  model.block(white, {0, 3.1F, -0.9F, 1.3F, 0.12F}, {0, 3.7F, -1.1F, 1.6F, 0.12F});
  model.spin("idle", radar, upright, 2);
}

void arc_prototype(Sculpture& model, const Style&) {
  const Style& style = styles::workers_union;
  add_chassis(model, style);
  const int turret = model.part("turret", hull, {0, deck, -0.4F});
  model.dome(team, {0, deck, -0.4F}, 1.55F, 0.9F, 8);
  model.lathe(rust, {0, 2.2F, -0.7F}, {{0.4F, 0}, {0.25F, 1.8F}}, 6);
  for (const float y : {2.6F, 3.05F, 3.5F})
    model.lathe(bronze, {0, y, -0.7F}, {{0.4F, 0}, {2.1F - y * 0.4F, 0.1F}, {0.4F, 0.2F}}, 8);
  model.lump(spark, {0, 4.3F, -0.7F}, Vec3(0.55F), 0);
  model.part("barrel", turret, {0, 2, 0.6F});
  model.both_sides([&] {
    model.rod(steel, {0.6F, 1.95F, 0.4F}, {0.35F, 2.3F, 3.3F}, 0.22F, 0.1F, 4);
    model.rod(spark, {0.35F, 2.3F, 3.3F}, {0.33F, 2.33F, 3.7F}, 0.16F, 0.04F, 4);
  });
  model.mark("muzzle", {0, 2.3F, 3.6F});
}

// A squat machine that nobody crews.
void warden(Sculpture& model, const Style&) {
  constexpr Style style{"", Idiom::heavy, rust, {0x5a4638}};
  add_tracks(model, style, 2.2F, 2.1F);
  model.lathe(style.armour_dark, {0, 0.4F, 0}, {{1.5F, 0}, {1.9F, 0.7F}, {0.9F, 1.3F}}, 6);
  const int turret = model.part("turret", hull, {0, 1.7F, 0});
  model.lathe(steel, {0, 1.7F, 0}, {{0.4F, 0}, {0.4F, 0.6F}}, 5);
  model.lathe(team_dark, {0, 2.2F, 0}, {{0.6F, 0}, {1.25F, 0.5F}, {0.5F, 1.1F}}, 6);
  model.rod(warning, {0, 2.75F, 0.9F}, {0, 2.75F, 1.3F}, 0.32F, 0.2F);
  add_gun(model, style, turret, {0, 2.5F, -0.3F}, {0, 2.5F, 2.4F}, 0.14F, 1.3F);
}

// Of the middle of the last century: tall, short in the gun, and hung with kit.
void medium_tank(Sculpture& model, const Style& style) {
  const bool cast = style.idiom == Idiom::heavy;
  add_tracks(model, {"", Idiom::heavy, style.armour, style.armour_dark}, 2.9F, 1.6F);
  model.slab(style.armour,
             {{-2.7F, 0.45F},
              {2.4F, 0.45F},
              {2.9F, 1},
              {cast ? 1.5F : 1.9F, cast ? 1.85F : 1.15F},
              {1.4F, 1.85F},
              {-2.7F, 1.7F}},
             -1.2F, 1.2F);
  model.box(linen, {0.4F, 1.72F, -2.1F, 1, 0.7F}, 0.35F, 0.08F);
  model.rod(leather, {-0.9F, 1.85F, -2.5F}, {-0.9F, 1.9F, -1.4F}, 0.2F, 0.2F, 5);
  const int turret = model.part("turret", hull, {0, 1.8F, 0.1F});
  if (cast) {
    model.lathe(team, {0, 1.8F, 0.1F}, {{0.95F, 0}, {1.1F, 0.3F}, {0.9F, 0.8F}, {0.5F, 0.95F}}, 9);
  } else {
    model.prism(team, chamfered({0, 0, 0, 2.2F, 2.6F}, 0.5F), 1.8F, 2.65F, 0.85F);
  }
  add_hatch(model, style, {0.3F, 2.65F, -0.3F});
  add_aerial(model, {-0.6F, 2.5F, -0.5F}, 1.5F);
  add_gun(model, style, turret, {0, 2.25F, 0.9F}, {0, 2.3F, cast ? 3.3F : 4.2F}, 0.12F);
}

void scout_car(Sculpture& model, const Style& style) {
  const bool small = style.idiom == Idiom::heavy;
  const std::vector<Vec2> waist = chamfered({0, 0, 0, 2.1F, small ? 4.2F : 5}, 0.55F);
  model.prism(style.armour_dark, waist, 1.05F, 0.45F, 0.75F);
  model.prism(style.armour, waist, 1.05F, 1.7F, 0.72F);
  model.both_sides([&] {
    model.box(team_dark, {1.05F, 1.05F, 0, 0.5F, small ? 3.7F : 4.5F}, 0.1F);
    model.panel(lamp, {0.5F, 1.1F, small ? 2.08F : 2.48F}, 0.22F, 0.16F);
  });
  const int turret = model.part("turret", hull, {0, 1.7F, 0});
  model.lathe(team, {0, 1.7F, 0}, {{0.85F, 0}, {0.62F, 0.6F}}, small ? 8 : 5);
  add_aerial(model, {-0.4F, 2.2F, -0.4F}, 1.6F);
  add_gun(model, style, turret, {0, 2, 0.5F}, {0, 2.05F, 1.9F}, 0.07F);
  add_wheels(model, rubber, style.armour,
             small ? std::vector{-1.3F, 1.3F} : std::vector{-1.7F, -0.5F, 1.7F}, 1.3F);
}

}  // namespace

std::vector<Design> armour_designs() {
  return {{"tank", tank, styles::modern},
          {"artillery", artillery, styles::modern},
          {"anti_air", anti_air, styles::modern},
          {"arc_prototype", arc_prototype},
          {"warden", warden},
          {"medium_tank", medium_tank, styles::companies},
          {"scout_car", scout_car, styles::companies}};
}

}  // namespace sandtable::project
