#include <map>

#include "sim/ai/shop.hpp"

namespace sandtable::sim::ai {
namespace {

constexpr int most_purchases = 4;              // in one look
constexpr std::int64_t longest_payback = 150;  // seconds
constexpr std::int32_t most_gatherers = 24;
constexpr std::int32_t most_of_a_maker = 6;
constexpr std::size_t most_opponents = 8;

// Decides what a team should buy.
class Treasurer : Shop {
 public:
  Treasurer(Outlook& outlook, Wishes wishes, const Prospects& prospects)
      : Shop(outlook, prospects), wishes_(wishes) {
    size_up_enemy();
  }

  void spend() {
    mind_.saving_for = -1;
    if (mind_.wants_bridge != 0 && outlook_.now() - mind_.bridged_at < shelf_time) return;
    for (int bought = 0; bought < most_purchases && buy_one(); ++bought) {
    }
    share_designs();
  }

 private:
  // Needs come first, and then whichever budget has had least of its share. What is being saved
  // for holds back only the resources that it takes.
  bool buy_one() {
    reserved_ = {};
    count_free_slots();
    for (const auto need :
         {&Treasurer::power, &Treasurer::wished, &Treasurer::market, &Treasurer::supply}) {
      if (attempt((this->*need)())) return true;
    }
    const AiRules& rules = outlook_.rules;
    const Permille rest =
        std::max(unchanged - rules.economy - rules.research - rules.defence, Permille{50});
    // What is invested early is repaid many times.
    const std::array shares{rest, rules.economy * (outlook_.now() < seconds(150) ? 3 : 1),
                            rules.research, rules.defence};
    std::array budgets{Budget::economy, Budget::research, Budget::army, Budget::defence};
    const auto spent = [&](Budget budget) { return mind_.spent[static_cast<std::size_t>(budget)]; };
    std::ranges::stable_sort(budgets, {}, [&](Budget budget) {
      const Permille share = shares[static_cast<std::size_t>(budget)];
      return (spent(budget) + (budget == Budget::defence ? 200 : 0)) * 1000 /
             std::max(share.raw, 1);
    });
    const bool besieged = outlook_.danger(mind_.home, outlook_.reach) > 0;
    if (besieged)
      std::ranges::stable_partition(budgets, [](Budget budget) { return budget == Budget::army; });
    return std::ranges::any_of(budgets, [&](Budget budget) {
      const Permille share = shares[static_cast<std::size_t>(budget)];
      if (share.raw == 0 ||
          (hoards() && budget != Budget::economy && !(besieged && budget == Budget::army)))
        return false;
      switch (budget) {
        case Budget::army: return attempt(troop()) || attempt(workshop());
        case Budget::economy: return attempt(income());
        case Budget::research: return attempt(knowledge(nullptr)) || attempt(facility());
        case Budget::defence: return attempt(fortification());
      }
      return false;
    });
  }

  [[nodiscard]] bool hoards() const {
    return std::ranges::any_of(wishes_, [&](const Wish& wish) {
      return wish.want == Want::gather && !wish.optional && !wish.holds &&
             outlook_.strength(outlook_.mobiles) >= outlook_.enemy_troops;
    });
  }

  void size_up_enemy() {
    std::map<std::pair<TeamIndex, TypeIndex>, Strength> known;
    Strength total = 0;
    for (const Foe& foe : outlook_.enemies) {
      if (!outlook_.rules.counters || !outlook_.facts(foe).armed()) continue;
      known[{foe.team, foe.type}] += outlook_.strength(foe);
      total += outlook_.strength(foe);
    }
    for (const auto& [kind, strength] : known)
      opponents_.push_back(
          {&outlook_.lore.facts(kind.first, kind.second), 1 + strength * 300 / (total + 1)});
    std::ranges::stable_sort(opponents_, std::greater{}, &Opponent::weight);
    opponents_.resize(std::min(opponents_.size(), most_opponents));
    std::ranges::copy(outlook_.lore.usual_opponents(), std::back_inserter(opponents_));
  }

