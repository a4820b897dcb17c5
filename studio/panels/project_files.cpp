#include "studio/panels/project_files.hpp"

#include "formats/base/file_names.hpp"
#include "formats/base/files.hpp"
#include "formats/heightmap/heightmap.hpp"
#include "formats/mods/mod_file.hpp"
#include "formats/records/value_text.hpp"
#include "project/compile/compile.hpp"
#include "project/edits/maps.hpp"
#include "project/edits/models.hpp"
#include "project/edits/mods.hpp"
#include "project/edits/rule_tables.hpp"
#include "project/edits/translations.hpp"
#include "project/merge/reviews.hpp"
#include "project/store/sources.hpp"
#include "studio/panels/dialogs/map_dialogs.hpp"
#include "studio/panels/kit/dialogs.hpp"
#include "studio/panels/review/review.hpp"
#include "studio/tools/files.hpp"
#include "studio/tools/ground_cover.hpp"
#include "studio/tools/speech.hpp"

namespace sandtable::studio {
namespace {

namespace fs = std::filesystem;

const std::vector<FileKind> project_kinds{{"Sandtable projects", {project_extension}}};

const std::vector<FileKind> po_kinds{{"Gettext files", {".po", ".pot"}}};

bool is_open(Studio& studio, const fs::path& file) {
  std::error_code ignored;
  return fs::equivalent(file, studio.session.project().path(), ignored);
}

void switch_to(Studio& studio, const std::string& title,
               const std::function<Result<project::Project>()>& obtain) {
  if (!may_leave_project(studio)) return;
  run_job(studio.window, title, [&studio, obtain](const Progress&) -> Task {
    return [&studio, project = std::make_shared<Result<project::Project>>(obtain())] {
      if (!studio.session.check(*project)) return;
      studio.workbench.stop();
      remember_view(studio);
      studio.session.replace(std::move(**project));
      recall_view(studio);
      remember_view(studio);
      studio.show_panel("map");
      if (studio.session.content().base()) studio.show_panel("mod");
    };
  });
}

std::optional<fs::path> choose_new_project(Studio& studio, std::string_view stem) {
  auto file = choose_file_to_save(studio.window, "New project",
                                  beside_project(studio, stem, project_extension), project_kinds);
  if (!file || !is_open(studio, *file)) return file;
  studio.session.failed.send("That project is open. Choose another name.");
  return std::nullopt;
}

void start_mod(Studio& studio, const fs::path& pack) {
  const auto file = choose_new_project(studio, "my_mod");
  if (!file) return;
  switch_to(studio, "Making the project", [file, pack] {
    return project::new_mod(pack, project::mod_id_for(*file)).and_then([&](const Content& content) {
      return project::Project::create(*file, content, project::IfExists::replace);
    });
  });
}

void take_pack(Studio& studio, const fs::path& pack) {
  if (!studio.session.content().base()) return start_mod(studio, pack);
  if (studio.session.apply({"Build on " + pack.filename().string(), [pack](Content& content) {
                              return project::change_base(content, pack);
                            }}))
    studio.notify(tr("The mod now builds on {}", pack.filename().string()));
}

void write_and_say(Studio& studio, const fs::path& file, ByteView bytes, const std::string& more) {
  if (studio.session.check(formats::write_file(file, bytes))) {
    studio.notify(tr("Wrote {}{}", file.filename().string(), more));
  }
}

void import_model(Studio& studio, const fs::path& file) {
  Session& session = studio.session;
  const std::string name = name_for(session.content(), Kind::model, file);
  if (!apply_slowly(studio, "Import " + name, [file, name](Content& content) {
        return project::import_model(content, file, name);
      })) {
    return;
  }
  const RecordId model = session.selection().front();
  session.check(project::remember_source(session.project(), model, file));
  studio.workbench.settings().placing = model;
  if (session.map()) studio.workbench.choose(ToolKind::place);
  studio.notify(tr("Imported {}. Place it as scenery, or make a unit type of it.", name));
}

void import_sound(Studio& studio, const fs::path& file) {
  const std::string name = name_for(studio.session.content(), Kind::sound, file);
  if (apply_slowly(studio, "Import " + name, [file, name](Content& content) {
        return project::import_sound(content, file, name);
      })) {
    studio.notify(tr("Imported {}. Give it to a line, a cue or a node.", name));
  }
}

void import_translations(Studio& studio, const fs::path& file) {
  const auto report = std::make_shared<project::PoReport>();
  const bool applied = studio.session.add_one(
      "Import " + file.filename().string(), [file, report](Content& content) {
        return project::import_po(content, file).map([&](const project::PoReport& made) {
          return (*report = made).language;
        });
      });
  if (!applied) return;
  studio.show_panel("strings");
  studio.notify(tr("{} translated, {} stale, {} not in this project", report->translated,
                   report->stale, report->unknown));
}

void import_table(Studio& studio, const fs::path& file) {
  const Result<Bytes> bytes = formats::read_file(file);
  if (!studio.session.check(bytes)) return;
  const auto summary = std::make_shared<std::string>();
  const auto change = [file, summary,
                       csv = std::string(formats::as_text(*bytes))](Content& content) -> Result<> {
    const auto counts = project::import_csv(content, csv);
    if (!counts) return failure(file.string(), counts);
    *summary = project::summary_of(*counts);
    return {};
  };
  if (studio.session.apply({"Import " + file.filename().string(), change})) studio.notify(*summary);
}

}  // namespace

fs::path beside_project(Studio& studio, std::string_view stem, std::string_view extension) {
  const fs::path project = fs::absolute(studio.session.project().path());
  return project.parent_path() /
         fmt::format("{}{}", stem.empty() ? project.stem().string() : formats::file_name_for(stem),
                     extension);
}

bool may_leave_project(Studio& studio) {
  return !studio.session.has_unwritten_edit() ||
         ask(studio.window, "Your last change was not saved",
             "It is lost if you leave this project now. Save As can still keep it.", "Leave");
}

bool apply_slowly(Studio& studio, const std::string& label,
                  std::function<Result<RecordId>(Content&)> change) {
  Session& session = studio.session;
  bool applied = false;
  run_job(studio.window, label,
          [&, label, change = std::move(change),
           before = session.content()](const Progress& progress) -> Task {
            Content after = before;
            progress(label, 0.3);
            const Result<RecordId> made = change(after);
            return [&, made, edit = project::prepared_edit(label, before, after)] {
              applied = session.check(made) && session.apply(edit);
              if (!applied || *made == RecordId::none) return;
              session.open(*made);
              session.select({*made});
            };
          });
  return applied;
}

void remember_view(Studio& studio) {
  RecentProject recent{studio.session.project().path(), studio.session.opened()};
  if (studio.session.map() && !studio.workbench.lent())
    recent.camera = studio.workbench.view().viewpoint().camera;
  studio.preferences.remember(std::move(recent));
}

void recall_view(Studio& studio) {
  const RecentProject* recent = studio.preferences.recall(studio.session.project().path());
  if (!recent) return;
  studio.session.open(recent->opened);
  runtime::View& view = studio.workbench.view();
  if (recent->camera && !studio.workbench.lent() && studio.session.map() &&
      studio.session.opened() == recent->opened) {
    view.set_camera(runtime::constrained(view.scene(), *recent->camera));
  }
}

void new_project(Studio& studio, std::string_view from_template) {
  const auto file = choose_new_project(studio, "untitled");
  if (!file) return;
  switch_to(studio, "Making the project", [file, name = std::string(from_template)] {
    return create_project(*file, name, project::IfExists::replace);
  });
}

void new_mod(Studio& studio) {
  const auto pack =
      choose_file_to_open(studio.window, "The game to change", {{"Packs", {".pack"}}});
  if (pack) start_mod(studio, *pack);
}

void choose_project(Studio& studio) {
  const auto file = choose_file_to_open(studio.window, "Open a project", project_kinds);
  if (file) open_project(studio, *file);
}

void open_project(Studio& studio, const fs::path& file) {
  if (is_open(studio, file)) return studio.show_panel("map");
  switch_to(studio, "Opening the project", [file] { return project::Project::open(file); });
}

void save_project_as(Studio& studio) {
  const std::string stem = studio.session.project().path().stem().string() + " copy";
  const auto file = choose_file_to_save(
      studio.window, "Save as", beside_project(studio, stem, project_extension), project_kinds);
  if (!file || is_open(studio, *file)) return;
  if (!studio.session.save_as(*file, project::IfExists::replace)) return;
  remember_view(studio);
  studio.notify(tr("Now working in {}", file->filename().string()));
}

void choose_import(Studio& studio) {
  const auto file = choose_file_to_open(
      studio.window, "Import",
      {{"Heightmaps, models, sounds, tables and translations",
        {".png", ".hgt", ".tif", ".tiff", ".geotiff", ".exr", ".raw", ".r8", ".r16", ".r32", ".glb",
         ".gltf", ".csv", ".wav", ".ogg", ".flac", ".po", ".pack"}}});
  if (file) take_file(studio, *file);
}

void take_file(Studio& studio, const fs::path& file) {
  const std::string extension = formats::lower_case(file.extension().string());
  if (extension == project_extension) return open_project(studio, file);
  if (extension == ".glb" || extension == ".gltf") return import_model(studio, file);
  if (extension == project::note_extension) return import_note(studio, file);
  if (extension == ".pack") return take_pack(studio, file);
  if (extension == ".csv") return import_table(studio, file);
  if (extension == ".po") return import_translations(studio, file);
  if (extension == ".wav" || extension == ".ogg" || extension == ".flac")
    return import_sound(studio, file);
  if (formats::is_heightmap(file)) return show_import_dialog(studio, file);
  studio.session.failed.send(
      fmt::format("{} is not a project, a heightmap (PNG, HGT, TIFF, EXR, RAW), a glTF model, a "
                  "sound (WAV, OGG, FLAC), a CSV table, a PO file or a review note.",
                  file.filename().string()));
}

void choose_translations(Studio& studio) {
  const auto file = choose_file_to_open(studio.window, "Import translations", po_kinds);
  if (file) import_translations(studio, *file);
}

void export_translations(Studio& studio, RecordId language) {
  const Record* record = studio.session.content().find(language);
  const auto file = choose_file_to_save(
      studio.window, "Export translations",
      record ? beside_project(studio, record->name, ".po") : beside_project(studio, {}, ".pot"),
      po_kinds);
  if (file && studio.session.check(project::export_po(studio.session.content(), language, *file))) {
    studio.notify(tr("Wrote {}", file->filename().string()));
  }
}

void export_heightmap(Studio& studio) {
  const formats::Map map = *studio.session.map();
  const auto file = choose_file_to_save(studio.window, "Export the heightmap",
                                        beside_project(studio, map.name, ".png"),
                                        {{"16-bit PNG", {".png"}},
                                         {"16-bit RAW", {".r16", ".raw"}},
                                         {"Float TIFF", {".tif", ".tiff"}}});
  if (!file) return;
  run_job(
      studio.window, "Exporting the heightmap",
      [&studio, file, map, content = studio.session.content()](const Progress& progress) -> Task {
        const sim::Terrain terrain = project::authored_terrain(content, map);
        if (!progress("Encoding the heights", 0.3)) return {};
        return [&studio, file, heights = formats::encode_heightmap(terrain, *file)] {
          if (!studio.session.check(heights)) return;
          const auto& range = heights->range;
          write_and_say(studio, *file, heights->bytes,
                        range ? tr(", from {} to {} m", range->low, range->high) : "");
        };
      });
}

Task refusal_to_build(Studio& studio, const Content& content) {
  const auto findings = project::validate(content);
  if (!project::has_errors(findings)) return {};
  return [&studio, first = findings.front().message] {
    studio.show_panel("problems");
    studio.session.failed.send("The pack was not built. Fix the errors under Problems first:\n" +
                               first);
  };
}

void build_pack(Studio& studio) {
  const FileKind kind = studio.session.content().base() ? FileKind{"Mods", {formats::mod_extension}}
                                                        : FileKind{"Packs", {".pack"}};
  const auto file = choose_file_to_save(studio.window, "Build a pack",
                                        beside_project(studio, {}, kind.extensions[0]), {kind});
  if (!file) return;
  run_job(studio.window, "Building the pack",
          [&studio, file, content = studio.session.content()](const Progress& progress) -> Task {
            progress("Checking the project", 0.1);
            if (Task refusal = refusal_to_build(studio, content)) return refusal;
            if (!progress("Compiling", 0.6)) return {};
            return [&studio, file, bytes = project::build_file(content)] {
              if (studio.session.check(bytes))
                write_and_say(studio, *file, *bytes, ", which sandtable-player plays");
            };
          });
}

void save_replay(Studio& studio) {
  const formats::Replay replay = *studio.workbench.replay();
  const auto file = choose_file_to_save(studio.window, "Save the replay",
                                        beside_project(studio, replay.mission, ".replay"),
                                        {{"Replays", {".replay"}}});
  if (file) write_and_say(studio, *file, formats::encode_replay(replay), {});
}

void choose_mask(Studio& studio) {
  const ToolSettings& settings = studio.workbench.settings();
  const auto* surface = studio.session.content().find<formats::Surface>(settings.surface);
  if (!surface) return;
  const std::string label = fmt::format("Paint {} from a mask", surface->name);
  const project::Paint paint{surface->slot, settings.limits.filter()};
  const auto file =
      choose_file_to_open(studio.window, label, {{"Pictures", {".png", ".jpg", ".jpeg"}}});
  if (!file) return;
  apply_slowly(studio, label, [file, paint, map = studio.session.map()->id](Content& content) {
    return paint_mask(content, map, *file, paint).map([] { return RecordId::none; });
  });
}

}  // namespace sandtable::studio
