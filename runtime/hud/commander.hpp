#pragma once

#include <functional>
#include <string_view>

#include "runtime/hud/preferences.hpp"
#include "runtime/hud/selection.hpp"

namespace sandtable::runtime {

// Turns the player's clicks, drags and keys into a selection and orders. The scene must show a
// frame, and outlive it.
class Commander {
 public:
  Commander(Scene& scene, std::function<void(sim::Order)> issue,
            const Bindings& keys = usual_preferences().keys);

  // These two return whether they took the event.
  bool pointer(const PointerEvent& event, const Viewpoint& view);
  bool key(const KeyEvent& event, Viewpoint& view);

  // Call after each show_frame(). Replaces the scene's marks with the objectives' and its own.
  void refresh();

  [[nodiscard]] Selection& selection() { return selection_; }

  // Gives a stop or hold at once. Any other order is armed, and waits for a click.
  void choose(sim::OrderKind kind, bool queued);
  [[nodiscard]] std::optional<sim::OrderKind> armed() const { return armed_; }
  void disarm() { armed_.reset(); }
  // Why the selection cannot be given this order; empty if it can.
  [[nodiscard]] std::string_view obstacle(sim::OrderKind kind) const;
  // Gives the armed order, or else a move, at a point that was not picked in the view.
  void order_at(sim::Point point, Modifiers modifiers);
  // Gives the selection an order that is one of a stream, and so leaves no mark.
  void steer(sim::Order order);
  // Whether a drag that began in the view is under way.
  [[nodiscard]] bool dragging() const { return drag_.has_value(); }

  sim::Formation formation = sim::Formation::box;
  bool keep_pace = false;
  bool watching = false;  // it selects, but gives no orders
  bool endless = false;   // orders are taken after the outcome too

 private:
  struct Drag {
    Button button{};
    Pixel from, to;
    std::optional<sim::Order> order;   // with none, it selects
    std::optional<sim::Point> ground;  // under `to`

    [[nodiscard]] bool moved() const;
    [[nodiscard]] std::optional<sim::Angle> facing() const;
  };
  struct Given {
    sim::OrderKind kind{};
    sim::Point at;
    double seconds = 0;
  };

  // An order that no tick has yet taken up, as in a pause.
  struct Waiting {
    sim::Ticks tick;
    sim::OrderKind kind{};
    sim::Point from, to;
    Selection::Ids units;
  };

  bool press(const PointerEvent& event, const Viewpoint& view);
  void release(const PointerEvent& event, const Viewpoint& view);
  void use_group(std::size_t number, Modifiers modifiers, Viewpoint& view);
  [[nodiscard]] std::optional<sim::Order> intent(sim::Point ground, const Figure* target,
                                                 Modifiers modifiers) const;
  [[nodiscard]] bool is_hostile(const Figure& figure) const;
  void give(sim::Order order, bool queued);
  void mark_goals();
  void mark_waiting();
  void mark_drag();

  Scene& scene_;
  std::function<void(sim::Order)> issue_;
  const Bindings& keys_;
  sim::TeamIndex team_;
  Selection selection_;
  std::optional<sim::OrderKind> armed_;
  std::optional<Drag> drag_;
  std::vector<Given> given_;  // the last order, and those it was queued behind
  Selection::Ids given_to_;
  std::vector<Waiting> waiting_;
};

}  // namespace sandtable::runtime
