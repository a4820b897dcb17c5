#pragma once

#include "studio/panels/panel.hpp"

// The File menu: each asks for what it needs, and reports how it went.
namespace sandtable::studio {

// With no stem, it takes the project's.
[[nodiscard]] std::filesystem::path beside_project(Studio& studio, std::string_view stem,
                                                   std::string_view extension);

// Asks first if the last change could not be written, and would be lost.
[[nodiscard]] bool may_leave_project(Studio& studio);

void new_project(Studio& studio, std::string_view from_template);
void new_mod(Studio& studio);
void choose_project(Studio& studio);
void open_project(Studio& studio, const std::filesystem::path& file);
void save_project_as(Studio& studio);

void choose_import(Studio& studio);
// By its extension: opens a project, or imports a heightmap, a model or a rules table.
void take_file(Studio& studio, const std::filesystem::path& file);

void choose_translations(Studio& studio);
// As a PO file; with no language, a template.
void export_translations(Studio& studio, RecordId language);

void export_heightmap(Studio& studio);
// Validates, on any thread. Unless the content has errors, it gives no task to say so.
[[nodiscard]] Task refusal_to_build(Studio& studio, const Content& content);
void build_pack(Studio& studio);
void save_replay(Studio& studio);
// With the paint tool's surface and limits.
void choose_mask(Studio& studio);

// Notes what is open and in view, among the recent projects.
void remember_view(Studio& studio);
void recall_view(Studio& studio);

// Changes a copy of the content as a job and applies the result. If the change names a record,
// that is selected, and opened if it is a mission or map. Returns whether it was applied.
bool apply_slowly(Studio& studio, const std::string& label,
                  std::function<Result<RecordId>(Content&)> change);

}  // namespace sandtable::studio
