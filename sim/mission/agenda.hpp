#pragma once

#include <deque>
#include <queue>
#include <utility>

#include "sim/mission/mission_state.hpp"
#include "sim/mission/wiring.hpp"

namespace sandtable::sim {

// What the graph has yet to do. Between ticks it holds nothing that the state does not tell.
struct Agenda {
  template <class Value>
  using LowestFirst = std::priority_queue<Value, std::vector<Value>, std::greater<>>;

  struct Effort {
    Ticks tick{-1};  // in which it last did anything
    Ticks alarm = never;
    std::uint8_t looks = 0;
    bool started = false;
    bool woken = false;
  };
  // Sets of sides, as bits.
  struct Standings {
    std::uint32_t with_primaries = 0, with_unmet = 0, with_failed = 0;
    std::array<NodeIndex, limits::teams> failure{};
  };

  explicit Agenda(const Scenario& scenario) : wiring(scenario), efforts(wiring.nodes.size()) {}

  void wake(NodeIndex node) {
    if (!std::exchange(efforts[node].woken, true)) woken_ranks.push(wiring.nodes[node].rank);
  }
  void wake(std::span<const NodeIndex> nodes) {
    for (const NodeIndex node : nodes) wake(node);
  }
  void send(NodeIndex from, Output output) {
    for (const Wire& wire : wiring.nodes[from].pulses) {
      if (wire.output == output)
        pulses.emplace_back(wire.to, wire.input == Input::start ? Errand::start : Errand::stop);
    }
  }

  Wiring wiring;
  std::vector<Effort> efforts;
  std::deque<std::pair<NodeIndex, Errand>> pulses;
  LowestFirst<std::uint32_t> woken_ranks;
  LowestFirst<std::pair<Ticks, NodeIndex>> alarms;  // some may no longer be wanted
  std::vector<WatchIndex> changed_watches;
  std::vector<std::uint8_t> watch_changed = std::vector<std::uint8_t>(wiring.watches.size());
  std::array<Goods, limits::teams> stocks_seen{};
  std::optional<Standings> standings;  // none once an objective or a side has changed
};

}  // namespace sandtable::sim
