#include "project/edits/objects.hpp"
#include "project/edits/script/ops.hpp"
#include "sim/scenario/limits.hpp"

namespace sandtable::project::script {
namespace {

Action scenery(Args& args) { return adding(args, Kind::scenery, {"model", "at"}); }
Action start(Args& args) { return adding(args, Kind::start, {"at"}); }
Action region(Args& args) { return adding(args, Kind::region, {"at"}); }
Action route(Args& args) { return adding(args, Kind::route, {"points"}); }

Action place(Args& args) {
  formats::Placement unit;
  args.read_record(unit, {"type", "at"}, {"group"});
  std::optional<std::string> group;
  std::int32_t count = 1;
  sim::Formation formation{};
  args.read("group", group);
  args.read("count", count, between(1, sim::limits::live_units));
  args.read("formation", formation, {.choices = {"box", "line", "column", "wedge"}});
  return [=](Script& script) mutable -> Result<> {
    const auto joined = group ? group_named(script.content, unit.owner, *group) : RecordId::none;
    if (!joined) return failure(joined);
    unit.group = *joined;
    if (count == 1) return done(add_record(script.content, unit));
    return done(stamp_formation(script.content, unit, formation, count));
  };
}

// Where the middle of the objects is to be: at `to`, or `by` from where it is.
sim::Point read_destination(Args& args, Ids ids) {
  if (args.either("to", "by")) return args.need<sim::Point>("to");
  return centre_of(args.content(), ids) + args.need<sim::Point>("by");
}

Action move(Args& args) {
  const std::vector<RecordId> ids = read_selection(args).ids;
  return [ids, to = read_destination(args, ids)](Script& script) {
    return move_objects(script.content, ids, to - centre_of(script.content, ids));
  };
}

Action rotate(Args& args) {
  const std::vector<RecordId> ids = read_selection(args).ids;
  const auto by = args.need<sim::Angle>("by");
  std::optional<sim::Point> pivot = centre_of(args.content(), ids);
  bool each = false;
  args.read("each", each);
  if (each) pivot.reset();
  if (!each) args.read("about", pivot);
  return [=](Script& script) { return rotate_objects(script.content, ids, by, pivot); };
}

Action snap(Args& args) {
  return [ids = read_selection(args).ids](Script& script) {
    return snap_objects(script.content, ids);
  };
}

Action align(Args& args) {
  const std::vector<RecordId> ids = read_selection(args).ids;
  const auto how = args.need<Alignment>(
      "to", {.choices = {"west", "east", "north", "south", "row", "column", "spread"}});
  return [=](Script& script) { return align_objects(script.content, ids, how); };
}

Action copy(Args& args) {
  const Selection selection = read_selection(args);
  const sim::Point to = read_destination(args, selection.ids);
  const Kind place = args.has("mission") ? Kind::mission : Kind::map;
  const RecordId into = args.has("into") ? args.record(place, "into") : selection.owner;
  return [=](Script& script) {
    const Clipboard clipboard = copy_objects(script.content, selection.ids);
    return done(paste_objects(script.content, clipboard, into, to));
  };
}

Action group(Args& args) {
  const std::vector<RecordId> ids = read_selection(args).ids;
  return [ids, name = args.need<std::string>("name")](Script& script) {
    return done(group_units(script.content, ids, name));
  };
}

}  // namespace

Action adding(Args& args, Kind kind, std::initializer_list<std::string_view> required) {
  const std::shared_ptr<Record> object = make_record(kind);
  args.read_record(*object, required);
  return [object](Script& script) { return done(add_record(script.content, *object)); };
}

std::vector<Op> object_ops() {
  return {{"place", place}, {"scenery", scenery}, {"start", start},   {"region", region},
          {"route", route}, {"move", move},       {"rotate", rotate}, {"snap", snap},
          {"align", align}, {"copy", copy},       {"group", group}};
}

}  // namespace sandtable::project::script
