#pragma once

#include <map>
#include <memory>
#include <unordered_map>
#include <vector>

#include "sim/fog/fog.hpp"
#include "sim/nav/nav_layer.hpp"
#include "sim/world/box_tree.hpp"
#include "sim/world/spatial_grid.hpp"
#include "sim/world/state.hpp"

namespace sandtable::sim {

// What the systems need to know of a unit type, worked out once.
struct TypeFacts {
  Length radius;
  Speed speed;  // zero for a structure
  TurnRate turn_rate;
  Length sight;
  // Of its longest weapon against ground and air, or -1 mm if it has none.
  std::array<Length, 2> range{Length{-1}, Length{-1}};
  std::span<const WeaponRules> weapons;
  Ticks between_aims;
  bool flies = false;
  bool structure = false;
  std::uint8_t crowd = 0;
  NavLayer* layer = nullptr;  // for types that move on the ground, once one has existed
  std::uint32_t layer_key = 0;

  [[nodiscard]] bool mobile() const { return speed.raw > 0; }
  [[nodiscard]] Length longest_range() const { return std::max(range[0], range[1]); }
  [[nodiscard]] bool armed() const { return longest_range().raw >= 0; }
};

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

struct Blow {
  Row victim = 0;
  Health damage;
  Point from;
};

// A shot at the ground, which strikes whatever stands there.
struct GroundBlow {
  Point at;
  Health damage;
  Point from;
};

// A fixed run of rows. A phase writes only its chunk's rows, and puts what it does to others in
// these lists, which are then merged in chunk order. So any number of threads gives one result.
struct Chunk {
  static constexpr Row size = 1024;

  Row begin = 0, end = 0;
  std::vector<std::vector<Body>> bodies;  // by crowd
  std::vector<Row> nudged, urged;
  std::vector<Event> events;
  std::vector<Blow> blows;
  std::vector<GroundBlow> ground_blows;
  std::vector<Row> waiting;   // for a route
  std::vector<Row> finished;  // with their task
};

// The state, and all that is derived from it. Systems are free functions over this.
struct World {
  World(std::shared_ptr<const Scenario> played, ParallelFor parallel);

  std::shared_ptr<const Scenario> scenario;
  ParallelFor parallel_for;
  State state;

  std::vector<TypeFacts> types;
  std::array<SideIndex, limits::teams> side_of_team{};
  std::unordered_map<UnitId, Row> row_of;  // living units; never iterated
  GroundState ground;
  std::vector<Row> structures;
  bool structures_changed = false;
  std::uint64_t surface_revision = 0;
  std::map<std::uint32_t, NavLayer> layers;
  Fog fog;
  // For each side, the rows of its units that an enemy has sighted: on the ground and in the air.
  std::vector<std::array<BoxTree, 2>> sightings;
  std::vector<Crowd> crowds;
  std::vector<Chunk> chunks;
  std::vector<Event> events;  // of the last tick

  [[nodiscard]] const Terrain& terrain() const { return ground.terrain(); }
  [[nodiscard]] Orientation orientation() const { return {terrain(), state.count().seed}; }
  [[nodiscard]] const TypeFacts& facts(Row row) const { return types[state.units.type[row]]; }
  [[nodiscard]] SideIndex side(Row row) const { return side_of_team[state.units.team[row]]; }
  [[nodiscard]] bool sees(SideIndex viewer, Row row) const {
    return (state.units.seen_by[row] >> viewer & 1) != 0;
  }
  [[nodiscard]] CellRect footprint_of(Row structure) const;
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
  // Gives the type its layer, if it needs one.
  void prepare(TypeIndex type);
  void for_each_chunk(void (*phase)(World&, Chunk&));
};

}  // namespace sandtable::sim
