#include <cassert>
#include <limits>
#include <utility>

#include "sim/nav/flow_field.hpp"
#include "sim/nav/min_heap.hpp"
#include "sim/nav/region_graph.hpp"

namespace sandtable::sim {
namespace {

constexpr GateId no_gate = std::numeric_limits<GateId>::max();
constexpr std::uint8_t neither_side = 2;

// Settling a gate takes about as long as following this many links.
constexpr std::uint32_t work_per_gate = 16;
constexpr std::uint32_t work_per_step = 8;

}  // namespace

// The largest block on that side of the gate that has the gate on its edge and holds neither end.
int RegionGraph::coarsest_level(GateId gate, int side, Cell start_sector, Cell goal_sector) const {
  const auto& sectors = gates_[gate].sectors;
  for (int level = levels - 1; level > 0; --level) {
    const Cell block = block_of(sectors[side], level);
    if (block != block_of(sectors[1 - side], level) && block != block_of(start_sector, level) &&
        block != block_of(goal_sector, level)) {
      return level;
    }
  }
  return 0;
}

Route RegionGraph::route(Cell from, Cell to, std::size_t most_steps) const {
  assert(!stale_ && regions_.island_of(from) == regions_.island_of(to));
  if (regions_.region_of(from) == regions_.region_of(to)) return {};
  Scratch scratch;
  if (const std::scoped_lock lock(spare_mutex_); !spare_scratch_.empty()) {
    scratch = std::move(spare_scratch_.back());
    spare_scratch_.pop_back();
  }
  Route route = search(from, to, most_steps, scratch);
  const std::scoped_lock lock(spare_mutex_);
  spare_scratch_.push_back(std::move(scratch));
  return route;
}

Route RegionGraph::search(Cell from, Cell to, std::size_t most_steps, Scratch& scratch) const {
  Route route;
  auto& visits = scratch.visits;
  auto& heap = scratch.heap;
  visits.resize(std::max(visits.size(), gates_.size()));
  heap.clear();
  const std::uint32_t search = ++scratch.search;
  const auto offer = [&](GateId gate, std::uint64_t cost, GateId previous, int level,
                         std::uint8_t side) {
    if (visits[gate].search == search && visits[gate].cost <= cost) return;
    visits[gate] = {cost, search, previous, static_cast<std::uint8_t>(level), side};
    min_heap::push(heap, cost + octile_cost(gates_[gate].cell, to, grid_.cheapest()), gate);
  };

  const Cell start_sector = regions_.sector_of(from);
  const Cell goal_sector = regions_.sector_of(to);
  const std::vector<std::uint32_t> first_costs = costs_to_gates(start_sector, from);
  const std::vector<std::uint32_t> last_costs = costs_to_gates(goal_sector, to);
  for (std::size_t i = 0; i < first_costs.size(); ++i) {
    if (first_costs[i] == FlowField::unreachable) continue;
    offer(regions_.gates_of(start_sector)[i].id, first_costs[i], no_gate, 0, neither_side);
  }

  GateId last = no_gate;
  std::uint64_t best = std::numeric_limits<std::uint64_t>::max();
  while (!heap.empty() && min_heap::lowest_cost(heap) < best) {
    const GateId gate = min_heap::pop(heap);
    if (std::exchange(visits[gate].settled, true)) continue;
    const Visit visit = visits[gate];
    route.work += work_per_gate;
    for (int side = 0; side < 2; ++side) {
      if (gates_[gate].sectors[side] == goal_sector) {
        const std::uint32_t rest = last_costs[gates_[gate].rank[0][side]];
        if (rest != FlowField::unreachable && visit.cost + rest < best) {
          best = visit.cost + rest;
          last = gate;
        }
      }
      if (side == visit.side) continue;
      const int level = coarsest_level(gate, side, start_sector, goal_sector);
      const std::span<const Link> links = links_from(gate, level, side);
      route.work += static_cast<std::uint32_t>(links.size());
      for (const Link& way : links) offer(way.to, visit.cost + way.cost, gate, level, way.side);
    }
  }

  assert(last != no_gate);
  std::vector<GateId>& way = scratch.way;
  for (way.clear(); last != no_gate; last = visits[last].previous) way.push_back(last);
  for (; !way.empty() && route.steps.size() < most_steps; way.pop_back()) {
    const Visit& visit = visits[way.back()];
    const auto so_far = std::ssize(route.steps);
    unpack(visit.previous, way.back(), visit.level, visit.side,
           static_cast<std::uint32_t>(visit.cost), route.steps);
    std::reverse(route.steps.begin() + so_far, route.steps.end());
  }
  route.work += static_cast<std::uint32_t>(route.steps.size()) * work_per_step;
  route.steps.resize(std::min(route.steps.size(), most_steps));
  return route;
}

// Appends the sector gates of a link, last first, without `from`.
void RegionGraph::unpack(GateId from, GateId to, int level, int side, std::uint32_t cost_at_to,
                         std::vector<RouteStep>& reversed) const {
  if (level == 0) {
    const Cell cell = gates_[to].cell;
    reversed.push_back(
        {static_cast<std::uint16_t>(cell.x), static_cast<std::uint16_t>(cell.z), cost_at_to});
    return;
  }
  const Block& block = block_beside(to, level, side);
  const int from_side = &block_beside(from, level, 0) == &block ? 0 : 1;
  const Hop* const hops = &block.hops[gates_[from].rank[level][from_side] * block.inner.size()];
  std::uint16_t place = block.place_of(to);
  const std::uint32_t cost_at_from = cost_at_to - hops[place].cost;
  for (; block.inner[place] != from; place = hops[place].previous) {
    const Hop& hop = hops[place];
    unpack(block.inner[hop.previous], block.inner[place], level - 1, hop.side,
           cost_at_from + hop.cost, reversed);
  }
}

}  // namespace sandtable::sim
