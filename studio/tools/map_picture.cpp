#include "studio/tools/map_picture.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "formats/base/measures.hpp"
#include "formats/link/link.hpp"
#include "project/terrain/field.hpp"

namespace sandtable::studio {
namespace {

using formats::Colour;

Colour mixed(Colour from, Colour to, double share) {
  const auto part = [&](int one, int other) {
    return static_cast<std::uint8_t>(std::lerp(one, other, std::clamp(share, 0.0, 1.0)));
  };
  return {part(from.red, to.red), part(from.green, to.green), part(from.blue, to.blue)};
}

Colour tint_of_height(double share) {
  static constexpr std::array<Colour, 5> tints{
      Colour{86, 128, 82}, {142, 160, 96}, {188, 170, 118}, {152, 128, 108}, {240, 238, 234}};
  const double place = share * (tints.size() - 1);
  const std::size_t band = std::min(static_cast<std::size_t>(place), tints.size() - 2);
  return mixed(tints[band], tints[band + 1], place - static_cast<double>(band));
}

template <class Ground>
sim::Terrain thin_out(const Ground& ground, sim::Cell cells, sim::Length cell_size, int side) {
  const int step = std::max(std::max(cells.x, cells.z) / side, 1);
  sim::Terrain thin = sim::Terrain::flat(std::max(cells.x / step, 1), std::max(cells.z / step, 1),
                                         cell_size * step);
  project::field::each_in(thin.corners(), [&](sim::Cell at) {
    const sim::Cell source{std::min(at.x * step, cells.x), std::min(at.z * step, cells.z)};
    thin.heights[thin.corner_index(at)] = ground.height(source);
    if (thin.cells().contains(at)) thin.surfaces[thin.cell_index(at)] = ground.surface(source);
  });
  return thin;
}

formats::Image draw(const sim::Terrain& terrain, std::span<const Colour> colours,
                    std::optional<sim::Length> water_level, int side) {
  const auto [lowest, highest] = std::ranges::minmax(terrain.heights);
  const double relief = std::max(to_metres(highest - lowest), 1.0);
  const int longest = std::max(terrain.width, terrain.depth);
  formats::Image image{std::max(side * terrain.width / longest, 1),
                       std::max(side * terrain.depth / longest, 1)};
  const double pixel = to_metres(terrain.cell_size) * longest / side;
  const sim::Point slant{terrain.cell_size / 2, terrain.cell_size / 2};
  project::field::each_in({0, 0, image.width, image.height}, [&](sim::Cell place) {
    const sim::Point at{from_metres((place.x + 0.5) * pixel), from_metres((place.z + 0.5) * pixel)};
    const sim::Length height = terrain.height_at(at);
    const sim::SurfaceIndex surface = terrain.surface(terrain.cell_at(at));
    Colour colour = surface < colours.size() ? colours[surface]
                                             : tint_of_height(to_metres(height - lowest) / relief);
    const double rise = to_metres(terrain.height_at(at + slant) - terrain.height_at(at - slant)) /
                        to_metres(terrain.cell_size);
    const double light = rise / (1 + std::abs(rise));
    colour = light > 0 ? mixed(colour, {255, 244, 214}, light * 0.6)
                       : mixed(colour, {16, 24, 44}, -light * 0.9);
    if (water_level > height) {
      colour = mixed({92, 158, 178}, {34, 78, 122}, to_metres(*water_level - height) / 6);
    }
    image.rgba.insert(image.rgba.end(), {colour.red, colour.green, colour.blue, 255});
  });
  return image;
}

}  // namespace

std::vector<Colour> surface_colours(const formats::Content& content) {
  std::vector<Colour> colours(sim::limits::surfaces);
  for (const auto* surface : content.all<formats::Surface>())
    colours[surface->slot] = surface->colour;
  return colours;
}

sim::Terrain thinned(const formats::Content& content, const formats::Map& map, int side) {
  return thin_out(*content.tiles(map.id), map.cells, map.cell_m, side);
}

formats::Image map_picture(const sim::Terrain& terrain, std::span<const Colour> colours,
                           std::optional<sim::Length> water_level, int side) {
  return draw(thin_out(terrain, {terrain.width, terrain.depth}, terrain.cell_size, side), colours,
              water_level, side);
}

formats::Image map_picture(const formats::Content& content, const formats::Map& map, int side) {
  return draw(thinned(content, map, side), surface_colours(content), map.water_level, side);
}

void dot_objects(formats::Image& picture, const formats::Content& content, const formats::Map& map,
                 formats::RecordId mission) {
  const auto* played = content.find<formats::Mission>(mission);
  const auto teams = played ? team_looks(content, *played) : std::vector<formats::TeamLook>{};
  const double scale = picture.width / (to_metres(map.cell_m) * map.cells.x);
  const auto dot = [&](sim::Point at, int radius, Colour colour) {
    const sim::Cell middle{static_cast<int>(to_metres(at.x) * scale),
                           static_cast<int>(to_metres(at.z) * scale)};
    const sim::CellRect area = sim::only(middle).grown(radius);
    project::field::each_in(
        area.clipped({0, 0, picture.width, picture.height}), [&](sim::Cell pixel) {
          std::ranges::copy(
              std::array{colour.red, colour.green, colour.blue},
              &picture.rgba[(std::size_t{1} * pixel.z * picture.width + pixel.x) * 4]);
        });
  };
  const auto colour_of = [&](std::size_t team) {
    return team < teams.size() ? teams[team].colour : formats::usual_team_colour(team);
  };
  for (const auto* start : content.all<formats::Start>(map.id)) {
    dot(start->at, 4, {255, 255, 255});
    dot(start->at, 3, colour_of(start->team));
  }
  for (const auto* unit : content.all<formats::Placement>(mission)) {
    dot(unit->at, 1, colour_of(unit->team));
  }
}

}  // namespace sandtable::studio
