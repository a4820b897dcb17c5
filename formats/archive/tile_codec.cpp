#include "formats/archive/tile_codec.hpp"

#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <functional>

#include "formats/archive/compression.hpp"
#include "sim/scenario/limits.hpp"

namespace sandtable::formats {
namespace {

// Each height is stored as its difference from the plane through its three neighbours to the north
// and west, with the sign in the lowest bit. The four bytes of those go in four planes, of which
// the upper ones are nearly all zero. The surfaces follow.
constexpr std::size_t height_planes = 4;
constexpr std::size_t plain_size = (height_planes + 1) * Tile::area;

Bytes encode_tile(const Tile& tile) {
  Bytes plain(plain_size);
  std::array<std::uint32_t, Tile::side> north{};
  for (std::size_t row = 0; row < Tile::area; row += Tile::side) {
    std::uint32_t rise_to_west = 0;
    for (std::size_t x = 0; x < Tile::side; ++x) {
      const auto height = static_cast<std::uint32_t>(tile.heights[row + x].raw);
      const std::uint32_t rise = height - std::exchange(north[x], height);
      const std::uint32_t error = rise - std::exchange(rise_to_west, rise);
      const std::uint32_t folded = (error << 1) ^ (0 - (error >> 31));
      for (std::size_t plane = 0; plane < height_planes; ++plane) {
        plain[plane * Tile::area + row + x] = static_cast<std::uint8_t>(folded >> (8 * plane));
      }
    }
  }
  std::ranges::copy(tile.surfaces, &plain[height_planes * Tile::area]);
  return compress(plain);
}

TilePtr decode_tile(ByteView encoded) {
  const auto plain = decompress(encoded, plain_size);
  if (!plain || plain->size() != plain_size) return nullptr;
  const std::uint8_t* planes = plain->data();
  auto tile = std::make_shared<Tile>();
  std::array<std::uint32_t, Tile::side> heights{};
  bool in_range = true;
  for (std::size_t row = 0; row < Tile::area; row += Tile::side) {
    std::uint32_t rise = 0;
    for (std::size_t x = 0; x < Tile::side; ++x) {
      const std::uint8_t* byte = planes + row + x;
      const std::uint32_t folded = byte[0] | byte[Tile::area] << 8 | byte[2 * Tile::area] << 16 |
                                   std::uint32_t{byte[3 * Tile::area]} << 24;
      rise += (folded >> 1) ^ (0 - (folded & 1));
      const sim::Length height{static_cast<std::int32_t>(heights[x] += rise)};
      in_range &= height >= -sim::limits::height && height <= sim::limits::height;
      tile->heights[row + x] = height;
    }
  }
  std::copy_n(planes + height_planes * Tile::area, Tile::area, tile->surfaces.begin());
  return in_range ? tile : nullptr;
}

// A stroke's few tiles are not worth waking other threads for.
void for_each_index(std::size_t count, const std::function<void(std::size_t)>& job) {
  if (count > 64) return tbb::parallel_for(std::size_t{0}, count, job);
  for (std::size_t index = 0; index < count; ++index) job(index);
}

// Converts only the first of each run of equal items, as flat ground has many.
template <class To, class From, class Convert>
std::vector<To> convert_runs(std::span<const From> items, const Convert& convert) {
  const auto repeats = [&](std::size_t at) { return at > 0 && items[at] == items[at - 1]; };
  std::vector<To> converted(items.size());
  for_each_index(items.size(), [&](std::size_t at) {
    if (!repeats(at)) converted[at] = convert(items[at]);
  });
  for (std::size_t at = 0; at < items.size(); ++at) {
    if (repeats(at)) converted[at] = converted[at - 1];
  }
  return converted;
}

}  // namespace

std::vector<Bytes> encode_tiles(std::span<const TilePtr> tiles) {
  return convert_runs<Bytes>(tiles, [](const TilePtr& tile) { return encode_tile(*tile); });
}

Result<std::vector<TilePtr>> decode_tiles(std::span<const Bytes> encoded) {
  std::vector<TilePtr> tiles = convert_runs<TilePtr>(encoded, decode_tile);
  if (std::ranges::count(tiles, nullptr) > 0) return fail("its terrain is damaged");
  return tiles;
}

}  // namespace sandtable::formats
