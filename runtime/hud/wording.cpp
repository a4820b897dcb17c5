#include "runtime/hud/wording.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/base/measures.hpp"

namespace sandtable::runtime {
namespace {

void append(std::string& list, std::string_view separator, const std::string& item) {
  if (!list.empty()) list += separator;
  list += item;
}

std::string price_text(sim::Amount amount) {
  return fmt::format("{:.7g}", static_cast<double>(amount.raw) / sim::one_unit.raw);
}

std::string modifier_text(const formats::Stage& stage, const sim::Modifier& modifier) {
  constexpr std::array stats{
      marked("Health"),         marked("Speed"),  marked("Damage"),       marked("Range"),
      marked("Reload time"),    marked("Sight"),  marked("Damage taken"), marked("Ground pressure"),
      marked("Squad size"),     marked("Cost"),   marked("Production"),   marked("Income"),
      marked("Supply granted"), marked("Morale"), marked("Cohesion")};
  static_assert(stats.size() == static_cast<std::size_t>(sim::Stat::cohesion) + 1);
  std::string whose;
  if (modifier.type || modifier.unit_class) {
    constexpr int most_named = 3;
    int count = 0;
    for (std::size_t index = 0; index < stage.types.size(); ++index) {
      if (modifier.type && *modifier.type != index) continue;
      if (modifier.unit_class && modifier.unit_class != stage.scenario->types[index].unit_class)
        continue;
      if (++count <= most_named) append(whose, ", ", stage.types[index].title);
    }
    if (count == 0) return {};
    if (count > most_named) whose = tr("{} and {} more", whose, count - most_named);
  }
  return fmt::format("\n{} {:+g}%{}{}{}", tr(stats[static_cast<std::size_t>(modifier.stat)]),
                     modifier.change.raw / 10.0,
                     modifier.stat <= sim::Stat::speed ? std::string(" ") + tr("in new units") : "",
                     whose.empty() ? "" : ": ", whose);
}

}  // namespace

std::string amount_text(sim::Amount amount) {
  return std::to_string(amount.raw / sim::one_unit.raw);
}

std::string goods_text(const formats::Stage& stage, const sim::Goods& goods) {
  std::string text;
  for (std::size_t index = 0; index < stage.resources.size(); ++index) {
    if (goods[index].raw != 0)
      append(text, ", ", price_text(goods[index]) + " " + stage.resources[index].title);
  }
  return text;
}

std::string brief_goods_text(const formats::Stage& stage, const sim::Goods& goods) {
  std::string text;
  for (std::size_t index = 0; index < stage.resources.size(); ++index) {
    if (goods[index].raw == 0) continue;
    const std::string& title = stage.resources[index].title;
    std::size_t initial = 1;  // bytes of UTF-8
    while (initial < title.size() && (title[initial] & 0xc0) == 0x80) ++initial;
    append(text, " ",
           amount_text(goods[index] + sim::one_unit - sim::Amount{1}) + title.substr(0, initial));
  }
  return text;
}

std::string reason_text(sim::Refusal refusal) {
  const std::string english(sim::reason(refusal));
  return tr(english.c_str());
}

std::string refusal_text(const formats::Stage& stage, std::optional<sim::Refusal> refusal,
                         const sim::Requirements* needs) {
  if (!refusal) return {};
  if (needs != nullptr) {
    if (refusal == sim::Refusal::needs_tier) return tr("Needs tier {}.", needs->tier);
    if (refusal == sim::Refusal::needs_technology && needs->technology)
      return tr("Needs research: {}.", stage.technologies[*needs->technology].title);
    if (refusal == sim::Refusal::needs_structure && needs->structure)
      return tr("Needs a structure: {}.", stage.types[*needs->structure].title);
  }
  return fmt::format("{}.", reason_text(*refusal));
}

std::string unit_title(const formats::Stage& stage, sim::UnitId unit, sim::TypeIndex type,
                       std::uint8_t rank) {
  const auto named = std::ranges::find(stage.named_units, unit, &formats::NamedUnit::id);
  const std::string& name = named != stage.named_units.end() && !named->title.empty()
                                ? named->title
                                : stage.types[type].title;
  return rank > 0 && rank <= stage.ranks.size() ? stage.ranks[rank - 1].title + " " + name : name;
}

std::string_view trouble_of(const UnitView& unit) {
  namespace condition = sim::condition;
  if ((unit.conditions & condition::routed) != 0 && (unit.conditions & condition::unpaid) != 0)
    return tr("Routed, unpaid");
  for (const auto& [bit, word] : {std::pair(condition::unfinished, tr("Being built")),
                                  {condition::routed, tr("Routed")},
                                  {condition::pinned, tr("Pinned")},
                                  {condition::unpowered, tr("No power")},
                                  {condition::unpaid, tr("Unpaid")}}) {
    if ((unit.conditions & bit) != 0) return word;
  }
  return {};
}

std::string unit_facts(const formats::Stage& stage, const UnitView& unit,
                       const sim::TypeFacts& rated) {
  const sim::UnitRules& rules = stage.scenario->types[unit.type];
  std::string facts;
  // Their spaces do not break, so that a line ends only between two facts.
  const auto add = [&](std::string fact) {
    for (std::size_t at = fact.find(' '); at != std::string::npos; at = fact.find(' ', at))
      fact.replace(at, 1, "\u00a0");
    append(facts, "  ·  ", fact);
  };
  if (rated.soldiers > 1) add(tr("{} of {} standing", unit.soldiers, rated.soldiers));
  if (rules.has_morale) add(tr("Morale {}%", unit.morale.raw / 10));
  if (unit.suppression.raw > 0) add(tr("Suppression {}%", unit.suppression.raw / 10));
  if (rules.load.raw > 0) add(tr("Load {}/{}", amount_text(unit.load), amount_text(rules.load)));
  if (rules.power != 0) add(tr("Power {:+}", rules.power));
  if (!rules.weapons.empty()) {
    const sim::Permille skill =
        unit.rank == 0 ? sim::unchanged : stage.scenario->game.ranks[unit.rank - 1].damage;
    add(tr("Damage {}", sim::share_of(rated.arms[0].damage.raw, skill)));
    add(tr("Range {:.0f} m", to_metres(rated.arms[0].range)));
  }
  if ((unit.conditions & sim::condition::short_sighted) != 0 && !rules.weapons.empty())
    add(tr("No radar"));
  add(tr("Sight {:.0f} m", to_metres(rated.sight)));
  if (rated.mobile()) add(tr("Speed {:.3g} m/s", to_metres(rated.speed * sim::seconds(1))));
  return facts;
}

std::string effects_text(const formats::Stage& stage, const sim::TechnologyRules& technology) {
  std::string text;
  if (technology.raises_tier_to > 0) text += "\n" + tr("Opens tier {}", technology.raises_tier_to);
  if (technology.extra_slots != 0) text += "\n" + tr("Jobs at once {:+}", technology.extra_slots);
  for (const sim::Modifier& modifier : technology.modifiers) text += modifier_text(stage, modifier);
  const auto add_opened = [&](const auto& all, const auto& looks) {
    for (std::size_t index = 0; index < all.size(); ++index) {
      const std::optional<sim::TechnologyIndex> needed = all[index].needs.technology;
      if (needed && &stage.scenario->technologies[*needed] == &technology)
        text += "\n" + tr("Leads to {}", looks[index].title);
    }
  };
  add_opened(stage.scenario->types, stage.types);
  add_opened(stage.scenario->abilities, stage.abilities);
  return text;
}

std::string effects_text(const formats::Stage& stage, const sim::AbilityRules& ability) {
  std::string text;
  if (ability.damage.raw > 0)
    text += "\n" + tr(ability.harms_friends ? marked("{} damage to friend and foe")
                                            : marked("{} damage to enemies"),
                      ability.damage.raw);
  if (ability.surface) {
    const std::string& surface = stage.surfaces[*ability.surface].name;
    text += "\n" + (ability.duration.raw > 0
                        ? tr("Lays {} for {}", surface, clock_text(ability.duration))
                        : tr("Lays {}", surface));
  }
  return text + "\n" + tr("Radius {:.0f} m", to_metres(ability.radius));
}

}  // namespace sandtable::runtime
