#include <benchmark/benchmark.h>

#include "project/edits/graph.hpp"
#include "project/templates/templates.hpp"
#include "studio/panels/graph/graph_picture.hpp"
#include "tests/support/folders.hpp"

// Frames of the mission graph with 2,000 nodes, drawn in software at 1,600 x 900.
namespace sandtable::studio {
namespace {

constexpr int width = 1600, height = 900;

// 50 rows of 40, each linked to the one on its left and some to the row above.
Content crowded_graph() {
  Content content = *project::load_template("blank");
  formats::Mission mission;
  mission.name = "mission";
  const RecordId owner = *project::add_record(content, mission);
  RecordIds ids;
  for (int index = 0; index < 2000; ++index) {
    formats::GraphNode node = formats::new_node(static_cast<sim::NodeKind>(index % 40));
    node.owner = owner;
    node.name = fmt::format("step_{}", index);
    ids.push_back(*project::add_node(content, node, {{index % 40 * 300, index / 40 * 160}}));
    if (index % 40 > 0) std::ignore = project::link_nodes(content, {ids[index - 1]}, ids.back());
    if (index > 40 && index % 3 == 0 && index % 40 > 0)
      std::ignore = project::link_nodes(content, {ids[index - 41]}, ids.back());
  }
  return content;
}

struct Opened {
  Opened() { editor.resize({width, height}); }
  Opened(const Opened&) = delete;
  Opened& operator=(const Opened&) = delete;
  ~Opened() {
    cairo_destroy(context);
    cairo_surface_destroy(surface);
  }

  void zoom_to(double percent) {
    editor.zoom_at({width / 2.0, height / 2.0},
                   std::log(percent / 100 / editor.lookout().zoom) / std::log(1.18));
  }
  void draw() { draw_graph(context, palette_of(true), editor, session, {}); }

  tests::TempFolder folder;
  Session session{*project::Project::create(folder / "graph.sandtable", crowded_graph())};
  GraphEditor editor{session};
  cairo_surface_t* surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height);
  cairo_t* context = cairo_create(surface);
};

void pan_the_graph_at_zoom(benchmark::State& state) {
  Opened graph;
  graph.zoom_to(static_cast<double>(state.range()));
  graph.draw();
  while (state.KeepRunning()) {
    graph.editor.pan({5, 2});
    graph.draw();
  }
}

void drag_a_node(benchmark::State& state) {
  Opened graph;
  graph.zoom_to(100);
  const Board& board = graph.editor.board();
  const RecordId held = board.within(graph.editor.lookout().shown()).front();
  Hand hand{graph.editor.lookout().to_window(board.card(held)->box.centre())};
  graph.editor.press(hand);
  while (state.KeepRunning()) {
    hand.at.x += 5;
    graph.editor.drag(hand);
    graph.draw();
  }
}

BENCHMARK(pan_the_graph_at_zoom)
    ->Arg(100)
    ->Arg(56)
    ->Arg(36)
    ->Arg(10)
    ->Iterations(60)
    ->Unit(benchmark::kMillisecond);
BENCHMARK(drag_a_node)->Iterations(60)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace sandtable::studio
