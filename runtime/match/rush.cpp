#include "runtime/match/rush.hpp"

#include "sim/math/geometry.hpp"

namespace sandtable::runtime {

std::optional<sim::Order> rush_order(const sim::Simulation& simulation) {
  if (simulation.tick().raw % sim::seconds(10).raw != 0) return std::nullopt;
  const sim::Scenario& scenario = simulation.scenario();
  const sim::State& state = simulation.state();
  const sim::Units& units = state.units;
  sim::Order order{.kind = sim::OrderKind::attack_move, .team = sim::player_team(scenario)};
  std::int64_t x = 0, z = 0;
  for (sim::Row row = 0; row < units.rows(); ++row) {
    if (!units.alive(row) || units.team[row] != order.team || units.speed[row].raw == 0) continue;
    order.units.push_back(units.id[row]);
    x += units.position[row].x.raw;
    z += units.position[row].z.raw;
  }
  if (order.units.empty()) return std::nullopt;
  const sim::Point middle{{static_cast<std::int32_t>(x / std::ssize(order.units))},
                          {static_cast<std::int32_t>(z / std::ssize(order.units))}};
  std::optional<sim::Point> nearest;
  for (sim::Row row = 0; row < units.rows(); ++row) {
    if (!units.alive(row) || units.has(row, sim::condition::neutral) ||
        state.teams[units.team[row]].side == state.teams[order.team].side)
      continue;
    const sim::UnitRules& type = scenario.types[units.type[row]];
    if (type.invulnerable || type.deck || scenario.movements[type.movement].flies) continue;
    if (!nearest || sim::squared(units.position[row] - middle) < sim::squared(*nearest - middle))
      nearest = units.position[row];
  }
  if (!nearest) return std::nullopt;
  order.point = *nearest;
  return order;
}

}  // namespace sandtable::runtime
