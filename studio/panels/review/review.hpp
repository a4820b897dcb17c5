#pragma once

#include "studio/panels/panel.hpp"

// Rewinding, review notes and kept runs.
namespace sandtable::studio {

// Each of these two shows and hides itself as Play starts and stops.
[[nodiscard]] wxWindow* make_time_bar(wxWindow* parent, Studio& studio);
// The selected node explains itself.
[[nodiscard]] wxWindow* make_why_strip(wxWindow* parent, Studio& studio);

// At the pointer, or else in the middle of the view. A match must be playing.
void pin_note(Studio& studio);
void choose_note(Studio& studio);
void import_note(Studio& studio, const std::filesystem::path& file);

// Adds it to the open project's tests. An empty name takes a free one.
void keep_run(Studio& studio, RecordId mission, const formats::Replay& replay,
              const std::string& name = {});
// Shows it in the map panel, paused at `at`. Returns whether it could be started.
bool open_replay(Studio& studio, RecordId mission, const formats::Replay& replay, sim::Ticks at);

}  // namespace sandtable::studio
