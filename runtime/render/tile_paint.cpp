#include <algorithm>
#include <bit>
#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>
#include <utility>

#include "runtime/render/light.hpp"
#include "runtime/render/tile.hpp"
#include "sim/math/random.hpp"

namespace sandtable::runtime {
namespace {

// In lattice steps: how far ground shades what is behind it, and how wide a hollow is felt.
constexpr std::array shadow_samples{1, 2, 3, 5, 7};
constexpr int shadow_reach = shadow_samples.back(), hollow_reach = 3;
constexpr glm::vec3 cliff_colour{0.54F, 0.52F, 0.47F};
constexpr glm::vec4 cliff_grain{0, 0.2F, 0.45F, 0};

constexpr float bare_from = 0.42F;  // the slope at which rock may begin to show
constexpr float dry_land = 0.25F;   // in the baked alpha, which is more by water and less on lava

float ramp(float value) { return std::min(std::max(value, 0.0F), 1.0F); }
float eased(float value) { return ramp(value) * ramp(value) * (3 - 2 * ramp(value)); }

// The quadratic B-spline's shares of three cells in a row, at a point in the middle one.
glm::vec3 spline(float within) {
  const float before = (1 - within) * (1 - within) / 2, after = within * within / 2;
  return {before, 1 - before - after, after};
}

// Four channels in one vector register.
using Lanes = float __attribute__((vector_size(16)));

Lanes in_bytes(glm::vec4 shares) {
  constexpr Lanes none{}, full = none + 255;
  Lanes bytes = Lanes{shares.x, shares.y, shares.z, shares.w} * 255 + 0.5F;
  bytes = bytes < none ? none : bytes;
  return bytes > full ? full : bytes;
}

Rgba packed(Lanes bytes) {
  using Whole = int __attribute__((vector_size(16)));
  using Narrow = std::uint8_t __attribute__((vector_size(4)));
  return std::bit_cast<Rgba>(
      __builtin_convertvector(__builtin_convertvector(bytes, Whole), Narrow));
}

struct Texel {
  glm::vec4 baked, grain;
};

// Values on a rectangle of the lattice.
template <class T>
struct Patch {
  sim::CellRect area;
  std::vector<T> values;

  template <class Make>
  Patch(sim::CellRect rectangle, Make make) : area(rectangle) {
    values.reserve(static_cast<std::size_t>(area.width()) * area.depth());
    for (int z = area.z0; z < area.z1; ++z) {
      for (int x = area.x0; x < area.x1; ++x) values.push_back(make(x, z));
    }
  }
  const T& operator()(int x, int z) const {
    return values[(z - area.z0) * area.width() + x - area.x0];
  }
};

// What is known at a lattice point, and spread between them.
struct Site {
  glm::vec4 light_drift;  // the light, then how far the colour drifts from lush to dry
  glm::vec4 shape;        // height, slope, the sun that is not shaded out, and cells beyond the map

  [[nodiscard]] Site towards(const Site& other, float share) const {
    return {light_drift + (other.light_drift - light_drift) * share,
            shape + (other.shape - shape) * share};
  }
};

class Painter {
 public:
  // `area` is in lattice steps from the tile's corner; both its edges are painted.
  Painter(const Landscape& land, TileKey key, sim::CellRect area)
      : land_(land),
        key_(key),
        area_(area),
        step_(key.step()),
        spread_(key.spread()),
        step_metres_(static_cast<float>(step_) * land.cell_metres()),
        heights_({area.x0 + sun_step.x * shadow_reach, area.z0 - hollow_reach,
                  area.x1 + hollow_reach + 2, area.z1 + sun_step.z * shadow_reach + 2},
                 [&](int x, int z) { return land.height(key.x + x * step_, key.z + z * step_); }),
        covers_(area.grown(2),
                [&](int x, int z) {
                  return land.cover_at(key.x + x * step_ + step_ / 2,
                                       key.z + z * step_ + step_ / 2);
                }),
        sites_({area.x0, area.z0, area.x1 + 2, area.z1 + 2},
               [&](int x, int z) { return site(x, z); }) {}

