#pragma once

#include "sim/ai/parts.hpp"
#include "sim/systems/checks.hpp"

namespace sandtable::sim::ai {

inline constexpr std::int64_t longest_saving = 90;  // seconds
inline constexpr Ticks shelf_time = seconds(20);    // for a structure that found no site

struct Purchase {
  JobKind kind{};
  std::uint16_t index = 0;
  Budget budget = Budget::army;
  std::optional<Point> place;  // of a structure, if not at home
};
using Choice = std::optional<Purchase>;

inline std::int64_t population_aim(const Outlook& outlook) {
  const std::optional<std::int32_t> ceiling =
      outlook.world.scenario->teams[outlook.team].population_cap;
  return share_of(ceiling.value_or(limits::amount.raw), commitment(outlook.rules));
}

inline bool is_open(std::optional<Refusal> refusal) {
  return !refusal || refusal == Refusal::too_dear;
}

// What a team can buy in one look, at what price, and the buying of it.
class Shop {
 protected:
  Shop(Outlook& outlook, const Prospects& prospects)
      : outlook_(outlook),
        world_(outlook.world),
        scenario_(*world_.scenario),
        mind_(outlook.mind),
        status_(outlook.status()),
        prospects_(prospects) {
    for (const Row maker : outlook.makers) {
      const std::vector<TypeIndex>& makes = world_.facts(maker).rules->makes;
      range_.insert(range_.end(), makes.begin(), makes.end());
    }
    std::ranges::sort(range_);
    range_.erase(std::unique(range_.begin(), range_.end()), range_.end());
    has_market_ =
        scenario_.game.currency && std::ranges::any_of(outlook.structures, [&](Row row) {
          return world_.facts(row).rules->market && !outlook.units.has(row, condition::unfinished);
        });
  }

  [[nodiscard]] const Goods& cost_of(const Purchase& purchase) const {
    return purchase.kind == JobKind::technology ? scenario_.technologies[purchase.index].cost
                                                : outlook_.own(purchase.index).cost;
  }

  [[nodiscard]] std::int64_t means_of(std::size_t resource) const {
    return std::max<std::int64_t>(prospects_.income[resource], 0) +
           status_.stock[resource].raw / 60 + 10;
  }

