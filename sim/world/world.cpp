#include "sim/world/world.hpp"

#include "sim/nav/steering.hpp"
#include "sim/scenario/ground_rules.hpp"

namespace sandtable::sim {
namespace {

std::uint32_t layer_key(MovementIndex movement, std::int32_t clearance) {
  return static_cast<std::uint32_t>(clearance) << 8 | movement;
}

TypeFacts facts_of(const Scenario& scenario, const UnitRules& type) {
  TypeFacts facts{.radius = type.radius,
                  .speed = type.structure ? Speed{} : type.speed,
                  .turn_rate = type.turn_rate,
                  .sight = type.sight,
                  .weapons = type.weapons,
                  .flies = scenario.movements[type.movement].flies && !type.structure,
                  .structure = type.structure};
  for (const WeaponRules& weapon : type.weapons) {
    if (weapon.hits_ground) facts.range[0] = std::max(facts.range[0], weapon.range);
    if (weapon.hits_air) facts.range[1] = std::max(facts.range[1], weapon.range);
  }
  const Length stride = scenario.terrain->cell_size * cells_between_aims;
  facts.between_aims = {std::clamp(stride.raw / std::max(1, type.speed.raw), 1, ticks_per_second)};
  facts.layer_key = layer_key(type.movement, clearance(type, scenario.terrain->cell_size));
  return facts;
}

// Each crowd takes the largest type that is left and those down to a quarter of its radius.
void share_out_crowds(World& world) {
  std::vector<TypeFacts*> by_size;
  for (TypeFacts& facts : world.types) {
    if (!facts.structure) by_size.push_back(&facts);
  }
  std::ranges::sort(by_size, std::greater{},
                    [](const TypeFacts* facts) { return std::pair(facts->flies, facts->radius); });
  std::vector<Crowd>& crowds = world.crowds;
  for (TypeFacts* facts : by_size) {
    if (crowds.empty() || crowds.back().flies != facts->flies ||
        facts->radius * 4 <= crowds.back().widest) {
      crowds.push_back({facts->flies, facts->radius});
    }
    facts->crowd = static_cast<std::uint8_t>(crowds.size() - 1);
  }
}

}  // namespace

World::World(std::shared_ptr<const Scenario> played, ParallelFor parallel)
    : scenario(std::move(played)),
      parallel_for(std::move(parallel)),
      ground(*scenario->terrain),
      fog(*scenario, ground),
      sightings(fog.sides()) {
  for (const UnitRules& type : scenario->types) types.push_back(facts_of(*scenario, type));
  share_out_crowds(*this);
  std::ranges::transform(scenario->teams, side_of_team.begin(), &TeamSetup::side);
}

CellRect World::footprint_of(Row structure) const {
  return footprint(terrain(), scenario->types[state.units.type[structure]],
                   state.units.position[structure]);
}

NavLayer& World::layer(MovementIndex movement, std::int32_t clearance) {
  return layers
      .try_emplace(layer_key(movement, clearance), ground, scenario->movements[movement], clearance,
                   orientation(), parallel_for)
      .first->second;
}

void World::prepare(TypeIndex type) {
  TypeFacts& facts = types[type];
  if (facts.layer != nullptr || !facts.mobile() || facts.flies) return;
  const UnitRules& rules = scenario->types[type];
  facts.layer = &layer(rules.movement, clearance(rules, terrain().cell_size));
}

void World::for_each_chunk(void (*phase)(World&, Chunk&)) {
  const Row rows = state.units.rows();
  chunks.resize((rows + Chunk::size - 1) / Chunk::size);
  parallel_for(chunks.size(), [&](std::size_t index) {
    Chunk& chunk = chunks[index];
    chunk.begin = static_cast<Row>(index) * Chunk::size;
    chunk.end = std::min(chunk.begin + Chunk::size, rows);
    phase(*this, chunk);
  });
}

}  // namespace sandtable::sim
