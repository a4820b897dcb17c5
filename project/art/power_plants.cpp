#include "project/art/kit.hpp"

namespace sandtable::project {
namespace {

using namespace paints;

constexpr float ground = yard_top;
constexpr Pigment water{0x4f9fb8};

int sides_of(const Style& style) { return style.idiom == Idiom::light ? 6 : 12; }

void add_transformers(Sculpture& model, float x, float z) {
  for (const float along : {z, z + 2}) {
    model.box(steel, {x, ground, along, 1.6F, 1.4F}, 1.4F);
    model.lathe(white, {x, 1.6F, along}, {{0.35F, 0}, {0.12F, 1.2F}}, 5);
  }
}

void add_tank(Sculpture& model, const Style& style, Vec3 base, float radius, float height) {
  model.lathe(white, base, {{radius, 0}, {radius, height}}, sides_of(style));
  model.lathe(team, base, {{radius + 0.08F, height}, {0.3F, height + radius * 0.35F}},
              sides_of(style));
}

void power_plant(Sculpture& model, const Style& style) {
  add_yard(model, style, 14);
  add_hall(model, style, {-1.2F, ground, 2.6F, 8.6F, 5.6F}, 3.8F);
  const int stacks = style.idiom == Idiom::light ? 3 : 2;
  for (const float x : spaced(-4.4F, 0, stacks)) {
    add_chimney(model, style, {x, ground, -3.6F}, stacks == 3 ? 0.7F : 1,
                style.idiom == Idiom::heavy ? 13 : 10.5F);
    model.rod(hazard, {x, 2, -3}, {x, 2, 0}, 0.4F, 0.4F);
  }
  add_tank(model, style, {4.1F, ground, -3.2F}, 2.1F, 3);
  add_transformers(model, 5.2F, 1.6F);
  model.spin("idle", model.part("fan", hull, {5.2F, 0, 5.2F}), upright, 1.5F);
  model.around({5.2F, 0.5F, 5.2F}, 3, [&] { model.box(steel, {0, 0, 0.4F, 0.4F, 0.8F}, 0.1F); });
}

void nuclear_plant(Sculpture& model, const Style& style) {
  add_yard(model, style, 24);
  model.both_sides([&] {
    const Vec3 base(5.6F, ground, -5.6F);
    const int sides = style.idiom == Idiom::light ? 8 : 14;
    model.lathe(concrete_dark, base, {{4.5F, 0}, {4.5F, 1}}, sides);
    model.lathe(style.wall, base, {{4.9F, 1}, {3.8F, 4.6F}, {3.1F, 8.4F}, {3, 10.4F}}, sides);
    model.lathe(team, base, {{3, 10.4F}, {3.15F, 12}}, sides);
    model.lathe(style.wall, base, {{3.15F, 12}, {3.4F, 13}}, sides);
    model.lathe(steel, base, {{3, 13}, {3, 13.05F}}, sides);
    model.mark("vent", base + upright * 13.0F);
    model.rod(hazard, {5, 1.6F, -1.6F}, {5, 1.6F, 3}, 0.5F, 0.5F);
  });
  const Vec3 reactor(-5.4F, ground, 5.4F);
  model.lathe(style.wall_dark, reactor, {{4.5F, 0}, {4.3F, 4}}, sides_of(style));
  model.lathe(spark, reactor, {{4.2F, 4}, {4.2F, 4.35F}}, sides_of(style));
  model.dome(white, reactor + upright * 4.35F, 4.3F, 3.6F, sides_of(style));
  add_hall(model, style, {4.4F, ground, 5.2F, 9, 6.5F}, 3.6F);
  add_stores(model, style, 2, 10.2F);
}

void launch_pad(Sculpture& model, const Style& style) {
  add_yard(model, style, 22);
  const Vec3 foot(0, ground + 1.4F, 1);
  model.lathe(concrete_dark, {0, ground, 1}, {{5.5F, 0}, {4.2F, 1.4F}}, 8);
  model.lathe(white, foot, {{1.1F, 0}, {1.7F, 2}, {1.7F, 12}}, 12);
  model.lathe(team, foot, {{1.7F, 12}, {1.7F, 14.5F}}, 12);
  model.lathe(white, foot, {{1.7F, 14.5F}, {1.4F, 18}}, 12);
  model.lathe(rubber, foot, {{1.4F, 18}, {0.8F, 20.5F}, {0, 22.5F}}, 12);
  model.around(foot, 4, [&] {
    model.slab(team_dark, {{1.2F, 0.6F}, {3.6F, 0}, {3.4F, 2.2F}, {1.6F, 5.5F}}, -0.12F, 0.12F);
  });
  model.around({0, ground, -6.5F}, 4, [&] {
    model.rod(rust, {1.4F, 0, 1.4F}, {1.4F, 19, 1.4F}, 0.2F, 0.2F, 4);
    for (const float y : spaced(0, 15.2F, 5))
      model.rod(rust, {-1.4F, y, 1.4F}, {1.4F, y + 3.8F, 1.4F}, 0.12F, 0.12F, 4);
  });
  for (const float y : {9.0F, 17.0F}) model.box(steel, {0, y, -4.3F, 2.2F, 7.4F}, 0.3F);
  model.lump(warning, {0, 19.6F, -6.5F}, Vec3(0.4F), 0);
  model.mark("vent", foot + Vec3(1.7F, 8, 0));
  model.both_sides([&] { model.rod(white, {8, 1.6F, -8}, {8, 1.6F, -1}, 1.4F, 1.4F, 10); });
}

void hydro_plant(Sculpture& model, const Style& style) {
  add_yard(model, style, 14);
  model.slab(concrete, {{-6.2F, ground}, {-1.2F, ground}, {-2.6F, 5}, {-6.2F, 5}}, -5.4F, 5.4F);
  model.patch(water, {0, 5.03F, -4.5F, 9.8F, 2.4F});
  for (const float x : spaced(-3.8F, 0.6F, 3)) {
    model.rod(team, {x, 4.6F, -2.9F}, {x, 1.2F, 1.8F}, 0.7F, 0.7F);
  }
  add_hall(model, style, {-1.7F, ground, 3.7F, 7.4F, 4}, 2.7F);
  model.patch(water, {4.3F, ground + 0.03F, 2.2F, 2.6F, 7});
  model.box(concrete_dark, {5.8F, ground, 2, 0.4F, 6.5F}, 0.9F);
  const Vec3 hub(4.3F, 3.1F, 1.6F);
  model.spin("idle", model.part("wheel", hull, hub), across, 5);
  model.rod(steel, hub - across * 0.7F, hub + across * 0.7F, 2.1F, 2.1F, 10);
  for (const float degrees : spaced(0, 135, 4))
    model.raised(hub, degrees, [&] { model.box(white, {0, -0.1F, 0, 1.8F, 5.6F}, 0.2F); });
}

void solar_plant(Sculpture& model, const Style& style) {
  constexpr Pigment cell = mottled(0x2d4a80, 0.14F);
  add_yard(model, style, 14);
  add_hall(model, style, {-2.4F, ground, 4.8F, 5.6F, 2.6F}, 2);
  for (const float x : {2.4F, 4.6F})
    model.box(team_dark, {x, ground, 4.9F, 1.6F, 1.6F}, 1.3F, 0.1F);
  if (style.idiom == Idiom::light) {
    // Mirrors round a tower.
    model.lathe(style.wall, {0, ground, -1.6F}, {{0.9F, 0}, {0.5F, 7}}, 6);
    model.lathe(lamp, {0, 7.2F, -1.6F}, {{0.8F, 0}, {0.8F, 1}}, 6);
    model.lathe(team, {0, 8.2F, -1.6F}, {{1.4F, 0}, {0, 0.9F}}, 6);
    return model.around({0, 0.6F, -1.6F}, 9, [&] {
      model.raised({0, 0, 2.6F}, 32, [&] {
        model.block(cell, {0, 0, 1.1F, 2.2F, 2.2F}, {0, 0.12F, 1.1F, 2.1F, 2.1F});
      });
    });
  }
  for (const float z : {-5.0F, -2.0F, 1.0F}) {
    const int row = model.part("row", hull, {0, 1.4F, z});
    for (const float x : spaced(-4, 4, 3)) {
      model.box(white, {x, 1.3F, z, 3.8F, 2.5F}, 0.1F);
      for (const float half : {-0.92F, 0.92F}) model.patch(cell, {x + half, 1.43F, z, 1.72F, 2.3F});
      model.box(steel, {x, ground, z, 0.25F, 0.25F}, 1.1F);
    }
    model.animate({"idle", row, across, 16, {14, 26, 14}});
  }
}

}  // namespace

std::vector<Design> plant_designs() {
  static constexpr std::array solar_styles{styles::coalition, styles::league};
  return {{"power_plant", power_plant, styles::modern},
          {"nuclear_plant", nuclear_plant, styles::modern},
          {"launch_pad", launch_pad},
          {"hydro_plant", hydro_plant, styles::modern},
          {"solar_plant", solar_plant, solar_styles}};
}

}  // namespace sandtable::project
