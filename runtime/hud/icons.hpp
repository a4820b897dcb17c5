#pragma once

#include <imgui.h>

#include <initializer_list>

#include "sim/orders/order.hpp"
#include "sim/world/reports.hpp"

namespace sandtable::runtime {

// Draws the HUD's line icons. Each lies within `half` pixels of `centre`.
struct Icon {
  ImDrawList& list;
  ImVec2 centre;
  float half;
  ImU32 ink;

  void order(sim::OrderKind kind) const;
  void formation(sim::Formation shape) const;
  void objective(sim::ObjectiveState state) const;
  void keep_pace() const;
  void research() const;
  void pause() const;
  void play() const;
  void plus() const;
  void minus() const;
  void menu() const;

 private:
  // Points run from -1 to 1, with y down.
  using Points = std::initializer_list<ImVec2>;

  [[nodiscard]] ImVec2 at(ImVec2 point) const {
    return {centre.x + point.x * half, centre.y + point.y * half};
  }
  void line(Points points, bool closed = false) const;
  void fill(Points clockwise) const;
  void dots(Points points, float radius) const;
  void sight(ImVec2 middle, float radius) const;
};

}  // namespace sandtable::runtime
