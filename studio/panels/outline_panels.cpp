#include "formats/mods/inheritance.hpp"
#include "formats/records/value_text.hpp"
#include "studio/panels/kit/controls.hpp"
#include "studio/panels/kit/icons.hpp"
#include "studio/panels/panels.hpp"
#include "studio/tools/actions.hpp"
#include "studio/tools/outline.hpp"
#include "studio/tools/speech.hpp"

// The project tree and the outliner, which are one list over different rows.
namespace sandtable::studio {
namespace {

enum class Scope : std::uint8_t { project, scene };

class OutlinePanel final : public wxPanel {
 public:
  OutlinePanel(wxWindow* parent, Studio& studio, Scope scope)
      : wxPanel(parent),
        studio_(studio),
        session_(studio.session),
        scope_(scope),
        subscription_(session_.changed.listen([this](const News& news) { on_news(news); })) {
    const std::string name = scope == Scope::project ? "project" : "outliner";
    list_ = new Canvas(this, name, [this](Painter& painter) { draw(painter); });
    list_->Bind(wxEVT_KEY_DOWN, &OutlinePanel::on_key, this);
    search_ = make_search_field(this, name + " search", "Filter", [this](const std::string& text) {
      query_ = text;
      forget_rows();
    });
    auto* add = new Canvas(this, name + " bar", [this](Painter& painter) {
      draw_button(painter, painter.visible,
                  {"add", {}, "add", "Add…", [this] { offer_additions(); }}, Relief::raised);
    });
    add->SetMinSize({28, -1});
    auto* top = new wxBoxSizer(wxHORIZONTAL);
    top->Add(search_, wxSizerFlags(1).Border(wxRIGHT, 4));
    top->Add(add, wxSizerFlags().Expand());
    auto* sizer = new wxBoxSizer(wxVERTICAL);
    sizer->Add(top, wxSizerFlags().Expand().Border(wxALL, 6));
    sizer->Add(list_, wxSizerFlags(1).Expand());
    SetSizer(sizer);
  }

 private:
  void on_news(const News& news) {
    if (news.opened && news.flags) search_->Clear();  // another project
    if (news.opened || (scope_ == Scope::scene ? news.of_records() : touches_project(news))) {
      rows_.reset();
    }
    list_->Refresh();
    const Record* only = news.selection ? session_.only_selected() : nullptr;
    if (!only || !list_->IsShownOnScreen()) return;
    // What has just been added must be seen.
    if (scope_ == Scope::project && only->owner == RecordId::none) {
      if (!index_of(only->id)) search_->Clear();
      if (!index_of(only->id)) toggle(layer_of_kind(only->kind));
    }
    if (const auto index = index_of(only->id)) reveal(*index);
  }

  static bool touches_project(const News& news) {
    return std::ranges::any_of(news.change.records, [](const formats::RecordChange& change) {
      return change.record().owner == RecordId::none;
    });
  }

  const std::vector<OutlineRow>& rows() {
    if (!rows_) {
      rows_ = scope_ == Scope::project ? project_outline(session_.content(), toggled_, query_)
                                       : scene_outline(session_, toggled_, query_);
    }
    return *rows_;
  }

  std::optional<std::size_t> index_of(RecordId id) {
    const auto found = std::ranges::find(rows(), id, &OutlineRow::id);
    return found == rows().end() ? std::nullopt
                                 : std::optional<std::size_t>(found - rows().begin());
  }

  void reveal(std::size_t index) {
    const int top = static_cast<int>(index) * row_height;
    list_->reveal(top, top + row_height);
  }

  void forget_rows() {
    rows_.reset();
    list_->Refresh();
  }

  void toggle(RecordId id) {
    if (toggled_.erase(id) == 0) toggled_.insert(id);
    forget_rows();
  }

  void draw(Painter& painter) {
    if (rows().empty()) {
      return draw_nothing(painter, !query_.empty()            ? "Nothing matches."
                                   : scope_ == Scope::project ? "The project is empty."
                                                              : "What you place is listed here.");
    }
    draw_rows(painter, rows().size(),
              [&](std::size_t index, wxRect area) { draw_line(painter, rows()[index], area); });
  }

  void draw_line(Painter& painter, const OutlineRow& row, wxRect area) {
    const Palette& colours = painter.colours;
    const RecordId id = row.id;
    const Record* record = session_.content().find(id);
    const std::string title =
        record ? formats::short_title(session_.content(), *record) : row.title;
    const std::string name =
        record ? fmt::format("{} {}", formats::describe(row.kind).name, title) : title;
    const bool selected = session_.selected(id);
    const bool lit = draw_row(painter,
                              {.name = name,
                               .area = area,
                               .value = selected ? "on" : "off",
                               .click = [this, id](const Click& click) { on_click(id, click); },
                               .menu = [this, id] { offer_actions(id); }},
                              selected);
    area.Deflate(8, 0);
    const wxRect fold = take_left(area, row.depth == 0 ? 16 : 24);
    if (row.depth == 0) {
      painter.icon(fold, row.open ? "down" : "right", colours.muted, 14);
      painter.add({.name = name + " fold", .area = fold, .click = [this, id](const Click&) {
                     toggle(id);
                   }});
    }
    const bool opened = id == session_.opened();
    const wxColour tint = row.team ? to_wx(studio_.workbench.diorama().team_colour(*row.team))
                          : opened ? colours.accent
                                   : colours.muted;
    painter.icon(take_left(area, 20), icon_of(row.kind), tint, 15);
    take_left(area, 4);
    if (scope_ == Scope::scene && row.kind != Kind::node) draw_flags(painter, area, name, id, lit);
    if (row.depth == 0) {
      const std::string count = std::to_string(row.members.size());
      painter.text(take_right(area, painter.width_of(count) + 6), count,
                   {colours.muted, Face::small, wxALIGN_RIGHT});
    }
    if (record && session_.content().base()) {
      const Record* original = inherited(session_.content(), id);
      if (!original || !same_record(*original, *record))
        painter.icon(take_right(area, 18), original ? "paint" : "add", colours.accent, 13);
    }
    const bool hidden =
        record ? session_.under_flag(Flag::hidden, *record) : session_.has_flag(Flag::hidden, id);
    painter.text(area, record || row.team ? title : translated(title),
                 {hidden ? colours.faint : colours.text, opened ? Face::strong : Face::plain});
  }

