#pragma once

#include <map>

#include "project/edits/maps.hpp"
#include "project/edits/script.hpp"
#include "project/edits/script/args.hpp"

namespace sandtable::project::script {

// A script as it runs.
class Script {
 public:
  Script(Content& edited, std::filesystem::path base) : content(edited), folder(std::move(base)) {}

  // As edit_terrain, but a run of edits on one map shares one working copy.
  [[nodiscard]] Result<> on_ground(RecordId map, const TerrainTool& tool);
  [[nodiscard]] const sim::Terrain& ground(RecordId map);
  // A graph that the script begins is laid out once, at its end or before it gives a node a place.
  void note_graph(RecordId mission);
  [[nodiscard]] Result<> lay_out_new_graphs();
  // `placed` says whether the script gives its `canvas`.
  [[nodiscard]] Result<> add(formats::GraphNode node, bool placed);

  Content& content;
  std::filesystem::path folder;
  ScriptReport report;

 private:
  std::map<RecordId, std::int32_t> new_graphs_;  // the last position in each
  sim::Terrain ground_;
  std::vector<formats::TilePtr> ground_tiles_;  // what `ground_` holds
};

// It is run only if every key of its edit was accepted.
using Action = std::function<Result<>(Script&)>;

struct Op {
  std::string_view name;
  Action (*read)(Args&);
};

[[nodiscard]] std::vector<Op> record_ops();
[[nodiscard]] std::vector<Op> ground_ops();
[[nodiscard]] std::vector<Op> map_ops();
[[nodiscard]] std::vector<Op> object_ops();
[[nodiscard]] std::vector<Op> graph_ops();
[[nodiscard]] std::vector<Op> story_ops();

// Adds a record whose owner, name and fields are the edit's keys.
[[nodiscard]] Action adding(Args& args, Kind kind,
                            std::initializer_list<std::string_view> required);
// The record that the keys `kind` and `name` pick, with its owner's key if it has one.
[[nodiscard]] RecordId read_named(Args& args);

// The objects that `select` picks from those of `mission` or `map`. It refuses to pick none.
struct Selection {
  RecordId owner{};
  std::vector<RecordId> ids;
};
[[nodiscard]] Selection read_selection(Args& args);

}  // namespace sandtable::project::script
