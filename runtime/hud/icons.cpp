#include "runtime/hud/icons.hpp"

namespace sandtable::runtime {
namespace {

constexpr float thickness = 2;  // pixels

}  // namespace

void Icon::line(Points points, bool closed) const {
  for (const ImVec2 point : points) list.PathLineTo(at(point));
  list.PathStroke(ink, closed ? ImDrawFlags_Closed : 0, thickness);
}

void Icon::fill(Points clockwise) const {
  for (const ImVec2 point : clockwise) list.PathLineTo(at(point));
  list.PathFillConvex(ink);
}

void Icon::dots(Points points, float radius) const {
  for (const ImVec2 point : points) list.AddCircleFilled(at(point), radius * half, ink, 12);
}

void Icon::sight(ImVec2 middle, float radius) const {
  list.AddCircle(at(middle), radius * half * 0.72F, ink, 24, thickness);
  for (const ImVec2 way : {ImVec2(1, 0), {-1, 0}, {0, 1}, {0, -1}}) {
    line({{middle.x + way.x * radius * 0.38F, middle.y + way.y * radius * 0.38F},
          {middle.x + way.x * radius * 1.05F, middle.y + way.y * radius * 1.05F}});
  }
}

void Icon::order(sim::OrderKind kind) const {
  switch (kind) {
    case sim::OrderKind::move:
      line({{-0.8F, 0.8F}, {0.4F, -0.4F}});
      return fill({{0.85F, -0.85F}, {0.6F, 0.25F}, {-0.25F, -0.6F}});
    case sim::OrderKind::attack_move:
      line({{-0.95F, 0.95F}, {-0.4F, 0.4F}});
      fill({{-0.05F, 0.05F}, {-0.2F, 0.8F}, {-0.8F, 0.2F}});
      return sight({0.42F, -0.42F}, 0.62F);
    case sim::OrderKind::attack: return sight({0, 0}, 1);
    case sim::OrderKind::force_attack:
      line({{-1, 0.85F}, {1, 0.85F}});
      return line({{-0.35F, 0.5F},
                   {-0.9F, -0.3F},
                   {-0.3F, -0.05F},
                   {0, -0.9F},
                   {0.3F, -0.05F},
                   {0.9F, -0.3F},
                   {0.35F, 0.5F}});
    case sim::OrderKind::stop:
      return fill({{-0.35F, -0.8F},
                   {0.35F, -0.8F},
                   {0.8F, -0.35F},
                   {0.8F, 0.35F},
                   {0.35F, 0.8F},
                   {-0.35F, 0.8F},
                   {-0.8F, 0.35F},
                   {-0.8F, -0.35F}});
    case sim::OrderKind::hold:
      line({{-0.45F, -0.9F}, {-0.45F, 0.85F}});
      line({{-0.9F, 0.85F}, {0.2F, 0.85F}});
      return fill({{-0.4F, -0.9F}, {0.9F, -0.4F}, {-0.4F, 0.1F}});
    case sim::OrderKind::patrol:
      line({{-0.85F, 0}, {-0.85F, -0.48F}, {0.4F, -0.48F}});
      fill({{0.3F, -0.92F}, {0.95F, -0.48F}, {0.3F, -0.04F}});
      line({{0.85F, 0}, {0.85F, 0.48F}, {-0.4F, 0.48F}});
      return fill({{-0.3F, 0.92F}, {-0.95F, 0.48F}, {-0.3F, 0.04F}});
    case sim::OrderKind::guard:
      line({{0, -0.92F},
            {0.78F, -0.62F},
            {0.66F, 0.32F},
            {0, 0.95F},
            {-0.66F, 0.32F},
            {-0.78F, -0.62F}},
           true);
      return fill({{0, -0.92F}, {0.78F, -0.62F}, {0.66F, 0.32F}, {0, 0.95F}});
  }
}

void Icon::formation(sim::Formation shape) const {
  constexpr float dot = 0.24F;
  switch (shape) {
    case sim::Formation::box:
      return dots(
          {{-0.7F, -0.4F}, {0, -0.4F}, {0.7F, -0.4F}, {-0.7F, 0.4F}, {0, 0.4F}, {0.7F, 0.4F}}, dot);
    case sim::Formation::line: return dots({{-0.96F, 0}, {-0.32F, 0}, {0.32F, 0}, {0.96F, 0}}, dot);
    case sim::Formation::column: return dots({{0, -0.72F}, {0, 0}, {0, 0.72F}}, dot);
    case sim::Formation::wedge:
      return dots({{0, -0.65F}, {-0.45F, 0}, {0.45F, 0}, {-0.9F, 0.65F}, {0.9F, 0.65F}}, dot);
  }
}

void Icon::objective(sim::ObjectiveState state) const {
  if (state == sim::ObjectiveState::met) return line({{-0.9F, 0}, {-0.25F, 0.7F}, {0.9F, -0.7F}});
  if (state == sim::ObjectiveState::open)
    return line({{0, -0.9F}, {0.9F, 0}, {0, 0.9F}, {-0.9F, 0}}, true);
  line({{-0.7F, -0.7F}, {0.7F, 0.7F}});
  line({{-0.7F, 0.7F}, {0.7F, -0.7F}});
}

void Icon::keep_pace() const {
  for (const float y : {-0.45F, 0.45F}) {
    line({{-0.95F, y}, {0.1F, y}});
    fill({{0, y - 0.38F}, {0.6F, y}, {0, y + 0.38F}});
  }
  line({{0.85F, -0.9F}, {0.85F, 0.9F}});
}

void Icon::research() const {
  line({{-0.3F, -0.95F},
        {0.3F, -0.95F},
        {0.3F, -0.25F},
        {0.9F, 0.9F},
        {-0.9F, 0.9F},
        {-0.3F, -0.25F}},
       true);
  fill({{-0.55F, 0.25F}, {0.55F, 0.25F}, {0.9F, 0.9F}, {-0.9F, 0.9F}});
}

void Icon::pause() const {
  for (const float x : {-0.75F, 0.2F})
    fill({{x, -0.9F}, {x + 0.55F, -0.9F}, {x + 0.55F, 0.9F}, {x, 0.9F}});
}

void Icon::play() const { fill({{-0.7F, -0.95F}, {0.95F, 0}, {-0.7F, 0.95F}}); }

void Icon::minus() const { line({{-0.85F, 0}, {0.85F, 0}}); }

void Icon::plus() const {
  minus();
  line({{0, -0.85F}, {0, 0.85F}});
}

void Icon::menu() const {
  for (const float y : {-0.8F, 0.0F, 0.8F}) line({{-1, y}, {1, y}});
}

}  // namespace sandtable::runtime
