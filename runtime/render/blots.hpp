#pragma once

#include "formats/image/image.hpp"

namespace sandtable::runtime {

// Two by two forms for shaders/sprite.frag. The channels are a puff's thickness, its shading, a
// scorch mark and wheel ruts.
[[nodiscard]] formats::Image blot_patterns();

}  // namespace sandtable::runtime
