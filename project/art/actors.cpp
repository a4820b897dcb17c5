#include "project/art/designs.hpp"

// People for cutscenes, who are seen from close by. All share one skeleton and its clips.
namespace sandtable::project {
namespace {

using namespace paints;

enum class Person : std::uint8_t { general, adjutant, consul, civilian };

struct Costume {
  Person person{};
  Pigment coat, trousers, hair, complexion;
};

struct Limb {
  int upper = 0, lower = 0;
};

struct Skeleton {
  int chest = 0, head = 0, jaw = 0;
  std::array<Limb, 2> arms, legs;  // the left, then the right
};

void add_chest(Sculpture& model, const Costume& costume) {
  model.scaled({0, 0, 0}, {1, 1, 0.64F}, [&] {
    model.lathe(costume.coat, {0, 1.02F, 0},
                {{0.19F, 0}, {0.215F, 0.22F}, {0.235F, 0.4F}, {0.17F, 0.47F}, {0.07F, 0.5F}}, 10);
    model.lathe(leather, {0, 1, 0}, {{0.205F, 0}, {0.205F, 0.06F}}, 10);
  });
  model.box(bronze, {0, 1, 0.13F, 0.07F, 0.02F}, 0.06F);
  model.lathe(costume.complexion, {0, 1.5F, 0}, {{0.055F, 0}, {0.052F, 0.1F}}, 8);
  if (costume.person == Person::consul) {
    model.block(team, {0, 0.5F, -0.2F, 0.56F, 0.04F}, {0, 1.5F, -0.07F, 0.46F, 0.14F});
    return model.both_sides([&] { model.lump(hazard, {0.15F, 1.45F, 0.09F}, Vec3(0.035F), 0); });
  }
  if (costume.person == Person::civilian) {
    model.lathe(white, {0, 1.49F, 0}, {{0.08F, 0}, {0.064F, 0.045F}}, 8);
    return model.block(team_dark, {0, 1.22F, 0.14F, 0.055F, 0.02F},
                       {0, 1.47F, 0.132F, 0.03F, 0.02F});
  }
  model.lathe(team_dark, {0, 1.49F, 0}, {{0.085F, 0}, {0.068F, 0.055F}}, 8);
  for (const float y : spaced(1.12F, 1.4F, 4))
    model.box(bronze, {0, y, 0.125F + (y - 1.1F) * 0.06F, 0.02F, 0.02F}, 0.02F);
  model.both_sides([&] {
    model.block(bronze, {0.17F, 1.465F, 0, 0.13F, 0.07F}, {0.16F, 1.495F, 0, 0.12F, 0.06F});
    model.box(costume.trousers, {0.11F, 1.29F, 0.124F, 0.085F, 0.02F}, 0.025F);
  });
  if (costume.person != Person::general) return;
  model.box(team, {0.085F, 1.335F, 0.135F, 0.03F, 0.012F}, 0.035F);
  model.box(hazard, {0.118F, 1.335F, 0.128F, 0.03F, 0.012F}, 0.035F);
}

void add_face(Sculpture& model, const Costume& costume) {
  model.scaled({0, 1.56F, 0.012F}, {1, 1, 1.12F}, [&] {
    model.lathe(costume.complexion, {0, 0, 0},
                {{0.045F, 0}, {0.078F, 0.04F}, {0.092F, 0.11F}, {0.094F, 0.18F}, {0.06F, 0.24F}},
                10);
    model.lathe(costume.hair, {0, 0, -0.022F},
                {{0.07F, 0.06F}, {0.095F, 0.12F}, {0.1F, 0.2F}, {0.06F, 0.255F}}, 10);
  });
  model.block(costume.complexion, {0, 1.645F, 0.118F, 0.036F, 0.04F},
              {0, 1.705F, 0.108F, 0.014F, 0.012F});
  model.panel({0x5a2e28}, {0, 1.598F, 0.104F}, 0.042F, 0.022F);
  model.both_sides([&] {
    model.turned({0.038F, 1.687F, 0.107F}, 14, [&] {
      model.panel(white, {0, 0, 0}, 0.032F, 0.014F);
      model.panel({0x2a2622}, {-0.002F, 0, 0.001F}, 0.014F, 0.014F);
      model.box(costume.hair, {0, 0.021F, 0, 0.042F, 0.012F}, 0.009F);
    });
    model.box(costume.complexion, {0.096F, 1.65F, 0, 0.016F, 0.03F}, 0.05F);
    if (costume.person == Person::general)
      model.rod(costume.hair, {0.002F, 1.633F, 0.113F}, {0.052F, 1.615F, 0.098F}, 0.014F, 0.007F,
                4);
  });
}

void add_headgear(Sculpture& model, const Costume& costume) {
  if (costume.person == Person::civilian) return;
  if (costume.person == Person::consul) {
    return model.around({0, 1.755F, 0}, 12, [&] {
      model.rod(hazard, {-0.03F, 0, 0.108F}, {0.03F, 0.025F, 0.118F}, 0.016F, 0, 3);
    });
  }
  if (costume.person == Person::adjutant) {
    model.lump(costume.hair, {0, 1.65F, -0.125F}, Vec3(0.055F), 0.05F);
    return model.rod(team_dark, {0, 1.765F, 0}, {0.025F, 1.825F, -0.005F}, 0.1F, 0.125F, 10);
  }
  model.lathe(team_dark, {0, 1.738F, 0.006F}, {{0.108F, 0}, {0.108F, 0.04F}}, 10);
  model.raised({0, 1.775F, 0.006F}, 7, [&] {
    model.lathe(costume.coat, {0, 0, 0}, {{0.104F, -0.01F}, {0.142F, 0.04F}, {0.1F, 0.062F}}, 10);
  });
  model.prism(rubber, {{-0.09F, 0.06F}, {0.09F, 0.06F}, {0.06F, 0.165F}, {-0.06F, 0.165F}}, 1.733F,
              1.743F);
  model.box(hazard, {0, 1.765F, 0.118F, 0.03F, 0.014F}, 0.034F);
}

Limb add_arm(Sculpture& model, const Costume& costume, int chest, float side) {
  const Vec3 shoulder(0.235F * side, 1.43F, 0), elbow(0.275F * side, 1.16F, -0.01F),
      wrist(0.27F * side, 0.93F, 0.04F);
  Limb arm{model.part("arm", chest, shoulder)};
  model.lump(costume.coat, shoulder, Vec3(0.068F), 0);
  model.rod(costume.coat, shoulder, elbow, 0.062F, 0.052F, 7);
  arm.lower = model.part("forearm", arm.upper, elbow);
  const Pigment sleeve = costume.person == Person::consul ? costume.complexion : costume.coat;
  model.lump(sleeve, elbow, Vec3(0.054F), 0);
  model.rod(sleeve, elbow, wrist, 0.051F, 0.042F, 7);
  model.rod(bronze, wrist + upright * 0.035F, wrist + upright * 0.015F, 0.047F, 0.046F, 7);
  model.block(costume.complexion, {wrist.x, 0.81F, 0.06F, 0.022F, 0.055F},
              {wrist.x, 0.94F, 0.04F, 0.045F, 0.075F});
  model.rod(costume.complexion, wrist + ahead * 0.025F, wrist + Vec3(-0.015F * side, -0.06F, 0.07F),
            0.016F, 0.011F, 4);
  return arm;
}

Limb add_jointed_leg(Sculpture& model, const Costume& costume, float side) {
  const Vec3 hip(0.095F * side, 0.95F, 0), knee(0.1F * side, 0.5F, 0.01F);
  Limb leg{model.part("thigh", hull, hip)};
  model.rod(costume.trousers, hip, knee, 0.095F, 0.068F, 7);
  leg.lower = model.part("shin", leg.upper, knee);
  const Pigment boot = costume.person == Person::consul ? leather : rubber;
  model.rod(boot, knee + upright * 0.03F, {knee.x, 0.05F, 0}, 0.068F, 0.052F, 7);
  model.block(boot, {knee.x, 0, 0.05F, 0.1F, 0.26F}, {knee.x, 0.08F, 0.02F, 0.08F, 0.17F});
  return leg;
}

void add_clips(Sculpture& model, const Skeleton& body) {
  const auto& [left, right] = body.arms;
  std::string clip;
  float seconds = 0;
  const auto key = [&](int part, Vec3 axis, std::vector<int> degrees) {
    model.animate({clip, part, axis, seconds, std::move(degrees)});
  };
  const auto speak = [&] {
    key(body.jaw, across,
        {0, 9, 1, 7, 0, 10, 3, 0, 0, 8, 0, 10, 1, 6, 0, 9, 2, 8, 0, 0, 9, 1, 7, 2, 0});
  };
  clip = "idle", seconds = 6;
  key(body.chest, across, {0, -2, 0, -2, 0});
  key(body.head, upright, {0, 0, 12, 12, 0, -8, -8, 0, 0});
  for (const Limb& arm : body.arms) key(arm.lower, across, {-10, -14, -10, -14, -10});

  clip = "talk", seconds = 4;
  speak();
  key(body.chest, {0.5F, 1, 0}, {0, 6, 2, -5, 0});
  key(body.head, {1, 0.7F, 0}, {0, 5, -3, 2, -6, 1, 6, -2, 0});
  key(right.upper, {1, 0, 0.4F}, {-14, -26, -18, -30, -14});
  key(right.lower, {1, 0.3F, 0}, {-70, -98, -64, -92, -76, -104, -70});
  key(left.upper, {1, 0, -0.4F}, {-6, -8, -20, -10, -6});
  key(left.lower, across, {-30, -40, -78, -48, -30});

  clip = "point", seconds = 4;
  speak();
  key(body.chest, upright, {-22, -26, -22});
  key(body.head, upright, {-30, -34, 16, 18, -30});
  key(right.upper, {-0.25F, 0, 1}, {-98, -106, -96, -104, -98});
  key(right.lower, ahead, {-14, -4, -16, -4, -14});
  key(left.lower, across, {-24, -30, -24});

  clip = "salute", seconds = 3;
  key(body.chest, across, {-2, -3, -2});
  key(right.upper, {0.55F, 0, 1}, {-98, -100, -98});
  key(right.lower, {0.1F, -0.3F, 1}, {-132, -130, -132});

  clip = "walk", seconds = 1.1F;
  for (const int side : {0, 1}) {
    const int swing = side == 0 ? 24 : -24;
    key(body.legs[side].upper, across, {0, swing, 0, -swing, 0});
    key(body.legs[side].lower, across,
        side == 0 ? std::vector{2, 18, 46, 4, 2} : std::vector{46, 4, 2, 18, 46});
    key(body.arms[side].upper, across, {0, -swing, 0, swing, 0});
    key(body.arms[side].lower, across, {-18, -18});
  }
}

void add_person(Sculpture& model, const Costume& costume) {
  model.scaled({0, 0, 0}, {1, 1, 0.68F}, [&] {
    const bool kilted = costume.person == Person::consul;
    model.lathe(kilted ? team_dark : costume.coat, {0, 0, 0},
                {{0.245F, kilted ? 0.58F : 0.74F}, {0.195F, 1.03F}}, 10);
  });
  Skeleton body{model.part("chest", hull, {0, 1.02F, 0})};
  add_chest(model, costume);
  body.head = model.part("head", body.chest, {0, 1.56F, 0});
  add_face(model, costume);
  add_headgear(model, costume);
  body.jaw = model.part("jaw", body.head, {0, 1.64F, 0});
  model.block(costume.complexion, {0, 1.565F, 0.066F, 0.05F, 0.05F},
              {0, 1.614F, 0.078F, 0.075F, 0.062F});
  body.arms = {add_arm(model, costume, body.chest, 1), add_arm(model, costume, body.chest, -1)};
  body.legs = {add_jointed_leg(model, costume, 1), add_jointed_leg(model, costume, -1)};
  add_clips(model, body);
}

void host(Sculpture& model, const Style&) {
  add_person(model, {Person::general, {0x66704f}, {0x49503c}, {0xc9c6bf}, skin});
}

void adjutant(Sculpture& model, const Style&) {
  model.scaled({0, 0, 0}, {0.9F, 0.95F, 0.92F}, [&] {
    add_person(model, {Person::adjutant, {0x5d6b7a}, {0x414b57}, {0x3a2a20}, {0xb9835c}});
  });
}

void admiral(Sculpture& model, const Style&) {
  model.scaled({0, 0, 0}, {0.94F, 1.04F, 0.94F}, [&] {
    add_person(model, {Person::general, white, {0x27324a}, {0x4a4038}, {0xe0b494}});
  });
}

void envoy(Sculpture& model, const Style&) {
  add_person(model, {Person::adjutant, {0xa8946a}, {0x74664a}, {0x1f1c1a}, {0xd8ae7c}});
}

void scientist(Sculpture& model, const Style&) {
  add_person(model, {Person::civilian, white, {0x5a5148}, {0xd9d7d2}, skin});
}

void statesman(Sculpture& model, const Style&) {
  model.scaled({0, 0, 0}, {1.16F, 0.99F, 1.2F}, [&] {
    add_person(model, {Person::civilian, {0x3a3d45}, {0x2e3037}, {0x24201e}, {0xd8ae7c}});
  });
}

void host_ancient(Sculpture& model, const Style&) {
  add_person(model, {Person::consul, bronze, skin, {0x6f675e}, skin});
}

}  // namespace

std::vector<Design> actor_designs() {
  return {{"host", host},
          {"adjutant", adjutant},
          {"admiral", admiral},
          {"envoy", envoy},
          {"scientist", scientist},
          {"statesman", statesman},
          {"host_ancient", host_ancient}};
}

}  // namespace sandtable::project
