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
  constexpr std::array stats{"Health",         "Speed",  "Damage",       "Range",
                             "Reload time",    "Sight",  "Damage taken", "Ground pressure",
                             "Squad size",     "Cost",   "Production",   "Income",
                             "Supply granted", "Morale", "Cohesion"};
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
    if (count > most_named) whose += fmt::format(" and {} more", count - most_named);
  }
  return fmt::format("\n{} {:+g}%{}{}{}", stats[static_cast<std::size_t>(modifier.stat)],
                     modifier.change.raw / 10.0,
                     modifier.stat <= sim::Stat::speed ? " in new units" : "",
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

std::string refusal_text(const formats::Stage& stage, std::optional<sim::Refusal> refusal,
                         const sim::Requirements* needs) {
  if (!refusal) return {};
  if (needs != nullptr) {
    if (refusal == sim::Refusal::needs_tier) return fmt::format("Needs tier {}.", needs->tier);
    if (refusal == sim::Refusal::needs_technology && needs->technology)
      return fmt::format("Needs research: {}.", stage.technologies[*needs->technology].title);
    if (refusal == sim::Refusal::needs_structure && needs->structure)
      return fmt::format("Needs a structure: {}.", stage.types[*needs->structure].title);
  }
  return fmt::format("{}.", sim::reason(*refusal));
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
    return "Routed, unpaid";
  for (const auto& [bit, word] : {std::pair(condition::unfinished, "Being built"),
                                  {condition::routed, "Routed"},
                                  {condition::pinned, "Pinned"},
                                  {condition::unpowered, "No power"},
                                  {condition::unpaid, "Unpaid"}}) {
    if ((unit.conditions & bit) != 0) return word;
  }
  return {};
}

std::string unit_facts(const formats::Stage& stage, const UnitView& unit,
                       const sim::TypeFacts& rated) {
  const sim::UnitRules& rules = stage.scenario->types[unit.type];
  std::string facts;
  const auto add = [&](const std::string& fact) { append(facts, "  ·  ", fact); };
  // Their spaces do not break, so that a line ends only between two facts.
  if (rated.soldiers > 1)
    add(fmt::format("{}\u00a0of\u00a0{}\u00a0standing", unit.soldiers, rated.soldiers));
  if (rules.has_morale) add(fmt::format("Morale\u00a0{}%", unit.morale.raw / 10));
  if (unit.suppression.raw > 0) add(fmt::format("Suppression\u00a0{}%", unit.suppression.raw / 10));
  if (rules.load.raw > 0)
    add(fmt::format("Load\u00a0{}/{}", amount_text(unit.load), amount_text(rules.load)));
  if (rules.power != 0) add(fmt::format("Power\u00a0{:+}", rules.power));
  if (!rules.weapons.empty()) {
    const sim::Permille skill =
        unit.rank == 0 ? sim::unchanged : stage.scenario->game.ranks[unit.rank - 1].damage;
    add(fmt::format("Damage\u00a0{}", sim::share_of(rated.arms[0].damage.raw, skill)));
    add(fmt::format("Range\u00a0{:.0f}\u00a0m", to_metres(rated.arms[0].range)));
  }
  if ((unit.conditions & sim::condition::short_sighted) != 0 && !rules.weapons.empty())
    add("No\u00a0radar");
  add(fmt::format("Sight\u00a0{:.0f}\u00a0m", to_metres(rated.sight)));
  if (rated.mobile())
    add(fmt::format("Speed\u00a0{:.3g}\u00a0m/s", to_metres(rated.speed * sim::seconds(1))));
  return facts;
}

std::string effects_text(const formats::Stage& stage, const sim::TechnologyRules& technology) {
  std::string text;
  if (technology.raises_tier_to > 0)
    text += fmt::format("\nOpens tier {}", technology.raises_tier_to);
  if (technology.extra_slots != 0)
    text += fmt::format("\nJobs at once {:+}", technology.extra_slots);
  for (const sim::Modifier& modifier : technology.modifiers) text += modifier_text(stage, modifier);
  const auto add_opened = [&](const auto& all, const auto& looks) {
    for (std::size_t index = 0; index < all.size(); ++index) {
      const std::optional<sim::TechnologyIndex> needed = all[index].needs.technology;
      if (needed && &stage.scenario->technologies[*needed] == &technology)
        text += "\nLeads to " + looks[index].title;
    }
  };
  add_opened(stage.scenario->types, stage.types);
  add_opened(stage.scenario->abilities, stage.abilities);
  return text;
}

std::string effects_text(const formats::Stage& stage, const sim::AbilityRules& ability) {
  std::string text;
  if (ability.damage.raw > 0)
    text += fmt::format("\n{} damage to {}", ability.damage.raw,
                        ability.harms_friends ? "friend and foe" : "enemies");
  if (ability.surface) {
    text += "\nLays " + stage.surfaces[*ability.surface].name;
    if (ability.duration.raw > 0) text += " for " + clock_text(ability.duration);
  }
  return text + fmt::format("\nRadius {:.0f} m", to_metres(ability.radius));
}

std::string latest_news(const Scene& scene) {
  const sim::TeamIndex team = sim::player_team(*scene.stage->scenario);
  std::string news;
  for (const auto& tick : scene.frame->recent_events) {
    if (scene.frame->tick - tick->tick > sim::seconds(2)) continue;
    for (const sim::Event& event : tick->events) {
      const bool captured = event.kind == sim::EventKind::captured;
      if (event.team == team && (captured || event.kind == sim::EventKind::finished)) {
        news = scene.stage->types[event.type].title + (captured ? " captured" : " ready");
      }
    }
  }
  return news;
}

}  // namespace sandtable::runtime
