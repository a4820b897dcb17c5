#include "runtime/match/flat_map.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "formats/image/image.hpp"
#include "sim/math/geometry.hpp"
#include "sim/scenario/ground_rules.hpp"

namespace sandtable::runtime {
namespace {

using formats::Colour;

constexpr sim::Ticks trail_period{10};
constexpr std::size_t most_strides = 4'000'000;
constexpr std::uint8_t stuck_seconds = 10;

constexpr Colour backdrop{24, 27, 32};
constexpr Colour ink{16, 16, 20};
constexpr Colour route_colour{255, 255, 255};
constexpr Colour stuck_colour{255, 0, 220};
constexpr Colour objective_colour{255, 214, 90};

class Sheet {
 public:
  explicit Sheet(const FlatView& view)
      : image_{view.width, view.height, Bytes(std::size_t{4} * view.width * view.height, 255)} {
    const sim::Point size = view.south_east - view.north_west;
    scale_ = std::min(view.width / static_cast<double>(size.x.raw),
                      view.height / static_cast<double>(size.z.raw));
    left_ = view.north_west.x.raw + size.x.raw / 2.0 - view.width / 2.0 / scale_;
    top_ = view.north_west.z.raw + size.z.raw / 2.0 - view.height / 2.0 / scale_;
  }

  [[nodiscard]] const formats::Image& image() const { return image_; }

  template <class ColourAt>
  void fill(sim::Point extent, ColourAt colour_at) {
    for (int y = 0; y < image_.height; ++y) {
      for (int x = 0; x < image_.width; ++x) {
        const double east = left_ + (x + 0.5) / scale_;
        const double south = top_ + (y + 0.5) / scale_;
        const bool inside = east >= 0 && south >= 0 && east < extent.x.raw && south < extent.z.raw;
        blend(x, y,
              inside ? colour_at(sim::Point{{static_cast<std::int32_t>(east)},
                                            {static_cast<std::int32_t>(south)}})
                     : backdrop,
              1);
      }
    }
  }

  void line(sim::Point from, sim::Point to, Colour colour, double opacity) {
    const double x = x_of(from);
    const double y = y_of(from);
    const double across = x_of(to) - x;
    const double down = y_of(to) - y;
    const int steps = static_cast<int>(std::min(std::hypot(across, down), 1e5)) + 1;
    for (int step = 0; step < steps; ++step) {
      blend(std::floor(x + across * step / steps), std::floor(y + down * step / steps), colour,
            opacity);
    }
  }

  // A disc, or a ring `thickness` pixels wide; `extra` pixels wider than `radius`.
  void circle(sim::Point centre, sim::Length radius, double extra, Colour colour,
              double thickness = 1e9) {
    const double x = x_of(centre);
    const double y = y_of(centre);
    const double outer = std::max(radius.raw * scale_, 1.0) + extra;
    for_each_pixel(x - outer - 1, y - outer - 1, x + outer + 1, y + outer + 1, [&](int u, int v) {
      const double depth = outer - std::hypot(u + 0.5 - x, v + 0.5 - y);
      blend(u, v, colour, std::clamp(std::min(depth, thickness - depth) + 0.5, 0.0, 1.0));
    });
  }

  void box(sim::Point north_west, sim::Point south_east, Colour colour) {
    for_each_pixel(x_of(north_west), y_of(north_west), x_of(south_east) + 0.5,
                   y_of(south_east) + 0.5, [&](int x, int y) { blend(x, y, colour, 1); });
  }

 private:
  [[nodiscard]] double x_of(sim::Point point) const { return (point.x.raw - left_) * scale_; }
  [[nodiscard]] double y_of(sim::Point point) const { return (point.z.raw - top_) * scale_; }

  template <class Visit>
  void for_each_pixel(double left, double top, double right, double bottom, Visit visit) const {
    const auto held = [](double value, int limit) {
      return static_cast<int>(std::clamp<double>(value, 0, limit));
    };
    for (int y = held(top, image_.height); y < held(bottom, image_.height); ++y) {
      for (int x = held(left, image_.width); x < held(right, image_.width); ++x) visit(x, y);
    }
  }

  void blend(double x, double y, Colour colour, double opacity) {
    if (x < 0 || y < 0 || x >= image_.width || y >= image_.height) return;
    std::uint8_t* pixel = &image_.rgba[static_cast<std::size_t>(y * image_.width + x) * 4];
    for (const std::uint8_t channel : {colour.red, colour.green, colour.blue}) {
      *pixel = static_cast<std::uint8_t>(std::lround(*pixel + (channel - *pixel) * opacity));
      ++pixel;
    }
  }

