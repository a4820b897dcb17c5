#include "sim/ai/parts.hpp"
#include "sim/ai/search.hpp"

namespace sandtable::sim::ai {
namespace {

constexpr Ticks least_commitment = seconds(12);  // to an attack or a retreat
constexpr Ticks patience = seconds(360);         // after which it attacks at any odds
constexpr Ticks deadlock = seconds(300);         // with nothing gained, after which it strikes
constexpr Ticks longest_grind = seconds(100);    // past the walk, with nothing gained
constexpr Ticks longest_massing = seconds(240);
constexpr Permille hopeless_odds{1700};  // against it, at which it falls back
constexpr std::size_t most_scouts = 6;

class General {
 public:
  General(Outlook& outlook, Squads& squads, Wishes wishes, const Aim& aim)
      : outlook_(outlook),
        world_(outlook.world),
        units_(outlook.units),
        mind_(outlook.mind),
        squads_(squads),
        wishes_(wishes),
        aim_(aim),
        army_(squads[Duty::army]),
        reserve_(squads[Duty::reserve]),
        stance_(outlook.status().stance),
        grows_(can_grow(outlook)),
        based_(!outlook.makers.empty()) {
    if (const std::uint16_t node = outlook.status().stance_node) {
      if (const std::optional<RegionIndex> region = world_.scenario->graph.nodes[node - 1].region)
        area_ = &world_.scenario->graph.regions[*region];
    }
  }

  void command(const Prospects& prospects) {
    find_threat();
    send_scouts(prospects);
    if (stays_home()) {
      squads_.transfer(Duty::army, Duty::reserve);
      squads_.transfer(Duty::reinforcement, Duty::reserve);
    } else {
      if (army_.empty()) squads_.transfer(Duty::reinforcement, Duty::army);
      if (army_.empty() && is_ready()) set_out(Duty::army);
    }
    lead_army();
    reinforce();
    lead_reserve();
  }

 private:
  [[nodiscard]] bool wishes(Want want) const {
    return std::ranges::any_of(
        wishes_, [want](const Wish& wish) { return wish.want == want && !wish.optional; });
  }

  // A team whose mission asks only that it wait, hold or work has no cause to go out.
  [[nodiscard]] bool stays_home() const {
    if (stance_ != AiStance::free) return stance_ == AiStance::defend;
    return aim_.wish == nullptr && std::ranges::any_of(wishes_, [&](const Wish& wish) {
             const bool ends_itself = wish.want != Want::guard || wish.node->deadline;
             const bool own = wish.node->team == outlook_.team || wish.want == Want::wait;
             return own && !wish.optional && ends_itself && outlook_.team == owner_of_mission();
           });
  }

  // The first team of its side with an objective. Its allies play their own game.
  [[nodiscard]] TeamIndex owner_of_mission() const {
    for (const NodeIndex index : world_.agenda.wiring.objectives) {
      const TeamIndex team = world_.scenario->graph.nodes[index].team;
      if (world_.side_of_team[team] == outlook_.side) return team;
    }
    return player_team(*world_.scenario);
  }

  [[nodiscard]] Rows guarded() const {
    Rows rows;
    for (const Wish& wish : wishes_) {
      if (wish.want != Want::guard || wish.node->kind != NodeKind::protect) continue;
      for (const Rows* among : {&outlook_.structures, &outlook_.mobiles, &outlook_.friends}) {
        std::ranges::copy_if(*among, std::back_inserter(rows), [&](Row row) {
          return concerns(outlook_, *wish.node, row) &&
                 (among != &outlook_.mobiles || units_.duty[row] >= Duty::ward);
        });
      }
    }
    return rows;
  }

