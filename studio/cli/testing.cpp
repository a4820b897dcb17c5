#include <fstream>
#include <sstream>

#include "formats/base/files.hpp"
#include "runtime/match/review/fairness.hpp"
#include "runtime/match/review/playtest.hpp"
#include "studio/cli/commands.hpp"
#include "studio/cli/console.hpp"
#include "studio/cli/files.hpp"
#include "studio/cli/stages.hpp"

namespace sandtable::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view page_name = "index.html";

runtime::Batch batch_for(int threads, Progress& progress) {
  return {.threads = threads,
          .on_progress = [&progress](int done, int total) { progress.count(done, total); }};
}

// Shards count from one or from zero alike, as N/N is 0/N.
Result<> read_shard(const std::string& text, runtime::PlaytestOptions& options) {
  std::istringstream words(text);
  char stroke = 0;
  if (!(words >> options.shard >> stroke >> options.shards) || stroke != '/' || !words.eof() ||
      options.shards < 1 || options.shard < 0 || options.shard > options.shards)
    return fail("--shard: '{}' is not of the form I/N, with I from 1 to N", text);
  options.shard %= options.shards;
  return {};
}

Result<> check_report_folder(const fs::path& folder, bool force) {
  std::error_code error;
  if (!fs::exists(folder, error)) return {};
  if (!fs::is_directory(folder, error))
    return fail("{}: it already exists, and is not a folder", folder.string());
  std::string start(runtime::playtest_page_mark.size(), '\0');
  std::ifstream(folder / page_name).read(start.data(), std::ssize(start));
  if (force || start == runtime::playtest_page_mark || fs::is_empty(folder, error)) return {};
  return fail("{}: it already exists and is not a playtest report; give --force to write into it",
              folder.string());
}

Result<> write_report(const fs::path& folder, const formats::Stage& stage,
                      const runtime::Playtest& test) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) return fail("{}: cannot make the folder: {}", folder.string(), error.message());
  Result<> written =
      formats::write_file(folder / page_name, formats::as_bytes(to_html(stage, test)));
  for (const runtime::BotRun& run : test.runs) {
    if (written)
      written = formats::write_file(folder / fmt::format("seed-{}.replay", run.seed),
                                    encode_replay(replay_of(stage, run)));
  }
  return written;
}

Result<runtime::Playtest> join(const formats::Stage& stage, const std::vector<std::string>& files) {
  std::vector<runtime::Playtest> shards;
  for (const std::string& file : files) {
    const auto text = read_script(file);
    if (!text) return failure(text);
    auto shard = runtime::playtest_from_json(stage, *text);
    if (!shard) return failure(file, shard);
    shards.push_back(std::move(*shard));
  }
  return runtime::join_shards(stage, shards);
}

}  // namespace

Result<Reply> playtest(const MatchOptions& match, const PlaytestOptions& options) {
  Progress progress("playtest");
  runtime::PlaytestOptions plan{.runs = options.runs,
                                .first_seed = static_cast<std::uint64_t>(match.seed),
                                .batch = batch_for(match.threads, progress)};
  if (options.ticks >= 0) plan.tick_limit = {options.ticks};
  if (const auto shard = read_shard(options.shard, plan); !shard) return failure(shard);
  const auto allowed =
      options.report.empty() ? Result<>{} : check_report_folder(options.report, match.force);
  if (!allowed) return failure(allowed);
  const auto stage = read_stage(match, match.mission, setup_of(match));
  if (!stage) return failure(stage);
  const auto test =
      options.join.empty() ? runtime::playtest(*stage, plan) : join(**stage, options.join);
  if (!test) return failure(test);
  const auto written =
      options.report.empty() ? Result<>{} : write_report(options.report, **stage, *test);
  if (!written) return failure(written);
  return Reply{to_text(**stage, *test), to_json(**stage, *test)};
}

Result<Reply> fairness(const MatchOptions& match, int matches) {
  const auto pack = read_game(match);
  if (!pack) return failure(pack);
  const auto stage = stage_in(*pack, match.pack, match.mission, {});
  if (!stage) return failure(stage);
  Progress progress("fairness");
  const auto result = runtime::measure_fairness(
      *pack, (*stage)->mission, {.matches = matches, .batch = batch_for(match.threads, progress)});
  if (!result) return failure(match.pack, result);
  return Reply{to_text(**stage, *result), to_json(**stage, *result), !result->faults.empty()};
}

Result<Reply> duels(const MatchOptions& match) {
  const auto content = read_content(match);
  if (!content) return failure(content);
  Progress progress("duels");
  const auto table = runtime::duel_table(*content, batch_for(match.threads, progress));
  if (!table) return failure(match.pack, table);
  return Reply{to_text(*table), to_json(*table)};
}

}  // namespace sandtable::cli
