#include "studio/panels/kit/controls.hpp"
#include "studio/panels/panels.hpp"
#include "studio/tools/speech.hpp"

namespace sandtable::studio {
namespace {

// Row n stands for the project after n steps.
class HistoryPanel final : public Canvas {
 public:
  HistoryPanel(wxWindow* parent, Session& session)
      : Canvas(parent, "history", [this](Painter& painter) { draw(painter); }),
        session_(session),
        subscription_(session.changed.listen([this](const News& news) {
          if (news.of_content()) show_present();
        })) {
    Bind(wxEVT_SIZE, [this](wxSizeEvent& event) {
      event.Skip();
      show_present();
    });
  }

 private:
  void show_present() {
    const int top = static_cast<int>(session_.project().history().applied) * row_height;
    reveal(top, top + row_height);
    Refresh();
  }

  void draw(Painter& painter) {
    const project::History& history = session_.project().history();
    draw_rows(painter, history.labels.size() + 1, [&](std::size_t step, wxRect area) {
      const Palette& colours = painter.colours;
      const std::string label = step == 0 ? tr("Beginning") : history.labels[step - 1];
      draw_row(painter,
               {std::to_string(step), area, label, tr("Go to the project as it was after this"),
                true, [this, step](const Click&) { session_.go_to(step); }},
               step == history.applied);
      const bool undone = step > history.applied;
      area.Deflate(8, 0);
      painter.text(take_left(area, 30), std::to_string(step),
                   {colours.faint, Face::small, wxALIGN_CENTRE_HORIZONTAL});
      painter.text(area, label, {undone ? colours.faint : colours.text});
    });
  }

  Session& session_;
  Subscription subscription_;
};

}  // namespace

wxWindow* make_history_panel(wxWindow* parent, Studio& studio) {
  return new HistoryPanel(parent, studio.session);
}

}  // namespace sandtable::studio
