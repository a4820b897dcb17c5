#include <cstdlib>

#include "sim/mapgen/sketch.hpp"
#include "sim/math/geometry.hpp"
#include "sim/math/random.hpp"

namespace sandtable::sim::mapgen {
namespace {

constexpr std::int32_t sketch_cells = 320;
constexpr Length river_depth{3200};

enum Purpose : std::uint8_t { warp = 1, swell, ridges, meander, shoals, coast, cones, grain };

Length shorter_side(Point extent) { return std::min(extent.x, extent.z); }

Length distance_to_start(const Plan& plan, Point at) {
  Length nearest = plan.extent.x + plan.extent.z;
  for (const Point start : plan.recipe.starts) nearest = std::min(nearest, length(at - start));
  return nearest;
}

// Rolling ground with ridges on its high parts, from zero to about one.
Fraction uplands(const Plan& plan, Point at) {
  const Point bent = warped(plan.seed(warp), at, plan.feature, plan.feature / 5);
  const Fraction rise =
      ease(percent(-85), percent(75), fractal(plan.seed(swell), bent, plan.feature * 4 / 5, 3));
  const Fraction crest = one - std::abs(fractal(plan.seed(ridges), bent, plan.feature * 2 / 3, 4));
  return percent(8) + rise * (percent(45) + crest * crest / one * 55 / 100) / one;
}

// How far `at` is from the middle of a river that winds from north to south.
std::int64_t river_distance(const Plan& plan, Point at) {
  const auto middle = [&](Length z) {
    return plan.extent.x.raw / 2 + fractal(plan.seed(meander), {{}, z}, plan.feature * 2 / 3, 2) *
                                       (plan.feature.raw * 3 / 10) / one;
  };
  const Length run = std::max(plan.feature / 16, Length{1});
  const Length drift{static_cast<std::int32_t>(middle(at.z + run) - middle(at.z - run))};
  return std::abs(at.x.raw - middle(at.z)) * 2 * run.raw / length({drift, run * 2}).raw;
}

std::int64_t river_valley(const Plan& plan, Point at, std::int64_t land, Length half_width) {
  const std::int64_t distance = river_distance(plan, at);
  const Fraction shoal = noise(plan.seed(shoals), {{}, at.z}, plan.feature / 3);
  const std::int64_t bank = half_width.raw + half_width.raw * shoal / (3 * one);
  const std::int64_t bed =
      mix(-river_depth.raw, -wading_depth.raw / 3, ease(percent(12), percent(35), shoal));
  const std::int64_t valley =
      mix(1500, land, ease(bank, bank + plan.feature.raw * 2 / 5, distance));
  return mix(bed, valley, ease(bank / 3, bank * 3 / 2, distance));
}

std::int64_t islands(const Plan& plan, Point at) {
  const Point bent = warped(plan.seed(warp), at, plan.feature / 2, plan.feature / 8);
  const Length edge = std::min({at.x, at.z, plan.extent.x - at.x, plan.extent.z - at.z});
  const Fraction home = one - ease(0, plan.camp.raw * 3, distance_to_start(plan, bent).raw);
  const Fraction mass = fractal(plan.seed(coast), bent, plan.feature * 3 / 4, 4);
  const Fraction offshore = one - ease(0, shorter_side(plan.extent).raw / 8, edge.raw);
  const Fraction land = mix(mass + percent(6) - offshore, percent(30) + mass / 5, home);
  if (land < 0) return std::max<std::int64_t>(land * 30'000 / one, -12'000);
  const Fraction inland = ease(percent(5), percent(75), land);
  return land * 12'000 / one + inland * uplands(plan, at) / one * plan.recipe.relief.raw / one;
}

std::int64_t volcanic(const Plan& plan, Point at) {
  const std::int64_t relief = plan.recipe.relief.raw;
  const Point bent = warped(plan.seed(cones), at, plan.feature / 4, plan.feature / 50);
  std::int64_t height = (uplands(plan, at) - percent(13)) * relief / (3 * one);
  for (const Volcano& volcano : plan.volcanoes) {
    const Fraction out = std::min(one, length(bent - volcano.at).raw * one / volcano.radius.raw);
    const Fraction flank = one - std::max(out, percent(16));
    const Fraction crater = (one - ease(percent(8), percent(17), out)) / 7;
    height = mix(height, relief / 8, one - ease(percent(20), one, out)) +
             (flank * flank / one * 5 / 4 - crater) * relief / one;
  }
  return height;
}

std::int64_t height_of(const Plan& plan, Point at) {
  const auto hills = [&](std::int64_t share) {
    const Fraction open =
        ease(plan.camp.raw / 2, plan.camp.raw * 3, distance_to_start(plan, at).raw);
    return mix(percent(22), uplands(plan, at), open) * plan.recipe.relief.raw * share / 100 / one +
           1500;
  };
  const Length cell = plan.recipe.cell_size;
  switch (plan.recipe.landscape) {
    case Landscape::hills:
      return river_valley(plan, at, hills(100), std::max(plan.feature / 22, cell * 2));
    case Landscape::bocage:
      return river_valley(plan, at, hills(35), std::max(plan.feature / 60, cell * 3 / 2));
    case Landscape::islands: return islands(plan, at);
    case Landscape::volcanoes: return volcanic(plan, at);
  }
  return 0;
}

std::vector<Volcano> place_volcanoes(const Plan& plan) {
  const Length radius =
      std::max(Length{1}, std::min(plan.feature * 11 / 20, shorter_side(plan.extent) / 4));
  const std::size_t wanted = 1 + std::max(plan.extent.x, plan.extent.z).raw / radius.raw / 3;
  std::vector<Volcano> volcanoes;
  for (int attempt = 0; attempt < 400 && volcanoes.size() < wanted; ++attempt) {
    const auto inside = [&](Length side, int axis) {
      return side / 7 +
             Length{below(random_bits(plan.seed(cones), attempt, axis), side.raw / 7 * 5)};
    };
    const Point at{inside(plan.extent.x, 0), inside(plan.extent.z, 1)};
    const auto crowds = [&](const Volcano& other) { return within(at, other.at, radius * 7 / 4); };
    if (distance_to_start(plan, at) > radius + plan.camp &&
        std::ranges::none_of(volcanoes, crowds)) {
      volcanoes.push_back({at, radius});
    }
  }
  return volcanoes;
}

// A quadratic B-spline through three samples, `t` of the way across the middle one.
std::int64_t spline(std::int64_t before, std::int64_t middle, std::int64_t after, Fraction t) {
  return mix(mix(before + middle, 2 * middle, t), mix(2 * middle, middle + after, t), t) / 2;
}

}  // namespace

Plan::Plan(const MapRecipe& wanted)
    : recipe(wanted),
      extent{wanted.cell_size * wanted.width, wanted.cell_size * wanted.depth},
      feature(std::max(std::min(shorter_side(extent) / 20 * 9, wanted.cell_size * 200),
                       std::max(extent.x, extent.z) / 8)),
      camp(std::min(wanted.cell_size * 18, shorter_side(extent) / 8)) {
  if (recipe.starts.empty()) {
    recipe.starts = {{extent.x / 6, extent.z / 5 * 3}, {extent.x / 6 * 5, extent.z / 5 * 2}};
  }
  for (Point& start : recipe.starts) {
    start = {std::clamp(start.x, Length{}, extent.x - Length{1}),
             std::clamp(start.z, Length{}, extent.z - Length{1})};
  }
  if (recipe.landscape == Landscape::volcanoes) volcanoes = place_volcanoes(*this);
}

std::uint64_t Plan::seed(std::uint64_t purpose) const { return random_bits(recipe.seed, purpose); }

Terrain sketch_land(const Plan& plan) {
  const MapRecipe& recipe = plan.recipe;
  const std::int32_t step =
      (std::max(recipe.width, recipe.depth) + sketch_cells - 1) / sketch_cells;
  Terrain sketch = Terrain::flat((recipe.width + step - 1) / step, (recipe.depth + step - 1) / step,
                                 recipe.cell_size * step);
  for (std::int32_t z = 0; z <= sketch.depth; ++z) {
    for (std::int32_t x = 0; x <= sketch.width; ++x) {
      sketch.heights[sketch.corner_index({x, z})].raw =
          static_cast<std::int32_t>(height_of(plan, corner_point(sketch, {x, z})));
    }
  }
  return sketch;
}

Terrain enlarge(const Terrain& sketch, const Plan& plan) {
  Terrain terrain = Terrain::flat(plan.recipe.width, plan.recipe.depth, plan.recipe.cell_size);
  const std::int32_t step = sketch.cell_size.raw / terrain.cell_size.raw;
  // `sample` reads one line of `last + 1` sketch heights.
  const auto smooth = [step](std::int32_t corner, std::int32_t last, auto sample) {
    const Fraction place = corner * one / step + one / 2;
    const auto middle = static_cast<std::int32_t>(place / one);
    return spline(sample(std::max(middle - 1, 0)), sample(middle),
                  sample(std::min(middle + 1, last)), place % one);
  };
  std::vector<std::int64_t> line(sketch.width + 1);
  for (std::int32_t z = 0; z <= terrain.depth; ++z) {
    for (std::int32_t x = 0; x <= sketch.width; ++x) {
      line[x] =
          smooth(z, sketch.depth, [&](std::int32_t row) { return sketch.height({x, row}).raw; });
    }
    for (std::int32_t x = 0; x <= terrain.width; ++x) {
      const std::int64_t height = smooth(x, sketch.width, [&](std::int32_t i) { return line[i]; });
      // Fine grain, on ground too high for it to make puddles.
      const std::int64_t roughness =
          std::clamp<std::int64_t>(height / 40, 0, terrain.cell_size.raw / 8);
      const Fraction bump =
          noise(plan.seed(grain), corner_point(terrain, {x, z}), terrain.cell_size * 7);
      terrain.heights[terrain.corner_index({x, z})].raw =
          static_cast<std::int32_t>(height + roughness * bump / one);
    }
  }
  return terrain;
}

void level_camps(Terrain& terrain, const Plan& plan) {
  for (const Point start : plan.recipe.starts) {
    const Length level = std::max(terrain.height_at(start), Length{2500});
    for_each_around(terrain, terrain.corners(), start, plan.camp * 2, [&](Cell corner) {
      const Length distance = length(corner_point(terrain, corner) - start);
      Length& height = terrain.heights[terrain.corner_index(corner)];
      height.raw = static_cast<std::int32_t>(
          mix(level.raw, height.raw, ease(plan.camp.raw * 3 / 4, plan.camp.raw * 2, distance.raw)));
    });
  }
}

}  // namespace sandtable::sim::mapgen
