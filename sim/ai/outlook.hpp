#pragma once

#include "sim/ai/lore.hpp"
#include "sim/math/random.hpp"
#include "sim/orders/command.hpp"
#include "sim/world/world.hpp"

namespace sandtable::sim::ai {

using Rows = std::vector<Row>;

// One look by one team. Of other sides' units it holds only what the team has seen, and the rest of
// the AI asks about them here and nowhere else.
class Outlook {
 public:
  Outlook(World& played, TeamIndex looking);

  // Carries out the command if it is allowed, as if a player had given it. Says whether it was.
  bool give(Command command);

  [[nodiscard]] Ticks now() const { return world.state.tick(); }
  [[nodiscard]] const TeamStatus& status() const { return world.state.teams[team]; }
  [[nodiscard]] const TypeFacts& own(TypeIndex type) const { return world.facts(team, type); }
  [[nodiscard]] const Census& census(TypeIndex type) const {
    return world.census[world.slot(team, type)];
  }
  [[nodiscard]] const TypeFacts& facts(const Foe& foe) const {
    return lore.facts(foe.team, foe.type);
  }
  [[nodiscard]] bool in_view(const Foe& foe) const { return foe.seen == now(); }
  [[nodiscard]] Knowledge knowledge(Point at) const {
    return world.fog.knowledge(world.state, side, world.fog.cell_at(world.terrain().clamped(at)));
  }

  [[nodiscard]] Strength strength(const Foe& foe) const;
  [[nodiscard]] Strength strength(Row row) const;
  [[nodiscard]] Strength strength(const Rows& rows) const;
  // Of the enemies that it knows to be in or to reach into the circle.
  [[nodiscard]] Strength danger(Point at, Length radius) const;
  // The place of the member nearest to their mean. There is at least one.
  [[nodiscard]] Point middle(const Rows& rows) const;

  // The same seed, team, look and keys give the same number from 0 to below `bound`.
  template <class... Keys>
  [[nodiscard]] std::int32_t roll(std::int32_t bound, Keys... keys) const {
    return below(random_bits(world.state.count().seed, team, mind.looks, keys...), bound);
  }
  template <class... Keys>
  [[nodiscard]] Point somewhere(Point centre, Length distance, Keys... keys) const {
    return world.terrain().clamped(
        centre + along(direction_of(turned({}, roll(full_turn, keys...))), distance));
  }

  World& world;
  const Units& units;
  const TeamIndex team;
  const SideIndex side;
  const AiRules& rules;
  const Lore& lore;
  Mind& mind;

  Rows structures, mobiles;   // its own; mobiles that the mission has sent somewhere are left out
  Rows makers;                // finished
  Rows friends;               // its allies' units
  std::vector<Foe> enemies;   // that can be harmed
  std::vector<Foe> prizes;    // that can be captured, whoever's they are
  Strength enemy_troops = 0;  // of the strongest other side, wherever they are now
  Length reach;               // about how far off a fight begins

 private:
  void list_own();
  void remember();
};

// Each AI forgets those that it saw die in this tick.
void note_deaths(World& world);

}  // namespace sandtable::sim::ai
