#include "sim/world/traits_in_use.hpp"

#include "sim/scenario/ground_rules.hpp"

namespace sandtable::sim {

TraitsInUse::TraitsInUse(const Scenario& scenario)
    : economy(!scenario.resources.empty()), cover(landform_counts(scenario.game)) {
  for (const UnitRules& type : scenario.types) {
    economy |=
        type.power != 0 || type.supply != 0 || type.supply_granted != 0 || !type.makes.empty();
    supply |= type.supply_granted != 0;
    spawners |= type.spawns.has_value();
    capture |= type.capture_radius.raw > 0;
    licences |= type.licenses;
    morale |= type.has_morale;
    suppression |= type.recovery.raw > 0;
    stealth |= type.stealthy;
  }
  for (const SurfaceRules& surface : scenario.surfaces) {
    cover |= surface.cover != unchanged || surface.vegetation.raw != 0;
    churn |= surface.churn.raw > 0;
    soft_ground |= surface.soft || churn;
    burning |= surface.burn.raw > 0 || surface.structure_burn.raw > 0;
    blinding |= surface.sight != unchanged;
  }
}

}  // namespace sandtable::sim