  [[nodiscard]] Choice power() const {
    std::int64_t balance = 0;
    for (TypeIndex type = 0; type < static_cast<TypeIndex>(world_.type_count); ++type)
      balance += std::int64_t{outlook_.own(type).rules->power} * have(type);
    if (balance >= 0) return {};
    return best(Budget::economy,
                [](TypeIndex, const TypeFacts& facts) { return facts.rules->power; });
  }

  // For what it cannot gather.
  [[nodiscard]] Choice market() const {
    const auto trades = [](const TypeFacts& facts) { return facts.rules->market; };
    if (!prospects_.lacks_deposit || !scenario_.game.currency || have_those(trades) > 0) return {};
    return best(Budget::research, [&](TypeIndex, const TypeFacts& facts) { return trades(facts); });
  }

  [[nodiscard]] Choice supply() const {
    if (status_.supply_cap < 0 || hoards()) return {};
    std::int64_t cap = 0;
    for (TypeIndex type = 0; type < static_cast<TypeIndex>(world_.type_count); ++type)
      cap += std::int64_t{outlook_.own(type).supply_granted} * have(type);
    if (status_.supply_used * std::int64_t{10} < cap * 9 ||
        cap >= scenario_.teams[outlook_.team].population_cap.value_or(limits::count) || is_full())
      return {};
    return best(Budget::army,
                [](TypeIndex, const TypeFacts& facts) { return facts.supply_granted; });
  }

  // The type itself, or the first thing that stands between the team and it.
  [[nodiscard]] Choice towards(TypeIndex type, int depth = 0) const {
    const TypeFacts& facts = outlook_.own(type);
    if (depth > 4) return {};
    if (!std::ranges::binary_search(range_, type)) {
      const auto makes_it = [&](const TypeFacts& maker) {
        return std::ranges::count(maker.rules->makes, type);
      };
      if (have_those(makes_it) > 0) return {};
      return best(Budget::army, [&](TypeIndex, const TypeFacts& maker) { return makes_it(maker); });
    }
    if (on_offer(type))
      return best(Budget::army,
                  [type](TypeIndex other, const TypeFacts&) { return other == type; });
    return towards(facts.rules->needs, depth + 1);
  }

  [[nodiscard]] Choice towards(const Requirements& needs, int depth) const {
    if (depth > 16) return {};
    if (needs.structure && have(*needs.structure) == 0) return towards(*needs.structure, depth);
    std::optional<TechnologyIndex> wanted;
    if (needs.technology && !world_.knows(outlook_.team, *needs.technology))
      wanted = needs.technology;
    for (TechnologyIndex index = 0;
         index < static_cast<TechnologyIndex>(scenario_.technologies.size()) &&
         needs.tier > status_.tier;
         ++index) {
      const TechnologyRules& rules = scenario_.technologies[index];
      const std::optional<Refusal> refusal =
          offer_of_technology(world_, outlook_.team, index).refusal;
      if (rules.raises_tier_to <= status_.tier || refusal == Refusal::wrong_faction ||
          refusal == Refusal::forbidden)
        continue;
      if (!wanted || rules.raises_tier_to < scenario_.technologies[*wanted].raises_tier_to)
        wanted = index;
    }
    if (!wanted) return {};
    if (is_open(offer_of_technology(world_, outlook_.team, *wanted).refusal))
      return knowledge(&*wanted);
    return towards(scenario_.technologies[*wanted].needs, depth + 1);
  }

