#include <benchmark/benchmark.h>

#include <atomic>
#include <chrono>
#include <cmath>

#include "formats/link/link.hpp"
#include "project/compile/compile.hpp"
#include "project/edits/maps.hpp"
#include "project/store/project.hpp"
#include "project/terrain/field.hpp"
#include "project/text/text_folder.hpp"
#include "project/validate/validate.hpp"
#include "runtime/match/match.hpp"
#include "sim/math/random.hpp"
#include "tests/authoring/authoring.hpp"
#include "tests/support/folders.hpp"

// Each takes the cells along a side of the map, and the placements on it.
namespace sandtable::tests {
namespace {

using formats::Kind;
using project::Project;

std::string placements(std::int32_t cells, std::int64_t count) {
  std::string script;
  for (std::int64_t unit = 0; unit < count; ++unit) {
    const auto draw = [&](int axis, std::int32_t bound) {
      return sim::below(sim::random_bits(unit, axis), bound) / 10.0;
    };
    script += fmt::format(
        "{{'op':'place','mission':'clash','type':'tank','team':{},'at':[{},{}]}}\n", unit % 2,
        draw(0, cells * 18) + static_cast<double>(unit % 2) * cells * 2.2, draw(1, cells * 40));
  }
  return script;
}

// Rolling, gritty ground, which compresses no better than real elevation data.
Content rough_arena(std::int32_t cells) {
  Content content = arena(cells, cells);
  must(project::edit_terrain(
      content, named(content, Kind::map, "plain").id, [](sim::Terrain& terrain, auto) {
        project::field::each_in(terrain.corners(), [&](sim::Cell corner) {
          const auto swell = static_cast<std::int32_t>(9000 * std::sin(corner.x / 37.0) *
                                                       std::cos(corner.z / 29.0));
          terrain.heights[terrain.corner_index(corner)] = {
              swell + sim::below(sim::random_bits(corner.x, corner.z), 200)};
        });
        return project::Touched{terrain.cells()};
      }));
  return content;
}

struct Site {
  explicit Site(const benchmark::State& state)
      : cells(static_cast<std::int32_t>(state.range(0))),
        project(
            must(Project::create(folder / "bench.sandtable",
                                 edited(rough_arena(cells), placements(cells, state.range(1)))))),
        map(named<formats::Map>(project.content(), "plain")),
        ground(project::authored_terrain(project.content(), map)) {}

  // A brush 32 cells wide, dragged 100 cells over the working copy, as the studio leaves it.
  project::Edit stroke() {
    const sim::Length z = sim::metres(80 + ++strokes * 97 % 800);
    const project::Touched touched = project::apply_stroke(
        ground,
        {.tool = strokes % 2 == 0 ? project::BrushTool::raise : project::BrushTool::lower,
         .brush = {.radius = sim::metres(64), .strength = {10}},
         .path = {{sim::metres(200), z}, {sim::metres(600), z}}},
        {});
    return {"Stroke", [this, touched](Content& content) {
              return project::write_terrain(content, map.id, ground, touched);
            }};
  }

