#include "formats/base/files.hpp"
#include "formats/records/value_text.hpp"
#include "project/merge/diff.hpp"
#include "project/merge/linked_folder.hpp"
#include "project/merge/merge_file.hpp"
#include "project/text/json.hpp"
#include "project/text/text_folder.hpp"
#include "studio/cli/commands.hpp"
#include "studio/cli/console.hpp"
#include "studio/cli/files.hpp"

namespace sandtable::cli {
namespace {

namespace fs = std::filesystem;
using formats::Content;
using project::Json;

Reply conflicts_reply(const std::vector<std::string>& conflicts, bool settled,
                      const std::string& done) {
  Reply reply{.faulty = !conflicts.empty() && !settled};
  for (const std::string& conflict : conflicts)
    reply.text += (settled ? "settled: " : "conflict: ") + conflict + '\n';
  reply.text += done;
  reply.json = json_text(Json::Object{
      {"conflicts", Json::Array(conflicts.begin(), conflicts.end())}, {"settled", !reply.faulty}});
  return reply;
}

Reply conflicts_reply(const std::vector<project::Conflict>& conflicts, bool settled,
                      const std::string& done) {
  std::vector<std::string> lines;
  lines.reserve(conflicts.size());
  for (const project::Conflict& conflict : conflicts) lines.push_back(to_text(conflict));
  return conflicts_reply(lines, settled, done);
}

project::Choices choices_for(const project::Merged& merged, const std::string& take) {
  return take.empty() ? project::Choices{}
                      : project::Choices::all(merged.conflicts, take == "theirs");
}

Result<> draw_change(const Content& before, const Content& after, const DiffOptions& options) {
  formats::RecordId map{};
  if (!options.map.empty()) {
    const auto named = look_up(after, formats::Kind::map, options.map);
    if (!named) return failure("--map", named);
    map = (*named)->id;
  }
  for (const project::Difference& line : project::describe_differences(before, after)) {
    if (map == formats::RecordId::none && line.text.starts_with("terrain of")) map = line.record;
  }
  if (map == formats::RecordId::none) return fail("--picture: no map's terrain differs");
  const auto image = project::draw_terrain_change(before, after, map);
  if (!image) return failure("--picture", image);
  return write_output(options.picture, Output::picture, encode_png(*image), options.force);
}

Result<Reply> merge_one_file(const MergeOptions& options) {
  std::vector<std::string> texts;
  for (const std::string* path : {&options.base, &options.ours, &options.theirs}) {
    auto text = read_script(*path);
    if (!text) return failure(text);
    texts.push_back(std::move(*text));
  }
  const auto merged = project::merge_file(options.path, texts[0], texts[1], texts[2]);
  if (!merged) return failure(options.path, merged);
  const auto written = formats::write_file(options.ours, formats::as_bytes(merged->text));
  if (!written) return failure(written);
  return conflicts_reply(merged->conflicts, false, "Merged " + options.path);
}

Result<> replace_content(const std::string& path, const Content& before, const Content& after) {
  if (project::is_text_folder(path)) return project::write_text_folder(after, path);
  auto opened = open_project(path);
  if (!opened) return failure(opened);
  return project::done(opened->apply(project::prepared_edit("Merge", before, after)));
}

}  // namespace

Result<Reply> diff(const DiffOptions& options) {
  const Progress progress("diff");
  const auto before = read_project(options.before);
  const auto after = before ? read_project(options.after) : before;
  if (!after) return failure(after);
  Reply reply;
  Json::Array list;
  std::string owner;
  for (const project::Difference& line : project::describe_differences(*before, *after)) {
    const auto kind = static_cast<std::size_t>(line.kind);
    if (std::exchange(owner, line.owner) != line.owner) reply.text += line.owner + '\n';
    reply.text += fmt::format("{}{} {}\n", owner.empty() ? "" : "  ", "+-~"[kind], line.text);
    list.emplace_back(Json::Object{{"change", std::array{"added", "removed", "changed"}.at(kind)},
                                   {"id", formats::id_text(line.record)},
                                   {"owner", line.owner},
                                   {"text", line.text}});
  }
  reply.text += list.empty()
                    ? "No differences"
                    : fmt::format("{} difference{}", list.size(), list.size() == 1 ? "" : "s");
  reply.json = json_text(Json::Object{{"differences", list}});
  const auto drawn = options.picture.empty() ? Result<>{} : draw_change(*before, *after, options);
  return drawn ? Result<Reply>(reply) : failure(drawn);
}

Result<Reply> merge(const MergeOptions& options) {
  const Progress progress("merge");
  const fs::path extension = fs::path(options.path).extension();
  if (extension == ".jsonl" || extension == ".tile") return merge_one_file(options);
  // Git gives an empty base for a file that both branches added.
  std::error_code error;
  const bool no_base =
      fs::is_regular_file(options.base, error) && fs::is_empty(options.base, error);
  const auto base = no_base ? Content{} : read_project(options.base);
  const auto ours = base ? read_project(options.ours) : base;
  const auto theirs = ours ? read_project(options.theirs) : ours;
  if (!theirs) return failure(theirs);
  auto merged = project::merge(*base, *ours, *theirs);
  if (merged && !options.take.empty())
    merged = project::merge(*base, *ours, *theirs, choices_for(*merged, options.take));
  if (!merged) return failure(merged);
  if (const auto written = replace_content(options.ours, *ours, merged->content); !written)
    return failure(written);
  return conflicts_reply(merged->conflicts, !options.take.empty(), "Merged into " + options.ours);
}

Result<Reply> sync(const SyncOptions& options) {
  const Progress progress("sync");
  auto opened = open_project(options.project);
  if (!opened) return failure(opened);
  const auto linked = options.link.empty() ? Result<>{} : link_folder(*opened, options.link);
  if (!linked) return failure(linked);
  const fs::path folder = linked_folder(*opened);
  if (folder.empty())
    return fail("{}: it is not linked to a text folder; give --link", options.project);
  const auto pull = project::look_for_pull(options.project, folder);
  if (!pull) return failure(pull);
  const auto merged = *pull ? (*pull)->merged_into(opened->content()) : project::Merged{};
  if (!merged) return failure(merged);
  if (!merged->conflicts.empty() && options.take.empty())
    return conflicts_reply(
        merged->conflicts, false,
        "Nothing was changed. Settle these in the studio, or give --take ours or theirs");
  auto synced = *pull ? project::done(take_in(*opened, **pull, choices_for(*merged, options.take)))
                      : Result<>{};
  if (synced) synced = push(*opened);
  if (!synced) return failure(synced);
  return conflicts_reply(merged->conflicts, true, "In step with " + folder.string());
}

}  // namespace sandtable::cli
