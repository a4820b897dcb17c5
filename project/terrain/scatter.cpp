#include "project/terrain/scatter.hpp"

#include <map>

#include "project/terrain/course.hpp"
#include "project/terrain/field.hpp"
#include "sim/math/geometry.hpp"
#include "sim/math/random.hpp"

namespace sandtable::project {
namespace {

enum class Draw : std::uint8_t { east, south, chance, facing, size };

// The map is a grid of plots `spacing` wide, each with one spot away from its edges.
void gather(const sim::Terrain& terrain, const Scatter& scatter, sim::Length spacing,
            sim::Point centre, std::map<sim::Point, ScatterSpot>& spots) {
  const sim::Point reach{scatter.brush.radius, scatter.brush.radius};
  const sim::Point first = terrain.clamped(centre - reach), last = terrain.clamped(centre + reach);
  const sim::CellRect plots{first.x.raw / spacing.raw, first.z.raw / spacing.raw,
                            last.x.raw / spacing.raw + 1, last.z.raw / spacing.raw + 1};
  field::each_in(plots, [&](sim::Cell plot) {
    const auto draw = [&](Draw purpose, std::int32_t bound) {
      return sim::below(sim::random_bits(scatter.seed, plot.x, plot.z, purpose), bound);
    };
    const auto jittered = [&](std::int32_t index, Draw purpose) {
      return spacing * index + spacing / 8 + sim::Length{draw(purpose, spacing.raw / 4 * 3)};
    };
    const sim::Point at{jittered(plot.x, Draw::east), jittered(plot.z, Draw::south)};
    const std::int64_t share = field::brush_share(scatter.brush, at - centre) *
                               field::share_of(scatter.brush.strength) / field::whole;
    if (draw(Draw::chance, field::whole) >= share || terrain.clamped(at) != at) return;
    if (!scatter.filter.admits(terrain, terrain.cell_at(at))) return;
    spots[at] = {at,
                 {static_cast<std::uint16_t>(draw(Draw::facing, sim::full_turn))},
                 {75 + draw(Draw::size, 51)}};
  });
}

}  // namespace

std::vector<ScatterSpot> scatter_spots(const sim::Terrain& terrain, const Scatter& scatter) {
  // A dab holds at most 256 x 256 plots, however wide the brush.
  const sim::Length spacing =
      std::max({scatter.spacing, scatter.brush.radius / 128, sim::limits::smallest_cell});
  const std::int32_t step = std::max(scatter.brush.radius / 4, spacing / 2).raw;
  std::map<sim::Point, ScatterSpot> spots;
  for (std::size_t end = 0; end < scatter.path.size(); ++end) {
    const sim::Point to = terrain.clamped(scatter.path[end]);
    const sim::Point from = end == 0 ? to : terrain.clamped(scatter.path[end - 1]);
    const std::int32_t dabs = sim::length(to - from).raw / step + 1;
    for (std::int32_t dab = 1; dab <= dabs; ++dab) {
      gather(terrain, scatter, spacing, from + sim::scaled(to - from, dab, dabs), spots);
    }
  }
  std::vector<ScatterSpot> sorted;
  sorted.reserve(spots.size());
  for (const auto& [at, spot] : spots) sorted.push_back(spot);
  return sorted;
}

std::vector<ScatterSpot> street_spots(const sim::Terrain& terrain, const Street& street) {
  const sim::Length spacing = std::max(street.spacing, terrain.cell_size / 4);
  std::vector<sim::Point> points = street.points;
  for (sim::Point& point : points) point = terrain.clamped(point);
  const std::vector<sim::Point> line = curve_through(points, spacing / 2);
  std::vector<ScatterSpot> spots;
  sim::Length ahead = spacing / 2;
  for (std::size_t end = 1; end < line.size(); ++end) {
    const sim::Point run = line[end] - line[end - 1];
    const sim::Length span = sim::length(run);
    for (; ahead < span; ahead += spacing) {
      const sim::Point middle = line[end - 1] + sim::scaled(run, ahead.raw, span.raw);
      for (const sim::Point aside : {sim::Point{-run.z, run.x}, sim::Point{run.z, -run.x}}) {
        const sim::Point at = middle + sim::scaled(aside, street.setback.raw, span.raw);
        if (terrain.clamped(at) == at && street.filter.admits(terrain, terrain.cell_at(at)))
          spots.push_back({at, sim::bearing(middle - at), {100}});
      }
    }
    ahead -= span;
  }
  return spots;
}

}  // namespace sandtable::project