  void find_threat() {
    guarded_ = guarded();
    BoxTree assets;
    const auto add = [&](Point at) { assets.add({{at, at}}); };
    if (stance_ == AiStance::defend && area_ != nullptr) add(area_->centre);
    if (army_.empty() && !reserve_.empty()) add(outlook_.middle(reserve_));
    for (const Rows* rows : {&std::as_const(outlook_).structures, &squads_[Duty::first_gatherer],
                             &squads_[Duty::ward], &std::as_const(guarded_)}) {
      for (const Row row : *rows) {
        if (!world_.facts(row).rules->deck) add(units_.position[row]);
      }
    }
    assets.arrange();
    std::int64_t nearest = std::numeric_limits<std::int64_t>::max();
    for (const Foe& foe : outlook_.enemies) {
      const TypeFacts& facts = outlook_.facts(foe);
      if (foe.lost || !facts.troop()) continue;
      const bool in_area = stance_ == AiStance::defend && area_ != nullptr &&
                           within(foe.at, area_->centre, area_->radius);
      std::int64_t limit = squared(std::max(facts.longest_range() * 5 / 4, outlook_.reach / 2));
      bool near = in_area;
      assets.search(foe.at, limit, [&](const BoxTree::Entry&, std::int64_t) {
        near = true;
        limit = -1;
      });
      if (!near) continue;
      menace_ += outlook_.strength(foe);
      if (const std::int64_t distance = squared(foe.at - post()); distance < nearest) {
        nearest = distance;
        threat_ = foe.at;
      }
    }
  }

  // Where those who stay behind belong.
  [[nodiscard]] Point post() const {
    if (stance_ == AiStance::defend && area_ != nullptr) return area_->centre;
    return guarded_.empty() ? mind_.home : units_.position[guarded_.front()];
  }

  [[nodiscard]] Point muster() const {
    if ((stance_ == AiStance::defend && area_ != nullptr) ||
        (outlook_.structures.empty() && guarded_.empty()))
      return post();
    const Length out = stays_home() ? outlook_.reach / 3 : outlook_.reach * 2 / 3;
    const Point ahead =
        world_.terrain().clamped(post() + along(direction_of(bearing(mind_.front - post())), out));
    return reserve_.empty() || has_way(outlook_, reserve_.front(), ahead) ? ahead : post();
  }

  void send_scouts(const Prospects& prospects) {
    const bool blind = std::ranges::none_of(
        outlook_.enemies, [&](const Foe& foe) { return !outlook_.facts(foe).mobile(); });
    const bool hunts = squads_.plan(Duty::army).purpose == Purpose::search && !army_.empty() &&
                       outlook_.now() - squads_.plan(Duty::army).since > seconds(90) &&
                       outlook_.strength(army_) > 2 * outlook_.enemy_troops;
    const bool curious = based_ && stance_ == AiStance::free && !stays_home() &&
                         (blind || outlook_.now().raw % seconds(120).raw < seconds(10).raw);
    const std::size_t wanted = hunts ? std::min(most_scouts, army_.size() / 2)
                               : curious || (based_ && prospects.lacks_deposit &&
                                             !prospects.by_scarcity.empty() && stays_home())
                                   ? 1
                                   : 0;
    const Rows& scouts = squads_[Duty::scout];
    const Rows& pool = hunts ? army_ : reserve_;
    if (scouts.size() < wanted && pool.size() > 2) {
      const auto fitness = [&](Row row) {
        return std::pair(world_.facts(row).armed(), std::int64_t{units_.speed[row].raw} * 1024 /
                                                        (square_root(outlook_.strength(row)) + 1));
      };
      const Row best = std::ranges::max(pool, {}, fitness);
      squads_.enlist(best, Duty::scout);
      squads_.send({best}, OrderKind::move, next_place_to_search(outlook_, best, false));
    }
    squads_.transfer(Duty::scout, hunts || !based_ ? Duty::army : Duty::reserve, [&](Row row) {
      const bool done = wanted == 0 && units_.task[row].kind == OrderKind::stop;
      return done || (outlook_.rules.retreats && !blind &&
                      outlook_.danger(units_.position[row], {}) > outlook_.strength(row));
    });
    for (const Row row : scouts) {
      if (units_.task[row].kind == OrderKind::stop)
        squads_.send({row}, hunts ? OrderKind::attack_move : OrderKind::move,
                     next_place_to_search(outlook_, row, false));
    }
  }

