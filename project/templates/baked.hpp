#pragma once

#include <string_view>

namespace sandtable::project {

// The bytes of a template's pack, or none. Its source is written by bake.cpp.
[[nodiscard]] std::string_view baked_template(std::string_view name);

}  // namespace sandtable::project
