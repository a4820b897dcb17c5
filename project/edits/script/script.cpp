#include "project/edits/script.hpp"

#include <utility>

#include "formats/records/value_text.hpp"
#include "project/edits/graph.hpp"
#include "project/edits/graph_layout.hpp"
#include "project/edits/script/ops.hpp"

namespace sandtable::project {
namespace script {
namespace {

std::vector<Op> all_ops() {
  std::vector<Op> ops;
  for (const auto& family :
       {record_ops(), object_ops(), graph_ops(), story_ops(), ground_ops(), map_ops()}) {
    ops.insert(ops.end(), family.begin(), family.end());
  }
  return ops;
}

}  // namespace

const sim::Terrain& Script::ground(RecordId map) {
  const auto& record = *content.find<formats::Map>(map);
  const formats::TerrainTiles& stored = *content.tiles(map);
  if (stored.tiles() != ground_tiles_ || record.cells != sim::Cell{ground_.width, ground_.depth}) {
    ground_ = authored_terrain(content, record);
    ground_tiles_ = stored.tiles();
  }
  ground_.cell_size = record.cell_m;
  return ground_;
}

void Script::note_graph(RecordId mission) {
  if (content.count(Kind::node, mission) == 0) new_graphs_[mission] = 0;
}

Result<> Script::lay_out_new_graphs() {
  for (const auto& [mission, last] : std::exchange(new_graphs_, {})) {
    if (auto laid = lay_out_graph(content, mission); !laid) return laid;
  }
  return {};
}

Result<> Script::add(formats::GraphNode node, bool placed) {
  if (placed) {
    if (auto laid = lay_out_new_graphs(); !laid) return laid;
    return done(add_node(content, node, node.canvas));
  }
  note_graph(node.owner);
  const auto graph = new_graphs_.find(node.owner);
  if (graph == new_graphs_.end()) return done(add_node(content, node));
  // Finding a place and a position would each look at every other node.
  const auto count = static_cast<std::int32_t>(content.count(Kind::node, node.owner));
  if (node.position == 0) node.position = std::max(graph->second, count) + 1;
  graph->second = std::max(graph->second, node.position);
  return done(add_node(content, node, formats::Spot{}));
}

Result<> Script::on_ground(RecordId map, const TerrainTool& tool) {
  std::ignore = ground(map);
  const Touched touched = tool(ground_, content.find<formats::Map>(map)->symmetry);
  auto written = write_terrain(content, map, ground_, touched);
  ground_tiles_ = content.tiles(map)->tiles();
  return written;
}

}  // namespace script

std::vector<std::string_view> script_ops() {
  std::vector<std::string_view> names;
  for (const script::Op& op : script::all_ops()) names.push_back(op.name);
  return names;
}

Result<ScriptReport> apply_script(Content& content, std::string_view script,
                                  const std::filesystem::path& folder) {
  const std::vector<script::Op> ops = script::all_ops();
  const std::vector<std::string_view> names = script_ops();
  script::Script run(content, folder);
  const auto applied = for_each_json_line(script, [&](const Json& line) -> Result<> {
    script::Args args(content, line);
    const auto index = formats::choose(names, args.need<std::string>("op"));
    if (!index) return failure("op", index);
    const script::Action action = ops[*index].read(args);
    auto acted = args.finish();
    if (acted) acted = action(run);
    if (!acted) return failure(names[*index], acted);
    ++run.report.edits;
    return {};
  });
  if (!applied) return failure(applied);
  if (const auto laid = run.lay_out_new_graphs(); !laid) return failure(laid);
  return std::move(run.report);
}

}  // namespace sandtable::project
