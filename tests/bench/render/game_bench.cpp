#include <benchmark/benchmark.h>

#include <chrono>

#include "formats/link/link.hpp"
#include "project/templates/templates.hpp"
#include "runtime/cinema/screening.hpp"
#include "runtime/match/frame_maker.hpp"
#include "runtime/render/gl.hpp"
#include "runtime/render/headless_context.hpp"
#include "runtime/render/renderer.hpp"
#include "tests/scenes/scenes.hpp"

// Pictures of a running game, 1280 by 720. `own_ms` is all our work on the drawing thread,
// and `frame_ms` the making of a frame and its fog on the match's. Each figure is a median.
namespace sandtable::tests {
namespace {

using namespace runtime;

constexpr int width = 1280, height = 720;

std::shared_ptr<const formats::Stage> modern_mission(std::string_view name) {
  return formats::link_mission({project::load_template("modern").value()}, name).value();
}

template <class Work>
double milliseconds_of(Work work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
      .count();
}

struct Screen {
  explicit Screen(std::int64_t quality) : renderer(graphics_of(static_cast<Quality>(quality))) {}

  const DrawProfile& draw(const Scene& scene, const Camera& camera) {
    target.bind();
    renderer.draw(scene, {camera, width, height});
    glFinish();
    return renderer.profile();
  }

  std::unique_ptr<HeadlessContext> context = HeadlessContext::open().value();
  Renderer renderer;
  RenderTarget target{width, height, false};
};

// Draws one picture for each tick, from `first` on. The ticks are not timed.
void watch(benchmark::State& state, const std::shared_ptr<const formats::Stage>& stage,
           std::optional<sim::TeamIndex> viewer, sim::Ticks first, Camera camera,
           std::int64_t quality) {
  Screen screen(quality);
  sim::Simulation simulation(stage->scenario, 1, sim::in_sequence);
  FrameMaker frames(viewer);
  Scene scene{.stage = stage};
  const auto step = [&] {
    simulation.step();
    frames.note_events(simulation);
  };
  const auto make_frame = [&] { return std::make_shared<Frame>(frames.make(simulation)); };
  while (simulation.tick() < first) {
    step();
    show_frame(scene, make_frame(), 1);
  }
  camera = constrained(scene, camera);
  screen.draw(scene, camera);
  std::map<std::string, std::vector<double>> figures;
  for ([[maybe_unused]] const auto pass : state) {
    state.PauseTiming();
    step();
    std::shared_ptr<const Frame> frame;
    figures["frame_ms"].push_back(milliseconds_of([&] { frame = make_frame(); }));
    const bool fog_moved = frame->fog != scene.frame->fog;
    state.ResumeTiming();
    const double blending = milliseconds_of([&] { show_frame(scene, frame, 0.5F); });
    const DrawProfile& profile = screen.draw(scene, camera);
    figures["own_ms"].push_back(blending + profile.own_ms());
    if (fog_moved) figures["fog_ms"].push_back(profile.fog_ms);
    figures["draw_calls"].push_back(profile.calls);
    figures["models"].push_back(static_cast<double>(profile.models));
    figures["sprites"].push_back(static_cast<double>(profile.sprites));
    figures["triangles"].push_back(static_cast<double>(profile.triangles));
  }
  for (auto& [name, values] : figures) {
    std::ranges::sort(values);
    state.counters[name] = values[values.size() / 2];
  }
}

// Over the first side's base and army, as that side sees them.
void three_way(benchmark::State& state) {
  watch(state, modern_mission("three_way"), 0, sim::seconds(2),
        {.x = 640, .z = 1020, .distance = 300}, state.range(0));
}
BENCHMARK(three_way)
    ->ArgName("quality")
    ->DenseRange(0, 2)
    ->Iterations(30)
    ->MeasureProcessCPUTime()
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);

// Two armies as they meet, from close by and with all 50,000 in view.
void great_battle(benchmark::State& state) {
  Battle battle(512, 512);
  battle.place_block(type::tank, 0, at(300, 400), 25'000, 115);
  battle.place_block(type::tank, 1, at(1040, 400), 25'000, 115);
  watch(state, std::make_shared<formats::Stage>(stage_of(battle)), std::nullopt, sim::seconds(4),
        {.x = 1035, .z = 1120, .distance = static_cast<double>(state.range(0)), .pitch = 55},
        state.range(1));
}
BENCHMARK(great_battle)
    ->ArgNames({"distance_m", "quality"})
    ->ArgsProduct({{200, 2600}, {0, 2}})
    ->Iterations(10)
    ->MeasureProcessCPUTime()
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);

void briefing(benchmark::State& state) {
  Screen screen(state.range(0));
  const auto stage = modern_mission("first_contact");
  Scene scene = opening_scene(stage);
  const Camera camera =
      show_screening(scene, {stage, {stage, &stage->cutscenes[*stage->briefing_scene]}, 3}, 1);
  screen.draw(scene, camera);
  for ([[maybe_unused]] const auto pass : state) screen.draw(scene, camera);
}
BENCHMARK(briefing)
    ->ArgName("quality")
    ->Arg(0)
    ->Arg(2)
    ->Iterations(10)
    ->MeasureProcessCPUTime()
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace sandtable::tests
