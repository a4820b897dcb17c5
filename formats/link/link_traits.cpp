#include "formats/link/link_traits.hpp"

#include <algorithm>

namespace sandtable::formats {
namespace {

sim::Goods link_goods(const LinkedRules& linked, const Goods& goods) {
  sim::Goods sums{};
  for (const Good& good : goods) {
    if (const auto resource = linked.index<sim::ResourceIndex>(Kind::resource, good.resource)) {
      sums[*resource] = std::min(sums[*resource] + good.amount, sim::limits::amount);
    }
  }
  return sums;
}

template <class Index>
std::vector<Index> link_mentions(const LinkedRules& linked, Kind kind,
                                 const std::vector<Mention>& mentions) {
  std::vector<Index> indices;
  for (const Mention mention : mentions) {
    const auto index = linked.index<Index>(kind, mention.id);
    if (index && std::ranges::count(indices, *index) == 0) indices.push_back(*index);
  }
  return indices;
}

sim::Requirements link_needs(const LinkedRules& linked, const Terms& terms) {
  return {.factions = link_mentions<sim::FactionIndex>(linked, Kind::faction, terms.factions),
          .tier = terms.tier,
          .technology = linked.index<sim::TechnologyIndex>(Kind::technology, terms.technology),
          .structure = linked.type_index(terms.structure)};
}

std::vector<sim::Modifier> link_modifiers(const LinkedRules& linked,
                                          const std::vector<Modifier>& modifiers) {
  const auto gone = [&](Kind kind, RecordId id) {
    return id != RecordId::none && !linked.indices.contains({kind, id});
  };
  std::vector<sim::Modifier> kept;
  for (const Modifier& modifier : modifiers) {
    if (gone(Kind::unit_type, modifier.type) || gone(Kind::unit_class, modifier.unit_class))
      continue;
    kept.push_back({modifier.stat, modifier.change, linked.type_index(modifier.type),
                    linked.index<sim::ClassIndex>(Kind::unit_class, modifier.unit_class)});
  }
  return kept;
}

sim::WeaponRules link_weapon(const LinkedRules& linked, const Weapon& weapon) {
  return {.damage = weapon.damage,
          .range = weapon.range,
          .reload = weapon.reload,
          .hits_ground = weapon.hits_ground,
          .hits_air = weapon.hits_air,
          .min_range = weapon.min_range,
          .accuracy = weapon.accuracy,
          .accuracy_at_range = weapon.accuracy_at_range,
          .spread = weapon.spread,
          .splash = weapon.splash,
          .scatter = weapon.scatter,
          .shot_speed = weapon.shot_speed,
          .suppression = weapon.suppression,
          .good_against = linked.index<sim::ClassIndex>(Kind::unit_class, weapon.good_against),
          .bonus = weapon.bonus,
          .charge = weapon.charge};
}

template <class T>
Named name_of(const T& record) {
  return {record.name, record.title.empty() ? record.name : record.title};
}

template <class T, class Rules, class Link>
void link_each(const Content& content, const LinkedRules& linked, std::vector<Rules>& rules,
               std::vector<Named>& names, const Link& link) {
  rules.resize(content.count(T::tag));
  names.resize(rules.size());
  for (const T* record : content.all<T>()) {
    rules[linked.indices.at({record->kind, record->id})] = link(*record);
    names[linked.indices.at({record->kind, record->id})] = name_of(*record);
  }
}

void link_settings(const Game& game, LinkedRules& linked) {
  sim::GameRules& rules = linked.rules.game = game.rules;
  rules.currency = linked.index<sim::ResourceIndex>(Kind::resource, game.currency);
  rules.power_store = linked.index<sim::ResourceIndex>(Kind::resource, game.power_store);
  std::vector<Rank> ranks = game.ranks;
  std::ranges::stable_sort(ranks, {}, [](const Rank& rank) { return rank.rules.kills; });
  for (const Rank& rank : ranks) {
    rules.ranks.push_back(rank.rules);
    const std::string title =
        rank.title.empty() ? fmt::format("Rank {}", rules.ranks.size()) : rank.title;
    linked.looks.ranks.push_back({title, title});
  }
}

}  // namespace

sim::UnitRules link_type(const LinkedRules& linked, const UnitType& type) {
  sim::UnitRules rules{
      .health = type.health,
      .speed = type.structure ? sim::Speed{} : type.speed,
      .turn_rate = type.turn_rate,
      .radius = type.radius,
      .sight = type.sight,
      .movement = linked.movement_index(type.movement)
                      .value_or(static_cast<sim::MovementIndex>(linked.movements.size())),
      .structure = type.structure,
      .unit_class = linked.index<sim::ClassIndex>(Kind::unit_class, type.unit_class),
      .armour = type.armour,
      .plating = type.plating,
      .invulnerable = type.invulnerable,
      .soldiers = type.soldiers,
      .recovery = type.recovery,
      .learns = type.learns,
      .has_morale = type.has_morale,
      .aura = type.aura,
      .radar = type.radar,
      .stealthy = type.stealthy,
      .ground_pressure = type.ground_pressure,
      .needs = link_needs(linked, type.terms),
      .cost = link_goods(linked, type.terms.cost),
      .build_time = type.build_time,
      .most = type.most,
      .supply = type.supply,
      .needs_water_within = type.needs_water_within,
      .makes = link_mentions<sim::TypeIndex>(linked, Kind::unit_type, type.makes),
      .researches = type.researches,
      .slots = type.slots,
      .build_radius = type.build_radius,
      .licenses = type.licenses,
      .market = type.market,
      .yields = link_goods(linked, type.yields),
      .upkeep = link_goods(linked, type.upkeep),
      .supply_granted = type.supply_granted,
      .power = type.power,
      .power_priority = type.power_priority,
      .harvest = type.harvest,
      .load = type.load,
      .stockpile = type.stockpile,
      .spawns = linked.type_index(type.spawns),
      .spawn_interval = type.spawn_interval,
      .spawn_count = type.spawn_count,
      .capture_radius = type.capture_radius,
      .capture_odds = type.capture_odds,
      .capture_time = type.capture_time,
      .deck = linked.index<sim::SurfaceIndex>(Kind::surface, type.deck),
      .bridge_cost = link_goods(linked, type.bridge_cost),
      .bridge_time = type.bridge_time,
      .longest_bridge = type.longest_bridge,
      .commander = type.commander,
      .key_structure = type.key_structure};
  for (const Weapon& weapon : type.weapons) rules.weapons.push_back(link_weapon(linked, weapon));
  for (const GroundYield& ground : type.ground_yields) {
    if (const auto surface = linked.index<sim::SurfaceIndex>(Kind::surface, ground.surface))
      rules.ground_yields.push_back({*surface, ground.share});
  }
  return rules;
}

void link_game(const Content& content, LinkedRules& linked) {
  sim::Scenario& rules = linked.rules;
  Stage& looks = linked.looks;
  link_each<Resource>(content, linked, rules.resources, looks.resources,
                      [](const Resource& resource) {
                        return sim::ResourceRules{resource.buy_price, resource.sell_price};
                      });
  link_each<Faction>(content, linked, rules.factions, looks.factions, [&](const Faction& faction) {
    looks.themes.push_back({faction.music, faction.tune});
    return sim::FactionRules{.modifiers = link_modifiers(linked, faction.modifiers),
                             .morale = faction.morale,
                             .tier_ceiling = faction.tier_ceiling,
                             .propaganda = link_goods(linked, faction.propaganda),
                             .propaganda_gain = faction.propaganda_gain,
                             .propaganda_loss = faction.propaganda_loss,
                             .formation = faction.formation,
                             .extra_slots = faction.extra_slots};
  });
  link_each<Technology>(
      content, linked, rules.technologies, looks.technologies, [&](const Technology& technology) {
        return sim::TechnologyRules{.needs = link_needs(linked, technology.terms),
                                    .cost = link_goods(linked, technology.terms.cost),
                                    .time = technology.time,
                                    .raises_tier_to = technology.raises_tier_to,
                                    .extra_slots = technology.extra_slots,
                                    .modifiers = link_modifiers(linked, technology.modifiers)};
      });
  link_each<Ability>(
      content, linked, rules.abilities, looks.abilities, [&](const Ability& ability) {
        return sim::AbilityRules{
            .needs = link_needs(linked, ability.terms),
            .cost = link_goods(linked, ability.terms.cost),
            .cooldown = ability.cooldown,
            .delay = ability.delay,
            .radius = ability.radius,
            .damage = ability.damage,
            .harms_friends = ability.harms_friends,
            .surface = linked.index<sim::SurfaceIndex>(Kind::surface, ability.surface),
            .duration = ability.duration};
      });
  for (const Game* game : content.all<Game>()) link_settings(*game, linked);
}

}  // namespace sandtable::formats
