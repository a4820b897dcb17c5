#pragma once

#include "studio/panels/panel.hpp"

// The dialogs that make or change a whole map. Each shows the result before it makes one edit.
namespace sandtable::studio {

void show_import_dialog(Studio& studio, const std::filesystem::path& file);
void show_generate_dialog(Studio& studio);
// These three need an open map.
void show_resize_dialog(Studio& studio);
void show_symmetry_dialog(Studio& studio);
void show_cover_dialog(Studio& studio);

}  // namespace sandtable::studio
