#pragma once

#include <span>
#include <unordered_map>
#include <vector>

#include "sim/scenario/node_rules.hpp"

// Who must be told of what, worked out once from the graph, so that a node that waits costs
// nothing.
namespace sandtable::sim {

using WatchIndex = std::uint32_t;

// What a unit must be to count, and what a tally's `happened` adds up.
enum class Test : std::uint8_t {
  living,     // deaths
  commander,  // deaths
  kept,       // not captured by a foe; deaths and such captures
  inside,     // walks out of the region
  troop,      // armed, mobile and inside
  seen,       // and inside, if there is a region
  hurt,
  finished,  // makings
  taken,     // captured by the team's side; captures
  prize,     // on another side, and can be captured; deaths
};

// One question about units, shared by all the nodes that ask it.
struct Watch {
  Test test{};
  Scope scope{};
  TeamIndex team = 0;
  UnitFilter units;
  std::optional<RegionIndex> region;
  Permille share;
  std::vector<NodeIndex> nodes;
};

struct Wire {
  NodeIndex to = 0;
  Output output{};
  Input input{};
};

struct NodeWiring {
  bool complete = false;
  bool starts_itself = false;
  std::uint32_t rank = 0;  // above that of every node whose truth it reads, bar cycles
  std::array<WatchIndex, 2> watches{};
  std::vector<Wire> pulses;          // out of it
  std::vector<NodeIndex> readers;    // of its truth or state
  std::vector<NodeIndex> truths;     // that it reads
  std::vector<NodeIndex> setters;    // of an objective's state
  std::optional<TeamIndex> subject;  // the first owner of the units that it names, if it names any
};

class Wiring {
 public:
  explicit Wiring(const Scenario& scenario);

  // Calls `visit(watch)` for each that has no region and may be about such a unit.
  template <class Visit>
  void for_each_watch_of(UnitId id, TypeIndex type, GroupIndex group, Visit visit) const {
    for (const WatchIndex watch : of_any_type_) visit(watch);
    for (const WatchIndex watch : of_type_[type]) visit(watch);
    if (group < of_group_.size()) {
      for (const WatchIndex watch : of_group_[group]) visit(watch);
    }
    if (const auto found = of_unit_.find(id); found != of_unit_.end()) {
      for (const WatchIndex watch : found->second) visit(watch);
    }
  }
  // The watched regions that may hold a point of the map.
  [[nodiscard]] std::span<const RegionIndex> regions_near(Point at) const {
    const std::size_t cell = (at.z.raw >> cell_shift_) * columns_ + (at.x.raw >> cell_shift_);
    return std::span(cell_regions_)
        .subspan(cell_starts_[cell], cell_starts_[cell + 1] - cell_starts_[cell]);
  }

  std::vector<NodeWiring> nodes;
  std::vector<NodeIndex> by_rank;
  std::vector<Watch> watches;
  std::vector<std::vector<WatchIndex>> watches_in;  // by region
  std::vector<std::vector<NodeIndex>> variable_readers, variable_setters;
  std::array<std::vector<NodeIndex>, limits::teams> stock_readers, research_readers;
  std::vector<NodeIndex> objectives, reveals, endings;
  bool watches_places = false, watches_sight = false, watches_health = false;

 private:
  void link(const Scenario& scenario);
  void find_subjects(const Scenario& scenario);
  void rank();
  void share_watches(const Scenario& scenario);
  void file(WatchIndex index);
  void lay_grid(const Scenario& scenario);

  std::vector<WatchIndex> of_any_type_;
  std::vector<std::vector<WatchIndex>> of_type_, of_group_;
  std::unordered_map<UnitId, std::vector<WatchIndex>> of_unit_;  // never iterated
  int cell_shift_ = 0;
  std::size_t columns_ = 0;
  std::vector<std::uint32_t> cell_starts_;
  std::vector<RegionIndex> cell_regions_;
};

}  // namespace sandtable::sim
