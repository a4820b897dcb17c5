#include "sim/orders/refusal.hpp"

namespace sandtable::sim {

std::string_view reason(Refusal refusal) {
  switch (refusal) {
    case Refusal::no_such_thing: return "The game has no such thing";
    case Refusal::no_units: return "None of those units is yours and alive";
    case Refusal::no_target: return "The target is gone";
    case Refusal::cannot_obey: return "These units cannot do that";
    case Refusal::routing: return "Routing units take no orders";
    case Refusal::neutral: return "It does nothing until it is captured";
    case Refusal::unfinished: return "It is still being built";
    case Refusal::cannot_make: return "That is not made here";
    case Refusal::forbidden: return "This mission does not allow that";
    case Refusal::wrong_faction: return "That belongs to another faction";
    case Refusal::needs_tier: return "Needs a higher tier";
    case Refusal::needs_technology: return "Needs research";
    case Refusal::needs_structure: return "Needs another structure";
    case Refusal::above_ceiling: return "Beyond this team's highest tier";
    case Refusal::already_has: return "Already known or under way";
    case Refusal::queue_full: return "The queue is full";
    case Refusal::limit_reached: return "No more of those are allowed";
    case Refusal::no_supply: return "Not enough supply";
    case Refusal::too_dear: return "Not enough resources";
    case Refusal::cooling_down: return "Not ready yet";
    case Refusal::not_an_ally: return "That team is not an ally";
    case Refusal::not_traded: return "The market does not trade that";
    case Refusal::off_map: return "Off the map";
    case Refusal::impassable_surface: return "The ground is impassable to it";
    case Refusal::too_steep: return "The ground is too steep";
    case Refusal::not_buildable: return "Nothing can be built on that ground";
    case Refusal::needs_water: return "It must stand near water";
    case Refusal::not_over_water: return "A bridge must cross water";
    case Refusal::too_long: return "Too long for a bridge";
    case Refusal::site_taken: return "A structure is in the way";
    case Refusal::unexplored: return "That ground is unexplored";
    case Refusal::too_far: return "Too far from its builder";
  }
  return {};
}

}  // namespace sandtable::sim
