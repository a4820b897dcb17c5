#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "sim/math/random.hpp"
#include "sim/simulation.hpp"

// Scenarios for tests and benchmarks. They need nothing but sim/, so cross builds use them too.
namespace sandtable::tests {

namespace surface {
inline constexpr sim::SurfaceIndex grass = 0, mud = 1, road = 2, water = 3, stone = 4;
}
namespace movement {
inline constexpr sim::MovementIndex tracked = 0, foot = 1, air = 2;
}
namespace type {
// `tank` is the unit of the clash. `giant` needs three cells of room and `truck` is unarmed.
inline constexpr sim::TypeIndex tank = 0, soldier = 1, giant = 2, plane = 3, flak = 4, truck = 5,
                                bunker = 6;
}  // namespace type

constexpr sim::Point at(std::int32_t x, std::int32_t z) { return {sim::metres(x), sim::metres(z)}; }

constexpr sim::Goods goods(std::int32_t first, std::int32_t second = 0) {
  return {sim::one_unit * first, sim::one_unit * second};
}

// A scenario being put together: flat grass in 4 m cells, and two hostile teams.
struct Battle {
  Battle(std::int32_t width, std::int32_t depth);

  // Water blocks movement; stone blocks sight too.
  void paint(sim::CellRect cells, sim::SurfaceIndex surface);
  sim::UnitId place(sim::TypeIndex type, sim::TeamIndex team, sim::Point where,
                    sim::Angle facing = {});
  // `count` units in rows of `files`, running east and south from `corner`.
  std::vector<sim::UnitId> place_block(sim::TypeIndex type, sim::TeamIndex team, sim::Point corner,
                                       int count, int files, sim::Length spacing = sim::metres(6));
  sim::RegionIndex region(sim::Point centre, std::int32_t radius_m);
  sim::NodeIndex add(sim::Node node);
  // Adds a node that `from` starts.
  sim::NodeIndex after(sim::NodeIndex from, sim::Node node, sim::Output output = sim::Output::then);
  // An order for all that the team has placed so far.
  [[nodiscard]] sim::Order order_all(sim::TeamIndex team, sim::OrderKind kind,
                                     sim::Point point) const;

  [[nodiscard]] std::shared_ptr<const sim::Scenario> finish() const;
  [[nodiscard]] sim::Simulation start(std::uint64_t seed = 1,
                                      sim::ParallelFor parallel_for = sim::in_sequence) const;

  sim::Terrain terrain;
  sim::Scenario scenario;
  std::vector<sim::Command> opening;  // for the first tick
};

// Seeded dice whose results are the same with every standard library.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : seed_(seed) {}
  std::int32_t below(std::int32_t bound) {
    return sim::below(sim::random_bits(seed_, ++rolls_), bound);
  }
  sim::Point point(sim::Point extent) { return {{below(extent.x.raw)}, {below(extent.z.raw)}}; }

 private:
  std::uint64_t seed_, rolls_ = 0;
};

// Two armies 25 ranks deep that attack-move through each other. See docs/performance.md.
[[nodiscard]] Battle clash(int units);
// The clash with a wall down the middle and one opening. `alone` leaves out the second army.
[[nodiscard]] Battle gap(int units, sim::SurfaceIndex wall, bool alone = false);
// A maze with one way between any two places and `units` trucks, each with a far goal.
[[nodiscard]] Battle maze(std::int32_t cells, std::int32_t corridor, int units);
// Hills, patches of every surface, a graph and a mixed force of `units` for each of three teams.
// With an odd seed it uses every trait.
[[nodiscard]] Battle random_battle(std::uint64_t seed, int units);

// Gives a battle's rules some use of every trait, and each team a base.
void use_every_trait(Battle& battle);
// Nodes of every kind that does not end a match, linked at random.
void add_random_graph(Battle& battle, std::uint64_t seed, int nodes);
// For such a battle. Many are refused.
[[nodiscard]] sim::Command random_directive(Dice& dice, const sim::Simulation& simulation);

// What might happen in a random battle at the simulation's present tick: mostly nothing, but in
// time every kind of command.
[[nodiscard]] std::vector<sim::Command> random_commands(const sim::Simulation& simulation,
                                                        std::uint64_t seed);

// Runs jobs on this many new threads, which share them out in an order that varies.
[[nodiscard]] sim::ParallelFor racing_threads(int threads);

}  // namespace sandtable::tests
