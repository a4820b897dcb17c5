#pragma once

#include <array>
#include <cstdint>
#include <mutex>
#include <vector>

#include "sim/nav/regions.hpp"
#include "sim/nav/route_step.hpp"

namespace sandtable::sim {

struct Route {
  std::vector<RouteStep> steps;  // neighbours share a region
  std::uint32_t work = 0;        // what the search cost, in links followed
};

// The cheapest ways between gates, at three scales: across a sector, across a block of 4 x 4
// sectors, and across a block of 4 x 4 of those. A search crosses each block that holds neither
// of its ends in one link, and a change to the ground redoes one block at each scale.
class RegionGraph {
 public:
  explicit RegionGraph(const CostGrid& grid);

  void invalidate(CellRect cells);
  // Must follow construction and `invalidate` before anything else is asked.
  void repair(const ParallelFor& parallel_for);

  // Does a few milliseconds of `repair`. Says whether none was left to do.
  bool repair_a_little(const ParallelFor& parallel_for) { return repair_up_to(512, parallel_for); }
  // The part of `repair` that `regions` needs.
  void repair_regions(const ParallelFor& parallel_for);

  [[nodiscard]] const Regions& regions() const { return regions_; }

  // `from` and `to` must be on one island. The route is cut short after `most_steps`. Safe from
  // many threads.
  [[nodiscard]] Route route(Cell from, Cell to, std::size_t most_steps) const;

 private:
  static constexpr int levels = 3;
  static constexpr int level_shift = 2;

  struct Link {
    GateId to = 0;
    std::uint32_t cost = 0;
    std::uint8_t side = 0;  // of `to`, on which the crossed block lies
  };
  // The last move on the way from one of a block's gates to a gate inside it.
  struct Hop {
    std::uint32_t cost = 0;      // of the whole way
    std::uint16_t previous = 0;  // in `inner`
    std::uint8_t side = 0;       // of the gate reached, on which the crossed child lies
  };
  struct Block {
    std::vector<Regions::Gate> gates;  // on its edge
    std::vector<std::uint32_t> first_link;
    std::vector<Link> links;
    std::vector<GateId> inner;  // all its children's gates, sorted
    std::vector<Hop> hops;      // gates.size() rows of inner.size()
    bool stale = true;

    [[nodiscard]] std::uint16_t place_of(GateId gate) const {
      return static_cast<std::uint16_t>(std::ranges::lower_bound(inner, gate) - inner.begin());
    }
  };
  struct Visit {
    std::uint64_t cost = 0;
    std::uint32_t search = 0;  // the rest is stale unless this is the current one
    GateId previous = 0;
    std::uint8_t level = 0, side = 0;  // of the block crossed from `previous`
    bool settled = false;
  };
  // Memory that searches reuse, one at a time.
  struct Scratch {
    std::vector<Visit> visits;
    std::vector<std::uint64_t> heap;
    std::vector<GateId> way;
    std::uint32_t search = 0;
  };
  struct GateEntry {
    Cell cell;
    std::array<Cell, 2> sectors;
    std::array<std::array<std::uint16_t, 2>, levels> rank{};  // in `Block::gates`, on each side
  };

  [[nodiscard]] static Cell block_of(Cell sector, int level) {
    return {sector.x >> (level * level_shift), sector.z >> (level * level_shift)};
  }
  [[nodiscard]] std::size_t block_index(Cell block, int level) const {
    return static_cast<std::size_t>(block.z) * columns_[level] + block.x;
  }
  [[nodiscard]] const Block& block_beside(GateId gate, int level, int side) const {
    return blocks_[level][block_index(block_of(gates_[gate].sectors[side], level), level)];
  }
  [[nodiscard]] std::span<const Link> links_from(GateId gate, int level, int side) const {
    const Block& block = block_beside(gate, level, side);
    const std::size_t rank = gates_[gate].rank[level][side];
    return {block.links.data() + block.first_link[rank],
            block.links.data() + block.first_link[rank + 1]};
  }
  [[nodiscard]] int coarsest_level(GateId gate, int side, Cell start_sector,
                                   Cell goal_sector) const;
  [[nodiscard]] std::vector<Cell> stale_blocks(int level) const;
  [[nodiscard]] std::vector<std::uint32_t> costs_to_gates(Cell sector, Cell from) const;
  [[nodiscard]] static Link link(const Regions::Gate& to, std::uint32_t cost) {
    return {to.id, cost, to.side};
  }
  [[nodiscard]] Block outline(Cell place, int level) const;
  [[nodiscard]] Route search(Cell from, Cell to, std::size_t most_steps, Scratch& scratch) const;
  bool repair_up_to(std::size_t sectors, const ParallelFor& parallel_for);
  void link_sector(Cell sector);
  void link_block(Cell place, int level);
  void unpack(GateId from, GateId to, int level, int side, std::uint32_t cost_at_to,
              std::vector<RouteStep>& reversed) const;

  const CostGrid& grid_;
  Regions regions_;
  std::array<std::int32_t, levels> columns_{};
  std::array<std::vector<Block>, levels> blocks_;
  std::vector<GateEntry> gates_;
  bool stale_ = true, regions_stale_ = true;
  mutable std::mutex spare_mutex_;
  mutable std::vector<Scratch> spare_scratch_;
};

}  // namespace sandtable::sim
