#include "project/art/designs.hpp"

namespace sandtable::project {
namespace {

using namespace paints;

constexpr int hull = 0;

void add_axle(Sculpture& model, float z, float half_width) {
  model.both_sides([&] {
    model.rod(rubber, {half_width - 0.45F, 0.52F, z}, {half_width, 0.52F, z}, 0.56F, 0.56F, 8);
    model.rod(armour, {half_width, 0.52F, z}, {half_width + 0.05F, 0.52F, z}, 0.28F, 0.2F, 5);
  });
}

void add_leg(Sculpture& model, const char* name, float x, int stride) {
  const int leg = model.part(name, hull, {x, 0.9F, 0});
  model.block(armour_dark, {x, 0.16F, 0, 0.17F, 0.19F}, {x, 0.92F, 0, 0.23F, 0.27F});
  model.box(rubber, {x, 0, 0.05F, 0.19F, 0.33F}, 0.17F, 0.02F);
  model.animate({"walk", leg, Axis::x, 0.7F, {0, stride, 0, -stride, 0}});
}

}  // namespace

void add_tracks(Sculpture& model, float half_length, float half_width, int wheels) {
  model.both_sides([&] {
    const float end = half_length, foot = half_length - 0.7F;
    model.slab(rubber,
               {{-foot, 0},
                {foot, 0},
                {end, 0.6F},
                {end - 0.2F, 0.95F},
                {0.2F - end, 0.95F},
                {-end, 0.6F}},
               half_width - 0.75F, half_width - 0.05F);
    for (int wheel = 0; wheel < wheels; ++wheel) {
      const float z = foot * (2 * static_cast<float>(wheel) / static_cast<float>(wheels - 1) - 1);
      model.rod(armour_dark, {half_width - 0.06F, 0.42F, z}, {half_width, 0.42F, z}, 0.36F, 0.28F);
    }
    model.slab(
        team_dark,
        {{0.1F - end, 0.78F}, {end - 0.05F, 0.78F}, {end - 0.6F, 1.15F}, {0.25F - end, 1.15F}},
        half_width - 0.7F, half_width + 0.04F);
  });
}

void add_gun(Sculpture& model, int turret, Vec3 breech, Vec3 muzzle, float radius, float spread) {
  const int barrel = model.part("barrel", turret, breech);
  const auto along = [&](float share) {
    return breech + (muzzle - breech) * share + Vec3(spread, 0, 0);
  };
  const auto add_tube = [&] {
    model.rod(armour_dark, along(0), along(0.3F), radius * 1.7F, radius * 1.4F);
    model.rod(steel, along(0.3F), along(0.9F), radius, radius);
    model.rod(rubber, along(0.9F), along(1), radius * 1.5F, radius * 1.5F, 4);
  };
  spread > 0 ? model.both_sides(add_tube) : add_tube();
  model.part("muzzle", barrel, muzzle);
}

void infantry(Sculpture& model) {
  constexpr Pigment skin{0xd9a982};
  model.block(team, {0, 0.88F, 0, 0.46F, 0.3F}, {0, 1.48F, 0.02F, 0.6F, 0.34F});
  model.box(armour, {0, 1, -0.26F, 0.42F, 0.24F}, 0.46F, 0.03F);
  model.box(skin, {0, 1.48F, 0.04F, 0.24F, 0.25F}, 0.2F);
  model.lathe(team_dark, {0, 1.64F, 0.03F}, {{0.24F, 0}, {0.2F, 0.14F}, {0.09F, 0.22F}}, 6);
  model.rod(armour, {-0.34F, 1.4F, 0}, {-0.14F, 1.17F, 0.3F}, 0.11F, 0.08F, 4);
  model.rod(armour, {0.34F, 1.4F, 0}, {-0.05F, 1.22F, 0.48F}, 0.11F, 0.08F, 4);
  model.rod(rubber, {-0.12F, 1.25F, 0.05F}, {-0.08F, 1.3F, 0.85F}, 0.07F, 0.035F, 4);
  model.part("muzzle", hull, {-0.08F, 1.3F, 0.85F});
  add_leg(model, "left_leg", 0.13F, 34);
  add_leg(model, "right_leg", -0.13F, -34);
}

void tank(Sculpture& model) {
  add_tracks(model, 3, 1.85F, 5);
  model.slab(
      armour,
      {{-2.7F, 0.4F}, {2.4F, 0.4F}, {3.05F, 0.9F}, {1.7F, 1.42F}, {-2.6F, 1.46F}, {-2.9F, 1}},
      -1.25F, 1.25F);
  model.both_sides([&] {
    model.box(steel, {0.58F, 1.44F, -2.1F, 0.85F, 0.8F}, 0.07F);
    model.box(lamp, {0.95F, 1.02F, 2.62F, 0.26F, 0.2F}, 0.16F);
    model.rod(armour_dark, {0.15F, 1.25F, -3}, {1.1F, 1.25F, -3}, 0.28F, 0.28F);
  });
  const int turret = model.part("turret", hull, {0, 1.44F, 0});
  model.block(armour_dark, {0, 1.42F, 0, 1.8F, 2}, {0, 1.68F, -0.05F, 2.45F, 2.9F});
  model.block(team, {0, 1.68F, -0.05F, 2.45F, 2.9F}, {0, 2.25F, -0.3F, 1.65F, 1.9F});
  model.box(armour, {0, 1.7F, -1.65F, 1.7F, 0.55F}, 0.4F, 0.04F);
  model.lathe(armour, {0.38F, 2.25F, -0.5F}, {{0.38F, 0}, {0.32F, 0.2F}}, 6);
  model.box(steel, {-0.42F, 2.25F, 0.15F, 0.36F, 0.4F}, 0.18F);
  model.rod(rubber, {-0.65F, 2.2F, -1.1F}, {-0.7F, 3.3F, -1.3F}, 0.035F, 0.015F, 3);
  add_gun(model, turret, {0, 1.88F, 1}, {0, 1.98F, 4.5F}, 0.14F);
}

void artillery(Sculpture& model) {
  add_tracks(model, 3.1F, 1.7F, 6);
  model.slab(armour, {{-3, 0.4F}, {2.6F, 0.4F}, {3.1F, 0.9F}, {2.3F, 1.3F}, {-3, 1.3F}}, -1.1F,
             1.1F);
  model.box(steel, {0.45F, 1.3F, 1.6F, 0.8F, 1}, 0.07F);
  model.lathe(armour_dark, {-0.55F, 1.3F, 1.8F}, {{0.34F, 0}, {0.28F, 0.14F}}, 6);
  model.both_sides([&] {
    model.slab(steel, {{-3, 1.1F}, {-3.7F, 0.3F}, {-3.3F, 0.3F}, {-3, 0.7F}}, 0.5F, 1.1F);
  });
  const int turret = model.part("turret", hull, {0, 1.3F, -1.1F});
  model.block(team, {0, 1.32F, -1.2F, 2.8F, 3.2F}, {0, 2.65F, -1.5F, 2.2F, 2.3F});
  model.box(armour, {0, 2.65F, -1.7F, 1.5F, 1.3F}, 0.12F, 0.06F);
  model.both_sides([&] {
    model.box(armour_dark, {1.35F, 1.5F, -1.8F, 0.36F, 1.4F}, 0.6F);
    model.rod(white, {0.36F, 2.05F, 0}, {0.36F, 2.75F, 1.15F}, 0.11F, 0.11F, 4);
  });
  add_gun(model, turret, {0, 1.85F, -0.1F}, {0, 4.5F, 4.3F}, 0.17F);
}

void anti_air(Sculpture& model) {
  for (const float z : {-1.8F, -0.5F, 1.7F}) add_axle(model, z, 1.5F);
  model.block(armour_dark, {0, 0.45F, 0, 1.9F, 4.6F}, {0, 1.1F, 0, 2.8F, 5.6F});
  model.block(armour, {0, 1.1F, 0, 2.8F, 5.6F}, {0, 1.7F, -0.4F, 2.2F, 4.3F});
  model.slab(glass, {{2.4F, 1.36F}, {1.9F, 1.66F}, {1.8F, 1.4F}}, -0.85F, 0.85F);
  model.box(team_dark, {0, 1.7F, 1.15F, 2, 0.9F}, 0.06F);
  const int turret = model.part("turret", hull, {0, 1.7F, -0.7F});
  model.box(team, {0, 1.7F, -0.7F, 1.6F, 2}, 1, 0.18F);
  model.both_sides([&] { model.box(team_dark, {1, 1.95F, -0.7F, 0.5F, 1.3F}, 0.6F, 0.04F); });
  model.rod(steel, {0, 2.7F, -1.2F}, {0, 3.2F, -1.2F}, 0.1F, 0.1F, 4);
  add_gun(model, turret, {0, 2.25F, -0.3F}, {0, 3.8F, 2.1F}, 0.09F, 1);
  const int radar = model.part("radar", turret, {0, 3.2F, -1.2F});
  model.block(white, {0, 3.1F, -1.1F, 1.3F, 0.12F}, {0, 3.65F, -1.3F, 1.5F, 0.12F});
  model.animate({"idle", radar, Axis::y, 2, {0, 90, 180, 270, 360}});
}

void aircraft(Sculpture& model) {
  model.slab(team,
             {{-1.9F, 1},
              {-1.2F, 0.45F},
              {2.4F, 0.45F},
              {3.5F, 0.85F},
              {3.1F, 1.25F},
              {0.6F, 2},
              {-1.6F, 1.9F}},
             -0.62F, 0.62F);
  model.block(glass, {0, 1.2F, 1.8F, 1.1F, 2.6F}, {0, 2.08F, 1.25F, 0.7F, 1.2F});
  model.rod(armour, {0, 1.45F, -1.6F}, {0, 1.65F, -5}, 0.48F, 0.18F);
  model.slab(team, {{-4.3F, 1.6F}, {-5.1F, 1.3F}, {-5.6F, 3}, {-5.1F, 3}}, -0.07F, 0.07F);
  model.box(team_dark, {0, 1.6F, -4.3F, 2, 0.55F}, 0.08F);
  model.box(armour, {0, 1.05F, 0, 4, 0.95F}, 0.14F, 0.06F);
  model.both_sides([&] {
    model.rod(armour_dark, {0.72F, 1.8F, 0.3F}, {0.72F, 1.8F, -1.5F}, 0.36F, 0.3F);
    model.rod(steel, {1.6F, 0.8F, -0.5F}, {1.6F, 0.8F, 0.9F}, 0.27F, 0.27F);
    model.box(rubber, {0.75F, 0, 0.6F, 0.12F, 2.6F}, 0.12F);
    model.rod(rubber, {0.75F, 0.1F, 0.6F}, {0.5F, 0.5F, 0.6F}, 0.08F, 0.08F, 3);
  });
  model.rod(rubber, {0, 0.4F, 2.4F}, {0, 0.3F, 3.7F}, 0.1F, 0.06F, 4);
  model.part("muzzle", hull, {0, 0.3F, 3.7F});
  const int rotor = model.part("rotor", hull, {0, 2.4F, -0.2F});
  model.lathe(steel, {0, 1.9F, -0.2F}, {{0.2F, 0}, {0.34F, 0.55F}, {0.1F, 0.8F}}, 5);
  model.box(steel, {0, 2.45F, -0.2F, 9, 0.3F}, 0.05F);
  model.box(steel, {0, 2.45F, -0.2F, 0.3F, 9}, 0.05F);
  model.animate({"idle", rotor, Axis::y, 0.5F, {0, 90, 180, 270, 360}});
}

void truck(Sculpture& model) {
  for (const float z : {-2.1F, -0.85F, 2.1F}) add_axle(model, z, 1.3F);
  model.box(steel, {0, 0.55F, 0, 1.5F, 6}, 0.4F);
  model.box(steel, {0, 0.6F, 3.1F, 2.4F, 0.25F}, 0.3F);
  model.block(armour, {0, 0.95F, 2.45F, 1.7F, 1.3F}, {0, 1.7F, 2.38F, 1.5F, 1.1F});
  model.box(armour, {0, 0.95F, 1.2F, 2.3F, 1.4F}, 0.85F);
  model.block(glass, {0, 1.8F, 1.2F, 2.24F, 1.34F}, {0, 2.35F, 1.1F, 2.05F, 1.1F});
  model.box(armour, {0, 2.35F, 1.1F, 2.15F, 1.25F}, 0.14F, 0.06F);
  model.box(armour_dark, {0, 1.1F, -1.35F, 2.55F, 3.5F}, 0.6F);
  model.box(team_dark, {0, 1.7F, -1.35F, 2.5F, 3.45F}, 0.8F);
  model.block(team, {0, 2.5F, -1.35F, 2.5F, 3.45F}, {0, 2.95F, -1.35F, 1.6F, 3.45F});
  model.both_sides([&] {
    model.box(armour_dark, {1.05F, 1.1F, 2.35F, 0.55F, 1.2F}, 0.14F, 0.04F);
    model.box(lamp, {1, 1.24F, 2.8F, 0.26F, 0.2F}, 0.22F);
  });
}

}  // namespace sandtable::project
