#pragma once

#include "studio/panels/kit/wx.hpp"
#include "studio/tools/commands.hpp"
#include "studio/tools/findings.hpp"
#include "studio/tools/graph/graph_editor.hpp"
#include "studio/tools/preferences.hpp"
#include "studio/tools/timeline/projector.hpp"
#include "studio/tools/workbench.hpp"

namespace sandtable::studio {

// What every panel and dialog works with. It outlives them all.
struct Studio {
  Session& session;
  Workbench& workbench;
  Findings& findings;
  GraphEditor& graph;
  TimelineEditor& timeline;
  Projector& projector;
  Commands& commands;
  Preferences& preferences;
  wxWindow& window;  // the parent for dialogs
  Deliver deliver;
  // Says in the status bar what has been done. Failures go through Session::check.
  std::function<void(std::string)> notify;
  // Brings a panel to the front, by its id.
  std::function<void(std::string_view)> show_panel;
};

// The centre holds tabs. Panels on one side are stacked in the order of all_panels().
enum class Dock : std::uint8_t { centre, left, right, bottom };

struct PanelInfo {
  std::string_view id;
  std::string_view title;
  std::string_view icon;
  Dock dock{};
  int share = 1;  // of its side
  // Called when the panel is first shown.
  wxWindow* (*make)(wxWindow* parent, Studio& studio) = nullptr;
  // Double-clicking a record of these kinds in the project tree selects it and shows this panel.
  std::vector<Kind> opens;
};

[[nodiscard]] std::span<const PanelInfo> all_panels();
// The id of the panel that opens records of this kind, or else the inspector's.
[[nodiscard]] std::string_view panel_for(Kind kind);

}  // namespace sandtable::studio
