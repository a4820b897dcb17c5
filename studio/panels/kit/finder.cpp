#include "studio/panels/kit/finder.hpp"

namespace sandtable::studio {

Finder::Finder(wxWindow* parent, const std::string& name, std::string_view hint, wxSize list_size,
               Search search, Done done)
    : wxPanel(parent),
      search_(std::move(search)),
      done_(std::move(done)),
      found_(search_({})),
      list_(new Canvas(this, name, [this](Painter& painter) { draw(painter); })),
      help_(new Canvas(this, name + " help",
                       [this](Painter& painter) {
                         painter.fill({0, 0, painter.visible.width, 1}, painter.colours.line);
                         if (present_ >= found_.size()) return;
                         painter.paragraph({10, 5}, painter.visible.width - 20,
                                           found_[present_].help,
                                           {painter.colours.muted, Face::small});
                       })),
      field_(make_search_field(this, name + " search", hint, [this](const std::string& query) {
        found_ = search_(query);
        move_to(present_ = 0);
      })) {
  list_->takes_focus = help_->takes_focus = false;
  list_->SetMinSize(list_size);
  help_->SetMinSize({-1, 56});
  help_->Show(!found_.empty() && !found_.front().help.empty());
  auto* sizer = new wxBoxSizer(wxVERTICAL);
  sizer->Add(field_, wxSizerFlags().Expand().Border(wxALL, 8));
  sizer->Add(list_, wxSizerFlags(1).Expand().Border(wxLEFT | wxRIGHT | wxBOTTOM, 2));
  sizer->Add(help_, wxSizerFlags().Expand().Border(wxALL, 2));
  SetSizerAndFit(sizer);
  Bind(wxEVT_PAINT, [this](wxPaintEvent&) {
    wxPaintDC device(this);
    device.SetPen(palette().faint);
    device.SetBrush(palette().panel);
    device.DrawRectangle(GetClientRect());
  });
  Bind(wxEVT_CHAR_HOOK, [this](wxKeyEvent& event) {
    switch (event.GetKeyCode()) {
      case WXK_UP: return move_to(present_ - 1);
      case WXK_DOWN: return move_to(present_ + 1);
      case WXK_RETURN:
      case WXK_NUMPAD_ENTER: return take(present_);
      case WXK_ESCAPE: return done_({});
      default: return event.Skip();
    }
  });
}

void Finder::start() {
  field_->ChangeValue({});
  found_ = search_({});
  move_to(present_ = 0);
  field_->SetFocus();
}

void Finder::draw(Painter& painter) {
  if (found_.empty()) return draw_nothing(painter, "Nothing has those words.");
  draw_rows(painter, found_.size(), [&](std::size_t index, wxRect area) {
    const Found& row = found_[index];
    const wxColour& ink = row.enabled ? painter.colours.text : painter.colours.faint;
    draw_row(
        painter,
        {row.name, area, row.title, {}, row.enabled, [this, index](const Click&) { take(index); }},
        index == present_);
    area.Deflate(12, 0);
    painter.icon(take_left(area, 18), row.icon, row.colour.IsOk() ? row.colour : ink);
    take_left(area, 8);
    painter.text(take_right(area, painter.width_of(row.aside, Face::small) + 8), row.aside,
                 {painter.colours.muted, Face::small, wxALIGN_RIGHT});
    painter.text(area, row.title, {ink});
  });
}

void Finder::move_to(std::size_t index) {
  if (index < found_.size()) present_ = index;
  const int top = static_cast<int>(present_) * row_height;
  list_->reveal(top, top + row_height);
  list_->Refresh();
  help_->Refresh();
}

void Finder::take(std::size_t index) {
  if (index < found_.size() && found_[index].enabled) done_(Task(found_[index].take));
}

}  // namespace sandtable::studio
