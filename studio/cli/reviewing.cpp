#include <fmt/format.h>

#include "formats/base/files.hpp"
#include "formats/base/measures.hpp"
#include "formats/records/value_text.hpp"
#include "project/merge/reviews.hpp"
#include "project/text/json.hpp"
#include "project/validate/reports.hpp"
#include "runtime/match/review/kept_runs.hpp"
#include "studio/cli/commands.hpp"
#include "studio/cli/console.hpp"
#include "studio/cli/files.hpp"

namespace sandtable::cli {
namespace {

using formats::Content;
using formats::Kind;
using formats::RecordId;
using project::Json;

// Applies an edit that adds one record from the file.
Result<Reply> add_from(const ImportOptions& options, const std::string& label,
                       const std::function<Result<RecordId>(Content&, ByteView)>& add) {
  const auto bytes = formats::read_file(options.file);
  auto opened = bytes ? open_project(options.project) : failure(bytes);
  if (!opened) return failure(opened);
  RecordId id{};
  const auto applied = opened->apply({label, [&](Content& content) -> Result<> {
                                        const auto added = add(content, *bytes);
                                        id = added.value_or(id);
                                        return added ? Result<>{} : failure(options.file, added);
                                      }});
  if (!applied) return failure(applied);
  return Reply{"Imported " + full_title(opened->content(), *opened->content().find(id)),
               json_text(Json::Object{{"id", formats::id_text(id)}})};
}

bool content_has_changed(const Content& content, const formats::Note& note) {
  const auto replay = runtime::stored_replay(content, note);
  const auto stage = replay ? runtime::stage_for(content, note.owner, *replay) : failure(replay);
  return !stage || content_hash(*(*stage)->scenario) != replay->content_hash;
}

}  // namespace

Result<Reply> test(const TestOptions& options) {
  Progress progress("test");
  const auto format = project::report_format(options.format);
  if (!format) return failure("--format", format);
  const auto content = read_project(options.project);
  if (!content) return failure(content);
  const auto mission =
      options.mission.empty() ? nullptr : look_up(*content, Kind::mission, options.mission);
  if (!mission) return failure(options.project, mission);
  std::vector<project::Finding> findings;
  std::vector<RecordId> passed;
  const std::vector<runtime::TestResult> results = runtime::run_tests(
      *content, *mission != nullptr ? (*mission)->id : RecordId::none,
      {.threads = options.threads,
       .on_progress = [&](int done, int total) { progress.count(done, total); }});
  for (const runtime::TestResult& result : results) {
    if (result.faults.empty()) {
      passed.push_back(result.test);
      continue;
    }
    const formats::Record& record = *content->find(result.test);
    findings.push_back(
        {record.kind == Kind::probe ? "test.probe" : "test.kept_run", project::Severity::error,
         result.broken != RecordId::none ? result.broken : result.test,
         fmt::format("{}: {}", full_title(*content, record), fmt::join(result.faults, " "))});
  }
  const bool failed = !findings.empty();
  for (const RecordId node : runtime::untried_nodes(*content, results)) {
    findings.push_back({"test.untried_node", project::Severity::warning, node,
                        full_title(*content, *content->find(node)) + ": it fires in no kept run"});
  }
  const auto report = [&](project::ReportFormat as) {
    return findings_report(*content, findings, options.project, as, passed);
  };
  return Reply{report(*format), report(project::ReportFormat::json), failed};
}

Result<Reply> keep_run(const ImportOptions& options) {
  return add_from(options, "Keep a run", [&](Content& content, ByteView bytes) -> Result<RecordId> {
    const auto replay = formats::decode_replay(bytes);
    const auto mission =
        replay ? look_up(content, Kind::mission, replay->mission) : failure(replay);
    auto kept = mission ? runtime::kept_run_of(content, (*mission)->id, *replay) : failure(mission);
    if (!kept) return failure(kept);
    kept->name = options.name;
    return project::add_kept_run(content, *kept, *replay);
  });
}

Result<Reply> import_review_note(const ImportOptions& options) {
  return add_from(options, "Import a review note", [](Content& content, ByteView bytes) {
    return project::import_note(content, formats::as_text(bytes));
  });
}

Result<Reply> export_review_note(const ExportOptions& options) {
  const auto content = read_project(options.project);
  if (!content) return failure(content);
  const auto* note =
      content->find<formats::Note>(formats::parse_id(options.id).value_or(RecordId::none));
  if (note == nullptr) return fail("--id: {} has no review note '{}'", options.project, options.id);
  const auto written =
      write_output(options.note, Output::other,
                   formats::as_bytes(project::note_file(*content, *note)), options.force);
  if (!written) return failure(written);
  return wrote(options.note);
}

Result<Reply> notes(const std::string& path) {
  const auto content = read_project(path);
  if (!content) return failure(content);
  std::string text;
  Json::Array list;
  for (const formats::Record* record : content->of_every_owner(Kind::note)) {
    const formats::Note& note = *formats::as<formats::Note>(record);
    const std::string& mission = content->find(note.owner)->name;
    const bool changed = content_has_changed(*content, note);
    text += fmt::format("{} {} at {}, {:.0f}, {:.0f}{}{}\n  {}: {}\n", formats::id_text(note.id),
                        mission, clock_text(note.time), to_metres(note.at.x), to_metres(note.at.z),
                        note.resolved ? ", resolved" : "",
                        changed ? "; the mission has changed since" : "", note.author, note.text);
    Json::Array answers;
    for (const formats::Answer& answer : note.answers) {
      text += fmt::format("  {}: {}\n", answer.author, answer.text);
      answers.emplace_back(Json::Object{{"author", answer.author}, {"text", answer.text}});
    }
    list.emplace_back(Json::Object{{"id", formats::id_text(note.id)},
                                   {"mission", mission},
                                   {"tick", note.time.raw},
                                   {"at", Json::Array{to_metres(note.at.x), to_metres(note.at.z)}},
                                   {"author", note.author},
                                   {"text", note.text},
                                   {"resolved", note.resolved},
                                   {"content_changed", changed},
                                   {"answers", answers}});
  }
  return Reply{text + fmt::format("{} note{}", list.size(), list.size() == 1 ? "" : "s"),
               json_text(Json::Object{{"notes", list}})};
}

}  // namespace sandtable::cli
