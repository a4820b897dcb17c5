#include "sim/ai/parts.hpp"
#include "sim/ai/search.hpp"

namespace sandtable::sim::ai {
namespace {

constexpr std::size_t post_count = squad_count - static_cast<std::size_t>(Duty::first_post);

class Errands {
 public:
  Errands(Outlook& outlook, Squads& squads, Wishes wishes)
      : outlook_(outlook),
        world_(outlook.world),
        units_(outlook.units),
        squads_(squads),
        wishes_(wishes) {}

  Aim run() {
    const Aim aim = choose_aim();
    sort_out(aim);
    man_posts(aim);
    lead_convoy(aim);
    shelter_wards();
    return aim;
  }

 private:
  [[nodiscard]] const Circle& region_of(const Wish& wish) const {
    return world_.scenario->graph.regions[*wish.node->region];
  }
  [[nodiscard]] Rows concerned(const Wish& wish, const Rows& among) const {
    Rows rows;
    std::ranges::copy_if(among, std::back_inserter(rows),
                         [&](Row row) { return concerns(outlook_, *wish.node, row); });
    return rows;
  }
  [[nodiscard]] static bool is_choosy(const Node& node) {
    return node.units.unit != UnitId::none || node.units.group != no_group || node.units.type ||
           node.units.unit_class;
  }
  [[nodiscard]] Point army_place() const {
    return squads_[Duty::army].empty() ? outlook_.mind.home : outlook_.middle(squads_[Duty::army]);
  }

  [[nodiscard]] Aim nearest_of(const Wish& wish, const std::vector<Foe>& foes) const {
    const Node& node = *wish.node;
    const Point from = army_place();
    Aim aim{&wish};
    std::int64_t least = std::numeric_limits<std::int64_t>::max();
    for (const Foe& foe : foes) {
      const bool in_region =
          !node.region || within(foe.at, region_of(wish).centre, region_of(wish).radius);
      if (foe.lost || !in_region || !concerns(outlook_, node, foe)) continue;
      const std::int64_t distance =
          squared(foe.at - from) / (foe.id == outlook_.mind.quarry ? 4 : 1);
      if (distance < least) aim = {&wish, foe.at, foe.id};
      least = std::min(least, distance);
    }
    if (aim.place) return aim;
    // A player is shown a region, and a structure that an objective names.
    const auto named = world_.row_of.find(node.units.unit);
    if (node.region) {
      aim.place = region_of(wish).centre;
    } else if (named != world_.row_of.end() && world_.facts(named->second).structure &&
               role_of(node.kind) == NodeRole::objective) {
      aim.place = units_.position[named->second];
    }
    return aim;
  }

  [[nodiscard]] std::optional<Aim> aim_for(const Wish& wish) const {
    if (wish.holds) return std::nullopt;
    switch (wish.want) {
      case Want::destroy: return nearest_of(wish, outlook_.enemies);
      case Want::capture: return nearest_of(wish, outlook_.prizes);
      case Want::find: return wish.node->region ? Aim{&wish, region_of(wish).centre} : Aim{&wish};
      case Want::arrive: return arrival(wish);
      case Want::leave: {
        const Circle& region = region_of(wish);
        const Point out =
            along(direction_of(bearing(scaled(world_.terrain().extent(), 1, 2) - region.centre)),
                  region.radius + outlook_.reach);
        return Aim{&wish, world_.terrain().clamped(region.centre + out)};
      }
      default: return std::nullopt;
    }
  }

  // If those who must arrive are not the team's to command, it goes ahead of them.
  [[nodiscard]] std::optional<Aim> arrival(const Wish& wish) const {
    const Point goal = region_of(wish).centre;
    if (!concerned(wish, outlook_.mobiles).empty()) return Aim{&wish, goal};
    Rows others;
    world_.for_each_unit([&](Row row) {
      if (world_.side(row) == outlook_.side && world_.facts(row).mobile() &&
          concerns(outlook_, *wish.node, row))
        others.push_back(row);
    });
    if (others.empty()) return std::nullopt;
    const Point at = outlook_.middle(others);
    const Point ahead = units_.aim[others.front()] - units_.position[others.front()];
    return Aim{&wish, world_.terrain().clamped(
                          at + along(direction_of(bearing(ahead == Point{} ? goal - at : ahead)),
                                     outlook_.reach / 2))};
  }

