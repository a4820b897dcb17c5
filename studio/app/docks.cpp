#include "studio/app/docks.hpp"

#include <gtk/gtk.h>
#include <wx/aui/dockart.h>

#include "studio/panels/kit/controls.hpp"
#include "studio/panels/kit/icons.hpp"
#include "studio/tools/speech.hpp"

namespace sandtable::studio {
namespace {

constexpr int caption_height = 26;
constexpr std::string_view usual_workspace = "Mission";

class FlatArt final : public wxAuiDefaultDockArt {
 public:
  FlatArt() {
    m_captionSize = caption_height;
    m_sashSize = 4;
    m_borderSize = 0;
    m_buttonSize = 22;
  }

  wxAuiDockArt* Clone() override { return new FlatArt; }

  void DrawSash(wxDC& device, wxWindow* /*window*/, int /*direction*/,
                const wxRect& area) override {
    fill(device, area, palette().chrome);
  }
  void DrawBackground(wxDC& device, wxWindow* /*window*/, int /*direction*/,
                      const wxRect& area) override {
    fill(device, area, palette().chrome);
  }
  void DrawCaption(wxDC& device, wxWindow* window, const wxString& text, const wxRect& area,
                   wxAuiPaneInfo& /*pane*/) override {
    fill(device, area, palette().panel);
    fill(device, {area.x, area.GetBottom(), area.width, 1}, palette().chrome);
    device.SetFont(window->GetFont().Bold());
    device.SetTextForeground(palette().muted);
    device.DrawLabel(text, area.Deflate(10, 0), wxALIGN_CENTRE_VERTICAL);
  }
  void DrawPaneButton(wxDC& device, wxWindow* window, int /*button*/, int state, const wxRect& area,
                      wxAuiPaneInfo& /*pane*/) override {
    const wxRect box = wxRect(0, 0, 14, 14).CentreIn(area);
    fill(device, box, palette().panel);
    const wxColour& ink = state == wxAUI_BUTTON_STATE_NORMAL ? palette().faint : palette().text;
    device.DrawBitmap(icon("close", ink, box.width, window->GetContentScaleFactor()),
                      box.GetTopLeft());
  }

