#pragma once

#include "studio/panels/kit/painter.hpp"
#include "studio/panels/rules/rules_table.hpp"

namespace sandtable::studio {

// The grid of a RulesTable. Its selected rows are the session's selection.
class RulesGrid : public wxGrid, public HasSpots {
 public:
  RulesGrid(wxWindow* parent, Studio& studio);

  [[nodiscard]] const RulesTable::View& view() const { return table_->view(); }
  // Also call it when the content has changed.
  void show(RulesTable::View view);
  // Brings the cursor to the selection, unless it is on it.
  void follow_selection();

  // "heading/health" for each column, and "tank/health" for each cell that is in sight.
  [[nodiscard]] std::vector<Spot> spots() override;

 private:
  void DrawColLabel(wxDC& device, int index) override;
  void take_colours();
  void fit_columns();
  [[nodiscard]] wxRect area_of(int row, int index) const;
  void on_click(wxGridEvent& event);
  void on_edit(wxGridEvent& event);
  void explain_column(wxMouseEvent& event);

  Studio& studio_;
  RulesTable* table_;
  bool moving_cursor_ = false;  // by this code, so the selection must not follow it
};

}  // namespace sandtable::studio