  // The soonest due, then what has been found, then the nearest. What is optional comes first only
  // if it lies on the way and nothing is pressing.
  [[nodiscard]] Aim choose_aim() const {
    const Point from = army_place();
    const auto rank = [&](const Aim& aim) {
      const std::int64_t distance = aim.place ? length(*aim.place - from).raw : 0;
      const bool kept =
          aim.place && within(*aim.place, squads_.plan(Duty::army).goal, outlook_.reach);
      return std::tuple(aim.wish->optional ? never : aim.wish->due, !aim.place,
                        distance * (aim.wish->optional ? 3 : 2) / (kept ? 2 : 1));
    };
    Aim best;
    const bool on_guard = std::ranges::any_of(wishes_, [](const Wish& wish) {
      return !wish.optional && (wish.want == Want::deny || wish.want == Want::guard);
    });
    for (const Wish& wish : wishes_) {
      const std::optional<Aim> aim = aim_for(wish);
      if (!aim || (wish.optional && (!aim->place || (on_guard && best.wish == nullptr)))) continue;
      if (best.wish == nullptr || rank(*aim) < rank(best)) best = *aim;
    }
    return best;
  }

  void sort_out(const Aim& aim) {
    const bool travels =
        aim.wish != nullptr && (aim.wish->want == Want::arrive || aim.wish->want == Want::leave);
    for (const Row row : outlook_.mobiles) {
      const TypeFacts& facts = world_.facts(row);
      const auto precious = [&](const Wish& wish) {
        const bool irreplaceable =
            wish.want == Want::guard || wish.node->kind == NodeKind::escort ||
            (wish.want == Want::arrive && wish.node->units.unit != UnitId::none);
        return irreplaceable && is_choosy(*wish.node) && concerns(outlook_, *wish.node, row);
      };
      const bool ward = facts.rules->commander || std::ranges::any_of(wishes_, precious);
      const bool called =
          travels && concerns(outlook_, *aim.wish->node, row) &&
          (is_choosy(*aim.wish->node) || aim.wish->node->kind == NodeKind::escort ||
           outlook_.strength(squads_[Duty::army]) + outlook_.strength(squads_[Duty::reserve]) == 0);
      const Duty duty = units_.duty[row];
      if (duty >= Duty::first_post && duty < Duty::scout) continue;
      if (called && (ward || !facts.armed())) {
        squads_.enlist(row, Duty::convoy);
      } else if (ward && facts.rules->harvest.raw == 0) {
        squads_.enlist(row, Duty::ward);
      } else if (duty == Duty::ward || duty == Duty::convoy) {
        squads_.enlist(row, Duty::reserve);
      }
    }
  }

  // While the army has work elsewhere, some stay wherever something must go on holding.
  void man_posts(const Aim& aim) {
    std::size_t post = 0;
    for (const Wish& wish : wishes_) {
      const bool held = wish.want == Want::arrive && wish.stays && wish.holds;
      const bool denied = wish.want == Want::deny && !wish.optional;
      if (post == post_count || (!held && !denied)) continue;
      const auto others = std::ranges::count_if(
          wishes_, [](const Wish& other) { return other.want == Want::deny; });
      const std::ptrdiff_t shares = others + (aim.wish != nullptr ? 1 : 0);
      const auto troops = std::ranges::count_if(outlook_.mobiles,
                                                [&](Row row) { return world_.facts(row).armed(); });
      man(nth(Duty::first_post, post++), wish,
          held ? std::max(wish.node->count, 1) : troops / shares, held);
    }
    for (; post < post_count; ++post) squads_.transfer(nth(Duty::first_post, post), Duty::reserve);
  }

  void man(Duty post, const Wish& wish, std::ptrdiff_t size, bool choosy) {
    const Circle& region = region_of(wish);
    Rows recruits;
    for (const Row row : outlook_.mobiles) {
      if (units_.duty[row] < Duty::first_post &&
          (choosy ? concerns(outlook_, *wish.node, row)
                  : world_.facts(row).armed() && units_.duty[row] < Duty::ward))
        recruits.push_back(row);
    }
    const auto remoteness = [&](Row row) { return squared(units_.position[row] - region.centre); };
    while (std::ssize(squads_[post]) > size + size / 4)
      squads_.enlist(std::ranges::max(squads_[post], {}, remoteness), Duty::reserve);
    std::ranges::stable_sort(recruits, {}, remoteness);
    for (const Row row : recruits) {
      if (std::ssize(squads_[post]) < size) squads_.enlist(row, post);
    }
    if (choosy)
      return squads_.lead(post,
                          {Purpose::hold, region.centre, OrderKind::move, false, region.radius});
    // Intruders are met outside the region, as one step into it may be too many.
    Detail detail{Purpose::hold, region.centre};
    std::int64_t least = squared(region.radius + outlook_.reach * 2);
    for (const Foe& foe : outlook_.enemies) {
      const std::int64_t distance = squared(foe.at - region.centre);
      if (!outlook_.in_view(foe) || !outlook_.facts(foe).mobile() || distance >= least) continue;
      least = distance;
      const Length out =
          std::min(length(foe.at - region.centre), region.radius + outlook_.reach / 2);
      detail = {Purpose::defend,
                region.centre + along(direction_of(bearing(foe.at - region.centre)), out)};
    }
    squads_.lead(post, detail);
  }

