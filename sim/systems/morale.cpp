#include "sim/systems/morale.hpp"

#include "sim/systems/tasks.hpp"

namespace sandtable::sim {
namespace {

// Morale closes this share of the gap to its level on each tick.
constexpr std::int32_t closing_divisor = 24;

// Units are counted by squares, so many to the radius, which makes the cost follow the ground
// that is held and not the pairs of units on it.
constexpr std::int32_t squares_per_radius = 5;

// One side's units in one square.
struct Muster {
  Point at;
  SideIndex side = 0;
  std::int32_t troops = 0;
  Permille aura;
};

struct Surroundings {
  std::int32_t friends = 0, enemies = 0;
  Permille aura;
  std::int64_t away_x = 0, away_z = 0;  // from the enemies, summed
};

struct Member {
  std::uint64_t key = 0;  // its square and side
  Row row = 0;
  std::uint32_t muster = 0;
};

// Squares are counted from the middle of the map, so that mirror images agree.
Length snapped(Length position, Length middle, Length size) {
  const Length offset = position - middle;
  return middle + size * ((offset + (offset.raw < 0 ? -size : size) / 2).raw / size.raw);
}

std::vector<Muster> muster(const World& world, std::vector<Member>& members) {
  const Units& units = world.state.units;
  const Length size = world.scenario->game.morale_radius / squares_per_radius;
  const Point middle = scaled(world.terrain().extent(), 1, 2);
  const auto square_of = [&](Row row) {
    return Point{snapped(units.position[row].x, middle.x, size),
                 snapped(units.position[row].z, middle.z, size)};
  };
  world.for_each_unit([&](Row row) {
    const TypeFacts& facts = world.facts(row);
    if (units.has(row, condition::inert)) return;
    if (!facts.troop() && !facts.rules->has_morale && facts.rules->aura.raw == 0) return;
    const Point square = square_of(row) + Point{size, size};
    const auto x = static_cast<std::uint64_t>(square.x.raw);
    members.push_back(
        {static_cast<std::uint64_t>(square.z.raw) << 34 | x << 4 | world.side(row), row});
  });
  std::ranges::sort(members, {}, &Member::key);

  std::vector<Muster> musters;
  for (std::size_t index = 0; index < members.size(); ++index) {
    const Row row = members[index].row;
    if (index == 0 || members[index].key != members[index - 1].key)
      musters.push_back({square_of(row), world.side(row)});
    musters.back().troops += world.facts(row).troop() ? 1 : 0;
    musters.back().aura = std::max(musters.back().aura, world.facts(row).rules->aura);
    members[index].muster = static_cast<std::uint32_t>(musters.size() - 1);
  }
  return musters;
}

std::vector<Surroundings> look_around(const World& world, const std::vector<Muster>& musters) {
  const Length radius = world.scenario->game.morale_radius;
  SpatialGrid<Muster> grid;
  grid.rebuild(radius / 2, musters.size() * 4,
               [&](auto add) { std::ranges::for_each(musters, add); });
  std::vector<Surroundings> around(musters.size());
  constexpr std::size_t batch = 256;
  world.parallel_for((musters.size() + batch - 1) / batch, [&](std::size_t job) {
    for (std::size_t index = job * batch; index < std::min(musters.size(), (job + 1) * batch);
         ++index) {
      const Muster& own = musters[index];
      Surroundings& found = around[index];
      const auto near = [&](const Muster& other) { return within(own.at, other.at, radius); };
      grid.for_each_near(own.at, radius, near, [&](const Muster& other) {
        if (other.side == own.side) {
          found.friends += other.troops;
          found.aura = std::max(found.aura, other.aura);
        } else {
          found.enemies += other.troops;
          found.away_x += std::int64_t{(own.at - other.at).x.raw} * other.troops;
          found.away_z += std::int64_t{(own.at - other.at).z.raw} * other.troops;
        }
        return true;
      });
    }
  });
  return around;
}

Morale held(std::int64_t permille) {
  return {static_cast<std::int32_t>(std::clamp<std::int64_t>(permille, 0, unchanged.raw) *
                                    morale_per_permille)};
}

Morale level_for(const World& world, Row row, const Surroundings& around) {
  const GameRules& game = world.scenario->game;
  const TypeFacts& facts = world.facts(row);
  const TeamIndex team = world.state.units.team[row];
  const TeamStatus& status = world.state.teams[team];
  const FactionRules& faction = faction_of(*world.scenario, team);
  const std::int64_t friends = around.friends - (facts.troop() ? 1 : 0);
  std::int64_t level = (facts.morale + around.aura).raw;
  level += std::min<std::int64_t>(game.cohesion_cap.raw, facts.cohesion.raw * friends);
  level += status.propaganda_unpaid ? -faction.propaganda_loss.raw : faction.propaganda_gain.raw;
  level += game.morale_balance.raw * (friends - around.enemies) /
           std::max<std::int64_t>(1, friends + around.enemies);
  level -= std::min(game.morale_loss_cap, game.morale_per_loss * status.recent_losses).raw;
  return held(level);
}

void flee(World& world, Row row, const Surroundings& around) {
  Units& units = world.state.units;
  clear_queue(world.state, row);
  if (around.enemies == 0) {
    begin_task(world, row, {});
    return;
  }
  const Point away{{static_cast<std::int32_t>(around.away_x / around.enemies)},
                   {static_cast<std::int32_t>(around.away_z / around.enemies)}};
  const Angle way = away == Point{} ? turned(units.heading[row], full_turn / 2) : bearing(away);
  const Point goal =
      units.position[row] + along(direction_of(way), world.scenario->game.rout_distance);
  begin_task(world, row, {.goal = world.terrain().clamped(goal), .kind = OrderKind::move});
}

void update_unit(World& world, Row row, const Surroundings& around) {
  Units& units = world.state.units;
  const GameRules& game = world.scenario->game;
  const Morale level = level_for(world, row, around);
  Morale& morale = units.morale[row];
  for (std::int32_t tick = 0; tick < morale_period.raw; ++tick)
    morale += (level - morale) / closing_divisor;

  const bool was_routed = units.has(row, condition::routed);
  const bool broken =
      was_routed ? morale <= held(game.rally_above.raw) : morale < held(game.rout_below.raw);
  const bool routed = broken || units.has(row, condition::unpaid);
  units.set(row, condition::routed, routed);
  if (routed && (!was_routed || (around.enemies > 0 && units.travel[row] == Travel::still)))
    flee(world, row, around);
}

}  // namespace

Morale opening_morale(const TypeFacts& facts) { return held(facts.morale.raw); }

void remember_loss(const GameRules& game, TeamStatus& team) {
  // Losses past the cap would only put off the recovery.
  if (game.morale_per_loss.raw > 0 &&
      game.morale_per_loss * team.recent_losses < game.morale_loss_cap)
    ++team.recent_losses;
}

void update_morale(World& world) {
  if (world.is_time_for(world.scenario->game.loss_memory)) {
    for (TeamStatus& team : world.state.teams)
      team.recent_losses = std::max(0, team.recent_losses - 1);
  }
  if (!world.is_time_for(morale_period)) return;
  std::vector<Member> members;
  const std::vector<Surroundings> around = look_around(world, muster(world, members));
  // In row order, as a rout frees entries of the shared queue.
  std::vector<const Surroundings*> by_row(world.state.units.rows());
  for (const Member& member : members) by_row[member.row] = &around[member.muster];
  for (Row row = 0; row < by_row.size(); ++row) {
    if (by_row[row] != nullptr && world.facts(row).rules->has_morale)
      update_unit(world, row, *by_row[row]);
  }
}

}  // namespace sandtable::sim
