#include "studio/panels/panels.hpp"
#include "studio/panels/tool_options.hpp"

namespace sandtable::studio {
namespace {

class ToolPanel final : public wxPanel {
 public:
  ToolPanel(wxWindow* parent, Studio& studio)
      : wxPanel(parent),
        studio_(studio),
        search_(make_search_field(this, "palette search", "Search the palette",
                                  [this](const std::string& text) {
                                    query_ = text;
                                    options_->Refresh();
                                  })),
        options_(new Canvas(this, "tool", [this](Painter& painter) { draw(painter); })),
        thumbnails_(studio, [this] { options_->Refresh(); }),
        subscription_(studio.workbench.changed.listen([this] { update(); })) {
    options_->after_input = [&studio] { studio.workbench.settings_changed(); };
    auto* sizer = new wxBoxSizer(wxVERTICAL);
    sizer->Add(search_, wxSizerFlags().Expand().Border(wxLEFT | wxRIGHT | wxTOP, 10));
    sizer->Add(options_, wxSizerFlags(1).Expand());
    SetSizer(sizer);
    update();
  }

 private:
  void update() {
    const ToolKind tool = studio_.workbench.tool();
    if (std::exchange(shown_, tool) != tool) {
      search_->Clear();
      options_->reveal(0, 0);
    }
    const bool has_palette = tool == ToolKind::place || tool == ToolKind::scatter;
    if (search_->Show(has_palette && !studio_.workbench.playing())) Layout();
    options_->Refresh();
  }

  void draw(Painter& painter) {
    if (!studio_.session.map()) return draw_nothing(painter, "The tools need a map.");
    Form form(painter);
    const ToolPage page{form, studio_, studio_.workbench.settings(), thumbnails_, query_};
    if (studio_.workbench.playing()) {
      form.note(
          "You are playing the mission as a player would. Nothing that happens here changes the "
          "project.");
      form.buttons({page.button("play.pause", "Pause"), page.button("play.stop", "Stop")});
      form.buttons({page.button("play.save_replay", "Save the replay")});
      form.flag("Bot plays", page.settings.play.bot);
      return form.flag("AI overlay", page.settings.play.minds);
    }
    static constexpr std::array<void (*)(const ToolPage&), tool_count> pages{
        select_options,  sculpt_options, paint_options, road_options,
        scatter_options, place_options,  mark_options,  ruler_options};
    pages.at(static_cast<std::size_t>(studio_.workbench.tool()))(page);
  }

  Studio& studio_;
  std::string query_;
  ToolKind shown_{};
  wxTextCtrl* search_;
  Canvas* options_;
  Thumbnails thumbnails_;
  Subscription subscription_;
};

}  // namespace

wxWindow* make_tool_panel(wxWindow* parent, Studio& studio) {
  return new ToolPanel(parent, studio);
}

}  // namespace sandtable::studio
