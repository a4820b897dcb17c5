#include "formats/base/files.hpp"
#include "formats/heightmap/heightmap.hpp"
#include "formats/link/link.hpp"
#include "formats/records/value_text.hpp"
#include "project/compile/compile.hpp"
#include "project/edits/maps.hpp"
#include "project/edits/rule_tables.hpp"
#include "project/edits/translations.hpp"
#include "project/shipping/game_export.hpp"
#include "project/text/json.hpp"
#include "project/text/text_folder.hpp"
#include "project/validate/reports.hpp"
#include "runtime/audio/music.hpp"
#include "runtime/audio/sounds.hpp"
#include "studio/cli/commands.hpp"
#include "studio/cli/console.hpp"
#include "studio/cli/files.hpp"

namespace sandtable::cli {
namespace {

using formats::Content;
using formats::Kind;
using project::Json;

Result<Reply> export_text(const Content& content, const ExportOptions& options) {
  auto written = check_output(options.text, Output::text_folder, options.force);
  if (written) written = project::write_text_folder(content, options.text);
  if (!written) return failure(written);
  return wrote(options.text);
}

Result<Reply> export_heightmap(const Content& content, const ExportOptions& options) {
  const std::vector<const formats::Record*> maps = content.all(Kind::map);
  if (options.map.empty() && maps.size() != 1) return fail("--heightmap needs --map");
  const auto map = options.map.empty() ? maps.front() : look_up(content, Kind::map, options.map);
  if (!map) return failure(options.project, map);
  const auto heights = formats::encode_heightmap(
      project::authored_terrain(content, *as<formats::Map>(*map)), options.heightmap);
  if (!heights) return failure(heights);
  const auto written =
      write_output(options.heightmap, Output::other, heights->bytes, options.force);
  if (!written) return failure(written);
  if (!heights->range) return wrote(options.heightmap);
  const auto [low, high] = *heights->range;
  const sim::Cell cells = as<formats::Map>(*map)->cells;
  const std::string size = formats::is_raw_heightmap(options.heightmap)
                               ? fmt::format(" --size {} {}", cells.x + 1, cells.z + 1)
                               : "";
  return Reply{
      fmt::format("Wrote {}; import it with --range {} {}{}", options.heightmap, low, high, size),
      json_text(Json::Object{{"output", options.heightmap}, {"range", Json::Array{low, high}}})};
}

Result<Reply> export_table(const Content& content, const ExportOptions& options) {
  const auto kind = project::rule_kind_named(options.kind);
  if (!kind) return failure("--kind", kind);
  const auto written =
      write_output(options.csv, Output::other,
                   formats::as_bytes(project::export_csv(content, *kind)), options.force);
  if (!written) return failure(written);
  return wrote(options.csv);
}

// A language that the project does not have yet gets a file with nothing translated.
Result<Reply> export_strings(Content content, const ExportOptions& options) {
  const auto language = options.language.empty()
                            ? formats::RecordId::none
                            : project::language_named(content, options.language);
  if (!language) return failure("--language", language);
  auto written = check_output(options.po, Output::other, options.force);
  if (written) written = project::export_po(content, *language, options.po);
  if (!written) return failure(written);
  return wrote(options.po);
}

Result<formats::Sound> find_sound(const Content& content, const ExportOptions& options) {
  const std::string name = options.sound.empty() ? "theme" : options.sound;
  if (const auto* stored = content.named<formats::StoredSound>(name)) {
    const std::shared_ptr<const Bytes> file = content.asset(stored->file);
    return formats::decode_sound(file ? ByteView(*file) : ByteView());
  }
  if (const auto effect = formats::effect_named(name))
    return formats::Sound{runtime::sample_rate, 1,
                          synthesise(static_cast<runtime::Sound>(*effect))};
  const auto piece = formats::piece_named(name);
  if (!piece) return fail("no sound, imported or built in, is named '{}'", name);
  formats::Stage stage = formats::link_rules(content).looks;
  if (!options.faction.empty()) {
    const auto faction = look_up(content, Kind::faction, options.faction);
    if (!faction) return failure(faction);
    stage.themes = {{as<formats::Faction>(*faction)->music, as<formats::Faction>(*faction)->tune}};
  }
  return runtime::compose(runtime::theme_of(stage, piece->idiom), piece->motif);
}

Result<Reply> export_sound(const Content& content, const ExportOptions& options) {
  const auto sound = find_sound(content, options);
  if (!sound) return failure(options.project, sound);
  const auto written = write_output(options.wav, Output::other, encode_wav(*sound), options.force);
  if (!written) return failure(written);
  return wrote(options.wav);
}

// Tells the findings, and gives the reply if there are errors among them.
std::optional<Reply> refusal_to_build(const Content& content, const std::string& path) {
  const std::vector<project::Finding> findings = project::validate(content);
  const auto report = [&](project::ReportFormat as) {
    return findings_report(content, findings, path, as);
  };
  if (!findings.empty()) tell(report(project::ReportFormat::text));
  if (!has_errors(findings)) return std::nullopt;
  return Reply{{}, report(project::ReportFormat::json), true};
}

Result<Reply> export_game(const Content& content, const ExportOptions& options) {
  const bool archive = options.game.ends_with(project::archive_extension);
  const auto allowed =
      check_output(options.game, archive ? Output::other : Output::game, options.force);
  if (!allowed) return failure(allowed);
  if (auto refusal = refusal_to_build(content, options.project)) return *refusal;
  const std::string untitled = std::filesystem::weakly_canonical(options.project).stem().string();
  return project::export_game(content, untitled, options.game).map([&] {
    return wrote(options.game);
  });
}

}  // namespace

Reply wrote(const std::string& path) {
  return {"Wrote " + path, json_text(Json::Object{{"output", path}})};
}

Result<Reply> build(const BuildOptions& options) {
  const Progress progress("build");
  const auto content = read_project(options.project);
  if (!content) return failure(content);
  const Output kind = content->base() ? Output::mod : Output::pack;
  const auto allowed = check_output(options.pack, kind, options.force);
  if (!allowed) return failure(allowed);
  if (auto refusal = refusal_to_build(*content, options.project)) return *refusal;
  const auto written = project::build_file(*content).and_then(
      [&](const Bytes& bytes) { return write_output(options.pack, kind, bytes, options.force); });
  if (!written) return failure(written);
  return wrote(options.pack);
}

Result<Reply> export_project(const ExportOptions& options) {
  const Progress progress("export");
  if (!options.note.empty()) return export_review_note(options);
  if (options.text.empty() + options.heightmap.empty() + options.csv.empty() + options.po.empty() +
          options.wav.empty() + options.game.empty() !=
      5) {
    return fail("export takes one of --text, --game, --heightmap, --csv, --po, --wav and --note");
  }
  const auto content = read_project(options.project);
  if (!content) return failure(content);
  if (!options.game.empty()) return export_game(*content, options);
  if (!options.text.empty()) return export_text(*content, options);
  if (!options.wav.empty()) return export_sound(*content, options);
  if (!options.po.empty()) return export_strings(*content, options);
  return options.csv.empty() ? export_heightmap(*content, options)
                             : export_table(*content, options);
}

}  // namespace sandtable::cli
