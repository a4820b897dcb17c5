#pragma once

#include "formats/records/records.hpp"
#include "project/edits/records.hpp"

// Keeps the objects of a symmetric map symmetric, for the other files of this folder. An object
// and its images are twins, linked in a ring.
namespace sandtable::project {

// The others in its ring.
[[nodiscard]] std::vector<const Record*> twins_of(const Content& content, const Record& record);

// An object made before its map became symmetric has no twins, and by default gets none.
enum class Loner : std::uint8_t { stays_alone, gets_twins };

// Stores a record, and adds, updates or removes its twins to match. An object that would overlap
// its own image moves onto the axis or centre, and stands for both.
[[nodiscard]] Result<> put_with_twins(Content& content, const std::shared_ptr<Record>& record,
                                      Loner loner = Loner::stays_alone);

// Calls `change` on a copy of each record and stores it with its twins. Of twins that are both
// listed only the first is passed, since the other follows it.
[[nodiscard]] Result<> change_records(Content& content, Ids ids,
                                      const std::function<Result<>(Record&)>& change);

// Links afresh those objects that stand on each other's images, as after a change of symmetry.
[[nodiscard]] Result<> relink_twins(Content& content, RecordId map);

// Those of the map and of every mission that plays on it.
[[nodiscard]] std::vector<const Record*> objects_on(const Content& content, RecordId map);
[[nodiscard]] std::vector<sim::Point> places_of(const Record& record);
void change_places(Record& record, const std::function<sim::Point(sim::Point)>& change);
void change_facing(Record& record, const std::function<sim::Angle(sim::Angle)>& change);

}  // namespace sandtable::project
