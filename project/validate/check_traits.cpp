#include <algorithm>
#include <set>

#include "project/validate/checks.hpp"

namespace sandtable::project::checks {
namespace {

using formats::Ability;
using formats::Game;
using formats::Surface;
using formats::Technology;
using formats::UnitType;

// What the rules as a whole have, which some traits depend on.
struct Provisions {
  bool deposit = false, water = false, stockpile = false, currency = false, ranks = false;
};

struct Fault {
  bool holds = false;
  std::string_view cause;
};

void report_faults(Report& report, const Rule& broken, const Record& record,
                   std::initializer_list<Fault> faults, std::string_view prefix = {}) {
  for (const Fault& fault : faults) {
    if (fault.holds) report.add(broken, record, fmt::format("{}{}", prefix, fault.cause));
  }
}

// Whether following `next` from the record leads back to it.
template <class T, class Next>
bool leads_to_itself(const Content& content, const T& record, const Next& next) {
  std::set<RecordId> seen;
  for (const T* link = content.find<T>(next(record));
       link != nullptr && seen.insert(link->id).second; link = content.find<T>(next(*link))) {
    if (link->id == record.id) return true;
  }
  return false;
}

void check_type(Report& report, const UnitType& type, const Provisions& has) {
  for (std::size_t index = 0; index < type.weapons.size(); ++index) {
    const formats::Weapon& weapon = type.weapons[index];
    const std::string prefix = fmt::format("weapons[{}]: ", index);
    report_faults(report, rule::idle_weapon, type,
                  {{!weapon.hits_ground && !weapon.hits_air, "it hits neither ground nor air"},
                   {weapon.min_range > weapon.range, "its min_range is beyond its range"}},
                  prefix);
    report_faults(report, rule::idle_trait, type,
                  {{weapon.accuracy_at_range && !weapon.accuracy,
                    "accuracy_at_range does nothing without accuracy"},
                   {(weapon.bonus.raw > 0) != (weapon.good_against != RecordId::none),
                    "bonus and good_against do nothing without each other"},
                   {weapon.charge.raw > 0 && (type.structure || type.speed.raw == 0),
                    "it cannot charge, as it never moves"}},
                  prefix);
  }
  report_faults(
      report, rule::idle_trait, type,
      {{type.deck != RecordId::none && !type.structure, "deck: only a structure can be a bridge"},
       {(type.deck != RecordId::none || type.needs_water_within) && !has.water,
        "it needs water, and no surface is water"},
       {type.harvest.raw > 0 && !has.deposit, "harvest: no surface has a deposit"},
       {type.load.raw > 0 && type.harvest.raw == 0, "load: it does not harvest"},
       {type.load.raw > 0 && !has.stockpile, "load: no unit type is a stockpile"},
       {!type.ground_yields.empty() && type.yields.empty(), "ground_yields: it has no yields"},
       {type.spawn_count > 0 && type.spawns == RecordId::none, "spawn_count: it spawns nothing"},
       {type.market && !has.currency, "market: the game has no currency"},
       {type.learns && !has.ranks, "learns: the game has no ranks"},
       {type.commander && type.invulnerable, "commander: it is invulnerable, so it never dies"}});
  if (leads_to_itself(report.content(), type, [](const UnitType& from) { return from.spawns; })) {
    report.add(rule::spawn_cycle, type,
               "spawns: it leads back to this type, so its numbers grow without end",
               setting("Clear its spawns", type, "spawns", to_value(RecordId::none)));
  }
}

void check_technology(Report& report, const Technology& technology) {
  if (leads_to_itself(report.content(), technology,
                      [](const Technology& from) { return from.terms.technology; })) {
    report.add(rule::research_cycle, technology,
               "needs_technology: it leads back to this one, so it can never be researched",
               setting("Clear its needs_technology", technology, "needs_technology",
                       to_value(RecordId::none)));
  }
  report_faults(
      report, rule::idle_trait, technology,
      {{technology.raises_tier_to > 0 && technology.raises_tier_to <= technology.terms.tier,
        "raises_tier_to: it needs that tier already"}});
}

}  // namespace

void check_traits(Report& report) {
  const Content& content = report.content();
  Provisions has;
  for (const Surface* surface : content.all<Surface>()) {
    has.deposit = has.deposit || surface->deposit != RecordId::none;
    has.water = has.water || surface->water;
  }
  has.stockpile = std::ranges::any_of(content.all<UnitType>(), &UnitType::stockpile);
  for (const Game* game : content.all<Game>()) {
    has.currency = game->currency != RecordId::none;
    has.ranks = !game->ranks.empty();
    report_faults(
        report, rule::bad_range, *game,
        {{game->rules.rout_below > game->rules.rally_above, "rout_below: it is above rally_above"},
         {game->rules.best_cover > game->rules.worst_cover,
          "best_cover: it is above worst_cover"}});
  }
  for (const UnitType* type : content.all<UnitType>()) check_type(report, *type, has);
  for (const Technology* technology : content.all<Technology>())
    check_technology(report, *technology);
  for (const Ability* ability : content.all<Ability>()) {
    report_faults(report, rule::idle_trait, *ability,
                  {{ability->damage.raw == 0 && ability->surface == RecordId::none,
                    "it has neither damage nor a surface"}});
  }
  for (const auto* resource : content.all<formats::Resource>()) {
    report_faults(report, rule::free_money, *resource,
                  {{resource->buy_price.raw > 0 && resource->sell_price > resource->buy_price,
                    "sell_price: it is above buy_price, so trade makes money from nothing"}});
  }
}

}  // namespace sandtable::project::checks
