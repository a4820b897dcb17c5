// Plays fixed battles on the given number of threads and compares their hashes with the recorded
// ones. A change to the battles' hashes must raise `simulation_version` once that is released.
// The maps' hashes must never change, as stored edit scripts name generated maps by their seeds.
#include <cinttypes>
#include <cstdio>
#include <string>

#include "sim/mapgen/generate.hpp"
#include "sim/math/hasher.hpp"
#include "tests/battles/battle.hpp"

namespace {

using namespace sandtable::sim;
using namespace sandtable::tests;

std::uint64_t play(const Battle& battle, std::uint64_t seed, bool meddle, int threads) {
  Simulation simulation = battle.start(seed, racing_threads(threads));
  simulation.step(battle.opening);
  Hasher hasher;
  hasher.add(content_hash(simulation.scenario()));
  while (simulation.tick() < seconds(15)) {
    simulation.step(meddle ? random_commands(simulation, seed) : std::vector<Command>{});
    hasher.add(simulation.hash(), simulation.events());
  }
  return hasher.value();
}

std::uint64_t generate(Landscape landscape) {
  const Terrain terrain =
      generate_map({.landscape = landscape, .seed = 5, .width = 120, .depth = 90}).terrain;
  Hasher hasher;
  hasher.add(terrain.heights, terrain.surfaces);
  return hasher.value();
}

}  // namespace

int main(int count, char** arguments) {
  const int threads = count > 1 ? std::stoi(arguments[1]) : 1;
  bool agreed = true;
  const auto check = [&](const char* name, std::uint64_t recorded, std::uint64_t found) {
    std::printf("%s: 0x%016" PRIx64 "%s\n", name, found, found == recorded ? "" : " DIFFERS");
    agreed &= found == recorded;
  };
  // All but the maze have more than two chunks of units, so the threads do share the work.
  check("clash", 0xbc2f379c4e06c03f, play(clash(2500), 1, false, threads));
  check("gap", 0x59a2b75297f8b4f0, play(gap(2500, surface::stone), 6, false, threads));
  check("maze", 0x259f738ee455f3a9, play(maze(300, 2, 300), 3, false, threads));
  check("melee", 0x82a8d4ff26fbfd00, play(random_battle(4, 700), 4, true, threads));
  check("traits", 0x59e79a9d28771105, play(random_battle(7, 700), 7, true, threads));
  check("hills", 0xa299bc681793e4c6, generate(Landscape::hills));
  check("islands", 0x7e47785e98eb61f5, generate(Landscape::islands));
  check("volcanoes", 0x40399ce7041994ea, generate(Landscape::volcanoes));
  check("bocage", 0x895af9274bd2527d, generate(Landscape::bocage));
  return agreed ? 0 : 1;
}