  // Narrows the area to the cells round corners that differ from `memory`, and updates that.
  // Returns whether there are any.
  bool narrow(std::vector<std::uint64_t>& memory) {
    const int side = key_.span + 1;
    memory.resize(static_cast<std::size_t>(side) * side);
    sim::CellRect changed{side, side, 0, 0};
    for (int z = area_.z0; z <= area_.z1; ++z) {
      for (int x = area_.x0; x <= area_.x1; ++x) {
        std::uint64_t digest = 1;
        for (const std::uint64_t word : std::bit_cast<std::array<std::uint64_t, 4>>(sites_(x, z)))
          digest = sim::scramble(digest + word);
        for (int place = 0; place < 9; ++place)
          digest = digest * 263 + covers_(x + place % 3 - 1, z + place / 3 - 1);
        if (std::exchange(memory[z * side + x], digest) == digest) continue;
        changed = {std::min(changed.x0, x - 1), std::min(changed.z0, z - 1),
                   std::max(changed.x1, x + 1), std::max(changed.z1, z + 1)};
      }
    }
    area_ = changed.clipped(area_);
    return !area_.empty();
  }

  TilePaint paint() {
    paint_.texels = {area_.x0 * spread_, area_.z0 * spread_, area_.x1 * spread_ + 1,
                     area_.z1 * spread_ + 1};
    const auto count = static_cast<std::size_t>(paint_.texels.width()) * paint_.texels.depth();
    paint_.baked.resize(count);
    paint_.grain.resize(count);
    for (int z = area_.z0; z <= area_.z1; ++z) {
      for (int x = area_.x0; x <= area_.x1; ++x)
        spread_ == 1 ? paint_corner(x, z) : paint_cell(x, z);
    }
    return std::move(paint_);
  }

 private:
  [[nodiscard]] Site site(int x, int z) const {
    const float height = heights_(x, z);
    const glm::vec2 slope = glm::vec2(heights_(x + 1, z) - heights_(x - 1, z),
                                      heights_(x, z + 1) - heights_(x, z - 1)) /
                            (2 * step_metres_);
    // Slopes are lit as if steeper, so that gentle relief can be read from above.
    const glm::vec3 normal = glm::normalize(glm::vec3(-slope.x, 0.72F, -slope.y));
    float horizon = 0;
    for (const int along : shadow_samples) {
      const float rise = heights_(x + sun_step.x * along, z + sun_step.z * along) -
                         std::max(height, land_.water_level());
      horizon = std::max(horizon, rise / static_cast<float>(along));
    }
    const float sun = eased((0.8F - horizon / (2.236F * step_metres_)) * 2.8F);
    const float hollow =
        (heights_(x - hollow_reach, z) + heights_(x + hollow_reach, z) +
         heights_(x, z - hollow_reach) + heights_(x, z + hollow_reach) - 4 * height) /
        (4 * hollow_reach * step_metres_);
    const float openness = 1 - std::clamp(hollow * 1.3F, -0.12F, 0.35F);
    const glm::vec3 light = skylight * (0.65F + 0.35F * normal.y) +
                            sunlight * (std::max(glm::dot(normal, to_sun), 0.0F) * sun);

    const glm::vec2 cell(key_.x + x * step_, key_.z + z * step_);
    const Noise& noise = land_.noise();
    const glm::ivec2 corner = cell;
    const float fine = step_ <= 4 ? noise.whole(corner.x, corner.y) : 0;
    const float finest =
        step_ == 1 ? noise.whole(corner.x * 3 + corner.y, corner.y * 3 - corner.x) : 0;
    // Hollows are lush, and ridges and steep slopes are dry.
    const float dryness =
        0.55F * fine + 0.3F * finest + 0.7F * noise.at(cell.y * 0.23F, cell.x * 0.23F) -
        std::clamp(hollow * 7, -0.7F, 0.7F) + std::min(glm::length(slope), 0.6F) * 0.8F;
    const float drift = dryness / (0.65F + 0.5F * std::abs(dryness));
    return {{glm::sqrt(light * openness), drift},
            {height, glm::length(slope), sun, land_.beyond(cell.x, cell.y)}};
  }

  // Far away there is one texel a corner, which takes the mean of the cells round it.
  void paint_corner(int x, int z) {
    const std::array around{covers_(x - 1, z - 1), covers_(x, z - 1), covers_(x - 1, z),
                            covers_(x, z)};
    if (std::ranges::count(around, around[0]) == 4)
      return put(x, z, texel(x, z, sites_(x, z), land_.cover(around[0]).coat));
    Coat coat;
    for (const Landscape::CoverIndex index : around) coat.add(land_.cover(index).coat, 0.25F);
    put(x, z, texel(x, z, sites_(x, z), coat));
  }

