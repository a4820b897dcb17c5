#pragma once

#include "sim/ai/squads.hpp"
#include "sim/ai/wishes.hpp"

// The parts of one look, in the order in which they are taken.
namespace sandtable::sim::ai {

using Wishes = std::span<const Wish>;

// How badly each resource is wanted, and how fast it comes in.
struct Prospects {
  std::array<std::int64_t, limits::resources> income{};  // an Amount each second
  std::array<std::int32_t, limits::resources> gatherers{};
  std::vector<ResourceIndex> by_scarcity;  // of those that hold it back
  bool lacks_deposit = false;
};

// The share of its population that it fills, and of its troops that it sends at once.
constexpr Permille commitment(const AiRules& rules) { return (unchanged + rules.effort * 2) / 3; }

// gathering.cpp
Prospects put_gatherers_to_work(Outlook& outlook, Squads& squads, Wishes wishes);

// An Amount each second, with the time spent hauling.
[[nodiscard]] std::int64_t gathering_rate(const TypeFacts& facts);

// The one thing that the army should be doing for the mission, if any.
struct Aim {
  const Wish* wish = nullptr;
  std::optional<Point> place;  // none while it has not been found
  UnitId quarry = UnitId::none;
};

// errands.cpp: wards, convoys and posts. Gives what is left for the army.
Aim run_errands(Outlook& outlook, Squads& squads, Wishes wishes);

// Whether they must leave for the goal now if the wish is to be met in time.
[[nodiscard]] bool is_late(const Outlook& outlook, const Wish& wish, const Rows& rows, Point goal);

// army.cpp
void command_army(Outlook& outlook, Squads& squads, Wishes wishes, const Aim& aim,
                  const Prospects& prospects);

// tactics.cpp
void pick_targets(Outlook& outlook, const Squads& squads, const Aim& aim);
void pick_ground(Outlook& outlook, Squads& squads, const Aim& aim);
void use_abilities(Outlook& outlook);

// spending.cpp
void spend(Outlook& outlook, Wishes wishes, const Prospects& prospects);
// Whether it could make more troops now or soon.
[[nodiscard]] bool can_grow(const Outlook& outlook);

// sites.cpp
// Founds the structure near a place, with room to drive round it. Says whether it could.
bool found_near(Outlook& outlook, TypeIndex type, Point anchor);
[[nodiscard]] std::optional<TypeIndex> bridge_type(const Outlook& outlook);
// Works towards a bridge from the unit's land to the goal's. Gives the bank to wait on.
std::optional<Point> bridge_towards(Outlook& outlook, Row walker, Point goal);

}  // namespace sandtable::sim::ai