  [[nodiscard]] Choice wished() const {
    for (const Wish& wish : wishes_) {
      const Node& node = *wish.node;
      Choice choice;
      if (wish.holds) continue;
      if (wish.want == Want::research)
        choice =
            towards({.tier = node.technology ? 0 : node.count, .technology = node.technology}, 0);
      const bool calls_for_units =
          wish.want == Want::make || (wish.want == Want::arrive && node.units.group == no_group);
      for (TypeIndex type = 0;
           calls_for_units && !choice && type < static_cast<TypeIndex>(world_.type_count); ++type) {
        const auto fits = [&](const TypeFacts& facts) {
          const auto index = static_cast<TypeIndex>(facts.rules - scenario_.types.data());
          return counts_for(scenario_, node,
                            UnitIdentity{{}, index, no_group, outlook_.team, true}) &&
                 (wish.want == Want::make || facts.mobile() || node.units.type ||
                  node.units.build == Build::structure);
        };
        if (node.units.unit != UnitId::none || !fits(outlook_.own(type))) continue;
        if (node.kind == NodeKind::built ? under_way(type)
                                         : have_those(fits) >= std::max(node.count, 1))
          break;
        choice = towards(type);
        if (choice && choice->index == type && node.region)
          choice->place = scenario_.graph.regions[*node.region].centre;
      }
      if (choice) return choice;
    }
    return {};
  }

  [[nodiscard]] Strength worth_making(TypeIndex type, const TypeFacts& facts) const {
    if (!facts.troop() || facts.rules->commander) return 0;
    // Wages and propaganda take no more than a part of what comes in.
    for (std::size_t i = 0; i < scenario_.resources.size(); ++i) {
      const std::int64_t propaganda = faction_of(scenario_, outlook_.team).propaganda[i].raw;
      if (propaganda * troops_ * 2 >
          std::max<std::int64_t>(prospects_.income[i], 0) + status_.stock[i].raw / 60)
        return 0;
      if (facts.rules->upkeep[i].raw * (std::int64_t{have(type)} + 4) * 4 >
          std::max<std::int64_t>(prospects_.income[i], 0))
        return 0;
    }
    // The slow hold the rest back, and a mixed force has fewer weak points.
    const std::int64_t pace = std::clamp<std::int64_t>(
        std::int64_t{facts.speed.raw} * 24 * seconds(15).raw / outlook_.reach.raw, 0, 24);
    const std::int64_t crowding =
        (outlook_.rules.counters ? 20 : 6) * have(type) / (std::ssize(outlook_.mobiles) + 4);
    if (facts.speed * 2 < outlook_.lore.usual_speed() && have(type) * 20 > largest_army() &&
        has_prospect_of_better())
      return 0;
    return strength_against(facts, opponents_) * (8 + pace) * 8 / (12 + crowding);
  }

  // Whether it makes, or can build something that makes, troops of the usual speed.
  [[nodiscard]] bool has_prospect_of_better() const {
    const auto brisk = [&](TypeIndex type) {
      const std::optional<Refusal> refusal = offer_of_type(world_, outlook_.team, type).refusal;
      return outlook_.own(type).troop() &&
             outlook_.own(type).speed * 2 >= outlook_.lore.usual_speed() &&
             refusal != Refusal::wrong_faction && refusal != Refusal::forbidden &&
             refusal != Refusal::above_ceiling;
    };
    return outlook_.danger(mind_.home, outlook_.reach) == 0 &&
           std::ranges::any_of(range_, [&](TypeIndex type) {
             return brisk(type) || std::ranges::any_of(outlook_.own(type).rules->makes, brisk);
           });
  }

  [[nodiscard]] Choice troop() const {
    if (is_full()) return {};
    Choice choice = best(Budget::army, [&](TypeIndex type, const TypeFacts& facts) {
      return worth_making(type, facts);
    });
    if (!choice) return choice;
    // It does not fill idle makers with what is much worse than its best, unless it is rich.
    const auto value = [&](TypeIndex type) {
      return (worth_making(type, outlook_.own(type)) << 20) / price(type);
    };
    const bool poor = std::ranges::any_of(range_, [&](TypeIndex type) {
      return on_offer(type) && value(type) * 2 > value(choice->index) * 3;
    });
    return poor && (!is_rich() || have(choice->index) * 8 > largest_army()) ? Choice() : choice;
  }