  // The covers of a cell and its eight neighbours.
  struct Neighbours {
    struct Entry {
      Landscape::CoverIndex index;
      glm::mat3 cells;    // one where it lies, by row and then column
      glm::vec3 columns;  // how much of it each column holds, at one row of texels
    };
    std::array<Entry, 9> covers;
    std::size_t count = 0;
  };

  [[nodiscard]] Neighbours neighbours(int x, int z) const {
    Neighbours around;
    for (int place = 0; place < 9; ++place) {
      const Landscape::CoverIndex index = covers_(x + place % 3 - 1, z + place / 3 - 1);
      std::size_t slot = 0;
      while (slot < around.count && around.covers[slot].index != index) ++slot;
      if (slot == around.count) around.covers[around.count++] = {index, glm::mat3(0)};
      around.covers[slot].cells[place / 3][place % 3] = 1;
    }
    return around;
  }

  // Whether a cell that has one coat all over holds nothing finer than its corners.
  [[nodiscard]] bool is_smooth(int x, int z, const Coat& coat) const {
    int dry = 0, deep = 0, outside = 0;
    for (const Site* corner :
         {&sites_(x, z), &sites_(x + 1, z), &sites_(x, z + 1), &sites_(x + 1, z + 1)}) {
      const float depth = land_.water_level() - corner->shape.x;
      const float cells_from_shore = depth / std::max(corner->shape.y, 0.03F) / land_.cell_metres();
      dry += cells_from_shore < -1.5F && (corner->shape.y <= bare_from || coat.bare == 0) ? 1 : 0;
      deep += cells_from_shore > 1.5F ? 1 : 0;
      outside += corner->shape.w > 0 ? 1 : 0;
    }
    return outside % 4 == 0 && coat.glow == 0 && (deep == 4 || (dry == 4 && coat.crag == 0));
  }

  // Most cells are smooth, and spreading their corners' colours is many times quicker.
  void spread_corners(int x, int z, const Coat& coat, glm::ivec2 count) {
    const auto corner = [&](int east, int south) {
      return texel((x + east) * spread_, (z + south) * spread_, sites_(x + east, z + south), coat);
    };
    const auto bytes = [](const Texel& from) { return in_bytes(from.baked); };
    const Texel first = corner(0, 0);
    put(x * spread_, z * spread_, first);
    const float pitch = 1 / static_cast<float>(spread_);
    Lanes west = bytes(first), east = bytes(corner(1, 0));
    const Lanes down_west = (bytes(corner(0, 1)) - west) * pitch,
                down_east = (bytes(corner(1, 1)) - east) * pitch;
    std::size_t index = index_of(x * spread_, z * spread_);
    const Rgba grain = paint_.grain[index];
    for (int row = 0; row < count.y; ++row, west += down_west, east += down_east) {
      Rgba* baked = &paint_.baked[index];
      std::fill_n(&paint_.grain[index], count.x, grain);
      Lanes colour = west;
      const Lanes across = (east - west) * pitch;
      for (int column = 0; column < count.x; ++column, colour += across) {
        baked[column] = packed(colour);
      }
      index += paint_.texels.width();
    }
  }

  void paint_cell(int x, int z) {
    Neighbours around = neighbours(x, z);
    const Coat& own = land_.cover(covers_(x, z)).coat;
    const int rows = z == area_.z1 ? 1 : spread_, columns = x == area_.x1 ? 1 : spread_;
    if (around.count == 1 && spread_ > 2 && is_smooth(x, z, own))
      return spread_corners(x, z, own, {columns, rows});
    const float pitch = 1 / static_cast<float>(spread_);
    for (int row = 0; row < rows; ++row) {
      const float south = static_cast<float>(row) * pitch;
      const Site west = sites_(x, z).towards(sites_(x, z + 1), south);
      const Site east = sites_(x + 1, z).towards(sites_(x + 1, z + 1), south);
      for (std::size_t slot = 0; slot < around.count; ++slot) {
        around.covers[slot].columns = around.covers[slot].cells * spline(south);
      }
      for (int column = 0; column < columns; ++column) {
        const float along = static_cast<float>(column) * pitch;
        const int across = x * spread_ + column, down = z * spread_ + row;
        const Coat& coat = around.count == 1 ? own : blend(around, along, in_noise(across, down));
        put(across, down, texel(across, down, west.towards(east, along), coat));
      }
    }
  }

