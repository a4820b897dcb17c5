#pragma once

#include <span>
#include <vector>

#include "sim/world/type_facts.hpp"

// What an AI makes of the roster. It reads only the rules, so it knows an author's units as well
// as any, and nothing of what its enemies have researched.
namespace sandtable::sim::ai {

// Fighting worth: the root of firepower times toughness, so that the sums of two forces compare.
using Strength = std::int64_t;

struct Opponent {
  const TypeFacts* facts = nullptr;
  std::int64_t weight = 1;  // at most 1000
};

// In thousandths of a hit point a tick.
[[nodiscard]] std::int64_t firepower(const TypeFacts& shooter, const TypeFacts& victim);
[[nodiscard]] Strength strength_against(const TypeFacts& facts,
                                        std::span<const Opponent> opponents);

class Lore {
 public:
  explicit Lore(const Scenario& scenario);

  // Before any research.
  [[nodiscard]] const TypeFacts& facts(TeamIndex team, TypeIndex type) const {
    return facts_[team][type];
  }
  [[nodiscard]] Strength strength(TeamIndex team, TypeIndex type) const {
    return strengths_[team][type];
  }
  // A spread of the game's troops.
  [[nodiscard]] std::span<const Opponent> usual_opponents() const { return usual_; }
  [[nodiscard]] Speed usual_speed() const { return usual_speed_; }
  [[nodiscard]] bool has_deposits_of(ResourceIndex resource) const {
    return (deposits_ >> resource & 1) != 0;
  }

 private:
  std::vector<std::vector<TypeFacts>> facts_;
  std::vector<std::vector<Strength>> strengths_;
  std::vector<Opponent> usual_;
  Speed usual_speed_;
  std::uint32_t deposits_ = 0;
};

}  // namespace sandtable::sim::ai
