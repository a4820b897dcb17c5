#include "formats/mods/inheritance.hpp"
#include "formats/records/value_text.hpp"
#include "project/edits/mods.hpp"
#include "studio/panels/kit/controls.hpp"
#include "studio/panels/kit/icons.hpp"
#include "studio/panels/panels.hpp"
#include "studio/panels/text_properties.hpp"
#include "studio/tools/inspect.hpp"
#include "studio/tools/speech.hpp"

namespace sandtable::studio {
namespace {

// Each value travels as text, so that the grid's own idea of numbers and locales plays no part.
class FieldGrid final : public wxPropertyGrid, public HasSpots {
 public:
  FieldGrid(wxWindow* parent, Session& session)
      : wxPropertyGrid(parent, wxID_ANY, wxDefaultPosition, wxDefaultSize,
                       long{wxPG_SPLITTER_AUTO_CENTER} | wxPG_BOLD_MODIFIED | wxBORDER_NONE,
                       "inspector"),
        session_(session) {
    SetVerticalSpacing(1);
    recolour();
    Bind(wxEVT_SYS_COLOUR_CHANGED, [this](wxSysColourChangedEvent&) {
      recolour();
      lines_.clear();  // lines keep the colours that they were made with
      show_selection();
    });
    // A click anywhere on a heading opens it, as its arrow is a small target.
    Bind(wxEVT_PG_SELECTED, [this](wxPropertyGridEvent& event) {
      event.Skip();
      const FieldLine* line = line_of(event.GetProperty());
      if (!line || (line->kind != LineKind::section && line->kind != LineKind::row)) return;
      CallAfter([this] {
        if (GetSelection()) Expand(GetSelection());
      });
    });
    Bind(wxEVT_PG_CHANGED, &FieldGrid::on_changed, this);
  }

  [[nodiscard]] const RecordIds& ids() const { return ids_; }
  [[nodiscard]] const FieldLine* present_line() const { return line_of(GetSelection()); }

  std::string query;

  RecordId fallback{};  // what is shown while nothing is selected

  void show_selection() {
    CommitChangesFromEditor();  // what was being typed belongs to the records that were shown
    const RecordIds before = std::exchange(ids_, session_.selection());
    if (ids_.empty() && session_.content().find(fallback)) ids_ = {fallback};
    std::vector<FieldLine> lines = inspect(session_.content(), ids_, query);
    const bool same = std::ranges::equal(lines, lines_, &FieldLine::same_shape);
    lines_ = std::move(lines);
    const bool same_subject = ids_ == before && std::exchange(shown_query_, query) == query;
    if (!same || !same_subject) rebuild(same_subject);
    for (std::size_t index = 0; index < lines_.size(); ++index) {
      show_value(*properties_[index], lines_[index]);
      properties_[index]->SetModifiedStatus(lines_[index].inherited.has_value());
    }
    RefreshEditor();
    Refresh();
  }

  [[nodiscard]] std::vector<Spot> spots() override {
    std::vector<Spot> all;
    for (std::size_t index = 0; index < lines_.size(); ++index) {
      const wxPGProperty& property = *properties_[index];
      if (!property.IsVisible()) continue;
      // A section is opened by its title.
      const bool section = lines_[index].kind == LineKind::section;
      const wxPoint at = CalcScrolledPosition(
          {section ? GetMarginWidth() : GetSplitterPosition(), property.GetY()});
      // A check box is only as wide as the row is high.
      const int width =
          section || lines_[index].kind == LineKind::flag ? 24 : GetClientSize().x - at.x;
      all.push_back({lines_[index].key,
                     {at, wxSize(width, GetRowHeight())},
                     lines_[index].text.value_or("")});
    }
    return all;
  }

 private:
  void recolour() {
    const Palette& colours = palette();
    SetCellBackgroundColour(colours.panel);
    SetEmptySpaceColour(colours.panel);
    SetMarginColour(colours.panel);
    SetLineColour(colours.control);
    SetCellTextColour(colours.text);
    SetCaptionBackgroundColour(colours.control);
    SetCaptionTextColour(colours.text);
    SetCellDisabledTextColour(colours.muted);
    SetSelectionBackgroundColour(colours.chosen);
    SetSelectionTextColour(colours.text);
    SetUnspecifiedValueAppearance(wxPGCell(to_wx(tr("(mixed)")), wxBitmapBundle(), colours.muted));
  }

