#pragma once

#include "studio/app/docks.hpp"

namespace sandtable::studio {

// Everything that the menus, the buttons and the command search offer.
void add_commands(Studio& studio, Docks& docks);
void add_review_commands(Studio& studio);
void add_sharing_commands(Studio& studio);

// `recent` becomes the File menu's list of recent projects.
[[nodiscard]] wxMenuBar* make_menu_bar(const Commands& commands, wxMenu* recent);

void show_command_search(Studio& studio);

}  // namespace sandtable::studio
