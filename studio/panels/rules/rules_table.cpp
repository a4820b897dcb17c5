#include "studio/panels/rules/rules_table.hpp"

#include "formats/records/value_text.hpp"
#include "project/edits/records.hpp"
#include "studio/panels/kit/theme.hpp"
#include "studio/tools/speech.hpp"

namespace sandtable::studio {

using formats::Field;
using formats::FieldType;
using project::TableColumn;

bool RulesTable::show(View view) {
  const Content& content = studio_.session.content();
  view_ = std::move(view);
  const std::vector<TableColumn> old =
      std::exchange(columns_, project::table_columns(content, view_.kind));
  const auto key = std::ranges::find(columns_, view_.sorted_by, &TableColumn::heading);
  rows_.clear();
  for (const Record* record :
       project::sorted_rows(content, view_.kind, key != columns_.end() ? &*key : nullptr)) {
    if (matches(record->name, view_.filter)) rows_.push_back(record->id);
  }
  if (view_.descending) std::ranges::reverse(rows_);
  std::erase_if(columns_, [&](const TableColumn& any) {
    return view_.section && any.field->section != *view_.section;
  });
  return !std::ranges::equal(old, columns_, {}, &TableColumn::field, &TableColumn::field);
}

const TableColumn* RulesTable::column(int index) const {
  return index > 0 && index <= std::ssize(columns_) ? &columns_[index - 1] : nullptr;
}

std::string RulesTable::heading(int index) const {
  return column(index) != nullptr ? column(index)->heading : "name";
}

std::vector<std::string> RulesTable::options(int index) const {
  constexpr std::size_t longest_menu = 40;
  if (column(index) == nullptr) return {};
  const Content& content = studio_.session.content();
  const Field& field = column(index)->cell_field();
  if (field.type == FieldType::flag) return {"yes", "no"};
  if (field.type != FieldType::reference) return {field.choices.begin(), field.choices.end()};
  if (content.count(field.refers_to) > longest_menu) return {};
  std::vector<std::string> names(1);
  for (const Record* record : content.listed(field.refers_to)) names.push_back(record->name);
  return names;
}

wxString RulesTable::GetColLabelValue(int index) {
  const TableColumn* shown = column(index);
  if (shown == nullptr) return to_wx(tr("Name"));
  const Field& field = shown->cell_field();
  std::string label = translated(formats::label_of(field.name));
  if (const auto symbol = symbol_of(field.unit); !symbol.empty())
    label += fmt::format(" ({})", symbol);
  if (&field == shown->field) return to_wx(label);
  return to_wx(fmt::format("{} {}\n{}", translated(formats::label_of(shown->field->name)),
                           shown->row + 1, label));
}

wxString RulesTable::GetValue(int row, int index) {
  const Content& content = studio_.session.content();
  const Record* record = row < GetNumberRows() ? content.find(rows_[row]) : nullptr;
  if (record == nullptr) return {};
  if (column(index) == nullptr) return to_wx(record->name);
  return to_wx(to_text(content, column(index)->cell_field(), cell_value(*record, *column(index))));
}

void RulesTable::SetValue(int row, int index, const wxString& typed) {
  Session& session = studio_.session;
  if (row >= GetNumberRows() || session.content().find(rows_[row]) == nullptr) return;
  RecordIds ids = rows_;
  std::erase_if(ids, [&](RecordId id) { return !session.selected(id); });
  if (column(index) == nullptr || !session.selected(rows_[row])) ids = {rows_[row]};
  const std::string subject = count_text(session.content(), ids);
  Edit edit{"Rename " + subject, [id = ids.front(), name = from_wx(typed)](Content& content) {
              return project::rename_record(content, id, formats::trimmed(name));
            }};
  if (const TableColumn* target = column(index)) {
    edit = {fmt::format("Set {} of {}", target->heading, subject),
            [ids, cell = *target, text = from_wx(typed)](Content& content) {
              Result<> stored;
              for (const RecordId id : ids) {
                if (stored) stored = project::set_cell(content, id, cell, text);
              }
              return stored;
            }};
  }
  // The grid is still in its event, and the edit may change its rows.
  studio_.deliver([&session, edit = std::move(edit)] { session.apply(edit); });
}

wxGridCellAttr* RulesTable::GetAttr(int row, int index, wxGridCellAttr::wxAttrKind) {
  if (row < 0 || row >= GetNumberRows()) return nullptr;
  const Palette& colours = palette();
  const FieldType type =
      column(index) != nullptr ? column(index)->cell_field().type : FieldType::text;
  wxColour ground = index == 0 ? colours.panel : colours.well;
  wxColour ink = colours.text;
  if (studio_.session.selected(rows_[row])) ground = colours.chosen;
  if (const wxString text = GetValue(row, index); type == FieldType::colour && !text.empty()) {
    ground = wxColour(text);
    ink = ground.GetLuminance() > 0.5 ? *wxBLACK : *wxWHITE;
  } else if (type == FieldType::flag && text == "no") {
    ink = colours.faint;
  }
  auto* look = new wxGridCellAttr;
  look->SetBackgroundColour(ground);
  look->SetTextColour(ink);
  look->SetAlignment(type == FieldType::number ? wxALIGN_RIGHT : wxALIGN_LEFT,
                     wxALIGN_CENTRE_VERTICAL);
  return look;
}

}  // namespace sandtable::studio
