#pragma once

#include "studio/panels/kit/painter.hpp"
#include "studio/tools/signal.hpp"

namespace sandtable::studio {

// A window that is drawn afresh from its data each time, so it holds no copy that could go stale
// and a list costs only its visible rows. It scrolls, and Tab and Space reach its spots.
class Canvas : public wxWindow, public HasSpots {
 public:
  using Draw = std::function<void(Painter&)>;
  using Typed = std::function<void(const std::string&)>;

  Canvas(wxWindow* parent, std::string_view name, Draw draw);

  [[nodiscard]] std::vector<Spot> spots() override;
  [[nodiscard]] bool AcceptsFocus() const override { return takes_focus; }

  template <class... Args>
  void redraw_on(Signal<Args...>& signal) {
    subscriptions_.push_back(signal.listen([this](Args...) { Refresh(); }));
  }

  // Scrolls as little as shows these heights.
  void reveal(int top, int bottom);
  // Lays a text field over `area`. Enter or leaving it calls `done`, and Escape does not.
  void edit(const wxRect& area, std::string_view text, Typed done);
  void finish_editing();
  [[nodiscard]] bool editing() const { return typed_ != nullptr; }
  // Shows a menu below `area`, and returns the index of what was chosen.
  [[nodiscard]] std::optional<std::size_t> choose(const wxRect& area,
                                                  std::span<const std::string> options,
                                                  std::size_t present);

  // Where it was last seen, in what the canvas shows.
  [[nodiscard]] wxPoint pointer() const {
    return pointer_.value_or(wxPoint()) + wxPoint(0, scroll_);
  }

  // For a canvas that pans and zooms by itself. With `on_pan`, the middle and right buttons drag it
  // and a right click opens its menu on release.
  std::function<void(wxPoint by)> on_pan;
  std::function<void(const Click&, double notches)> on_wheel;
  std::function<void(std::optional<wxPoint>)> on_hover;

  std::function<void()> after_input;  // follows each click, drag or typed value
  bool takes_focus = true;
  bool is_bar = false;  // lies on the chrome, not on a panel

 private:
  [[nodiscard]] std::vector<Spot> lay_out(wxDC* device);
  void draw_scrollbar(Painter& painter);
  void scroll_to(int top);
  [[nodiscard]] std::optional<Spot> spot_at(wxPoint at);
  void on_mouse(wxMouseEvent& event);
  // Returns whether the event was part of a pan.
  bool pan_with(const wxMouseEvent& event);
  void on_key(wxKeyEvent& event);
  void input_done();

  Draw draw_;
  int scroll_ = 0, height_ = 0;
  std::optional<wxPoint> pointer_;  // in the window, as the rest are in what it shows
  std::vector<Spot> drawn_;
  wxRect pointed_at_;
  std::optional<Spot> held_;
  Click press_;
  std::optional<Click> pan_;
  std::optional<std::size_t> focused_;
  wxTextCtrl* editor_ = nullptr;
  Typed typed_;
  std::vector<Subscription> subscriptions_;
};

}  // namespace sandtable::studio
