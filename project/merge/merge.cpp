#include "project/merge/merge.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "formats/records/records.hpp"
#include "formats/records/value_text.hpp"
#include "project/edits/identity.hpp"
#include "project/edits/records.hpp"
#include "project/merge/diff.hpp"

namespace sandtable::project {
namespace {

using formats::RecordPtr;
using formats::Surface;
using formats::TerrainTiles;
using formats::Tile;

class Merger {
 public:
  Merger(const Content& base, const Content& ours, const Content& theirs, const Choices& choices)
      : base_(base),
        ours_(ours),
        theirs_(theirs),
        choices_(choices),
        merged_{ours},
        our_change_(difference(base, ours)),
        their_change_(difference(base, theirs)) {}

  Result<Merged> merge() {
    settle_deletions(our_change_, theirs_, their_change_, false);
    settle_deletions(their_change_, ours_, our_change_, true);
    for (const formats::RecordChange& change : their_change_.records) take(change);
    if (const auto put = put_records(); !put) return failure(put);
    for (const Record* map : merged_.content.all(Kind::map)) merge_terrain(*map);
    for (const Record* record : asset_records(merged_.content)) {
      if (!merged_.content.asset(asset_of(record)) && theirs_.asset(asset_of(record)))
        merged_.content.add_asset(theirs_.asset(asset_of(record)));
    }
    return std::move(merged_);
  }

 private:
  // What one side deleted while the other worked on it, or on something that it owns.
  void settle_deletions(const formats::Change& deleting, const Content& other,
                        const formats::Change& working, bool by_them) {
    std::set<RecordId> worked_on;
    for (const formats::RecordChange& change : working.records) {
      if (change.after) worked_on.insert({change.after->id, change.after->owner});
    }
    for (const formats::TerrainChange& change : working.terrain) worked_on.insert(change.map);
    const Content& own = by_them ? theirs_ : ours_;
    for (const auto& [before, after] : deleting.records) {
      const bool with_owner =
          before && before->owner != RecordId::none && own.find(before->owner) == nullptr;
      if (after || with_owner || !worked_on.contains(before->id) ||
          other.find(before->id) == nullptr)
        continue;
      const ConflictKey key{before->id, "existence"};
      merged_.conflicts.push_back({key, full_title(base_, *before), "there",
                                   by_them ? "changed" : "deleted",
                                   by_them ? "deleted" : "changed"});
      const bool goes = (by_them ? choices_.theirs : choices_.ours).contains(key);
      std::vector<const Record*> family = owned_by(other, before->id);
      family.push_back(other.find(before->id));
      for (const Record* record : family) plan_[record->id] = goes ? nullptr : clone(*record);
    }
  }

  void take(const formats::RecordChange& change) {
    const RecordId id = change.record().id;
    const Record* mine = ours_.find(id);
    if (plan_.contains(id)) return;
    if (!change.after) {
      plan_[id] = nullptr;
    } else if (mine != nullptr) {
      plan_[id] = merge_record(ours_, change.before.get(), *mine, *change.after, choices_,
                               merged_.conflicts);
    } else if (!change.before) {
      plan_[id] = change.after;
    }
  }

  // All are taken out first, so that names may change places.
  Result<> put_records() {
    Content& content = merged_.content;
    std::vector<RecordPtr> records;
    for (const auto& [id, record] : plan_) {
      content.erase(id);
      if (record) records.push_back(record);
    }
    std::ranges::stable_sort(records, {}, [&](const RecordPtr& record) {
      const Record* mine = ours_.find(record->id);
      return std::pair(record->kind, mine == nullptr || mine->name != record->name);
    });
    for (const RecordPtr& wanted : records) {
      const std::shared_ptr<Record> record = clone(*wanted);
      if (!record->name.empty() &&
          content.named(record->kind, record->name, record->owner) != nullptr)
        rename_one_of(*record);
      if (record->kind == Kind::surface) find_slot(static_cast<Surface&>(*record));
      if (auto put = content.put(record); !put) return put;
    }
    return {};
  }

  void rename_one_of(Record& newcomer) {
    Content& content = merged_.content;
    const ConflictKey key{newcomer.id, "name"};
    const std::string spare = free_name(content, newcomer.kind, newcomer.name, newcomer.owner);
    merged_.conflicts.push_back({key, full_title(content, newcomer), "free",
                                 "ours keeps it, and theirs becomes " + spare,
                                 "theirs keeps it, and ours becomes " + spare});
    if (!choices_.theirs.contains(key)) return void(newcomer.name = spare);
    const std::shared_ptr<Record> holder =
        clone(*content.named(newcomer.kind, newcomer.name, newcomer.owner));
    holder->name = spare;
    std::ignore = content.put(holder);  // Only its name differs, and that is free.
  }

  // Two branches that each add a surface give both the same slot.
  void find_slot(Surface& surface) const {
    std::set<int> taken;
    for (const Surface* other : merged_.content.all<Surface>()) taken.insert(other->slot);
    if (!taken.contains(surface.slot)) return;
    for (const Content* side : {&ours_, &theirs_}) {
      for (const Surface* other : side->all<Surface>()) taken.insert(other->slot);
    }
    int slot = 0;
    while (taken.contains(slot) && slot + 1 < static_cast<int>(sim::limits::surfaces)) ++slot;
    surface.slot = static_cast<sim::SurfaceIndex>(slot);
  }