  [[nodiscard]] bool is_pressed(const Rows& rows) const {
    if (stance_ == AiStance::attack) return true;
    if (aim_.wish == nullptr || aim_.wish->due == never) return false;
    // Half the time is left for the fighting.
    Wish sooner = *aim_.wish;
    sooner.due -= std::min(seconds(90), sooner.due / 4);
    return is_late(outlook_, sooner, rows, aim_.place.value_or(mind_.front));
  }

  [[nodiscard]] bool is_ready() const {
    const Strength strength = outlook_.strength(reserve_);
    if (is_pressed(reserve_)) return true;
    if (outlook_.now() < outlook_.rules.first_attack || (based_ && menace_ * 3 > strength))
      return false;
    if (!grows_) return true;
    // Each attack is prepared for longer, until one is too large to be made good during the walk.
    if (outlook_.now() - mind_.idle_since < std::min(outlook_.now() / 5, longest_massing))
      return false;
    const Ticks waited = std::min(outlook_.now() - mind_.idle_since, patience);
    // Until it knows better, it takes the enemy to have grown as it might have.
    const Strength guess = mind_.opening_strength * (aim_.wish != nullptr ? 3 : 4) / 2;
    const Strength enemy = std::max(guess, outlook_.enemy_troops + fortifications());
    const Strength needed = share_of(enemy, outlook_.rules.odds);
    return strength > 0 &&
           strength * 64 >= needed * std::min(64, 96 * (patience - waited).raw / patience.raw) &&
           (reserve_.size() >= 4 || waited == patience);
  }

  [[nodiscard]] Strength fortifications() const {
    Strength total = 0;
    for (const Foe& foe : outlook_.enemies) {
      if (!outlook_.facts(foe).mobile() &&
          within(foe.at, aim_.place.value_or(mind_.front), outlook_.reach * 2))
        total += outlook_.strength(foe);
    }
    return total;
  }

  // With a base to keep, the few that are much slower than the rest stay to keep it.
  void set_out(Duty duty) {
    Rows by_speed = reserve_;
    std::ranges::stable_sort(by_speed, {}, [&](Row row) { return units_.speed[row]; });
    const Strength total = outlook_.strength(reserve_);
    Strength slower = 0;
    Speed usual;
    for (const Row row : by_speed) {
      usual = units_.speed[row];
      slower += outlook_.strength(row);
      if (slower * 5 > total * 2) break;
    }
    const bool leaves_guard = (based_ || !guarded_.empty()) && stance_ != AiStance::attack;
    Strength to_keep =
        (duty == Duty::army || !grows_) && leaves_guard && !guarded_.empty() ? total / 4 : 0;
    if (stance_ != AiStance::attack)
      to_keep = std::max(to_keep, total - share_of(total, commitment(outlook_.rules)));
    squads_.transfer(Duty::reserve, duty, [&](Row row) {
      const TypeFacts& facts = world_.facts(row);
      const bool needed =
          aim_.wish != nullptr && aim_.wish->want == Want::arrive &&
          concerns(outlook_, *aim_.wish->node, row) &&
          (aim_.wish->node->units.type || aim_.wish->node->units.group != no_group ||
           aim_.wish->node->units.unit_class);
      if (needed) return true;
      if (!facts.armed()) return facts.rules->aura.raw > 0 && units_.speed[row] * 2 >= usual;
      if (leaves_guard && units_.speed[row] * 2 < usual) return false;
      return (to_keep -= outlook_.strength(row)) < 0 || by_speed.size() == 1;
    });
    if (duty != Duty::army) return;
    squads_.plan(duty) = {.since = outlook_.now(), .purpose = Purpose::attack};
    mind_.idle_since = outlook_.now();
  }

  [[nodiscard]] bool can_hurt(const Foe& foe) const {
    const TypeFacts& facts = outlook_.facts(foe);
    return std::ranges::any_of(army_,
                               [&](Row row) { return firepower(world_.facts(row), facts) > 0; });
  }

