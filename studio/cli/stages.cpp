#include "studio/cli/stages.hpp"

#include "formats/archive/archive.hpp"
#include "formats/records/value_text.hpp"
#include "studio/cli/files.hpp"

namespace sandtable::cli {

using formats::Kind;

Result<formats::Setup> setup_of(const MatchOptions& options) {
  const auto difficulty =
      formats::choose(describe(Kind::node).field("difficulty")->choices, options.difficulty);
  if (!difficulty) return failure("--difficulty", difficulty);
  formats::Setup setup{options.language, static_cast<sim::Difficulty>(*difficulty)};
  if (options.map_seed >= 0) setup.map_seed = options.map_seed;
  return setup;
}

Result<StagePtr> read_stage(const std::string& path, const std::string& name,
                            const Result<formats::Setup>& setup, Kind kind) {
  if (!setup) return failure(setup);
  const auto pack = formats::read_pack(path);
  if (!pack) return failure(pack);
  const std::vector<const formats::Record*> all = pack->content.listed(kind);
  if (all.empty() && name.empty()) return fail("{}: it has no missions", path);
  const auto record = name.empty() ? all.front() : look_up(pack->content, kind, name);
  if (!record) return failure(path, record);
  auto stage = link_stage(pack->content, (*record)->id, nullptr, *setup);
  if (!stage) return failure(path, stage);
  return std::make_shared<const formats::Stage>(std::move(*stage));
}

Result<formats::Content> read_content(const std::string& path) {
  return formats::is_archive(path, formats::ArchiveKind::pack)
             ? formats::read_pack(path).map([](const auto& pack) { return pack.content; })
             : read_project(path);
}

}  // namespace sandtable::cli
