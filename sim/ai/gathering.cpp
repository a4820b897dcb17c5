#include "sim/ai/parts.hpp"
#include "sim/ai/search.hpp"
#include "sim/systems/harvest.hpp"

namespace sandtable::sim::ai {
namespace {

constexpr Ticks prospecting_period = seconds(15);
constexpr Ticks reassigning_period = seconds(12);
constexpr std::int32_t farthest_deposit = 160;  // in cells

std::size_t resource_of(Duty duty) {
  return static_cast<std::size_t>(duty) - static_cast<std::size_t>(Duty::first_gatherer);
}

// The nearest explored deposit of each resource that the gatherer can stand on or beside.
void prospect(Outlook& outlook, Row gatherer) {
  const World& world = outlook.world;
  const Terrain& terrain = world.terrain();
  Mind& mind = outlook.mind;
  mind.prospected_at = outlook.now();
  mind.deposits.fill(nowhere);
  std::uint32_t missing = 0;
  for (ResourceIndex resource = 0; resource < limits::resources; ++resource)
    missing |= outlook.lore.has_deposits_of(resource) ? 1U << resource : 0;
  const Cell home = terrain.cell_at(mind.home);
  const auto consider = [&](Cell cell) {
    if (!terrain.cells().contains(cell)) return;
    const std::optional<ResourceIndex> resource =
        world.scenario->surfaces[world.ground.surfaces()[terrain.cell_index(cell)]].deposit;
    if (!resource || (missing >> *resource & 1) == 0) return;
    const Point at = terrain.centre_of(cell);
    if (outlook.knowledge(at) == Knowledge::unexplored || !has_way(outlook, gatherer, at)) return;
    if (const NavLayer* layer = world.facts(gatherer).layer) {
      const Point stand = layer->nearest_reachable(at, at).value_or(at);
      if (deposit_at(world, stand) != resource) return;
    }
    mind.deposits[*resource] = at;
    missing &= ~(1U << *resource);
  };
  for (std::int32_t ring = 1; missing != 0 && ring <= farthest_deposit; ring += 1 + ring / 48) {
    for (std::int32_t along = 0; along <= ring; along += 1 + ring / 48) {
      for (const std::int32_t aside : {along, -along}) {
        consider({home.x + aside, home.z - ring});
        consider({home.x - aside, home.z + ring});
        consider({home.x + ring, home.z + aside});
        consider({home.x - ring, home.z - aside});
      }
    }
  }
}

// How much of each resource goes into all that the team can make, taken together.
std::array<std::int64_t, limits::resources> demand_of(const Outlook& outlook, Wishes wishes) {
  std::array<std::int64_t, limits::resources> demand{};
  std::vector<bool> counted(outlook.world.type_count);
  for (const Row maker : outlook.makers) {
    for (const TypeIndex type : outlook.world.facts(maker).rules->makes) {
      if (counted[type]) continue;
      counted[type] = true;
      const TypeFacts& facts = outlook.own(type);
      const std::int64_t weight = facts.mobile() ? 2 + std::min(outlook.census(type).owned, 12) : 1;
      for (std::size_t i = 0; i < demand.size(); ++i) demand[i] += facts.cost[i].raw * weight;
    }
  }
  const std::int64_t most = std::max<std::int64_t>(std::ranges::max(demand), 1);
  for (std::int64_t& part : demand) part = (part * 1000 + most - 1) / most;
  for (const Wish& wish : wishes) {
    if (wish.want == Want::gather && !wish.holds) demand[*wish.node->resource] += 4000;
  }
  return demand;
}

void count_income(const Outlook& outlook, const Rows& gatherers, Prospects& prospects) {
  for (const Rows* rows : {&outlook.structures, &outlook.mobiles}) {
    for (const Row row : *rows) {
      const TypeFacts& facts = outlook.world.facts(row);
      for (std::size_t i = 0; i < limits::resources; ++i)
        prospects.income[i] +=
            share_of(facts.rules->yields[i].raw, facts.income) - facts.rules->upkeep[i].raw;
    }
  }
  for (const Row row : gatherers) {
    const std::size_t resource = resource_of(outlook.units.duty[row]);
    if (outlook.mind.deposits[resource] == nowhere) continue;
    ++prospects.gatherers[resource];
    prospects.income[resource] += gathering_rate(outlook.world.facts(row));
  }
}

void send_to_work(Outlook& outlook, Squads& squads, Row row, std::int32_t crowd) {
  const World& world = outlook.world;
  const auto resource = static_cast<ResourceIndex>(resource_of(outlook.units.duty[row]));
  const Point deposit = outlook.mind.deposits[resource];
  const UnitId id = outlook.units.id[row];
  Point goal = deposit;
  const Length spread = world.terrain().cell_size * 2 + world.facts(row).radius * (2 + crowd / 2);
  for (int attempt = 0; attempt < 12 && goal == deposit; ++attempt) {
    const Point spot =
        outlook.somewhere(deposit, Length{outlook.roll(spread.raw, id, attempt, 1)}, id, attempt);
    if (world.surface_at(spot).deposit == resource) goal = spot;
  }
  squads.send({row}, OrderKind::move, goal);
}

}  // namespace

std::int64_t gathering_rate(const TypeFacts& facts) {
  const std::int64_t rate = share_of(facts.rules->harvest.raw, facts.income);
  return facts.rules->load.raw > 0 ? rate / 2 : rate;
}

Prospects put_gatherers_to_work(Outlook& outlook, Squads& squads, Wishes wishes) {
  const Units& units = outlook.units;
  Mind& mind = outlook.mind;
  Prospects prospects;
  if (!outlook.world.uses.economy) return prospects;
  Rows hands;
  for (const Row row : squads[Duty::reserve]) {
    const TypeFacts& facts = outlook.world.facts(row);
    if (facts.rules->harvest.raw > 0) hands.push_back(row);
  }
  const Rows& gatherers = squads[Duty::first_gatherer];
  const bool any = !hands.empty() || !gatherers.empty();
  if (outlook.now() - mind.prospected_at >= prospecting_period && (any || !outlook.makers.empty()))
    prospect(outlook, !gatherers.empty() ? gatherers.front()
                      : any              ? hands.front()
                                         : outlook.makers.front());
  count_income(outlook, gatherers, prospects);

  // The seconds of demand that a resource's stock and a minute's income would meet, in proportion.
  const auto demand = demand_of(outlook, wishes);
  const auto plenty = [&](std::size_t resource) {
    const std::int64_t soon =
        outlook.status().stock[resource].raw + prospects.income[resource] * 45;
    return demand[resource] == 0 ? std::numeric_limits<std::int64_t>::max()
                                 : soon * 16 / demand[resource];
  };
  std::vector<std::size_t> at_hand;
  for (ResourceIndex resource = 0;
       resource < static_cast<ResourceIndex>(outlook.world.scenario->resources.size());
       ++resource) {
    if (demand[resource] == 0) continue;
    prospects.by_scarcity.push_back(resource);
    if (mind.deposits[resource] != nowhere) at_hand.push_back(resource);
    prospects.lacks_deposit |=
        outlook.lore.has_deposits_of(resource) && mind.deposits[resource] == nowhere;
  }
  std::ranges::stable_sort(prospects.by_scarcity, {}, plenty);
  if (!prospects.by_scarcity.empty()) {
    // What cannot be had at all does not make the rest plentiful.
    const auto obtainable =
        std::ranges::find_if(prospects.by_scarcity, [&](ResourceIndex resource) {
          return prospects.income[resource] != 0 || mind.deposits[resource] != nowhere;
        });
    const std::int64_t least = plenty(
        obtainable == prospects.by_scarcity.end() ? prospects.by_scarcity.back() : *obtainable);
    std::erase_if(prospects.by_scarcity, [&](ResourceIndex resource) {
      return plenty(resource) > least + std::abs(least) / 2;
    });
  }
  if (at_hand.empty()) return prospects;

  const auto assign = [&](Row row) {
    const std::size_t resource = std::ranges::min(at_hand, {}, plenty);
    prospects.income[resource] += gathering_rate(outlook.world.facts(row));
    squads.enlist(row, nth(Duty::first_gatherer, resource));
    send_to_work(outlook, squads, row, ++prospects.gatherers[resource]);
  };
  std::ranges::for_each(hands, assign);
  if (!gatherers.empty() && outlook.now() - mind.reassigned_at >= reassigning_period) {
    mind.reassigned_at = outlook.now();
    const auto glut = [&](Row row) {
      const std::size_t resource = resource_of(units.duty[row]);
      return mind.deposits[resource] == nowhere ? std::numeric_limits<std::int64_t>::max()
                                                : plenty(resource);
    };
    const Row spare = std::ranges::max(gatherers, {}, glut);
    if (glut(spare) / 2 > plenty(std::ranges::min(at_hand, {}, plenty))) assign(spare);
  }
  for (const Row row : gatherers) {
    const std::size_t resource = resource_of(units.duty[row]);
    // One with a rally point is on its way to a stockpile, or back.
    if (units.task[row].kind == OrderKind::stop && units.rally[row] == nowhere &&
        mind.deposits[resource] != nowhere &&
        deposit_at(outlook.world, units.position[row]) != resource)
      send_to_work(outlook, squads, row, prospects.gatherers[resource]);
  }
  return prospects;
}

}  // namespace sandtable::sim::ai
