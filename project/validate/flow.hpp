#pragma once

#include <array>
#include <queue>
#include <set>

#include "sim/scenario/node_rules.hpp"

namespace sandtable::project::checks {

// What may happen to a node. A condition that fires also holds.
enum class Event : std::uint8_t { started, then, otherwise, stopped };

// The earliest that each event can come about, following the graph from the mission's start. It
// errs on the early side, so an event that it never reaches certainly never happens.
class Flow {
 public:
  // `hopeless` marks the nodes whose own tests are known never to pass; it may be empty. Variables
  // that are `carried` may start with any value.
  Flow(const sim::Scenario& scenario, std::vector<bool> carried, std::vector<bool> hopeless = {});

  [[nodiscard]] std::optional<sim::Ticks> earliest(sim::NodeIndex node, Event event) const {
    return times_[node][static_cast<std::size_t>(event)];
  }
  [[nodiscard]] bool reaches(sim::NodeIndex node, Event event) const {
    return earliest(node, event).has_value();
  }
  // The complete nodes of a kind that can be started.
  [[nodiscard]] std::vector<sim::NodeIndex> live(sim::NodeKind kind) const;
  // Whether it may be started more than once.
  [[nodiscard]] bool recurs(sim::NodeIndex node) const { return recurs_[node]; }
  // Whether a set_objective node can meet it.
  [[nodiscard]] bool is_met_by_script(sim::NodeIndex node) const { return met_by_script_[node]; }
  // The nodes that it waits on to start, or once started to fire.
  [[nodiscard]] std::vector<sim::NodeIndex> awaited(sim::NodeIndex node) const;

 private:
  struct Range {
    std::set<std::int32_t> values;
    bool rises = false, falls = false;
  };
  struct Wires {
    std::vector<sim::Link> out;  // whose `from` is the node at the far end
    std::vector<sim::NodeIndex> starters, truths, readers;
  };
  using Due = std::tuple<sim::Ticks, sim::NodeIndex, Event>;

  void wire(sim::NodeIndex index);
  void find_recurring();
  void schedule(sim::NodeIndex node, Event event, sim::Ticks after = {});
  void happen(sim::NodeIndex index, Event event);
  void act(const sim::Node& node);
  void try_to_fire(sim::NodeIndex index);
  [[nodiscard]] bool can_pass(sim::NodeIndex index) const;
  [[nodiscard]] bool can_equal(const sim::Node& test) const;

  const sim::MissionGraph& graph_;
  std::vector<bool> hopeless_, complete_, recurs_, met_by_script_, manned_;  // the last by group
  std::vector<Wires> wires_;
  std::vector<Range> ranges_;                                        // by variable
  std::vector<std::vector<sim::NodeIndex>> of_variable_, of_group_;  // the nodes that name each
  std::vector<std::array<std::optional<sim::Ticks>, 4>> times_;
  std::priority_queue<Due, std::vector<Due>, std::greater<>> due_;
  sim::Ticks now_;
};

[[nodiscard]] bool compares(std::int64_t value, sim::Compare compare, std::int64_t with);

}  // namespace sandtable::project::checks