  // A spline rounds off the cells' corners, noise frays the edge, and a power brings back its
  // sharpness. The result is good until the next call.
  [[nodiscard]] const Coat& blend(const Neighbours& around, float along, glm::vec2 noise_at) {
    const glm::vec3 shares = spline(along);
    std::array<float, 9> weights;
    float water = 0, raggedness = 0;
    for (std::size_t slot = 0; slot < around.count; ++slot) {
      const Cover& cover = land_.cover(around.covers[slot].index);
      weights[slot] = glm::dot(around.covers[slot].columns, shares);
      if (weights[slot] > 0.88F) return cover.coat;
      water += weights[slot] * cover.coat.water;
      raggedness += weights[slot] * cover.raggedness;
    }
    const float fray = std::clamp(
        land_.noise().at(noise_at.x, noise_at.y) * raggedness * raggedness * 0.6F, -0.5F, 0.5F);
    float total = 0;
    std::size_t most = 0;
    for (std::size_t slot = 0; slot < around.count; ++slot) {
      const Cover& cover = land_.cover(around.covers[slot].index);
      const float weight = weights[slot] * cover.claim * (1 + fray * cover.lean);
      total += weights[slot] = weight * weight * weight * weight;
      if (weights[slot] > weights[most]) most = slot;
    }
    if (water == 0 && weights[most] > 0.98F * total)
      return land_.cover(around.covers[most].index).coat;
    blended_ = {};
    for (std::size_t slot = 0; slot < around.count; ++slot) {
      blended_.add(land_.cover(around.covers[slot].index).coat, weights[slot] / total);
    }
    // The wider, unsharpened blend gives the foam room.
    blended_.water = (blended_.water + water) / 2;
    return blended_;
  }

  // Noise of a few features to the cell, at the same place whatever the tile's size.
  [[nodiscard]] glm::vec2 in_noise(int across, int down) const {
    return (glm::vec2(key_.x & 255, key_.z & 255) + glm::vec2(across, down) * cells_per_texel_) *
           14.0F;
  }

  [[nodiscard]] Texel texel(int across, int down, const Site& site, const Coat& coat) const {
    const float drift = site.light_drift.w * coat.patchy;
    glm::vec3 colour = coat.colour * (1.0F + drift * glm::vec3(0.2F, 0.075F, 0.11F));
    glm::vec4 grain = coat.grain;
    glm::vec3 light(site.light_drift);
    float crag = coat.crag;
    if (coat.canopy > 0) colour *= 1 - coat.canopy * canopy_shade(across, down);
    if (site.shape.y > bare_from && coat.bare > 0) {
      crag = std::max(crag, bare_rock(across, down, site, coat.bare, colour, grain));
    }
    if (crag > 0 && spread_ > 1) {
      const glm::vec2 at = in_noise(across, down) * 0.25F;
      const auto ridge = [&](glm::vec2 place) {
        return std::abs(land_.noise().at(place.x, place.y));
      };
      light *= 1 + crag * std::clamp((ridge(at) - ridge(at + glm::vec2(1.6F, -0.8F))) * 0.6F,
                                     -0.15F, 0.15F);
    }
    if (coat.glow > 0) {
      colour = glm::mix(colour, molten(across, down, coat.colour), coat.glow);
      light = glm::mix(light, glm::vec3(1), coat.glow);
    }
    float shore = coat.water;
    const float depth = land_.water_level() - site.shape.x;
    if (depth > -land_.cell_metres() || shore > 0)
      shore = flood(site, depth, shore, colour, grain, light);
    colour *= light;
    if (site.shape.w > 0) {
      const float outside = ramp(site.shape.w / cells_per_texel_) * (1 - 0.6F * shore);
      const float grey = glm::dot(colour, {0.3F, 0.5F, 0.2F});
      colour = glm::mix(colour, glm::mix(colour, grey * glm::vec3(0.94F, 1, 1.08F), 0.22F) * 0.86F,
                        outside);
    }
    return {{colour, shore > dry_land ? shore : dry_land * (1 - coat.glow)}, grain};
  }

  [[nodiscard]] std::size_t index_of(int across, int down) const {
    return (down - paint_.texels.z0) * paint_.texels.width() + across - paint_.texels.x0;
  }

  void put(int across, int down, const Texel& texel) {
    const std::size_t index = index_of(across, down);
    paint_.baked[index] = packed(in_bytes(texel.baked));
    paint_.grain[index] = packed(in_bytes(texel.grain));
    paint_.has_water |= texel.baked.w > 0.49F;
    paint_.has_lava |= texel.baked.w < dry_land * 0.9F;
  }

