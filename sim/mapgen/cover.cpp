#include "sim/mapgen/sketch.hpp"
#include "sim/math/geometry.hpp"
#include "sim/math/random.hpp"

namespace sandtable::sim::mapgen {
namespace {

enum Purpose : std::uint8_t { woods = 20, marsh, fields, gateways, deposits, flows, mottle };

// Whether the cell is in the water or on its edge, and then what it is made of.
std::optional<Ground> waterside(const Plan& plan, Point at, Length height) {
  if (height < -wading_depth) return Ground::deep_water;
  if (height.raw < 0) return Ground::shallow_water;
  const bool sea = plan.recipe.landscape == Landscape::islands;
  if (height > Length{sea ? 2200 : 1300}) return std::nullopt;
  const Fraction wet = noise(plan.seed(marsh), at, plan.feature / 3);
  if (!sea && wet > percent(15)) return Ground::mud;
  return sea || height < Length{900} ? std::optional(Ground::sand) : std::nullopt;
}

Ground wild_ground(const Plan& plan, Point at, Length height, Percent slope) {
  const Fraction mottling = fractal(plan.seed(mottle), at, plan.feature / 10, 2);
  if (slope.raw + mottling * 10 / one > 62) return Ground::rock;
  for (const Volcano& volcano : plan.volcanoes) {
    if (within(at, volcano.at, volcano.radius / 10)) return Ground::lava;
    const auto ash =
        static_cast<std::int32_t>(volcano.radius.raw * (3 * one + mottling) / (5 * one));
    if (within(at, volcano.at, Length{ash})) return Ground::rock;
  }
  constexpr Length snow_line = metres(130);
  if (height.raw + mottling * 12'000 / one > snow_line.raw) return Ground::snow;
  const Fraction wooded =
      fractal(plan.seed(woods), at, plan.feature / 2, 3) + mottling / 8 + percent(slope.raw) / 2;
  return wooded > percent(36) && height < snow_line * 3 / 4 ? Ground::forest : Ground::grass;
}

// Fields lie in crooked courses like old brickwork. Cells of one field get the same bits.
std::uint64_t field_at(const Plan& plan, Point at) {
  const Length size = plan.recipe.cell_size * 20;
  const Point bent = warped(plan.seed(fields), at, size * 4, size / 2);
  const Direction grain = direction_of({static_cast<std::uint16_t>(plan.seed(fields))});
  constexpr std::int64_t far = std::int64_t{1} << 32;
  const std::int64_t course = (projected(bent, grain).raw + far) / size.raw;
  const std::uint64_t course_bits = random_bits(plan.seed(fields), course);
  const std::int64_t field_length = size.raw + below(course_bits, size.raw);
  const std::int64_t along_course = projected(bent, right_of(grain)).raw + far;
  return random_bits(course_bits, along_course / field_length);
}

void cover_with_fields(Terrain& terrain, const Plan& plan) {
  constexpr std::array crops{Ground::wheat,      Ground::wheat,      Ground::wheat,
                             Ground::ploughland, Ground::ploughland, Ground::pasture,
                             Ground::pasture,    Ground::grass,      Ground::grass,
                             Ground::orchard,    Ground::forest};
  std::vector<std::uint64_t> above(terrain.width + 1);
  std::vector<std::uint64_t> row(terrain.width + 1);
  for (std::int32_t z = -1; z < terrain.depth; ++z, std::swap(above, row)) {
    for (std::int32_t x = -1; x < terrain.width; ++x) {
      const Point at = terrain.centre_of({x, z});
      const std::uint64_t field = row[x + 1] = field_at(plan, at);
      if (x < 0 || z < 0 || terrain.height_at(at) < Length{1300}) continue;
      const bool boundary = field != row[x] || field != above[x + 1] || field != above[x];
      Ground ground = crops[below(field, crops.size())];
      if (boundary) {
        const bool gateway = noise(plan.seed(gateways), at, terrain.cell_size * 9) > percent(42);
        ground = gateway ? Ground::grass : Ground::hedge;
      }
      set_ground(terrain, {x, z}, ground);
    }
  }
}

// Lays `ground` on the dry cells of a ragged circle.
void lay_patch(Terrain& terrain, const Plan& plan, Point centre, Length radius, Ground ground) {
  for_each_around(terrain, terrain.cells(), centre, radius * 3 / 2, [&](Cell cell) {
    const Point at = terrain.centre_of(cell);
    if (within(warped(plan.seed(deposits), at, radius, radius / 5), centre, radius) &&
        terrain.height_at(at).raw >= 0) {
      set_ground(terrain, cell, ground);
    }
  });
}

// Lava spills over the rim and runs down the flank.
void pour_lava(Terrain& terrain, const Plan& plan, const Volcano& volcano, std::uint64_t flow) {
  const std::uint64_t bits = random_bits(plan.seed(flows), volcano.at.x.raw, flow);
  const Direction outward = direction_of({static_cast<std::uint16_t>(bits)});
  const Length end = volcano.radius / 2 + Length{below(bits, volcano.radius.raw / 3)};
  for (Length out = volcano.radius / 12; out < end; out += terrain.cell_size / 2) {
    const Point at = warped(bits, volcano.at + along(outward, out), volcano.radius / 3, out / 7);
    lay_patch(terrain, plan, at, terrain.cell_size + out / 30, Ground::lava);
  }
}

}  // namespace

void cover_ground(Terrain& terrain, const Plan& plan) {
  const bool farmed = plan.recipe.landscape == Landscape::bocage;
  for (std::int32_t z = 0; z < terrain.depth; ++z) {
    for (std::int32_t x = 0; x < terrain.width; ++x) {
      const Point at = terrain.centre_of({x, z});
      const Length height = terrain.height_at(at);
      const std::optional<Ground> wet = waterside(plan, at, height);
      set_ground(terrain, {x, z},
                 wet      ? *wet
                 : farmed ? Ground::grass
                          : wild_ground(plan, at, height, terrain.slope({x, z})));
    }
  }
  if (farmed) cover_with_fields(terrain, plan);
  for (const Volcano& volcano : plan.volcanoes) {
    for (const std::uint64_t flow : {0, 1}) pour_lava(terrain, plan, volcano, flow);
  }
  const Point middle{plan.extent.x / 2, plan.extent.z / 2};
  for (const Point start : plan.recipe.starts) {
    lay_patch(terrain, plan, start, plan.camp, Ground::grass);
    const Direction aside = right_of(direction_of(bearing(middle - start)));
    if (!farmed)
      lay_patch(terrain, plan, start + along(aside, plan.camp), plan.camp / 4, Ground::ore);
  }
}

}  // namespace sandtable::sim::mapgen
