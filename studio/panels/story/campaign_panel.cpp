#include "formats/records/value_text.hpp"
#include "studio/panels/kit/form.hpp"
#include "studio/panels/panels.hpp"
#include "studio/tools/actions.hpp"
#include "studio/tools/campaign.hpp"
#include "studio/tools/speech.hpp"

namespace sandtable::studio {
namespace {

using formats::Mission;

constexpr int line_height = 38, list_top = 76, margin = 16;
constexpr int unlock_width = 190, scene_width = 140;

class CampaignPanel final : public Canvas {
 public:
  CampaignPanel(wxWindow* parent, Studio& studio)
      : Canvas(parent, "campaign", [this](Painter& painter) { draw(painter); }),
        studio_(studio),
        session_(studio.session) {
    redraw_on(session_.changed);
    Bind(wxEVT_KEY_DOWN, [this](wxKeyEvent& event) {
      if (event.GetKeyCode() != WXK_ESCAPE || !gap_) return event.Skip();
      gap_.reset();
      dragged_ = {};
      Refresh();
    });
  }

 private:
  void draw(Painter& painter) {
    const Palette& colours = painter.colours;
    const int width = painter.visible.width - margin * 2;
    wxRect top(margin, 12, width, 30);
    for (const auto& [id, label] :
         {std::pair("add.variable", "New variable"), {"add.chapter", "New chapter"}}) {
      const Button button = button_for(studio_.commands[id], label);
      draw_button(painter, take_right(top, width_of(painter, button)), button, Relief::raised);
      take_right(top, 6);
    }
    painter.text(top, tr("Campaign"), {colours.text, Face::title});
    wxRect headings(margin, list_top - 24, width - 8, 22);
    for (const auto& [title, column] : {std::pair("Debriefing scene", scene_width),
                                        {"Briefing scene", scene_width},
                                        {"Unlocked", unlock_width}}) {
      painter.text(take_right(headings, column), tr(title), {colours.muted, Face::heading});
      take_right(headings, 6);
    }
    painter.text(headings, tr("Drag to reorder. The inspector holds the titles and texts."),
                 {colours.muted, Face::small});
    int y = list_top, number = 0;
    for (const CampaignRow& row : campaign_rows(session_.content())) {
      const wxRect area(margin, y, width, line_height - 4);
      row.heading
          ? draw_chapter(painter, area, row.id)
          : draw_mission(painter, area, *session_.content().find<Mission>(row.id), ++number);
      y += line_height;
    }
    if (gap_)
      painter.fill({margin, list_top + static_cast<int>(*gap_) * line_height - 4, width, 3},
                   colours.accent, 1);
    draw_variables(painter, {margin, y + 10, std::min(width, 620), 0});
  }

  // Adds the spot that selects and drags a row.
  bool add_handle(Painter& painter, const wxRect& area, const Record& record) {
    const RecordId id = record.id;
    return painter.add(
        {.name = fmt::format("{} {}", formats::describe(record.kind).name, record.name),
         .area = area,
         .drag = [this, id](const Click& click) { drag(id, click); },
         .menu =
             [this, id] {
               session_.select({id});
               pop_up(*this, studio_.commands, {"edit.rename", "edit.delete"});
             }});
  }

  void drag(RecordId id, const Click& click) {
    if (click.first) session_.select({dragged_ = id});
    if (dragged_ != id || !session_.content().find(id)) return;
    if (gap_ || std::abs(click.at.y - click.from.y) > 6) {
      const int rows = static_cast<int>(campaign_rows(session_.content()).size());
      gap_ = std::clamp((click.at.y - list_top + line_height / 2) / line_height, 0, rows);
    }
    if (!click.last) return;
    if (const auto gap = std::exchange(gap_, std::nullopt)) {
      session_.apply(reorder_campaign(session_.content(), id, *gap));
    } else if (click.twice && session_.content().find<Mission>(id)) {
      session_.open(id);
      studio_.deliver([&studio = studio_] { studio.show_panel("graph"); });
    }
  }

  void draw_chapter(Painter& painter, wxRect area, RecordId id) {
    const auto* chapter = session_.content().find<formats::Chapter>(id);
    if (chapter) add_handle(painter, area, *chapter);
    if (session_.selected(id)) painter.fill(area, painter.colours.chosen, 4);
    const wxColour& ink = chapter ? painter.colours.text : painter.colours.muted;
    painter.icon(take_left(area, 32), "chapter", chapter ? painter.colours.accent : ink, 18);
    const bool alone = session_.content().count(Kind::chapter) == 0;
    painter.text(area,
                 chapter ? (chapter->title.empty() ? chapter->name : chapter->title)
                 : alone ? tr("Missions")
                         : tr("In no chapter"),
                 {ink, Face::strong});
  }

