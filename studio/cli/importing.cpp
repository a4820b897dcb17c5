#include <cmath>

#include "formats/archive/archive.hpp"
#include "formats/base/files.hpp"
#include "formats/base/measures.hpp"
#include "formats/heightmap/heightmap.hpp"
#include "formats/records/value_text.hpp"
#include "project/edits/maps.hpp"
#include "project/edits/models.hpp"
#include "project/edits/rule_tables.hpp"
#include "project/edits/translations.hpp"
#include "project/shipping/game_export.hpp"
#include "project/store/sources.hpp"
#include "project/text/json.hpp"
#include "studio/cli/commands.hpp"
#include "studio/cli/console.hpp"
#include "studio/cli/files.hpp"

namespace sandtable::cli {
namespace {

namespace fs = std::filesystem;
using formats::Content;
using formats::Kind;
using formats::Record;
using project::done;
using project::Json;
using project::Project;

// Adds the named record, or with --force replaces the one that is there.
Result<> put_named(Project& project, const ImportOptions& options, Kind kind,
                   const std::function<Result<>(Content&, const Record* old)>& put) {
  const std::string_view noun = describe(kind).name;
  return done(project.apply(
      {fmt::format("Import {} '{}'", noun, options.name), [&](Content& content) -> Result<> {
         const Record* old = content.named(kind, options.name);
         if (old == nullptr || options.force) return put(content, old);
         return fail("{}: {} '{}' already exists; give another --name, or --force to replace it",
                     options.project, noun, options.name);
       }}));
}

std::optional<formats::GridSize> grid_size(const Counts& counts) {
  if (counts.empty()) return std::nullopt;
  return formats::GridSize{counts[0], counts[1]};
}

formats::HeightImport height_import(const ImportOptions& options) {
  formats::HeightImport settings{.cell_size = from_metres(options.cell),
                                 .cells = grid_size(options.cells),
                                 .vertical_scale = options.scale,
                                 .correct_aspect = options.correct_aspect,
                                 .smooth = options.smooth};
  if (!options.range.empty()) settings.range = {options.range[0], options.range[1]};
  if (const Counts& crop = options.crop; !crop.empty()) {
    settings.crop = {crop[0], crop[1], crop[0] + crop[2], crop[1] + crop[3]};
  }
  return settings;
}

void advise(const ImportOptions& options, const formats::Heightmap& source, std::size_t no_data) {
  if (no_data > 0) {
    tell(fmt::format("note: {} samples had no data, and were filled from their neighbours",
                     no_data));
  }
  if (source.coarse() && !options.smooth) {
    tell("note: the file has few levels, which show as terraces; --smooth rounds them off");
  }
  if (!source.top_level && !options.range.empty()) {
    tell("note: the file holds metres, so --range was not used; --scale multiplies its heights");
  }
  const bool skewed =
      source.spacing && std::abs(source.spacing->east / source.spacing->south - 1) > 0.02;
  if (skewed && !options.correct_aspect && options.cells.empty()) {
    tell(
        fmt::format("note: its samples are {:.0f} by {:.0f} m apart; --correct-aspect keeps the "
                    "land's true shape",
                    source.spacing->east, source.spacing->south));
  }
}

Result<Reply> import_heightmap(Project& project, const ImportOptions& options) {
  const auto source =
      formats::read_heightmap(options.file, {grid_size(options.size), options.big_endian});
  if (!source) return failure(source);
  const auto imported = to_terrain(*source, height_import(options));
  if (!imported) return failure(options.file, imported);
  const sim::Terrain& terrain = imported->terrain;
  const auto put = put_named(project, options, Kind::map, [&](Content& content, const Record* old) {
    return old != nullptr ? project::replace_heights(content, old->id, terrain)
                          : done(project::add_map(content, options.name, terrain));
  });
  if (!put) return failure(put);
  advise(options, *source, imported->no_data);
  return Reply{
      fmt::format("Imported map '{}': {} by {} cells", options.name, terrain.width, terrain.depth),
      json_text(Json::Object{{"map", options.name},
                             {"cells", Json::Array{terrain.width, terrain.depth}},
                             {"no_data", imported->no_data}})};
}

Result<Reply> import_gltf(Project& project, const ImportOptions& options) {
  const auto put =
      put_named(project, options, Kind::model, [&](Content& content, const Record* old) {
        return old != nullptr ? project::reimport_model(content, old->id, options.file)
                              : done(project::import_model(content, options.file, options.name));
      });
  if (!put) return failure(put);
  const Record* model = project.content().named(Kind::model, options.name);
  const auto noted = remember_source(project, model->id, options.file);
  if (!noted) tell("warning: " + noted.error().message);
  return Reply{fmt::format("Imported model '{}'", options.name),
               json_text(Json::Object{{"model", options.name}})};
}

Result<Reply> import_audio(Project& project, const ImportOptions& options) {
  const auto put =
      put_named(project, options, Kind::sound, [&](Content& content, const Record* old) {
        return old != nullptr ? project::reimport_sound(content, old->id, options.file)
                              : done(project::import_sound(content, options.file, options.name));
      });
  if (!put) return failure(put);
  const double seconds =
      to_seconds(project.content().named<formats::StoredSound>(options.name)->length);
  return Reply{fmt::format("Imported sound '{}': {} s", options.name, seconds),
               json_text(Json::Object{{"sound", options.name}, {"seconds", seconds}})};
}

Result<Reply> import_strings(Project& project, const ImportOptions& options) {
  project::PoReport counts;
  const auto applied =
      project.apply({"Import " + fs::path(options.file).filename().string(), [&](Content& content) {
                       const auto read =
                           project::import_po(content, options.file, options.language);
                       if (read) counts = *read;
                       return done(read);
                     }});
  if (!applied) return failure(applied);
  const std::string& language = project.content().find(counts.language)->name;
  return Reply{fmt::format("Imported '{}': {} translated, {} stale, {} not in the project",
                           language, counts.translated, counts.stale, counts.unknown),
               json_text(Json::Object{{"language", language},
                                      {"translated", counts.translated},
                                      {"stale", counts.stale},
                                      {"unknown", counts.unknown}})};
}

Result<Reply> import_table(Project& project, const ImportOptions& options) {
  std::optional<Kind> kind;
  if (!options.kind.empty()) {
    const auto named = project::rule_kind_named(options.kind);
    if (!named) return failure("--kind", named);
    kind = *named;
  }
  const auto csv = formats::read_file(options.file);
  if (!csv) return failure(csv);
  project::CsvImport counts;
  const auto applied = project.apply(
      {"Import " + fs::path(options.file).filename().string(), [&](Content& content) -> Result<> {
         const auto read = project::import_csv(content, formats::as_text(*csv), kind);
         if (!read) return failure(options.file, read);
         counts = *read;
         return {};
       }});
  if (!applied) return failure(applied);
  return Reply{
      summary_of(counts),
      json_text(Json::Object{{"kind", describe(counts.kind).name},
                             {"added", Json::Array(counts.added.begin(), counts.added.end())},
                             {"skipped_columns", Json::Array(counts.skipped_columns.begin(),
                                                             counts.skipped_columns.end())},
                             {"changed", counts.changed},
                             {"unchanged", counts.unchanged}})};
}

}  // namespace

Result<Reply> import_file(const ImportOptions& options) {
  if (options.file.ends_with(".stnote")) return import_review_note(options);
  if (formats::is_archive(options.file, formats::ArchiveKind::replay)) return keep_run(options);
  const Progress progress("import");
  auto opened = open_project(options.project);
  if (!opened) return failure(opened);
  const fs::path file = options.file;
  ImportOptions named = options;
  if (named.name.empty()) named.name = file.stem();
  const std::string extension = formats::lower_case(file.extension().string());
  if (options.icon) {
    return opened
        ->apply(
            {"Set the icon", [&](Content& content) { return project::import_icon(content, file); }})
        .map([&](const auto&) {
          return Reply{"Imported the icon", json_text(Json::Object{{"icon", options.file}})};
        });
  }
  if (formats::is_heightmap(file)) return import_heightmap(*opened, named);
  if (extension == ".gltf" || extension == ".glb") return import_gltf(*opened, named);
  if (extension == ".csv" || extension == ".tsv") return import_table(*opened, named);
  if (extension == ".po") return import_strings(*opened, named);
  for (const std::string_view sound : {".wav", ".ogg", ".oga", ".opus", ".flac"}) {
    if (extension == sound) return import_audio(*opened, named);
  }
  return fail(
      "{}: its extension is not that of a heightmap (.png, .hgt, .tif, .exr, .raw, .r8, "
      ".r16, .r32), a model (.gltf, .glb), a sound (.wav, .ogg, .flac), a table (.csv, .tsv) or "
      "translations (.po)",
      options.file);
}

Result<Reply> reimport(const std::string& path) {
  const Progress progress("reimport");
  auto opened = open_project(path);
  if (!opened) return failure(opened);
  const std::vector<formats::RecordId> stale = stale_models(*opened);
  const auto applied = opened->apply({"Re-import models", [&](Content& content) {
                                        Result<> read;
                                        for (const formats::RecordId model : stale) {
                                          if (read)
                                            read = project::reimport_model(
                                                content, model, *source_of(*opened, model));
                                        }
                                        return read;
                                      }});
  if (!applied) return failure(applied);
  std::vector<std::string_view> names;
  for (const formats::RecordId model : stale) {
    const auto noted = remember_source(*opened, model, *source_of(*opened, model));
    if (!noted) return failure(noted);
    names.emplace_back(opened->content().find(model)->name);
  }
  return Reply{
      names.empty() ? "No model's source has changed" : "Re-imported " + formats::joined(names),
      json_text(Json::Object{{"models", Json::Array(names.begin(), names.end())}})};
}

}  // namespace sandtable::cli
