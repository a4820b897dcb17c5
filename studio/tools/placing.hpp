#pragma once

#include "project/edits/objects.hpp"
#include "sim/math/geometry.hpp"
#include "studio/tools/fixtures.hpp"
#include "studio/tools/tool.hpp"

// What the tools that add objects share.
namespace sandtable::studio {

inline constexpr std::string_view needs_mission =
    "This belongs to a mission: open one, or make a new one";

// A click sets a place, and a drag from it a direction or a size.
struct Aim {
  Pointer from;
  std::optional<sim::Point> to;

  void drag(const Pointer& pointer) {
    if (to || dragged(from, pointer)) to = pointer.at;
  }
  [[nodiscard]] sim::Length radius(sim::Length cell) const {
    return to ? std::max(sim::length(*to - from.at), cell) : cell * 8;
  }
  [[nodiscard]] sim::Angle facing(sim::Angle otherwise) const {
    return to ? sim::bearing(*to - from.at) : otherwise;
  }
};

template <class T>
[[nodiscard]] Edit adding(std::string label, T record) {
  return {std::move(label), [record = std::move(record)](Content& content) {
            return project::done(project::add_record(content, record));
          }};
}

}  // namespace sandtable::studio