  // In thousandths of a second of the team's means, which are its income and a part of its stock.
  [[nodiscard]] std::int64_t price(const Goods& cost, const Goods& upkeep = {}) const {
    std::int64_t total = 1;
    for (std::size_t i = 0; i < scenario_.resources.size(); ++i) {
      std::int64_t means = means_of(i);
      if (const Amount each = scenario_.resources[i].buy_price; has_market_ && each.raw > 0)
        means += means_of(*scenario_.game.currency) * one_unit.raw / each.raw / 2;
      total += (cost[i].raw + std::int64_t{upkeep[i].raw} * 90) * 1000 / means;
    }
    return total;
  }
  [[nodiscard]] std::int64_t price(TypeIndex type) const {
    const TypeFacts& facts = outlook_.own(type);
    std::int64_t total = price(facts.cost, facts.rules->upkeep);
    if (!facts.troop()) return total;
    total += price({}, faction_of(scenario_, outlook_.team).propaganda);
    // Its place in the army has a price too, which is all that counts once money does not.
    const std::int64_t ceiling =
        scenario_.teams[outlook_.team].population_cap.value_or(limits::count);
    const std::int64_t room = std::max<std::int64_t>(
        1, std::int64_t{200'000} * facts.rules->supply / std::max<std::int64_t>(ceiling, 1));
    return total + std::max<std::int64_t>(room, 60'000 / largest_army());
  }

  [[nodiscard]] std::ptrdiff_t largest_army() const {
    // A long war is fought with more, which lets the richer side win it.
    const std::int64_t minutes = std::min(outlook_.now(), seconds(1200)).raw / seconds(60).raw;
    return 24 + share_of(120 + minutes * 10, outlook_.rules.effort);
  }
  [[nodiscard]] bool is_full() const {
    std::ptrdiff_t size = std::ssize(outlook_.mobiles);
    for (const TypeIndex type : range_) size += outlook_.census(type).queued;
    return size >= largest_army() || status_.supply_used >= population_aim(outlook_);
  }

  [[nodiscard]] bool within_means(const Goods& cost) const {
    for (std::size_t i = 0; i < scenario_.resources.size(); ++i) {
      const bool for_sale =
          has_market_ && (scenario_.resources[i].buy_price.raw > 0 || scenario_.game.currency == i);
      if (!for_sale &&
          cost[i].raw > status_.stock[i].raw +
                            std::max<std::int64_t>(prospects_.income[i], 0) * longest_saving)
        return false;
    }
    return true;
  }

  [[nodiscard]] Ticks& shelved_until(TypeIndex type) const {
    std::vector<Ticks>& all = outlook_.world.state.shelved_until;
    all.resize(world_.types.size());
    return all[world_.slot(outlook_.team, type)];
  }

  [[nodiscard]] bool on_offer(TypeIndex type) const {
    return is_open(offer_of_type(world_, outlook_.team, type).refusal) &&
           within_means(outlook_.own(type).cost) && shelved_until(type) <= outlook_.now();
  }
  [[nodiscard]] bool under_way(TypeIndex type) const {
    const Census& census = outlook_.census(type);
    return census.owned > census.finished || census.queued > 0;
  }
  [[nodiscard]] std::int32_t have(TypeIndex type) const {
    return outlook_.census(type).owned + outlook_.census(type).queued;
  }
  template <class Test>
  [[nodiscard]] std::int32_t have_those(Test test) const {
    std::int32_t count = 0;
    for (TypeIndex type = 0; type < static_cast<TypeIndex>(world_.type_count); ++type)
      count += have(type) > 0 && test(outlook_.own(type)) ? have(type) : 0;
    return count;
  }

  // The type on offer that gives most for its price. `merit` is zero for those that will not do.
  template <class Merit>
  [[nodiscard]] Choice best(Budget budget, Merit merit) const {
    Choice choice;
    std::int64_t most = 0;
    for (const TypeIndex type : range_) {
      const TypeFacts& facts = outlook_.own(type);
      const std::int64_t gain =
          facts.rules->deck ? 0 : std::min<std::int64_t>(merit(type, facts), 1LL << 36);
      if (gain <= 0 || !on_offer(type) || (!facts.structure && !free_maker(type))) continue;
      const std::int64_t value = (gain << 24) / price(type) + 1;
      if (value <= most) continue;
      most = value;
      choice = {facts.structure ? JobKind::structure : JobKind::unit, type, budget};
    }
    return choice;
  }

  void count_free_slots() {
    free_.clear();
    for (const Row maker : outlook_.makers) {
      const auto jobs =
          std::ranges::count(world_.state.jobs, outlook_.units.handle[maker], &Job::maker);
      if (jobs < std::min<std::ptrdiff_t>(world_.facts(maker).slots, limits::queued_jobs))
        free_.push_back(maker);
    }
  }
  [[nodiscard]] std::optional<Row> free_maker(TypeIndex type) const {
    const auto found = std::ranges::find_if(free_, [&](Row row) {
      return std::ranges::count(world_.facts(row).rules->makes, type) > 0;
    });
    return found == free_.end() ? std::nullopt : std::optional(*found);
  }
  [[nodiscard]] std::optional<Row> free_researcher() const {
    const auto found =
        std::ranges::find_if(free_, [&](Row row) { return world_.facts(row).rules->researches; });
    return found == free_.end() ? std::nullopt : std::optional(*found);
  }

  // Says whether it was bought. If it is too dear, its cost is set aside.
  bool attempt(const Choice& purchase) {
    if (!purchase) return false;
    const Goods& cost = cost_of(*purchase);
    Bill bill(cost);
    for (std::size_t i = 0; i < cost.size(); ++i)
      bill.amounts[i] += cost[i].raw > 0 ? reserved_.amounts[i] : 0;
    if (!can_pay(status_.stock, bill)) {
      if (mind_.saving_for < 0 && purchase->kind != JobKind::technology)
        mind_.saving_for = purchase->index;
      if (reserved_.amounts == Bill().amounts) trade_for(cost);
      reserved_.add(cost);
      return false;
    }
    if (!buy(*purchase)) return false;
    for (const Amount part : cost)
      mind_.spent[static_cast<std::size_t>(purchase->budget)] += part.raw / one_unit.raw;
    return true;
  }

  bool buy(const Purchase& purchase) {
    if (purchase.kind == JobKind::structure) {
      const bool founded =
          found_near(outlook_, purchase.index, purchase.place.value_or(mind_.home));
      if (!founded)
        shelved_until(purchase.index) =
            outlook_.now() + (outlook_.roll(4, purchase.index) == 0 ? shelf_time : Ticks{1});
      return founded;
    }
    const bool unit = purchase.kind == JobKind::unit;
    const Row maker = *(unit ? free_maker(purchase.index) : free_researcher());
    return outlook_.give(Directive{unit ? DirectiveKind::produce : DirectiveKind::research,
                                   outlook_.team, outlook_.units.id[maker], purchase.index});
  }

  void trade_for(const Goods& cost) {
    const std::optional<ResourceIndex> currency = scenario_.game.currency;
    if (!currency) return;
    const auto spare = [&](std::size_t i) { return status_.stock[i] - cost[i]; };
    for (ResourceIndex i = 0; i < static_cast<ResourceIndex>(scenario_.resources.size()); ++i) {
      const bool sells = spare(*currency).raw < 0 && spare(i) > cost[*currency] * 2;
      if (i == *currency || (spare(i).raw >= 0 && !sells)) continue;
      const Directive trade{.kind = sells ? DirectiveKind::sell : DirectiveKind::buy,
                            .team = outlook_.team,
                            .index = i,
                            .amount = sells ? spare(i) / 2 : -spare(i)};
      if (sells || price_of(world_, trade).amounts[*currency] * 2 < spare(*currency).raw)
        outlook_.give(trade);
    }
  }

  Outlook& outlook_;
  const World& world_;
  const Scenario& scenario_;
  Mind& mind_;
  const TeamStatus& status_;
  const Prospects& prospects_;
  std::vector<TypeIndex> range_;  // all that its makers list, sorted
  Rows free_;                     // makers with an idle slot
  Bill reserved_;                 // for what it is saving for
  bool has_market_ = false;
};

}  // namespace sandtable::sim::ai
