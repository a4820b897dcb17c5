#include "formats/base/files.hpp"
#include "formats/records/value_text.hpp"
#include "studio/panels/kit/controls.hpp"
#include "studio/panels/kit/dialogs.hpp"
#include "studio/panels/kit/icons.hpp"
#include "studio/panels/panels.hpp"
#include "studio/panels/project_files.hpp"
#include "studio/panels/rules/rules_grid.hpp"
#include "studio/tools/actions.hpp"
#include "studio/tools/speech.hpp"

namespace sandtable::studio {
namespace {

constexpr int bar_height = 36;
constexpr std::array rule_kinds{Kind::unit_type,      Kind::faction,    Kind::technology,
                                Kind::ability,        Kind::resource,   Kind::surface,
                                Kind::movement_class, Kind::unit_class, Kind::game};

// From the left of `area`. If they do not fit, the icons go, and then the last labels give way to
// them.
void draw_buttons(Painter& painter, wxRect area, const std::vector<Button>& buttons) {
  constexpr int gap = 4;
  area.Deflate(8, 4);
  std::vector<Button> shown = buttons;
  const auto cramped = [&] {
    int wanted = 0;
    for (const Button& button : shown) wanted += width_of(painter, button) + gap;
    return wanted > area.width;
  };
  if (cramped()) {
    for (Button& button : shown) button.icon.clear();
  }
  for (std::size_t last = shown.size(); last-- > 0 && cramped();) {
    if (shown[last].on) continue;
    shown[last] = buttons[last];
    shown[last].tip = std::exchange(shown[last].label, {});
  }
  for (const Button& button : shown) {
    draw_button(painter, take_left(area, width_of(painter, button)), button, Relief::flat);
    take_left(area, gap);
  }
}

class RulesPanel : public wxPanel {
 public:
  RulesPanel(wxWindow* parent, Studio& studio)
      : wxPanel(parent), studio_(studio), session_(studio.session) {
    auto* kinds = new Canvas(this, "kinds", [this](Painter& painter) { draw_kinds(painter); });
    wxTextCtrl* search =
        make_search_field(this, "rules search", "Filter by name", [this](const std::string& text) {
          RulesTable::View view = grid_->view();
          view.filter = text;
          grid_->show(view);
        });
    auto* actions = new Canvas(this, "rules", [this](Painter& painter) { draw_actions(painter); });
    grid_ = new RulesGrid(this, studio);
    uses_list_ = new Canvas(this, "uses", [this](Painter& painter) { draw_uses(painter); });
    search_ = search;
    kinds->SetMinSize({0, bar_height});
    actions->SetMinSize({0, bar_height});
    search->SetMinSize({150, -1});
    grid_->SetMinSize({120, 80});
    uses_list_->SetMinSize({0, 6 * row_height});
    uses_list_->Hide();

    auto* bar = new wxBoxSizer(wxHORIZONTAL);
    bar->Add(actions, wxSizerFlags(1));
    bar->Add(search, wxSizerFlags().CentreVertical().Border(wxRIGHT, 8));
    auto* sizer = new wxBoxSizer(wxVERTICAL);
    sizer->Add(kinds, wxSizerFlags().Expand());
    sizer->Add(bar, wxSizerFlags().Expand());
    sizer->Add(grid_, wxSizerFlags(1).Expand());
    sizer->Add(uses_list_, wxSizerFlags().Expand());
    SetSizer(sizer);
    subscription_ = session_.changed.listen([this](const News& news) { on_news(news); });
    on_news({.selection = true});
  }

 private:
  [[nodiscard]] Kind kind() const { return grid_->view().kind; }
  // Whether something is selected, and all of it is in this table.
  [[nodiscard]] bool has_rows_selected() const {
    const auto in_table = [this](RecordId id) {
      return session_.content().find(id)->kind == kind();
    };
    return !session_.selection().empty() && std::ranges::all_of(session_.selection(), in_table);
  }

  void show_kind(Kind shown) {
    search_->ChangeValue({});
    grid_->show({shown});
    Refresh();
  }

  void on_news(const News& news) {
    const bool of_rules =
        news.opened || std::ranges::any_of(news.change.records, [](const auto& change) {
          return change.record().owner == RecordId::none;
        });
    if (of_rules) grid_->show(grid_->view());
    const Record* only = news.selection ? session_.only_selected() : nullptr;
    if (only != nullptr && describe(only->kind).rule &&
        (only->kind != kind() || !matches(only->name, grid_->view().filter))) {
      show_kind(only->kind);
    }
    if (news.selection) grid_->follow_selection();
    uses_.reset();
    Refresh();
  }

  void draw_kinds(Painter& painter) {
    std::vector<Button> buttons;
    buttons.reserve(rule_kinds.size());
    for (const Kind each : rule_kinds) {
      const formats::KindInfo& info = describe(each);
      buttons.push_back({.name = std::string(info.name),
                         .label = std::string(info.plural),
                         .icon = std::string(icon_of(each)),
                         .tip = std::string(info.help),
                         .run =
                             [this, each] {
                               session_.select({});
                               show_kind(each);
                             },
                         .on = each == kind()});
    }
    draw_buttons(painter, painter.visible, buttons);
  }

