#include "studio/tools/actions.hpp"

#include <algorithm>
#include <tuple>

#include "formats/records/value_text.hpp"
#include "project/edits/graph.hpp"
#include "studio/tools/graph/linking.hpp"
#include "studio/tools/new_maps.hpp"

namespace sandtable::studio {
namespace {

bool stands_on_map(const Session& session, const Record* record) {
  if (!record || !session.map() || !project::place_of(*record)) return false;
  return record->owner == session.opened() || record->owner == session.map()->id;
}

std::tuple<Kind, RecordId, int> likeness(const Record& record) {
  if (const auto* unit = formats::as<formats::Placement>(&record)) {
    return {record.kind, unit->type, unit->team};
  }
  const auto* scenery = formats::as<formats::Scenery>(&record);
  return {record.kind, scenery ? scenery->model : RecordId::none, 0};
}

template <class Change>
Edit edit_of_objects(const Session& session, std::string_view verb, Change change) {
  RecordIds ids = objects_among(session, session.selection());
  std::string label = fmt::format("{} {}", verb, count_text(session.content(), ids));
  return {std::move(label),
          [ids = std::move(ids), change](Content& content) { return change(content, ids); }};
}

template <class T>
void add_named(Session& session, T record, std::string_view wanted) {
  record.name = project::free_name(session.content(), record.kind, wanted, record.owner);
  session.add_one("Add " + record.name,
                  [record](Content& content) { return project::add_record(content, record); });
}

void add_objective(Session& session, const formats::GraphNode& node) {
  session.add_one(fmt::format("Add {}", formats::name_of(node.type)),
                  [node](Content& content) { return project::add_node(content, node); });
}

}  // namespace

RecordIds objects_among(const Session& session, const RecordIds& ids) {
  RecordIds objects = project::with_group_members(session.content(), ids);
  std::erase_if(objects,
                [&](RecordId id) { return !stands_on_map(session, session.content().find(id)); });
  return objects;
}

bool has_objects(const Session& session) {
  return std::ranges::any_of(session.selection(), [&](RecordId id) {
    const Record* record = session.content().find(id);
    return record->kind == Kind::group ? session.content().is_used(id)
                                       : stands_on_map(session, record);
  });
}

RecordIds lit_records(const Session& session) {
  RecordIds ids = session.selection();
  for (const RecordId id : session.selection()) {
    const auto* node = session.content().find<formats::GraphNode>(id);
    if (!node) continue;
    for (const RecordId named : {node->region, node->goal, node->route, node->target_unit,
                                 node->target_group, node->group, node->victim}) {
      if (session.content().find(named)) ids.push_back(named);
    }
  }
  ids = project::with_group_members(session.content(), ids);
  if (ids.size() > session.selection().size()) std::ranges::sort(ids);
  return ids;
}

RecordIds all_objects(const Session& session) {
  RecordIds ids;
  if (!session.map()) return ids;
  for (const formats::KindInfo& kind : formats::all_kinds()) {
    if (!kind.owner) continue;
    const RecordId owner = kind.owner == Kind::map ? session.map()->id : session.opened();
    for (const Record* record : session.content().all(kind.kind, owner)) {
      if (project::place_of(*record) && session.within_reach(*record)) ids.push_back(record->id);
    }
  }
  return ids;
}

RecordIds alike(const Session& session, const RecordIds& examples) {
  const Content& content = session.content();
  std::set<std::tuple<Kind, RecordId, int>> wanted;
  for (const RecordId id : objects_among(session, examples))
    wanted.insert(likeness(*content.find(id)));
  RecordIds ids = all_objects(session);
  std::erase_if(ids, [&](RecordId id) { return !wanted.contains(likeness(*content.find(id))); });
  return ids;
}

Edit setting(const Content& content, RecordIds ids, std::string field, formats::Value value) {
  std::string label = fmt::format("Set {} of {}", field, count_text(content, ids));
  return {std::move(label),
          [ids = std::move(ids), field = std::move(field), value = std::move(value)](Content& now) {
            return project::set_field(now, ids, field, value);
          }};
}

Edit turn_edit(const Session& session, sim::Angle by) {
  return edit_of_objects(session, "Turn", [by](Content& content, const RecordIds& ids) {
    return project::rotate_objects(content, ids, by, project::centre_of(content, ids));
  });
}

void snap_selection(Session& session) {
  session.apply(edit_of_objects(session, "Snap", project::snap_objects));
}

void align_selection(Session& session, project::Alignment alignment) {
  session.apply(edit_of_objects(session, "Align", [=](Content& content, const RecordIds& ids) {
    return project::align_objects(content, ids, alignment);
  }));
}

void group_selection(Session& session) {
  RecordIds units = session.selection();
  std::erase_if(units,
                [&](RecordId id) { return !session.content().find<formats::Placement>(id); });
  const auto name = project::free_name(session.content(), Kind::group, "group", session.opened());
  session.add_one("Group " + count_text(session.content(), units),
                  [=](Content& content) { return project::group_units(content, units, name); });
}

void duplicate_selection(Session& session) {
  if (has_objects(session)) {
    const auto clipboard = project::copy_objects(session.content(), session.selection());
    const sim::Length step = session.map()->cell_m * 2;
    paste(session, clipboard, clipboard.centre + sim::Point{step, step});
  } else if (const Record* only = session.only_selected()) {
    session.add_one("Duplicate " + only->name, [id = only->id](Content& content) {
      return project::duplicate_record(content, id);
    });
  }
}

void paste(Session& session, const project::Clipboard& clipboard, sim::Point at,
           std::optional<formats::Spot> canvas) {
  session.add("Paste " + counted(clipboard.records.size(), "object"),
              [clipboard, at, canvas, into = session.opened()](Content& content) {
                return project::paste_objects(content, clipboard, into, at, canvas);
              });
}

void delete_selection(Session& session) {
  session.apply({"Delete " + count_text(session.content(), session.selection()),
                 [ids = session.selection()](Content& content) {
                   return project::remove_records(content, ids);
                 }});
}

std::vector<std::string> consequences_of_deleting(const Session& session) {
  const Content& content = session.content();
  std::vector<std::string> lines;
  // Links and frames are in plain sight on the canvas, and simply let go.
  std::vector<project::Use> uses = project::find_uses(content, session.selection());
  std::erase_if(uses, [](const project::Use& use) {
    return use.field == "links" || use.field == "from" || use.field == "frame";
  });
  for (const std::string& use : project::describe_uses(content, uses))
    lines.push_back("Used by " + use);
  for (const RecordId id : session.selection()) {
    const Record& record = *content.find(id);
    if (record.kind == Kind::map || record.kind == Kind::mission || record.kind == Kind::cutscene ||
        record.kind == Kind::language) {
      lines.push_back(fmt::format("Everything in {} goes with it", full_title(content, record)));
    }
  }
  return lines;
}

void add_blank(Session& session, Kind kind) {
  const std::shared_ptr<Record> record = formats::make_record(kind);
  record->name = project::free_name(session.content(), kind, formats::describe(kind).name);
  session.add_one("Add " + record->name,
                  [record](Content& content) { return project::add_record(content, *record); });
}

void add_mission(Session& session) {
  session.add_one("Add a mission", [map = session.map()->id](Content& content) {
    return add_mission_on(content, map);
  });
}

void add_unit_type(Session& session) {
  const auto* model = formats::as<formats::StoredModel>(session.only_selected());
  formats::UnitType type;
  type.speed = {sim::metres(8).raw / sim::ticks_per_second};
  type.radius = sim::metres(3);
  type.sight = sim::metres(130);
  type.weapons = {{.damage = {20}}};
  if (model) type.model = model->id;
  add_named(session, type, model ? model->name : "unit");
}

void add_survive_objective(Session& session) {
  formats::GraphNode node = usual_node(session, sim::NodeKind::survive);
  node.deadline = sim::seconds(300);
  add_objective(session, node);
}

void add_destroy_objective(Session& session) {
  formats::GraphNode node = usual_node(session, sim::NodeKind::destroy);
  const auto* target = formats::as<formats::Placement>(session.only_selected());
  if (target && target->team != node.team) node.target_unit = target->id;
  add_objective(session, node);
}

}  // namespace sandtable::studio
