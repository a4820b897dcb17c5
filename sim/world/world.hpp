#pragma once

#include <map>
#include <memory>
#include <unordered_map>
#include <utility>
#include <vector>

#include "sim/fog/fog.hpp"
#include "sim/mission/agenda.hpp"
#include "sim/nav/nav_layer.hpp"
#include "sim/orders/command.hpp"
#include "sim/scenario/ground_rules.hpp"
#include "sim/world/box_tree.hpp"
#include "sim/world/spatial_grid.hpp"
#include "sim/world/state.hpp"
#include "sim/world/traits_in_use.hpp"
#include "sim/world/type_facts.hpp"

namespace sandtable::sim {

namespace ai {
class Lore;
}

// A unit as its neighbours feel it.
struct Body {
  Point at;
  Length radius;
  Row row = 0;
  std::int8_t heading_x = 0, heading_z = 0;  // scaled by 127; zero unless it is moving
  Stance stance{};
  SideIndex side = 0;
};

// Bodies of about one size, so that a giant does not widen the search of every soldier.
struct Crowd {
  bool flies = false;
  Length widest;
  SpatialGrid<Body> bodies;
};

struct Shot {
  Row shooter = 0;
  Handle target;  // none for the ground
  Point from, at;
  std::uint8_t weapon = 0;
  bool in_the_air = false, charging = false;
};

struct Blow {
  Row victim = 0;
  Health damage;  // past all defences
  Point from;
  Handle by;
};

struct Rut {
  Cell cell;
  std::int32_t depth = 0;
};

// How many of one type a team has.
struct Census {
  std::int32_t owned = 0, finished = 0, queued = 0;
};

// A fixed run of rows. A phase writes only its chunk's rows, and puts what it does to others in
// these lists, which are then merged in chunk order. So any number of threads gives one result.
struct Chunk {
  static constexpr Row size = 1024;

  Row begin = 0, end = 0;
  std::vector<std::vector<Body>> bodies;  // by crowd
  std::vector<Row> nudged, urged;
  std::vector<Event> events;
  std::vector<Shot> shots;
  std::vector<Rut> ruts;
  std::vector<Row> waiting;   // for a route
  std::vector<Row> finished;  // with their task
};

// The state, and all that is derived from it. Systems are free functions over this.
struct World {
  World(std::shared_ptr<const Scenario> played, std::uint64_t seed, ParallelFor parallel);

  std::shared_ptr<const Scenario> scenario;
  ParallelFor parallel_for;
  State state;

  TraitsInUse uses;
  std::size_t type_count;
  std::vector<TypeFacts> types;  // by `slot`
  std::vector<Census> census;    // by `slot`
  bool totals_stale = true;
  std::vector<Handle> spawners;  // by row; some may have died
  std::array<SideIndex, limits::teams> side_of_team{};
  std::unordered_map<UnitId, Row> row_of;  // living units; never iterated
  GroundState ground;
  BoxTree structures;
  std::vector<SurfaceChange> decks;
  bool structures_changed = false, surfaces_changed = false;
  std::uint64_t surface_revision = 0;
  std::map<std::uint32_t, NavLayer> layers;
  Fog fog;
  Agenda agenda;
  std::shared_ptr<const ai::Lore> lore;  // made when an AI first looks
  // For each side, the rows of its units that an enemy has sighted: on the ground and in the air.
  std::vector<std::array<BoxTree, 2>> sightings;
  std::vector<Crowd> crowds;
  std::vector<Chunk> chunks;
  std::vector<Row> victims;
  std::vector<Blow> blows;
  // Of the last tick.
  std::vector<Event> events;
  std::vector<Command> ai_commands;
  std::vector<std::pair<std::size_t, Refusal>> refusals;

