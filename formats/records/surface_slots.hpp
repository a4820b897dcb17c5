#pragma once

#include "formats/records/content.hpp"

namespace sandtable::formats {

// The lowest that no surface has; the last, if all are taken.
[[nodiscard]] sim::SurfaceIndex free_slot(const Content& content);

}  // namespace sandtable::formats
