#include "project/merge/diff.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "formats/base/measures.hpp"
#include "formats/records/records.hpp"
#include "formats/records/value_text.hpp"

namespace sandtable::project {
namespace {

using formats::Field;
using formats::FieldType;
using formats::Surface;
using formats::TerrainTiles;
using formats::Tile;
using formats::Value;

constexpr std::size_t most_rows_shown = 6;
constexpr int picture_side = 1024;

std::string row_words(const Content& content, const Field& list, const Value& row) {
  std::vector<std::string> cells;
  for (std::size_t column = 0; column < list.columns.size(); ++column) {
    const Field& field = list.columns[column];
    if (column == 0 || !(row.items()[column] == field.initial))
      cells.push_back((column == 0 ? "" : std::string(field.name) + " ") +
                      value_words(content, field, row.items()[column]));
  }
  return fmt::format("({})", fmt::join(cells, ", "));
}

struct Sides {
  const Content &before, &after;
};

void add_field_changes(const Sides& sides, const std::string& name, const Field& field,
                       const Value& was, const Value& is, std::vector<std::string>& parts) {
  if (field.type != FieldType::list || was.items().size() != is.items().size())
    return parts.push_back(fmt::format("{} {} to {}", name, value_words(sides.before, field, was),
                                       value_words(sides.after, field, is)));
  for (std::size_t row = 0; row < is.items().size(); ++row) {
    for (std::size_t column = 0; column < field.columns.size(); ++column) {
      const Value& from = was.items()[row].items()[column];
      const Value& to = is.items()[row].items()[column];
      if (from == to) continue;
      parts.push_back(fmt::format("{}[{}] {} {} to {}", name, row, field.columns[column].name,
                                  value_words(sides.before, field.columns[column], from),
                                  value_words(sides.after, field.columns[column], to)));
    }
  }
}

std::string change_words(const Sides& sides, const Record& before, const Record& after) {
  std::vector<std::string> parts;
  if (before.name != after.name) parts.push_back(fmt::format("renamed from '{}'", before.name));
  for (const Field& field : describe(after.kind).fields) {
    const Value was = get(before, field), is = get(after, field);
    // A slot is bookkeeping, which a merge may change.
    if (was == is || field.name == "slot") continue;
    const Field* what = field.name == "count" ? describe(after.kind).field("unit_type") : nullptr;
    const Record* type = what != nullptr ? sides.after.find(get(after, *what).id()) : nullptr;
    if (type != nullptr) {
      parts.push_back(fmt::format("{} to {} {}{}", was.integer(), is.integer(), type->name,
                                  is.integer() == 1 || type->name.ends_with('s') ? "" : "s"));
    } else if (field.type == FieldType::asset) {
      parts.emplace_back("another file");
    } else {
      add_field_changes(sides, std::string(field.name), field, was, is, parts);
    }
  }
  return fmt::format("{}", fmt::join(parts, "; "));
}

// Calls `visit(cell, rise, repainted)` wherever two grounds of one size differ.
template <class Visit>
void for_each_change(const TerrainTiles& before, const TerrainTiles& after, Visit visit) {
  for (std::size_t index = 0; index < after.tiles().size(); ++index) {
    const Tile& was = *before.tiles()[index];
    const Tile& is = *after.tiles()[index];
    if (&was == &is || was == is) continue;
    const sim::CellRect corners = after.corners_of(index);
    for (std::int32_t z = corners.z0; z < corners.z1; ++z) {
      for (std::int32_t x = corners.x0; x < corners.x1; ++x) {
        const sim::Length rise = after.height({x, z}) - before.height({x, z});
        const bool repainted = x < after.cells().x && z < after.cells().z &&
                               after.surface({x, z}) != before.surface({x, z});
        if (rise.raw != 0 || repainted) visit(sim::Cell{x, z}, rise, repainted);
      }
    }
  }
}

TerrainTiles earlier_ground(const Sides& sides, RecordId map) {
  return with_slots_of(sides.before, map, sides.after,
                       static_cast<sim::SurfaceIndex>(sim::limits::surfaces - 1));
}

std::string terrain_words(const Sides& sides, const formats::Map& map) {
  const TerrainTiles& after = *sides.after.tiles(map.id);
  std::size_t moved = 0;
  sim::Length lowest = sim::limits::height * 2, highest = -lowest;
  std::map<sim::SurfaceIndex, std::size_t> painted;
  sim::CellRect cells;
  for_each_change(earlier_ground(sides, map.id), after,
                  [&](sim::Cell cell, sim::Length rise, bool repainted) {
                    cells = cells.joined(only(cell));
                    if (repainted) ++painted[after.surface(cell)];
                    if (rise.raw == 0) return;
                    ++moved;
                    lowest = std::min(lowest, rise);
                    highest = std::max(highest, rise);
                  });
  std::vector<std::string> parts;
  if (moved > 0)
    parts.push_back(fmt::format("{} heights by {:+.1f} to {:+.1f} m", moved, to_metres(lowest),
                                to_metres(highest)));
  for (const Surface* surface : sides.after.all<Surface>()) {
    if (painted.contains(surface->slot))
      parts.push_back(fmt::format("{} cells to {}", painted[surface->slot], surface->name));
  }
  return parts.empty() ? ""
                       : fmt::format("terrain of {}: {}, {}", map.name, fmt::join(parts, ", "),
                                     area_words(cells, map.cell_m));
}

}  // namespace

std::string value_words(const Content& content, const Field& field, const Value& value) {
  if (value.unset()) return "unset";
  if (field.type == FieldType::text) return fmt::format("\"{}\"", value.text());
  if (field.type == FieldType::list) {
    if (value.items().size() > most_rows_shown) return fmt::format("{} rows", value.items().size());
    std::vector<std::string> rows;
    for (const Value& row : value.items()) rows.push_back(row_words(content, field, row));
    return rows.empty() ? "none" : fmt::format("{}", fmt::join(rows, " "));
  }
  std::string text = to_text(content, field, value);
  std::ranges::replace(text, ';', ',');
  const std::string_view symbol = field.type == FieldType::number ? symbol_of(field.unit) : "";
  return text.empty() ? "none" : symbol.empty() ? text : fmt::format("{} {}", text, symbol);
}

std::string area_words(sim::CellRect cells, sim::Length cell_size) {
  return fmt::format("between {:.0f}, {:.0f} and {:.0f}, {:.0f}", to_metres(cell_size * cells.x0),
                     to_metres(cell_size * cells.z0), to_metres(cell_size * cells.x1),
                     to_metres(cell_size * cells.z1));
}

TerrainTiles with_slots_of(const Content& from, RecordId map, const Content& other,
                           sim::SurfaceIndex otherwise) {
  std::array<sim::SurfaceIndex, sim::limits::surfaces> slots{};
  std::iota(slots.begin(), slots.end(), 0);
  bool moved = false;
  for (const Surface* surface : from.all<Surface>()) {
    const auto* same = other.find<Surface>(surface->id);
    slots[surface->slot] = same != nullptr ? same->slot : otherwise;
    moved |= slots[surface->slot] != surface->slot;
  }
  TerrainTiles ground = *from.tiles(map);
  if (!moved) return ground;
  sim::Terrain terrain = ground.terrain(sim::metres(1));
  for (sim::SurfaceIndex& surface : terrain.surfaces) surface = slots[surface];
  ground.write(terrain.cells(), terrain);
  return ground;
}

std::vector<Difference> describe_differences(const Content& before, const Content& after) {
  const Sides sides{before, after};
  const formats::Change change = difference(before, after);
  std::vector<std::pair<Kind, Difference>> found;
  for (const auto& [was, is] : change.records) {
    const Record& record = is ? *is : *was;
    const Content& holder = is ? after : before;
    // What comes or goes with its owner is not listed again.
    if (record.owner != RecordId::none && (!before.find(record.owner) || !after.find(record.owner)))
      continue;
    const std::string title = short_title(holder, record);
    const std::string changes = was && is ? change_words(sides, *was, *is) : "";
    if (was && is && changes.empty()) continue;
    Difference line{
        !was  ? Difference::Kind::added
        : !is ? Difference::Kind::removed
              : Difference::Kind::changed,
        record.id,
        record.owner == RecordId::none ? "" : full_title(holder, *holder.find(record.owner))};
    line.text = was && is ? fmt::format("{}: {}", title, changes)
                          : fmt::format("{} {}", describe(record.kind).name, title);
    found.emplace_back(record.kind, std::move(line));
  }
  for (const formats::Map* map : after.all<formats::Map>()) {
    if (before.tiles(map->id) == nullptr || before.tiles(map->id)->cells() != map->cells) continue;
    if (std::string text = terrain_words(sides, *map); !text.empty())
      found.emplace_back(Kind::map,
                         Difference{Difference::Kind::changed, map->id, "", std::move(text)});
  }
  std::ranges::sort(found, {}, [](const auto& entry) {
    return std::tie(entry.second.owner, entry.first, entry.second.text);
  });
  std::vector<Difference> lines;
  lines.reserve(found.size());
  for (auto& [kind, line] : found) lines.push_back(std::move(line));
  return lines;
}

Result<formats::Image> draw_terrain_change(const Content& before, const Content& after,
                                           RecordId map) {
  if (before.tiles(map) == nullptr || after.tiles(map) == nullptr)
    return fail("the map is in only one of the two");
  const TerrainTiles& ground = *after.tiles(map);
  const sim::Cell cells = ground.cells();
  if (before.tiles(map)->cells() != cells)
    return fail("the map has been resized, so its cells do not line up");
  const TerrainTiles earlier = earlier_ground({before, after}, map);
  std::array<formats::Colour, sim::limits::surfaces> colours{};
  for (const Surface* surface : after.all<Surface>()) colours[surface->slot] = surface->colour;
  std::int32_t most = 1;
  for_each_change(earlier, ground, [&](sim::Cell, sim::Length rise, bool) {
    most = std::max(most, std::abs(rise.raw));
  });

  const int longest = std::max(cells.x, cells.z);
  const int side = std::max(picture_side, longest);
  formats::Image image{std::max(1, cells.x * side / longest),
                       std::max(1, cells.z * side / longest)};
  const double cell_size = after.find<formats::Map>(map)->cell_m.raw;
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      const sim::Cell cell{x * cells.x / image.width, y * cells.z / image.height};
      const double slope =
          (ground.height({cell.x + 1, cell.z + 1}) - ground.height(cell)).raw / cell_size;
      const std::int32_t rise = (ground.height(cell) - earlier.height(cell)).raw;
      const bool repainted = ground.surface(cell) != earlier.surface(cell);
      const std::array mark = repainted  ? std::array{255, 230, 70}
                              : rise > 0 ? std::array{255, 120, 40}
                                         : std::array{60, 150, 255};
      const double strength = repainted ? 0.8 : rise == 0 ? 0 : 0.25 + 0.7 * std::abs(rise) / most;
      const formats::Colour base = colours[ground.surface(cell)];
      const std::array plain{base.red, base.green, base.blue};
      for (std::size_t channel = 0; channel < plain.size(); ++channel)
        image.rgba.push_back(static_cast<std::uint8_t>(
            std::lerp(plain[channel] * (0.5 + std::clamp(slope * 0.3, -0.25, 0.25)), mark[channel],
                      strength)));
      image.rgba.push_back(255);
    }
  }
  return image;
}

}  // namespace sandtable::project
