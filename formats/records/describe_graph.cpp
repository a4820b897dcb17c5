#include "formats/records/describing.hpp"
#include "formats/records/objective_states.hpp"
#include "sim/scenario/limits.hpp"

namespace sandtable::formats::describing {
namespace {

namespace limits = sim::limits;
using N = GraphNode;

constexpr std::int64_t canvas_extent = 100'000'000;

template <class T>
Field canvas() {
  return field<&T::canvas>("canvas", "Its top left corner in the graph panel.", -canvas_extent,
                           canvas_extent);
}

template <auto Member>
Field team(std::string_view name, std::string_view help) {
  return field<Member>({.name = name, .help = help, .unit = Unit::team});
}

KindInfo variable() {
  return kind<Variable>({
      .name = "variable",
      .label = "Variable",
      .plural = "Variables",
      .help = "A whole number that nodes set and test. Any mission may use it.",
      .limit = limits::nodes,
      .fields = {field<&Variable::initial>("initial", "Each mission starts with this.",
                                           -limits::variable, limits::variable),
                 field<&Variable::carried>(
                     "carried", "Instead it starts as the campaign's earlier missions left it.")},
  });
}

KindInfo frame() {
  return kind<GraphFrame>({
      .name = "frame",
      .label = "Frame",
      .plural = "Frames",
      .help = "A box around the nodes that name it. With none, it is a comment.",
      .owner = Kind::mission,
      .needs_name = false,
      .limit = limits::nodes,
      .fields = {field<&GraphFrame::title>("title", "Its heading."),
                 field<&GraphFrame::text>(
                     {.name = "text", .help = "A note for authors.", .long_text = true}),
                 field<&GraphFrame::colour>("colour", "Of its heading and border."),
                 field<&GraphFrame::collapsed>("collapsed", "Its nodes are hidden."),
                 canvas<GraphFrame>(),
                 field<&GraphFrame::size>("size", "Of a comment.", 20, 10'000)},
  });
}

Field node_type() {
  return choice<&N::type>(
      "type", "What it does.",
      {"destroy",       "reach_area",     "hold",         "deny",
       "escort",        "protect",        "capture",      "survive",
       "gather",        "research",       "build",        "eliminate_commanders",
       "scripted",      "mission_start",  "time",         "timer",
       "enters",        "leaves",         "unit_count",   "losses",
       "health",        "seen",           "captured",     "built",
       "resources",     "researched",     "variable",     "objective_state",
       "difficulty",    "all_of",         "any_of",       "none_of",
       "held_for",      "branch",         "chance",       "message",
       "spawn",         "order",          "remove",       "harm",
       "reveal",        "grant",          "set_variable", "add_variable",
       "set_objective", "change_owner",   "change_side",  "unlock",
       "forbid",        "change_surface", "ai_stance",    "camera",
       "music",         "sound",          "cutscene",     "win",
       "lose"});
}

Field links() {
  return field<&N::links>(
      {.name = "links",
       .help = "The links that lead into it; use the link and unlink edits.",
       .highest = limits::nodes,
       .access = Access::hidden,
       .columns = {field<&NodeLink::from>(
                       {.name = "from", .access = Access::hidden, .refers_to = Kind::node}),
                   choice<&NodeLink::output>("output", {}, {"then", "otherwise", "holds"}),
                   choice<&NodeLink::input>("input", {}, {"start", "stop", "of"})}});
}

std::vector<Field> node_fields() {
  return {
      node_type(),
      team<&N::team>("team", "Whose it is, counting from 0."),
      prose<&N::text>("text",
                      "What players read. An objective without one gets a plain statement."),
      words<&N::speaker>("speaker", "Who says it."),
      choice<&N::importance>("importance",
                             "A side wins on meeting its primaries, and loses on failing a primary "
                             "or a constraint. A hidden one shows once it is met.",
                             {"primary", "optional", "hidden", "constraint"}),
      field<&N::deadline>("deadline", "It fails if it is still open this long after it opens.", 1),
      field<&N::repeat>("repeat", "It fires each time it comes true, not just the first."),
      reference<&N::region>("region", Kind::region, "The area."),
      field<&N::count>("count", "How many. Zero means one, or all where the type says so.", 0,
                       limits::live_units),
      field<&N::duration>("duration", "How long."),
      team<&N::target_team>("target_team", "Only this team's units count."),
      reference<&N::target_type>("target_type", Kind::unit_type, "Only units of this type count."),
      reference<&N::target_class>("target_class", Kind::unit_class,
                                  "Only units of this class count."),
      reference<&N::target_group>("target_group", Kind::group,
                                  "Only this group's units count, whoever's they are."),
      reference<&N::target_unit>("target_unit", Kind::placement,
                                 "Only this unit counts, whoever's it is."),
      choice<&N::target_build>("target_build", "Only mobile units count, or only structures.",
                               {"any", "mobile", "structure"}),
      choice<&N::compare>("compare", "How what it measures must stand to what it asks.",
                          {"at_least", "at_most", "exactly"}),
      field<&N::share>("share", "A share of health, or a chance.", 0, sim::unchanged.raw),
      reference<&N::resource>("resource", Kind::resource, "Which resource."),
      field<&N::amount>("amount", "How much of it.", -limits::amount.raw, limits::amount.raw),
      reference<&N::variable>("variable", Kind::variable, "Which variable."),
      field<&N::value>("value", "A whole number.", -limits::variable, limits::variable),
      reference<&N::objective>("objective", Kind::node, "Which objective."),
      choice<&N::state>("state", "The objective's state.",
                        {objective_states.begin(), objective_states.end()}),
      choice<&N::difficulty>("difficulty", "What the match's is compared with.",
                             {"easy", "normal", "hard"}),
      reference<&N::unit_type>("unit_type", Kind::unit_type, "Which type."),
      reference<&N::technology>("technology", Kind::technology, "Which technology."),
      reference<&N::ability>("ability", Kind::ability, "Which ability."),
      reference<&N::surface>("surface", Kind::surface, "What the ground becomes."),
      reference<&N::group>("group", Kind::group,
                           "The new units join it, so that other nodes can name them."),
      team<&N::other_team>("other_team", "The team that is joined."),
      field<&N::waves>("waves", "How many times it spawns.", 1, limits::count),
      choice<&N::stance>(
          "stance", "It plays as it sees fit, gives no orders, stays at home, or sends all it has.",
          {"free", "passive", "defend", "attack"}),
      choice<&N::order>("order", "What the units do.",
                        {"attack_move", "move", "patrol", "attack", "guard", "hold", "stop"}),
      reference<&N::goal>("goal", Kind::region, "Where they go."),
      reference<&N::route>("route", Kind::route, "The way that they take."),
      reference<&N::victim>("victim", Kind::placement, "The unit to attack or guard."),
      reference<&N::sound>("sound", Kind::sound, "An imported sound."),
      field<&N::built_in>("built_in", "Without one, the name of a built-in sound or piece."),
      reference<&N::cutscene>("cutscene", Kind::cutscene, "What is played."),
      links(),
      reference<&N::frame>("frame", Kind::frame, "The frame that it is in."),
      canvas<N>(),
      field<&N::position>(
          "position",
          "Objectives are listed, and nodes that are started together run, in this order."),
  };
}

KindInfo node() {
  const std::vector<Field> fields = node_fields();
  return kind<GraphNode>({.name = "node",
                          .label = "Node",
                          .plural = "Nodes",
                          .help = "An objective, condition or action in a mission's graph.",
                          .owner = Kind::mission,
                          .limit = limits::nodes,
                          .fields = fields,
                          .variants = node_variants(fields)});
}

}  // namespace

std::vector<KindInfo> graph_kinds() { return {variable(), frame(), node()}; }

}  // namespace sandtable::formats::describing
