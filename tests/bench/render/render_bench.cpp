#include <benchmark/benchmark.h>

#include <map>

#include "runtime/render/gl.hpp"
#include "runtime/render/headless_context.hpp"
#include "runtime/render/renderer.hpp"
#include "tests/scenes/scenes.hpp"

namespace sandtable::tests {
namespace {

using namespace runtime;

constexpr int width = 1280, height = 720, placements = 100'000;

// One generated map, mirrored over and over, so that large and small maps look alike up close.
sim::GeneratedMap tiled_map(int cells) {
  constexpr int side = 256;
  sim::GeneratedMap map = sim::generate_map({.width = side, .depth = side});
  const sim::Terrain source =
      std::exchange(map.terrain, sim::Terrain::flat(cells, cells, sim::metres(4)));
  const auto folded = [](int at) { return side - std::abs(at % (2 * side) - side); };
  for (int z = 0; z <= cells; ++z) {
    for (int x = 0; x <= cells; ++x) {
      map.terrain.heights[map.terrain.corner_index({x, z})] = source.height({folded(x), folded(z)});
      if (x == cells || z == cells) continue;
      map.terrain.surfaces[map.terrain.cell_index({x, z})] =
          source.surface({std::min(folded(x), side - 1), std::min(folded(z), side - 1)});
    }
  }
  return map;
}

// Half the placements are units, and half scenery.
const Scene& crowded_scene(int cells) {
  static std::map<int, Scene> scenes;
  if (scenes.contains(cells)) return scenes[cells];
  const sim::GeneratedMap map = tiled_map(cells);
  Battle battle(1, 1);
  Dice dice(1);
  for (int unit = 0; unit < placements / 2; ++unit) {
    battle.place(type::tank, static_cast<sim::TeamIndex>(unit % 2),
                 dice.point(map.terrain.extent()));
  }
  formats::Stage stage = stage_of(battle, map);
  const formats::ModelIndex bush = art_index("bush");
  while (stage.props.size() < placements / 2) {
    stage.props.push_back({stage.props.size(), bush, dice.point(map.terrain.extent())});
  }
  return scenes[cells] = scene_of(std::move(stage));
}

Viewpoint view_of(const Scene& scene, int radius) {
  const Camera camera = radius == 0 ? whole_map_camera(scene, static_cast<float>(width) / height)
                                    : camera_over(scene, at(512, 512), sim::metres(radius));
  return {camera, width, height};
}

// Raises a patch 32 cells across, then repaints, remeshes and uploads the ground in view.
void dab(benchmark::State& state) {
  const auto context = HeadlessContext::open();
  Scene scene = crowded_scene(static_cast<int>(state.range(0)));
  const auto terrain = std::make_shared<sim::Terrain>(*scene.terrain);
  scene.terrain = terrain;
  const Viewpoint view = view_of(scene, static_cast<int>(state.range(1)));
  Renderer renderer;
  renderer.prepare_ground(scene, view);
  int count = 0;
  for ([[maybe_unused]] const auto pass : state) {
    const int west = 96 + ++count % 32;
    const sim::CellRect patch{west, 112, west + 32, 144};
    for (int z = patch.z0; z < patch.z1; ++z) {
      for (int x = patch.x0; x < patch.x1; ++x) {
        terrain->heights[terrain->corner_index({x, z})] += {count % 64 < 32 ? 10 : -10};
      }
    }
    renderer.ground_changed(patch);
    renderer.prepare_ground(scene, view);
    glFinish();
  }
}
BENCHMARK(dab)
    ->ArgNames({"cells", "radius_m"})
    ->ArgsProduct({{256, 4096}, {100, 200, 400}})
    ->MeasureProcessCPUTime()
    ->Unit(benchmark::kMillisecond);

// From no OpenGL context to a finished, smooth picture of the whole map.
void first_view(benchmark::State& state) {
  const Scene& scene = crowded_scene(static_cast<int>(state.range(0)));
  for ([[maybe_unused]] const auto pass : state) {
    const auto context = HeadlessContext::open();
    Renderer renderer;
    const RenderTarget target(width, height, false);
    target.bind();
    renderer.draw(scene, view_of(scene, 0), true);
    target.resolve();
    glFinish();
  }
}
BENCHMARK(first_view)
    ->ArgName("cells")
    ->Arg(256)
    ->Arg(4096)
    ->MeasureProcessCPUTime()
    ->UseRealTime()
    ->Iterations(3)
    ->Unit(benchmark::kMillisecond);

// One picture of hills with two armies. A radius of zero shows the whole map.
void frame(benchmark::State& state) {
  const auto context = HeadlessContext::open();
  Battle battle(1, 1);
  const auto units = static_cast<int>(state.range(0));
  const int files = units > 1000 ? 50 : 10;
  battle.place_block(type::tank, 0, at(500 - files * 6, 512 - units / files * 3 / 2), units / 2,
                     files);
  battle.place_block(type::tank, 1, at(524, 512 - units / files * 3 / 2), units / 2, files);
  const Scene scene = scene_of(stage_of(battle, sim::generate_map({})));
  const Viewpoint view = view_of(scene, static_cast<int>(state.range(1)));
  Renderer renderer(graphics_of(Quality::low));
  const RenderTarget target(width, height, false);
  const auto draw = [&] {
    target.bind();
    state.counters["draw_calls"] = renderer.draw(scene, view, state.range(2) != 0).calls;
    target.resolve();
    glFinish();
  };
  draw();
  for ([[maybe_unused]] const auto pass : state) draw();
}
BENCHMARK(frame)
    ->ArgNames({"units", "radius_m", "smooth"})
    ->ArgsProduct({{100, 10'000}, {60, 0}, {0, 1}})
    ->MeasureProcessCPUTime()
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace sandtable::tests
