#include "project/edits/edit.hpp"

#include <algorithm>
#include <set>

#include "formats/records/records.hpp"
#include "project/edits/identity.hpp"

namespace sandtable::project {
namespace {

Result<> carry_records(const Content& after, const formats::Change& change, Content& content) {
  std::vector<formats::RecordPtr> kept;
  for (const auto& [was, now] : change.records) {
    if (now) kept.push_back(now);
    if (!now) erase_with_owned(content, was->id);
  }
  std::ranges::stable_sort(kept, {}, &Record::kind);
  for (const formats::RecordPtr& record : kept) {
    if (auto file = after.asset(asset_of(record.get()))) content.add_asset(std::move(file));
    if (auto put = content.put(record); !put) return put;
  }
  return {};
}

Result<> carry_tiles(const Content& before, const Content& after, RecordId map, Content& content) {
  const formats::TerrainTiles* was = before.tiles(map);
  const formats::TerrainTiles& now = *after.tiles(map);
  if (content.tiles(map) == nullptr || content.tiles(map)->cells() != now.cells()) {
    return fail("the map was removed or resized in the meantime");
  }
  formats::TerrainTiles tiles = *content.tiles(map);
  const bool whole = was == nullptr || was->cells() != now.cells();
  for (std::size_t index = 0; index < now.tiles().size(); ++index) {
    if (whole || was->tiles()[index] != now.tiles()[index])
      tiles.set_tile(index, now.tiles()[index]);
  }
  content.set_tiles(map, std::move(tiles));
  return {};
}

}  // namespace

Edit prepared_edit(std::string label, Content before, Content after) {
  return {std::move(label),
          [before = std::move(before), after = std::move(after)](Content& content) -> Result<> {
            const formats::Change change = difference(before, after);
            if (auto carried = carry_records(after, change, content); !carried) return carried;
            std::set<RecordId> maps;
            for (const formats::TerrainChange& changed : change.terrain) maps.insert(changed.map);
            for (const RecordId map : maps) {
              if (auto carried = carry_tiles(before, after, map, content); !carried) return carried;
            }
            return {};
          }};
}

}  // namespace sandtable::project
