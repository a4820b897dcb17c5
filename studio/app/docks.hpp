#pragma once

#include <wx/aui/framemanager.h>

#include "studio/panels/kit/painter.hpp"
#include "studio/panels/panel.hpp"

namespace sandtable::studio {

// A panel in a workspace. It goes to its usual dock with its usual share, unless this says
// otherwise.
struct Berth {
  std::string_view panel;
  std::optional<Dock> dock;
  int share = 0;
};

// An arrangement for one kind of work. It remembers how the user has changed it.
struct Workspace {
  std::string_view name;
  std::string_view centre;  // the panel in the middle
  std::vector<Berth> panels;
  int right = 310, bottom = 74;  // the docks' usual sizes
};

// Play from the Graph workspace is in this one, which gives the game room beside the graph. It
// cannot be chosen.
inline constexpr std::string_view watching_workspace = "Watching";

[[nodiscard]] std::span<const Workspace> all_workspaces();

// Holds every panel: docked, floating, hidden or in the middle.
class Docks final : public wxPanel, public HasSpots {
 public:
  Docks(wxWindow* parent, Studio& studio);

  [[nodiscard]] const Workspace& workspace() const { return *workspace_; }
  // An unknown name gives the usual workspace.
  void enter(std::string_view name);
  void reset_layout();
  // Puts the workspace and its layout into the preferences.
  void remember();

  // A centre panel, the timeline and the strings bring their workspace with them. Returns the
  // panel.
  wxWindow& show(std::string_view panel);
  // Whether it has a pane of its own on show, which for a centre panel means it has left the
  // middle.
  [[nodiscard]] bool has_pane(std::string_view panel);
  void toggle_pane(std::string_view panel);

  [[nodiscard]] std::vector<Spot> spots() override;

  Signal<> changed;

 private:
  struct Slot {
    const PanelInfo* info = nullptr;
    wxPanel* pane = nullptr;
    wxWindow* panel = nullptr;  // made when it is first shown
  };

  [[nodiscard]] Slot& slot(std::string_view panel);
  [[nodiscard]] wxAuiPaneInfo usual_pane(const Slot& slot) const;
  void settle();

  Studio& studio_;
  wxAuiManager manager_;
  wxPanel* centre_;
  wxWindow* vacancy_;  // fills the middle while its panel is elsewhere
  std::vector<Slot> slots_;
  const Workspace* workspace_ = nullptr;
  const Workspace* last_with_map_ = nullptr;
};

}  // namespace sandtable::studio
