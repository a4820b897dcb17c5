#pragma once

#include "project/edits/objects.hpp"
#include "studio/tools/session.hpp"

// What the menus do to the selection and the project.
namespace sandtable::studio {

// Those that stand on the open map, with the units of any groups.
[[nodiscard]] RecordIds objects_among(const Session& session, const RecordIds& ids);
[[nodiscard]] bool has_objects(const Session& session);
[[nodiscard]] inline bool is_in_graph(const Record& record) {
  return record.kind == Kind::node || record.kind == Kind::frame;
}
// The selection, and what its nodes name, with the units of any groups. Sorted.
[[nodiscard]] RecordIds lit_records(const Session& session);
// Everything on the open map that is neither hidden nor locked.
[[nodiscard]] RecordIds all_objects(const Session& session);
// Those with the type and team, the model, or else the kind of one of `examples`.
[[nodiscard]] RecordIds alike(const Session& session, const RecordIds& examples);

template <class T>
[[nodiscard]] Edit updating(std::string label, T record) {
  return {std::move(label), [record = std::move(record)](Content& content) {
            return project::update_record(content, record);
          }};
}

// Sets one field of each record.
[[nodiscard]] Edit setting(const Content& content, RecordIds ids, std::string field,
                           formats::Value value);

// Turns the selected objects clockwise about their centre.
[[nodiscard]] Edit turn_edit(const Session& session, sim::Angle by);
void snap_selection(Session& session);
void align_selection(Session& session, project::Alignment alignment);
void group_selection(Session& session);
// Copies of objects appear beside their originals.
void duplicate_selection(Session& session);
void paste(Session& session, const project::Clipboard& clipboard, sim::Point at,
           std::optional<formats::Spot> canvas = {});
void delete_selection(Session& session);
// A line for each thing that refers to the selection or would be deleted with it.
[[nodiscard]] std::vector<std::string> consequences_of_deleting(const Session& session);

// A record of defaults with a free name.
void add_blank(Session& session, Kind kind);
// On the open map, with a team for the player and an enemy.
void add_mission(Session& session);
// One that moves and fights, so that it can be tried at once. It uses the selected model, if any.
void add_unit_type(Session& session);
// For five minutes.
void add_survive_objective(Session& session);
// To destroy the selected unit, or else every enemy.
void add_destroy_objective(Session& session);

}  // namespace sandtable::studio
