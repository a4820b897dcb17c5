#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "runtime/match/report_json.hpp"
#include "runtime/match/review/fairness.hpp"
#include "sim/orders/formation.hpp"
#include "sim/scenario/ground_rules.hpp"
#include "sim/simulation.hpp"

namespace sandtable::runtime {
namespace {

using namespace sim;

constexpr std::size_t most_types = 64;
constexpr int fewest = 8, most = 60;  // in one force
constexpr Ticks longest_duel = seconds(180);
constexpr std::int32_t field_cells = 64;

double cost_of(const UnitRules& type) {
  double total = 0;
  for (const Amount part : type.cost) total += part.raw;
  return total;
}

// Open ground for everyone, and two teams that can pay any wage.
Scenario field_for(Scenario rules, const std::vector<TypeIndex>& troops) {
  Length reach = metres(40);
  for (const TypeIndex type : troops) {
    reach = std::max(reach, rules.types[type].radius * 16);
    for (const WeaponRules& weapon : rules.types[type].weapons)
      reach = std::max(reach, weapon.range);
  }
  rules.surfaces = {{}};
  for (MovementRules& movement : rules.movements) movement.surface_costs = {open_ground};
  for (UnitRules& type : rules.types) type.commander = false;
  rules.terrain =
      std::make_shared<Terrain>(Terrain::flat(field_cells, field_cells, reach * 4 / field_cells));
  rules.teams = {{.side = 0}, {.side = 1}};
  for (TeamSetup& team : rules.teams) team.stock.fill(limits::amount);
  return rules;
}

struct Force {
  TypeIndex type;
  int number;
};

double margin(Scenario field, const std::array<Force, 2>& forces, std::uint64_t seed) {
  const Point extent = field.terrain->extent();
  std::array<double, 2> whole{};
  std::vector<Command> orders;
  for (TeamIndex team = 0; team < 2; ++team) {
    const auto [type, number] = forces.at(team);
    const Point start{extent.x * (1 + 2 * team) / 4, extent.z / 2};
    const Angle facing = degrees(team == 0 ? 90 : 270);
    Order order{.kind = OrderKind::patrol, .team = team, .point{extent.x - start.x, start.z}};
    for (const Point at : formation_points(
             Formation::box, number, formation_spacing(field.types[type].radius), start, facing)) {
      order.units.push_back(UnitId{field.units.size() + 1});
      field.units.push_back({order.units.back(), type, team, at, facing});
    }
    whole.at(team) = static_cast<double>(field.types[type].health.raw) * number;
    orders.emplace_back(std::move(order));
  }
  Simulation simulation(std::make_shared<Scenario>(std::move(field)), seed);
  while (simulation.outcome() == Outcome::undecided && simulation.tick() < longest_duel)
    simulation.step(simulation.tick().raw % seconds(20).raw == 0 ? orders : std::vector<Command>());
  const Units& units = simulation.state().units;
  double lead = 0;
  for (Row row = 0; row < units.rows(); ++row)
    lead += units.health[row].raw / whole.at(units.team[row]) * (units.team[row] == 0 ? 1 : -1);
  return lead;
}

}  // namespace

Result<DuelTable> duel_table(const formats::Content& content, const Batch& batch) {
  formats::LinkedRules linked = formats::link_rules(content);
  const std::vector<UnitRules>& types = linked.rules.types;
  double dearest = 0;
  std::vector<TypeIndex> troops;
  for (TypeIndex type = 0; type < static_cast<TypeIndex>(types.size()); ++type) {
    if (types[type].structure || types[type].speed.raw == 0 || types[type].weapons.empty())
      continue;
    troops.push_back(type);
    dearest = std::max(dearest, cost_of(types[type]));
  }
  std::erase_if(troops, [&](TypeIndex type) { return dearest > 0 && cost_of(types[type]) == 0; });
  if (troops.size() < 2)
    return fail("a duel needs two armed types that move, and there {}",
                troops.empty() ? "are none" : "is one");
  if (troops.size() > most_types)
    return fail("there are {} armed types that move; the limit for duels is {}", troops.size(),
                most_types);
  std::ranges::sort(troops, {}, [&](TypeIndex type) {
    return std::pair(cost_of(types[type]), linked.looks.types[type].name);
  });

  DuelTable table{.margins = std::vector(troops.size(), std::vector<double>(troops.size()))};
  const double budget =
      std::max(dearest, std::min(dearest * fewest, cost_of(types[troops.front()]) * most));
  for (const TypeIndex type : troops) {
    table.types.push_back(linked.looks.types[type].name);
    table.numbers.push_back(dearest == 0 ? fewest
                                         : static_cast<int>(std::lround(
                                               std::min(budget / cost_of(types[type]), 2000.0))));
  }
  const Scenario field = field_for(linked.rules, troops);
  const auto count = static_cast<int>(troops.size());
  run_batch(batch, count * count, [&](int pair) {
    const int row = pair / count, column = pair % count;
    if (row >= column) return;
    const Force one{troops[row], table.numbers[row]}, other{troops[column], table.numbers[column]};
    table.margins[row][column] =
        (margin(field, {one, other}, 1) - margin(field, {other, one}, 2)) / 2;
    table.margins[column][row] = -table.margins[row][column];
  });
  return table;
}

std::string to_text(const DuelTable& table) {
  const std::size_t width = std::ranges::max(table.types, {}, &std::string::size).size();
  std::string text =
      fmt::format("The row's lead over the column, in percent of health left, at equal cost\n{:{}}",
                  "", width + 9);
  for (std::size_t column = 0; column < table.types.size(); ++column)
    text += fmt::format("{:5}", column + 1);
  for (std::size_t row = 0; row < table.types.size(); ++row) {
    text += fmt::format("\n{:2} {:4}× {:{}}", row + 1, table.numbers[row], table.types[row], width);
    for (std::size_t column = 0; column < table.types.size(); ++column)
      text += row == column ? "    ."
                            : fmt::format("{:+5}", std::lround(table.margins[row][column] * 100));
  }
  return text;
}

std::string to_json(const DuelTable& table) {
  return Json{{"types", table.types}, {"numbers", table.numbers}, {"margins", table.margins}}
      .dump();
}

}  // namespace sandtable::runtime
