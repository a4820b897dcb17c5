#include <gmock/gmock.h>

#include <algorithm>
#include <set>

#include "formats/model/import.hpp"
#include "runtime/audio/battle_noise.hpp"
#include "runtime/hud/minimap.hpp"
#include "runtime/match/frame_maker.hpp"
#include "runtime/render/baked_model.hpp"
#include "runtime/render/gl.hpp"
#include "runtime/render/headless_context.hpp"
#include "runtime/render/light.hpp"
#include "runtime/render/offscreen.hpp"
#include "runtime/render/renderer.hpp"
#include "sim/math/geometry.hpp"
#include "tests/scenes/scenes.hpp"
#include "tests/support/folders.hpp"

namespace sandtable::tests {
namespace {

using namespace runtime;
using formats::Image;

constexpr int width = 480, height = 270;

glm::ivec3 colour_at(const Image& image, std::size_t pixel) {
  return {image.rgba[pixel * 4], image.rgba[pixel * 4 + 1], image.rgba[pixel * 4 + 2]};
}

// Gives the pixels for which `wanted` holds of their index.
template <class Wanted>
std::vector<glm::vec2> pixels(const Image& image, Wanted wanted) {
  std::vector<glm::vec2> found;
  for (int pixel = 0; pixel < image.width * image.height; ++pixel) {
    if (wanted(pixel)) found.emplace_back(glm::ivec2(pixel % image.width, pixel / image.width));
  }
  return found;
}

// Those in which one channel is far above the others: 0 finds the red team, and 2 the blue.
std::size_t count_of(const Image& image, int channel) {
  return pixels(image,
                [&](int pixel) {
                  const glm::ivec3 colour = colour_at(image, pixel);
                  return colour[channel] >
                         60 + std::max(colour[(channel + 1) % 3], colour[(channel + 2) % 3]);
                })
      .size();
}

std::vector<glm::vec2> changes(const Image& before, const Image& after, int least = 6) {
  return pixels(before, [&](int pixel) {
    const glm::ivec3 apart = glm::abs(colour_at(before, pixel) - colour_at(after, pixel));
    return std::max({apart.r, apart.g, apart.b}) > least;
  });
}

class Drawing : public testing::Test {
 protected:
  Image draw(const Scene& scene, const Camera& camera, Renderer* other = nullptr) {
    target.bind();
    calls = (other != nullptr ? *other : renderer).draw(scene, {camera, width, height}).calls;
    target.resolve();
    EXPECT_EQ(glGetError(), GL_NO_ERROR);
    return read_pixels(width, height);
  }
  static Scene hills() {
    return scene_of(stage_of(Battle(1, 1), sim::generate_map({.width = 128, .depth = 128})));
  }

