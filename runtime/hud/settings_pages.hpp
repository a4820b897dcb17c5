#pragma once

#include "runtime/hud/preferences.hpp"
#include "runtime/hud/sheet.hpp"

// Both arguments must outlive the pages.
namespace sandtable::runtime {

// Without `own_window`, it leaves out what is up to the program that hosts the game.
void open_settings(Menus& menus, Preferences& preferences, bool own_window);
void open_help(Menus& menus, const Preferences& preferences);

}  // namespace sandtable::runtime
