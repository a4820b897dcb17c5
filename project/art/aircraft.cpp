#include "project/art/kit.hpp"

// Aircraft hover when they have no orders, so all of them have rotors.
namespace sandtable::project {
namespace {

using namespace paints;

void add_rotor(Sculpture& model, Vec3 hub, float radius, int blades) {
  model.spin("idle", model.part("rotor", hull, hub), upright, 0.5F);
  model.lathe(steel, hub, {{0.06F * radius, -0.3F}, {0.04F * radius, 0.2F}}, 4);
  model.around(hub, blades,
               [&] { model.box(steel, {0, 0, radius / 2, radius * 0.09F, radius}, 0.05F); });
}

void add_cabin(Sculpture& model, Pigment paint, float half_width) {
  model.slab(paint,
             {{-1.9F, 0.6F},
              {-1.2F, 0.05F},
              {2.4F, 0.05F},
              {3.5F, 0.45F},
              {3.1F, 0.85F},
              {0.6F, 1.6F},
              {-1.6F, 1.5F}},
             -half_width, half_width);
  model.block(glass, {0, 0.8F, 1.8F, half_width * 1.8F, 2.6F}, {0, 1.68F, 1.25F, half_width, 1.2F});
  model.rod(rubber, {0, 0.1F, 2.4F}, {0, 0.05F, 3.8F}, 0.1F, 0.06F, 4);
  model.mark("muzzle", {0, 0.05F, 3.8F});
}

// Two ducted fans in a swept wing.
void fan_jet(Sculpture& model, const Style& style) {
  add_cabin(model, style.armour, 0.55F);
  model.both_sides([&] {
    model.prism(team, {{0.4F, 1.6F}, {4.2F, -1.2F}, {4.2F, -2}, {0.4F, -1.9F}}, 0.7F, 0.9F);
    model.lathe(style.armour_dark, {2.1F, 0.55F, -0.6F}, {{1.15F, 0}, {1.25F, 0.45F}}, 10);
    model.rod(style.armour, {0.55F, 1, -1.2F}, {0.8F, 1.1F, -4}, 0.45F, 0.2F, 5);
    model.slab(team, {{-3, 1.1F}, {-4.1F, 1.1F}, {-4.6F, 2.4F}, {-4.1F, 2.4F}}, 0.75F, 0.87F);
    model.rod(white, {3.7F, 0.5F, -1.6F}, {3.7F, 0.5F, 0.4F}, 0.16F, 0.06F, 4);
  });
  model.both_sides([&] { add_rotor(model, {2.1F, 1.05F, -0.6F}, 1.1F, 4); });
}

void gunship(Sculpture& model, const Style& style) {
  add_cabin(model, team, 0.8F);
  model.rod(style.armour, {0, 1.05F, -1.6F}, {0, 1.25F, -5}, 0.55F, 0.2F);
  model.slab(team, {{-4.3F, 1.2F}, {-5.1F, 0.9F}, {-5.6F, 2.6F}, {-5.1F, 2.6F}}, -0.07F, 0.07F);
  model.box(team_dark, {0, 1.2F, -4.3F, 2, 0.55F}, 0.08F);
  model.box(style.armour, {0, 0.75F, 0, 4.8F, 1.1F}, 0.14F, 0.06F);
  model.both_sides([&] {
    model.rod(style.armour_dark, {0.7F, 1.55F, 0.5F}, {0.7F, 1.55F, -1.5F}, 0.42F, 0.32F);
    for (const float x : {1.4F, 2.1F})
      model.rod(steel, {x, 0.45F, -0.5F}, {x, 0.45F, 0.9F}, 0.29F, 0.29F, 5);
  });
  add_rotor(model, {0, 2.1F, -0.2F}, 4.7F, 5);
}

// A rotor at each end of a straight wing.
void twin_rotor(Sculpture& model, const Style& style) {
  add_cabin(model, style.armour, 0.55F);
  model.box(team, {0, 1.4F, 0, 5.6F, 1.3F}, 0.18F, 0.05F);
  model.box(team, {0, 1.3F, -3.8F, 2.6F, 0.8F}, 0.1F);
  model.both_sides([&] {
    model.lathe(style.armour_dark, {2.7F, 0.7F, 0}, {{0.15F, 0}, {0.45F, 0.6F}, {0.3F, 1.3F}}, 6);
    model.rod(style.armour, {1.2F, 1.4F, 0}, {1.2F, 1.35F, -4}, 0.2F, 0.12F, 4);
    model.slab(team_dark, {{-3.3F, 1.3F}, {-4.2F, 0.9F}, {-4.3F, 2.2F}}, 1.15F, 1.25F);
  });
  model.both_sides([&] { add_rotor(model, {2.7F, 2.2F, 0}, 2.4F, 3); });
}

void aircraft(Sculpture& model, const Style& style) {
  switch (style.idiom) {
    case Idiom::sleek: return fan_jet(model, style);
    case Idiom::heavy: return gunship(model, style);
    case Idiom::light: return twin_rotor(model, style);
  }
}

void drone(Sculpture& model, const Style&) {
  model.lathe(team, {0, 0, 0}, {{0.35F, 0}, {0.9F, 0.35F}, {0.5F, 0.75F}}, 6);
  model.rod(warning, {0, 0.3F, 0.7F}, {0, 0.3F, 0.95F}, 0.16F, 0.1F, 4);
  model.mark("muzzle", {0, 0.1F, 1});
  model.around({0, 0, 0}, 4, [&] {
    model.rod(styles::league.armour, {0.4F, 0.4F, 0.4F}, {1.35F, 0.5F, 1.35F}, 0.16F, 0.12F, 4);
    model.lathe(team_dark, {1.35F, 0.35F, 1.35F}, {{0.2F, 0}, {0.36F, 0.3F}}, 5);
  });
  model.around({0, 0, 0}, 4, [&] { add_rotor(model, {1.35F, 0.75F, 1.35F}, 0.95F, 2); });
}

}  // namespace

std::vector<Design> aircraft_designs() {
  return {{"aircraft", aircraft, styles::modern}, {"drone", drone}};
}

}  // namespace sandtable::project