  // It keeps to what it set out for while that is still to be had.
  [[nodiscard]] const Foe* choose_quarry(Point from) const {
    const bool keys_decide = world_.scenario->elimination == Elimination::key_structures;
    const Foe* best = nullptr;
    std::int64_t least = std::numeric_limits<std::int64_t>::max();
    const auto consider = [&](const Foe& foe) {
      const TypeFacts& facts = outlook_.facts(foe);
      std::int64_t cost =
          length(foe.at - (area_ != nullptr ? area_->centre : from)).raw + outlook_.reach.raw;
      cost *= facts.rules->commander || foe.neutral || (keys_decide && facts.rules->key_structure)
                  ? 3
              : facts.mobile() ? 8
                               : 6;
      cost /= foe.id == mind_.quarry ? 2 : 1;
      if (foe.lost || cost >= least || (!foe.neutral && !can_hurt(foe))) return;
      least = cost;
      best = &foe;
    };
    std::ranges::for_each(outlook_.enemies, consider);
    for (const Foe& prize : outlook_.prizes) {
      if (prize.neutral && has_way(outlook_, army_.front(), prize.at)) consider(prize);
    }
    return best;
  }

  [[nodiscard]] Detail search(Point from) {
    const Squad& plan = squads_.plan(Duty::army);
    const bool halted = std::ranges::none_of(
        army_, [&](Row row) { return units_.task[row].kind != OrderKind::stop; });
    const bool waits_for_bridge =
        outlook_.now() - mind_.bridged_at < seconds(6) && outlook_.now() - plan.since < patience;
    if (mind_.search == nowhere || within(from, mind_.search, outlook_.reach / 2) ||
        (halted && !waits_for_bridge))
      mind_.search = next_place_to_search(outlook_, walker(), bridge_type(outlook_).has_value());
    return {Purpose::search, mind_.search};
  }

  // The one whose way is hardest to find.
  [[nodiscard]] Row walker() const {
    return std::ranges::max(army_, {}, [&](Row row) {
      return std::pair(!world_.facts(row).flies, world_.facts(row).radius);
    });
  }

  [[nodiscard]] Detail objective(Point from) {
    if (aim_.wish != nullptr && stance_ == AiStance::free) {
      if (!aim_.place) return search(from);
      mind_.quarry = aim_.quarry;
      switch (aim_.wish->want) {
        case Want::capture:
          return {Purpose::capture, *aim_.place, OrderKind::attack_move, false, outlook_.reach / 8};
        case Want::arrive:
          return {Purpose::advance, *aim_.place, OrderKind::attack_move, false,
                  world_.scenario->graph.regions[*aim_.wish->node->region].radius};
        default:
          return {Purpose::attack, *aim_.place, OrderKind::attack_move, false, outlook_.reach / 3};
      }
    }
    if (area_ != nullptr && !within(from, area_->centre, area_->radius + outlook_.reach / 2) &&
        squads_.plan(Duty::army).purpose != Purpose::search && mind_.quarry == UnitId::none)
      return {Purpose::attack, area_->centre};
    const Foe* quarry = choose_quarry(from);
    mind_.quarry = quarry != nullptr ? quarry->id : UnitId::none;
    if (quarry == nullptr) return search(from);
    if (quarry->neutral)
      return {Purpose::capture, quarry->at, OrderKind::attack_move, false,
              outlook_.facts(*quarry).rules->capture_radius};
    return {Purpose::attack, quarry->at, OrderKind::attack_move, false, outlook_.reach / 3};
  }

  // The nearest armed enemy that the army is up against.
  [[nodiscard]] const Foe* contact(Point from) const {
    const Foe* nearest = nullptr;
    std::int64_t least = std::numeric_limits<std::int64_t>::max();
    for (const Foe& foe : outlook_.enemies) {
      const TypeFacts& facts = outlook_.facts(foe);
      const std::int64_t distance = squared(foe.at - from);
      if (outlook_.in_view(foe) && facts.armed() && distance < least &&
          distance < squared(std::max(outlook_.reach, facts.longest_range()) * 5 / 4) &&
          can_hurt(foe)) {
        least = distance;
        nearest = &foe;
      }
    }
    return nearest;
  }