  // It keeps behind the army, and goes in once the way is clear or time is short.
  void lead_convoy(const Aim& aim) {
    const Rows& convoy = squads_[Duty::convoy];
    if (convoy.empty()) return squads_.lead(Duty::convoy, {});
    const Point at = outlook_.middle(convoy);
    const Point goal = *aim.place;
    const Length slack =
        aim.wish->want == Want::arrive ? region_of(*aim.wish).radius * 3 / 4 : Length{-1};
    const Rows& army = squads_[Duty::army];
    const bool late = is_late(outlook_, *aim.wish, convoy, goal);
    const bool guarded = !army.empty() || outlook_.strength(squads_[Duty::reserve]) > 0;
    const Point escort = army.empty() ? at : outlook_.middle(army);
    const bool arrived =
        !army.empty() && within(escort, goal, outlook_.reach / 2 + std::max(slack, Length{}));
    const bool hot = outlook_.danger(escort, outlook_.reach / 2) > 0 ||
                     outlook_.danger(at, outlook_.reach / 4) > 0;
    if (late || !guarded || (arrived && !hot))
      return squads_.lead(Duty::convoy, {Purpose::advance, goal, OrderKind::move, false, slack});
    if (outlook_.danger(at, {}) > 0)
      return squads_.lead(Duty::convoy, {Purpose::retreat, refuge(at), OrderKind::move});
    const bool waits = hot || within(at, escort, outlook_.reach * 3 / 4);
    squads_.lead(Duty::convoy, {Purpose::shelter, waits ? at : escort,
                                waits ? OrderKind::stop : OrderKind::move});
  }

  // Away from the nearest enemy that could hurt it, and towards friends.
  [[nodiscard]] Point refuge(Point at) const {
    const Foe& foe = *std::ranges::min_element(outlook_.enemies, {}, [&](const Foe& other) {
      return std::pair(other.lost || !outlook_.facts(other).armed(), squared(other.at - at));
    });
    const Point help = squads_[Duty::army].empty() ? outlook_.mind.home : army_place();
    const Point from =
        within(help, foe.at, outlook_.reach) || !within(help, at, outlook_.reach) ? at : help;
    return world_.terrain().clamped(
        from + along(direction_of(bearing(from - foe.at)), outlook_.reach / 2));
  }

  void shelter_wards() {
    const Rows& wards = squads_[Duty::ward];
    if (wards.empty()) return squads_.lead(Duty::ward, {});
    const Point at = outlook_.middle(wards);
    const Mind& mind = outlook_.mind;
    if (outlook_.danger(at, outlook_.reach / 4) > 0)
      return squads_.lead(Duty::ward, {Purpose::retreat, refuge(at), OrderKind::move});
    Point goal = world_.terrain().clamped(
        mind.home + along(direction_of(bearing(mind.home - mind.front)), outlook_.reach / 4));
    if (outlook_.structures.empty() && !squads_[Duty::army].empty()) goal = army_place();
    const bool stays =
        within(at, goal,
               outlook_.structures.empty() ? outlook_.reach * 3 / 4 : outlook_.reach / 4) ||
        outlook_.danger(goal, outlook_.reach / 2) > 0;
    squads_.lead(Duty::ward,
                 {Purpose::shelter, stays ? at : goal, stays ? OrderKind::stop : OrderKind::move});
  }

  Outlook& outlook_;
  const World& world_;
  const Units& units_;
  Squads& squads_;
  Wishes wishes_;
};

}  // namespace

bool is_late(const Outlook& outlook, const Wish& wish, const Rows& rows, Point goal) {
  if (wish.due == never || rows.empty()) return false;
  Speed slowest = limits::speed;
  for (const Row row : rows) slowest = std::min(slowest, outlook.units.speed[row]);
  // Ways wind, and ground drags.
  const std::int64_t walk =
      std::int64_t{length(goal - outlook.middle(rows)).raw} * 2 / std::max(slowest.raw, 1);
  const Ticks stay = wish.node->kind == NodeKind::hold ? wish.node->duration : Ticks{};
  return (wish.due - outlook.now() - stay).raw < walk + seconds(20).raw;
}

Aim run_errands(Outlook& outlook, Squads& squads, Wishes wishes) {
  return Errands(outlook, squads, wishes).run();
}

}  // namespace sandtable::sim::ai
