#pragma once

#include "runtime/render/scene.hpp"

namespace sandtable::studio {

// Marks what each AI knows and intends: the foes that it remembers, and where its squads are going.
void draw_minds(const formats::Stage& stage, const runtime::Frame& frame, runtime::Marks& marks);

}  // namespace sandtable::studio