  [[nodiscard]] bool should_fall_back(Point from) const {
    const Squad& plan = squads_.plan(Duty::army);
    if (plan.purpose == Purpose::retreat) return true;
    if (!based_ || is_pressed(army_) || outlook_.now() - plan.since < least_commitment)
      return false;
    const Strength strength = outlook_.strength(army_);
    const bool home_falls = menace_ > outlook_.strength(reserve_) * 3 / 2 &&
                            menace_ * 3 > strength &&
                            squared(from - mind_.home) < squared(from - plan.goal) * 4;
    const bool beaten =
        outlook_.rules.retreats && grows_ &&
        outlook_.danger(from, outlook_.reach / 2) > share_of(strength, hopeless_odds);
    return home_falls || beaten || is_bogged_down(from);
  }

  // Feeding an even fight a few at a time wins nothing.
  [[nodiscard]] bool is_bogged_down(Point from) const {
    if (!grows_ || !outlook_.rules.retreats || contact(from) == nullptr) return false;
    const Ticks walk{length(from - mind_.home).raw / std::max(units_.speed[army_.front()].raw, 1)};
    return outlook_.now() - std::max(mind_.idle_since, mind_.gained_at) > longest_grind + walk &&
           outlook_.strength(army_) < 2 * (outlook_.enemy_troops + fortifications());
  }

  // Two even armies can trade losses for ever. It breaks that by driving past the enemy's, at
  // whatever would decide the match. Says whether it is doing so.
  bool strike(Point from) {
    const Squad& plan = squads_.plan(Duty::army);
    const bool under_way = plan.purpose == Purpose::strike;
    const Strength strength = outlook_.strength(army_);
    const bool massed = strength * 4 > outlook_.strength(outlook_.mobiles) * 3 &&
                        strength * 3 > outlook_.enemy_troops * 2;
    if (!under_way && (!based_ || !massed || grows_ || stance_ != AiStance::free ||
                       outlook_.now() - mind_.gained_at < deadlock))
      return false;
    if (aim_.wish != nullptr && aim_.wish->want != Want::destroy) return false;
    const auto rank = [&](const Foe& foe) {
      const TypeFacts& facts = outlook_.facts(foe);
      const bool decides = aim_.wish != nullptr
                               ? concerns(outlook_, *aim_.wish->node, foe)
                               : facts.rules->commander || facts.rules->key_structure;
      return std::tuple(foe.lost, !decides,
                        facts.mobile() != (facts.rules->commander && outlook_.in_view(foe)),
                        squared(foe.at - from));
    };
    const auto target = std::ranges::min_element(outlook_.enemies, {}, rank);
    if (target == outlook_.enemies.end() || target->lost || std::get<1>(rank(*target)) ||
        !has_way(outlook_, walker(), target->at))
      return false;
    mind_.gained_at = outlook_.now() - deadlock / 2;
    mind_.quarry = target->id;
    squads_.charge(Duty::army, *target);
    return true;
  }

