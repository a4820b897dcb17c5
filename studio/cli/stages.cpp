#include "studio/cli/stages.hpp"

#include "formats/archive/archive.hpp"
#include "formats/records/value_text.hpp"
#include "studio/cli/console.hpp"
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

Result<formats::Pack> read_game(const MatchOptions& options) {
  const Result<formats::Pack> pack = formats::read_pack(options.pack);
  if (!pack) return failure(pack);
  formats::ModChoices choices = options.mods;
  choices.folders.push_back(formats::mods_folder_of(options.pack));
  formats::ModdedGame game = load_mods(*pack, choices);
  for (const formats::FoundMod& mod : game.mods) {
    if (mod.on && !mod.fault.empty()) return fail("{}", mod.fault);
    for (const std::string& conflict : mod.conflicts) tell("note: " + conflict);
  }
  return std::move(game.pack);
}

Result<StagePtr> read_stage(const MatchOptions& options, const std::string& name,
                            const Result<formats::Setup>& setup, Kind kind) {
  if (!setup) return failure(setup);
  const auto pack = read_game(options);
  if (!pack) return failure(pack);
  return stage_in(*pack, options.pack, name, *setup, kind);
}

Result<StagePtr> stage_in(const formats::Pack& pack, const std::string& path,
                          const std::string& name, const formats::Setup& setup, Kind kind) {
  const std::vector<const formats::Record*> all = pack.content.listed(kind);
  if (all.empty() && name.empty()) return fail("{}: it has no missions", path);
  const auto record = name.empty() ? all.front() : look_up(pack.content, kind, name);
  if (!record) return failure(path, record);
  auto stage = link_stage(pack.content, (*record)->id, nullptr, setup);
  if (!stage) return failure(path, stage);
  return std::make_shared<const formats::Stage>(std::move(*stage));
}

Result<formats::Content> read_content(const MatchOptions& options) {
  return formats::is_archive(options.pack, formats::ArchiveKind::pack)
             ? read_game(options).map([](const auto& pack) { return pack.content; })
             : read_project(options.pack);
}

}  // namespace sandtable::cli
