#pragma once

#include <optional>

#include "sim/nav/cost_grid.hpp"
#include "sim/nav/flow_field.hpp"
#include "sim/nav/ground_state.hpp"
#include "sim/nav/region_graph.hpp"

namespace sandtable::sim {

// All that one movement class and size knows about the ground. It is a function of the ground
// alone, so none of it is in a snapshot.
class NavLayer {
 public:
  NavLayer(const GroundState& ground, const MovementRules& movement, std::int32_t clearance,
           const Orientation& orientation, const ParallelFor& parallel_for);

  // Takes up a change to the ground in `cells`.
  void update(CellRect cells);

  void repair(const ParallelFor& parallel_for) { graph_.repair(parallel_for); }
  bool repair_a_little(const ParallelFor& parallel_for) {
    return graph_.repair_a_little(parallel_for);
  }
  void repair_regions(const ParallelFor& parallel_for) { graph_.repair_regions(parallel_for); }
  void trim_fields() { fields_.trim(); }

  // The rest is safe from many threads.
  [[nodiscard]] const CostGrid& grid() const { return grid_; }
  [[nodiscard]] const FlowField& field(Cell target) const { return fields_.towards(grid_, target); }

  // After an `update` these need `repair_regions`, and a search of the graph needs `repair`.
  [[nodiscard]] const RegionGraph& graph() const { return graph_; }
  // `goal` if it can be reached from `from`, else the nearest point that can. From a blocked
  // cell, any passable one counts as reachable. Nothing if the whole map is blocked.
  [[nodiscard]] std::optional<Point> nearest_reachable(Point from, Point goal) const;

 private:
  [[nodiscard]] std::vector<StepCost> costs_in(CellRect cells) const;

  const GroundState& ground_;
  const MovementRules& movement_;
  std::int32_t clearance_;
  CostGrid grid_;
  RegionGraph graph_;
  mutable FlowFieldCache fields_;
};

}  // namespace sandtable::sim
