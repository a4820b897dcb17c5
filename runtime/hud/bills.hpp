#pragma once

#include "runtime/render/scene.hpp"

// What lies behind the figures of the team whose economy a frame shows, a line for each item.
namespace sandtable::runtime {

[[nodiscard]] std::string resource_bill(const Scene& scene, sim::TeamIndex team,
                                        std::size_t resource);
[[nodiscard]] std::string power_bill(const Scene& scene, sim::TeamIndex team);
[[nodiscard]] std::string supply_bill(const Scene& scene, sim::TeamIndex team);

}  // namespace sandtable::runtime