 private:
  static void fill(wxDC& device, const wxRect& area, const wxColour& colour) {
    device.SetPen(*wxTRANSPARENT_PEN);
    device.SetBrush(colour);
    device.DrawRectangle(area);
  }
};

// GTK 3 forgets a widget that asks for room while its parent is being laid out, and then ignores
// all that it asks for later. Asking again for every widget brings such a one back.
void lay_out_afresh(wxWindow& window) {
  gtk_widget_queue_resize(window.GetHandle());
  for (wxWindow* child : window.GetChildren()) lay_out_afresh(*child);
}

wxPanel* make_holder(wxWindow* parent) {
  auto* holder = new wxPanel(parent);
  holder->Bind(wxEVT_PAINT, [holder](wxPaintEvent&) {
    wxPaintDC device(holder);
    device.SetBackground(palette().panel);
    device.Clear();
  });
  holder->Bind(wxEVT_SIZE, [holder](wxSizeEvent& event) {
    event.Skip();
    holder->CallAfter([holder] { lay_out_afresh(*wxGetTopLevelParent(holder)); });
  });
  holder->SetSizer(new wxBoxSizer(wxVERTICAL));
  return holder;
}

void hold(wxPanel& holder, wxWindow& window) {
  wxSizer* present = window.GetContainingSizer();
  if (present == holder.GetSizer()) return;
  if (present) present->Detach(&window);
  window.Reparent(&holder);
  holder.GetSizer()->Add(&window, wxSizerFlags(1).Expand());
}

const Berth* berth_of(const Workspace& workspace, std::string_view panel) {
  const auto found = std::ranges::find(workspace.panels, panel, &Berth::panel);
  return found == workspace.panels.end() ? nullptr : &*found;
}

}  // namespace

std::span<const Workspace> all_workspaces() {
  static const std::vector<Workspace> workspaces{
      {"Start", "start", {}},
      {"Terrain", "map", {{"project"}, {"minimap"}, {"tool"}, {"history", Dock::left, 10}}},
      {"Mission",
       "map",
       {{"project"},
        {"outliner"},
        {"minimap"},
        {"tool"},
        {"inspector"},
        {"problems"},
        {"history"}}},
      {"Graph",
       "graph",
       {{"map", Dock::right, 8}, {"inspector", {}, 10}, {"problems"}, {"history"}},
       430},
      {"Scenes",
       "map",
       {{"timeline"}, {"inspector", {}, 13}, {"problems", Dock::right, 4}},
       330,
       318},
      {"Story",
       "campaign",
       {{"project"}, {"inspector", {}, 13}, {"strings"}, {"problems", Dock::right, 4}},
       330,
       340},
      {"Rules", "rules", {{"project"}, {"inspector"}, {"problems"}, {"history"}}},
      {"Models", "models", {{"project"}}},
      {"Test", "test", {{"notes"}, {"inspector"}}},
      {watching_workspace, "map", {{"graph", Dock::right}}, 640}};
  return workspaces;
}

Docks::Docks(wxWindow* parent, Studio& studio)
    : wxPanel(parent, wxID_ANY, wxDefaultPosition, wxDefaultSize, wxTAB_TRAVERSAL, "docks"),
      studio_(studio),
      manager_(this, wxAUI_MGR_ALLOW_FLOATING | wxAUI_MGR_TRANSPARENT_HINT |
                         wxAUI_MGR_NO_VENETIAN_BLINDS_FADE | wxAUI_MGR_LIVE_RESIZE),
      centre_(make_holder(this)),
      vacancy_(new Canvas(centre_, "vacancy", [this](Painter& painter) {
        draw_button(painter, wxRect(0, 16, 260, 32).CentreIn(painter.visible, wxHORIZONTAL),
                    {"back",
                     "Bring the view back here",
                     {},
                     {},
                     [this] { toggle_pane(workspace_->centre); }},
                    Relief::raised);
      })) {
  manager_.SetArtProvider(new FlatArt);
  manager_.SetDockSizeConstraint(1, 1);
  manager_.AddPane(centre_, wxAuiPaneInfo().Name("centre").CentrePane().PaneBorder(false));
  hold(*centre_, *vacancy_);
  for (const PanelInfo& info : all_panels()) {
    const Slot& added = slots_.emplace_back(Slot{&info, make_holder(this)});
    manager_.AddPane(added.pane, usual_pane(added));
  }
  Bind(wxEVT_AUI_PANE_CLOSE, [this](wxAuiManagerEvent&) { CallAfter([this] { settle(); }); });
}

wxAuiPaneInfo Docks::usual_pane(const Slot& slot) const {
  const PanelInfo& info = *slot.info;
  const int order = static_cast<int>(&info - all_panels().data());
  wxAuiPaneInfo pane;
  pane.Name(to_wx(info.id)).PaneBorder(false).Position(order);
  pane.MinSize(120, 60).FloatingSize(340, 420).FloatingPosition(160 + order * 20, 140 + order * 20);
  const Workspace& workspace = workspace_ ? *workspace_ : all_workspaces().front();
  const Berth* berth = berth_of(workspace, info.id);
  pane.dock_proportion = (berth && berth->share > 0 ? berth->share : info.share) * 10'000;
  pane.Show(berth != nullptr);
  const bool tall = info.id == "timeline" || info.id == "strings";
  switch (berth && berth->dock ? *berth->dock : info.dock) {
    case Dock::left: return pane.Left().Layer(1).BestSize(244, 200);
    case Dock::right: return pane.Right().Layer(1).BestSize(workspace.right, 200);
    case Dock::bottom:
      return pane.Bottom().Row(tall ? 1 : 0).BestSize(300, tall && !berth ? 280 : workspace.bottom);
    case Dock::centre: break;
  }
  return pane.Float().BestSize(520, 420).FloatingSize(760, 520);
}

Docks::Slot& Docks::slot(std::string_view panel) {
  return *std::ranges::find(slots_, panel, [](const Slot& slot) { return slot.info->id; });
}

void Docks::remember() {
  if (!workspace_) return;
  Preferences& preferences = studio_.preferences;
  preferences.layouts[std::string(workspace_->name)] = from_wx(manager_.SavePerspective());
  // The next launch should show a project, not the start page.
  if (workspace_->centre != "start" && workspace_->name != watching_workspace)
    preferences.workspace = workspace_->name;
}

void Docks::enter(std::string_view name) {
  const auto workspaces = all_workspaces();
  const auto found = std::ranges::find(workspaces, name, &Workspace::name);
  if (found == workspaces.end()) return enter(usual_workspace);
  if (&*found == workspace_) return;
  remember();
  workspace_ = &*found;
  if (workspace_->centre == "map" && !berth_of(*workspace_, "timeline") &&
      name != watching_workspace)
    last_with_map_ = workspace_;
  const auto& layouts = studio_.preferences.layouts;
  const auto saved = layouts.find(std::string(name));
  if (saved == layouts.end() || !manager_.LoadPerspective(to_wx(saved->second), false)) {
    return reset_layout();
  }
  settle();
}

void Docks::reset_layout() {
  // A perspective with no docks in it also drops the sizes that the docks have been dragged to.
  wxString layout = "layout2|" + manager_.SavePaneInfo(manager_.GetPane(centre_).Show()) + "|";
  for (const Slot& slot : slots_) layout += manager_.SavePaneInfo(usual_pane(slot)) + "|";
  manager_.LoadPerspective(layout, false);
  settle();
}

bool Docks::has_pane(std::string_view panel) {
  return manager_.GetPane(slot(panel).pane).IsShown();
}

void Docks::toggle_pane(std::string_view panel) {
  manager_.GetPane(slot(panel).pane).Show(!has_pane(panel));
  settle();
}

wxWindow& Docks::show(std::string_view panel) {
  const Slot& wanted = slot(panel);
  if (!has_pane(panel) && workspace_->centre != panel) {
    if (panel == "timeline" || panel == "strings") {
      enter(std::ranges::find_if(all_workspaces(), [&](const Workspace& workspace) {
              return berth_of(workspace, panel) != nullptr;
            })->name);
      if (!has_pane(panel)) toggle_pane(panel);
    } else if (wanted.info->dock != Dock::centre) {
      toggle_pane(panel);
    } else if (panel == "map") {
      enter(last_with_map_ ? last_with_map_->name : usual_workspace);
    } else {
      enter(std::ranges::find(all_workspaces(), panel, &Workspace::centre)->name);
    }
  }
  return *wanted.panel;
}

void Docks::settle() {
  for (Slot& slot : slots_) {
    // A saved layout brings the captions of the language that it was saved in.
    manager_.GetPane(slot.pane).Caption(to_wx(translated(slot.info->title)));
    const bool in_pane = manager_.GetPane(slot.pane).IsShown();
    const bool shown = in_pane || slot.info->id == workspace_->centre;
    wxPanel& holder = in_pane || slot.info->dock != Dock::centre ? *slot.pane : *centre_;
    if (shown && !slot.panel) slot.panel = slot.info->make(&holder, studio_);
    if (!slot.panel) continue;
    hold(holder, *slot.panel);
    slot.panel->Show(shown);
  }
  vacancy_->Show(has_pane(workspace_->centre));
  manager_.Update();
  centre_->Layout();
  for (const Slot& slot : slots_) slot.pane->Layout();
  changed.send();
}

std::vector<Spot> Docks::spots() {
  std::vector<Spot> all;
  for (const Slot& slot : slots_) {
    const wxAuiPaneInfo& pane = manager_.GetPane(slot.pane);
    if (!pane.IsShown() || pane.IsFloating()) continue;
    wxRect caption(pane.rect.x, pane.rect.y - caption_height, pane.rect.width, caption_height);
    const std::string id(slot.info->id);
    all.push_back({id + " close", take_right(caption, 26)});
    all.push_back({id, caption});
  }
  return all;
}

}  // namespace sandtable::studio
