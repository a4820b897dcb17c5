#pragma once

#include <wx/grid.h>

#include "project/edits/rule_tables.hpp"
#include "studio/panels/panel.hpp"

namespace sandtable::studio {

// One kind of rule as rows and columns, with the name first. It reads the session's content as it
// is asked, and turns what is typed into edits.
class RulesTable : public wxGridTableBase {
 public:
  struct View {
    Kind kind = Kind::unit_type;
    std::string filter;
    std::optional<std::string_view> section;  // the only columns to show
    std::string sorted_by = "name";           // a column's heading
    bool descending = false;
  };

  explicit RulesTable(Studio& studio) : studio_(studio) {}

  [[nodiscard]] const View& view() const { return view_; }
  // Returns whether the columns are now others.
  bool show(View view);

  [[nodiscard]] const RecordIds& rows() const { return rows_; }
  // Null for the column of names.
  [[nodiscard]] const project::TableColumn* column(int index) const;
  [[nodiscard]] std::string heading(int index) const;
  // What the cell may hold, if that is few enough things for a menu.
  [[nodiscard]] std::vector<std::string> options(int index) const;

  int GetNumberRows() override { return static_cast<int>(rows_.size()); }
  int GetNumberCols() override { return static_cast<int>(columns_.size()) + 1; }
  wxString GetColLabelValue(int index) override;
  wxString GetValue(int row, int index) override;
  // If the row is selected, so that it is one of several, the value goes to them all.
  void SetValue(int row, int index, const wxString& typed) override;
  bool CanHaveAttributes() override { return true; }
  wxGridCellAttr* GetAttr(int row, int index, wxGridCellAttr::wxAttrKind kind) override;

 private:
  Studio& studio_;
  View view_;
  RecordIds rows_;
  std::vector<project::TableColumn> columns_;
};

}  // namespace sandtable::studio
