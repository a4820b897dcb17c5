#include "project/edits/layers.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

namespace sandtable::project {
namespace {

using formats::Spot;
using Indices = std::vector<std::size_t>;

class Layering {
 public:
  Layering(std::span<CanvasBox> boxes, std::span<const Arrow> arrows)
      : boxes_(boxes), before_(boxes.size()), after_(boxes.size()), layer_(boxes.size()) {
    for (const Arrow arrow : arrows) {
      if (arrow.from == arrow.to) continue;
      after_[arrow.from].push_back(arrow.to);
      before_[arrow.to].push_back(arrow.from);
    }
    assign_layers();
  }

  // The sets of boxes that arrows join, each in order.
  [[nodiscard]] std::vector<Indices> islands() const {
    std::vector<Indices> all;
    std::vector<bool> seen(boxes_.size());
    for (std::size_t first = 0; first < boxes_.size(); ++first) {
      if (seen[first]) continue;
      seen[first] = true;
      Indices& island = all.emplace_back(1, first);
      for (std::size_t done = 0; done < island.size(); ++done) {
        for (const Indices* neighbours : {&before_[island[done]], &after_[island[done]]}) {
          for (const std::size_t next : *neighbours) {
            if (!seen[next]) island.push_back(next);
            seen[next] = true;
          }
        }
      }
      std::ranges::sort(island);
    }
    return all;
  }

  // Each box comes as near as it can to the level of those that lead to it.
  Spot place(const Indices& island) {
    std::map<std::size_t, Indices> layers;
    for (const std::size_t box : island) layers[layer_[box]].push_back(box);
    Spot size{-card_gap.x, 0};
    for (const auto& [layer, members] : layers) {
      std::vector<std::pair<std::int32_t, std::size_t>> column;
      for (const std::size_t box : members) column.emplace_back(wanted_level(box), box);
      std::ranges::sort(column);
      const std::int32_t left = size.x + card_gap.x;
      std::int32_t free = 0;
      for (const auto& [wanted, index] : column) {
        CanvasBox& box = boxes_[index];
        box.corner = {left, wanted == anywhere ? free : std::max(free, wanted)};
        free = box.corner.y + box.size.y + card_gap.y;
        size = {std::max(size.x, left + box.size.x), std::max(size.y, free - card_gap.y)};
      }
    }
    return size;
  }

 private:
  static constexpr std::int32_t anywhere = std::numeric_limits<std::int32_t>::max();

  // An order in which only arrows that close a cycle point backwards.
  [[nodiscard]] Indices flow_order() const {
    Indices finished;
    std::vector<bool> seen(boxes_.size());
    for (const bool only_sources : {true, false}) {
      for (std::size_t root = 0; root < boxes_.size(); ++root) {
        if (seen[root] || (only_sources && !before_[root].empty())) continue;
        seen[root] = true;
        std::vector<std::pair<std::size_t, std::size_t>> path{{root, 0}};  // box, and arrows taken
        while (!path.empty()) {
          const auto [box, taken] = path.back();
          ++path.back().second;
          if (taken == after_[box].size()) {
            finished.push_back(box);
            path.pop_back();
          } else if (const std::size_t next = after_[box][taken]; !seen[next]) {
            seen[next] = true;
            path.emplace_back(next, 0);
          }
        }
      }
    }
    std::ranges::reverse(finished);
    return finished;
  }

  void assign_layers() {
    std::vector<bool> settled(boxes_.size());
    for (const std::size_t box : flow_order()) {
      settled[box] = true;
      for (const std::size_t next : after_[box]) {
        if (!settled[next]) layer_[next] = std::max(layer_[next], layer_[box] + 1);
      }
    }
    // What nothing leads to stands just before what it leads to.
    for (std::size_t box = 0; box < boxes_.size(); ++box) {
      if (!before_[box].empty() || after_[box].empty()) continue;
      layer_[box] = layer_[std::ranges::min(after_[box], {},
                                            [&](std::size_t next) { return layer_[next]; })] -
                    1;
    }
  }

  [[nodiscard]] std::int32_t wanted_level(std::size_t box) const {
    std::int64_t sum = 0, count = 0;
    for (const std::size_t earlier : before_[box]) {
      if (layer_[earlier] >= layer_[box]) continue;
      sum += boxes_[earlier].corner.y;
      ++count;
    }
    return count > 0 ? static_cast<std::int32_t>(sum / count) : anywhere;
  }

  std::span<CanvasBox> boxes_;
  std::vector<Indices> before_, after_;
  Indices layer_;
};

}  // namespace

Spot arrange_in_layers(std::span<CanvasBox> boxes, std::span<const Arrow> arrows) {
  constexpr double least_height = 1200;
  Layering layering(boxes, arrows);
  const std::vector<Indices> islands = layering.islands();
  std::vector<Spot> sizes;
  double area = 0;
  for (const Indices& island : islands) {
    const Spot size = sizes.emplace_back(layering.place(island));
    area += static_cast<double>(size.x + card_gap.x) * (size.y + card_gap.y);
  }
  // The islands fill columns, so that the whole is about the shape of a screen.
  const double height = std::max(least_height, std::sqrt(area * 2 / 3));
  Spot whole, next;
  for (std::size_t index = 0; index < islands.size(); ++index) {
    if (next.y > 0 && next.y + sizes[index].y > height) next = {whole.x + card_gap.x, 0};
    for (const std::size_t box : islands[index]) {
      boxes[box].corner = {boxes[box].corner.x + next.x, boxes[box].corner.y + next.y};
    }
    whole = {std::max(whole.x, next.x + sizes[index].x),
             std::max(whole.y, next.y + sizes[index].y)};
    next.y += sizes[index].y + card_gap.y;
  }
  return whole;
}

}  // namespace sandtable::project