  void lead_army() {
    if (army_.empty()) {
      if (squads_.plan(Duty::army).purpose != Purpose::muster) mind_.idle_since = outlook_.now();
      mind_.quarry = UnitId::none;
      return squads_.lead(Duty::army, {});
    }
    const Point from = outlook_.middle(army_);
    if (strike(from)) return;
    if (should_fall_back(from)) {
      squads_.lead(Duty::army, {Purpose::retreat, muster(), OrderKind::move});
      const Ticks gone = outlook_.now() - squads_.plan(Duty::army).since;
      if (gone > least_commitment || within(from, mind_.home, outlook_.reach * 3 / 2))
        squads_.transfer(Duty::army, Duty::reserve);
      return;
    }
    Detail detail = objective(from);
    const bool hurries =
        aim_.wish != nullptr && aim_.place && is_late(outlook_, *aim_.wish, army_, *aim_.place);
    const Foe* enemy = contact(from);
    const bool stands =
        aim_.wish != nullptr && aim_.wish->stays && within(from, detail.goal, detail.slack);
    if (hurries && detail.purpose == Purpose::advance) {
      detail.order = OrderKind::move;
    } else if (enemy != nullptr && !stands && has_way(outlook_, walker(), enemy->at)) {
      detail.goal = enemy->at;
      detail.slack = outlook_.reach / 3;
    } else {
      detail.in_step = outlook_.rules.retreats && !hurries && enemy == nullptr &&
                       !within(from, detail.goal, outlook_.reach);
      if (const std::optional<Point> bank = bridge_towards(outlook_, walker(), detail.goal)) {
        detail.goal = *bank;
        detail.slack = Length{-1};
      }
    }
    squads_.lead(Duty::army, detail);
  }

  void reinforce() {
    const Rows& column = squads_[Duty::reinforcement];
    const Purpose purpose = squads_.plan(Duty::army).purpose;
    if (army_.empty() || purpose == Purpose::retreat || purpose == Purpose::strike) {
      squads_.transfer(Duty::reinforcement, Duty::reserve);
      return squads_.lead(Duty::reinforcement, {});
    }
    const Point army = squads_.plan(Duty::army).at;
    const Strength spare = outlook_.strength(reserve_);
    const bool enough = spare * (guarded_.empty() ? 3 : 1) > outlook_.strength(army_) || !grows_;
    const bool close = within(army, muster(), outlook_.reach);
    const bool guards =
        !grows_ &&
        (!guarded_.empty() || (outlook_.rules.effort < unchanged && stance_ != AiStance::attack));
    const bool remnant = spare > 2 * outlook_.strength(army_) && menace_ * 3 < spare;
    if (remnant || (!guards && spare > 0 && menace_ == 0 && (close || enough)))
      set_out(Duty::reinforcement);
    squads_.transfer(Duty::reinforcement, Duty::army,
                     [&](Row row) { return within(units_.position[row], army, outlook_.reach); });
    squads_.lead(Duty::reinforcement, {Purpose::reinforce, column.empty() ? Point{} : army});
  }

  void lead_reserve() {
    if (threat_)
      return squads_.lead(Duty::reserve, {Purpose::defend, *threat_, OrderKind::attack_move, false,
                                          outlook_.reach / 3});
    // While it waits, it takes what lies near for the taking.
    for (const Foe& prize : outlook_.prizes) {
      const bool near = within(prize.at, mind_.home,
                               std::max(outlook_.reach, length(mind_.front - mind_.home) / 5 * 2));
      if (!prize.neutral || !near || stays_home() || outlook_.strength(reserve_) == 0 ||
          !has_way(outlook_, reserve_.front(), prize.at))
        continue;
      return squads_.lead(Duty::reserve, {Purpose::capture, prize.at, OrderKind::attack_move, false,
                                          outlook_.facts(prize).rules->capture_radius});
    }
    squads_.lead(Duty::reserve, {Purpose::muster, muster()});
  }

  Outlook& outlook_;
  const World& world_;
  const Units& units_;
  Mind& mind_;
  Squads& squads_;
  Wishes wishes_;
  const Aim& aim_;
  const Rows& army_;
  const Rows& reserve_;
  AiStance stance_;
  bool grows_, based_;
  const Circle* area_ = nullptr;  // of its stance
  Rows guarded_;                  // what the mission has it protect
  std::optional<Point> threat_;   // the nearest enemy that is at its gates
  Strength menace_ = 0;           // all of them
};

}  // namespace

void command_army(Outlook& outlook, Squads& squads, Wishes wishes, const Aim& aim,
                  const Prospects& prospects) {
  General(outlook, squads, wishes, aim).command(prospects);
}

}  // namespace sandtable::sim::ai