  [[nodiscard]] const FieldLine* line_of(const wxPGProperty* property) const {
    const auto found = std::ranges::find(properties_, property);
    return found == properties_.end() ? nullptr : &lines_[found - properties_.begin()];
  }

  static wxPGProperty* make_property(const FieldLine& line) {
    const wxString label = to_wx(line.label), name = to_wx(line.key);
    if (line.kind == LineKind::section) return new wxPropertyCategory(label, name);
    if (line.kind == LineKind::long_text) return new ProseProperty(label, name);
    if (line.kind == LineKind::flag) {
      auto* flag = new wxBoolProperty(label, name);
      flag->SetAttribute(wxPG_BOOL_USE_CHECKBOX, true);
      return flag;
    }
    if (line.kind != LineKind::choice) return new Shortened<wxStringProperty>(label, name);
    wxPGChoices choices;
    for (const std::string& choice : line.choices) {
      choices.Add(to_wx(choice.empty() ? tr("(none)") : choice),
                  static_cast<int>(choices.GetCount()));
    }
    return new wxEnumProperty(label, name, choices);
  }

  // While the subject is the same, the grid keeps its folds, selection and place, and new rows
  // open.
  void rebuild(bool same_subject) {
    std::map<wxString, bool> was_open;
    for (const wxPGProperty* property : properties_)
      was_open[property->GetBaseName()] = property->IsExpanded();
    const wxString selected = GetSelection() ? GetSelection()->GetBaseName() : wxString();
    const wxPoint place = GetViewStart();
    properties_.clear();
    Clear();
    std::vector<wxPGProperty*> holders{GetRoot()};
    for (const FieldLine& line : lines_) {
      holders.resize(line.depth + 1);
      wxPGProperty* property = make_property(line);
      AppendIn(holders.back(), property);
      holders.push_back(property);
      properties_.push_back(property);
      if (line.kind == LineKind::section || !(line.fixed || line.kind == LineKind::list)) continue;
      property->ChangeFlag(wxPG_PROP_READONLY, true);
      SetPropertyTextColour(property, palette().muted, wxPG_DONT_RECURSE);
    }
    for (std::size_t index = 0; index < lines_.size(); ++index) {
      const FieldLine& line = lines_[index];
      const wxString key = to_wx(line.key);
      const bool open = line.kind == LineKind::list ||
                        (same_subject ? !was_open.contains(key) || was_open[key] : line.open);
      if (!open) Collapse(properties_[index]);
      if (same_subject && key == selected) SelectProperty(properties_[index]);
    }
    if (same_subject) Scroll(place);
  }

  static void show_value(wxPGProperty& property, const FieldLine& line) {
    if (line.kind == LineKind::section) return;
    if (!line.text) return property.SetValue({}, nullptr, wxPG_SETVAL_REFRESH_EDITOR);
    if (line.kind == LineKind::flag) return property.SetValue(*line.text == "yes");
    if (line.kind == LineKind::choice) {
      return property.SetValue(std::ranges::find(line.choices, *line.text) - line.choices.begin());
    }
    wxString text = to_wx(*line.text);

    if (line.kind == LineKind::long_text) CreateEscapeSequences(text, wxString(text));
    property.SetValue(text);
    if (line.kind == LineKind::colour && !line.text->empty()) {
      const wxColour colour(to_wx(*line.text));
      wxImage swatch(20, 14);
      swatch.SetRGB(wxRect(swatch.GetSize()), colour.Red(), colour.Green(), colour.Blue());
      property.SetValueImage(wxBitmap(swatch));
    }
  }