  [[nodiscard]] const Terrain& terrain() const { return ground.terrain(); }
  [[nodiscard]] Orientation orientation() const { return {terrain(), state.count().seed}; }
  [[nodiscard]] bool on_map(Point at) const { return terrain().clamped(at) == at; }
  [[nodiscard]] SurfaceIndex surface_index_at(Point at) const {
    return ground.surfaces()[terrain().cell_index(terrain().cell_at(at))];
  }
  [[nodiscard]] const SurfaceRules& surface_at(Point at) const {
    return scenario->surfaces[surface_index_at(at)];
  }
  [[nodiscard]] Permille cover_at(MovementIndex movement, Point at) const {
    return cover(*scenario, terrain(), surface_index_at(at), scenario->movements[movement],
                 terrain().cell_at(at));
  }

  [[nodiscard]] std::size_t slot(TeamIndex team, TypeIndex type) const {
    return team * type_count + type;
  }
  [[nodiscard]] bool knows(TeamIndex team, TechnologyIndex technology) const {
    return state.researched[team * scenario->technologies.size() + technology] != 0;
  }
  [[nodiscard]] std::size_t permit_slot(TeamIndex team, Permitted what, std::size_t index) const {
    const std::size_t technologies = scenario->technologies.size();
    const std::array starts{std::size_t{}, type_count, type_count + technologies};
    return team * (starts.back() + scenario->abilities.size()) +
           starts[static_cast<std::size_t>(what)] + index;
  }
  [[nodiscard]] const TypeFacts& facts(TeamIndex team, TypeIndex type) const {
    return types[slot(team, type)];
  }
  [[nodiscard]] const TypeFacts& facts(Row row) const {
    return facts(state.units.team[row], state.units.type[row]);
  }
  [[nodiscard]] bool hostile(TeamIndex team, Row row) const {
    return side_of_team[team] != side(row) && !state.units.has(row, condition::neutral);
  }
  [[nodiscard]] SideIndex side(Row row) const { return side_of_team[state.units.team[row]]; }
  [[nodiscard]] bool sees(SideIndex viewer, Row row) const {
    return (state.units.seen_by[row] >> viewer & 1) != 0;
  }
  [[nodiscard]] CellRect footprint_of(Row structure) const;
  [[nodiscard]] Box outline(Row structure) const;
  [[nodiscard]] Event event_at(EventKind kind, TeamIndex team, Point at) const {
    return {.kind = kind,
            .team = team,
            .seen_by = fog.sides_seeing(state, fog.cell_at(terrain().clamped(at))),
            .at = at,
            .other = at};
  }
  [[nodiscard]] Event event(EventKind kind, Row row, Point other) const {
    const Units& units = state.units;
    return {.kind = kind,
            .team = units.team[row],
            .type = units.type[row],
            .seen_by = units.seen_by[row],
            .unit = units.id[row],
            .at = units.position[row],
            .other = other};
  }
  [[nodiscard]] bool is_time_for(Ticks period) const { return state.tick().raw % period.raw == 0; }
  // Each unit has a turn once in every `period` ticks, on a tick of its own.
  [[nodiscard]] Ticks since_turn_of(Row row, Ticks period) const {
    const auto count = static_cast<std::uint32_t>(state.tick().raw) + (state.units.luck[row] >> 8);
    return {static_cast<std::int32_t>(count % static_cast<std::uint32_t>(period.raw))};
  }
  [[nodiscard]] bool is_turn_of(Row row, Ticks period) const {
    return since_turn_of(row, period).raw == 0;
  }
  [[nodiscard]] Ticks next_turn_of(Row row, Ticks period) const {
    return state.tick() + period - since_turn_of(row, period);
  }

  NavLayer& layer(MovementIndex movement, std::int32_t clearance);
  // Gives the team's type its layer, if it needs one.
  void prepare(TeamIndex team, TypeIndex type);
  // Derives the team's side and its types' facts from the state.
  void take_up_rules(TeamIndex team);
  void for_each_chunk(const std::function<void(World&, Chunk&)>& phase);
  template <class Visit>
  void for_each_unit(Visit visit) const {
    for (Row row = 0; row < state.units.rows(); ++row) {
      if (state.units.alive(row)) visit(row);
    }
  }
};

}  // namespace sandtable::sim
