#include <algorithm>

#include "formats/records/value_text.hpp"
#include "project/edits/graph.hpp"
#include "project/edits/graph_layout.hpp"
#include "project/edits/objects.hpp"
#include "project/edits/patterns.hpp"
#include "project/edits/script/ops.hpp"
#include "sim/scenario/node_rules.hpp"

namespace sandtable::project::script {
namespace {

using formats::GraphNode;
using formats::NodeLink;
using sim::Input;
using sim::Output;

// "gate", or with a port "gate.failed".
NodeLink read_source(Args& args, RecordId mission, std::string_view key, std::string_view name,
                     Input input) {
  constexpr std::array<std::string_view, 7> ports{"then",   "met", "yes",  "otherwise",
                                                  "failed", "no",  "holds"};
  NodeLink link{.output = input == Input::of ? Output::holds : Output::then, .input = input};
  const std::size_t dot = name.rfind('.');
  if (dot != std::string_view::npos && args.content().named(Kind::node, name, mission) == nullptr) {
    const auto port = formats::choose(ports, name.substr(dot + 1));
    if (!port) args.refuse(fmt::format("{}: {}", key, port.error().message));
    link.output = static_cast<Output>(port.value_or(0) / 3);
    name = name.substr(0, dot);
  }
  const auto from = look_up(args.content(), Kind::node, name, mission);
  if (!from) args.refuse(fmt::format("{}: {}", key, from.error().message));
  if (from) link.from = (*from)->id;
  return link;
}

std::vector<NodeLink> read_links(Args& args, RecordId mission) {
  std::vector<NodeLink> links;
  for (const auto& [key, input] :
       {std::pair{"after", Input::start}, {"until", Input::stop}, {"of", Input::of}}) {
    if (!args.has(key)) continue;
    for (const std::string& name : args.names(key))
      links.push_back(read_source(args, mission, key, name, input));
  }
  return links;
}

bool uses(const GraphNode& node, std::string_view field) {
  return use_of(node, *describe(Kind::node).field(field)) != nullptr;
}

// What a node's line makes along with it.
struct Extras {
  std::optional<sim::Point> at, to;
  sim::Length radius = formats::Region{}.radius;
  std::optional<std::string> group, frame;
};

Extras read_extras(Args& args, const GraphNode& node) {
  Extras extras;
  if (uses(node, "region") && !args.has("region")) args.read("at", extras.at);
  if (uses(node, "goal") && !args.has("goal")) args.read("to", extras.to);
  if (extras.at || extras.to) args.read("radius", extras.radius, any_distance());
  if (uses(node, "group")) args.read("group", extras.group);
  args.read("frame", extras.frame);
  for (const formats::FieldUse& use : variant_of(node).uses) {
    const std::string_view key = describe(Kind::node).fields[use.field].name;
    if (use.needed && !args.has(key)) args.require(key == "region" ? "at" : key);
  }
  return extras;
}

Result<RecordId> frame_named(Content& content, RecordId mission, std::string_view name) {
  if (const Record* frame = content.named(Kind::frame, name, mission)) return frame->id;
  formats::GraphFrame frame{.title = formats::label_of(name),
                            .canvas = below_graph(content, mission)};
  frame.owner = mission;
  frame.name = name;
  return add_record(content, frame);
}

Result<> add_extras(Content& content, const Extras& extras, GraphNode& node) {
  const std::string name(node.name.empty() ? formats::name_of(node.type) : node.name);
  Result<> state;
  const auto take = [&](RecordId& into, const Result<RecordId>& id) {
    if (state) state = done(id);
    into = id.value_or(RecordId::none);
  };
  if (extras.at)
    take(node.region, add_region(content, node.owner, name, {*extras.at, extras.radius}));
  if (extras.to)
    take(node.goal, add_region(content, node.owner, name + "_goal", {*extras.to, extras.radius}));
  if (extras.group) take(node.group, group_named(content, node.owner, *extras.group));
  if (extras.frame) take(node.frame, frame_named(content, node.owner, *extras.frame));
  return state;
}

Action adding_node(Args& args, bool only_objectives) {
  GraphNode node;
  args.read_record(node, {"type"}, {"group", "frame"});
  if (only_objectives && role_of(node.type) != sim::NodeRole::objective) {
    args.refuse(fmt::format("type: {} is not an objective; use the node edit",
                            formats::name_of(node.type)));
  }
  const Extras extras = read_extras(args, node);
  node.links = read_links(args, node.owner);
  const bool placed = args.has("canvas");
  return [=](Script& script) mutable -> Result<> {
    if (auto added = add_extras(script.content, extras, node); !added) return added;
    return script.add(node, placed);
  };
}

Action node(Args& args) { return adding_node(args, false); }
Action objective(Args& args) { return adding_node(args, true); }

Action changing_links(Args& args, Result<> (*change)(Content&, NodeLink, RecordId)) {
  const RecordId mission = args.record(Kind::mission);
  const RecordId to = args.record(Kind::node, "name", mission);
  const std::vector<NodeLink> links = read_links(args, mission);
  if (links.empty()) args.require("after");
  return [=](Script& script) -> Result<> {
    for (const NodeLink link : links) {
      if (auto changed = change(script.content, link, to); !changed) return changed;
    }
    return {};
  };
}

Action link(Args& args) { return changing_links(args, link_nodes); }
Action unlink(Args& args) { return changing_links(args, unlink_nodes); }

Action pattern(Args& args) {
  Field kinds;
  for (const PatternInfo& info : all_patterns()) kinds.choices.push_back(info.name);
  Pattern made{.kind = args.need<PatternKind>("type", kinds),
               .mission = args.record(Kind::mission)};
  args.read("name", made.name);
  args.read("team", made.team, {.unit = formats::Unit::team});
  args.read("enemy", made.enemy, {.unit = formats::Unit::team});
  if (args.has("after")) made.after = args.record(Kind::node, "after", made.mission);
  if (made.kind != PatternKind::betrayal) {
    args.read("at", made.at);
    args.read("from", made.from);
    args.read("radius", made.radius, any_distance());
    args.read("count", made.count, between(1, sim::limits::wave));
    if (args.has("unit_type")) made.type = args.record(Kind::unit_type);
  }
  if (made.kind == PatternKind::escort && args.has("group"))
    made.group = args.record(Kind::group, {}, made.mission);
  if (made.kind == PatternKind::waves) args.read("waves", made.waves, between(1, 100));
  if (made.kind != PatternKind::escort && made.kind != PatternKind::ambush)
    args.read("duration", made.duration);
  return [made](Script& script) {
    script.note_graph(made.mission);
    return done(add_pattern(script.content, made));
  };
}

Action layout(Args& args) {
  return [mission = args.record(Kind::mission)](Script& script) {
    return lay_out_graph(script.content, mission);
  };
}

}  // namespace

std::vector<Op> graph_ops() {
  return {{"node", node},     {"objective", objective}, {"link", link},
          {"unlink", unlink}, {"pattern", pattern},     {"layout", layout}};
}

}  // namespace sandtable::project::script
