#pragma once

#include "sim/orders/command.hpp"
#include "sim/systems/goods.hpp"
#include "sim/world/world.hpp"

// The one place where a command is judged, whoever gave it. Nothing here changes the world.
namespace sandtable::sim {

[[nodiscard]] std::optional<Refusal> check(const World& world, const Command& command);

// What a team may have, whatever the maker and the place.
[[nodiscard]] Offer offer_of_type(const World& world, TeamIndex team, TypeIndex type);
[[nodiscard]] Offer offer_of_technology(const World& world, TeamIndex team,
                                        TechnologyIndex technology);
[[nodiscard]] Offer offer_of_ability(const World& world, TeamIndex team, AbilityIndex ability);

// The rest are for directives that name only things that exist.

// Where a `build` would found its structures: one place, or the blocks that a bridge lacks.
[[nodiscard]] std::vector<Point> sites_of(const World& world, const Directive& build);
[[nodiscard]] Bill price_of(const World& world, const Directive& directive);

}  // namespace sandtable::sim
