#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "sim/math/geometry.hpp"

namespace sandtable::sim {

struct Box {
  Point north_west, south_east;

  [[nodiscard]] Point nearest_to(Point from) const {
    return {{std::min(std::max(from.x.raw, north_west.x.raw), south_east.x.raw)},
            {std::min(std::max(from.z.raw, north_west.z.raw), south_east.z.raw)}};
  }
  [[nodiscard]] std::int64_t squared_distance(Point from) const {
    return squared(nearest_to(from) - from);
  }
};

// Boxes on the map, arranged so that the nearest to a point is found in about the same time
// however dense they are and however far one looks.
class BoxTree {
 public:
  struct Entry {
    Box box;
    std::uint32_t value = 0;
  };

  void clear() { added_.clear(); }
  void add(const Entry& entry) { added_.push_back(entry); }
  // Must follow `clear` and `add` before a search.
  void arrange();

  // Calls `visit(entry, squared distance)` for each entry within `limit`, a squared distance that
  // `visit` may lower. Nearer ones tend to come first.
  template <class Visit>
  void search(Point from, const std::int64_t& limit, Visit visit) const {
    if (nodes_.empty()) return;
    std::array<Branch, deepest> later;
    std::size_t count = 0;
    for (Branch next = branch(0, from);; next = later[--count]) {
      while (next.distance <= limit && nodes_[next.node].entries == 0) {
        const std::uint32_t first = nodes_[next.node].first;
        const std::array pair{branch(first, from), branch(first + 1, from)};
        const std::size_t nearer = pair[1].distance < pair[0].distance ? 1 : 0;
        next = pair[nearer];
        later[count] = pair[1 - nearer];
        count += later[count].distance <= limit ? 1 : 0;
      }
      if (next.distance <= limit) {
        const Node& leaf = nodes_[next.node];
        for (std::uint32_t index = leaf.first; index < leaf.first + leaf.entries; ++index) {
          const std::int64_t distance = entries_[index].box.squared_distance(from);
          if (distance <= limit) visit(entries_[index], distance);
        }
      }
      if (count == 0) return;
    }
  }

 private:
  static constexpr std::size_t deepest = 64;  // a level for each bit of a key and of an index

  // A leaf has `entries` from `first` on. Any other node has the two children from `first` on.
  struct Node {
    Box box;
    std::uint32_t first = 0, entries = 0;
  };
  struct Branch {
    std::int64_t distance;
    std::uint32_t node;
  };

  [[nodiscard]] Branch branch(std::uint32_t node, Point from) const {
    return {nodes_[node].box.squared_distance(from), node};
  }
  void sort_by_place();
  void divide(std::uint32_t node, std::uint32_t begin, std::uint32_t end);

  std::vector<Entry> added_, entries_;
  std::vector<std::uint64_t> keys_, spare_keys_;  // place on a Z curve << 32 | index in `added_`
  std::vector<Node> nodes_;
};

}  // namespace sandtable::sim
