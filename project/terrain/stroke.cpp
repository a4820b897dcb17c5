#include "project/terrain/stroke.hpp"

#include <array>

#include "project/terrain/field.hpp"
#include "sim/math/geometry.hpp"

namespace sandtable::project {
namespace {

using field::blend;
using field::Patch;
using field::whole;

// A brush reaches at least the corners of the cell that it is over.
Brush usable(Brush brush, const sim::Terrain& terrain) {
  brush.radius = std::clamp(brush.radius, terrain.cell_size * 3 / 4, sim::limits::map_extent);
  return brush;
}

sim::CellRect cells_under(const sim::Terrain& terrain, sim::Point at, sim::Length radius) {
  const sim::Cell first = terrain.cell_at(at - sim::Point{radius, radius});
  const sim::Cell last = terrain.cell_at(at + sim::Point{radius, radius});
  return {first.x, first.z, last.x + 1, last.z + 1};
}

// Gives each corner under the brush and its images the height `shape(corner, share)`. Where images
// overlap the greater share counts, once. No corner is written until all have been read, so the
// order of the images cannot break the symmetry.
template <class Shape>
void sculpt(sim::Terrain& terrain, const Images& images, const Brush& brush, sim::Point at,
            Touched& touched, Shape shape) {
  const sim::CellRect grid = terrain.corners();
  const sim::CellRect cells = cells_under(terrain, at, brush.radius);
  Patch shares({cells.x0, cells.z0, cells.x1 + 1, cells.z1 + 1});
  field::each_in(shares.area(), [&](sim::Cell corner) {
    shares[corner] = static_cast<std::int32_t>(
        field::brush_share(brush, field::corner_point(terrain, corner) - at));
  });

  std::vector<std::pair<std::size_t, sim::Length>> results;
  results.reserve(std::size_t{1} * shares.area().width() * shares.area().depth() * images.count());
  field::each_in(shares.area(), [&](sim::Cell corner) {
    std::int32_t share = shares[corner];
    if (share == 0) return;
    std::array copies{corner, corner, corner, corner};
    for (int image = 1; image < images.count(); ++image) {
      copies[image] = images.cell(corner, image, grid);
      if (shares.area().contains(copies[image])) share = std::max(share, shares[copies[image]]);
    }
    for (const sim::Cell copy : std::span(copies).first(images.count())) {
      results.emplace_back(terrain.corner_index(copy), field::held_height(shape(copy, share)));
    }
  });
  for (const auto& [index, height] : results) terrain.heights[index] = height;
  field::touch_images(touched, terrain, images, field::cells_around(terrain, shares.area()));
}

// The eight corners `reach` away; off the map, the nearest ones on it.
std::array<std::int64_t, 8> ring(const sim::Terrain& terrain, sim::Cell at, std::int32_t reach) {
  const std::int32_t west = std::max(at.x - reach, 0), east = std::min(at.x + reach, terrain.width);
  const std::int32_t north = std::max(at.z - reach, 0);
  const std::int32_t south = std::min(at.z + reach, terrain.depth);
  const auto height = [&](std::int32_t x, std::int32_t z) { return terrain.height({x, z}).raw; };
  return {height(west, at.z),  height(east, at.z),  height(at.x, north), height(at.x, south),
          height(west, north), height(east, north), height(west, south), height(east, south)};
}

// A wide brush also looks further out, or it would only take the grit off.
std::int64_t smoothed(const sim::Terrain& terrain, sim::Cell at, std::int32_t radius_cells) {
  std::int64_t sum = 0;
  for (const std::int32_t reach : {1, std::max(radius_cells / 6, 2)}) {
    for (const std::int64_t height : ring(terrain, at, reach)) sum += height;
  }
  return (sum + 2 * std::int64_t{terrain.height(at).raw}) / 18;
}

// Loose ground slides from slopes that are too steep to hold it, and water cuts where the ground is
// already hollow across a slope, which deepens creases into gullies.
std::int64_t eroded(const sim::Terrain& terrain, sim::Cell at, std::int64_t softness) {
  const std::int64_t own = terrain.height(at).raw;
  const std::int64_t holds = terrain.cell_size.raw / 2;
  std::int64_t slid = 0, fall = 0, hollow = 0;
  for (const std::int64_t other : ring(terrain, at, 1)) {
    slid += other - own - std::clamp(other - own, -holds, holds);
    fall = std::max(fall, own - other);
  }
  for (const std::int64_t other : ring(terrain, at, 3)) hollow += other - own;
  const std::int64_t flow = std::clamp(softness + hollow * whole / (16 * holds), {}, whole);
  return own + slid / 10 - std::min(fall, holds) * flow / (2 * whole);
}

// Level treads, with the rise between them kept to a quarter of each step.
std::int64_t terraced(std::int64_t height, std::int64_t step) {
  const std::int64_t above = (height % step + step) % step;
  const std::int64_t rise = field::eased((above * whole / step - whole * 3 / 8) * 4);
  return blend(height - above, height - above + step, rise);
}

void paint_dab(sim::Terrain& terrain, const Images& images, const Stroke& stroke,
               const Brush& brush, sim::Point at, Touched& touched) {
  const sim::CellRect cells = cells_under(terrain, at, brush.radius);
  const std::int64_t strength = field::share_of(brush.strength);
  field::each_in(cells, [&](sim::Cell cell) {
    const std::int64_t share =
        field::brush_share(brush, terrain.centre_of(cell) - at) * strength / whole;
    if (share == 0) return;
    if (share == whole || share > field::noise(stroke.seed, images, terrain.cells(), cell, 5)) {
      field::paint_images(terrain, images, cell, stroke.paint);
    }
  });
  field::touch_images(touched, terrain, images, cells);
}

void dab(sim::Terrain& terrain, const Images& images, const Stroke& stroke,
         sim::Length start_height, sim::Point at, Touched& touched) {
  const Brush brush = usable(stroke.brush, terrain);
  const std::int64_t strength = field::share_of(brush.strength);
  const std::int32_t radius_cells = brush.radius.raw / terrain.cell_size.raw;
  // The lift grows with the brush, so one pass makes the same slopes at any size.
  const std::int64_t lift = brush.radius.raw / 12;
  const auto towards = [&](auto goal) {
    sculpt(terrain, images, brush, at, touched, [&](sim::Cell corner, std::int64_t share) {
      const std::int64_t own = terrain.height(corner).raw;
      return blend(own, goal(corner, own), share * strength / whole);
    });
  };
  const auto noise_at = [&](sim::Cell corner, std::int32_t wavelength) {
    return field::noise(stroke.seed, images, terrain.corners(), corner, wavelength);
  };
  using Height = std::int64_t;
  switch (stroke.tool) {
    case BrushTool::raise: return towards([&](sim::Cell, Height own) { return own + lift; });
    case BrushTool::lower: return towards([&](sim::Cell, Height own) { return own - lift; });
    case BrushTool::smooth:
      return towards(
          [&](sim::Cell corner, Height) { return smoothed(terrain, corner, radius_cells); });
    case BrushTool::flatten: return towards([&](sim::Cell, Height) { return start_height.raw; });
    case BrushTool::set_height:
      return towards([&](sim::Cell, Height) { return stroke.height.raw; });
    case BrushTool::terrace:
      return towards(
          [&](sim::Cell, Height own) { return terraced(own, std::max(stroke.height.raw, 1)); });
    case BrushTool::noise:
      return towards([&](sim::Cell corner, Height own) {
        return own + lift * (noise_at(corner, std::max(radius_cells / 2, 3)) - whole / 2) / whole;
      });
    case BrushTool::erode:
      return towards([&](sim::Cell corner, Height) {
        return eroded(terrain, corner, noise_at(corner, 7) - whole / 3);
      });
    case BrushTool::paint: return paint_dab(terrain, images, stroke, brush, at, touched);
  }
}

// Ground off the map by more than the brush's radius cannot matter, and nearer points keep the
// number of dabs and the arithmetic bounded.
sim::Point near_map(const sim::Terrain& terrain, sim::Point at, sim::Length radius) {
  const sim::Length margin = std::min(radius, sim::limits::map_extent / 16) + terrain.cell_size / 4;
  return {std::clamp(at.x, -margin, terrain.extent().x + margin),
          std::clamp(at.z, -margin, terrain.extent().z + margin)};
}

}  // namespace

LiveStroke::LiveStroke(Stroke settings, Symmetry symmetry)
    : stroke_(std::move(settings)), symmetry_(symmetry) {
  stroke_.path.clear();
}

Touched LiveStroke::extend(sim::Terrain& terrain, sim::Point to) {
  const Images images(symmetry_, terrain);
  const sim::Length radius = usable(stroke_.brush, terrain).radius;
  to = near_map(terrain, to, radius);
  if (stroke_.path.empty()) start_height_ = terrain.height_at(to);
  const sim::Point from = stroke_.path.empty() ? to : stroke_.path.back();
  stroke_.path.push_back(to);

  Touched touched;
  if (from == to) {
    dab(terrain, images, stroke_, start_height_, to, touched);
    return touched;
  }
  const std::int64_t spacing = radius.raw / 4;
  const std::int64_t distance = sim::length(to - from).raw;
  for (std::int64_t along = spacing - since_dab_; along <= distance; along += spacing) {
    const sim::Point at = from + sim::scaled(to - from, along, distance);
    dab(terrain, images, stroke_, start_height_, at, touched);
  }
  since_dab_ = (since_dab_ + distance) % spacing;
  return touched;
}

Touched apply_stroke(sim::Terrain& terrain, const Stroke& stroke, Symmetry symmetry) {
  LiveStroke live(stroke, symmetry);
  Touched touched;
  for (const sim::Point point : stroke.path) {
    for (const sim::CellRect area : live.extend(terrain, point)) field::touch(touched, area);
  }
  return touched;
}

Touched raise_mound(sim::Terrain& terrain, sim::Point at, sim::Length radius, sim::Length by,
                    Symmetry symmetry) {
  const Brush brush = usable({.radius = radius, .falloff = {100}}, terrain);
  at = near_map(terrain, at, brush.radius);
  const sim::Length half = terrain.cell_size / 2;
  const auto nearest = [&](sim::Length along) {
    return terrain.cell_size * ((along + half).raw / terrain.cell_size.raw);
  };
  const std::int64_t peak = std::max<std::int64_t>(
      field::brush_share(brush, sim::Point{nearest(at.x), nearest(at.z)} - at), 1);
  Touched touched;
  sculpt(terrain, Images(symmetry, terrain), brush, at, touched,
         [&](sim::Cell corner, std::int64_t share) {
           return terrain.height(corner).raw + by.raw * std::min(share, peak) / peak;
         });
  return touched;
}

}  // namespace sandtable::project
