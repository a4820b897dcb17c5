#include "runtime/net/unattended.hpp"

namespace sandtable::runtime::net {

bool take_turn(Lockstep& lockstep, Run& run, Lockstep::Local local) {
  std::optional<Lockstep::Turn> turn = lockstep.next(run, std::move(local));
  if (!turn) return false;
  if (turn->restore) {
    run.go_to(*turn->restore);
    return true;
  }
  for (sim::Command& command : turn->commands) run.issue(std::move(command));
  run.step();
  lockstep.stepped(run);
  return true;
}

sim::Command random_command(const sim::Simulation& simulation, sim::TeamIndex team,
                            std::uint64_t seed) {
  auto draw = [seed, draws = 0](std::size_t bound) mutable {
    return sim::below(sim::random_bits(seed, ++draws), static_cast<std::int32_t>(bound));
  };
  const sim::Units& units = simulation.state().units;
  sim::Order order{.kind = draw(2) == 0 ? sim::OrderKind::move : sim::OrderKind::attack_move,
                   .team = team,
                   .relative = true};
  for (sim::Length* part : {&order.point.x, &order.point.z}) *part = sim::metres(draw(161) - 80);
  for (sim::Row row = 0; row < units.rows(); ++row) {
    if (!units.alive(row) || units.team[row] != team) continue;
    const sim::UnitRules& rules = simulation.scenario().types[units.type[row]];
    if (!rules.structure && draw(2) == 0) order.units.push_back(units.id[row]);
    if (!rules.structure || rules.makes.empty() || draw(8) != 0) continue;
    return sim::Directive{sim::DirectiveKind::produce, team, units.id[row],
                          rules.makes[draw(rules.makes.size())]};
  }
  return order;
}

}  // namespace sandtable::runtime::net
