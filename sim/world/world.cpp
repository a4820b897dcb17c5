#include "sim/world/world.hpp"

#include "sim/scenario/ground_rules.hpp"

namespace sandtable::sim {
namespace {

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

World::World(std::shared_ptr<const Scenario> played, std::uint64_t seed, ParallelFor parallel)
    : scenario(std::move(played)),
      parallel_for(std::move(parallel)),
      uses(*scenario),
      type_count(scenario->types.size()),
      types(scenario->teams.size() * type_count),
      census(types.size()),
      ground(*scenario->terrain, scenario->surfaces),
      fog(*scenario, ground, farthest_sight(*scenario)),
      agenda(*scenario),
      sightings(fog.sides()) {
  state.count().seed = seed;
  const std::size_t teams = scenario->teams.size();
  state.researched.resize(teams * scenario->technologies.size());
  state.ready_at.resize(teams * scenario->abilities.size());
  state.licensed.resize(uses.licences ? types.size() : 0);
  state.permits.resize(permit_slot(static_cast<TeamIndex>(teams), Permitted::type, 0));
  state.minds.resize(teams);
  state.nodes.resize(scenario->graph.nodes.size());
  state.node_marks.resize(state.nodes.size());
  state.tallies.resize(agenda.wiring.watches.size());
  state.variables = scenario->graph.variables;
  fog.allocate(state);
  for (const TeamSetup& team : scenario->teams) {
    state.teams.push_back(
        {.stock = team.stock, .tier = team.tier, .side = team.side, .control = team.control});
    take_up_rules(static_cast<TeamIndex>(state.teams.size() - 1));
  }
  share_out_crowds(*this);
}

void World::take_up_rules(TeamIndex team) {
  side_of_team[team] = state.teams[team].side;
  const std::size_t known = scenario->technologies.size();
  TypeFacts* old = types.data() + team * type_count;
  for (TypeFacts& fresh :
       facts_for(*scenario, team, std::span(state.researched).subspan(team * known, known))) {
    fresh.crowd = old->crowd;
    fresh.layer = old->layer;
    *old++ = fresh;
  }
}

CellRect World::footprint_of(Row structure) const {
  return footprint(terrain(), *facts(structure).rules, state.units.position[structure]);
}

Box World::outline(Row structure) const {
  const CellRect cells = footprint_of(structure);
  const Length size = terrain().cell_size;
  return {{size * cells.x0, size * cells.z0}, {size * cells.x1, size * cells.z1}};
}

NavLayer& World::layer(MovementIndex movement, std::int32_t clearance) {
  return layers
      .try_emplace(layer_key(movement, clearance), ground, scenario->movements[movement], clearance,
                   orientation(), parallel_for)
      .first->second;
}

void World::prepare(TeamIndex team, TypeIndex type) {
  TypeFacts& facts = types[slot(team, type)];
  if (facts.layer != nullptr || !facts.mobile() || facts.flies) return;
  facts.layer = &layer(facts.rules->movement, clearance(*facts.rules, terrain().cell_size));
}

void World::for_each_chunk(const std::function<void(World&, Chunk&)>& phase) {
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