  void on_changed(wxPropertyGridEvent& event) {
    const FieldLine* line = line_of(event.GetProperty());
    const wxVariant value = event.GetValue();
    if (!line || value.IsNull()) return;
    wxString typed = value.GetString();
    if (line->kind == LineKind::long_text) ExpandEscapeSequences(typed, wxString(typed));
    const std::string text = line->kind == LineKind::flag     ? (value.GetBool() ? "yes" : "no")
                             : line->kind == LineKind::choice ? line->choices.at(value.GetLong())
                                                              : from_wx(typed);
    // A refused value changes nothing, and so would stay on show.
    if (!session_.apply(set_line(session_.content(), ids_, *line, text))) {
      CallAfter([this] { show_selection(); });
    }
  }

  Session& session_;
  RecordIds ids_;
  std::string shown_query_;
  std::vector<FieldLine> lines_;
  std::vector<wxPGProperty*> properties_;  // one for each line
};

class InspectorPanel final : public wxPanel {
 public:
  InspectorPanel(wxWindow* parent, Studio& studio)
      : wxPanel(parent),
        studio_(studio),
        session_(studio.session),
        title_(new Canvas(this, "inspector", [this](Painter& painter) { draw_title(painter); })),
        picks_(new Canvas(this, "pick", [this](Painter& painter) { draw_picks(painter); })),
        search_(make_search_field(this, "inspector search", "Find a trait",
                                  [this](const std::string& text) {
                                    grid_->query = text;
                                    update_soon();
                                  })),
        grid_(new FieldGrid(this, studio.session)),
        help_(new Canvas(this, "inspector help", [this](Painter& painter) { draw_help(painter); })),
        subscription_(session_.changed.listen([this](const News& news) {
          if (news.of_records() || news.selection) update_soon();
        })),
        bench_subscription_(studio.workbench.changed.listen([this] {
          picks_->Refresh();
          if (grid_->fallback != fallback()) update_soon();
        })) {
    picks_->takes_focus = false;
    picks_->Hide();
    title_->SetMinSize({-1, 32});
    help_->SetMinSize({-1, 54});
    title_->takes_focus = help_->takes_focus = false;
    help_->Hide();
    auto* sizer = new wxBoxSizer(wxVERTICAL);
    sizer->Add(title_, wxSizerFlags().Expand());
    sizer->Add(picks_, wxSizerFlags().Expand());
    sizer->Add(search_, wxSizerFlags().Expand().Border(wxLEFT | wxRIGHT | wxBOTTOM, 6));
    sizer->Add(grid_, wxSizerFlags(1).Expand());
    sizer->Add(help_, wxSizerFlags().Expand());
    SetSizer(sizer);
    grid_->Bind(wxEVT_PG_SELECTED, [this](wxPropertyGridEvent& event) {
      event.Skip();
      CallAfter([this] { show_help(); });
    });
    update_soon();
  }

  // Starts editing the first line, which is the name.
  void SetFocus() override {
    update();
    if (wxPGProperty* name = grid_->GetPropertyByName("name")) grid_->SelectProperty(name, true);
  }

 private:
  // The grid may be in the middle of the event that made the change.
  void update_soon() {
    if (std::exchange(stale_, true)) return;
    CallAfter([this] {
      if (stale_) update();
    });
  }

  [[nodiscard]] RecordId fallback() const {
    const Record* scene = studio_.timeline.reel().scene;
    return scene && studio_.workbench.lent() ? scene->id : session_.opened();
  }

  void update() {
    stale_ = false;
    const Content& content = session_.content();
    const RecordIds& selection = session_.selection();
    const bool long_form = !selection.empty() &&
                           formats::describe(content.find(selection.front())->kind).rule &&
                           formats::variant_of(*content.find(selection.front())).uses.size() > 16;
    if (!long_form) {
      search_->ChangeValue({});
      grid_->query.clear();
    }
    if (search_->Show(long_form)) Layout();
    const Record* picked = session_.only_selected();
    picks_->SetMinSize({-1, 30});
    if (picks_->Show(picked && !pickables(*picked).empty())) Layout();
    picks_->Refresh();
    grid_->fallback = fallback();
    grid_->show_selection();
    const Record* only = grid_->ids().size() == 1 ? content.find(grid_->ids().front()) : nullptr;
    heading_ = count_text(content, grid_->ids());
    kind_ = only ? translated(formats::variant_of(*only).label) : "";
    if (only && content.base()) {
      const Record* original = inherited(content, only->id);
      kind_ = !original                       ? tr("Added")
              : same_record(*original, *only) ? tr("Inherited")
                                              : tr("Overridden");
    }
    icon_ = only ? icon_of(only->kind) : "group";
    show_help();
  }

