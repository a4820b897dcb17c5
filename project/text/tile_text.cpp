#include "project/text/tile_text.hpp"

#include <algorithm>
#include <bitset>
#include <charconv>
#include <numeric>

#include "formats/records/records.hpp"
#include "formats/records/value_text.hpp"
#include "project/text/json.hpp"
#include "sim/scenario/limits.hpp"

namespace sandtable::project {
namespace {

using formats::TerrainTiles;
using formats::Tile;
using Row = std::vector<std::int32_t>;

constexpr std::string_view legend_word = "surface ";

// A tile at the map's east or south edge may hold corners but no cells.
sim::CellRect cells_of(const TerrainTiles& terrain, std::size_t tile) {
  const sim::CellRect cells =
      terrain.corners_of(tile).clipped({0, 0, terrain.cells().x, terrain.cells().z});
  return cells.empty() ? sim::CellRect{} : cells;
}

void append_row(std::string& text, const Row& row) {
  const auto append = [&](std::int64_t number, char after) {
    std::array<char, 24> digits{};
    text.append(digits.data(), std::to_chars(digits.begin(), digits.end(), number).ptr) += after;
  };
  for (auto run = row.begin(); run != row.end();) {
    const auto end = std::find_if(run, row.end(), [&](auto value) { return value != *run; });
    if (end - run > 1) append(*run, '*');
    append(end - run > 1 ? end - run : *run, end == row.end() ? '\n' : ' ');
    run = end;
  }
}

// A row that is `open` may be shorter than `row` is, which then shrinks to it.
Result<> read_row(std::string_view line, std::int32_t lowest, std::int32_t highest, Row& row,
                  bool open = false) {
  const char* end = line.data() + line.size();
  std::size_t filled = 0;
  for (const char* at = line.data(); at != end;) {
    std::int32_t value = 0;
    std::size_t count = 1;
    auto parsed = std::from_chars(at, end, value);
    if (parsed.ec == std::errc{} && parsed.ptr != end && *parsed.ptr == '*') {
      parsed = std::from_chars(parsed.ptr + 1, end, count);
    }
    at = std::find_if(parsed.ptr, end, [](char letter) { return letter != ' ' && letter != '\t'; });
    if (parsed.ec != std::errc{} || (at == parsed.ptr && at != end) || value < lowest ||
        value > highest) {
      return fail("expected whole numbers from {} to {}", lowest, highest);
    }
    if (count > row.size() - filled) return fail("the row has over {} values", row.size());
    std::fill_n(row.begin() + std::exchange(filled, filled + count), count, value);
  }
  if (open) row.resize(filled);
  if (filled < row.size()) return fail("the row has {} values, not {}", filled, row.size());
  return {};
}

using Slots = std::array<sim::SurfaceIndex, sim::limits::surfaces>;

Result<std::pair<sim::SurfaceIndex, formats::RecordId>> read_entry(std::string_view entry) {
  sim::SurfaceIndex number = 0;
  const auto parsed = std::from_chars(entry.data(), entry.data() + entry.size(), number);
  const auto id = formats::parse_id(formats::trimmed(entry.substr(parsed.ptr - entry.data())));
  if (parsed.ec != std::errc{} || !id) return fail("expected a surface's number and id");
  return std::pair(number, *id);
}

Result<> read_legend(const formats::Content& content, std::string_view line, Slots& slots) {
  const auto entry = read_entry(line);
  if (!entry) return failure(entry);
  const auto [number, id] = *entry;
  const auto* surface = content.find<formats::Surface>(id);
  if (surface == nullptr) return fail("there is no surface {}", formats::id_text(id));
  slots[number] = surface->slot;
  return {};
}

}  // namespace

std::string tile_text(const TerrainTiles& terrain, std::size_t tile, const SurfaceIds& surfaces) {
  const Tile& ground = *terrain.tiles()[tile];
  std::string rows;
  Row row(terrain.corners_of(tile).width());
  for (std::int32_t z = 0; z < terrain.corners_of(tile).depth(); ++z) {
    for (std::size_t x = 0; x < row.size(); ++x) row[x] = ground.heights[z * Tile::side + x].raw;
    append_row(rows, row);
  }
  std::bitset<sim::limits::surfaces> used;
  row.resize(cells_of(terrain, tile).width());
  for (std::int32_t z = 0; z < cells_of(terrain, tile).depth(); ++z) {
    for (std::size_t x = 0; x < row.size(); ++x) {
      used[row[x] = ground.surfaces[z * Tile::side + x]] = true;
    }
    append_row(rows, row);
  }
  std::string legend;
  for (const auto& [slot, id] : surfaces) {
    if (used[slot]) legend += fmt::format("{}{} {}\n", legend_word, slot, formats::id_text(id));
  }
  return legend + rows;
}

Result<formats::TilePtr> read_tile_text(const formats::Content& content,
                                        const TerrainTiles& terrain, std::size_t tile,
                                        std::string_view text) {
  const sim::CellRect corners = terrain.corners_of(tile);
  const sim::CellRect cells = cells_of(terrain, tile);
  const std::int32_t row_count = corners.depth() + cells.depth();
  auto ground = std::make_shared<Tile>();
  Slots slots{};
  std::iota(slots.begin(), slots.end(), 0);
  std::int32_t rows_read = 0;
  Row row;
  const auto read = for_each_line(text, [&](std::string_view line) -> Result<> {
    if (rows_read == 0 && line.starts_with(legend_word)) {
      return read_legend(content, line.substr(legend_word.size()), slots);
    }
    if (rows_read == row_count) return fail("the tile has over {} rows", row_count);
    const bool heights = rows_read < corners.depth();
    const std::size_t first = Tile::side * (heights ? rows_read : rows_read - corners.depth());
    ++rows_read;
    row.resize(heights ? corners.width() : cells.width());
    auto parsed = heights ? read_row(line, -sim::limits::height.raw, sim::limits::height.raw, row)
                          : read_row(line, 0, sim::limits::surfaces - 1, row);
    for (std::size_t x = 0; parsed && x < row.size(); ++x) {
      if (heights) ground->heights[first + x] = {row[x]};
      if (!heights) ground->surfaces[first + x] = slots[row[x]];
    }
    return parsed;
  });
  if (!read) return failure(read);
  if (rows_read < row_count) return fail("it is truncated: {} rows, not {}", rows_read, row_count);
  return ground;
}

Result<LooseTile> read_loose_tile(std::string_view text) {
  LooseTile tile;
  const auto read = for_each_line(text, [&](std::string_view line) -> Result<> {
    if (!line.starts_with(legend_word))
      return read_row(line, -sim::limits::height.raw, sim::limits::height.raw,
                      tile.rows.emplace_back(Tile::side), true);
    const auto entry = read_entry(line.substr(legend_word.size()));
    if (!entry) return failure(entry);
    tile.legend.insert(*entry);
    return {};
  });
  if (!read) return failure(read);
  // A tile has as many rows of cells as of corners, or one fewer, or none.
  tile.height_rows = tile.legend.empty() ? tile.rows.size() : (tile.rows.size() + 1) / 2;
  return tile;
}

std::string loose_tile_text(const LooseTile& tile) {
  std::string text;
  for (const auto& [number, id] : tile.legend) {
    const auto uses = [number = number](const Row& row) {
      return std::ranges::count(row, number) > 0;
    };
    if (std::ranges::any_of(std::span(tile.rows).subspan(tile.height_rows), uses))
      text += fmt::format("{}{} {}\n", legend_word, number, formats::id_text(id));
  }
  for (const Row& row : tile.rows) append_row(text, row);
  return text;
}

void adopt_legend(const LooseTile& model, LooseTile& tile) {
  std::map<std::int32_t, std::int32_t> numbers;
  auto legend = model.legend;
  for (const auto& [number, id] : tile.legend) {
    const auto known = std::ranges::find(legend, id, &decltype(legend)::value_type::second);
    std::int32_t place = known != legend.end() ? known->first : number;
    while (known == legend.end() && legend.size() + tile.legend.size() < sim::limits::surfaces &&
           (legend.contains(place) || (place != number && tile.legend.contains(place))))
      place = (place + 1) % static_cast<std::int32_t>(sim::limits::surfaces);
    legend[numbers[number] = place] = id;
  }
  tile.legend = std::move(legend);
  for (Row& row : std::span(tile.rows).subspan(tile.height_rows)) {
    for (std::int32_t& number : row) number = numbers.try_emplace(number, number).first->second;
  }
}

}  // namespace sandtable::project
