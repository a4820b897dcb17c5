#include "project/text/text_folder.hpp"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <set>

#include "formats/base/files.hpp"
#include "formats/base/text.hpp"
#include "formats/mods/patch.hpp"
#include "formats/records/records.hpp"
#include "project/text/record_json.hpp"
#include "project/text/tile_text.hpp"

namespace sandtable::project {
namespace {

namespace fs = std::filesystem;
using formats::KindInfo;
using formats::Surface;
using formats::TerrainTiles;
using Paths = std::set<fs::path>;

constexpr std::string_view marker_file = "sandtable.json";
constexpr double format_version = 1;

// Files and folders go by id, so that renaming a record changes one line.
template <class Id>
std::string stem_of(Id id) {
  return formats::id_text(static_cast<RecordId>(id)).substr(1);
}
bool is_id(const fs::path& stem) { return formats::parse_id('@' + stem.string()).has_value(); }

fs::path records_file(const KindInfo& kind, RecordId owner) {
  const std::string name = fmt::format("{}.jsonl", kind.name);
  return kind.owner ? fs::path(describe(*kind.owner).name) / stem_of(owner) / name : fs::path(name);
}
constexpr auto asset_extensions =
    std::to_array<std::pair<Kind, std::string_view>>({{Kind::model, ".glb"},
                                                      {Kind::sound, ".sound"},
                                                      {Kind::settings, ".png"},
                                                      {Kind::mod, ".pack"},
                                                      {Kind::kept_run, ".replay"},
                                                      {Kind::note, ".replay"}});

fs::path asset_file(const Record& record) {
  const auto* entry =
      std::ranges::find(asset_extensions, record.kind, [](const auto& row) { return row.first; });
  return fmt::format("asset/{}{}", stem_of(asset_of(&record)), entry->second);
}

bool is_asset(const fs::path& file) {
  return std::ranges::any_of(asset_extensions,
                             [&](const auto& row) { return file.extension() == row.second; });
}

fs::path tile_file(RecordId map, const TerrainTiles& terrain, std::size_t tile) {
  return fmt::format("map/{}/terrain/{:02}_{:02}.tile", stem_of(map), tile % terrain.columns(),
                     tile / terrain.columns());
}

std::vector<RecordId> owners_of(const Content& content, const KindInfo& kind) {
  if (!kind.owner) return {RecordId::none};
  std::vector<RecordId> owners;
  for (const Record* owner : content.all(*kind.owner)) owners.push_back(owner->id);
  return owners;
}

// A folder that came through git may hold links, which could lead anywhere.
void refuse_links(const fs::path& folder, fs::path file) {
  for (; !file.empty(); file = file.parent_path()) {
    if (fs::is_symlink(folder / file))
      throw fs::filesystem_error("", folder / file,
                                 std::make_error_code(std::errc::too_many_symbolic_link_levels));
  }
}

// Relative to `folder`. Empty if there is no such subfolder.
std::vector<fs::path> entries_of(const fs::path& folder, const fs::path& subfolder) {
  std::vector<fs::path> entries;
  if (!fs::is_directory(folder / subfolder)) return entries;
  for (const auto& entry : fs::directory_iterator(folder / subfolder)) {
    entries.push_back(subfolder / entry.path().filename());
  }
  return entries;
}

// Those that are named as the text form names its files, less the marker.
Paths files_in(const fs::path& folder) {
  Paths files;
  const auto add = [&](const fs::path& file) {
    if (fs::exists(folder / file)) files.insert(file);
  };
  for (const KindInfo& kind : formats::all_kinds()) {
    if (!kind.owner) add(records_file(kind, {}));
    if (!kind.owner) continue;
    for (const fs::path& owner : entries_of(folder, describe(*kind.owner).name)) {
      if (is_id(owner.filename())) add(owner / records_file(kind, {}).filename());
    }
  }
  for (const fs::path& map : entries_of(folder, "map")) {
    for (const fs::path& file : entries_of(folder, map / "terrain")) {
      if (is_id(map.filename()) && file.extension() == ".tile") files.insert(file);
    }
  }
  for (const fs::path& file : entries_of(folder, "asset")) {
    if (is_id(file.stem()) && is_asset(file)) files.insert(file);
  }
  for (const fs::path& file : files) refuse_links(folder, file);
  return files;
}

// Turns what the file system throws into an error.
template <class T, class Work>
Result<T> on_folder(const fs::path& folder, const Work& work) {
  try {
    return work();
  } catch (const fs::filesystem_error& error) {
    return fail("{}: {}", (error.path1().empty() ? folder : error.path1()).string(),
                error.code() == std::errc::too_many_symbolic_link_levels
                    ? "it is a link, and a text folder may hold none"
                    : error.code().message());
  }
}

Result<> check_marker(std::string_view text) {
  const auto json = parse_json(text);
  if (!json) return failure(json);
  const Json* version = json->member("version");
  if (version == nullptr || version->as<double>() == nullptr) return fail("it states no version");
  if (*version->as<double>() == format_version) return {};
  return fail("the folder has format version {}, and this program reads version {}",
              *version->as<double>(), format_version);
}

// Two branches that each add a surface give both the same slot.
void settle_slots(std::vector<std::shared_ptr<Record>>& surfaces) {
  std::set<int> taken;
  std::vector<Surface*> displaced;
  for (const auto& record : surfaces) {
    auto& surface = static_cast<Surface&>(*record);
    if (!taken.insert(surface.slot).second) displaced.push_back(&surface);
  }
  for (Surface* surface : displaced) {
    int slot = 0;
    while (!taken.insert(slot).second) ++slot;
    surface->slot = static_cast<sim::SurfaceIndex>(slot);
  }
}

Result<> read_records(std::string_view text, Kind kind, RecordId owner, Content& content) {
  const auto put = [&](const formats::RecordPtr& record) -> Result<> {
    if (content.find(record->id) == nullptr) return content.put(record);
    return fail("id: {} appears twice", formats::id_text(record->id));
  };
  std::vector<std::shared_ptr<Record>> surfaces;
  auto read = for_each_json_line(text, [&](const Json& line) -> Result<> {
    const auto record = record_from_json(content, kind, owner, line);
    if (!record) return failure(record);
    if (kind != Kind::surface) return put(*record);
    surfaces.push_back(*record);
    return {};
  });
  settle_slots(surfaces);
  for (const auto& surface : surfaces) {
    if (read) read = put(surface);
  }
  return read;
}

// The text with the lines of the other half blanked, so that the rest keep their numbers.
std::string without_markers(std::string_view text, Half half) {
  std::string kept;
  bool wanted = true;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(text.size(), line.size() + 1));
    const auto marks = [line = formats::without_byte_order_mark(line)](char mark) {
      return line.starts_with(std::string(7, mark));
    };
    const bool marker = marks('<') || marks('|') || marks('=') || marks('>');
    if (marker) wanted = marks('>') || marks(half == Half::first ? '<' : '=');
    if (!marker && wanted) kept += line;
    kept += '\n';
  }
  return kept;
}

