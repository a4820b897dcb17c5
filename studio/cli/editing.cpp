#include "project/edits/mods.hpp"
#include "project/edits/script.hpp"
#include "project/store/sources.hpp"
#include "project/templates/templates.hpp"
#include "project/text/json.hpp"
#include "project/text/text_folder.hpp"
#include "studio/cli/commands.hpp"
#include "studio/cli/console.hpp"
#include "studio/cli/files.hpp"

namespace sandtable::cli {
namespace {

namespace fs = std::filesystem;
using project::Json;
using project::Project;

Result<Reply> step(const std::string& path, bool backwards) {
  auto opened = open_project(path);
  if (!opened) return failure(opened);
  if (const auto moved = backwards ? opened->undo() : opened->redo(); !moved) return failure(moved);
  const project::History& history = opened->history();
  const std::string& label = history.labels[history.applied - (backwards ? 0 : 1)];
  return Reply{fmt::format("{}: {}", backwards ? "Undone" : "Redone", label),
               json_text(Json::Object{{"label", label}, {"applied", history.applied}})};
}

}  // namespace

Result<Reply> new_project(const NewOptions& options) {
  const Progress progress("new");
  const auto allowed = check_output(options.project, Output::other, options.force);
  if (!allowed) return failure(allowed);
  const std::string_view name =
      options.template_name.empty() ? project::all_templates()[0].name : options.template_name;
  const auto content =
      !options.base.empty()
          ? project::new_mod(options.base,
                             options.id.empty() ? project::mod_id_for(options.project) : options.id,
                             {options.needs.begin(), options.needs.end()})
      : options.from.empty() ? project::load_template(name)
                             : project::read_text_folder(options.from);
  if (!content) return failure(content);
  const auto made =
      Project::create(options.project, *content,
                      options.force ? project::IfExists::replace : project::IfExists::refuse);
  if (!made) return failure(made);
  return Reply{"Created " + options.project, json_text(Json::Object{{"project", options.project}})};
}

Result<Reply> edit(const EditOptions& options) {
  auto opened = open_project(options.project);
  if (!opened) return failure(opened);
  const auto script = read_script(options.file);
  if (!script) return failure(script);

  const Progress progress("edit");
  const fs::path file = script_title(options.file);
  project::ScriptReport report;
  const project::Edit whole{
      "Edits from " + file.filename().string(), [&](formats::Content& content) -> Result<> {
        auto applied = project::apply_script(content, *script, file.parent_path());
        if (!applied) return failure(file.string(), applied);
        report = std::move(*applied);
        return {};
      }};
  formats::Content trial = opened->content();
  const auto change =
      options.dry_run
          ? whole.change(trial).map([&] { return difference(opened->content(), trial); })
          : opened->apply(whole);
  if (!change) return failure(change);

  for (const std::string& note : report.notes) tell("note: " + note);
  for (const auto& [model, source] : report.imported_models) {
    const auto noted = options.dry_run ? Result<>{} : remember_source(*opened, model, source);
    if (!noted) tell("warning: " + noted.error().message);
  }
  const std::string edits = fmt::format("{} edit{}", report.edits, report.edits == 1 ? "" : "s");
  return Reply{
      change->empty() ? edits + " changed nothing"
                      : (options.dry_run ? "Would apply " : "Applied ") + edits,
      json_text(Json::Object{{"edits", report.edits},
                             {"changed", !change->empty()},
                             {"notes", Json::Array(report.notes.begin(), report.notes.end())}})};
}

Result<Reply> undo(const std::string& path) { return step(path, true); }
Result<Reply> redo(const std::string& path) { return step(path, false); }

}  // namespace sandtable::cli
