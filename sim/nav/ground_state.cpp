#include "sim/nav/ground_state.hpp"

#include <algorithm>
#include <tuple>

namespace sandtable::sim {
namespace {

template <class Visit>
void for_each_index(const Terrain& terrain, CellRect cells, Visit visit) {
  for (std::int32_t z = cells.z0; z < cells.z1; ++z) {
    for (std::int32_t x = cells.x0; x < cells.x1; ++x) visit(terrain.cell_index({x, z}));
  }
}

bool before(CellRect a, CellRect b) {
  return std::tie(a.z0, a.x0, a.z1, a.x1) < std::tie(b.z0, b.x0, b.z1, b.x1);
}

}  // namespace

GroundState::GroundState(const Terrain& terrain, std::span<const SurfaceRules> rules)
    : terrain_(terrain) {
  std::ranges::transform(rules, level_.begin(), &SurfaceRules::level);
}

std::vector<CellRect> GroundState::set_surface_changes(std::span<const SurfaceChange> changes) {
  const auto [undone, added] = std::ranges::mismatch(changes_, changes);
  std::vector<CellRect> touched;
  for (auto change = undone; change != changes_.end(); ++change) touched.push_back(change->cells);
  for (auto change = added; change != changes.end(); ++change) touched.push_back(change->cells);
  if (touched.empty()) return touched;

  if (surfaces_.empty()) surfaces_ = terrain_.surfaces;
  for (const CellRect cells : touched) {
    for_each_index(terrain_, cells, [&](std::size_t i) { surfaces_[i] = terrain_.surfaces[i]; });
    for (const SurfaceChange& change : changes) {
      for_each_index(terrain_, change.cells.clipped(cells), [&](std::size_t i) {
        surfaces_[i] = static_cast<SurfaceIndex>(change.surface);
      });
    }
  }
  changes_.assign(changes.begin(), changes.end());
  return touched;
}

std::vector<CellRect> GroundState::set_footprints(std::vector<CellRect> footprints) {
  std::ranges::sort(footprints, before);
  std::vector<CellRect> gone;
  std::vector<CellRect> added;
  std::ranges::set_difference(footprints_, footprints, std::back_inserter(gone), before);
  std::ranges::set_difference(footprints, footprints_, std::back_inserter(added), before);
  if (!added.empty()) structures_on_.resize(terrain_.surfaces.size());
  for (const CellRect cells : gone) {
    for_each_index(terrain_, cells, [&](std::size_t i) { --structures_on_[i]; });
  }
  for (const CellRect cells : added) {
    for_each_index(terrain_, cells, [&](std::size_t i) { ++structures_on_[i]; });
  }
  footprints_ = std::move(footprints);
  gone.insert(gone.end(), added.begin(), added.end());
  return gone;
}

}  // namespace sandtable::sim
