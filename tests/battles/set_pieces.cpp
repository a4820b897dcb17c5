#include <array>

#include "sim/math/geometry.hpp"
#include "tests/battles/battle.hpp"

namespace sandtable::tests {

using namespace sim;

namespace {

constexpr int ranks = 25;
constexpr Length spacing = metres(8);

Battle facing_armies(int units, TeamIndex armies) {
  const int files = units / (2 * ranks);
  Battle battle(512, std::max(512, files * 2));
  const Point middle = scaled(battle.terrain.extent(), 1, 2);
  for (TeamIndex team = 0; team < armies; ++team) {
    const std::int32_t ahead = team == 0 ? 1 : -1;
    for (int i = 0; i < ranks * files; ++i) {
      const Length back = metres(75) + spacing * (i / files);
      const Length aside = spacing * (i % files) - spacing * (files - 1) / 2;
      battle.place(type::tank, team, middle + Point{-back * ahead, aside}, degrees(90 * ahead));
    }
    Order advance = battle.order_all(team, OrderKind::attack_move, at(342 * ahead, 0));
    advance.relative = true;
    battle.opening.emplace_back(std::move(advance));
  }
  return battle;
}

// A depth-first walk, which gives the longest and most winding ways.
void carve_maze(Battle& battle, std::int32_t rooms, std::int32_t corridor) {
  const std::int32_t pitch = corridor + 1;
  const auto open = [&](Cell a, Cell b) {
    battle.paint({std::min(a.x, b.x) * pitch + 1, std::min(a.z, b.z) * pitch + 1,
                  (std::max(a.x, b.x) + 1) * pitch, (std::max(a.z, b.z) + 1) * pitch},
                 surface::grass);
  };
  Dice dice(7);
  std::vector<bool> visited(static_cast<std::size_t>(rooms) * rooms);
  visited[0] = true;
  for (std::vector<Cell> way{{0, 0}}; !way.empty();) {
    const Cell here = way.back();
    std::vector<Cell> fresh;
    for (const Cell step : std::array<Cell, 4>{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}}) {
      const Cell next{here.x + step.x, here.z + step.z};
      if (CellRect{0, 0, rooms, rooms}.contains(next) && !visited[next.z * rooms + next.x]) {
        fresh.push_back(next);
      }
    }
    if (fresh.empty()) {
      way.pop_back();
      continue;
    }
    const Cell next = way.emplace_back(fresh[dice.below(static_cast<std::int32_t>(fresh.size()))]);
    visited[next.z * rooms + next.x] = true;
    open(here, next);
  }
}

}  // namespace

Battle clash(int units) { return facing_armies(units, 2); }

Battle gap(int units, SurfaceIndex wall, bool alone) {
  Battle battle = facing_armies(units, alone ? 1 : 2);
  const Cell middle{battle.terrain.width / 2, battle.terrain.depth / 2};
  battle.paint({middle.x - 2, 0, middle.x + 2, battle.terrain.depth}, wall);
  battle.paint({middle.x - 2, middle.z - 8, middle.x + 2, middle.z + 8}, surface::grass);
  return battle;
}

Battle maze(std::int32_t cells, std::int32_t corridor, int units) {
  Battle battle(cells, cells);
  battle.paint(battle.terrain.cells(), surface::water);
  const std::int32_t rooms = (cells - 1) / (corridor + 1);
  carve_maze(battle, rooms, corridor);
  Dice dice(11);
  const auto open_point = [&] {
    for (;;) {
      const Cell cell{dice.below(cells), dice.below(cells)};
      if (battle.terrain.surface(cell) == surface::grass) return battle.terrain.centre_of(cell);
    }
  };
  for (int i = 0; i < units; ++i) {
    const Point from = open_point();
    Point goal = from;
    while (within(goal, from, battle.terrain.extent().x / 2)) goal = open_point();
    battle.opening.emplace_back(
        Order{.kind = OrderKind::move, .units{battle.place(type::truck, 0, from)}, .point = goal});
  }
  return battle;
}

}  // namespace sandtable::tests
