#pragma once

#include "sim/world/world.hpp"

// What teams earn and owe.
namespace sandtable::sim {

// Yields and harvests come in; then power, wages and propaganda are paid. Comes once a second,
// after `update_totals`.
void settle_accounts(World& world);

// Works out each team's supply and power again, if a unit or a job has come or gone.
void update_totals(World& world);

}  // namespace sandtable::sim
