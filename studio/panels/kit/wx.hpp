#pragma once

// The precompiled header of the studio's windows.

#include <fmt/core.h>
#include <wx/app.h>
#include <wx/button.h>
#include <wx/dcclient.h>
#include <wx/dialog.h>
#include <wx/frame.h>
#include <wx/image.h>
#include <wx/menu.h>
#include <wx/panel.h>
#include <wx/settings.h>
#include <wx/sizer.h>
#include <wx/stattext.h>
#include <wx/textctrl.h>
#include <wx/timer.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <thread>
#include <utility>
#include <vector>

namespace sandtable::studio {

// Text and paths are UTF-8 whatever the locale, so never let wxString convert them by itself.
[[nodiscard]] inline wxString to_wx(std::string_view text) {
  return wxString::FromUTF8(text.data(), text.size());
}
[[nodiscard]] inline std::string from_wx(const wxString& text) { return text.utf8_string(); }

// For menus and buttons, which would take "&" as a mark.
[[nodiscard]] inline wxString to_label(std::string_view text) {
  return wxControl::EscapeMnemonics(to_wx(text));
}

}  // namespace sandtable::studio
