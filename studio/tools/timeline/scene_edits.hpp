#pragma once

#include "studio/tools/timeline/reel.hpp"

// What the timeline adds to a project.
namespace sandtable::studio {

// On the open mission's battlefield.
void add_cutscene(Session& session);
// On one of the built-in sets, with a host and a first shot. It becomes the open mission's briefing
// if that has none.
void add_briefing(Session& session, std::string_view set);

// With a first key at `at`.
void add_actor(Session& session, const Reel& reel, sim::Point at);
// A key, line or cue that carries on from the one before it. What needs a place is put at `at`.
// Camera keys come from the view instead.
void add_clip(Session& session, const Reel& reel, const Track& track, sim::Ticks time,
              sim::Point at);
// Replaces the view of a key that has the same time.
void set_camera_key(Session& session, formats::CameraKey key);

// Each changes the clips' times, and for a trim the one clip's length.
[[nodiscard]] Edit shift_edit(const Reel& reel, const RecordIds& clips, sim::Ticks by);
[[nodiscard]] Edit trim_edit(const Reel& reel, RecordId clip, sim::Ticks start, sim::Ticks end);
void copy_clips(Session& session, const Reel& reel, const RecordIds& clips, sim::Ticks by);

}  // namespace sandtable::studio
