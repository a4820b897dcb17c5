#include <algorithm>

#include "formats/records/value_text.hpp"
#include "project/terrain/field.hpp"
#include "project/validate/checks.hpp"
#include "sim/math/geometry.hpp"
#include "sim/scenario/ground_rules.hpp"

namespace sandtable::project::checks {
namespace {

// A mission's ground, with how many structures stand on each cell.
class Ground {
 public:
  explicit Ground(std::shared_ptr<const sim::Scenario> scenario) : scenario_(std::move(scenario)) {
    for (const sim::UnitSetup& unit : scenario_->units) {
      if (!type_of(unit).structure) continue;
      built_.resize(terrain().surfaces.size());
      field::each_in(cells_of(unit, unit.at), [&](sim::Cell cell) {
        if (is_bridge(type_of(unit)))
          decks_.emplace(terrain().cell_index(cell), *type_of(unit).deck);
        std::uint8_t& count = built_[terrain().cell_index(cell)];
        if (count < 2) ++count;
      });
    }
    if (!decks_.empty()) decked_ = terrain().surfaces;
    for (const auto& [cell, deck] : decks_) decked_[cell] = deck;
  }

  // With the decks of bridges laid, for all but the bridges themselves.
  [[nodiscard]] const std::vector<sim::SurfaceIndex>& surfaces_for(
      const sim::UnitRules& type) const {
    return decks_.empty() || is_bridge(type) ? terrain().surfaces : decked_;
  }

  [[nodiscard]] const sim::Terrain& terrain() const { return *scenario_->terrain; }
  [[nodiscard]] const sim::UnitRules& type_of(const sim::UnitSetup& unit) const {
    return scenario_->types[unit.type];
  }

  // Whether another structure covers the unit, were it at `at`.
  [[nodiscard]] bool built_over(const sim::UnitSetup& unit, sim::Point at) const {
    if (built_.empty() || scenario_->movements[type_of(unit).movement].flies) return false;
    const sim::CellRect own = type_of(unit).structure ? cells_of(unit, unit.at) : sim::CellRect{};
    bool covered = false;
    field::each_in(cells_of(unit, at), [&](sim::Cell cell) {
      const std::size_t index = terrain().cell_index(cell);
      if (!type_of(unit).structure && decks_.contains(index)) return;
      covered = covered || built_[index] > (own.contains(cell) ? 1 : 0);
    });
    return covered;
  }

  [[nodiscard]] std::optional<sim::Point> free_site(const sim::UnitSetup& unit) const {
    return nearest_site(*scenario_, type_of(unit), unit.at,
                        [&](sim::Point at) { return !built_over(unit, at); });
  }

 private:
  [[nodiscard]] sim::CellRect cells_of(const sim::UnitSetup& unit, sim::Point at) const {
    return type_of(unit).structure ? footprint(terrain(), type_of(unit), at)
                                   : only(terrain().cell_at(at));
  }

  std::shared_ptr<const sim::Scenario> scenario_;
  std::vector<std::uint8_t> built_;                 // empty without structures; two stands for more
  std::map<std::size_t, sim::SurfaceIndex> decks_;  // by cell
  std::vector<sim::SurfaceIndex> decked_;
};

// A unit with no free ground near it stays, and so does its finding.
Edit relocation(std::shared_ptr<const Ground> ground, const sim::UnitSetup& unit) {
  return {"Move it to free ground", [ground = std::move(ground), unit](Content& content) {
            const auto* placement =
                content.find<formats::Placement>(static_cast<RecordId>(unit.id));
            const std::optional<sim::Point> site = ground->free_site(unit);
            if (placement == nullptr || !site) return Result<>{};
            return setting({}, *placement, "at", formats::Pair{site->x.raw, site->z.raw})
                .change(content);
          }};
}

std::string_view surface_name(const Content& content, sim::SurfaceIndex slot) {
  const auto surfaces = content.all<formats::Surface>();
  const auto found = std::ranges::find(surfaces, slot, &formats::Surface::slot);
  return found != surfaces.end() ? std::string_view((*found)->name) : "ground";
}

}  // namespace

std::optional<sim::Point> nearest_site(const sim::Scenario& scenario, const sim::UnitRules& type,
                                       sim::Point at,
                                       const std::function<bool(sim::Point)>& is_free) {
  constexpr std::int32_t furthest = 64;  // cells
  const sim::Terrain& terrain = *scenario.terrain;
  const sim::Cell centre = terrain.cell_at(at);
  std::optional<sim::Point> best;
  const auto consider = [&](sim::Cell cell) {
    if (!terrain.cells().contains(cell)) return;
    const sim::Point site = terrain.centre_of(cell);
    if (best && squared(site - at) >= squared(*best - at)) return;
    if (site_fault(scenario, terrain, terrain.surfaces, type, site)) return;
    if (!is_free || is_free(site)) best = site;
  };
  for (std::int32_t ring = 0; ring <= furthest && !best; ++ring) {
    for (std::int32_t along = -ring; along <= ring; ++along) {
      for (const std::int32_t side : {-ring, ring}) {
        consider({centre.x + along, centre.z + side});
        consider({centre.x + side, centre.z + along});
      }
    }
  }
  return best;
}

void check_sites(Report& report, const formats::Mission& mission,
                 const std::shared_ptr<const sim::Scenario>& scenario) {
  const auto ground = std::make_shared<const Ground>(scenario);
  const sim::Terrain& terrain = ground->terrain();
  std::map<sim::TeamIndex, int> displaced;
  for (const sim::UnitSetup& unit : scenario->units) {
    const sim::UnitRules& type = ground->type_of(unit);
    const sim::MovementRules& movement = scenario->movements[type.movement];
    const std::vector<sim::SurfaceIndex>& surfaces = ground->surfaces_for(type);
    const auto fault = site_fault(*scenario, terrain, surfaces, type, unit.at);
    if (!fault && !ground->built_over(unit, unit.at)) continue;
    const Record* placement = report.content().find(static_cast<RecordId>(unit.id));
    if (placement == nullptr) ++displaced[unit.team];
    if (placement == nullptr || fault == sim::Refusal::off_map) continue;

    const sim::SurfaceIndex under = surfaces[terrain.cell_index(terrain.cell_at(unit.at))];
    const bool sunk = !is_bridge(type) && movement.surface_costs[under] == sim::impassable;
    std::string cause = "a structure is in its way";
    if (sunk) {
      cause = fmt::format("it stands on {}, which is impassable to it",
                          surface_name(report.content(), under));
    } else if (fault) {
      cause = formats::lower_case(reason(*fault));
    }
    report.add(sunk || type.structure ? rule::blocked : rule::cramped, *placement, cause,
               relocation(ground, unit));
  }
  for (const auto& [team, count] : displaced) {
    report.add(rule::blocked_start, mission,
               fmt::format("{} of team {}'s generated force have no room at its start position",
                           count, team));
  }
}

}  // namespace sandtable::project::checks