  std::unique_ptr<HeadlessContext> context = HeadlessContext::open().value();
  Renderer renderer{graphics_of(Quality::low)};
  RenderTarget target{width, height, false};
  Battle battle{128, 128};
  int calls = 0;
};

TEST_F(Drawing, NoCrackOrEdgeShowsWhatLiesBehindTheGround) {
  const Scene scene = hills();
  Dice dice(7);
  for (int shot = 0; shot < 12; ++shot) {
    Camera camera =
        camera_over(scene, dice.point(scene.terrain->extent()), sim::metres(10 + dice.below(120)));
    camera.bearing = dice.below(360);
    camera.pitch = 40 + dice.below(45);
    const Image image = draw(scene, constrained(scene, camera));
    const glm::ivec3 behind = glm::round(haze_colour * 255.0F);
    EXPECT_THAT(pixels(image, [&](int pixel) { return colour_at(image, pixel) == behind; }),
                testing::IsEmpty())
        << shot;
  }
}

TEST_F(Drawing, ReportedChangesGiveThePictureOfAFreshStart) {
  Scene scene = hills();
  const auto terrain = std::make_shared<sim::Terrain>(*scene.terrain);
  scene.terrain = terrain;
  for (const sim::CellRect patch : {sim::CellRect{60, 58, 70, 66}, {0, 40, 6, 50}}) {
    const Camera camera =
        camera_over(scene, terrain->centre_of({patch.x1, patch.z0}), sim::metres(40));
    const Image before = draw(scene, camera);
    for (int z = patch.z0; z < patch.z1; ++z) {
      for (int x = patch.x0; x < patch.x1; ++x) {
        terrain->heights[terrain->corner_index({x, z})] += sim::metres(15);
        terrain->surfaces[terrain->cell_index({x, z})] =
            static_cast<sim::SurfaceIndex>(sim::Ground::snow);
      }
    }
    renderer.ground_changed(patch);
    const Image after = draw(scene, camera);
    EXPECT_GT(changes(before, after).size(), 1000);
    Renderer fresh(renderer.settings());
    // At the edge, a fresh start may also choose a slightly different country beyond it.
    EXPECT_LE(changes(after, draw(scene, camera, &fresh), 40).size(), patch.x0 == 0 ? 3000 : 0);
  }
}

TEST_F(Drawing, UnitsShowTheirTeamNearAndFarWithOrWithoutAModel) {
  battle.place(type::tank, 0, at(240, 256));
  battle.place(type::giant, 1, at(290, 256));
  const Scene scene = scene_of(stage_of(battle));
  for (const int radius : {30, 500}) {
    const Image image = draw(scene, camera_over(scene, at(265, 256), sim::metres(radius)));
    EXPECT_GT(count_of(image, 0), 15) << radius;
    EXPECT_GT(count_of(image, 2), 15) << radius;
  }
}

TEST_F(Drawing, AnArmyTakesNoMoreDrawCallsThanASquad) {
  battle.place_block(type::tank, 0, at(200, 200), 400, 20);
  Scene scene = scene_of(stage_of(battle));
  const Camera camera = camera_over(scene, at(256, 256), sim::metres(40));
  draw(scene, camera);
  const int for_army = calls;
  scene.figures.resize(1);
  draw(scene, camera);
  EXPECT_LE(for_army, calls + 15);
}

TEST_F(Drawing, FogDimsTheGroundAndHidesTheEnemy) {
  battle.place(type::truck, 0, at(200, 256));
  battle.place(type::truck, 1, at(300, 256));
  Scene scene = scene_of(stage_of(battle));
  const Camera camera = camera_over(scene, at(256, 256), sim::metres(45));
  const auto seen_by = [&](std::optional<sim::SideIndex> side) {
    show_frame(scene, std::make_shared<Frame>(FrameMaker(side).make(battle.start())), 1);
    return std::pair(draw(scene, camera), Minimap().picture(scene, 128));
  };
  const auto [open, open_map] = seen_by(std::nullopt);
  const auto [fogged, fogged_map] = seen_by(0);
  EXPECT_GT(count_of(open, 0), 0);
  EXPECT_GT(count_of(open_map, 0), 0);
  EXPECT_EQ(count_of(fogged, 0) + count_of(fogged_map, 0), 0);
  EXPECT_GT(count_of(fogged, 2), 0);
  const std::size_t far_corner = width * height - 1;
  EXPECT_LT(colour_at(fogged, far_corner).g * 4, colour_at(open, far_corner).g * 3);
}

// The two worlds differ only in what goes on in the fog: a battle, its smoke, wrecks and ruts.
TEST_F(Drawing, FogGivesNothingAway) {
  battle.scenario.teams[0].control = sim::Control::player;
  battle.scenario.teams.push_back({.side = 2});
  battle.scenario.surfaces[surface::mud].churn = {600};
  battle.scenario.types[type::truck].sight = sim::metres(30);
  battle.paint({70, 50, 90, 80}, surface::mud);
  battle.place(type::truck, 0, at(120, 256));
  const auto seen = [&](std::optional<sim::TeamIndex> viewer) {
    formats::Stage stage = stage_of(battle);
    stage.teams.push_back({"Green", {40, 200, 60}});
    Scene scene = scene_of(std::move(stage));
    scene.figures.clear();
    sim::Simulation simulation = battle.start();
    FrameMaker frames(viewer);
    std::vector<Bytes> views;
    while (simulation.tick() < sim::seconds(9)) {
      simulation.step(simulation.tick().raw == 0 ? battle.opening : std::vector<sim::Command>());
      frames.note_events(simulation);
      show_frame(scene, std::make_shared<Frame>(frames.make(simulation)), 1);
      if (simulation.tick().raw % 45 != 0) continue;
      views.push_back(draw(scene, {260, 0, 256, 330}).rgba);
      views.push_back(Minimap().picture(scene, 128).rgba);
      views.emplace_back(battle_noise(*scene.stage, *scene.frame, {}, {at(320, 256)}).size());
    }
    return views;
  };
  renderer.settings().team_patterns = true;
  const std::vector<Bytes> empty = seen(0), empty_in_the_open = seen(std::nullopt);
  battle.place_block(type::tank, 1, at(290, 240), 6, 2);
  battle.place_block(type::tank, 2, at(360, 240), 3, 1);
  battle.opening.emplace_back(battle.order_all(1, sim::OrderKind::move, at(340, 290)));
  EXPECT_TRUE(seen(0) == empty);
  EXPECT_FALSE(seen(std::nullopt) == empty_in_the_open);
}

TEST_F(Drawing, AnEnemysShotDoesNotPointIntoTheFog) {
  battle.scenario.types[type::truck].sight = sim::metres(30);
  battle.place(type::truck, 0, at(200, 256));
  Scene scene = scene_of(stage_of(battle));
  Frame frame = FrameMaker(0).make(battle.start());
  const auto with_shot_by = [&](std::vector<sim::Event> events) {
    frame.tick = {4};
    frame.recent_events = {std::make_shared<TickEvents>(TickEvents{{1}, std::move(events)})};
    show_frame(scene, std::make_shared<Frame>(frame), 1);
    return draw(scene, {290, 0, 256, 60});
  };
  const Image quiet = with_shot_by({});
  sim::Event shot{
      .kind = sim::EventKind::shot, .type = type::tank, .at = at(210, 256), .other = at(290, 256)};
  EXPECT_GT(changes(quiet, with_shot_by({shot})).size(), 50);
  shot.team = 1;
  EXPECT_EQ(changes(quiet, with_shot_by({shot})).size(), 0);
}

TEST_F(Drawing, EachRoundAndAbilityLooksUnlikeTheOthers) {
  battle.scenario.abilities = {{.radius = sim::metres(20), .damage = {100}}};
  std::vector<Image> pictures;
  const auto expect_new = [&](formats::Round round, formats::AbilityEffect effect,
                              sim::EventKind kind) {
    formats::Stage stage = stage_of(battle);
    stage.types[type::tank].rounds = {round};
    stage.ability_effects = {effect};
    Scene scene = scene_of(std::move(stage));
    const auto tick = [&](int number) {
      return std::make_shared<TickEvents>(
          TickEvents{{number}, {{.kind = kind, .at = at(244, 256), .other = at(268, 256)}}});
    };
    show_frame(
        scene,
        std::make_shared<Frame>(Frame{.tick{16}, .recent_events{tick(1), tick(10), tick(15)}}), 1);
    const Image image = draw(scene, {256, 0, 256, 50});
    for (const Image& other : pictures)
      EXPECT_GT(changes(other, image).size(), 10) << pictures.size();
    pictures.push_back(image);
  };
  expect_new({}, {}, sim::EventKind::hit);
  for (int round = 1; round <= static_cast<int>(formats::Round::arc); ++round)
    expect_new(static_cast<formats::Round>(round), {}, sim::EventKind::shot);
  for (int effect = 1; effect <= static_cast<int>(formats::AbilityEffect::storm); ++effect)
    expect_new({}, static_cast<formats::AbilityEffect>(effect), sim::EventKind::ability);
}

TEST_F(Drawing, ScorchOutlastsItsBlastAndChurnShows) {
  Scene scene = scene_of(stage_of(battle));
  const auto shown = [&](Frame frame) {
    show_frame(scene, std::make_shared<Frame>(std::move(frame)), 1);
    return draw(scene, {256, 0, 256, 50});
  };
  const Image clean = shown({});
  const auto ruts = std::make_shared<std::vector<ChurnedCell>>(1, ChurnedCell{{64, 64}, 255});
  EXPECT_GT(changes(clean, shown({.tick{1}, .churn = ruts}), 20).size(), 500);
  shown({.tick{2},
         .recent_events{std::make_shared<TickEvents>(
             TickEvents{{2}, {{.kind = sim::EventKind::blast, .at = at(256, 256)}}})}});
  EXPECT_GT(changes(clean, shown({.tick = sim::seconds(60)}), 20).size(), 200);
  EXPECT_EQ(changes(clean, shown({.tick = sim::seconds(600)})).size(), 0);
}

TEST_F(Drawing, EverySettingAndStyleChangesThePictureButKeepsTheTeams) {
  battle.scenario.factions.resize(2);
  battle.scenario.teams[0].faction = 0;
  battle.scenario.teams[1].faction = 1;
  battle.place(type::tank, 0, at(250, 256));
  battle.place(type::tank, 1, at(262, 256));
  formats::Stage stage = stage_of(battle);
  std::vector<Image> pictures;
  const auto expect_new = [&] {
    const Image image = draw(scene_of(stage), {256, 0, 256, 30});
    for (const Image& other : pictures)
      EXPECT_GT(changes(other, image).size(), 100) << pictures.size();
    EXPECT_GT(std::min(count_of(image, 0), count_of(image, 2)), 100) << pictures.size();
    pictures.push_back(image);
  };
  for (const Quality quality : {Quality::high, Quality::medium, Quality::low}) {
    renderer.settings() = graphics_of(quality);
    expect_new();
  }
  stage.types[type::tank].faction_models = {std::nullopt, art_index("union_tank")};
  expect_new();
  stage.style = formats::Style::cel;
  expect_new();
  renderer.settings().team_patterns = true;
  expect_new();
  renderer.settings().shapes = true;
  expect_new();
  EXPECT_EQ(renderer.profile().models, 0);
}

TEST_F(Drawing, EveryTeamHasItsOwnRingPattern) {
  renderer.settings().team_patterns = true;
  formats::Stage stage = stage_of(battle);
  stage.teams.assign(sim::limits::teams, {"Grey", {240, 240, 240}});
  Scene scene = scene_of(std::move(stage));
  std::set<Bytes> pictures;
  for (std::size_t team = 0; team < sim::limits::teams; ++team) {
    scene.figures = {{.team = static_cast<sim::TeamIndex>(team), .at = at(256, 256)}};
    EXPECT_TRUE(pictures.insert(draw(scene, {256, 0, 256, 40}).rgba).second) << team;
  }
}

TEST_F(Drawing, AShotIsSeenAndADeathLeavesAWreck) {
  battle.scenario.types[type::truck].health = {60};
  battle.place(type::tank, 0, at(236, 256), sim::degrees(90));
  battle.place(type::truck, 1, at(276, 256));
  Scene scene = scene_of(stage_of(battle));
  sim::Simulation simulation = battle.start();
  FrameMaker frames(0);
  const Camera camera = camera_over(scene, at(256, 256), sim::metres(20));
  while (simulation.alive() == 2 && simulation.tick() < sim::seconds(10)) {
    simulation.step();
    frames.note_events(simulation);
    show_frame(scene, std::make_shared<Frame>(frames.make(simulation)), 1);
  }
  EXPECT_EQ(scene.wrecks.size(), 1);
  const Image loud = draw(scene, camera);
  Frame quiet = *scene.frame;
  quiet.recent_events.clear();
  scene.frame = std::make_shared<Frame>(quiet);
  const std::vector<glm::vec2> effects = changes(loud, draw(scene, camera), 30);
  EXPECT_GT(std::ranges::count_if(effects, [](glm::vec2 at) { return at.x < width / 3.0F; }), 20);
  EXPECT_GT(std::ranges::count_if(effects, [](glm::vec2 at) { return at.x > width / 1.5F; }), 100);
}

TEST_F(Drawing, TurretsTurnAndSoldiersWalk) {
  battle.place(type::tank, 0, at(256, 256));
  Scene scene = scene_of(stage_of(battle));
  const Camera above{256, 0, 256, 20, 0, 89};
  const Image ahead = draw(scene, above);
  scene.figures[0].turret = sim::degrees(90);
  const std::vector<glm::vec2> swept = changes(ahead, draw(scene, above), 40);
  const auto [left, right] = std::ranges::minmax(swept, {}, [](glm::vec2 at) { return at.x; });
  EXPECT_GT(right.x - width / 2.0F, (width / 2.0F - left.x) * 1.5F);

  scene.figures[0] = {.type = type::soldier, .at = at(256, 256)};
  const auto movement = [&] {
    const Camera beside{256, 1, 256, 6, 90, 20};
    const Image first = draw(scene, beside);
    scene.seconds += 0.17;
    return changes(first, draw(scene, beside)).size();
  };
  EXPECT_EQ(movement(), 0);
  scene.figures[0].moving = true;
  EXPECT_GT(movement(), 200);
}

TEST_F(Drawing, ASquadThinsAsItsSoldiersFall) {
  battle.scenario.types[type::soldier].soldiers = 20;
  battle.scenario.types[type::soldier].radius = sim::metres(4);
  battle.place(type::soldier, 0, at(256, 256));
  Scene scene = scene_of(stage_of(battle));
  Frame frame = FrameMaker(0).make(battle.start());
  const auto blue_with = [&](std::uint8_t soldiers) {
    frame.units[0].soldiers = soldiers;
    show_frame(scene, std::make_shared<Frame>(frame), 1);
    return static_cast<double>(count_of(draw(scene, {256, 0, 256, 22, 0, 80}), 2));
  };
  EXPECT_NEAR(blue_with(5) / blue_with(20), 0.25, 0.1);
}

TEST_F(Drawing, TheFoxWalksNoseFirst) {
  if (!public_data()) GTEST_SKIP() << "SANDTABLE_TEST_DATA is not set";
  formats::Stage stage = stage_of(battle);
  stage.models[art_index("tank")] =
      asset_of("fox", formats::import_model(*public_data() / "gltf/khronos/Fox/Fox.gltf").value());
  Scene scene = scene_of(std::move(stage));
  const Camera from_south{256, 1, 256, 9, 0, 10};
  const Image empty = draw(scene, from_south);
  for (const int heading : {90, 270}) {
    scene.figures = {{.at = at(256, 256), .heading = sim::degrees(heading), .moving = true}};
    const Image first = draw(scene, from_south);
    // Its ears are its highest point.
    const float ears = changes(empty, first, 25).at(0).x - width / 2.0F;
    EXPECT_GT(heading == 90 ? ears : -ears, 40);
    scene.seconds += 0.2;
    EXPECT_GT(changes(first, draw(scene, from_south), 25).size(), 500);
  }
}

TEST(Picking, FindsTheGroundThatAPixelShows) {
  const Scene scene =
      scene_of(stage_of(Battle(1, 1), sim::generate_map({.width = 128, .depth = 128})));
  Dice dice(3);
  for (int trial = 0; trial < 200; ++trial) {
    Viewpoint view{
        camera_over(scene, dice.point(scene.terrain->extent()), sim::metres(20 + dice.below(200))),
        1280, 720};
    view.camera.bearing = dice.below(360);
    view.camera = constrained(scene, view.camera);
    const Pixel pixel{static_cast<float>(dice.below(1280)), static_cast<float>(dice.below(720))};
    const Pixel back = pixel_of(scene, view, pick_ground(scene, view, pixel).value()).value();
    EXPECT_NEAR(back.x, pixel.x, 0.2);
    EXPECT_NEAR(back.y, pixel.y, 0.2);
  }
}

TEST(Frames, AreBlendedTheShortWayRound) {
  Scene scene = scene_of(stage_of(Battle(8, 8)));
  const UnitView unit{.at = at(20, 10),
                      .was_at = at(10, 10),
                      .heading = sim::degrees(10),
                      .was_heading = sim::degrees(350)};
  show_frame(scene, std::make_shared<Frame>(Frame{.tick{1}, .units{unit}}), 0.5F);
  EXPECT_EQ(scene.figures.at(0).at, at(15, 10));
  EXPECT_NEAR(sim::turn_between({}, scene.figures[0].heading), 0, 2);
}

TEST(LevelsOfDetail, GrowCoarserAndLighter) {
  const formats::ModelAsset asset = art_asset("tank");
  const BakedModel model = bake_model(formats::load_model(*asset.glb).value(), asset);
  ASSERT_GE(model.levels.size(), 3);
  for (std::size_t level = 1; level < model.levels.size(); ++level) {
    EXPECT_GT(model.levels[level].error, model.levels[level - 1].error);
    EXPECT_LT(model.levels[level].batches[0].count, model.levels[level - 1].batches[0].count);
  }
}

TEST(Offscreen, MakesThumbnailsAndSheetsAndRefusesSillySizes) {
  const std::vector models{art_asset("tank"), asset_of("broken", Bytes(9))};
  const std::vector<Image> thumbnails = model_thumbnails(models, red, 64).value();
  EXPECT_GT(count_of(thumbnails.at(0), 0), 100);
  EXPECT_EQ(thumbnails[0].rgba[3], 0);
  EXPECT_GT(count_of(formats::decode_image(gallery_png(models, 400, 240).value()).value(), 2), 500);
  EXPECT_THAT(gallery_png(models, 100'000, 10).error().message, testing::HasSubstr("8192"));
}

}  // namespace
}  // namespace sandtable::tests
