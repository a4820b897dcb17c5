#include "studio/panels/kit/canvas.hpp"

namespace sandtable::studio {

Canvas::Canvas(wxWindow* parent, std::string_view name, Draw draw) : draw_(std::move(draw)) {
  SetBackgroundStyle(wxBG_STYLE_PAINT);
  Create(parent, wxID_ANY, wxDefaultPosition, wxDefaultSize,
         wxFULL_REPAINT_ON_RESIZE | wxWANTS_CHARS | wxBORDER_NONE, to_wx(name));
  Bind(wxEVT_PAINT, [this](wxPaintEvent&) {
    wxPaintDC device(this);
    device.SetBackground(is_bar ? palette().chrome : palette().panel);
    device.Clear();
    device.SetDeviceOrigin(0, -scroll_);
    drawn_ = lay_out(&device);
    scroll_to(scroll_);
  });
  for (const auto& type :
       {wxEVT_MOTION, wxEVT_LEFT_DOWN, wxEVT_LEFT_DCLICK, wxEVT_LEFT_UP, wxEVT_RIGHT_DOWN,
        wxEVT_RIGHT_DCLICK, wxEVT_RIGHT_UP, wxEVT_MIDDLE_DOWN, wxEVT_MIDDLE_DCLICK, wxEVT_MIDDLE_UP,
        wxEVT_LEAVE_WINDOW, wxEVT_MOUSEWHEEL}) {
    Bind(type, &Canvas::on_mouse, this);
  }
  Bind(wxEVT_MOUSE_CAPTURE_LOST, [this](wxMouseCaptureLostEvent&) {
    held_.reset();
    pan_.reset();
  });
  Bind(wxEVT_KEY_DOWN, &Canvas::on_key, this);
}

std::vector<Spot> Canvas::lay_out(wxDC* device) {
  const wxPoint offset(0, scroll_);
  Painter painter(*this, device, {offset, GetClientSize()},
                  pointer_ ? std::optional(*pointer_ + offset) : std::nullopt);
  draw_(painter);
  height_ = painter.height;
  if (focused_ < painter.spots.size() && focused_ && HasFocus()) {
    painter.outline(painter.spots[*focused_].area, painter.colours.accent, 4);
  }
  if (height_ > painter.visible.height) draw_scrollbar(painter);
  return std::move(painter.spots);
}

void Canvas::draw_scrollbar(Painter& painter) {
  wxRect rest = painter.visible;
  const wxRect track = take_right(rest, 9);
  const int length = std::max(track.height * track.height / height_, 24);
  const double rate = 1.0 * (height_ - track.height) / std::max(track.height - length, 1);
  const int top = static_cast<int>(scroll_ / rate);
  const bool lit =
      painter.add({.name = "scrollbar", .area = track, .drag = [=, this](const Click&) {
                     const int held = press_.from.y - track.y - top;
                     const int grip = held >= 0 && held < length ? held : length / 2;
                     scroll_to(static_cast<int>((pointer_->y - grip) * rate));
                   }});
  painter.fill({track.x + 2, track.y + top, 5, length},
               lit ? painter.colours.muted : painter.colours.faint, 2);
}

std::vector<Spot> Canvas::spots() {
  std::vector<Spot> all = lay_out(nullptr);
  for (Spot& spot : all) spot.area.y -= scroll_;
  return all;
}

void Canvas::scroll_to(int top) {
  top = std::clamp(top, 0, std::max(height_ - GetClientSize().y, 0));
  if (std::exchange(scroll_, top) != top) CallAfter([this] { Refresh(); });
}

void Canvas::reveal(int top, int bottom) {
  drawn_ = lay_out(nullptr);
  scroll_to(std::min(std::max(scroll_, bottom - GetClientSize().y), top));
}

std::optional<Spot> Canvas::spot_at(wxPoint at) {
  const auto found = std::find_if(drawn_.rbegin(), drawn_.rend(),
                                  [&](const Spot& spot) { return spot.area.Contains(at); });
  return found == drawn_.rend() ? std::nullopt : std::optional(*found);
}

void Canvas::input_done() {
  if (after_input) after_input();
  Refresh();
}

bool Canvas::pan_with(const wxMouseEvent& event) {
  const wxPoint at = event.GetPosition();
  const bool other_button = event.Button(wxMOUSE_BTN_MIDDLE) || event.Button(wxMOUSE_BTN_RIGHT);
  if (!pan_) {
    if (!on_pan || held_ || !other_button || event.ButtonUp()) return false;
    finish_editing();
    SetFocus();
    CaptureMouse();
    pan_ = {at, at};
    return true;
  }
  const Click before = *pan_;
  pan_->at = at;
  if (at != before.at) on_pan(at - before.at);
  if (!other_button || !event.ButtonUp()) return true;
  pan_.reset();
  ReleaseMouse();
  if (!event.RightUp() || std::hypot(at.x - before.from.x, at.y - before.from.y) > 4) return true;
  if (const auto under = spot_at(pointer()); under && under->menu) under->menu();
  return true;
}

void Canvas::on_mouse(wxMouseEvent& event) {
  pointer_ = event.Leaving() && !held_ ? std::nullopt : std::optional(event.GetPosition());
  if (pan_with(event)) return;
  if (event.GetWheelRotation() != 0 && on_wheel && !held_) {
    finish_editing();
    const double notches = 1.0 * event.GetWheelRotation() / event.GetWheelDelta();
    if (event.GetWheelAxis() != wxMOUSE_WHEEL_VERTICAL) return on_pan({wxRound(notches * -60), 0});
    return on_wheel({pointer(), {}, false, event.ShiftDown(), event.ControlDown()}, notches);
  }
  if (on_hover && !held_) on_hover(pointer_ ? std::optional(pointer()) : std::nullopt);
  const bool down = event.LeftDown() || event.LeftDClick();
  if (down || event.RightDown() || event.GetWheelRotation() != 0) {
    finish_editing();
    focused_.reset();
    drawn_ = lay_out(nullptr);  // the data may have changed since the last paint
  }
  if (event.GetWheelRotation() != 0 && event.GetWheelAxis() == wxMOUSE_WHEEL_VERTICAL) {
    return scroll_to(scroll_ - event.GetWheelRotation() * 72 / event.GetWheelDelta());
  }
  const wxPoint at = event.GetPosition() + wxPoint(0, scroll_);
  const std::optional<Spot> under = pointer_ ? spot_at(at) : std::nullopt;
  if (const wxRect area = under ? under->area : wxRect(); area != pointed_at_) {
    pointed_at_ = area;
    SetToolTip(to_wx(under ? under->tip : ""));
    Refresh();
  }
  if (event.RightDown() && under && under->menu) return under->menu();
  if (down && takes_focus) SetFocus();
  if (down && !held_ && under && under->enabled) {
    held_ = under;
    press_ = {at, at, event.LeftDClick(), event.ShiftDown(), event.ControlDown()};
    CaptureMouse();
  }
  if (!held_ || event.Leaving()) return;
  const Spot spot = *held_;
  press_.at = at;
  press_.first = down;
  press_.last = event.LeftUp();
  if (press_.last) {
    held_.reset();
    ReleaseMouse();
  }
  if (spot.drag) {
    spot.drag(press_);
  } else if (spot.click && press_.last && spot.area.Contains(at)) {
    spot.click(press_);
  } else {
    return;
  }
  input_done();
}

void Canvas::on_key(wxKeyEvent& event) {
  const int key = event.GetKeyCode();
  if (key != WXK_TAB && key != WXK_SPACE) return event.Skip();
  drawn_ = lay_out(nullptr);
  if (key == WXK_SPACE) {
    if (!focused_ || *focused_ >= drawn_.size()) return event.Skip();
    const Spot spot = drawn_[*focused_];
    if (spot.enabled && spot.click) spot.click({spot.area.GetTopLeft()});
    return input_done();
  }
  const bool back = event.ShiftDown();
  // Stepping back from zero wraps to beyond the end, which also ends the walk.
  std::size_t next = focused_ ? *focused_ : back ? drawn_.size() : std::string::npos;
  do {
    next = back ? next - 1 : next + 1;
  } while (next < drawn_.size() && !(drawn_[next].enabled && drawn_[next].click));
  focused_ = next < drawn_.size() ? std::optional(next) : std::nullopt;
  Refresh();
  if (focused_) return reveal(drawn_[next].area.y, drawn_[next].area.GetBottom());
  Navigate(back ? wxNavigationKeyEvent::IsBackward : wxNavigationKeyEvent::IsForward);
}

void Canvas::edit(const wxRect& area, std::string_view text, Typed done) {
  finish_editing();
  if (!editor_) {
    editor_ = new wxTextCtrl(this, wxID_ANY);
    editor_->SetName("editor");
    editor_->Bind(wxEVT_KILL_FOCUS, [this](wxFocusEvent& event) {
      event.Skip();
      finish_editing();
    });
    editor_->Bind(wxEVT_CHAR_HOOK, [this](wxKeyEvent& event) {
      const int key = event.GetKeyCode();
      if (key == WXK_ESCAPE) typed_ = [](const std::string&) {};
      if (key != WXK_ESCAPE && key != WXK_RETURN && key != WXK_NUMPAD_ENTER && key != WXK_TAB) {
        return event.Skip();
      }
      finish_editing();
      SetFocus();
    });
  }
  typed_ = std::move(done);
  editor_->SetSize(area.x, area.y - scroll_ - 1, area.width, area.height + 2);
  editor_->ChangeValue(to_wx(text));
  editor_->Show();
  editor_->SetFocus();
  editor_->SelectAll();
}

void Canvas::finish_editing() {
  const Typed typed = std::exchange(typed_, nullptr);
  if (!typed) return;
  editor_->Hide();
  typed(from_wx(editor_->GetValue()));
  input_done();
}

std::optional<std::size_t> Canvas::choose(const wxRect& area, std::span<const std::string> options,
                                          std::size_t present) {
  wxMenu menu;
  for (std::size_t index = 0; index < options.size(); ++index) {
    menu.AppendCheckItem(static_cast<int>(index) + 1, to_label(options[index]))
        ->Check(index == present);
  }
  const int id = GetPopupMenuSelectionFromUser(menu, {area.x, area.GetBottom() - scroll_ + 2});
  return id == wxID_NONE ? std::nullopt : std::optional<std::size_t>(id - 1);
}

}  // namespace sandtable::studio
