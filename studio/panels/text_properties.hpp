#pragma once

#include <wx/propgrid/propgrid.h>
#include <wx/propgrid/props.h>

#include "studio/panels/kit/dialogs.hpp"

// The inspector's lines of text.
namespace sandtable::studio {

// The grid's own renderer cuts a long text off in the middle of a letter.
class ShorteningRenderer final : public wxPGDefaultRenderer {
 public:
  bool Render(wxDC& device, const wxRect& area, const wxPropertyGrid* grid, wxPGProperty* property,
              int column, int item, int flags) const override {
    const bool drawn =
        wxPGDefaultRenderer::Render(device, area, grid, property, column, item, flags);
    const wxString text = property->GetDisplayedString();
    const int room = area.width - 8;
    if (column != 1 || room <= 0 || device.GetTextExtent(text).x <= room) return drawn;
    device.DrawRectangle(area);
    DrawText(device, area, 0,
             wxControl::Ellipsize(text, device, wxELLIPSIZE_END, room, wxELLIPSIZE_FLAGS_NONE));
    return true;
  }
};

template <class Property>
class Shortened : public Property {
 public:
  using Property::Property;
  wxPGCellRenderer* GetCellRenderer(int /*column*/) const override { return &renderer_; }

 private:
  mutable ShorteningRenderer renderer_;
};

// On its one line in the grid, a line break is written \n.
class ProseProperty final : public Shortened<wxLongStringProperty> {
 public:
  using Shortened::Shortened;

 protected:
  bool DisplayEditorDialog(wxPropertyGrid* grid, wxVariant& value) override {
    wxDialog dialog(wxGetTopLevelParent(grid), wxID_ANY, GetLabel());
    wxString text;
    wxPropertyGrid::ExpandEscapeSequences(text, value.GetString());
    auto* field =
        new wxTextCtrl(&dialog, wxID_ANY, text, wxDefaultPosition, {520, 260}, wxTE_MULTILINE);
    auto* body = new wxBoxSizer(wxVERTICAL);
    body->Add(field, wxSizerFlags(1).Expand().Border(wxLEFT | wxRIGHT | wxTOP, 12));
    finish_dialog(dialog, body, "Set");
    field->SetFocus();
    if (dialog.ShowModal() != wxID_OK) return false;
    value = wxPropertyGrid::CreateEscapeSequences(text, field->GetValue());
    return true;
  }
};

}  // namespace sandtable::studio
