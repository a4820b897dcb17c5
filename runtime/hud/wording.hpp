#pragma once

#include <string>

#include "formats/base/language.hpp"
#include "formats/base/measures.hpp"
#include "runtime/render/scene.hpp"
#include "sim/world/type_facts.hpp"

// How the HUD puts the game's numbers and states into words.
namespace sandtable::runtime {

// In whole units, rounded down.
[[nodiscard]] std::string amount_text(sim::Amount amount);
// "120 Wood, 40 Gold", or empty.
[[nodiscard]] std::string goods_text(const formats::Stage& stage, const sim::Goods& goods);
// The same with initials: "120W 40G".
[[nodiscard]] std::string brief_goods_text(const formats::Stage& stage, const sim::Goods& goods);

// Without a full stop.
[[nodiscard]] std::string reason_text(sim::Refusal refusal);
// The reason as a sentence, naming what is needed if `needs` is given; empty if there is none.
[[nodiscard]] std::string refusal_text(const formats::Stage& stage,
                                       std::optional<sim::Refusal> refusal,
                                       const sim::Requirements* needs = nullptr);

// Its rank, and its own name or else its type's.
[[nodiscard]] std::string unit_title(const formats::Stage& stage, sim::UnitId unit,
                                     sim::TypeIndex type, std::uint8_t rank);
// The worst of its conditions, or empty.
[[nodiscard]] std::string_view trouble_of(const UnitView& unit);
[[nodiscard]] std::string unit_facts(const formats::Stage& stage, const UnitView& unit,
                                     const sim::TypeFacts& rated);

// What it does, with a new line before each effect.
[[nodiscard]] std::string effects_text(const formats::Stage& stage,
                                       const sim::TechnologyRules& technology);
[[nodiscard]] std::string effects_text(const formats::Stage& stage,
                                       const sim::AbilityRules& ability);

}  // namespace sandtable::runtime
