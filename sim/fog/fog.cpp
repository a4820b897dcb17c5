#include "sim/fog/fog.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "sim/math/random.hpp"

namespace sandtable::sim {
namespace {

constexpr std::int32_t longest_radius = 127;
constexpr std::uint32_t recent_redraws = 8;
constexpr std::size_t spare_view_words = 2'000'000;

std::int32_t divided_up(std::int32_t value, std::int32_t by) { return (value + by - 1) / by; }

Knowledge knowledge_of(const State& state, std::size_t word, std::int32_t bit) {
  return static_cast<Knowledge>((state.fog_explored[word] >> bit & 1) +
                                (state.fog_visible[word] >> bit & 1));
}

}  // namespace

Fog::Fog(const Scenario& scenario, const GroundState& ground, Length farthest_sight)
    : scenario_(scenario),
      ground_(ground),
      scale_(divided_up(divided_up(farthest_sight.raw, scenario.terrain->cell_size.raw),
                        longest_radius)),
      cell_size_(scenario.terrain->cell_size * scale_),
      cells_(fog_cells(scenario.terrain->cells())),
      tile_columns_(divided_up(cells_.x1, tile_cells)),
      tile_rows_(divided_up(cells_.z1, tile_cells)),
      blockers_(tile_columns_, tile_rows_),
      open_views_(longest_radius + 1) {
  sides_ = scenario.teams.size();
  for (const TeamSetup& team : scenario.teams)
    sides_ = std::max<std::size_t>(sides_, team.side + 1);
  viewers_.resize(sides_ * tile_count());
  update_blockers(scenario.terrain->cells());
}

Length Fog::widest_view() const {
  return {static_cast<std::int32_t>(std::min<std::int64_t>(
      std::int64_t{cell_size_.raw} * longest_radius, limits::map_extent.raw))};
}

CellRect Fog::fog_cells(CellRect terrain_cells) const {
  return {terrain_cells.x0 / scale_, terrain_cells.z0 / scale_,
          divided_up(terrain_cells.x1, scale_), divided_up(terrain_cells.z1, scale_)};
}

Knowledge Fog::knowledge(const State& state, SideIndex side, Cell cell) const {
  return knowledge_of(state, word_index(side, cell), cell.x % tile_cells);
}

FogMap Fog::map(const State& state, SideIndex side) const {
  std::vector<std::uint8_t> known(static_cast<std::size_t>(cells_.x1) * cells_.z1);
  for (std::int32_t z = 0; z < cells_.z1; ++z) {
    for (std::int32_t x = 0; x < cells_.x1; x += tile_cells) {
      const std::size_t word = word_index(side, {x, z});
      if (state.fog_explored[word] == 0) continue;
      std::uint8_t* const row = &known[static_cast<std::size_t>(z) * cells_.x1 + x];
      for (std::int32_t bit = 0; bit < std::min(tile_cells, cells_.x1 - x); ++bit) {
        row[bit] = static_cast<std::uint8_t>(knowledge_of(state, word, bit));
      }
    }
  }
  return {cells_.x1, cells_.z1, cell_size_, std::move(known)};
}

std::uint16_t Fog::sides_seeing(const State& state, CellRect terrain_cells) const {
  const CellRect cells = fog_cells(terrain_cells);
  std::uint16_t seen = 0;
  for (std::int32_t z = cells.z0; z < cells.z1; ++z) {
    for (std::int32_t x = cells.x0; x < cells.x1; ++x) seen |= sides_seeing(state, Cell{x, z});
  }
  return seen;
}

void Fog::allocate(State& state) const {
  state.fog_viewers.assign(viewers_.size(), 0);
  state.fog_visible.assign(viewers_.size() * tile_cells, 0);
  state.fog_explored = state.fog_visible;
}

void Fog::share_explored(State& state, SideIndex from, SideIndex to) const {
  const std::size_t words = tile_count() * tile_cells;
  for (std::size_t word = 0; word < words; ++word)
    state.fog_explored[to * words + word] |= state.fog_explored[from * words + word];
}

// A fog cell blocks sight if any of its terrain cells does.
bool Fog::update_blockers(CellRect terrain_cells) {
  if (std::ranges::none_of(scenario_.surfaces, &SurfaceRules::blocks_sight)) return false;
  const Terrain& terrain = ground_.terrain();
  const std::vector<SurfaceIndex>& surfaces = ground_.surfaces();
  const auto blocks = [&](Cell cell) {
    const CellRect parts =
        CellRect{cell.x * scale_, cell.z * scale_, (cell.x + 1) * scale_, (cell.z + 1) * scale_}
            .clipped(terrain.cells());
    for (std::int32_t z = parts.z0; z < parts.z1; ++z) {
      for (std::int32_t x = parts.x0; x < parts.x1; ++x) {
        if (scenario_.surfaces[surfaces[terrain.cell_index({x, z})]].blocks_sight) return true;
      }
    }
    return false;
  };
  const CellRect cells = fog_cells(terrain_cells);
  bool changed = false;
  for (std::int32_t z = cells.z0; z < cells.z1; ++z) {
    for (std::int32_t x = cells.x0; x < cells.x1; ++x) {
      changed |= blockers_.set({x, z}, blocks({x, z}));
    }
  }
  if (changed) {
    std::erase_if(cast_views_, [cells](const auto& entry) {
      const auto eye = std::bit_cast<Eye>(entry.first);
      return cells.grown(eye.radius).contains({eye.x, eye.z});
    });
  }
  return changed;
}

const View& Fog::open_view(Eye eye) {
  std::vector<View>& views = open_views_[eye.radius];
  while (std::ssize(views) < tile_cells)
    views.emplace_back(static_cast<std::int32_t>(views.size()), eye.radius);
  return views[eye.x % tile_cells];
}

const View& Fog::view_of(Eye eye) {
  const View& open = open_view(eye);
  if (eye.flies != 0 || !blockers_.any_in(only({eye.x, eye.z}).grown(eye.radius))) return open;
  const auto [entry, added] = cast_views_.try_emplace(std::bit_cast<std::uint64_t>(eye));
  entry->second.last_redraw = redraws_;
  if (added) {
    uncast_.emplace_back(eye, &entry->second.view);
    cast_words_ += open.words();
  }
  return entry->second.view;
}

void Fog::gather_viewers(std::span<const Lookout> lookouts) {
  for (std::vector<Viewer>& viewers : viewers_) viewers.clear();
  for (const Lookout& lookout : lookouts) {
    const Cell cell = cell_at(lookout.at);
    const Eye eye{static_cast<std::uint16_t>(cell.x), static_cast<std::uint16_t>(cell.z),
                  static_cast<std::uint16_t>(divided_up(lookout.sight.raw, cell_size_.raw)),
                  lookout.sees_over};
    const Viewer viewer{eye, &view_of(eye)};
    const CellRect seen = only(cell).grown(eye.radius).clipped(cells_);
    auto* const tiles = &viewers_[lookout.side * tile_count()];
    for (std::int32_t z = seen.z0 >> tile_shift; z * tile_cells < seen.z1; ++z) {
      for (std::int32_t x = seen.x0 >> tile_shift; x * tile_cells < seen.x1; ++x) {
        tiles[z * tile_columns_ + x].push_back(viewer);
      }
    }
  }
}

// Once there are too many, keeps those of the last few seconds.
void Fog::forget_old_views() {
  if (cast_words_ <= forget_above_) return;
  std::erase_if(cast_views_, [this](const auto& entry) {
    return redraws_ - entry.second.last_redraw > recent_redraws;
  });
  cast_words_ = 0;
  for (const auto& [eye, cast] : cast_views_) cast_words_ += cast.view.words();
  forget_above_ = cast_words_ + spare_view_words;
}

void Fog::draw_tile(State& state, std::size_t tile) const {
  std::uint64_t signature = 0;
  for (const Viewer& viewer : viewers_[tile]) {
    signature += scramble(std::bit_cast<std::uint64_t>(viewer.eye));
  }
  if (std::exchange(state.fog_viewers[tile], signature) == signature) return;

  const auto place = static_cast<std::int32_t>(tile % tile_count());
  const Cell corner{place % tile_columns_ * tile_cells, place / tile_columns_ * tile_cells};
  Tile seen{};
  for (const auto& [eye, view] : viewers_[tile]) view->stamp({eye.x, eye.z}, corner, seen);
  for (std::size_t z = 0; z < seen.size(); ++z) {
    state.fog_visible[tile * tile_cells + z] = seen[z];
    state.fog_explored[tile * tile_cells + z] |= seen[z];
  }
}

void Fog::redraw(State& state, std::span<const Lookout> lookouts, const ParallelFor& parallel_for) {
  ++redraws_;
  forget_old_views();
  gather_viewers(lookouts);
  parallel_for(uncast_.size(), [this](std::size_t index) {
    const auto [eye, view] = uncast_[index];
    *view = blockers_.cast({eye.x, eye.z}, open_views_[eye.radius][eye.x % tile_cells]);
  });
  uncast_.clear();
  std::vector<std::size_t> watched;
  for (std::size_t tile = 0; tile < viewers_.size(); ++tile) {
    if (!viewers_[tile].empty() || state.fog_viewers[tile] != 0) watched.push_back(tile);
  }
  parallel_for(watched.size(), [&](std::size_t index) { draw_tile(state, watched[index]); });
}

}  // namespace sandtable::sim
