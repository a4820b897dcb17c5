#pragma once

#include <optional>

#include "formats/records/records.hpp"
#include "project/edits/records.hpp"
#include "sim/orders/order.hpp"

// Edits for what stands on a map: placements, scenery, starts, regions and routes. Add one with
// add_record. On a symmetric map each edit also acts on the mirror images.
namespace sandtable::project {

// The map that a record is, plays on or stands on.
[[nodiscard]] const formats::Map* map_of(const Content& content, const Record& record);

// A map's size as a terrain with no ground in it, for its sums on cells and points.
[[nodiscard]] inline sim::Terrain grid_of(const formats::Map& map) {
  return {.width = map.cells.x, .depth = map.cells.z, .cell_size = map.cell_m};
}

// Where it stands; a route's first point.
[[nodiscard]] std::optional<sim::Point> place_of(const Record& record);
// The middle of the box round them.
[[nodiscard]] sim::Point centre_of(const Content& content, Ids ids);

// `ids`, then the units of the groups among them. The edits below all act on this.
[[nodiscard]] std::vector<RecordId> with_group_members(const Content& content, Ids ids);

[[nodiscard]] Result<> move_objects(Content& content, Ids ids, sim::Point by);
// Clockwise about `pivot`, or without one each where it stands.
[[nodiscard]] Result<> rotate_objects(Content& content, Ids ids, sim::Angle by,
                                      std::optional<sim::Point> pivot);
// To the centres of the cells that they stand in.
[[nodiscard]] Result<> snap_objects(Content& content, Ids ids);

// `row` and `column` line them up through their centre; `spread` spaces them evenly between the
// two that are furthest apart.
enum class Alignment : std::uint8_t { west, east, north, south, row, column, spread };
[[nodiscard]] Result<> align_objects(Content& content, Ids ids, Alignment alignment);

// The mission's group of this name, which is added if need be.
[[nodiscard]] Result<RecordId> group_named(Content& content, RecordId mission,
                                           std::string_view name);
// Puts the placements among `ids` into that group.
[[nodiscard]] Result<RecordId> group_units(Content& content, Ids ids, std::string_view name);

// Where `count` units like `unit` stand in a formation centred on it and facing as it does.
[[nodiscard]] std::vector<sim::Point> formation_places(const Content& content,
                                                       const formats::Placement& unit,
                                                       sim::Formation formation, int count);
[[nodiscard]] Result<std::vector<RecordId>> stamp_formation(Content& content,
                                                            const formats::Placement& unit,
                                                            sim::Formation formation, int count);

// Records copied by value, so it outlives them. A group brings its units, and a frame its nodes.
struct Clipboard {
  std::vector<formats::RecordPtr> records;
  sim::Point centre;
};
[[nodiscard]] Clipboard copy_objects(const Content& content, Ids ids);

// Pastes into a mission and its map, or a map alone, centred on `at`. Links among the copied
// records follow the copies; links to others stay, if they are in that mission. Nodes and frames
// keep their arrangement, with its top left corner at `canvas` or else below the graph. Returns
// the new ids.
[[nodiscard]] Result<std::vector<RecordId>> paste_objects(Content& content,
                                                          const Clipboard& clipboard,
                                                          RecordId mission_or_map, sim::Point at,
                                                          std::optional<formats::Spot> canvas = {});

}  // namespace sandtable::project
