#include "sim/ai/squads.hpp"

#include "sim/orders/formation.hpp"

namespace sandtable::sim::ai {
namespace {

// Those that rest short of the goal are sent on no more often, as there may be no way.
constexpr Ticks nagging_period = seconds(2);

// A squad larger than an AI would raise itself is ordered a part at each look, as finding so many
// ways at once would hold up the tick.
constexpr std::size_t host = 350, host_part = 48;

}  // namespace

Squads::Squads(Outlook& outlook) : outlook_(outlook) {
  for (const Row row : outlook.mobiles) members_[index(outlook.units.duty[row])].push_back(row);
  for (std::size_t duty = 0; duty < squad_count; ++duty) outlook.mind.squads[duty].size = 0;
}

void Squads::join(Row row, Duty duty) {
  outlook_.world.state.units.duty[row] = duty;
  members_[index(duty)].push_back(row);
  newcomers_.push_back(row);
}

void Squads::enlist(Row row, Duty duty) {
  if (outlook_.units.duty[row] == duty) return;
  std::erase(members_[index(outlook_.units.duty[row])], row);
  join(row, duty);
}

void Squads::send(const Rows& rows, OrderKind order, Point goal, bool in_step) {
  if (rows.empty()) return;
  Order given{.kind = order,
              .team = outlook_.team,
              .point = goal,
              .formation = faction_of(*outlook_.world.scenario, outlook_.team).formation,
              .keep_pace = in_step};
  // A line or a wedge of very many is wider than any battlefield.
  if (rows.size() > 24) given.formation = Formation::box;
  for (const Row row : rows) given.units.push_back(outlook_.units.id[row]);
  outlook_.give(std::move(given));
}

void Squads::charge(Duty duty, const Foe& target) {
  const Rows& rows = (*this)[duty];
  const Point at = outlook_.middle(rows);
  if (!outlook_.in_view(target) || !within(at, target.at, outlook_.reach * 3 / 2))
    return lead(duty, {Purpose::strike, target.at, OrderKind::move});
  Order attack{.kind = OrderKind::attack, .team = outlook_.team, .target = target.id};
  for (const Row row : rows) {
    const Task& task = outlook_.units.task[row];
    if (!outlook_.units.alive(task.target) || outlook_.units.id[task.target.row()] != target.id)
      attack.units.push_back(outlook_.units.id[row]);
  }
  outlook_.give(std::move(attack));
  plan(duty) = {at,
                target.at,
                plan(duty).since,
                outlook_.now(),
                static_cast<std::int32_t>(rows.size()),
                Purpose::strike,
                OrderKind::attack};
}

void Squads::lead(Duty duty, const Detail& detail) {
  const Rows& rows = (*this)[duty];
  Squad& squad = plan(duty);
  if (std::exchange(squad.purpose, detail.purpose) != detail.purpose) squad.since = outlook_.now();
  squad.size = static_cast<std::int32_t>(rows.size());
  if (rows.empty()) {
    squad.order = OrderKind::stop;
    return;
  }
  const Units& units = outlook_.units;
  squad.at = outlook_.middle(rows);
  Length widest;
  for (const Row row : rows) widest = std::max(widest, outlook_.world.facts(row).radius);
  const Length spread =
      formation_spacing(widest) * static_cast<std::int32_t>(square_root(rows.size()) + 1);
  const Length slack = detail.slack.raw < 0 ? spread : detail.slack;
  const Length drift =
      std::max(length(detail.goal - squad.at) / 4, std::min(slack, outlook_.reach / 4));
  const bool anew = squad.order != detail.order || squad.in_step != detail.in_step ||
                    !within(squad.goal, detail.goal, drift);
  const bool nags = outlook_.now() - squad.ordered_at >= nagging_period;
  std::ranges::sort(newcomers_);
  Rows sent;
  for (const Row row : rows) {
    const OrderKind doing = units.task[row].kind;
    // One that is fighting is left to it, wherever it has been told to stand.
    const Stance stance = units.stance[row];
    const bool fires = units.alive(units.target[row]) &&
                       (stance != Stance::moving || doing == OrderKind::move) &&
                       within(units.position[row], units.target_at[row],
                              outlook_.world.facts(row).longest_range());
    if ((doing == OrderKind::attack || fires) && detail.order == OrderKind::attack_move &&
        detail.purpose != Purpose::capture && detail.purpose != Purpose::advance)
      continue;
    const bool rests = doing == OrderKind::stop || doing == OrderKind::hold;
    const bool astray = rests ? !within(units.position[row], detail.goal, slack)
                              : !within(units.task[row].goal, detail.goal, spread * 2 + drift);
    if (anew || (nags && astray) || std::ranges::binary_search(newcomers_, row))
      sent.push_back(row);
  }
  const bool in_parts = rows.size() > host && sent.size() > host_part;
  if (in_parts) {
    std::ranges::rotate(sent, sent.begin() + outlook_.roll(static_cast<std::int32_t>(sent.size())));
    sent.resize(host_part);
  }
  if (anew || nags) squad.ordered_at = outlook_.now() - (in_parts ? nagging_period : Ticks{});
  if (anew) {
    squad.goal = detail.goal;
    squad.order = detail.order;
    squad.in_step = detail.in_step;
  }
  if (detail.in_step && anew && !sent.empty()) {
    // A few stragglers do not set the pace.
    std::ranges::stable_sort(sent, std::greater{}, [&](Row row) { return units.speed[row]; });
    const Speed usual = units.speed[sent[sent.size() * 3 / 4]];
    const auto slow = std::ranges::partition_point(
        sent, [&](Row row) { return units.speed[row] * 4 >= usual * 3; });
    send({sent.begin(), slow}, detail.order, detail.goal, true);
    sent.erase(sent.begin(), slow);
  }
  send(sent, detail.order, detail.goal);
}

}  // namespace sandtable::sim::ai
