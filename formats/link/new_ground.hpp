#pragma once

#include "formats/link/link.hpp"
#include "sim/mapgen/generate.hpp"

// How a generated map meets a project's rules: by the names of surfaces and models.
namespace sandtable::formats {

[[nodiscard]] std::string_view surface_name(sim::Ground ground);
// Of the village's `index`th house.
[[nodiscard]] std::string_view house_model_name(std::size_t index);
// Lays the surface `stone` under each house, if the project has it.
void wall_houses(const Content& content, std::span<const sim::HouseSite> houses,
                 sim::Terrain& terrain);

// Gives `linked` the ground, water and props of a map that regenerates. The map's own scenery
// moves to cells of the surfaces that it stood on.
[[nodiscard]] Result<> link_new_ground(const Content& content, const Map& map, std::uint64_t seed,
                                       LinkedRules& linked);

}  // namespace sandtable::formats
