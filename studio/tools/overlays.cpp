#include "studio/tools/overlays.hpp"

#include <algorithm>
#include <array>

#include "project/terrain/field.hpp"
#include "sim/nav/survey.hpp"
#include "sim/scenario/ground_rules.hpp"

namespace sandtable::studio {
namespace {

using runtime::Rgba;

constexpr Rgba blocked{214, 48, 49, 170};

// Green at 0, through yellow, to red at `most`.
Rgba heat(std::int32_t value, std::int32_t most) {
  const std::int32_t share = std::clamp(value * 510 / std::max(most, 1), 0, 510);
  return {static_cast<std::uint8_t>(std::min(40 + share, 245)),
          static_cast<std::uint8_t>(std::min(560 - share, 215)), 60, 150};
}

Rgba cost_colour(sim::Percent cost) {
  if (cost == sim::impassable) return {24, 20, 32, 200};
  return cost < sim::open_ground ? Rgba{70, 170, 255, 170} : heat(cost.raw - 100, 200);
}

// The colour deepens until half the damage is kept off, or half as much again lands.
Rgba cover_colour(sim::Permille landing) {
  const std::int32_t kept_off = (sim::unchanged - landing).raw;
  const auto alpha =
      static_cast<std::uint8_t>(kept_off == 0 ? 0 : std::min(70 + std::abs(kept_off) / 4, 195));
  return kept_off < 0 ? Rgba{blocked.red, blocked.green, blocked.blue, alpha}
                      : Rgba{50, 120, 255, alpha};
}

// Each site takes as long as its footprint is large, so a large map is sampled.
std::shared_ptr<runtime::CellOverlay> buildable_overlay(const sim::Scenario& scenario,
                                                        const sim::UnitRules& type) {
  const sim::Terrain& terrain = *scenario.terrain;
  auto overlay = std::make_shared<runtime::CellOverlay>();
  *overlay = {std::min(terrain.width, 1024), std::min(terrain.depth, 1024)};
  project::field::each_in({0, 0, overlay->width, overlay->depth}, [&](sim::Cell sample) {
    const sim::Point at = terrain.centre_of(
        {sample.x * terrain.width / overlay->width, sample.z * terrain.depth / overlay->depth});
    overlay->cells.push_back(sim::site_fault(scenario, terrain, terrain.surfaces, type, at)
                                 ? blocked
                                 : Rgba{90, 230, 140, 70});
  });
  return overlay;
}

// Islands take their colours in the order that they are met, so the first few always differ.
class IslandColours {
 public:
  Rgba operator()(std::uint32_t island) {
    static constexpr std::array<Rgba, 7> colours{
        Rgba{66, 165, 245, 140}, {255, 202, 40, 150},  {186, 104, 200, 160}, {38, 208, 170, 150},
        {255, 138, 80, 160},     {240, 130, 180, 160}, {200, 230, 90, 150}};
    if (island == 0) return {24, 20, 32, 170};
    if (island != last_) order_ = met_.try_emplace(island, met_.size()).first->second;
    last_ = island;
    return colours[order_ % colours.size()];
  }

 private:
  std::map<std::uint32_t, std::size_t> met_;
  std::uint32_t last_ = 0;
  std::size_t order_ = 0;
};

}  // namespace

std::shared_ptr<const runtime::CellOverlay> cell_overlay(const Content& content, RecordId opened,
                                                         OverlayKind kind, RecordId subject) {
  if (kind == OverlayKind::none) return nullptr;
  const Result<formats::Stage> stage = formats::link_stage(content, opened);
  if (!stage) return nullptr;
  const sim::Scenario& scenario = *stage->scenario;
  const sim::Terrain& terrain = *scenario.terrain;
  const formats::LinkedRules rules = formats::link_rules(content);
  if (kind == OverlayKind::buildable) {
    const auto type = rules.type_index(subject);
    return type ? buildable_overlay(scenario, scenario.types[*type]) : nullptr;
  }
  const sim::MovementIndex index = rules.movement_index(subject).value_or(0);

  auto overlay = std::make_shared<runtime::CellOverlay>();
  *overlay = {terrain.width, terrain.depth, std::vector<Rgba>(terrain.surfaces.size())};
  const auto fill = [&](auto colour_of) {
    project::field::each_in(terrain.cells(), [&](sim::Cell cell) {
      overlay->cells[terrain.cell_index(cell)] = colour_of(cell);
    });
  };
  if (kind == OverlayKind::slope) {
    fill([&](sim::Cell cell) { return heat(terrain.slope(cell).raw, 100); });
    return overlay;
  }
  if (kind == OverlayKind::cover) {
    fill([&](sim::Cell cell) {
      const sim::SurfaceIndex surface = terrain.surface(cell);
      const sim::MovementRules& movement = scenario.movements[index];
      const sim::Permille hits =
          movement.flies ? sim::unchanged : scenario.surfaces[surface].exposure;
      return cover_colour(sim::times(sim::cover(scenario, terrain, surface, movement, cell), hits));
    });
    return overlay;
  }
  const sim::Survey survey(scenario, index, 0);
  IslandColours island_colour;
  fill([&](sim::Cell cell) {
    if (kind == OverlayKind::islands) return island_colour(survey.island(cell));
    if (kind == OverlayKind::cost) return cost_colour(survey.cost(cell));
    return survey.cost(cell) == sim::impassable ? blocked
                                                : Rgba{blocked.red, blocked.green, blocked.blue, 0};
  });
  return overlay;
}

std::string_view overlay_legend(OverlayKind kind) {
  switch (kind) {
    case OverlayKind::passable: return "Red is impassable";
    case OverlayKind::islands: return "Units stay within one colour";
    case OverlayKind::slope: return "Green is level, red is 45°";
    case OverlayKind::cost: return "Blue is fast, red is 3× slower";
    case OverlayKind::cover: return "Blue shelters, red exposes";
    case OverlayKind::buildable: return "It cannot be centred on red";
    case OverlayKind::none: break;
  }
  return {};
}

void draw_ranges(const Diorama& diorama, Decor& decor) {
  constexpr int most_units = 48;  // more rings than this tell nothing
  int drawn = 0;
  const auto draw = [&](const runtime::Figure& unit) {
    if (++drawn > most_units) return;
    const sim::UnitRules& type = diorama.rules().rules.types[unit.type];
    decor.marks.circles.push_back({unit.at, type.sight, {ink::region, 1.5F, true}});
    for (const sim::WeaponRules& weapon : type.weapons) {
      decor.marks.circles.push_back({unit.at, weapon.range, {ink::refused, 1.5F}});
    }
  };
  std::ranges::for_each(decor.figures, draw);
  for (const runtime::Figure& unit : diorama.units()) {
    if (unit.selected) draw(unit);
  }
}

sim::Length contour_interval(const Diorama& diorama) {
  const auto [lowest, highest] = diorama.height_span();
  for (std::int32_t decade = 1000;; decade *= 10) {
    for (const std::int32_t step : {1, 2, 5}) {
      if ((highest - lowest).raw <= decade * step * 18) return {decade * step};
    }
  }
}

}  // namespace sandtable::studio
