#pragma once

#include <algorithm>
#include <cmath>

// Places on the flat canvases of the graph and the timeline; y runs down.
namespace sandtable::studio {

struct Vec {
  double x = 0, y = 0;

  bool operator==(const Vec&) const = default;
  friend Vec operator+(Vec a, Vec b) { return {a.x + b.x, a.y + b.y}; }
  friend Vec operator-(Vec a, Vec b) { return {a.x - b.x, a.y - b.y}; }
  friend Vec operator*(Vec a, double by) { return {a.x * by, a.y * by}; }
  [[nodiscard]] double length() const { return std::hypot(x, y); }
};

struct Box {
  double x = 0, y = 0, width = 0, height = 0;

  [[nodiscard]] static Box between(Vec a, Vec b) {
    return {std::min(a.x, b.x), std::min(a.y, b.y), std::abs(a.x - b.x), std::abs(a.y - b.y)};
  }
  [[nodiscard]] double right() const { return x + width; }
  [[nodiscard]] double bottom() const { return y + height; }
  [[nodiscard]] Vec corner() const { return {x, y}; }
  [[nodiscard]] Vec far_corner() const { return {right(), bottom()}; }
  [[nodiscard]] Vec centre() const { return {x + width / 2, y + height / 2}; }
  [[nodiscard]] bool contains(Vec at) const { return touches({at.x, at.y}); }
  [[nodiscard]] bool encloses(const Box& other) const {
    return contains(other.corner()) && contains(other.far_corner());
  }
  [[nodiscard]] bool touches(const Box& other) const {
    return x <= other.right() && other.x <= right() && y <= other.bottom() && other.y <= bottom();
  }
  [[nodiscard]] Box grown(double by) const {
    return {x - by, y - by, width + by * 2, height + by * 2};
  }
  [[nodiscard]] Box joined(const Box& other) const {
    return between({std::min(x, other.x), std::min(y, other.y)},
                   {std::max(right(), other.right()), std::max(bottom(), other.bottom())});
  }
};

// The pointer over such a canvas, in the window's pixels.
struct Hand {
  Vec at;
  bool shift = false, control = false, twice = false;

  [[nodiscard]] bool extends() const { return shift || control; }
  // Whether it has moved further than a hand shakes during a click.
  [[nodiscard]] bool left(Vec pressed) const { return (at - pressed).length() > 4; }
};

}  // namespace sandtable::studio