  formats::Image image_;
  double scale_ = 1;  // pixels a millimetre
  double left_ = 0, top_ = 0;
};

// Dimmed so that units stand out, and lit from the north-west.
Colour ground_colour(const formats::Stage& stage, const std::vector<sim::SurfaceIndex>& surfaces,
                     sim::Point at) {
  const sim::Terrain& terrain = *stage.scenario->terrain;
  const sim::Cell cell = terrain.cell_at(at);
  const Colour base = stage.surfaces[surfaces[terrain.cell_index(cell)]].colour;
  const double rise = (terrain.height({cell.x + 1, cell.z + 1}) - terrain.height(cell)).raw;
  const double light = 0.68 + std::clamp(0.35 * rise / terrain.cell_size.raw, -0.3, 0.3);
  const auto lit = [light](std::uint8_t value) { return static_cast<std::uint8_t>(value * light); };
  return {lit(base.red), lit(base.green), lit(base.blue)};
}

void draw_routes(Sheet& sheet, const sim::Simulation& simulation) {
  const sim::Units& units = simulation.state().units;
  const double opacity = std::clamp(30.0 / static_cast<double>(simulation.alive() + 1), 0.03, 0.6);
  for (sim::Row row = 0; row < units.rows(); ++row) {
    sim::Point from = units.position[row];
    for (const sim::Point to : simulation.way_ahead(row))
      sheet.line(std::exchange(from, to), to, route_colour, opacity);
  }
}

void draw_units(Sheet& sheet, const formats::Stage& stage, const sim::Units& units) {
  const sim::Terrain& terrain = *stage.scenario->terrain;
  for (sim::Row row = 0; row < units.rows(); ++row) {
    if (!units.alive(row)) continue;
    const sim::UnitRules& type = stage.scenario->types[units.type[row]];
    const Colour colour = stage.teams[units.team[row]].colour;
    const sim::Point at = units.position[row];
    if (type.structure) {
      const sim::CellRect cells = sim::footprint(terrain, type, at);
      const sim::Length size = terrain.cell_size;
      sheet.box({size * cells.x0, size * cells.z0}, {size * cells.x1, size * cells.z1}, colour);
      continue;
    }
    sheet.circle(at, type.radius, 0.5, ink);
    sheet.circle(at, type.radius, 0, colour);
    sheet.line(at, at + sim::along(sim::direction_of(units.heading[row]), type.radius), ink, 0.5);
    if (is_stuck(units, row)) sheet.circle(at, type.radius, 3, stuck_colour, 1.5);
  }
}

}  // namespace

void Trails::note(const sim::Simulation& simulation) {
  if (!ids_.empty() && simulation.tick().raw % trail_period.raw != 0) return;
  const sim::Units& units = simulation.state().units;
  for (sim::Row row = 0; row < std::min<std::size_t>(ids_.size(), units.rows()); ++row) {
    if (units.alive(row) && units.id[row] == ids_[row] && units.position[row] != positions_[row]) {
      strides_.push_back(
          {simulation.tick(), positions_[row], units.position[row], units.team[row]});
    }
  }
  if (strides_.size() > most_strides)
    strides_.erase(strides_.begin(), strides_.end() - most_strides / 2);
  ids_ = units.id;
  positions_ = units.position;
}

void Trails::rewind(const sim::Simulation& simulation) {
  std::erase_if(strides_, [&](const Stride& stride) { return stride.tick > simulation.tick(); });
  ids_.clear();
}

bool is_stuck(const sim::Units& units, sim::Row row) {
  return units.stalled_seconds[row] >= stuck_seconds;
}

formats::Image draw_ground(const formats::Stage& stage, int longest_side) {
  const sim::Terrain& terrain = *stage.scenario->terrain;
  const int cells = std::max(terrain.width, terrain.depth);
  Sheet sheet({{},
               terrain.extent(),
               std::max(1, longest_side * terrain.width / cells),
               std::max(1, longest_side * terrain.depth / cells)});
  sheet.fill(terrain.extent(),
             [&](sim::Point at) { return ground_colour(stage, terrain.surfaces, at); });
  return sheet.image();
}

Result<Bytes> draw_flat_map(const formats::Stage& stage, const sim::Simulation& simulation,
                            const Trails& trails, const FlatView& view) {
  if (view.south_east.x <= view.north_west.x || view.south_east.z <= view.north_west.z) {
    return fail("the area to draw is empty: give its north-west corner, then its south-east");
  }
  const sim::Terrain& terrain = *stage.scenario->terrain;
  Sheet sheet(view);
  sheet.fill(terrain.extent(),
             [&](sim::Point at) { return ground_colour(stage, simulation.surfaces(), at); });
  for (const Trails::Stride& stride : trails.strides()) {
    sheet.line(stride.from, stride.to, stage.teams[stride.team].colour, 0.2);
  }
  draw_routes(sheet, simulation);
  const sim::MissionGraph& graph = stage.scenario->graph;
  for (const sim::NodeIndex objective : simulation.objectives()) {
    if (const std::optional<sim::RegionIndex> region = graph.nodes[objective].region)
      sheet.circle(graph.regions[*region].centre, graph.regions[*region].radius, 0,
                   objective_colour, 2);
  }
  draw_units(sheet, stage, simulation.state().units);
  return formats::encode_png(sheet.image());
}

}  // namespace sandtable::runtime
