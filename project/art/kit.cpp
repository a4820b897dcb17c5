#include "project/art/kit.hpp"

#include <algorithm>

namespace sandtable::project {
namespace {

using namespace paints;

// Runs `add` for each wall, turned so that the wall looks along +z from the origin.
template <class Add>
void on_each_wall(Sculpture& model, Plan floor, Add add) {
  for (int wall = 0; wall < 4; ++wall) {
    const bool end = wall % 2 == 1;
    model.turned({floor.x, floor.y, floor.z}, 90 * static_cast<float>(wall), [&] {
      model.turned({0, 0, (end ? floor.width : floor.length) / 2}, 0,
                   [&] { add(end ? floor.length : floor.width); });
    });
  }
}

Plan grown(Plan plan, float by, float rise) {
  return {plan.x, plan.y + rise, plan.z, plan.width + 2 * by, plan.length + 2 * by};
}

void add_sleek_hall(Sculpture& model, const Style& style, Plan floor, float height) {
  const float cut = std::min(floor.width, floor.length) * 0.16F, top = floor.y + height;
  model.prism(style.wall, chamfered(floor, cut), floor.y, top - 0.4F);
  model.prism(glass, chamfered(grown(floor, 0.05F, 0), cut), floor.y + height * 0.42F,
              floor.y + height * 0.7F);
  model.prism(team, chamfered(grown(floor, 0.2F, 0), cut), top - 0.45F, top);
  model.prism(style.wall, chamfered(grown(floor, -0.65F, 0), cut * 0.8F), top, top + 0.25F, 0.97F);
  model.box(
      style.roof,
      {floor.x + floor.width * 0.15F, top + 0.25F, floor.z, floor.width / 4, floor.length / 3},
      0.35F, 0.08F);
}

void add_heavy_hall(Sculpture& model, const Style& style, Plan floor, float height) {
  model.box(style.wall_dark, floor, height);
  on_each_wall(model, floor, [&](float length) {
    const int bays = std::max(static_cast<int>(length / 3), 1);
    const float bay = length / static_cast<float>(bays);
    for (const float x : spaced((bay - length) / 2, (length - bay) / 2, bays)) {
      model.panel(glass, {x, height * 0.38F, 0.03F}, bay * 0.42F, height * 0.42F);
      model.block(style.wall, {x + bay / 2, 0, 0, 0.7F, 1}, {x + bay / 2, height, 0, 0.6F, 0.4F});
    }
  });
  model.box(style.wall, grown(floor, 0.3F, height), 0.45F);
  const Plan eaves = grown(floor, -0.1F, height + 0.45F);
  const float inset = std::min(floor.width, floor.length) * 0.2F;
  model.box(team_dark, eaves, inset * 0.55F, inset);
  model.box(style.roof, grown(eaves, -inset, inset * 0.55F), 0.25F, 0.1F);
}

void add_light_hall(Sculpture& model, const Style& style, Plan floor, float height) {
  model.box(style.wall, floor, height);
  on_each_wall(model, floor, [&](float length) {
    model.panel(glass, {0, height * 0.4F, 0.03F}, length * 0.86F, height * 0.3F);
    for (const float x :
         spaced(-length * 0.46F, length * 0.46F, static_cast<int>(length / 2.2F) + 2))
      model.panel(style.wall_dark, {x, 0, 0.06F}, 0.35F, height);
  });
  const float inset = std::min(floor.width, floor.length) * 0.22F;
  model.block(style.roof, grown(floor, 0.9F, height - 0.15F),
              grown(floor, -inset, height + inset * 0.5F));
  const Plan upper = grown(floor, -inset, height + inset * 0.5F);
  model.box(style.wall_dark, upper, 0.5F);
  const Plan eaves = grown(upper, 0.55F, 0.5F);
  const float half = std::min(eaves.width, eaves.length) / 2 - 0.1F;
  model.box(team, eaves, half * 0.55F, half);
}

}  // namespace

std::vector<Vec2> chamfered(Plan plan, float cut) {
  const float x = plan.width / 2, z = plan.length / 2;
  std::vector<Vec2> outline{{cut - x, -z}, {x - cut, -z}, {x, cut - z},  {x, z - cut},
                            {x - cut, z},  {cut - x, z},  {-x, z - cut}, {-x, cut - z}};
  for (Vec2& point : outline) point += Vec2(plan.x, plan.z);
  return outline;
}

void add_leg(Sculpture& model, Pigment paint, Vec3 hip, float width, int stride) {
  const int leg = model.part("leg", hull, hip);
  model.rod(paint, hip, {hip.x, 0, hip.z}, width, width * 0.75F, 4);
  model.animate({"walk", leg, across, 0.7F, {0, stride, 0, -stride, 0}});
}

void add_tracks(Sculpture& model, const Style& style, float half_length, float half_width) {
  const float end = half_length, foot = half_length - 0.7F;
  const bool skirted = style.idiom == Idiom::sleek;
  model.both_sides([&] {
    model.slab(rubber,
               {{-foot, 0},
                {foot, 0},
                {end, 0.6F},
                {end - 0.2F, 0.95F},
                {0.2F - end, 0.95F},
                {-end, 0.6F}},
               half_width - 0.75F, half_width - 0.05F);
    for (const float z : spaced(-foot, foot, skirted ? 2 : 5))
      model.rod(style.armour_dark, {half_width - 0.06F, 0.44F, z}, {half_width, 0.44F, z}, 0.42F,
                0.3F);
    const float hem = skirted ? 0.45F : 0.92F;
    model.slab(skirted ? style.armour_dark : style.armour,
               {{0.3F - end, hem},
                {end - 0.35F, hem},
                {end, 0.94F},
                {end - 0.6F, 1.15F},
                {0.1F - end, 1.15F}},
               half_width - 0.72F, half_width + 0.04F);
    model.patch(team_dark, {half_width - 0.3F, 1.16F, -0.2F, 0.55F, end * 1.3F});
  });
}

void add_wheels(Sculpture& model, Pigment tyre, Pigment hub, const std::vector<float>& places,
                float half_width, float radius) {
  for (const float z : places) {
    const float y = radius * 0.93F;
    model.spin("drive", model.part("axle", hull, {0, y, z}), across, 0.6F);
    model.both_sides([&] {
      model.rod(tyre, {half_width - radius * 0.8F, y, z}, {half_width, y, z}, radius, radius, 8);
      model.rod(hub, {half_width, y, z}, {half_width + 0.06F, y, z}, radius * 0.55F, 0, 4);
    });
  }
}

void add_gun(Sculpture& model, const Style& style, int turret, Vec3 breech, Vec3 muzzle,
             float radius, float spread) {
  model.part("barrel", turret, breech);
  const auto along = [&](float share) {
    return breech + (muzzle - breech) * share + across * spread;
  };
  const auto add_tube = [&] {
    model.rod(style.armour_dark, along(0), along(0.3F), radius * 1.7F, radius * 1.4F);
    model.rod(steel, along(0.3F), along(0.9F), radius, radius, 5);
    model.rod(rubber, along(0.9F), along(1), radius * 1.6F, radius * 1.6F, 4);
  };
  spread > 0 ? model.both_sides(add_tube) : add_tube();
  model.mark("muzzle", muzzle);
}

void add_launcher(Sculpture& model, Pigment paint, Vec3 size, int columns, int rows) {
  model.box(paint, {0, 0, size.z / 2, size.x, size.z}, size.y);
  const Vec2 tube = Vec2(size) / Vec2(columns, rows);
  for (const float x : spaced((tube.x - size.x) / 2, (size.x - tube.x) / 2, columns)) {
    for (const float y : spaced(0, size.y - tube.y, rows))
      model.panel(rubber, {x, y + tube.y * 0.15F, size.z + 0.02F}, tube.x * 0.7F, tube.y * 0.7F);
  }
}

void add_aerial(Sculpture& model, Vec3 foot, float height) {
  model.rod(steel, foot, foot + upright * height, height * 0.03F, height * 0.008F, 3);
}

void add_yard(Sculpture& model, const Style& style, float side) {
  const float cut = side * (style.idiom == Idiom::heavy ? 0.04F : 0.1F);
  model.prism(style.yard, chamfered({0, 0, 0, side, side}, cut), 0, yard_top, 0.975F);
}

void add_hall(Sculpture& model, const Style& style, Plan floor, float height) {
  switch (style.idiom) {
    case Idiom::sleek: return add_sleek_hall(model, style, floor, height);
    case Idiom::heavy: return add_heavy_hall(model, style, floor, height);
    case Idiom::light: return add_light_hall(model, style, floor, height);
  }
}

void add_gable_roof(Sculpture& model, Pigment roof, Pigment gable, Plan eaves, float rise) {
  model.turned({eaves.x, eaves.y, eaves.z}, 0, [&] {
    const float half = eaves.length / 2, end = eaves.width / 2;
    model.slab(gable, {{-half, 0}, {half, 0}, {0, rise}}, -end, end);
    for (const float side : {-1.14F, 1.14F}) {
      const float drop = -0.14F * rise;
      model.slab(roof,
                 {{0, rise}, {half * side, drop}, {half * side, drop + 0.2F}, {0, rise + 0.25F}},
                 -end - 0.35F, end + 0.35F);
    }
  });
}

void add_gate(Sculpture& model, const Style& style, Vec3 foot, float width, float height) {
  model.box(style.wall, {foot.x, foot.y, foot.z, width + 1.2F, 1.4F}, height + 0.8F);
  model.panel(rubber, foot + ahead * 0.73F, width, height);
  model.panel(lamp, foot + Vec3(0, height + 0.2F, 0.73F), width * 0.6F, 0.25F);
  for (const float x : {-width / 2, width / 2})
    model.patch(hazard, {foot.x + x, foot.y + 0.03F, foot.z + 1.6F, 0.3F, 1.6F});
}

void add_chimney(Sculpture& model, const Style& style, Vec3 base, float radius, float height) {
  const int sides = style.idiom == Idiom::light ? 6 : 8;
  model.lathe(style.idiom == Idiom::heavy ? style.wall_dark : style.wall, base,
              {{radius * 1.35F, 0}, {radius, height - 1.8F}}, sides);
  model.lathe(team, base, {{radius, height - 1.8F}, {radius, height - 0.6F}}, sides);
  model.lathe(steel, base, {{radius, height - 0.6F}, {radius * 1.12F, height}}, sides);
  model.mark("vent", base + upright * height);
}

void add_stores(Sculpture& model, const Style& style, float x, float z) {
  model.box(timber, {x, yard_top, z, 1.3F, 1.3F}, 1.1F);
  model.box(style.armour, {x + 0.1F, yard_top + 1.1F, z, 0.9F, 0.9F}, 0.6F);
  model.lathe(rust, {x + 1.3F, yard_top, z + 0.35F}, {{0.42F, 0}, {0.42F, 1}}, 6);
  model.lathe(style.armour_dark, {x + 1.35F, yard_top, z - 0.5F}, {{0.42F, 0}, {0.42F, 1}}, 6);
}

void add_flag(Sculpture& model, Vec3 foot, float height, float seconds) {
  const Vec3 top = foot + upright * height;
  const float fly = height * 0.16F;
  int part = model.part("pole", hull, foot);
  model.rod(white, foot, top, 0.11F, 0.07F, 4);
  for (const int swing : {12, -30}) {
    const float from = swing > 0 ? top.x : top.x + fly;
    part = model.part("flag", part, {from, top.y, top.z});
    model.box(team, {from + fly / 2, top.y - fly * 1.25F, top.z, fly, 0.07F}, fly * 1.2F);
    model.animate(
        {"idle", part, upright, seconds, {swing, -swing, swing, -swing, swing, -swing, swing}});
  }
}

void add_dish(Sculpture& model, Vec3 foot, float radius, float seconds) {
  model.spin("idle", model.part("dish", hull, foot), upright, seconds);
  model.scaled(foot, Vec3(radius), [&] {
    model.rod(steel, {0, 0, 0}, {0, 0.5F, -0.05F}, 0.2F, 0.12F, 4);
    model.rod(white, {0, 0.5F, -0.05F}, {0, 0.72F, 0.25F}, 0.2F, 1, 10);
    model.rod(team, {0, 0.72F, 0.25F}, {0, 1.1F, 0.77F}, 0.12F, 0.03F, 4);
  });
}

}  // namespace sandtable::project
