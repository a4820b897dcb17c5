#include "tests/bench/sim/modern.hpp"

#include <algorithm>

#include "formats/link/link.hpp"
#include "project/compile/compile.hpp"
#include "project/templates/templates.hpp"

namespace sandtable::tests {
namespace {

using namespace sim;

template <class Index, class Looks>
Index index_of(const Looks& looks, std::string_view name) {
  return static_cast<Index>(std::ranges::find(looks, name, &Looks::value_type::name) -
                            looks.begin());
}

void vary_ground(Battle& battle, const formats::Stage& stage) {
  Terrain& terrain = battle.terrain;
  battle.paint(terrain.cells(), index_of<SurfaceIndex>(stage.surfaces, "grass"));
  Dice dice(1);
  constexpr std::int32_t patch = 12;
  for (int left = terrain.width * terrain.depth / (10 * patch * patch); left > 0; --left) {
    const Cell corner{dice.below(terrain.width), dice.below(terrain.depth)};
    const std::array names{"mud", "snow", "rock", "forest"};
    battle.paint({corner.x, corner.z, corner.x + patch, corner.z + patch},
                 index_of<SurfaceIndex>(stage.surfaces, names[left % 4]));
  }
}

}  // namespace

Battle modern_clash(int units) {
  const auto stage =
      formats::link_mission(project::compile(project::load_template("modern").value()), "skirmish")
          .value();
  Battle battle = clash(units);
  std::vector<UnitSetup> armies = std::move(battle.scenario.units);
  battle.scenario = *stage->scenario;
  battle.scenario.units = std::move(armies);
  vary_ground(battle, *stage);

  std::vector<TypeIndex> roster;
  for (TypeIndex type = 0; type < static_cast<TypeIndex>(battle.scenario.types.size()); ++type) {
    if (!battle.scenario.types[type].structure) roster.push_back(type);
  }
  Dice dice(2);
  for (UnitSetup& unit : battle.scenario.units)
    unit.type = roster[dice.below(static_cast<std::int32_t>(roster.size()))];
  for (TeamIndex team = 0; team < 2; ++team) {
    battle.scenario.teams[team].stock.fill(limits::amount);
    for (Length z = metres(200); z < battle.terrain.extent().z; z += metres(400)) {
      Length back = metres(300);
      for (const char* name : {"radar", "power_plant", "headquarters"}) {
        battle.place(index_of<TypeIndex>(stage->types, name), team,
                     {metres(1024) + (team == 0 ? -back : back), z});
        back += metres(40);
      }
    }
  }
  return battle;
}

}  // namespace sandtable::tests
