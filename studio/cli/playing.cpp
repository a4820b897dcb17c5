#include <fmt/format.h>

#include "formats/base/files.hpp"
#include "formats/link/link.hpp"
#include "formats/records/value_text.hpp"
#include "project/text/json.hpp"
#include "runtime/cinema/reel.hpp"
#include "runtime/match/headless.hpp"
#include "runtime/render/offscreen.hpp"
#include "studio/cli/commands.hpp"
#include "studio/cli/console.hpp"
#include "studio/cli/files.hpp"
#include "studio/cli/filming.hpp"
#include "studio/cli/stages.hpp"

namespace sandtable::cli {
namespace {

using formats::Kind;
using project::Json;

runtime::HeadlessOptions headless(const MatchOptions& options, Progress& progress) {
  return {static_cast<std::uint64_t>(options.seed), options.threads,
          [&progress](sim::Ticks tick) { progress.reach(tick.raw); }, options.bot, options.rush};
}

// The stage to play, once it is known that its replay may be written.
Result<StagePtr> prepare(const MatchOptions& options) {
  const auto allowed = options.record.empty()
                           ? Result<>{}
                           : check_output(options.record, Output::replay, options.force);
  if (!allowed) return failure(allowed);
  return read_stage(options, options.mission, setup_of(options));
}

Result<> record(const MatchOptions& options, const formats::Replay& played) {
  if (options.record.empty()) return {};
  return write_output(options.record, Output::replay, encode_replay(played), options.force);
}

runtime::ShotOptions shot_options(const RenderOptions& options) {
  using enum runtime::Quality;
  runtime::ShotOptions shot{.graphics = graphics_of(options.quality == "low"      ? low
                                                    : options.quality == "medium" ? medium
                                                                                  : high)};
  shot.graphics.shapes = options.shapes;
  shot.graphics.team_patterns = options.team_patterns;
  if (!options.size.empty())
    std::tie(shot.width, shot.height) = std::pair(options.size[0], options.size[1]);
  return shot;
}

Result<Bytes> draw_models(const MatchOptions& match, const RenderOptions& options) {
  const std::string& path = match.pack;
  const auto content = read_content(match);
  if (!content) return failure(content);
  const auto wanted = options.gallery ? nullptr : look_up(*content, Kind::model, options.model);
  if (!wanted) return failure(path, wanted);
  std::vector<formats::ModelAsset> models = link_rules(*content).looks.models;
  std::erase_if(models, [&](const auto& model) {
    return *wanted != nullptr && model.name != (*wanted)->name;
  });
  std::ranges::sort(models, {}, &formats::ModelAsset::name);
  if (models.empty()) return fail("{}: it has no models", path);
  return runtime::gallery_png(models, shot_options(options).width, shot_options(options).height);
}

Result<Bytes> draw_sheet(const MatchOptions& match, const RenderOptions& options) {
  const auto content = read_content(match);
  if (!content) return failure(content);
  const auto draw = options.sheet == "maps" ? runtime::sheet_of_maps : runtime::sheet_of_briefings;
  const auto sheet = draw(*content, {.language = match.language}, shot_options(options));
  if (!sheet) return failure(match.pack, sheet);
  return formats::encode_png(*sheet);
}

Result<Bytes> draw_stage(const MatchOptions& match, const RenderOptions& options,
                         Progress& progress) {
  const auto stage = options.map.empty()
                         ? read_stage(match, match.mission, setup_of(match))
                         : read_stage(match, options.map, setup_of(match), Kind::map);
  if (!stage) return failure(stage);
  runtime::ShotOptions shot = shot_options(options);
  if (options.flat) {
    return flat_map_at(*stage, headless(match, progress), {options.tick}, shot.width, shot.height);
  }
  const runtime::Scene scene{.stage = *stage, .terrain = (*stage)->scenario->terrain};
  if (options.whole_map) {
    shot.camera =
        whole_map_camera(scene, static_cast<float>(shot.width) / static_cast<float>(shot.height));
  }
  if (const Numbers& eye = options.camera; !eye.empty()) {
    shot.camera = constrained(
        scene, {.x = eye[0], .z = eye[1], .distance = eye[2], .bearing = eye[3], .pitch = eye[4]});
  }
  return frame_png(*stage, frame_at(*stage, headless(match, progress), {options.tick}), shot);
}

}  // namespace

Result<Reply> run(const MatchOptions& options, std::optional<std::int32_t> ticks) {
  Progress progress("run");
  const auto stage = prepare(options);
  if (!stage) return failure(stage);
  const runtime::RunReport report =
      run_mission(*stage, headless(options, progress), {ticks.value_or(runtime::longest_run.raw)});
  if (const auto written = record(options, report.replay); !written) return failure(written);
  return Reply{to_text(report), to_json(report)};
}

Result<Reply> replay(const MatchOptions& options, const std::string& file) {
  Progress progress("replay");
  const auto bytes = formats::read_file(file);
  if (!bytes) return failure(bytes);
  const auto recorded = formats::decode_replay(*bytes);
  if (!recorded) return failure(file, recorded);
  const auto stage = read_stage(options, recorded->mission, recorded->setup);
  if (!stage && !recorded->mods.empty())
    return fail("{}; the replay was recorded with the mods {}", stage.error().message,
                fmt::join(recorded->mods, ", "));
  if (!stage) return failure(stage);
  const runtime::ReplayReport report = check_replay(*stage, *recorded, headless(options, progress));
  for (const std::string& fault : report.faults) tell(fmt::format("{}: {}", file, fault));
  const bool exact = report.faults.empty();
  Json::Object json = *project::parse_json(to_json(report.run)).value().as<Json::Object>();
  json.emplace_back("reproduced", exact);
  json.emplace_back("faults", Json::Array(report.faults.begin(), report.faults.end()));
  return Reply{(exact ? "Reproduced exactly: " : "Not reproduced: ") + to_text(report.run),
               json_text(json), !exact};
}

Result<Reply> probe(const MatchOptions& options, const std::string& script, bool json) {
  const auto lines = read_script(script);
  if (!lines) return failure(lines);
  Progress progress("probe");
  const auto stage = prepare(options);
  if (!stage) return failure(stage);
  const auto save = [&](ByteView png, const std::filesystem::path& file) {
    return write_output(file, Output::picture, png, options.force);
  };
  const auto report =
      runtime::run_probe(*stage, *lines,
                         {.run = headless(options, progress),
                          .json = json,
                          .print = print,
                          .save_shot =
                              [&](const runtime::Frame& frame, const std::filesystem::path& file) {
                                return frame_png(*stage, frame, {}).and_then([&](const Bytes& png) {
                                  return save(png, file);
                                });
                              },
                          .save_picture = save});
  if (!report) return failure(script_title(script), report);
  for (const std::string& failed : report->failed_expectations) {
    tell(fmt::format("{}: {}", script_title(script), failed));
  }
  if (const auto written = record(options, report->replay); !written) return failure(written);
  return Reply{.faulty = !report->failed_expectations.empty()};
}

Result<Reply> render(const MatchOptions& match, const RenderOptions& options) {
  Progress progress("render");
  if (!options.cutscene.empty()) {
    return read_content(match).and_then([&](const formats::Content& content) {
      return film(content, match, options, shot_options(options));
    });
  }
  const auto allowed = check_output(options.picture, Output::picture, match.force);
  if (!allowed) return failure(allowed);
  const auto png = !options.sheet.empty() ? draw_sheet(match, options)
                   : options.gallery || !options.model.empty()
                       ? draw_models(match, options)
                       : draw_stage(match, options, progress);
  if (!png) return failure(png);
  const auto written = write_output(options.picture, Output::picture, *png, match.force);
  if (!written) return failure(written);
  return wrote(options.picture);
}

}  // namespace sandtable::cli
