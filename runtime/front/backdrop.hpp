#pragma once

#include "runtime/view/view.hpp"

namespace sandtable::runtime {

// Shows, for a front page to stand before, the player's own camp, which gives nothing away.
void show_camp(View& view, const std::shared_ptr<const formats::Stage>& stage);

}  // namespace sandtable::runtime
