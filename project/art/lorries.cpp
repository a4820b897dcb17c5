#include "project/art/kit.hpp"

// Vehicles that carry things. Each style has one cab.
namespace sandtable::project {
namespace {

using namespace paints;

// The frame, the cab and the wheels. The load goes behind z = 0.5, from y = 1.1.
void add_lorry(Sculpture& model, const Style& style, Pigment cab) {
  model.box(steel, {0, 0.55F, 0, 1.5F, 6}, 0.55F);
  model.box(steel, {0, 0.6F, 3.1F, 2.4F, 0.25F}, 0.3F);
  if (style.idiom == Idiom::heavy) {
    model.block(cab, {0, 0.95F, 2.45F, 1.7F, 1.3F}, {0, 1.7F, 2.38F, 1.4F, 1.1F});
    model.box(cab, {0, 0.95F, 1.2F, 2.3F, 1.4F}, 0.85F);
    model.block(glass, {0, 1.8F, 1.2F, 2.24F, 1.34F}, {0, 2.35F, 1.1F, 2.05F, 1.1F});
    model.box(team_dark, {0, 2.35F, 1.1F, 2.15F, 1.25F}, 0.14F, 0.06F);
  } else {
    const float width = style.idiom == Idiom::sleek ? 2.5F : 1.8F;
    const float rake = style.idiom == Idiom::sleek ? 0.9F : 0.2F;
    model.box(cab, {0, 0.95F, 1.9F, width, 2.3F}, 0.75F);
    model.block(glass, {0, 1.7F, 1.9F, width - 0.06F, 2.24F},
                {0, 2.3F, 1.9F - rake / 2, width - 0.3F, 2.2F - rake});
    model.box(team_dark, {0, 2.3F, 1.9F - rake / 2, width - 0.2F, 2.3F - rake}, 0.14F, 0.06F);
  }
  model.both_sides([&] { model.panel(lamp, {0.62F, 1.15F, 3.12F}, 0.3F, 0.2F); });
  add_wheels(
      model, rubber, style.armour,
      style.idiom == Idiom::light ? std::vector{-1.8F, 2.0F} : std::vector{-2.1F, -0.85F, 2.1F},
      1.35F);
}

void truck(Sculpture& model, const Style& style) {
  model.box(style.armour_dark, {0, 1.1F, -1.35F, 2.55F, 3.5F}, 0.55F);
  if (style.idiom == Idiom::light) {
    model.box(team, {0, 1.65F, -0.6F, 2.2F, 1.7F}, 1.1F, 0.15F);
    model.box(timber, {0.5F, 1.65F, -2.3F, 1.1F, 1.2F}, 0.7F);
    model.lathe(rust, {-0.65F, 1.65F, -2.3F}, {{0.45F, 0}, {0.45F, 0.9F}}, 6);
  } else {
    model.box(team_dark, {0, 1.65F, -1.35F, 2.5F, 3.45F}, 0.85F);
    model.block(team, {0, 2.5F, -1.35F, 2.5F, 3.45F},
                {0, 2.95F, -1.35F, style.idiom == Idiom::heavy ? 1.4F : 2.4F, 3.45F});
  }
  add_lorry(model, style, style.armour);
}

void rocket_artillery(Sculpture& model, const Style& style) {
  model.box(style.armour_dark, {0, 1.1F, -1.35F, 2.4F, 3.5F}, 0.2F);
  add_lorry(model, style, style.armour);
  model.part("turret", hull, {0, 1.3F, -1.4F});
  model.lathe(steel, {0, 1.3F, -1.4F}, {{0.8F, 0}, {0.4F, 1}}, 6);
  model.raised({0, 1.55F, -3}, 28, [&] {
    if (style.idiom == Idiom::heavy) {
      model.box(team_dark, {0, 0, 1.9F, 2.4F, 3.6F}, 0.16F);
      for (const float x : spaced(-0.9F, 0.9F, 4)) {
        model.rod(white, {x, 0.38F, 0.2F}, {x, 0.38F, 3.2F}, 0.2F, 0.2F, 5);
        model.rod(team, {x, 0.38F, 3.2F}, {x, 0.38F, 3.9F}, 0.2F, 0, 5);
      }
    } else if (style.idiom == Idiom::sleek) {
      add_launcher(model, team, {2.2F, 1.05F, 3.4F}, 3, 2);
    } else {
      model.both_sides([&] {
        model.turned({0.7F, 0, 0.3F}, 0, [&] { add_launcher(model, team, {1, 1, 2.4F}, 3, 3); });
      });
    }
    model.mark("muzzle", {0, 0.5F, 3.4F});
  });
}

void harvester(Sculpture& model, const Style& style) {
  model.block(team, {0, 1.1F, -1.3F, 2.2F, 2.9F}, {0, 2.8F, -1.3F, 3.4F, 3.8F});
  model.lump(mottled(0x9a7b4a, 0.14F), {0, 2.8F, -1.3F}, {1.5F, 0.6F, 1.7F});
  model.both_sides(
      [&] { model.rod(hazard, {1.4F, 1.6F, 0.6F}, {1.6F, 0.8F, 3.9F}, 0.2F, 0.16F, 4); });
  add_lorry(model, style, hazard);
  const int drum = model.part("drum", hull, {0, 0.8F, 3.9F});
  model.rod(steel, {-1.7F, 0.8F, 3.9F}, {1.7F, 0.8F, 3.9F}, 0.5F, 0.5F, 5);
  for (const float x : spaced(-1.2F, 1.2F, 3))
    model.rod(white, {x - 0.1F, 0.8F, 3.9F}, {x + 0.1F, 0.8F, 3.9F}, 0.8F, 0.8F, 3);
  model.spin("idle", drum, across, 1.5F);
}

}  // namespace

std::vector<Design> lorry_designs() {
  return {{"truck", truck, styles::modern},
          {"rocket_artillery", rocket_artillery, styles::modern},
          {"harvester", harvester, styles::modern}};
}

}  // namespace sandtable::project
