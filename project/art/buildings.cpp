#include "project/art/kit.hpp"

// A modern base. Each role has a landmark that it keeps in every style.
namespace sandtable::project {
namespace {

using namespace paints;

constexpr float ground = yard_top;

void add_command_tower(Sculpture& model, const Style& style) {
  if (style.idiom == Idiom::sleek) {
    model.lathe(style.wall, {-2, 4, -2}, {{2.4F, 0}, {1.5F, 5}}, 8);
    model.lathe(glass, {-2, 9, -2}, {{2.4F, 0}, {3.2F, 1.6F}}, 8);
    model.lathe(team, {-2, 10.6F, -2}, {{3.5F, 0}, {2.6F, 0.7F}}, 8);
    model.dome(white, {-2, 11.3F, -2}, 1.3F, 1.2F, 8);
    add_aerial(model, {-3.6F, 11, -3}, 4.5F);
  } else if (style.idiom == Idiom::heavy) {
    add_hall(model, style, {0, 4.6F, -1.5F, 6.5F, 6}, 4);
    model.box(style.wall, {0, 9.5F, -1.5F, 3.2F, 3.2F}, 3, 0.3F);
    model.around({0, 10.4F, -1.5F}, 4, [&] { model.panel(team, {0, 0, 1.55F}, 1.3F, 1.7F); });
    model.box(bronze, {0, 12.5F, -1.5F, 1.8F, 1.8F}, 4.2F, 0.86F);
    model.lump(warning, {0, 16.9F, -1.5F}, Vec3(0.4F), 0);
  } else {
    for (const float tier : {0.0F, 1.0F, 2.0F}) {
      const float radius = 3 - tier * 0.6F;
      const Vec3 base(0, 5 + tier * 2.9F, -1.5F);
      model.lathe(style.wall, base, {{radius, 0}, {radius, 2.4F}}, 6);
      model.lathe(glass, base, {{radius + 0.04F, 1}, {radius + 0.04F, 1.7F}}, 6);
      model.lathe(tier == 1 ? style.roof : team, base,
                  {{radius + 1.5F, 2.2F}, {radius, 2.7F}, {0.3F, 3.8F}}, 6);
    }
    add_aerial(model, {0, 14.4F, -1.5F}, 3);
  }
}

void headquarters(Sculpture& model, const Style& style) {
  add_yard(model, style, 18);
  add_hall(model, style, {0, ground, -1.5F, 14, 10.5F}, 3.8F);
  add_command_tower(model, style);
  add_gate(model, style, {0, ground, 4.4F}, 3, 2.4F);
  add_stores(model, style, -6.4F, 6.6F);
  add_dish(model, {5, style.idiom == Idiom::sleek ? 4.3F : 5, -4}, 1.6F, 6);
  add_flag(model, {5.2F, ground, 7}, 8, 6);
}

void add_shed_roof(Sculpture& model, const Style& style) {
  if (style.idiom == Idiom::sleek) {
    std::vector<Vec2> arch;
    for (const float share : spaced(-0.25F, 0.25F, 7))
      arch.push_back(on_circle(share) * Vec2(6.9F, 3.4F) + Vec2(0, 5));
    model.turned({-2, 0, -1.5F}, 90, [&] {
      model.slab(style.wall, arch, -7.4F, 7.4F);
      for (Vec2& point : arch) point = (point - Vec2(0, 5)) * 1.04F + Vec2(0, 5);
      for (const float x : {-6.0F, 0.0F, 6.0F})
        model.slab(x == 0 ? glass : team, arch, x - 1.2F, x + 1.2F);
    });
    return;
  }
  for (const float z : {-9.0F, -4.0F, 1.0F}) {
    if (style.idiom == Idiom::light) {
      add_gable_roof(model, z == -4 ? team : style.roof, style.wall, {-2, 5, z + 2.5F, 14, 4.6F},
                     z == -4 ? 2.8F : 1.8F);
      continue;
    }
    model.slab(style.wall, {{z + 0.1F, 5}, {z + 4.9F, 5}, {z + 0.7F, 7.4F}}, -8.9F, 4.9F);
    model.slab(style.roof,
               {{z + 0.5F, 7.45F}, {z + 5.1F, 4.9F}, {z + 5.1F, 5.15F}, {z + 0.5F, 7.7F}}, -9.2F,
               5.2F);
    model.slab(team, {{z + 0.4F, 7.5F}, {z + 2.3F, 6.5F}, {z + 2.3F, 6.8F}, {z + 0.4F, 7.85F}},
               -9.3F, 5.3F);
    model.slab(glass, {{z + 0.1F, 5.4F}, {z + 0.52F, 7.1F}, {z + 0.9F, 5.4F}}, -8, 4);
  }
}

void add_works(Sculpture& model, const Style& style) {
  add_yard(model, style, 20);
  model.box(style.wall_dark, {-2, ground, -1.5F, 14, 15}, 2);
  model.box(style.wall, {-2, 2, -1.5F, 13.8F, 14.8F}, 3);
  for (const float z : spaced(-7, 4, 5)) model.box(glass, {-2, 2.8F, z, 13.9F, 1.7F}, 1.4F);
  add_shed_roof(model, style);
  add_gate(model, style, {-2, ground, 6.2F}, 7, 3.7F);
}

void factory(Sculpture& model, const Style& style) {
  add_works(model, style);
  model.box(style.wall_dark, {7, ground, -4.5F, 4, 8}, 3.2F);
  model.box(style.roof, {7, 3.4F, -4.5F, 4.3F, 8.3F}, 0.25F);
  add_chimney(model, style, {7, 3.6F, -6.5F}, 0.85F, style.idiom == Idiom::heavy ? 11 : 7.5F);
  add_chimney(model, style, {7, 3.6F, -3}, 0.85F, style.idiom == Idiom::heavy ? 9 : 6);
  add_stores(model, style, 5, 7.8F);
  model.box(hazard, {7.4F, ground, 3.4F, 1.2F, 1.2F}, 7.5F, 0.25F);
  const int crane = model.part("crane", hull, {7.4F, 7.7F, 3.4F});
  model.box(hazard, {7.4F, 7.7F, 4.8F, 0.55F, 7}, 0.5F);
  model.box(concrete_dark, {7.4F, 7.3F, 1.8F, 1.1F, 1.3F}, 1.1F);
  model.rod(rubber, {7.4F, 7.7F, 7.9F}, {7.4F, 5.2F, 7.9F}, 0.06F, 0.06F, 3);
  model.box(style.armour, {7.4F, 4.3F, 7.9F, 1.2F, 1.2F}, 0.9F);
  model.animate({"idle", crane, upright, 10, {0, 0, -35, -70, -70, -35, 0}});
}

void derelict_factory(Sculpture& model, const Style&) {
  constexpr Style style{"",
                        Idiom::heavy,
                        rust,
                        steel,
                        mottled(0x8b887c, 0.16F),
                        mottled(0x6e5444, 0.16F),
                        mottled(0x74503a, 0.25F),
                        mottled(0x77786a)};
  add_works(model, style);
  model.lathe(style.wall_dark, {7.3F, ground, -6}, {{1.4F, 0}, {1.1F, 6}}, 7);
  model.rod(style.wall_dark, {7.6F, 1.1F, -3.6F}, {8, 0.9F, 3}, 1, 0.85F, 7);
  for (const Vec2 at : {Vec2(6.5F, 5), {4.5F, 8}, {-8, 7.6F}, {8, -8}})
    model.lump(style.wall, {at.x, 0.6F, at.y}, {1.5F, 0.9F, 1.3F}, 0.35F);
  for (const Vec2 at : {Vec2(-8.6F, -3), {5.6F, 1.5F}, {-6.8F, 6.6F}})
    model.lump(mottled(0x4c7536), {at.x, 1.3F, at.y}, {1.2F, 1.6F, 1.4F});
  model.panel(warning, {-2, 2, 6.96F}, 1.2F, 0.4F);
}

void design_bureau(Sculpture& model, const Style& style) {
  add_yard(model, style, 16);
  add_hall(model, style, {-3.9F, ground, 0, 5.6F, 12.5F}, 6);
  add_hall(model, style, {3, ground, 4.2F, 7.5F, 4.2F}, 2.8F);
  const Vec3 observatory(3.4F, ground, -3);
  model.lathe(style.wall, observatory, {{3.5F, 0}, {3.3F, 4.6F}}, 10);
  model.lathe(team, observatory, {{3.6F, 4.6F}, {3.6F, 5.3F}}, 10);
  const Vec3 top = observatory + upright * 5.3F;
  const int dome = model.part("dome", hull, top);
  model.dome(style.idiom == Idiom::sleek ? Pigment{0x6fa6c4} : white, top, 3.3F, 3.1F, 12);
  model.rod(steel, top + upright, top + Vec3(0, 3.9F, 3.6F), 0.6F, 0.75F, 8);
  model.animate({"idle", dome, upright, 12, {-50, 0, 50, 50, 0, -50, -50}});
}

void radar(Sculpture& model, const Style& style) {
  add_yard(model, style, 10);
  add_hall(model, style, {0, ground, 2.3F, 7, 3.4F}, 2.3F);
  const Vec3 foot(0, ground, -1.8F), head(0, 6.8F, -1.8F);
  model.around(foot, 4, [&] {
    model.rod(steel, {1.8F, 0, 1.8F}, {0.6F, 6.3F, 0.6F}, 0.22F, 0.16F, 4);
    model.rod(steel, {1.7F, 0.5F, 1.7F}, {-1, 4, 1}, 0.1F, 0.1F, 3);
  });
  model.lathe(team, foot, {{1.5F, 6.1F}, {1.7F, 6.6F}}, 8);
  if (style.idiom == Idiom::light) return add_dish(model, head, 2.9F, 4);
  model.spin("idle", model.part("array", hull, head), upright, 4);
  model.raised(head, 15, [&] {
    if (style.idiom == Idiom::sleek) {
      model.box(white, {0, 0, 0, 4, 0.8F}, 3.6F, 0.15F);
      model.panel(glass, {0, 0.5F, 0.42F}, 3, 2.6F);
      return;
    }
    for (const float y : spaced(0.2F, 2.4F, 4)) model.box(white, {0, y, 0, 7.5F, 0.2F}, 0.35F);
    for (const float x : spaced(-3.4F, 3.4F, 5))
      model.box(team_dark, {x, 0, -0.15F, 0.25F, 0.25F}, 3);
  });
}

// Returns the turret.
int add_gun_pit(Sculpture& model, const Style& style) {
  model.lathe(style.yard, {0, 0, 0}, {{3.1F, 0}, {3, ground}}, 8);
  model.lathe(style.wall, {0, ground, 0}, {{2.2F, 0}, {1.7F, 1.1F}},
              style.idiom == Idiom::light ? 6 : 8);
  if (style.idiom == Idiom::light) {
    model.around({0, 0.5F, 0}, 10, [&] {
      model.rod(mottled(0xb5a47c, 0.12F), {-0.75F, 0, 2.55F}, {0.75F, 0, 2.55F}, 0.45F, 0.45F, 5);
    });
  } else {
    model.around({0, ground, 0}, style.idiom == Idiom::heavy ? 8 : 4, [&] {
      model.slab(style.wall_dark, {{1.6F, 0}, {2.9F, 0}, {2.3F, 0.9F}, {1.6F, 1.05F}}, -0.45F,
                 0.45F);
    });
  }
  const int turret = model.part("turret", hull, {0, 1.35F, 0});
  model.lathe(steel, {0, 1.35F, 0}, {{1.3F, 0}, {1.3F, 0.2F}}, 8);
  return turret;
}

void gun_emplacement(Sculpture& model, const Style& style) {
  const int turret = add_gun_pit(model, style);
  if (style.idiom == Idiom::heavy) {
    model.dome(team, {0, 1.55F, 0}, 1.7F, 1.3F);
  } else if (style.idiom == Idiom::light) {
    model.lathe(team, {0, 1.55F, 0}, {{1.1F, 0}, {1.6F, 0.4F}, {0.7F, 1.3F}}, 6);
  } else {
    model.block(team, {0, 1.55F, 0, 2.4F, 2.9F}, {0, 2.6F, -0.4F, 1.6F, 1.5F});
  }
  add_gun(model, style, turret, {0, 2.05F, 0.8F}, {0, 2.2F, 4.2F}, 0.15F,
          style.idiom == Idiom::heavy ? 0.4F : 0);
}

void flak_emplacement(Sculpture& model, const Style& style) {
  const int turret = add_gun_pit(model, style);
  model.box(team, {0, 1.55F, -0.2F, 1.2F, 1.7F}, 2, 0.2F);
  model.rod(white, {0, 3.7F, -0.5F}, {0, 3.95F, -0.2F}, 0.15F, 0.75F, 8);
  if (style.idiom == Idiom::sleek) {
    model.both_sides([&] {
      model.raised({1.15F, 2, -0.8F}, 48,
                   [&] { add_launcher(model, white, {0.95F, 0.95F, 2.8F}, 2, 2); });
    });
    return model.mark("muzzle", {0, 4.4F, 0.8F});
  }
  model.both_sides([&] { model.box(team_dark, {0.95F, 2.1F, -0.1F, 0.7F, 1.3F}, 0.9F, 0.05F); });
  add_gun(model, style, turret, {0, 2.6F, 0.1F}, {0, 5.6F, 2.4F}, 0.12F, 0.95F);
}

// Blocks meet on any side, so it has posts at its corners but no rails.
void bridge(Sculpture& model, const Style&) {
  model.box(steel, {0, 0.5F, 0, 7.9F, 7.9F}, 0.35F);
  for (const float z : spaced(-3.5F, 3.5F, 8))
    model.box(mottled(0xa98d5c, 0.1F), {0, 0.85F, z, 8, 1}, 0.15F);
  model.around({0, 0, 0}, 4, [&] {
    model.box(concrete_dark, {3.7F, 0, 3.7F, 0.6F, 0.6F}, 1.5F);
    model.box(team, {3.7F, 1.5F, 3.7F, 0.6F, 0.6F}, 0.2F, 0.1F);
  });
}

}  // namespace

std::vector<Design> base_designs() {
  return {{"headquarters", headquarters, styles::modern},
          {"factory", factory, styles::modern},
          {"design_bureau", design_bureau, styles::modern},
          {"radar", radar, styles::modern},
          {"gun_emplacement", gun_emplacement, styles::modern},
          {"flak_emplacement", flak_emplacement, styles::modern},
          {"derelict_factory", derelict_factory},
          {"bridge", bridge}};
}

}  // namespace sandtable::project
