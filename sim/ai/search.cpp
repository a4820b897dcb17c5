#include "sim/ai/search.hpp"

namespace sandtable::sim::ai {
namespace {

constexpr std::int32_t most_districts = 20;  // each way
constexpr Ticks never_seen = -seconds(600);

// The map cut into squares that a unit about sees across.
struct Districts {
  explicit Districts(const Outlook& outlook) {
    const Point extent = outlook.world.terrain().extent();
    const Length longest = std::max(extent.x, extent.z);
    size = std::max({longest / most_districts + Length{1}, std::min(metres(64), longest / 4)});
    columns = (extent.x.raw + size.raw - 1) / size.raw;
    const std::size_t count = std::size_t{most_districts} * most_districts;
    std::vector<Ticks>& all = outlook.world.state.searched_at;
    all.resize(outlook.world.state.teams.size() * count, never_seen);
    seen_at = std::span(all).subspan(outlook.team * count,
                                     columns * ((extent.z.raw + size.raw - 1) / size.raw));
  }

  [[nodiscard]] Point centre(std::size_t district) const {
    const auto index = static_cast<std::int32_t>(district);
    return {size * (index % columns) + size / 2, size * (index / columns) + size / 2};
  }

  Length size;
  std::int32_t columns = 0;
  std::span<Ticks> seen_at;
};

}  // namespace

void survey(Outlook& outlook) {
  const Districts districts(outlook);
  for (std::size_t district = 0; district < districts.seen_at.size(); ++district) {
    if (outlook.knowledge(districts.centre(district)) == Knowledge::visible)
      districts.seen_at[district] = outlook.now();
  }
}

Point next_place_to_search(Outlook& outlook, Row searcher, bool overseas) {
  const Districts districts(outlook);
  const Point from = outlook.units.position[searcher];
  const Island island = island_under(outlook, searcher, from);
  const NavLayer* layer = outlook.world.facts(searcher).layer;
  std::int64_t best_worth = -1;
  std::size_t best = 0;
  Point best_place = outlook.mind.front;
  for (std::size_t district = 0; district < districts.seen_at.size(); ++district) {
    // Another spot each time, for what woods and walls hide from the middle.
    const Point place = outlook.somewhere(districts.centre(district), districts.size / 3, district);
    const std::int64_t unseen = (outlook.now() - districts.seen_at[district]).raw;
    const std::int64_t way = std::int64_t{length(place - from).raw} +
                             std::int64_t{length(place - outlook.mind.front).raw} * 3 / 2 +
                             outlook.reach.raw * 3;
    std::int64_t worth = unseen * limits::map_extent.raw / way;
    if (worth <= best_worth) continue;
    if (layer != nullptr) {
      const Island there = layer->graph().regions().island_of(layer->grid().cell_at(place));
      if (there == no_island || (there != island && !overseas)) continue;
      worth /= there == island ? 1 : 4;
    }
    if (worth <= best_worth) continue;
    best_worth = worth;
    best = district;
    best_place = place;
  }
  districts.seen_at[best] = outlook.now();
  return best_place;
}

Island island_under(const Outlook& outlook, Row row, Point at) {
  NavLayer* layer = outlook.world.facts(row).layer;
  if (layer == nullptr) return no_island;
  layer->repair_regions(outlook.world.parallel_for);
  const Regions& regions = layer->graph().regions();
  const std::optional<Cell> open =
      regions.nearest(layer->grid().cell_at(outlook.world.terrain().clamped(at)), no_island);
  return open ? regions.island_of(*open) : no_island;
}

bool has_way(const Outlook& outlook, Row row, Point to) {
  return island_under(outlook, row, outlook.units.position[row]) == island_under(outlook, row, to);
}

}  // namespace sandtable::sim::ai
