#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "project/art/designs.hpp"

// Rooms for cutscenes. Each is open to the south, and has a table with room to stand behind it.
namespace sandtable::project {
namespace {

using namespace paints;

constexpr Pigment oak = mottled(0x7a5536, 0.07F), walnut{0x4f3624}, paper{0xdccfa8};
constexpr Pigment friendly{0x3f74cf}, hostile{0xc8432f}, flame{0xd8702a, Finish::glow};
constexpr float back = -3.2F, side_wall = 4.6F, front = 6, ceiling = 4.6F;

void add_table(Sculpture& model, Plan top, float height) {
  model.box(oak, {top.x, height - 0.08F, top.z, top.width, top.length}, 0.08F);
  for (const float x : {-0.44F, 0.44F}) {
    for (const float z : {-0.4F, 0.4F})
      model.box(walnut, {top.x + x * top.width, 0, top.z + z * top.length, 0.1F, 0.1F},
                height - 0.08F);
  }
}

// A tray of modelled country, with counters for the two sides.
void add_sand_table(Sculpture& model) {
  constexpr float level = 0.88F;
  add_table(model, {0, 0, 0.2F, 2.7F, 1.5F}, 0.84F);
  model.turned({0, level, 0.2F}, 0, [&] {
    model.patch({0x8fa05c}, {0, 0, 0, 2.6F, 1.4F});
    model.around({0, -0.1F, 0}, 2, [&] {
      model.box(walnut, {0, 0, 0.73F, 2.8F, 0.08F}, 0.15F);
      model.box(walnut, {1.36F, 0, 0, 0.08F, 1.5F}, 0.15F);
    });
    for (const Vec3 hill : {Vec3(-0.9F, 0.13F, -0.38F),
                            {0.9F, 0.19F, -0.35F},
                            {0.6F, 0.07F, 0.42F},
                            {-0.5F, 0.08F, -0.42F},
                            {0.55F, 0.11F, -0.42F}}) {
      model.lathe(mottled(0x86a055, 0.12F), {hill.x, 0, hill.z},
                  {{0.28F, 0}, {0.15F, hill.y * 0.55F}}, 7);
      model.lathe(mottled(0xa9a184, 0.15F), {hill.x, 0, hill.z},
                  {{0.15F, hill.y * 0.55F}, {0.02F, hill.y}}, 7);
    }
    model.turned({0, 0.002F, 0.14F}, 12, [&] { model.patch(paper, {0, 0, 0, 2.5F, 0.04F}); });
    model.prism({0x5b9cb8}, {{-0.02F, -0.7F}, {0.1F, -0.7F}, {0.2F, 0}, {0.06F, 0}}, 0, 0.004F);
    model.prism({0x5b9cb8}, {{0.06F, 0}, {0.2F, 0}, {-0.05F, 0.7F}, {-0.22F, 0.7F}}, 0, 0.004F);
    for (const float along : spaced(0, 1, 5)) {
      model.box(friendly, {-0.95F + along * 0.55F, 0, 0.45F - along * along * 0.4F, 0.08F, 0.05F},
                0.04F);
      model.box(hostile, {0.4F + along * 0.7F, 0, 0.02F + along * along * 0.2F, 0.08F, 0.05F},
                0.04F);
      model.lathe({0x3f6a40}, {-1.15F + along * 0.35F, 0, 0.02F + along * (1 - along) * 0.5F},
                  {{0.04F, 0}, {0, 0.11F}}, 5);
    }
  });
}

// An uneven patch of a flat map: a fan of sectors, each reaching a little more or less far.
void add_region(Sculpture& model, Pigment paint, Vec2 centre, Vec2 radii, float level) {
  constexpr int sectors = 26;
  const auto rim = [&](int step) {
    const float share = static_cast<float>(step % sectors) / sectors, seed = centre.x + 3;
    const float reach = 1 + 0.13F * on_circle(share * 3 + seed).x +
                        0.08F * on_circle(share * 7 + seed * 5).x + 0.04F * on_circle(share * 11).y;
    return glm::clamp(centre + on_circle(share) * radii * reach, Vec2(-1.7F, -0.95F),
                      Vec2(1.7F, 0.95F));
  };
  for (int step = 0; step < sectors; ++step)
    model.decal(paint, {centre, rim(step), rim(step + 1)}, level);
}

void add_stroke(Sculpture& model, Pigment paint, const std::vector<Vec2>& points, float width,
                float level) {
  for (std::size_t end = 1; end < points.size(); ++end) {
    const Vec2 from = points[end - 1], to = points[end],
               side = glm::normalize(Vec2(to.y - from.y, from.x - to.x)) * width / 2.0F;
    model.decal(paint, {from - side, from + side, to + side, to - side}, level);
  }
}

// It hangs at the origin and looks along +z.
void add_wall_map(Sculpture& model) {
  constexpr Pigment sea{0x6f98a6}, ink{0x7d7058};
  model.box(walnut, {0, -0.08F, 0, 3.56F, 0.06F}, 2.06F);
  model.panel(sea, {0, 0, 0.035F}, 3.4F, 1.9F);
  model.raised({0, 0.95F, 0.036F}, -90, [&] {
    add_region(model, {0xc4b990}, {-0.75F, -0.2F}, {1.35F, 1.1F}, 0.002F);
    add_region(model, {0xc4b990}, {0.9F, -0.45F}, {1.1F, 0.85F}, 0.003F);
    add_region(model, {0xc4b990}, {1.25F, 0.68F}, {0.2F, 0.1F}, 0.003F);
    for (const Vec2 wood : {Vec2(-1.2F, -0.55F), {-0.62F, 0.42F}, {0.55F, -0.62F}})
      add_region(model, {0x93a56e}, wood, {0.3F, 0.17F}, 0.005F);
    add_region(model, {0xb59c70}, {1.2F, -0.55F}, {0.4F, 0.26F}, 0.005F);
    add_region(model, {0x9c8058}, {1.24F, -0.57F}, {0.2F, 0.12F}, 0.007F);
    add_stroke(model, sea,
               {{-0.2F, -0.95F},
                {-0.05F, -0.7F},
                {-0.16F, -0.45F},
                {0.05F, -0.2F},
                {0.02F, 0.1F},
                {0.3F, 0.5F}},
               0.035F, 0.008F);
    for (const float x : spaced(-1.275F, 1.275F, 7))
      add_stroke(model, ink, {{x, -0.95F}, {x, 0.95F}}, 0.005F, 0.009F);
    for (const float z : spaced(-0.475F, 0.475F, 3))
      add_stroke(model, ink, {{-1.7F, z}, {1.7F, z}}, 0.005F, 0.009F);
    const std::vector<Vec2> towns{
        {-1.45F, 0.3F}, {-0.75F, -0.02F}, {0.2F, -0.3F}, {0.75F, -0.25F}, {1.45F, -0.1F}};
    add_stroke(model, leather, towns, 0.012F, 0.01F);
    for (const Vec2 town : towns) model.patch(walnut, {town.x, 0.011F, town.y, 0.05F, 0.05F});
    const auto add_arrow = [&](Pigment paint, Vec3 tail, float degrees) {
      model.turned(tail, degrees, [&] {
        model.decal(paint, {{-0.015F, 0}, {0.015F, 0}, {0.04F, 0.45F}, {-0.04F, 0.45F}}, 0.013F);
        model.decal(paint, {{-0.1F, 0.45F}, {0.1F, 0.45F}, {0, 0.62F}}, 0.013F);
      });
    };
    add_arrow(friendly, {-1.35F, 0, 0.55F}, 115);
    add_arrow(friendly, {-1.2F, 0, -0.15F}, 105);
    add_arrow(hostile, {1.1F, 0, 0.02F}, 280);
  });
}

void add_banner(Sculpture& model, float x, float top) {
  model.rod(bronze, {x - 0.45F, top, back + 0.14F}, {x + 0.45F, top, back + 0.14F}, 0.025F, 0.025F,
            5);
  model.box(team_dark, {x, top - 2, back + 0.14F, 0.72F, 0.03F}, 2);
  model.box(bronze, {x, top - 2.06F, back + 0.14F, 0.72F, 0.035F}, 0.07F);
  model.rod(linen, {x, top - 0.7F, back + 0.15F}, {x, top - 0.7F, back + 0.165F}, 0.22F, 0.22F, 6);
}

void add_bookcase(Sculpture& model) {
  constexpr std::array<Pigment, 4> bindings{{{0x7a3a30}, {0x35506a}, {0x9a8450}, {0x40563c}}};
  model.box(walnut, {0, 0, 0, 1.3F, 0.1F}, 2.3F);
  model.both_sides([&] { model.box(oak, {0.65F, 0, 0.15F, 0.06F, 0.4F}, 2.3F); });
  std::size_t book = 0;
  for (const float y : spaced(0.1F, 2.26F, 5)) {
    model.box(oak, {0, y, 0.15F, 1.3F, 0.4F}, 0.05F);
    if (y > 2) break;
    for (const float x : spaced(-0.52F, 0.4F, 7)) {
      book = book * 5 + 3;
      model.box(bindings[book / 4 % 4], {x, y + 0.05F, 0.18F, 0.13F, 0.24F},
                0.27F + static_cast<float>(book % 7) * 0.02F);
      book %= 101;
    }
  }
}

void add_radio_desk(Sculpture& model) {
  add_table(model, {0, 0, 0.4F, 1.5F, 0.7F}, 0.78F);
  model.box({0x535c42}, {0.25F, 0.78F, 0.3F, 0.75F, 0.35F}, 0.42F);
  model.panel({0x9fe0a0, Finish::glow}, {0.25F, 1.04F, 0.48F}, 0.5F, 0.08F);
  for (const float x : spaced(0.02F, 0.48F, 4))
    model.rod(rubber, {x, 0.9F, 0.47F}, {x, 0.9F, 0.51F}, 0.04F, 0.035F);
  model.patch(paper, {-0.25F, 0.785F, 0.55F, 0.22F, 0.3F});
  model.lathe(bronze, {-0.52F, 0.78F, 0.3F}, {{0.09F, 0}, {0.015F, 0.04F}, {0.015F, 0.4F}}, 6);
  model.lathe(lamp, {-0.52F, 1.14F, 0.3F}, {{0.17F, 0}, {0.09F, 0.2F}}, 8);
  model.mark("lamp", {-0.52F, 1.3F, 0.6F});
}

// Runs `add` for the west wall and the east, each turned to look along +z from the origin.
template <class Add>
void on_side_walls(Sculpture& model, Add add) {
  model.both_sides([&] { model.turned({-side_wall, 0, (front + back) / 2}, 90, add); });
}

void briefing_room(Sculpture& model, const Style&) {
  for (const float x : spaced(0.2F - side_wall, side_wall - 0.2F, 23))
    model.box(mottled(0x8a6642, 0.16F), {x, -0.1F, (front + back) / 2, 0.39F, front - back}, 0.1F);
  model.patch({0x8f7a4a}, {0, 0.004F, 0, 4.6F, 3.8F});
  model.patch({0x6e302c}, {0, 0.008F, 0, 4.3F, 3.5F});
  const auto add_wall = [&] {
    model.panel({0x8e9c8c}, {0, 0, 0}, 2 * side_wall, ceiling);
    model.panel(walnut, {0, 0, 0.02F}, 2 * side_wall, 1.1F);
    model.box(oak, {0, 1.1F, 0.03F, 2 * side_wall, 0.08F}, 0.07F);
    for (const float x : spaced(-4.1F, 4.1F, 10)) model.panel(oak, {x, 0.2F, 0.03F}, 0.72F, 0.75F);
  };
  model.turned({0, 0, back}, 0, add_wall);
  on_side_walls(model, [&] {
    add_wall();
    for (const float x : {-0.4F, 2.4F}) {
      model.panel({0x7fa3d6, Finish::glow}, {x, 1.4F, 0.03F}, 1.2F, 1.8F);
      model.box(white, {x, 1.4F, 0.04F, 0.05F, 0.04F}, 1.8F);
      model.box(white, {x, 2.4F, 0.04F, 1.2F, 0.04F}, 0.05F);
      for (const float edge : {-0.75F, 0.75F})
        model.box({0x6e302c}, {x + edge, 1.2F, 0.08F, 0.4F, 0.14F}, 2.2F);
    }
  });
  model.turned({0, 1.3F, back + 0.04F}, 0, [&] { add_wall_map(model); });
  for (const float x : {-2.4F, 2.4F}) add_banner(model, x, 3.4F);
  model.turned({-3.7F, 0, back + 0.1F}, 0, [&] { add_bookcase(model); });
  model.turned({3.6F, 0, back + 0.1F}, 0, [&] { add_radio_desk(model); });
  add_sand_table(model);
  model.mark("lamp", {0, 2.9F, 0});
}

void add_brazier(Sculpture& model, Vec3 foot) {
  model.around(foot, 3, [&] { model.rod(steel, {0, 0, 0.28F}, {0, 1, 0.08F}, 0.025F, 0.025F, 4); });
  model.lathe(bronze, foot + upright, {{0.1F, 0}, {0.3F, 0.18F}}, 8);
  model.around(foot + upright * 1.15F, 5,
               [&] { model.rod(flame, {0, 0, 0.12F}, {0.04F, 0.26F, 0.1F}, 0.1F, 0, 4); });
  model.lathe(lamp, foot + upright * 1.15F, {{0.12F, 0}, {0, 0.48F}}, 5);
  model.mark("lamp", foot + Vec3(0, 1.6F, 0.2F));
}

void command_tent(Sculpture& model, const Style&) {
  model.box({0x8f7c58}, {0, -0.1F, (front + back) / 2, 2 * side_wall, front - back}, 0.1F);
  model.patch(bronze, {0, 0.004F, 0, 4.8F, 3.9F});
  model.patch(team_dark, {0, 0.008F, 0, 4.5F, 3.6F});
  const auto add_canvas = [&] {
    int fold = 0;
    for (const float x : spaced(0.2F - side_wall, side_wall - 0.2F, 23)) {
      model.turned({x, 0, 0}, ++fold % 2 == 0 ? 16 : -16, [&] {
        model.panel(fold % 6 < 2 ? Pigment{0x9a5a42} : linen, {0, 0, 0}, 0.43F, ceiling);
      });
    }
    for (const float x : spaced(-4.4F, 4.4F, 4))
      model.rod(oak, {x, 0, 0.15F}, {x, ceiling, 0.15F}, 0.07F, 0.06F);
  };
  model.turned({0, 0, back}, 0, add_canvas);
  on_side_walls(model, add_canvas);
  model.scaled({0, 1.3F, back + 0.15F}, Vec3(0.75F), [&] { add_wall_map(model); });
  model.both_sides([&] {
    add_banner(model, 2.2F, 3.3F);
    add_brazier(model, {2.7F, 0, -1.7F});
    for (const float x : spaced(3.3F, 4, 4)) {
      model.rod(timber, {x, 0, back + 0.7F}, {x, 2.4F, back + 0.2F}, 0.02F, 0.02F, 4);
      model.rod(white, {x, 2.4F, back + 0.2F}, {x, 2.7F, back + 0.14F}, 0.04F, 0, 4);
    }
    model.rod(team, {3.6F, 0.5F, back + 0.8F}, {3.6F, 0.53F, back + 0.9F}, 0.5F, 0.4F, 10);
    model.lump(bronze, {3.6F, 0.53F, back + 0.9F}, Vec3(0.1F), 0);
  });
  add_sand_table(model);
  model.mark("lamp", {0, 2.3F, 0.6F});
}

}  // namespace

std::vector<Design> set_designs() {
  return {{"briefing_room", briefing_room}, {"command_tent", command_tent}};
}

}  // namespace sandtable::project