  [[nodiscard]] bool is_rich() const {
    return std::ranges::any_of(range_, [&](TypeIndex type) {
      Bill bill;
      bill.add(outlook_.own(type).cost, 10);
      return outlook_.own(type).troop() && on_offer(type) && can_pay(status_.stock, bill);
    });
  }

  // A maker of troops that it cannot make yet, or one more if it cannot spend its income.
  [[nodiscard]] Choice workshop() const {
    const bool busy = !troop() && is_rich() && !is_full();
    const std::int32_t most =
        std::max(1, times(Permille{most_of_a_maker}, outlook_.rules.effort).raw);
    return best(Budget::army, [&](TypeIndex type, const TypeFacts& maker) {
      Strength top = 0;
      if (under_way(type) || have(type) >= most) return top;
      for (const TypeIndex made : maker.rules->makes) {
        const bool fresh = !std::ranges::binary_search(range_, made);
        if ((fresh || busy) && on_offer(made))
          top = std::max(top, worth_making(made, outlook_.own(made)));
      }
      return maker.rules->spawns && have(type) == 0
                 ? outlook_.lore.strength(outlook_.team, *maker.rules->spawns)
                 : top;
    });
  }

  [[nodiscard]] Choice income() const {
    if (Choice depot = stockpile()) return depot;
    const std::int32_t hands =
        have_those([](const TypeFacts& facts) { return facts.rules->harvest.raw > 0; });
    const std::int32_t most_hands = times(Permille{most_gatherers}, outlook_.rules.effort).raw;
    for (const ResourceIndex resource : prospects_.by_scarcity) {
      const bool hoarded = std::ranges::any_of(wishes_, [&](const Wish& wish) {
        return wish.want == Want::gather && wish.node->resource == resource;
      });
      // What piles up unspent is not short.
      const bool piles_up = status_.stock[resource].raw > prospects_.income[resource] * 10;
      if (!hoarded && piles_up && outlook_.now() > seconds(30) && is_rich()) continue;
      const Choice choice = best(Budget::economy, [&](TypeIndex, const TypeFacts& facts) {
        std::int64_t rate = share_of(facts.rules->yields[resource].raw, facts.income);
        const bool room = hands < most_hands &&
                          (status_.supply_cap < 0 ||
                           std::int64_t{hands} * facts.rules->supply * 4 < status_.supply_cap);
        if (mind_.deposits[resource] != nowhere && room) rate += gathering_rate(facts);
        return rate * longest_payback >= facts.cost[resource].raw &&
                       (!facts.structure || outlook_.structures.size() < largest_base)
                   ? rate
                   : 0;
      });
      if (choice) return choice;
    }
    return {};
  }

  [[nodiscard]] Choice stockpile() const {
    for (std::size_t resource = 0; resource < scenario_.resources.size(); ++resource) {
      const Point deposit = mind_.deposits[resource];
      const auto hauls = [&](Row row) {
        return world_.facts(row).rules->load.raw > 0 &&
               within(outlook_.units.position[row], deposit, outlook_.reach / 4);
      };
      const auto serves = [&](Row row) {
        return world_.facts(row).rules->stockpile &&
               within(outlook_.units.position[row], deposit, outlook_.reach / 2);
      };
      if (prospects_.gatherers[resource] == 0 || std::ranges::any_of(outlook_.structures, serves) ||
          std::ranges::none_of(outlook_.mobiles, hauls))
        continue;
      Choice choice = best(Budget::economy, [&](TypeIndex type, const TypeFacts& facts) {
        return facts.rules->stockpile && !under_way(type);
      });
      if (choice) choice->place = deposit;
      return choice;
    }
    return {};
  }

