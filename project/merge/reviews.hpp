#pragma once

#include "formats/records/review_records.hpp"
#include "formats/replay/replay.hpp"
#include "project/edits/edit.hpp"

// Kept runs and review notes, which carry a replay; and the file that a note travels in.
namespace sandtable::project {

inline constexpr std::string_view note_extension = ".stnote";

// A name that is empty or taken is replaced by a free one.
[[nodiscard]] Result<RecordId> add_kept_run(Content& content, formats::KeptRun run,
                                            const formats::Replay& replay);
// Its `time` is where the replay ends. To send a note without changing the project, add it to a
// copy of the content.
[[nodiscard]] Result<RecordId> add_note(Content& content, formats::Note note,
                                        const formats::Replay& replay);

[[nodiscard]] std::string note_file(const Content& content, const formats::Note& note);
// A note that the project already has gains the file's answers, and is resolved if either is.
[[nodiscard]] Result<RecordId> import_note(Content& content, std::string_view file);

}  // namespace sandtable::project
