#include <benchmark/benchmark.h>

#include <stdexcept>

#include "project/edits/records.hpp"
#include "project/templates/templates.hpp"
#include "studio/tools/actions.hpp"
#include "studio/tools/inspect.hpp"
#include "studio/tools/new_maps.hpp"
#include "studio/tools/outline.hpp"
#include "studio/tools/workbench.hpp"
#include "tests/support/folders.hpp"

// What the studio's main thread does on maps with 100,000 placements, short of drawing.
namespace sandtable::studio {
namespace {

class UnseenView final : public runtime::View {
 public:
  wxWindow& window() override { throw std::logic_error("there is no window"); }
  runtime::Scene& scene() override { return scene_; }
  [[nodiscard]] const runtime::Scene& shown() const override { return scene_; }
  void redraw() override {}
  void ground_changed(sim::CellRect /*cells*/) override {}
  [[nodiscard]] runtime::Viewpoint viewpoint() const override { return {{}, 1280, 720}; }
  void set_camera(const runtime::Camera& /*camera*/) override {}
  void show_whole_map() override {}
  void play(std::shared_ptr<const formats::Stage> /*stage*/,
            runtime::MatchOptions /*options*/) override {}
  void screen(std::optional<runtime::Screening> /*screening*/) override {}
  void stop() override {}
  runtime::Menus& menus() override { throw std::logic_error("there are no menus"); }
  runtime::Preferences& preferences() override { throw std::logic_error("there is no player"); }
  void notify(std::string /*words*/) override {}
  runtime::Match* match() override { return nullptr; }

 private:
  runtime::Scene scene_;
};

std::filesystem::path crowded_project(int cells) {
  static const tests::TempFolder folder;
  std::filesystem::path file = folder / fmt::format("{}.sandtable", cells);
  if (exists(file)) return file;
  Content content = *project::load_template("blank");
  formats::UnitType type;
  type.name = "tank";
  formats::Placement unit;
  unit.type = *project::add_record(content, type);
  unit.owner =
      *add_mission_on(content, *generate(content, {{.width = cells, .depth = cells}}, "map", {}));
  const sim::Length step = sim::metres(4) * cells / 320;
  for (int index = 0; index < 100'000; ++index) {
    unit.team = static_cast<sim::TeamIndex>(index % 2);
    unit.at = {step * (1 + index % 317), step * (1 + index / 317)};
    std::ignore = project::add_record(content, unit);
  }
  std::ignore = project::Project::create(file, content);
  return file;
}

struct Opened {
  explicit Opened(const benchmark::State& state)
      : session(*project::Project::open(crowded_project(static_cast<int>(state.range())))) {}

  void point(runtime::PointerAction action, int east) {
    view.on_pointer({.action = action,
                     .button = runtime::Button::left,
                     .pixel = {static_cast<float>(east), 0},
                     .ground = {{sim::metres(east), sim::metres(500)}}});
  }

  Session session;
  UnseenView view;
  Workbench workbench{session, view, [](const Task&) {}};
};

void open_until_the_scene_is_ready(benchmark::State& state) {
  crowded_project(static_cast<int>(state.range()));
  std::vector<std::unique_ptr<Opened>> kept;  // closing is not part of it
  while (state.KeepRunning()) {
    kept.push_back(std::make_unique<Opened>(state));
    benchmark::DoNotOptimize(scene_outline(kept.back()->session, {}, {}));
  }
}

void stroke_of_32_cells_and_commit(benchmark::State& state) {
  Opened studio(state);
  studio.workbench.settings().sculpt_brush.radius = sim::metres(64);
  studio.workbench.choose(ToolKind::sculpt);
  while (state.KeepRunning()) {
    studio.point(runtime::PointerAction::press, 400);
    studio.point(runtime::PointerAction::release, 500);
  }
}

void move_one_unit_and_list_them(benchmark::State& state) {
  Opened studio(state);
  const RecordIds one{all_objects(studio.session).back()};
  while (state.KeepRunning()) {
    studio.session.apply({"Move", [&](Content& content) {
                            return project::move_objects(content, one, {{1}, {1}});
                          }});
    benchmark::DoNotOptimize(scene_outline(studio.session, {}, {}));
  }
}

void select_all_and_inspect(benchmark::State& state) {
  Opened studio(state);
  while (state.KeepRunning()) {
    studio.session.select(all_objects(studio.session));
    benchmark::DoNotOptimize(inspect(studio.session.content(), studio.session.selection()));
    studio.session.select({});
  }
}

void filter_the_outliner(benchmark::State& state) {
  const Opened studio(state);
  while (state.KeepRunning()) benchmark::DoNotOptimize(scene_outline(studio.session, {}, "77"));
}

void on_both_maps(benchmark::internal::Benchmark* bench) {
  bench->Arg(256)->Arg(4096)->Unit(benchmark::kMillisecond);
}

BENCHMARK(open_until_the_scene_is_ready)
    ->Apply(on_both_maps)
    ->Iterations(3)
    ->MeasureProcessCPUTime();
BENCHMARK(stroke_of_32_cells_and_commit)->Apply(on_both_maps)->Iterations(50);
BENCHMARK(move_one_unit_and_list_them)->Apply(on_both_maps)->Iterations(20);
BENCHMARK(select_all_and_inspect)->Apply(on_both_maps)->Iterations(5);
BENCHMARK(filter_the_outliner)->Apply(on_both_maps)->Iterations(5);

}  // namespace
}  // namespace sandtable::studio
