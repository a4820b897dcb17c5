#include "sim/ai/outlook.hpp"

#include "sim/systems/checks.hpp"
#include "sim/systems/commands.hpp"

namespace sandtable::sim::ai {
namespace {

constexpr Ticks trail_memory = seconds(20);  // that a unit is still taken to be where it was
constexpr Ticks army_memory = seconds(150);

Permille health_share(const Units& units, Row row) {
  return {std::max(1, static_cast<std::int32_t>(std::int64_t{units.health[row].raw} *
                                                unchanged.raw / units.full_health[row].raw))};
}

// A hurt unit still fires, so it keeps a part of its worth.
Strength when_hurt(Strength whole, Permille health) {
  return share_of(whole, (unchanged + health * 3) / 4);
}

const Lore& lore_of(World& world) {
  if (!world.lore) world.lore = std::make_shared<const Lore>(*world.scenario);
  return *world.lore;
}

}  // namespace

Outlook::Outlook(World& played, TeamIndex looking)
    : world(played),
      units(played.state.units),
      team(looking),
      side(played.side_of_team[looking]),
      rules(played.scenario->teams[looking].ai),
      lore(lore_of(played)),
      mind(played.state.minds[looking]) {
  ++mind.looks;
  list_own();
  remember();
}

void Outlook::list_own() {
  std::int64_t reaches = 0, troops = 0;
  world.for_each_unit([&](Row row) {
    if (world.side(row) != side || units.has(row, condition::neutral)) return;
    if (units.team[row] != team) return friends.push_back(row);
    const TypeFacts& type = world.facts(row);
    const bool works = !type.rules->makes.empty() || type.rules->researches;
    if (works && !units.has(row, condition::unfinished)) makers.push_back(row);
    if (!type.mobile()) return structures.push_back(row);
    if (units.task[row].kind == OrderKind::stop)
      world.state.units.set(row, condition::scripted, false);
    if (!units.has(row, condition::scripted)) mobiles.push_back(row);
    reaches += std::max(type.sight, type.longest_range()).raw;
    ++troops;
  });
  // Rows depend on how many units others have, which it may not know.
  for (Rows* rows : {&structures, &mobiles, &makers, &friends})
    std::ranges::sort(*rows, {}, [this](Row row) { return units.id[row]; });
  reach = std::max(troops == 0 ? metres(100) : Length{static_cast<std::int32_t>(reaches / troops)},
                   std::min(world.terrain().cell_size * 4, limits::range));
}

void Outlook::remember() {
  std::vector<Foe> known;
  world.for_each_unit([&](Row row) {
    const bool neutral = units.has(row, condition::neutral);
    if (!world.sees(side, row) || (world.side(row) == side && !neutral)) return;
    known.push_back({units.id[row], units.position[row], now(), health_share(units, row),
                     units.type[row], units.group[row], units.team[row], team, neutral});
  });
  std::ranges::sort(known, {}, &Foe::id);
  const std::ptrdiff_t seen = std::ssize(known);

  std::vector<Foe>& all = world.state.foes;
  const auto old = std::ranges::equal_range(all, team, {}, &Foe::known_to);
  for (Foe foe : old) {
    const bool moves = facts(foe).mobile();
    const bool gone = knowledge(foe.at) == Knowledge::visible;
    if (foe.health.raw == 0 || (moves ? now() - foe.seen > army_memory : gone) ||
        (world.side_of_team[foe.team] == side && !foe.neutral) ||
        std::ranges::binary_search(known.begin(), known.begin() + seen, foe.id, {}, &Foe::id))
      continue;
    foe.lost |= moves && (gone || now() - foe.seen > trail_memory);
    known.push_back(foe);
  }
  std::ranges::inplace_merge(known, known.begin() + seen, {}, &Foe::id);
  all.insert(all.erase(old.begin(), old.end()), known.begin(), known.end());

  std::array<Strength, limits::teams> troops{};
  for (const Foe& foe : known) {
    const TypeFacts& type = facts(foe);
    if (type.rules->capture_radius.raw > 0 && !foe.lost) prizes.push_back(foe);
    if (foe.neutral || type.fixture) continue;
    enemies.push_back(foe);
    if (type.mobile()) troops[world.side_of_team[foe.team]] += strength(foe);
  }
  enemy_troops = std::ranges::max(troops);
}

bool Outlook::give(Command command) {
  if (check(world, command)) return false;
  carry_out(world, command);
  world.ai_commands.push_back(std::move(command));
  return true;
}

Strength Outlook::strength(const Foe& foe) const {
  return when_hurt(lore.strength(foe.team, foe.type), foe.health);
}

Strength Outlook::strength(Row row) const {
  return when_hurt(lore.strength(units.team[row], units.type[row]), health_share(units, row));
}

Strength Outlook::strength(const Rows& rows) const {
  Strength total = 0;
  for (const Row row : rows) total += strength(row);
  return total;
}

Strength Outlook::danger(Point at, Length radius) const {
  Strength total = 0;
  for (const Foe& foe : enemies) {
    if (!foe.lost && within(foe.at, at, radius + std::max(facts(foe).longest_range(), Length{})))
      total += strength(foe);
  }
  return total;
}

Point Outlook::middle(const Rows& rows) const {
  std::int64_t x = 0, z = 0;
  for (const Row row : rows) {
    x += units.position[row].x.raw;
    z += units.position[row].z.raw;
  }
  const Point mean{{static_cast<std::int32_t>(x / std::ssize(rows))},
                   {static_cast<std::int32_t>(z / std::ssize(rows))}};
  return units.position[std::ranges::min(
      rows, {}, [&](Row row) { return squared(units.position[row] - mean); })];
}

void note_deaths(World& world) {
  std::vector<Foe>& foes = world.state.foes;
  if (foes.empty()) return;
  const auto key = [](const Foe& foe) { return std::pair(foe.known_to, foe.id); };
  for (const Event& event : world.events) {
    if (event.kind != EventKind::death) continue;
    for (TeamIndex team = 0; team < static_cast<TeamIndex>(world.state.teams.size()); ++team) {
      if ((event.seen_by >> world.side_of_team[team] & 1) == 0) continue;
      for (Foe& foe : std::ranges::equal_range(foes, std::pair(team, event.unit), {}, key)) {
        foe.health = {};
        if (world.scenario->types[foe.type].structure)
          world.state.minds[team].gained_at = world.state.tick();
      }
    }
  }
}

}  // namespace sandtable::sim::ai
