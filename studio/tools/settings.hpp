#pragma once

#include <set>

#include "formats/records/record.hpp"
#include "project/terrain/stroke.hpp"
#include "sim/orders/order.hpp"
#include "sim/scenario/mission_graph.hpp"

namespace sandtable::studio {

enum class ToolKind : std::uint8_t { select, sculpt, paint, road, scatter, place, mark, ruler };
inline constexpr std::size_t tool_count = 8;

// The first eight are project::BrushTool's.
enum class SculptMode : std::uint8_t {
  raise,
  lower,
  smooth,
  flatten,
  set_height,
  terrace,
  noise,
  erode,
  ramp,
};
enum class PaintMode : std::uint8_t { brush, rectangle, fill, replace, pick };
enum class RoadMode : std::uint8_t { road, river };
enum class MarkMode : std::uint8_t { objective, region, route, start };
enum class OverlayKind : std::uint8_t { none, passable, islands, slope, cost, cover, buildable };

// The ground that painting and scattering keep to.
struct GroundLimits {
  bool by_slope = false, by_height = false;
  sim::Percent min_slope{0}, max_slope{40};
  sim::Length min_height{}, max_height = sim::metres(40);

  [[nodiscard]] project::GroundFilter filter() const {
    project::GroundFilter filter;
    if (by_slope) filter = {.min_slope = min_slope, .max_slope = max_slope};
    if (by_height) filter = {min_height, max_height, filter.min_slope, filter.max_slope};
    return filter;
  }
};

// A field of the selected record that the next gesture on the map fills.
struct Picking {
  formats::RecordId record{};
  std::string field;
  bool operator==(const Picking&) const = default;
};

struct PlayOptions {
  sim::Difficulty difficulty = sim::Difficulty::normal;  // these two count when Play starts
  formats::RecordId language{};
  bool bot = false;    // the AI plays the player's team
  bool minds = false;  // what each AI knows and intends is drawn
};

// The choices in the tool panel. The workbench keeps its references pointing at records that exist,
// where there are any.
struct ToolSettings {
  SculptMode sculpt = SculptMode::raise;
  project::Brush sculpt_brush{.radius = sim::metres(48)};
  sim::Length height = sim::metres(10);
  sim::Length terrace_step = sim::metres(6);

  PaintMode paint = PaintMode::brush;
  project::Brush paint_brush{.radius = sim::metres(28), .strength = {100}, .falloff = {40}};
  formats::RecordId surface{};
  GroundLimits limits;

  RoadMode road = RoadMode::road;
  sim::Length road_width = sim::metres(10), river_width = sim::metres(16);
  sim::Length river_depth = sim::metres(3);
  formats::RecordId road_surface{}, river_surface{}, bank_surface{};

  project::Brush scatter_brush{.radius = sim::metres(36), .strength = {70}, .falloff = {50}};
  sim::Length spacing = sim::metres(9);
  std::set<formats::RecordId> scatter_models;

  formats::RecordId placing{};  // a unit type, or a model to place as scenery
  sim::TeamIndex team = 0;
  sim::Angle facing = sim::degrees(90);
  std::int32_t count = 1;
  sim::Formation formation = sim::Formation::box;
  bool snap = false;

  MarkMode mark = MarkMode::objective;
  bool clear_starts = true;
  formats::RecordId traveller{};  // the unit type whose route the ruler measures

  OverlayKind overlay = OverlayKind::none;
  formats::RecordId movement{};    // the class that the overlay is about
  formats::RecordId building{};    // the structure that the buildable overlay is about
  std::optional<Picking> picking;  // it takes the place of the chosen tool
  PlayOptions play;
  bool grid = false, contours = false, ranges = false;

  [[nodiscard]] std::pair<OverlayKind, formats::RecordId> overlay_and_subject() const {
    return {overlay, overlay == OverlayKind::buildable ? building : movement};
  }
};

}  // namespace sandtable::studio