  // A side's ground, with its surfaces in the merged slots.
  [[nodiscard]] std::optional<TerrainTiles> ground_of(const Content& side,
                                                      const formats::Map& map) const {
    if (side.tiles(map.id) == nullptr) return std::nullopt;
    const auto* usual = merged_.content.find<Surface>(map.surface);
    return with_slots_of(side, map.id, merged_.content,
                         usual != nullptr ? usual->slot : sim::SurfaceIndex{});
  }

  void merge_terrain(const Record& record) {
    const formats::Map map = *formats::as<formats::Map>(&record);
    const std::optional<TerrainTiles> base = ground_of(base_, map), ours = ground_of(ours_, map),
                                      theirs = ground_of(theirs_, map);
    const ConflictKey key{map.id, "terrain"};
    const auto fits = [&](const std::optional<TerrainTiles>& ground) {
      return ground && ground->cells() == map.cells;
    };
    if (!fits(ours) || !fits(theirs)) {
      const auto reworked = [&](const formats::Change& change) {
        return std::ranges::count(change.terrain, map.id, &formats::TerrainChange::map) > 0;
      };
      if (ours && theirs && reworked(our_change_) && reworked(their_change_))
        return settle_resize(map, *ours, *theirs);
      return merged_.content.set_tiles(map.id, fits(ours) ? *ours : *theirs);
    }
    const TerrainTiles& origin = fits(base) ? *base : *ours;
    TerrainTiles ground = *ours;
    Clash clash{choices_.theirs.contains(key), fits(base)};
    for (std::size_t index = 0; index < ground.tiles().size(); ++index) {
      const Tile& was = *origin.tiles()[index];
      const Tile& other = *theirs->tiles()[index];
      if (&other == &was || other == was) continue;
      auto tile = std::make_shared<Tile>(*ground.tiles()[index]);
      clash.merge(was.heights, tile->heights, other.heights, ground.corners_of(index));
      clash.merge(was.surfaces, tile->surfaces, other.surfaces, ground.corners_of(index));
      ground.set_tile(index, std::move(tile));
    }
    merged_.content.set_tiles(map.id, std::move(ground));
    if (clash.count == 0) return;
    const std::string where =
        fmt::format("{} heights and surfaces {}", clash.count, area_words(clash.cells, map.cell_m));
    merged_.conflicts.push_back({key, full_title(ours_, map), where, "our ground there",
                                 "their ground there", clash.cells});
  }

  // Cells of maps of two sizes do not line up, so one side's ground is taken whole.
  void settle_resize(formats::Map map, const TerrainTiles& ours, const TerrainTiles& theirs) {
    const auto size = [](const TerrainTiles& ground) {
      return fmt::format("the ground of {} by {} cells", ground.cells().x, ground.cells().z);
    };
    const ConflictKey key{map.id, "terrain"};
    merged_.conflicts.push_back(
        {key, full_title(ours_, map), "of one size", size(ours), size(theirs)});
    const TerrainTiles& ground = choices_.theirs.contains(key) ? theirs : ours;
    map.cells = ground.cells();
    std::ignore =
        merged_.content.put(std::make_shared<formats::Map>(map));  // One side had this size.
    merged_.content.set_tiles(map.id, ground);
  }

  struct Clash {
    bool goes_to_theirs = false, has_base = true;
    std::size_t count = 0;
    sim::CellRect cells;

    template <class Values>
    void merge(const Values& base, Values& ours, const Values& theirs, sim::CellRect corners) {
      for (std::int32_t place = 0; place < std::ssize(base); ++place) {
        if (theirs[place] == base[place] || theirs[place] == ours[place]) continue;
        const bool contested = !has_base || ours[place] != base[place];
        if (!contested || goes_to_theirs) ours[place] = theirs[place];
        if (!contested) continue;
        ++count;
        cells = cells.joined(
            sim::only({corners.x0 + place % Tile::side, corners.z0 + place / Tile::side}));
      }
    }
  };

  const Content &base_, &ours_, &theirs_;
  const Choices& choices_;
  Merged merged_;
  formats::Change our_change_, their_change_;
  std::map<RecordId, RecordPtr> plan_;  // null goes
};

}  // namespace

Choices Choices::all(std::span<const Conflict> conflicts, bool theirs) {
  Choices choices;
  for (const Conflict& conflict : conflicts)
    (theirs ? choices.theirs : choices.ours).insert(conflict.key);
  return choices;
}

Result<Merged> merge(const Content& base, const Content& ours, const Content& theirs,
                     const Choices& choices) {
  return Merger(base, ours, theirs, choices).merge();
}

std::string to_text(const Conflict& conflict) {
  return fmt::format("{}: {} was {}; ours: {}; theirs: {}", conflict.title, conflict.key.part,
                     conflict.base, conflict.ours, conflict.theirs);
}

}  // namespace sandtable::project