  void draw_mission(Painter& painter, wxRect area, const Mission& mission, int number) {
    const Palette& colours = painter.colours;
    take_left(area, 24);
    const bool lit = add_handle(painter, area, mission);
    painter.fill(area,
                 session_.selected(mission.id) ? colours.chosen
                 : lit                         ? colours.control
                                               : colours.well,
                 4);
    area.Deflate(8, 4);
    const auto column = [&](int width, const Choice& choice) {
      draw_choice(painter, take_right(area, width), choice);
      take_right(area, 6);
    };
    column(scene_width, reference_choice(session_, mission, "debriefing_scene",
                                         mission.name + " debriefing", "None"));
    column(scene_width, reference_choice(session_, mission, "briefing_scene",
                                         mission.name + " briefing", "None"));
    const std::string unlocks = unlock_text(session_.content(), mission);
    draw_opener(painter, take_right(area, unlock_width), mission.name + " unlock",
                translated(unlocks), [this, mission] { choose_unlocks(mission); });
    painter.icon(take_left(area, 18), "handle", colours.faint, 14);
    painter.text(take_left(area, 30), std::to_string(number),
                 {colours.muted, Face::plain, wxALIGN_CENTRE_HORIZONTAL});
    const std::string& title = mission.title.empty() ? mission.name : mission.title;
    painter.text(
        take_left(area, std::min(painter.width_of(title, Face::strong) + 14, area.width - 8)),
        title, {colours.text, Face::strong});
    painter.text(area.Deflate(4, 0), mission.briefing, {colours.muted, Face::small});
  }

  void choose_unlocks(const Mission& mission) {
    wxMenu menu;
    const auto offer = [&](const std::string& label, bool on, const Edit& edit) {
      add_item(menu, label, on, [this, edit] { session_.apply(edit); });
    };
    Mission plain = mission;
    plain.unlocked_by.clear();
    for (const bool open : {false, true}) {
      plain.always_open = open;
      offer(open ? "Open from the start" : "After the mission before it",
            mission.always_open == open && (open || mission.unlocked_by.empty()),
            updating("Set what unlocks " + mission.name, plain));
    }
    menu.AppendSeparator();
    for (const CampaignRow& row : campaign_rows(session_.content())) {
      if (row.heading || row.id == mission.id) continue;
      offer("After " + count_text(session_.content(), {row.id}),
            std::ranges::count(mission.unlocked_by, row.id, &formats::Mention::id) > 0,
            toggle_unlock(mission, row.id));
    }
    PopupMenu(&menu);
  }

  void draw_variables(Painter& painter, const wxRect& column) {
    Form form(painter, column);
    form.heading("Variables");
    const auto variables = session_.content().listed(Kind::variable);
    if (variables.empty())
      form.note(
          "The graph sets and tests variables. A carried one keeps its value for later missions.");
    for (const Record* record : variables) {
      const auto& variable = *formats::as<formats::Variable>(record);
      wxRect area = form.row(28);
      draw_variable_row(painter, area, variable);
      Form(painter, take_right(area, 230).Deflate(0, 3))
          .flag("Carry " + variable.name, variable.carried, [this, id = variable.id](bool on) {
            session_.apply(setting(session_.content(), {id}, "carried", std::int64_t{on}));
          });
      painter.icon(take_left(area, 32), "variable", painter.colours.muted);
      painter.text(take_right(area, 130), tr("starts at {}", variable.initial),
                   {painter.colours.muted});
      painter.text(area, variable.name, {painter.colours.text});
    }
  }

  void draw_variable_row(Painter& painter, const wxRect& area, const Record& variable) {
    draw_row(painter,
             {.name = "variable " + variable.name,
              .area = area,
              .click = [this, id = variable.id](const Click&) { session_.select({id}); }},
             session_.selected(variable.id));
  }

  Studio& studio_;
  Session& session_;
  RecordId dragged_{};
  std::optional<std::size_t> gap_;  // where the row that is being dragged would go
};

}  // namespace

wxWindow* make_campaign_panel(wxWindow* parent, Studio& studio) {
  return new CampaignPanel(parent, studio);
}

}  // namespace sandtable::studio
