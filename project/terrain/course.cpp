#include "project/terrain/course.hpp"

#include <unordered_map>
#include <utility>

#include "project/terrain/field.hpp"
#include "sim/math/geometry.hpp"

namespace sandtable::project {
namespace {

using field::blend;
using field::whole;

// One coordinate of the curve between `start` and `end`, at `share` of the way.
sim::Length catmull_rom(sim::Length before, sim::Length start, sim::Length end, sim::Length after,
                        std::int64_t share) {
  const std::int64_t p0 = before.raw, p1 = start.raw, p2 = end.raw, p3 = after.raw;
  std::int64_t sum = (3 * (p1 - p2) + p3 - p0) * share / whole;
  sum = (sum + 2 * p0 - 5 * p1 + 4 * p2 - p3) * share / whole;
  sum = (sum + p2 - p0) * share / whole;
  return {static_cast<std::int32_t>(p1 + sum / 2)};
}

void even_out(std::vector<std::int64_t>& profile, int passes) {
  for (int pass = 0; pass < passes; ++pass) {
    std::int64_t before = profile.front();
    for (std::size_t at = 1; at + 1 < profile.size(); ++at) {
      before = std::exchange(profile[at], (before + 2 * profile[at] + profile[at + 1]) / 4);
    }
  }
}

// The height of the strip at each point of `line`.
std::vector<std::int64_t> profile_of(const sim::Terrain& terrain, const Course& course,
                                     std::span<const sim::Point> line) {
  std::vector<std::int64_t> profile, travelled;
  for (std::size_t at = 0; at < line.size(); ++at) {
    profile.push_back(terrain.height_at(line[at]).raw);
    travelled.push_back(at == 0 ? 0 : travelled.back() + sim::length(line[at] - line[at - 1]).raw);
  }
  const std::int64_t first = profile.front(), last = profile.back();
  if (course.kind == CourseKind::ramp) {
    for (std::size_t at = 0; at < line.size(); ++at) {
      profile[at] = blend(first, last, travelled[at] * whole / (travelled.back() + 1));
    }
    return profile;
  }
  if (course.kind == CourseKind::river) {
    std::int64_t lowest = std::max(first, last);
    for (std::size_t step = 0; step < line.size(); ++step) {
      std::int64_t& height = profile[first >= last ? step : line.size() - 1 - step];
      lowest = std::min(lowest, height);
      height = lowest - course.depth.raw;
    }
  }
  even_out(profile, 24);
  return profile;
}

// How near a cell or corner is to the strip's middle, and the strip's height there. The lesser of
// two wins, in whatever order they are found.
struct Nearest {
  std::int64_t distance = 0, height = 0;
  auto operator<=>(const Nearest&) const = default;
};
using Reached = std::unordered_map<std::size_t, Nearest>;

Nearest nearest_on(sim::Point from, sim::Point to, std::int64_t from_height, std::int64_t to_height,
                   sim::Point at) {
  const sim::Point run = to - from, offset = at - from;
  const std::int64_t span = std::max(sim::length(run).raw, 1);
  const std::int64_t dot =
      std::int64_t{run.x.raw} * offset.x.raw + std::int64_t{run.z.raw} * offset.z.raw;
  const std::int64_t along = std::clamp<std::int64_t>(dot / span, 0, span);
  return {sim::length(offset - sim::scaled(run, along, span)).raw,
          blend(from_height, to_height, along * whole / span)};
}

// Every cell or corner of `grid` within `reach` of the line or its images, by index in the grid.
Reached reached_by(const sim::Terrain& terrain, const Images& images, sim::CellRect grid,
                   std::span<const sim::Point> line, std::span<const std::int64_t> profile,
                   sim::Length reach, Touched& touched) {
  const bool of_cells = grid == terrain.cells();
  Reached reached;
  for (std::size_t end = 1; end < line.size(); ++end) {
    const sim::Cell from = terrain.cell_at(line[end - 1]), to = terrain.cell_at(line[end]);
    const sim::CellRect area =
        field::joined({from.x, from.z, from.x + 1, from.z + 1}, {to.x, to.z, to.x + 1, to.z + 1})
            .grown(reach.raw / terrain.cell_size.raw + 2);
    field::touch_images(touched, terrain, images, area.clipped(terrain.cells()));
    field::each_in(area.clipped(grid), [&](sim::Cell cell) {
      const sim::Point at = of_cells ? terrain.centre_of(cell) : field::corner_point(terrain, cell);
      const Nearest near = nearest_on(line[end - 1], line[end], profile[end - 1], profile[end], at);
      if (near.distance > reach.raw) return;
      for (int image = 0; image < images.count(); ++image) {
        const sim::Cell copy = images.cell(cell, image, grid);
        const std::size_t index = static_cast<std::size_t>(copy.z) * grid.width() + copy.x;
        Nearest& known = reached.try_emplace(index, near).first->second;
        known = std::min(known, near);
      }
    });
  }
  return reached;
}

}  // namespace

std::vector<sim::Point> curve_through(std::span<const sim::Point> points, sim::Length step) {
  std::vector<sim::Point> line;
  for (std::size_t end = 1; end < points.size(); ++end) {
    const sim::Point before = points[std::max<std::size_t>(end, 2) - 2], from = points[end - 1];
    const sim::Point to = points[end], after = points[std::min(end + 1, points.size() - 1)];
    const std::int64_t pieces = sim::length(to - from).raw / std::max(step.raw, 1) + 1;
    for (std::int64_t piece = 0; piece < pieces; ++piece) {
      const std::int64_t share = piece * whole / pieces;
      line.push_back({catmull_rom(before.x, from.x, to.x, after.x, share),
                      catmull_rom(before.z, from.z, to.z, after.z, share)});
    }
  }
  if (!points.empty()) line.push_back(points.back());
  return line;
}

Touched apply_course(sim::Terrain& terrain, const Course& course, Symmetry symmetry) {
  if (course.points.size() < 2) return {};
  const Images images(symmetry, terrain);
  const sim::Length widest = std::max(terrain.extent().x, terrain.extent().z) / 4;
  // Any narrower, and a diagonal strip's cells would meet only at their corners.
  const sim::Length half = std::max(std::min(course.width / 2, widest), terrain.cell_size * 3 / 4);
  const sim::Length verge = std::clamp(course.verge, sim::Length{1}, widest);
  std::vector<sim::Point> points = course.points;
  for (sim::Point& point : points) point = terrain.clamped(point);
  const auto line = curve_through(points, std::max(terrain.cell_size * 2, (half + verge) / 4));
  const auto profile = profile_of(terrain, course, line);

  Touched touched;
  for (const auto& [index, near] :
       reached_by(terrain, images, terrain.corners(), line, profile, half + verge, touched)) {
    const std::int64_t own = terrain.heights[index].raw;
    const std::int64_t goal =
        course.kind == CourseKind::river ? std::min(own, near.height) : near.height;
    const std::int64_t share = field::eased(whole - (near.distance - half.raw) * whole / verge.raw);
    terrain.heights[index] = field::held_height(blend(own, goal, share));
  }
  const sim::Length edge = half + std::max(terrain.cell_size, half / 2);
  for (const auto& [index, near] :
       reached_by(terrain, images, terrain.cells(), line, profile, edge, touched)) {
    const auto& surface = near.distance <= half.raw ? course.surface : course.edge_surface;
    sim::SurfaceIndex& own = terrain.surfaces[index];
    // Where a strip joins another of its kind, its edge must not cut across that one.
    if (surface && own != course.surface) own = *surface;
  }
  return touched;
}

}  // namespace sandtable::project
