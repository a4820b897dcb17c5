#pragma once

#include "tests/battles/battle.hpp"

namespace sandtable::tests {

// The clash, fought by the whole mobile roster of the `modern` template under its rules, with a
// powered base and radars on each side. A tenth of the ground is mud, snow, rock or forest.
[[nodiscard]] Battle modern_clash(int units);

}  // namespace sandtable::tests
