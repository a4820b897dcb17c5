#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "formats/base/bytes.hpp"

namespace sandtable::project {

// Every model that can be generated: units and buildings in each style, scenery, sets and actors.
[[nodiscard]] std::vector<std::string_view> art_names();

// A GLB in metres, standing on y = 0 with its nose along +z. Every compiler gives the same bytes.
[[nodiscard]] std::optional<Bytes> generate_art(std::string_view name);

}  // namespace sandtable::project
