#include "studio/panels/rules/rules_grid.hpp"

#include "formats/records/value_text.hpp"
#include "studio/panels/kit/controls.hpp"
#include "studio/tools/speech.hpp"

namespace sandtable::studio {
namespace {

constexpr int margin = 7;
constexpr int arrow_room = 12;

// wxGrid's own renderer leaves text no margin.
class Cell : public wxGridCellStringRenderer {
 public:
  void Draw(wxGrid& grid, wxGridCellAttr& look, wxDC& device, const wxRect& area, int row,
            int index, bool selected) override {
    device.SetPen(*wxTRANSPARENT_PEN);
    device.SetBrush(look.GetBackgroundColour());
    device.DrawRectangle(area);
    wxGridCellStringRenderer::Draw(grid, look, device, area.Deflate(margin - 1, 0), row, index,
                                   selected);
  }
  [[nodiscard]] wxGridCellRenderer* Clone() const override { return new Cell; }
};

}  // namespace

RulesGrid::RulesGrid(wxWindow* parent, Studio& studio)
    : wxGrid(parent, wxID_ANY, wxDefaultPosition, {400, 300}),
      studio_(studio),
      table_(new RulesTable(studio)) {
  SetName("table");
  AssignTable(table_, wxGridSelectNone);
  SetDefaultRenderer(new Cell);
  SetDefaultCellFitMode(wxGridFitMode::Ellipsize());
  HideRowLabels();
  DisableDragRowSize();
  SetDefaultRowSize(row_height + 2);
  SetColLabelSize(2 * GetCharHeight() + 8);
  SetLabelFont(GetFont());
  take_colours();

  Bind(wxEVT_SYS_COLOUR_CHANGED, [this](wxSysColourChangedEvent&) { take_colours(); });
  Bind(wxEVT_GRID_CELL_LEFT_CLICK, &RulesGrid::on_click, this);
  Bind(wxEVT_GRID_EDITOR_SHOWN, &RulesGrid::on_edit, this);
  Bind(wxEVT_GRID_CELL_LEFT_DCLICK,
       [this](wxGridEvent&) { CallAfter([this] { EnableCellEditControl(); }); });
  Bind(wxEVT_GRID_SELECT_CELL, [this](wxGridEvent& event) {
    if (moving_cursor_ || event.GetRow() < 0 || event.GetRow() >= table_->GetNumberRows()) return;
    const RecordId id = table_->rows()[event.GetRow()];
    if (!studio_.session.selected(id)) studio_.session.select({id});
  });
  const auto sort = [this](wxGridEvent& event) {
    RulesTable::View sorted = view();
    const std::string heading = table_->heading(event.GetCol());
    sorted.descending = std::exchange(sorted.sorted_by, heading) == heading && !sorted.descending;
    show(sorted);
  };
  Bind(wxEVT_GRID_LABEL_LEFT_CLICK, sort);
  Bind(wxEVT_GRID_LABEL_LEFT_DCLICK, sort);
  Bind(wxEVT_SIZE, [this](wxSizeEvent& event) {
    event.Skip();
    // The names stay in sight, once there is room beside them.
    CallAfter([this] {
      if (GetNumberFrozenCols() == 0 && GetClientSize().x > 2 * GetColSize(0)) FreezeTo(0, 1);
    });
  });
  GetGridColLabelWindow()->Bind(wxEVT_MOTION, &RulesGrid::explain_column, this);
  show({});
}

void RulesGrid::show(RulesTable::View view) {
  DisableCellEditControl();
  const wxGridUpdateLocker one_repaint(this);
  moving_cursor_ = true;
  const auto resize = [this](int from, int to, int appended, int deleted) {
    wxGridTableMessage message = to > from ? wxGridTableMessage(table_, appended, to - from)
                                           : wxGridTableMessage(table_, deleted, to, from - to);
    if (to != from) ProcessTableMessage(message);
  };
  const int rows_before = GetNumberRows();
  const bool other_columns = table_->show(std::move(view));
  resize(rows_before, table_->GetNumberRows(), wxGRIDTABLE_NOTIFY_ROWS_APPENDED,
         wxGRIDTABLE_NOTIFY_ROWS_DELETED);
  resize(GetNumberCols(), table_->GetNumberCols(), wxGRIDTABLE_NOTIFY_COLS_APPENDED,
         wxGRIDTABLE_NOTIFY_COLS_DELETED);
  if (other_columns || rows_before != GetNumberRows()) fit_columns();
  if (other_columns) Scroll(0, 0);
  moving_cursor_ = false;
  follow_selection();
}

void RulesGrid::follow_selection() {
  // The grid may be about to move its cursor there itself.
  CallAfter([this] {
    const RecordIds& rows = table_->rows();
    const auto selected = [this](RecordId id) { return studio_.session.selected(id); };
    const int cursor = GetGridCursorRow();
    const auto first = std::ranges::find_if(rows, selected);
    if (first == rows.end() || (cursor >= 0 && cursor < std::ssize(rows) && selected(rows[cursor])))
      return;
    GoToCell(static_cast<int>(first - rows.begin()), std::max(GetGridCursorCol(), 0));
  });
  ForceRefresh();
}

void RulesGrid::take_colours() {
  const Palette& colours = palette();
  SetDefaultCellBackgroundColour(colours.panel);
  SetLabelBackgroundColour(colours.panel);
  SetGridLineColour(colours.control);
  SetGridFrozenBorderColour(colours.line);
  SetCellHighlightColour(colours.accent);
  ForceRefresh();
}

void RulesGrid::fit_columns() {
  constexpr int rows_measured = 100, narrowest = 56, widest = 220;
  const wxClientDC device(this);
  for (int index = 0; index < GetNumberCols(); ++index) {
    int width = device.GetMultiLineTextExtent(GetColLabelValue(index)).x + arrow_room;
    for (int row = 0; row < std::min(GetNumberRows(), rows_measured); ++row) {
      width = std::max(width, GetTextExtent(GetCellValue(row, index)).x + 4);
    }
    SetColSize(index,
               std::clamp(width + 2 * margin, index == 0 ? 2 * narrowest : narrowest, widest));
  }
}

void RulesGrid::DrawColLabel(wxDC& device, int index) {
  const Palette& colours = palette();
  const wxRect area(GetColLeft(index), 0, GetColSize(index), GetColLabelSize());
  const bool sorted = table_->heading(index) == view().sorted_by;
  device.SetPen(colours.line);
  device.SetBrush(colours.panel);
  device.DrawRectangle(area.x - 1, -1, area.width + 1, area.height + 1);
  device.SetFont(GetLabelFont());
  device.SetTextForeground(sorted ? colours.text : colours.muted);
  DrawTextRectangle(device, GetColLabelValue(index), area.Deflate(margin - 1, 3), wxALIGN_LEFT,
                    wxALIGN_BOTTOM);
  if (!sorted) return;
  const int tip = view().descending ? 2 : -2;
  const std::array<wxPoint, 3> arrow{{{-3, -tip}, {3, -tip}, {0, tip}}};
  device.SetPen(colours.accent);
  device.SetBrush(colours.accent);
  device.DrawPolygon(arrow.size(), arrow.data(), area.GetRight() - margin - 2,
                     area.GetBottom() - 12);
}

// Row -1 is the heading.
wxRect RulesGrid::area_of(int row, int index) const {
  const wxPoint scrolled = CalcScrolledPosition({GetColLeft(index), row * GetDefaultRowSize()});
  const int left = index < GetNumberFrozenCols() ? GetColLeft(index) : scrolled.x;
  if (row < 0) return {left, 0, GetColSize(index), GetColLabelSize()};
  return {left, scrolled.y + GetColLabelSize(), GetColSize(index), GetDefaultRowSize()};
}

std::vector<Spot> RulesGrid::spots() {
  std::vector<Spot> parts;
  for (int row = -1; row < GetNumberRows(); ++row) {
    if (!area_of(row, 0).Intersects(GetClientRect())) continue;
    const std::string name = row < 0 ? "heading" : from_wx(GetCellValue(row, 0));
    for (int index = 0; index < GetNumberCols(); ++index) {
      parts.push_back({name + "/" + table_->heading(index), area_of(row, index),
                       from_wx(row < 0 ? wxString() : GetCellValue(row, index))});
    }
  }
  return parts;
}

void RulesGrid::on_click(wxGridEvent& event) {
  Session& session = studio_.session;
  const RecordIds& rows = table_->rows();
  const int row = event.GetRow();
  RecordIds ids{rows[row]};
  if (event.ShiftDown()) {
    const int from = std::max(GetGridCursorRow(), 0);
    ids.assign(rows.begin() + std::min(from, row), rows.begin() + std::max(from, row) + 1);
  } else if (event.ControlDown()) {
    ids = rows;
    std::erase_if(ids, [&](RecordId id) { return session.selected(id) == (id == rows[row]); });
  }
  DisableCellEditControl();
  session.select(std::move(ids));
  moving_cursor_ = true;
  SetGridCursor(row, event.GetCol());
  moving_cursor_ = false;
  SetFocus();
}

// A cell with few options shows them in a menu instead of an editor.
void RulesGrid::on_edit(wxGridEvent& event) {
  const int row = event.GetRow(), index = event.GetCol();
  std::vector<std::string> options = table_->options(index);
  if (options.empty()) return;
  event.Veto();
  CallAfter([this, row, index, options = std::move(options)] {
    wxMenu menu;
    for (const std::string& option : options) {
      menu.AppendCheckItem(wxID_HIGHEST + static_cast<int>(menu.GetMenuItemCount()),
                           to_label(option.empty() ? "(none)" : option))
          ->Check(to_wx(option) == GetCellValue(row, index));
    }
    const int chosen = GetPopupMenuSelectionFromUser(menu, area_of(row, index).GetBottomLeft());
    if (chosen != wxID_NONE) table_->SetValue(row, index, to_wx(options[chosen - wxID_HIGHEST]));
  });
}

void RulesGrid::explain_column(wxMouseEvent& event) {
  event.Skip();
  wxString tip;
  for (int index = 1; index < GetNumberCols(); ++index) {
    const int frozen = GetNumberFrozenCols() > 0 ? GetColSize(0) : 0;
    if (!area_of(-1, index).Contains(event.GetPosition() + wxPoint(frozen, 0))) continue;
    const formats::Field& field = table_->column(index)->cell_field();
    tip = to_wx(translated(field.help));
    if (field.type == formats::FieldType::number) tip += "\n" + to_wx(range_text(field));
  }
  if (GetGridColLabelWindow()->GetToolTipText() != tip) GetGridColLabelWindow()->SetToolTip(tip);
}

}  // namespace sandtable::studio