  void draw_flags(Painter& painter, wxRect& area, const std::string& name, RecordId id, bool lit) {
    for (const Flag flag : {Flag::locked, Flag::hidden}) {
      const bool lock = flag == Flag::locked, on = session_.has_flag(flag, id);
      const wxRect place = take_right(area, 20);
      painter.add({name + (lock ? " lock" : " hide"), place, on ? "on" : "off",
                   tr(lock ? "Lock against the mouse" : "Hide while editing"), true,
                   [this, flag, id, on](const Click&) { session_.set_flag(flag, id, !on); }});
      painter.icon(place, lock ? (on ? "locked" : "unlocked") : (on ? "hidden" : "shown"),
                   on    ? painter.colours.accent
                   : lit ? painter.colours.text
                         : painter.colours.faint,
                   14);
    }
    take_right(area, 4);
  }

  void on_click(RecordId id, const Click& click) {
    const auto index = index_of(id);
    if (!index) return;
    const OutlineRow row = rows()[*index];
    if (row.heading && (scope_ == Scope::project || click.twice)) return toggle(id);
    RecordIds ids = row.heading ? row.members : RecordIds{id};
    if (const auto from = index_of(anchor_); click.shift && from) {
      const auto [first, last] = std::minmax(*from, *index);
      for (std::size_t at = first; at <= last; ++at) ids.push_back(rows()[at].id);
      return session_.select(ids);
    }
    anchor_ = id;
    if (click.control) {
      RecordIds all = session_.selection();
      if (std::erase(all, id) == 0) all.insert(all.end(), ids.begin(), ids.end());
      return session_.select(all);
    }
    if (scope_ == Scope::project) session_.open(id);
    session_.select(ids);
    if (click.twice) show(row.kind);
  }

  void show(Kind kind) {
    if (scope_ == Scope::scene) return studio_.workbench.look_at_selection();
    studio_.show_panel(panel_for(kind));
  }

  void on_key(wxKeyEvent& event) {
    const int key = event.GetKeyCode();
    const auto from = index_of(anchor_);
    if (!from || (key != WXK_UP && key != WXK_DOWN)) return event.Skip();
    const auto step = [&](std::size_t at) { return key == WXK_UP ? at - 1 : at + 1; };
    std::size_t next = step(*from);
    while (next < rows().size() && rows()[next].heading) next = step(next);
    if (next < rows().size()) on_click(rows()[next].id, {});
  }

  void offer_additions() {
    std::vector<std::string> ids{"add.objective", "add.destroy", "add.survive",
                                 "add.region",    "add.route",   "add.start"};
    if (scope_ == Scope::project) {
      ids = studio_.commands.ids_from("rule.");
      ids.insert(ids.begin(), {"map.generate", "file.import", "add.mission", "add.briefing",
                               "add.cutscene", "add.variable", ""});
    }
    pop_up(*this, studio_.commands, ids);
  }

  void offer_actions(RecordId id) {
    const Record* record = session_.content().find(id);
    if (!record) return offer_additions();
    const Kind kind = record->kind;
    if (!session_.selected(id)) on_click(id, {});
    std::vector<std::string> ids{"edit.rename", "edit.duplicate", "edit.delete"};
    if (scope_ == Scope::scene) ids.insert(ids.end(), {"", "view.selection", "edit.select_alike"});
    if (kind == Kind::model) ids.insert(ids.end(), {"", "rule.unit_type"});
    if (kind == Kind::map) ids.insert(ids.end(), {"", "add.mission", "file.export_heightmap"});
    pop_up(*this, studio_.commands, ids);
  }

  Studio& studio_;
  Session& session_;
  Scope scope_;
  Canvas* list_ = nullptr;
  wxTextCtrl* search_ = nullptr;
  std::string query_;
  Toggled toggled_;
  std::optional<std::vector<OutlineRow>> rows_;  // made when they are next drawn
  RecordId anchor_{};                            // the row that was last clicked
  Subscription subscription_;
};

}  // namespace

wxWindow* make_project_panel(wxWindow* parent, Studio& studio) {
  return new OutlinePanel(parent, studio, Scope::project);
}

wxWindow* make_outliner_panel(wxWindow* parent, Studio& studio) {
  return new OutlinePanel(parent, studio, Scope::scene);
}

}  // namespace sandtable::studio
