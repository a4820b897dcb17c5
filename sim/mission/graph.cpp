#include "sim/mission/graph.hpp"

#include "sim/mission/actions.hpp"
#include "sim/mission/measures.hpp"
#include "sim/mission/tallies.hpp"

namespace sandtable::sim {
namespace {

using enum ObjectiveState;

constexpr std::uint8_t most_looks = 16;  // at one node in one tick
constexpr std::int32_t unmarked = -1;    // the mark of a node that must last, while nothing holds

const Node& node_at(const World& world, NodeIndex index) {
  return world.scenario->graph.nodes[index];
}

// When it must next be looked at, whatever else happens.
Ticks next_alarm(const World& world, NodeIndex index) {
  const NodeStatus& status = world.state.nodes[index];
  const Node& node = node_at(world, index);
  if (status.state != open && (status.state != met || node.kind != NodeKind::held_for))
    return never;
  const std::int32_t mark = world.state.node_marks[index];
  const Ticks lasted =
      must_last(node.kind) && mark != unmarked ? Ticks{mark} + node.duration : never;
  const auto ahead = [&](Ticks tick) { return tick > world.state.tick() ? tick : never; };
  return std::min(ahead(status.due), ahead(lasted));
}

void set_alarm(World& world, NodeIndex index) {
  const Ticks alarm = next_alarm(world, index);
  Agenda::Effort& effort = world.agenda.efforts[index];
  if (std::exchange(effort.alarm, alarm) != alarm && alarm != never)
    world.agenda.alarms.emplace(alarm, index);
}

void postpone(World& world, NodeIndex index, Errand errand) {
  world.state.postponed.push_back({index, errand, 1});
}

void set_truth(World& world, NodeIndex index, bool holds) {
  if (std::exchange(world.state.nodes[index].holds, holds) != holds)
    world.agenda.wake(world.agenda.wiring.nodes[index].readers);
}

void note_progress(World& world, NodeIndex index, const Measure& now) {
  NodeStatus& status = world.state.nodes[index];
  status.progress = now.progress;
  status.needed = now.needed;
  const auto shortfall = [&](std::int32_t progress) {
    const std::int64_t over = std::int64_t{progress} - now.needed;
    if (now.compare == Compare::exactly) return std::abs(over);
    return now.compare == Compare::at_least ? -over : over;
  };
  if (status.best_at.raw < 0 || shortfall(now.progress) < shortfall(status.best)) {
    status.best = now.progress;
    status.best_at = world.state.tick();
  }
}

// Takes in the node's measure, and the time for which it has held.
Measure take_measure(World& world, NodeIndex index) {
  const Node& node = node_at(world, index);
  Measure now = measure(world, index);
  note_progress(world, index, now);
  if (!must_last(node.kind)) return now;
  std::int32_t& mark = world.state.node_marks[index];
  if (!now.reached) mark = unmarked;
  if (now.reached && mark == unmarked) mark = world.state.tick().raw;
  now.reached &= world.state.tick() >= Ticks{mark} + node.duration;
  return now;
}

void look_at_objective(World& world, NodeIndex index) {
  if (world.state.nodes[index].state != open) return;
  const Measure now = take_measure(world, index);
  const bool kept = is_kept(node_at(world, index).kind);
  if (now.reached) return set_objective(world, index, kept ? failed : met);
  if (now.hopeless) return set_objective(world, index, failed);
  if (world.state.tick() >= world.state.nodes[index].due)
    set_objective(world, index, kept ? met : failed);
}

void look_at_condition(World& world, NodeIndex index) {
  NodeStatus& status = world.state.nodes[index];
  const Node& node = node_at(world, index);
  const bool is_read = !world.agenda.wiring.nodes[index].readers.empty();
  if (status.state == locked || (status.state == met && !is_read)) return;
  const bool held = status.holds;
  const Measure now = take_measure(world, index);
  set_truth(world, index, now.reached);
  const bool renews = node.repeat && (node.kind == NodeKind::timer || counts_events(node.kind));
  if (status.state != open || !now.reached || (held && !renews)) return;
  fire(world, index, Output::then);
  if (!node.repeat) status.state = met;
  if (!renews) return;
  // It holds for this one tick.
  postpone(world, index, Errand::look);
  if (node.kind == NodeKind::timer) {
    status.since = world.state.tick();
    status.due = status.since + std::max(node.duration, Ticks{1});
  } else {
    world.state.node_marks[index] += now.needed;
  }
}

void begin_watching(World& world, NodeIndex index) {
  NodeStatus& status = world.state.nodes[index];
  const Node& node = node_at(world, index);
  status.state = open;
  status.since = world.state.tick();
  status.best_at = Ticks{-1};
  if (must_last(node.kind)) world.state.node_marks[index] = unmarked;
  if (node.kind == NodeKind::time) status.due = node.duration;
  if (node.kind == NodeKind::timer) status.due = status.since + node.duration;
  if (role_of(node.kind) == NodeRole::objective && node.deadline)
    status.due = status.since + *node.deadline;
  set_truth(world, index, false);
  world.agenda.wake(index);
}

Agenda::Effort& effort_now(World& world, NodeIndex index) {
  Agenda::Effort& effort = world.agenda.efforts[index];
  if (effort.tick != world.state.tick()) {
    effort.tick = world.state.tick();
    effort.looks = 0;
    effort.started = false;
  }
  return effort;
}

void wake_for_changes(World& world) {
  Agenda& agenda = world.agenda;
  for (const WatchIndex watch : agenda.changed_watches) {
    agenda.watch_changed[watch] = 0;
    agenda.wake(agenda.wiring.watches[watch].nodes);
  }
  agenda.changed_watches.clear();
  for (std::size_t team = 0; team < world.state.teams.size(); ++team) {
    const Goods& stock = world.state.teams[team].stock;
    if (std::exchange(agenda.stocks_seen[team], stock) != stock)
      agenda.wake(agenda.wiring.stock_readers[team]);
  }
}

// Says whether any node was awake.
bool look_at_next(World& world) {
  Agenda& agenda = world.agenda;
  if (agenda.woken_ranks.empty()) return false;
  const NodeIndex index = agenda.wiring.by_rank[agenda.woken_ranks.top()];
  agenda.woken_ranks.pop();
  Agenda::Effort& effort = effort_now(world, index);
  effort.woken = false;
  if (effort.looks == most_looks) {
    postpone(world, index, Errand::look);
    return true;
  }
  ++effort.looks;
  switch (role_of(node_at(world, index).kind)) {
    case NodeRole::objective: look_at_objective(world, index); break;
    case NodeRole::condition: look_at_condition(world, index); break;
    case NodeRole::action: go_on_with(world, index); break;
  }
  set_alarm(world, index);
  return true;
}

void start(World& world, NodeIndex index) {
  if (std::exchange(effort_now(world, index).started, true))
    return postpone(world, index, Errand::start);
  const NodeKind kind = node_at(world, index).kind;
  if (role_of(kind) == NodeRole::objective) return set_objective(world, index, open);
  if (role_of(kind) == NodeRole::condition) return begin_watching(world, index);
  // A branch sees what the actions before it have done.
  while (kind == NodeKind::branch && look_at_next(world)) {
  }
  run_action(world, index);
  set_alarm(world, index);
}

void stop(World& world, NodeIndex index) {
  if (role_of(node_at(world, index).kind) == NodeRole::objective)
    return set_objective(world, index, cancelled);
  world.state.nodes[index].state = locked;
  world.state.nodes[index].due = never;
  set_truth(world, index, false);
  set_alarm(world, index);
}

void take_up_postponed(World& world) {
  for (Postponed errand : std::exchange(world.state.postponed, {})) {
    if (errand.errand == Errand::look) {
      world.agenda.wake(errand.node);
      continue;
    }
    world.agenda.pulses.emplace_back(errand.node, errand.errand);
    if (--errand.times > 0) world.state.postponed.push_back(errand);
  }
}

// One entry for each node and errand, so that a loop that fans out cannot fill the memory.
void merge_postponed(std::vector<Postponed>& errands) {
  const auto key = [](const Postponed& errand) { return std::pair(errand.node, errand.errand); };
  std::ranges::sort(errands, {}, key);
  std::size_t kept = 0;
  for (const Postponed errand : errands) {
    if (kept == 0 || key(errands[kept - 1]) != key(errand)) {
      errands[kept++] = errand;
    } else {
      std::uint16_t& times = errands[kept - 1].times;
      times = static_cast<std::uint16_t>(std::min(times + errand.times, 0xffff));
    }
  }
  errands.resize(kept);
}

}  // namespace

void open_graph(World& world) {
  const Wiring& wiring = world.agenda.wiring;
  recount(world);
  // What the mission's start sets off is done before anything else is looked at.
  for (const bool first : {true, false}) {
    for (NodeIndex index = 0; index < wiring.nodes.size(); ++index) {
      const bool is_start = node_at(world, index).kind == NodeKind::mission_start;
      if (!wiring.nodes[index].starts_itself || is_start != first) continue;
      start(world, index);
      if (is_start) look_at_next(world);
    }
  }
  run_graph(world);
}

void run_graph(World& world) {
  Agenda& agenda = world.agenda;
  if (world.state.nodes.empty()) return;
  const bool over = world.state.outcome.front() != Outcome::undecided;
  if (!over && world.state.tick().raw > 0) take_up_postponed(world);
  for (; !agenda.alarms.empty() && agenda.alarms.top().first <= world.state.tick();
       agenda.alarms.pop()) {
    const auto [tick, index] = agenda.alarms.top();
    if (agenda.efforts[index].alarm == tick) agenda.wake(index);
  }
  if (over) return;
  wake_for_changes(world);
  do {
    for (; !agenda.pulses.empty(); wake_for_changes(world)) {
      const auto [index, errand] = agenda.pulses.front();
      agenda.pulses.pop_front();
      (errand == Errand::start ? start : stop)(world, index);
    }
  } while (look_at_next(world));
  merge_postponed(world.state.postponed);
}

void derive_agenda(World& world) {
  Agenda& agenda = world.agenda;
  std::ranges::fill(agenda.efforts, Agenda::Effort{});
  std::ranges::fill(agenda.watch_changed, 0);
  agenda.changed_watches.clear();
  agenda.pulses.clear();
  agenda.woken_ranks = {};
  agenda.alarms = {};
  agenda.standings.reset();
  for (std::size_t team = 0; team < world.state.teams.size(); ++team)
    agenda.stocks_seen[team] = world.state.teams[team].stock;
  for (NodeIndex index = 0; index < agenda.efforts.size(); ++index) set_alarm(world, index);
}

void set_objective(World& world, NodeIndex index, ObjectiveState state) {
  NodeStatus& status = world.state.nodes[index];
  if (status.state > open || status.state == state || !world.agenda.wiring.nodes[index].complete)
    return;
  if (state == open) begin_watching(world, index);
  status.state = state;
  status.holds = state == met;
  world.agenda.standings.reset();
  world.agenda.wake(world.agenda.wiring.nodes[index].readers);
  if (state == met || state == failed)
    fire(world, index, state == met ? Output::then : Output::otherwise);
  constexpr std::array entries{EntryKind::cancelled, EntryKind::opened, EntryKind::met,
                               EntryKind::failed, EntryKind::cancelled};
  write_journal(world, index, entries[static_cast<std::size_t>(state)]);
}

void write_journal(World& world, NodeIndex node, EntryKind kind) {
  std::vector<JournalEntry>& journal = world.state.journal;
  const std::uint32_t ordinal = journal.empty() ? 0 : journal.back().ordinal + 1;
  if (journal.size() == limits::journal) journal.erase(journal.begin());
  journal.push_back({ordinal, world.state.tick(), node, kind});
}

NodeStatus live_status(const World& world, NodeIndex index) {
  NodeStatus status = world.state.nodes[index];
  const Node& node = node_at(world, index);
  const std::int32_t mark = world.state.node_marks[index];
  const bool clock = node.kind == NodeKind::time || node.kind == NodeKind::timer;
  if (!clock && !must_last(node.kind)) return status;
  const Ticks from = clock ? status.due - node.duration : Ticks{mark};
  const bool running = status.state == open && (clock || mark != unmarked);
  status.needed = node.duration.raw / ticks_per_second;
  status.progress = status.state == met ? status.needed : 0;
  if (running)
    status.progress = std::min(world.state.tick() - from, node.duration).raw / ticks_per_second;
  return status;
}

}  // namespace sandtable::sim
