#pragma once

#include "formats/records/colour.hpp"
#include "studio/panels/kit/wx.hpp"

namespace sandtable::studio {

struct Palette {
  wxColour chrome;  // the bars, and the gaps between panels
  wxColour panel;
  wxColour well;     // sunken: fields and tracks
  wxColour control;  // raised: buttons and tiles
  wxColour hover, line;
  wxColour text, muted, faint;
  wxColour accent, on_accent, chosen;  // `chosen` lies behind what is selected
  wxColour good, warning, error;
};

[[nodiscard]] const Palette& palette_of(bool dark);
// That of the present theme. Windows get wxEVT_SYS_COLOUR_CHANGED when it changes.
[[nodiscard]] const Palette& palette();

// Restyles every window. "dark" and "light" are themselves; any other name follows the desktop.
void use_theme(std::string_view name);

[[nodiscard]] inline wxColour to_wx(formats::Colour colour) {
  return {colour.red, colour.green, colour.blue};
}

}  // namespace sandtable::studio