  // That technology, or with none the most useful; or first something to research it with.
  [[nodiscard]] Choice knowledge(const TechnologyIndex* wanted) const {
    Choice choice;
    std::int64_t least = std::numeric_limits<std::int64_t>::max();
    for (TechnologyIndex index = 0;
         index < static_cast<TechnologyIndex>(scenario_.technologies.size()); ++index) {
      const TechnologyRules& rules = scenario_.technologies[index];
      if ((wanted != nullptr && index != *wanted) || !within_means(rules.cost) ||
          !is_open(offer_of_technology(world_, outlook_.team, index).refusal))
        continue;
      const std::int64_t cost = price(rules.cost) / (rules.raises_tier_to > status_.tier ? 3 : 1);
      if (cost < least) choice = {JobKind::technology, index, Budget::research};
      least = std::min(least, cost);
    }
    const auto researches = [](const TypeFacts& facts) { return facts.rules->researches; };
    if (!choice || free_researcher()) return choice;
    if (have_those(researches) > 0) return {};
    return best(Budget::research,
                [&](TypeIndex, const TypeFacts& facts) { return researches(facts); });
  }

  // One each of what opens something up: a radar, a market, what a type or an ability needs.
  // And its prototypes, which are limited because they are good.
  [[nodiscard]] Choice facility() const {
    if (!is_rich()) return {};
    std::vector<TypeIndex> needed;
    for (const TypeIndex type : range_) {
      if (offer_of_type(world_, outlook_.team, type).refusal == Refusal::needs_structure)
        needed.push_back(*scenario_.types[type].needs.structure);
    }
    for (std::size_t index = 0; index < scenario_.abilities.size(); ++index) {
      if (offer_of_ability(world_, outlook_.team, static_cast<AbilityIndex>(index)).refusal ==
          Refusal::needs_structure)
        needed.push_back(*scenario_.abilities[index].needs.structure);
    }
    return best(Budget::research, [&](TypeIndex type, const TypeFacts& facts) {
      const UnitRules& rules = *facts.rules;
      const bool prototype = facts.troop() && !rules.commander && rules.most > 0;
      return prototype || (have(type) == 0 && (rules.radar.raw > 0 || rules.market ||
                                               std::ranges::count(needed, type) > 0));
    });
  }

  [[nodiscard]] Choice fortification() const {
    const auto armed = [](const TypeFacts& facts) { return facts.structure && facts.armed(); };
    if (have_those(armed) * 40 >= outlook_.rules.defence.raw * 3 ||
        mind_.spent[0] < 4 * mind_.spent[3])
      return {};
    Choice choice = best(Budget::defence, [&](TypeIndex, const TypeFacts& facts) {
      return armed(facts) ? strength_against(facts, opponents_) : 0;
    });
    if (choice)
      choice->place = world_.terrain().clamped(
          mind_.home + along(direction_of(bearing(mind_.front - mind_.home)), outlook_.reach / 2));
    return choice;
  }

  void share_designs() {
    if (!world_.uses.licences || outlook_.friends.empty() || !is_rich()) return;
    const TypeIndex type = range_[outlook_.roll(static_cast<std::int32_t>(range_.size()))];
    const Row ally =
        outlook_.friends[outlook_.roll(static_cast<std::int32_t>(outlook_.friends.size()), 1)];
    if (outlook_.own(type).troop())
      outlook_.give(Directive{.kind = DirectiveKind::license,
                              .team = outlook_.team,
                              .index = type,
                              .ally = outlook_.units.team[ally]});
  }

  static constexpr std::size_t largest_base = 60;

  Wishes wishes_;
  std::vector<Opponent> opponents_;
  std::int32_t troops_ = have_those([](const TypeFacts& facts) { return facts.troop(); });
};

}  // namespace

void spend(Outlook& outlook, Wishes wishes, const Prospects& prospects) {
  if (!outlook.makers.empty()) Treasurer(outlook, wishes, prospects).spend();
}

bool can_grow(const Outlook& outlook) {
  if (outlook.status().supply_used >= population_aim(outlook) * 11 / 12) return false;
  return std::ranges::any_of(outlook.makers, [&](Row maker) {
    return std::ranges::any_of(outlook.world.facts(maker).rules->makes, [&](TypeIndex type) {
      const TypeFacts& facts = outlook.own(type);
      return facts.troop() || !facts.rules->makes.empty();
    });
  });
}

}  // namespace sandtable::sim::ai