  // Where trees are too small to draw, speckles of light and shade stand for them.
  [[nodiscard]] float canopy_shade(int across, int down) const {
    if (cells_per_texel_ * land_.cell_metres() < 3) return 0.08F;
    const std::uint64_t bits =
        sim::random_bits(0, key_.x * spread_ / step_ + across, key_.z * spread_ / step_ + down);
    return 0.06F + 0.24F * static_cast<float>(bits & 255) / 255;
  }

  // Returns how much of the ground it turns to rock.
  float bare_rock(int across, int down, const Site& site, float bare, glm::vec3& colour,
                  glm::vec4& grain) const {
    const glm::vec2 at = in_noise(across, down);
    const float fray = spread_ > 1 ? land_.noise().at(at.x, at.y) : 0;
    const float share =
        bare * eased((site.shape.y * (1 + 0.22F * fray + 0.1F * site.light_drift.w) - 0.6F) * 4.5F);
    const float strata = land_.noise().at(site.shape.x / step_metres_ * 9, site.light_drift.w * 3);
    colour = glm::mix(colour, cliff_colour * (1 + 0.14F * strata + 0.06F * fray), share);
    grain = glm::mix(grain, cliff_grain, share);
    return share;
  }

  // Plates of dark crust, with bright seams between them.
  [[nodiscard]] glm::vec3 molten(int across, int down, glm::vec3 colour) const {
    if (spread_ == 1) return colour * 0.9F;
    const glm::vec2 at = in_noise(across, down) * 0.6F;
    const float crust = std::abs(land_.noise().at(at.x, at.y)) * 3;
    return glm::mix(glm::mix(glm::vec3(1, 0.82F, 0.3F), colour, ramp(crust * 2.5F)),
                    colour * glm::vec3(0.26F, 0.3F, 0.6F), eased(crust - 0.6F));
  }

  // Returns the measure of shore that the shader turns into foam.
  float flood(const Site& site, float depth, float painted, glm::vec3& colour, glm::vec4& grain,
              glm::vec3& light) const {
    const float cell = land_.cell_metres();
    const float from_shore = depth / std::max(site.shape.y, 0.03F);  // metres, roughly
    const float texel = cells_per_texel_ * cell;
    const float under = eased(from_shore / texel + 0.25F) * (depth > 0 ? 1.0F : 0.0F);
    colour *= 1 - 0.16F * ramp(1 + from_shore / (0.6F * cell)) * (depth == 0 ? 0.0F : 1.0F);
    if (under > 0) {
      const float murk = depth / (depth + 0.7F * cell);
      const glm::vec3 water = glm::mix(land_.shallows(), land_.deeps(), ramp(murk * 1.35F));
      colour = glm::mix(colour, water, under * ramp(0.5F + murk * 3.5F));
    }
    const float wet = std::max(under, eased(painted * 3 - 1));
    grain *= 1 - wet;
    light =
        glm::mix(light, glm::vec3(0.8F + 0.2F * site.shape.z + 0.025F * site.light_drift.w), wet);
    const float shore = depth == 0 ? 0 : ramp(0.5F + from_shore / (2 * std::max(3.0F, 2 * texel)));
    return std::max(shore, painted);
  }

  const Landscape& land_;
  TileKey key_;
  sim::CellRect area_;
  int step_, spread_;
  float step_metres_;
  float cells_per_texel_ = static_cast<float>(step_) / static_cast<float>(spread_);
  Patch<float> heights_;
  Patch<Landscape::CoverIndex> covers_;
  Patch<Site> sites_;
  Coat blended_;
  TilePaint paint_;
};

}  // namespace

sim::CellRect cells_to_repaint(TileKey key, sim::CellRect changed) {
  const int step = key.step();
  const sim::CellRect felt{
      changed.x0 - (hollow_reach + 1) * step, changed.z0 - (sun_step.z * shadow_reach + 1) * step,
      changed.x1 - sun_step.x * shadow_reach * step, changed.z1 + hollow_reach * step};
  return felt.grown(1).clipped(key.cells());
}

TilePaint paint_tile(const Landscape& land, TileKey key, sim::CellRect cells,
                     std::vector<std::uint64_t>& memory) {
  const int step = key.step();
  const sim::CellRect area{(cells.x0 - key.x) / step, (cells.z0 - key.z) / step,
                           (cells.x1 - key.x + step - 1) / step,
                           (cells.z1 - key.z + step - 1) / step};
  Painter painter(land, key, area);
  return key.spread() <= 2 || painter.narrow(memory) ? painter.paint() : TilePaint();
}

}  // namespace sandtable::runtime