class Reader {
 public:
  Reader(const fs::path& folder, Half half)
      : folder_(folder), half_(half), unread_(files_in(folder)) {
    unread_.insert(marker_file);
  }

  Result<Content> read() {
    take(marker_file, check_marker);
    for (const KindInfo& kind : formats::all_kinds()) {
      for (const RecordId owner : owners_of(content_, kind)) {
        take(records_file(kind, owner),
             [&](std::string_view text) { return read_records(text, kind.kind, owner, content_); });
      }
    }
    for (const Record* map : content_.all(Kind::map)) read_terrain(map->id);
    for (const Record* record : asset_records(content_)) read_asset(*record);
    if (!state_) return failure(state_);
    for (const fs::path& file : unread_) {
      if (is_asset(file)) continue;
      return fail("{}: it belongs to no record of this project", (folder_ / file).string());
    }
    return content_;
  }

 private:
  // Reads the file if it is there and nothing has failed yet.
  void take(const fs::path& file, const std::function<Result<>(std::string_view)>& use) {
    if (!state_ || unread_.erase(file) == 0) return;
    const auto bytes = formats::read_file(folder_ / file);
    const std::string_view text = bytes ? formats::as_text(*bytes) : "";
    const bool marked =
        half_ != Half::none && !is_asset(file) && text.find("<<<<<<<") != std::string_view::npos;
    const auto used = !bytes ? Result<>{} : marked ? use(without_markers(text, half_)) : use(text);
    if (!bytes) state_ = failure(bytes);
    if (!used) state_ = failure((folder_ / file).string(), used);
  }

  void read_terrain(RecordId map) {
    TerrainTiles terrain(content_.tiles(map)->cells(), 0);
    for (std::size_t index = 0; index < terrain.tiles().size(); ++index) {
      take(tile_file(map, terrain, index), [&](std::string_view text) {
        const auto tile = read_tile_text(content_, terrain, index, text);
        if (tile) terrain.set_tile(index, *tile);
        return done(tile);
      });
    }
    content_.set_tiles(map, std::move(terrain));
  }

  void read_asset(const Record& record) {
    const formats::AssetId asset = asset_of(&record);
    if (asset == formats::AssetId::none) return;
    take(asset_file(record), [&](std::string_view text) -> Result<> {
      if (content_.add_asset(std::make_shared<Bytes>(text.begin(), text.end())) == asset) return {};
      return fail("it is damaged: its name is not the hash of its bytes");
    });
  }

