#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "formats/base/result.hpp"
#include "formats/mods/loading.hpp"

// One function for each command: see docs/command-line.md. An error exits with 2.
namespace sandtable::cli {

// What goes to stdout: `json` under --json, else `text`. Neither has a final line end.
struct Reply {
  std::string text, json;
  bool faulty = false;  // exits with 1
};
[[nodiscard]] Reply wrote(const std::string& path);

// Options of many values are empty when they are left out.
using Numbers = std::vector<double>;
using Counts = std::vector<std::int32_t>;

struct NewOptions {
  std::string project, template_name, from, base, id;
  std::vector<std::string> needs;
  bool force = false;
};
[[nodiscard]] Result<Reply> new_project(const NewOptions& options);

struct EditOptions {
  std::string project, file;
  bool dry_run = false;
};
[[nodiscard]] Result<Reply> edit(const EditOptions& options);
[[nodiscard]] Result<Reply> undo(const std::string& path);
[[nodiscard]] Result<Reply> redo(const std::string& path);

struct ImportOptions {
  std::string project, file, name, kind, language;
  bool force = false, icon = false;
  double cell = 4, scale = 1;
  Numbers range;
  Counts size, crop, cells;
  bool big_endian = false, correct_aspect = false, smooth = false;
};
[[nodiscard]] Result<Reply> import_file(const ImportOptions& options);
[[nodiscard]] Result<Reply> reimport(const std::string& path);

[[nodiscard]] Result<Reply> info(const std::string& path);
[[nodiscard]] Result<Reply> fields();

struct UsesOptions {
  std::string project, kind, name, mission, map, cutscene;
};
[[nodiscard]] Result<Reply> uses(const UsesOptions& options);

struct ValidateOptions {
  std::string project, format = "text";
  bool fix = false;
};
[[nodiscard]] Result<Reply> validate(const ValidateOptions& options);

struct BuildOptions {
  std::string project, pack;
  bool force = false;
};
[[nodiscard]] Result<Reply> build(const BuildOptions& options);

struct ExportOptions {
  std::string project, text, heightmap, map, csv, kind, po, language, wav, sound, faction, note, id;
  std::string game;
  bool force = false;
};
[[nodiscard]] Result<Reply> export_project(const ExportOptions& options);

struct MatchOptions {
  std::string pack, mission, record;
  formats::ModChoices mods;
  std::string difficulty = "normal", language;
  std::int64_t seed = 1, map_seed = -1;
  int threads = 0;
  bool force = false, bot = false, rush = false;
};
[[nodiscard]] Result<Reply> run(const MatchOptions& options, std::optional<std::int32_t> ticks);
[[nodiscard]] Result<Reply> replay(const MatchOptions& options, const std::string& file);
[[nodiscard]] Result<Reply> probe(const MatchOptions& options, const std::string& script,
                                  bool json);

struct NetworkOptions {
  std::string address, name = "Player", password, secret;
  int players = 2, team = -1, random_orders = 0;
  std::int32_t ticks = -1;
  double speed = 1;
  bool watch = false;
};
[[nodiscard]] Result<Reply> host(const MatchOptions& match, const NetworkOptions& options);
[[nodiscard]] Result<Reply> join(const MatchOptions& match, const NetworkOptions& options);

struct PlaytestOptions {
  std::int32_t runs = 20, ticks = -1;
  std::string shard = "1/1", report;
  std::vector<std::string> join;
};
[[nodiscard]] Result<Reply> playtest(const MatchOptions& match, const PlaytestOptions& options);
[[nodiscard]] Result<Reply> fairness(const MatchOptions& match, int matches);
[[nodiscard]] Result<Reply> duels(const MatchOptions& match);

struct TestOptions {
  std::string project, mission, format = "text";
  int threads = 0;
};
[[nodiscard]] Result<Reply> test(const TestOptions& options);
// These three are what `import` and `export` do with a replay or a note.
[[nodiscard]] Result<Reply> keep_run(const ImportOptions& options);
[[nodiscard]] Result<Reply> import_review_note(const ImportOptions& options);
[[nodiscard]] Result<Reply> export_review_note(const ExportOptions& options);
[[nodiscard]] Result<Reply> notes(const std::string& path);

struct DiffOptions {
  std::string before, after, picture, map;
  bool force = false;
};
[[nodiscard]] Result<Reply> diff(const DiffOptions& options);

struct MergeOptions {
  std::string base, ours, theirs, path, take;
};
[[nodiscard]] Result<Reply> merge(const MergeOptions& options);

struct SyncOptions {
  std::string project, link, take;
};
[[nodiscard]] Result<Reply> sync(const SyncOptions& options);

struct RenderOptions {
  std::string picture, map, model, cutscene, sheet, quality = "high";
  std::int32_t tick = 0, fps = 24;
  double time = -1;  // of a cutscene; below zero films all of it
  Counts size;
  Numbers camera;
  bool flat = false, whole_map = false, gallery = false, shapes = false, team_patterns = false;
};
[[nodiscard]] Result<Reply> render(const MatchOptions& match, const RenderOptions& options);

}  // namespace sandtable::cli
