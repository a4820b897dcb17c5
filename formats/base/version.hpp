#pragma once

#include <string_view>

namespace sandtable::formats {

// From the newest git tag at the time of the build.
[[nodiscard]] std::string_view product_version();

}  // namespace sandtable::formats
