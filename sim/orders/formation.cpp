#include "sim/orders/formation.hpp"

#include <algorithm>
#include <tuple>

#include "sim/math/geometry.hpp"
#include "sim/scenario/limits.hpp"

namespace sandtable::sim {
namespace {

std::size_t root_rounded_up(std::size_t value) { return square_root(value - 1) + 1; }

std::size_t rank_width(Formation formation, std::size_t count, std::size_t rank) {
  switch (formation) {
    case Formation::box: return root_rounded_up(count);
    case Formation::line: return root_rounded_up(count * 12);
    case Formation::column: return root_rounded_up((count + 11) / 12);
    case Formation::wedge: return 2 * rank + 1;
  }
  return count;
}

std::vector<std::size_t> rank_sizes(Formation formation, std::size_t count) {
  std::vector<std::size_t> sizes;
  for (std::size_t left = count; left > 0; left -= sizes.back()) {
    sizes.push_back(std::min(left, rank_width(formation, count, sizes.size())));
  }
  return sizes;
}

// How far the `index`th of `count` places lies from their middle.
Length off_centre(std::size_t index, std::size_t count, Length spacing) {
  const std::int64_t halves =
      2 * static_cast<std::int64_t>(index) + 1 - static_cast<std::int64_t>(count);
  const std::int64_t limit = limits::map_extent.raw / 2;
  return {static_cast<std::int32_t>(std::clamp(halves * spacing.raw / 2, -limit, limit))};
}

}  // namespace

Length formation_spacing(Length largest_radius) { return largest_radius * 5 / 2 + Length{500}; }

std::vector<Point> formation_points(Formation formation, std::size_t count, Length spacing,
                                    Point centre, Angle facing) {
  const Direction ahead = direction_of(facing);
  const std::vector<std::size_t> sizes = rank_sizes(formation, count);
  std::vector<Point> points;
  points.reserve(count);
  for (std::size_t rank = 0; rank < sizes.size(); ++rank) {
    const Point middle = centre - along(ahead, off_centre(rank, sizes.size(), spacing));
    for (std::size_t file = 0; file < sizes[rank]; ++file) {
      points.push_back(middle + along(right_of(ahead), off_centre(file, sizes[rank], spacing)));
    }
  }
  return points;
}

std::vector<Point> assign_places(Formation formation, std::span<const Point> positions,
                                 Length spacing, Point centre, Angle facing) {
  struct Member {
    Length behind, right;
    std::uint32_t index = 0;
  };
  const Direction ahead = direction_of(facing);
  std::vector<Member> members;
  members.reserve(positions.size());
  for (const Point position : positions) {
    members.push_back({-projected(position - centre, ahead),
                       projected(position - centre, right_of(ahead)),
                       static_cast<std::uint32_t>(members.size())});
  }
  // Among equals the most central goes first, which a mirror image agrees with.
  std::ranges::sort(members, {}, [](const Member& member) {
    return std::tuple(member.behind, std::max(member.right, -member.right), member.index);
  });
  auto rank = members.begin();
  for (const std::size_t size : rank_sizes(formation, members.size())) {
    const auto end = rank + static_cast<std::ptrdiff_t>(size);
    std::ranges::sort(rank, end, {},
                      [](const Member& member) { return std::tuple(member.right, member.index); });
    rank = end;
  }

  const std::vector<Point> points =
      formation_points(formation, members.size(), spacing, centre, facing);
  std::vector<Point> places(members.size());
  for (std::size_t i = 0; i < members.size(); ++i) places[members[i].index] = points[i];
  return places;
}

}  // namespace sandtable::sim
