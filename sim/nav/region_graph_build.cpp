#include <limits>
#include <utility>

#include "sim/nav/flow_field.hpp"
#include "sim/nav/min_heap.hpp"
#include "sim/nav/region_graph.hpp"

namespace sandtable::sim {

RegionGraph::RegionGraph(const CostGrid& grid) : grid_(grid), regions_(grid) {
  const CellRect sectors = regions_.sectors();
  for (int level = 0; level < levels; ++level) {
    const Cell last = block_of({sectors.x1 - 1, sectors.z1 - 1}, level);
    columns_[level] = last.x + 1;
    blocks_[level].resize(block_index(last, level) + 1);
  }
}

void RegionGraph::invalidate(CellRect cells) {
  const CellRect sectors = regions_.sectors_around(cells);
  for (std::int32_t z = sectors.z0; z < sectors.z1; ++z) {
    for (std::int32_t x = sectors.x0; x < sectors.x1; ++x) {
      for (int level = 0; level < levels; ++level) {
        blocks_[level][block_index(block_of({x, z}, level), level)].stale = true;
      }
    }
  }
  stale_ = regions_stale_ = true;
}

std::vector<Cell> RegionGraph::stale_blocks(int level) const {
  std::vector<Cell> places;
  for (std::int32_t index = 0; index < std::ssize(blocks_[level]); ++index) {
    if (blocks_[level][index].stale) {
      places.push_back({index % columns_[level], index / columns_[level]});
    }
  }
  return places;
}

void RegionGraph::repair_regions(const ParallelFor& parallel_for) {
  if (!std::exchange(regions_stale_, false)) return;
  const std::vector<Cell> sectors = stale_blocks(0);
  regions_.repair(sectors, parallel_for);
  gates_.resize(regions_.gate_id_limit());
  for (const Cell sector : sectors) {
    for (const Regions::Gate& gate : regions_.gates_of(sector)) {
      gates_[gate.id].cell = gate.cell;
      gates_[gate.id].sectors[gate.side] = sector;
    }
  }
}

// Links the stale blocks of the finest level that has any, as many as cover that many sectors.
bool RegionGraph::repair_up_to(std::size_t sectors, const ParallelFor& parallel_for) {
  repair_regions(parallel_for);
  for (int level = 0; stale_ && level < levels; ++level) {
    const std::vector<Cell> places = stale_blocks(level);
    if (places.empty()) continue;
    // A block writes only itself and its own side of each gate's entry.
    parallel_for(std::min(places.size(), sectors >> (2 * level * level_shift)),
                 [&](std::size_t index) {
                   level == 0 ? link_sector(places[index]) : link_block(places[index], level);
                 });
    return false;
  }
  stale_ = false;
  return true;
}

void RegionGraph::repair(const ParallelFor& parallel_for) {
  while (!repair_up_to(std::numeric_limits<std::size_t>::max(), parallel_for)) {
  }
}

std::vector<std::uint32_t> RegionGraph::costs_to_gates(Cell sector, Cell from) const {
  std::vector<std::uint32_t> costs;
  const auto gates = regions_.gates_of(sector);
  costs.reserve(gates.size());
  if (regions_.even(sector)) {
    for (const auto& gate : gates) costs.push_back(octile_cost(from, gate.cell, grid_.at(from)));
  } else {
    const FlowField field(grid_, regions_.cells_of(sector), from);
    for (const auto& gate : gates) costs.push_back(field.cost_from(gate.cell));
  }
  return costs;
}

void RegionGraph::link_sector(Cell sector) {
  const auto gates = regions_.gates_of(sector);
  // Costs are the same both ways, so a gate needs a search only for later gates of its region.
  std::vector<std::vector<std::uint32_t>> costs(gates.size());
  Block block{.gates = {gates.begin(), gates.end()}, .first_link = {0}, .stale = false};
  for (std::size_t from = 0; from < gates.size(); ++from) {
    gates_[gates[from].id].rank[0][gates[from].side] = static_cast<std::uint16_t>(from);
    for (std::size_t to = 0; to < gates.size(); ++to) {
      if (to == from || gates[to].region != gates[from].region) continue;
      if (to > from && costs[from].empty()) costs[from] = costs_to_gates(sector, gates[from].cell);
      block.links.push_back(link(gates[to], costs[std::min(from, to)][std::max(from, to)]));
    }
    block.first_link.push_back(static_cast<std::uint32_t>(block.links.size()));
  }
  blocks_[0][block_index(sector, 0)] = std::move(block);
}

// Lists the gates on the block's edge and those inside it.
RegionGraph::Block RegionGraph::outline(Cell place, int level) const {
  Block block{.first_link = {0}, .stale = false};
  const std::int32_t children = 1 << level_shift;
  const auto child_rows =
      static_cast<std::int32_t>(blocks_[level - 1].size()) / columns_[level - 1];
  const CellRect area = CellRect{place.x * children, place.z * children, (place.x + 1) * children,
                                 (place.z + 1) * children}
                            .clipped({0, 0, columns_[level - 1], child_rows});
  for (std::int32_t z = area.z0; z < area.z1; ++z) {
    for (std::int32_t x = area.x0; x < area.x1; ++x) {
      for (const Regions::Gate& gate : blocks_[level - 1][block_index({x, z}, level - 1)].gates) {
        const bool on_edge = block_of(gates_[gate.id].sectors[1 - gate.side], level) != place;
        if (on_edge) block.gates.push_back(gate);
        if (on_edge || gate.side == 0) block.inner.push_back(gate.id);
      }
    }
  }
  std::ranges::sort(block.inner);
  return block;
}

void RegionGraph::link_block(Cell place, int level) {
  Block block = outline(place, level);

  // The children's links, between places in `inner`: a list for each side of each gate.
  std::vector<Link> inner_links;
  std::vector<std::size_t> first_inner_link{0};
  for (const GateId gate : block.inner) {
    for (int side = 0; side < 2; ++side) {
      if (block_of(gates_[gate].sectors[side], level) == place) {
        for (const Link& way : links_from(gate, level - 1, side)) {
          inner_links.push_back({block.place_of(way.to), way.cost, way.side});
        }
      }
      first_inner_link.push_back(inner_links.size());
    }
  }

  constexpr std::uint32_t unreached = std::numeric_limits<std::uint32_t>::max();
  block.hops.assign(block.gates.size() * block.inner.size(), {.cost = unreached});
  std::vector<std::uint16_t> edge_places;
  edge_places.reserve(block.gates.size());
  for (const Regions::Gate& gate : block.gates) edge_places.push_back(block.place_of(gate.id));
  std::vector<std::uint64_t> heap;
  for (std::size_t from = 0; from < block.gates.size(); ++from) {
    const Regions::Gate& source = block.gates[from];
    gates_[source.id].rank[level][source.side] = static_cast<std::uint16_t>(from);
    Hop* const hops = &block.hops[from * block.inner.size()];
    hops[edge_places[from]] = {0, edge_places[from], static_cast<std::uint8_t>(1 - source.side)};
    min_heap::push(heap, 0, edge_places[from]);
    while (!heap.empty()) {
      const std::uint64_t cost = min_heap::lowest_cost(heap);
      const auto here = static_cast<std::uint16_t>(min_heap::pop(heap));
      if (cost != hops[here].cost) continue;
      // Two links through one child are never cheaper than one, so go on through the other.
      const std::size_t list = here * 2U + 1 - hops[here].side;
      for (std::size_t i = first_inner_link[list]; i < first_inner_link[list + 1]; ++i) {
        const Link& way = inner_links[i];
        if (cost + way.cost >= hops[way.to].cost) continue;
        hops[way.to] = {static_cast<std::uint32_t>(cost + way.cost), here, way.side};
        min_heap::push(heap, cost + way.cost, way.to);
      }
    }
    for (std::size_t to = 0; to < block.gates.size(); ++to) {
      const std::uint32_t cost = hops[edge_places[to]].cost;
      if (to != from && cost != unreached) block.links.push_back(link(block.gates[to], cost));
    }
    block.first_link.push_back(static_cast<std::uint32_t>(block.links.size()));
  }
  blocks_[level][block_index(place, level)] = std::move(block);
}

}  // namespace sandtable::sim