  fs::path folder_;
  Half half_;
  Paths unread_;
  Content content_;
  Result<> state_;
};

class Writer {
 public:
  explicit Writer(const fs::path& folder) : folder_(folder), stale_(files_in(folder)) {}

  Result<> write(const Content& content) {
    put(marker_file, json_text(Json::Object{{"version", format_version}}) + '\n');
    for (const KindInfo& kind : formats::all_kinds()) {
      for (const RecordId owner : owners_of(content, kind)) {
        std::string lines;
        for (const Record* record : content.all(kind.kind, owner)) lines += to_json(*record) + '\n';
        if (!lines.empty()) put(records_file(kind, owner), lines);
      }
    }
    write_terrain(content);
    for (const Record* record : asset_records(content)) {
      if (const auto file = content.asset(asset_of(record)))
        put(asset_file(*record), formats::as_text(*file));
    }
    if (!state_) return state_;
    for (fs::path file : stale_) {
      // Its folders go with it, as far as they are empty.
      std::error_code not_empty;
      fs::remove(folder_ / file);
      while (file.has_parent_path() && fs::remove(folder_ / file.parent_path(), not_empty)) {
        file = file.parent_path();
      }
    }
    return {};
  }

 private:
  // A tile that is level at zero and covered in slot 0 has no file.
  void write_terrain(const Content& content) {
    const auto blank = std::make_unique<formats::Tile>();
    SurfaceIds surfaces;
    for (const Surface* surface : content.all<Surface>()) surfaces[surface->slot] = surface->id;
    for (const Record* map : content.all(Kind::map)) {
      const TerrainTiles& terrain = *content.tiles(map->id);
      for (std::size_t index = 0; state_ && index < terrain.tiles().size(); ++index) {
        if (*terrain.tiles()[index] == *blank) continue;
        put(tile_file(map->id, terrain, index), tile_text(terrain, index, surfaces));
      }
    }
  }

  // A large map has thousands of files, so they are renamed into place but not synced one by one.
  void put(const fs::path& file, std::string_view text) {
    stale_.erase(file);
    const fs::path path = folder_ / file;
    if (!state_) return;
    refuse_links(folder_, file);
    if (const auto old = formats::read_file(path); old && formats::as_text(*old) == text) return;
    fs::create_directories(path.parent_path());
    const fs::path draft = folder_ / ".sandtable.tmp";
    fs::remove(draft);
    if (std::ofstream(draft, std::ios::binary) << text << std::flush) {
      return fs::rename(draft, path);
    }
    state_ = fail("{}: cannot write: {}", path.string(), std::generic_category().message(errno));
    fs::remove(draft);
  }

  fs::path folder_;
  Paths stale_;
  Result<> state_;
};

}  // namespace

bool is_text_folder(const fs::path& folder) {
  std::error_code error;
  return fs::is_regular_file(folder / marker_file, error);
}

Result<Content> read_text_folder(const fs::path& folder, Half half) {
  if (!is_text_folder(folder)) {
    return fail("{}: not a text folder: it has no {}", folder.string(), marker_file);
  }
  auto stored = on_folder<Content>(folder, [&] { return Reader(folder, half).read(); });
  if (!stored) return stored;
  auto content = formats::working_form(*std::move(stored));
  if (!content) return failure(folder.string(), content);
  return content;
}

TextPlace place_in_text(const Content& content, RecordId id, const fs::path& source) {
  const Record& record = *content.find(id);
  const std::vector<const Record*> lines = content.all(record.kind, record.owner);
  TextPlace place{records_file(describe(record.kind), record.owner),
                  static_cast<std::size_t>(std::ranges::find(lines, &record) - lines.begin() + 1)};
  if (!is_text_folder(source)) return place;
  // Someone may have moved the lines about.
  place.file = (source / place.file).lexically_normal();
  std::ifstream file(place.file);
  const std::string wanted = formats::id_text(id);
  std::size_t number = 1;
  for (std::string line; std::getline(file, line); ++number) {
    if (line.find(wanted) == std::string::npos) continue;
    const Json json = parse_json(formats::without_byte_order_mark(line)).value_or(Json());
    if (json.member("id") != nullptr && json_text(*json.member("id")) == json_string(wanted))
      return {place.file, number};
  }
  return place;
}

Result<> write_text_folder(const Content& content, const fs::path& folder) {
  const auto stored = stored_form(content);
  if (!stored) return failure(folder.string(), stored);
  return on_folder<void>(folder, [&] { return Writer(folder).write(*stored); });
}

}  // namespace sandtable::project