  TempFolder folder;
  std::int32_t cells = 0;
  Project project;
  formats::Map map;
  sim::Terrain ground;
  std::int32_t strokes = 0;
};

// Times `work` after each `prepare`, leaving out the destruction of what it returns.
template <class Prepare, class Work>
void measure(benchmark::State& state, const Prepare& prepare, const Work& work) {
  double worst = 0;
  for ([[maybe_unused]] auto iteration : state) {
    const auto prepared = prepare();
    const auto start = std::chrono::steady_clock::now();
    [[maybe_unused]] const auto result = work(prepared);
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    state.SetIterationTime(taken.count());
    worst = std::max(worst, taken.count());
  }
  state.counters["worst_ms"] = worst * 1000;
}

template <class Work>
void measure(benchmark::State& state, const Work& work) {
  measure(state, [] { return 0; }, [&](int) { return work(); });
}

void commit_stroke(benchmark::State& state) {
  Site site(state);
  measure(
      state, [&] { return site.stroke(); },
      [&](const auto& edit) { return must(site.project.apply(edit)); });
}

void undo_stroke(benchmark::State& state) {
  Site site(state);
  measure(
      state, [&] { return must(site.project.apply(site.stroke())); },
      [&](const auto&) { return must(site.project.undo()); });
}

void place_unit(benchmark::State& state) {
  Site site(state);
  measure(state, [&] { return must(site.project.apply(script_edit(placements(site.cells, 1)))); });
}

void open_to_stage(benchmark::State& state) {
  const Site site(state);
  measure(state, [&] {
    Project opened = must(Project::open(site.project.path()));
    auto stage = must(formats::link_mission({opened.content()}, "clash"));
    return std::pair(std::move(opened), std::move(stage));
  });
}

void play_to_first_tick(benchmark::State& state) {
  Site site(state);
  measure(
      state, [&] { return must(site.project.apply(site.stroke())); },
      [&](const auto&) {
        const auto ticked = std::make_shared<std::atomic<int>>(0);
        auto match = std::make_unique<runtime::Match>(
            must(link_mission(project::compile(site.project.content()), "clash")),
            runtime::MatchOptions{.on_frame = [ticked] {
              ++*ticked;
              ticked->notify_all();
            }});
        for (int seen = 0; match->now().frame->tick.raw == 0; seen = *ticked) ticked->wait(seen);
        return match;
      });
}

void validate(benchmark::State& state) {
  const Site site(state);
  const Content content = edited(
      site.project.content(), "{'op':'objective','mission':'clash','name':'win','type':'destroy'}");
  measure(state, [&] { return project::validate(content); });
}

// Stages of ten nodes, each opened by the last, among named squads.
std::string graph(std::int32_t cells, int nodes) {
  std::string script = "{'op':'add','kind':'variable','name':'score'}\n";
  for (int stage = 0; stage < nodes / 10; ++stage) {
    const auto spot = [&](int which) {
      return fmt::format("[{},{}]", sim::below(sim::random_bits(stage, which), cells * 4),
                         sim::below(sim::random_bits(stage, which, 1), cells * 4));
    };
    const auto add = [&](char name, std::string keys) {
      for (std::size_t at = 0; (at = keys.find('#')) != std::string::npos;)
        keys.replace(at, 1, std::to_string(stage));
      script += fmt::format("{{'op':'node','mission':'clash','name':'{}{}','type':{}}}\n", name,
                            stage, keys);
    };
    add('a', "'reach_area','count':200,'deadline':900,'at':" + spot(0) +
                 (stage > 0 ? fmt::format(",'after':'a{}'", stage - 1) : ""));
    add('b', "'enters','count':99,'after':'a#','at':" + spot(1));
    add('c',
        "'spawn','team':1,'unit_type':'tank','count':5,'group':'g#','goal':'b#','after':'b#','at'"
        ":" +
            spot(2));
    add('d', "'destroy','importance':'optional','target_group':'g#','after':'c#'");
    add('e', "'message','text':'Stage # is clear','after':'d#'");
    add('f', "'add_variable','variable':'score','after':'d#'");
    add('g', "'variable','variable':'score','value':#");
    add('h', "'losses','count':1#");
    add('i', "'all_of','of':['g#','h#']");
    add('j', "'order','team':1,'goal':'a#','after':'i#'");
  }
  return script;
}

// A mission of 2,000 nodes, after one of these edits.
void revalidate(benchmark::State& state, std::string_view edit) {
  const auto cells = static_cast<std::int32_t>(state.range(0));
  Content content =
      edited(rough_arena(cells), placements(cells, state.range(1)) + graph(cells, 2000));
  project::Validator validator;
  state.counters["findings"] = static_cast<double>(validator(content).size());
  int edits = 0;
  measure(
      state,
      [&] { return content = edited(content, fmt::format(fmt::runtime(edit), 50 + ++edits)); },
      [&](const Content& now) { return validator(now); });
}

void apply_script(benchmark::State& state) {
  const auto cells = static_cast<std::int32_t>(state.range(0));
  const std::string script = placements(cells, state.range(1));
  const TempFolder folder;
  Project project = must(Project::create(folder / "bench.sandtable", arena(cells, cells)));
  measure(
      state, [&] { return must(project.go_to(0)); },
      [&](const auto&) { return must(project.apply(script_edit(script))); });
}

void text_round_trip(benchmark::State& state) {
  const Site site(state);
  measure(
      state, [] { return std::make_unique<TempFolder>(); },
      [&](const auto& folder) {
        must(project::write_text_folder(site.project.content(), folder->path()));
        return must(project::read_text_folder(folder->path()));
      });
}

template <int Iterations>
void sizes(benchmark::internal::Benchmark* bench) {
  bench->Args({256, 100'000})->Args({4096, 100'000});
  bench->UseManualTime()->Unit(benchmark::kMillisecond)->Iterations(Iterations);
}

BENCHMARK(commit_stroke)->Apply(sizes<50>);
BENCHMARK(undo_stroke)->Apply(sizes<50>);
BENCHMARK(place_unit)->Apply(sizes<50>);
BENCHMARK(open_to_stage)->Apply(sizes<5>);
BENCHMARK(validate)->Apply(sizes<2>);
void large_missions(benchmark::internal::Benchmark* bench) {
  bench->ArgsProduct({{256, 1024}, {10'000}})
      ->UseManualTime()
      ->Unit(benchmark::kMillisecond)
      ->Iterations(20);
}
BENCHMARK_CAPTURE(
    revalidate, node,
    "{{'op':'set','kind':'node','mission':'clash','name':'c7','fields':{{'count':{}}}}}")
    ->Apply(large_missions);
BENCHMARK_CAPTURE(revalidate, unit, "{{'op':'place','mission':'clash','type':'tank','at':[{},9]}}")
    ->Apply(large_missions);
BENCHMARK_CAPTURE(revalidate, ground,
                  "{{'op':'raise','map':'plain','at':[{},99],'radius':40,'by':0.1}}")
    ->Apply(large_missions);
BENCHMARK(apply_script)->Apply(sizes<2>);
BENCHMARK(text_round_trip)->Apply(sizes<1>);
BENCHMARK(play_to_first_tick)
    ->ArgsProduct({{1024}, {1000, 10'000, 100'000}})
    ->UseManualTime()
    ->Unit(benchmark::kMillisecond)
    ->Iterations(5);

}  // namespace
}  // namespace sandtable::tests
