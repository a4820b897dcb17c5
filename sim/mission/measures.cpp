#include "sim/mission/measures.hpp"

namespace sandtable::sim {
namespace {

bool compares(std::int32_t value, Compare compare, std::int32_t with) {
  if (compare == Compare::exactly) return value == with;
  return compare == Compare::at_least ? value >= with : value <= with;
}

Measure towards(std::int32_t progress, std::int32_t needed, Compare compare = Compare::at_least) {
  return {progress, needed, compare, compares(progress, compare, needed)};
}

class Gauge {
 public:
  Gauge(const World& world, NodeIndex index)
      : world_(world),
        state_(world.state),
        node_(world.scenario->graph.nodes[index]),
        wiring_(world.agenda.wiring.nodes[index]),
        status_(state_.nodes[index]),
        mark_(state_.node_marks[index]),
        count_(std::max(node_.count, 1)) {}

  [[nodiscard]] Measure read() const {
    using enum NodeKind;
    switch (node_.kind) {
      case destroy: return deaths(tally(), true);
      case eliminate_commanders: return towards(tally().happened, tally().happened + tally().count);
      case protect:
      case losses: return deaths(tally(), false);
      case survive: return all_lost(tally());
      case reach_area: return arrivals(count_, node_.units.unit != UnitId::none);
      case escort: return escorted();
      case hold: return held_ground();
      case capture: return prizes();
      case deny:
      case build:
      case enters:
      case health:
      case seen: return towards(tally().count, count_);
      case unit_count: return towards(tally().count, node_.count, node_.compare);
      case leaves:
      case captured:
      case built: return towards(tally().happened - mark_, count_);
      case gather: return stock(Compare::at_least);
      case resources: return stock(node_.compare);
      case research:
      case researched: return knowledge();
      case mission_start: return towards(1, 1);
      case time:
      case timer: return {.reached = state_.tick() >= status_.due};
      case variable: return towards(state_.variables[*node_.variable], node_.value, node_.compare);
      case objective_state:
        return towards(state_.nodes[*node_.objective].state == node_.state ? 1 : 0, 1);
      case difficulty:
        return towards(static_cast<std::int32_t>(world_.scenario->graph.difficulty),
                       static_cast<std::int32_t>(node_.difficulty), node_.compare);
      case all_of:
      case held_for:
      case branch:
        return towards(truths(), std::max(1, static_cast<std::int32_t>(wiring_.truths.size())));
      case any_of: return towards(truths(), 1);
      case none_of: return towards(truths(), 0, Compare::at_most);
      default: return towards(0, 1);
    }
  }

 private:
  [[nodiscard]] const Tally& tally(std::size_t slot = 0) const {
    return state_.tallies[wiring_.watches[slot]];
  }

  // Those that got away are not lost, so then not all were.
  [[nodiscard]] Measure all_lost(const Tally& units) const {
    return towards(units.happened - mark_,
                   std::max(1, units.happened - mark_ + units.count + units.gone));
  }

  [[nodiscard]] Measure deaths(const Tally& units, bool to_be_rid_of) const {
    if (node_.count > 0) return towards(units.happened - mark_, node_.count);
    if (!to_be_rid_of) return all_lost(units);
    Measure all = towards(units.happened, units.happened + units.count);
    all.hopeless = units.gone > 0 && node_.units.unit != UnitId::none;
    all.reached &= !all.hopeless;
    return all;
  }

  [[nodiscard]] Measure arrivals(std::int32_t needed, bool can_run_out) const {
    Measure arrived = towards(tally().count, needed);
    arrived.hopeless = can_run_out && tally(1).happened > 0 && tally(1).count < needed;
    return arrived;
  }

  // Those that a node has taken off the map have arrived.
  [[nodiscard]] Measure escorted() const {
    const Tally& convoy = tally(1);
    const std::int32_t needed =
        node_.count > 0 ? node_.count : std::max(1, convoy.count + convoy.happened + convoy.gone);
    Measure arrived = towards(tally().count + convoy.gone, needed);
    arrived.hopeless = convoy.happened > 0 && convoy.count + convoy.gone < needed;
    return arrived;
  }

  [[nodiscard]] Measure held_ground() const {
    Measure there = towards(tally().count, count_);
    there.reached &= tally(1).count == 0;
    return there;
  }

  [[nodiscard]] Measure prizes() const {
    const std::int32_t within_reach = tally().count + tally(1).count;
    Measure held =
        towards(tally().count, node_.count > 0 ? node_.count : std::max(1, within_reach));
    held.hopeless = tally(1).happened > 0 && within_reach < held.needed;
    return held;
  }

  [[nodiscard]] Measure stock(Compare compare) const {
    const Amount held = state_.teams[node_.team].stock[*node_.resource];
    return {held.raw / one_unit.raw, node_.amount.raw / one_unit.raw, compare,
            compares(held.raw, compare, node_.amount.raw)};
  }

  [[nodiscard]] Measure knowledge() const {
    if (!node_.technology) return towards(state_.teams[node_.team].tier, count_);
    return towards(world_.knows(node_.team, *node_.technology) ? 1 : 0, 1);
  }

  [[nodiscard]] std::int32_t truths() const {
    return static_cast<std::int32_t>(std::ranges::count_if(
        wiring_.truths, [this](NodeIndex other) { return state_.nodes[other].holds; }));
  }

  const World& world_;
  const State& state_;
  const Node& node_;
  const NodeWiring& wiring_;
  const NodeStatus& status_;
  std::int32_t mark_, count_;
};

}  // namespace

Measure measure(const World& world, NodeIndex index) { return Gauge(world, index).read(); }

}  // namespace sandtable::sim
