#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "sim/math/parallel.hpp"
#include "sim/scenario/scenario.hpp"

namespace sandtable::sim {

struct RouteTrace {
  std::vector<Point> points;  // from start to goal
  std::int64_t millimetres = 0;
  std::int64_t open_ground_millimetres = 0;  // the distance that takes as long on open ground
};

// Asks the simulation's own navigation about a scenario's opening ground and structures, for one
// movement class and size, without starting a match.
class Survey {
 public:
  Survey(const Scenario& scenario, MovementIndex movement, std::int32_t clearance,
         const ParallelFor& parallel_for = in_sequence);
  ~Survey();

  // The time to cross the cell relative to open ground, or `impassable`.
  [[nodiscard]] Percent cost(Cell cell) const;
  // Equal for cells that can reach each other; zero for impassable ones.
  [[nodiscard]] std::uint32_t island(Cell cell) const;
  // The smoothed route that a unit would follow, if there is one.
  [[nodiscard]] std::optional<RouteTrace> route(Point from, Point to) const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace sandtable::sim