  void show_help() {
    if (help_->Show(grid_->present_line() != nullptr)) Layout();
    title_->Refresh();
    help_->Refresh();
  }

  void draw_title(Painter& painter) {
    if (grid_->ids().empty()) return draw_nothing(painter, "Nothing is selected.");
    wxRect area = painter.visible.Deflate(8, 3);
    painter.add({"subject", area, heading_});
    painter.icon(take_left(area, 20), icon_, painter.colours.accent);
    take_left(area, 6);
    const FieldLine* line = grid_->present_line();
    const auto button = [&](const char* icon, const char* label, const Edit& edit) {
      const Button made{label, label, icon, {}, [this, edit] { session_.apply(edit); }};
      draw_button(painter, take_right(area, width_of(painter, made)), made, Relief::raised);
      take_right(area, 4);
    };
    if (line && line->inherited) {
      button("undo", "Revert",
             {"Revert " + line->path.field,
              [id = grid_->ids().front(), field = line->path.field](Content& content) {
                return project::revert(content, id, field);
              }});
    }
    if (line && line->path.row) button("delete", "Remove", remove_row(grid_->ids(), line->path));
    if (line && (line->path.row || line->kind == LineKind::list)) {
      button("add", "Add", add_row(grid_->ids(), line->path.field));
    } else {
      painter.text(take_right(area, painter.width_of(kind_) + 8), kind_,
                   {painter.colours.muted, Face::small, wxALIGN_RIGHT});
    }
    painter.text(area, heading_, {painter.colours.text, Face::strong});
  }

  void draw_picks(Painter& painter) const {
    const Record* only = session_.only_selected();
    if (!only) return;
    wxRect area = painter.visible.Deflate(8, 0);
    area.height -= 5;
    painter.text(take_left(area, painter.width_of(tr("Pick")) + 8), tr("Pick"),
                 {painter.colours.muted});
    for (const Pickable& pickable : pickables(*only)) {
      Workbench& bench = studio_.workbench;
      const Picking wanted{only->id, pickable.field};
      const bool on = bench.settings().picking == wanted;
      const Button button{
          pickable.field,
          pickable.label,
          {},
          "Pick it on the map",
          [&studio = studio_, wanted, on] {
            studio.show_panel(studio.timeline.reel().clip(wanted.record) ? "timeline" : "map");
            studio.workbench.settings().picking = on ? std::nullopt : std::optional(wanted);
            studio.workbench.settings_changed();
          },
          !bench.playing() && (session_.map() || bench.lent()),
          on};
      draw_button(painter, take_left(area, width_of(painter, button) - 4), button,
                  pickable.lacking && !on ? Relief::primary : Relief::raised);
      take_left(area, 3);
    }
  }

  void draw_help(Painter& painter) const {
    painter.fill({0, 0, painter.visible.width, 1}, painter.colours.line);
    if (const FieldLine* line = grid_->present_line()) {
      const std::string help =
          line->inherited ? tr("The base has {}. {}", *line->inherited, line->help) : line->help;
      painter.height = 4 + painter.paragraph({10, 4}, painter.visible.width - 20, help,
                                             {painter.colours.muted, Face::small});
    }
  }

  Studio& studio_;
  Session& session_;
  Canvas *title_, *picks_;
  wxTextCtrl* search_;
  FieldGrid* grid_;
  Canvas* help_;
  std::string heading_, kind_;
  std::string_view icon_;
  bool stale_ = false;
  Subscription subscription_, bench_subscription_;
};

}  // namespace

wxWindow* make_inspector_panel(wxWindow* parent, Studio& studio) {
  return new InspectorPanel(parent, studio);
}

}  // namespace sandtable::studio