  // Takes its room from the right of `area`.
  void draw_sections(Painter& painter, wxRect& area) {
    std::vector<std::optional<std::string_view>> sections(1);
    Choice choice{"columns", {menu_text("All columns")}};
    for (const formats::Field& field : describe(kind()).fields) {
      if (sections.back() == field.section) continue;
      if (grid_->view().section == field.section) choice.present = sections.size();
      sections.emplace_back(field.section);
      choice.options.push_back(menu_text(field.section.empty() ? "General" : field.section));
    }
    if (sections.size() <= 2) return;
    choice.choose = [this, sections](std::size_t chosen) {
      RulesTable::View view = grid_->view();
      view.section = sections[chosen];
      grid_->show(view);
    };
    draw_choice(painter, take_right(area, 160).Deflate(6, 5), choice);
  }

  void draw_actions(Painter& painter) {
    const auto on_rows = [this](std::string_view command, std::string label) {
      Button button = button_for(studio_.commands[command], std::move(label));
      button.enabled = button.enabled && has_rows_selected();
      return button;
    };
    wxRect area = painter.visible;
    draw_sections(painter, area);
    draw_buttons(painter, area,
                 {{"add", "Add", "add", "Add a row",
                   [this] {
                     kind() == Kind::unit_type ? add_unit_type(session_)
                                               : add_blank(session_, kind());
                   }},
                  on_rows("edit.duplicate", "Duplicate"),
                  on_rows("edit.delete", "Delete"),
                  {"uses", "Find uses", "search", "List what refers to the selected rows",
                   [this] {
                     uses_list_->Show(!uses_list_->IsShown());
                     Layout();
                   },
                   true, uses_list_->IsShown()},
                  {"export", "Export CSV…", "export", "Save this table for a spreadsheet",
                   [this] { export_table(); }},
                  {"import", "Import CSV…", "import", "Update and add rows from a spreadsheet",
                   [this] { import_table(); }}});
  }

  void draw_uses(Painter& painter) {
    const Content& content = session_.content();
    if (!has_rows_selected())
      return draw_nothing(painter, "Select a row to see what refers to it.");
    if (!uses_) uses_ = list_uses(content, project::find_uses(content, session_.selection()));
    if (uses_->empty()) {
      return draw_nothing(
          painter, fmt::format("Nothing refers to {}.", count_text(content, session_.selection())));
    }
    draw_rows(painter, uses_->size(), [&](std::size_t index, wxRect area) {
      const project::UseLine& line = (*uses_)[index];
      draw_row(painter,
               {std::to_string(index), area, line.text, "Select it", true,
                [this, users = line.users](const Click&) { go_to(users); }},
               false);
      painter.text(area.Deflate(10, 0), tr("Used by {}", line.text), {painter.colours.text});
    });
  }

  void go_to(const RecordIds& users) {
    const bool rule = describe(session_.content().find(users.front())->kind).rule;
    if (!rule) session_.open(users.front());
    session_.select(users);
    if (!rule) studio_.show_panel("map");
  }

  void export_table() {
    const formats::KindInfo& info = describe(kind());
    const auto file = choose_file_to_save(
        studio_.window, "Export CSV",
        session_.project().path().parent_path() / fmt::format("{}.csv", info.name),
        {{"CSV tables", {".csv"}}});
    if (!file) return;
    const std::string csv = project::export_csv(session_.content(), info.kind);
    if (session_.check(formats::write_file(*file, formats::as_bytes(csv)))) {
      studio_.notify("Wrote " + file->string());
    }
  }

  void import_table() {
    const auto file = choose_file_to_open(studio_.window, "Import CSV",
                                          {{"CSV tables", {".csv", ".tsv", ".txt"}}});
    const auto csv = file ? formats::read_file(*file) : Bytes{};
    if (!file || !session_.check(csv)) return;
    const auto summary = std::make_shared<std::string>();
    const Edit edit{
        "Import " + file->filename().string(),
        [summary, file = *file, csv = *csv, into = kind()](Content& content) -> Result<> {
          const auto counts = project::import_csv(content, formats::as_text(csv), into);
          if (!counts) return failure(file.string(), counts);
          *summary = summary_of(*counts);
          return {};
        }};
    if (session_.apply(edit)) studio_.notify(*summary);
  }

  Studio& studio_;
  Session& session_;
  wxTextCtrl* search_ = nullptr;
  RulesGrid* grid_ = nullptr;
  Canvas* uses_list_ = nullptr;
  std::optional<std::vector<project::UseLine>> uses_;  // of the selection, once it has been shown
  Subscription subscription_;
};

}  // namespace

wxWindow* make_rules_panel(wxWindow* parent, Studio& studio) {
  return new RulesPanel(parent, studio);
}

}  // namespace sandtable::studio
