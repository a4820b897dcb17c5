#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "sim/fog/knowledge.hpp"
#include "sim/math/parallel.hpp"
#include "sim/nav/survey.hpp"
#include "sim/orders/command.hpp"
#include "sim/world/state.hpp"

namespace sandtable::sim {

// Raise it with any change that gives another hash for the same scenario, seed and commands.
inline constexpr std::uint32_t simulation_version = 1;

struct World;

// One playing of a scenario. The same seed and commands give the same state on any machine and
// with any `parallel_for`.
class Simulation {
 public:
  Simulation(std::shared_ptr<const Scenario> scenario, std::uint64_t seed,
             ParallelFor parallel_for = in_sequence);
  Simulation(Simulation&& other) noexcept;
  ~Simulation();

  // Builds now the route graphs that the first long order would otherwise wait for.
  void prepare_routes();
  // Does a few milliseconds of that. Says whether none was left to do.
  bool prepare_routes_a_little();

  // Carries out, in order, the commands that `check` allows, and runs one tick. The world
  // goes on after the outcome, which then stays as it is.
  void step(std::span<const Command> commands = {});

  // Why the command would be refused now, if it would.
  [[nodiscard]] std::optional<Refusal> check(const Command& command) const;
  // Of the last tick: the place of each refused command among those given, and why.
  [[nodiscard]] const std::vector<std::pair<std::size_t, Refusal>>& refusals() const;
  // What the AIs did in the last tick. They follow from the state, so no replay holds them.
  [[nodiscard]] const std::vector<Command>& ai_commands() const;
  [[nodiscard]] Offer type_offer(TeamIndex team, TypeIndex type) const;
  [[nodiscard]] Offer technology_offer(TeamIndex team, TechnologyIndex technology) const;
  [[nodiscard]] Offer ability_offer(TeamIndex team, AbilityIndex ability) const;

  [[nodiscard]] const Scenario& scenario() const;
  // A copy is a snapshot, which any simulation of the same scenario can restore.
  [[nodiscard]] const State& state() const;
  void restore(const State& snapshot);
  [[nodiscard]] std::uint64_t hash() const;

  [[nodiscard]] Ticks tick() const { return state().tick(); }
  [[nodiscard]] Outcome outcome() const { return state().outcome.front(); }
  // As another team sees it. One of several players may be beaten before the match is over.
  [[nodiscard]] std::pair<Outcome, Ending> verdict_for(TeamIndex team) const;
  [[nodiscard]] std::size_t alive() const;
  // A bit for each judged side that has not been eliminated, whatever the outcome.
  [[nodiscard]] std::uint32_t sides_standing() const;
  [[nodiscard]] std::optional<Row> row_of(UnitId unit) const;
  // Where a unit is heading, the gates of its route that follow, and its destination.
  [[nodiscard]] std::vector<Point> way_ahead(Row row) const;
  // How many of a squad still stand.
  [[nodiscard]] std::int32_t soldiers(Row row) const;
  // Of the last tick.
  [[nodiscard]] const std::vector<Event>& events() const;

  // The graph's complete objectives.
  [[nodiscard]] std::span<const NodeIndex> objectives() const;
  // As in the state, but a node that waits on a clock gives its progress in seconds.
  [[nodiscard]] NodeStatus node_status(NodeIndex node) const;
  // The living units that a complete node's filter picks.
  [[nodiscard]] std::vector<Row> units_of(NodeIndex node) const;

  [[nodiscard]] Knowledge knowledge(SideIndex side, Point at) const;
  [[nodiscard]] FogMap fog_map(SideIndex side) const;

  // With the surfaces laid during the match. The revision rises whenever they may have changed.
  [[nodiscard]] const std::vector<SurfaceIndex>& surfaces() const;
  [[nodiscard]] std::uint64_t surface_revision() const;

  [[nodiscard]] Permille churn(Point at) const;
  [[nodiscard]] std::vector<ChurnedCell> churned_cells() const;
  [[nodiscard]] Permille cover(MovementIndex movement, Point at) const;

  // These may fill caches, but change no state.
  // The time that the team's type takes over the ground there, relative to open ground.
  [[nodiscard]] Percent ground_cost(TeamIndex team, TypeIndex type, Point at);
  // The route that a one-cell unit would follow over the ground as it is now.
  [[nodiscard]] std::optional<RouteTrace> route(MovementIndex movement, Point from, Point to);

 private:
  std::unique_ptr<World> world_;
};

}  // namespace sandtable::sim
