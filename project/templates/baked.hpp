#pragma once

#include <string_view>

namespace sandtable::project {

// The pack that bake.cpp made of a known template.
[[nodiscard]] std::string_view baked_template(std::string_view name);

}  // namespace sandtable::project
