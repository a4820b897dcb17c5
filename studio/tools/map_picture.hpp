#pragma once

#include <optional>
#include <span>

#include "formats/image/image.hpp"
#include "formats/records/content.hpp"
#include "formats/records/records.hpp"

namespace sandtable::studio {

// The colour of each surface, by slot.
[[nodiscard]] std::vector<formats::Colour> surface_colours(const formats::Content& content);

// Every so many corners of a map, as a terrain of about `side` cells along its longer side.
[[nodiscard]] sim::Terrain thinned(const formats::Content& content, const formats::Map& map,
                                   int side);

// The ground from above, lit from the north-west and `side` pixels along its longer side. With no
// colours it is tinted by height. It takes time in proportion to the picture, not the map.
[[nodiscard]] formats::Image map_picture(const sim::Terrain& terrain,
                                         std::span<const formats::Colour> colours,
                                         std::optional<sim::Length> water_level, int side);

[[nodiscard]] formats::Image map_picture(const formats::Content& content, const formats::Map& map,
                                         int side);

// Marks a map's starts, and the units of `mission` if it is one, in their teams' colours.
void dot_objects(formats::Image& picture, const formats::Content& content, const formats::Map& map,
                 formats::RecordId mission);

}  // namespace sandtable::studio
