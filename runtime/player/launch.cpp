#include "runtime/player/launch.hpp"

#include <CLI/CLI.hpp>

#include "formats/archive/archive.hpp"
#include "formats/base/platform.hpp"
#include "formats/base/version.hpp"
#include "formats/mods/options.hpp"
#include "runtime/front/profile.hpp"

namespace sandtable::runtime {
namespace {

Result<> check_record(const std::filesystem::path& file) {
  std::error_code error;
  if (std::filesystem::exists(file, error) &&
      !formats::is_archive(file, formats::ArchiveKind::replay)) {
    return fail("{}: it is not a replay, so it will not be replaced", file.string());
  }
  const std::filesystem::path folder = std::filesystem::absolute(file, error).parent_path();
  if (!std::filesystem::is_directory(folder, error) || !formats::is_writable(folder)) {
    return fail("{}: its folder is missing or cannot be written to", file.string());
  }
  return {};
}

}  // namespace

std::variant<Launch, int> parse_command_line(int count, char** words) {
  Launch launch;
  std::string pack, record, profile;
  CLI::App parser("Plays a game made with Sandtable.", "sandtable-player");
  parser.set_version_flag("--version", std::string(formats::product_version()));
  parser.add_option("PACK", pack, "The game; without it, the installed ones are offered");
  parser.add_option("--mission", launch.mission, "A mission to start at once, with no menu");
  parser.add_option("--join", launch.join, "Joins the network game, or the author's Play, there")
      ->option_text("HOST[:PORT]")
      ->excludes("--mission");
  parser
      .add_option("--bind", launch.bind, "Where to listen if you host; by default on every address")
      ->option_text("HOST[:PORT]");
  parser.add_option("--seed", launch.seed, "The random seed")->check(CLI::NonNegativeNumber);
  parser
      .add_option("--threads", launch.threads, "Simulation threads; by default one for each core")
      ->check(CLI::Range(1, 256));
  parser.add_option("--record", record, "Writes the replay here at the outcome, or on leaving");
  parser.add_flag("--full-screen", launch.full_screen, "Fills the screen; F11 switches");
  parser.add_option("--profile", profile, "The folder for settings, saves and replays");
  parser.add_flag("--selftest", launch.selftest,
                  "Plays, draws, saves and replays with no window, and reports");
  formats::add_mod_options(parser, launch.mods);
  try {
    parser.parse(count, words);
  } catch (const CLI::ParseError& error) {
    return parser.exit(error) == 0 ? 0 : exit_bad_input;
  }
  launch.pack = pack;
  launch.record = record;
  launch.profile = profile.empty() ? formats::user_data_folder() : std::filesystem::path(profile);
  return launch;
}

formats::ModChoices mods_of(const Launch& launch) {
  formats::ModChoices choices = launch.mods;
  choices.folders.push_back(formats::mods_folder_of(launch.pack));
  return choices;
}

formats::Pack with_mods(const Launch& launch, const formats::Pack& pack) {
  const Profile profile(launch.profile, name_of_game(pack, launch.pack.stem().string()));
  return load_mods(pack, profile.with_mods(mods_of(launch))).pack;
}

Result<formats::Pack> open_pack(const Launch& launch) {
  Result<formats::Pack> pack = formats::read_pack(launch.pack);
  if (!pack) return failure(pack);
  if (formats::list_missions(*pack).empty())
    return fail("{}: the pack has no missions", launch.pack.string());
  if (!launch.mission.empty()) {
    const auto stage = formats::link_mission(with_mods(launch, *pack), launch.mission);
    if (!stage) return failure(launch.pack.string(), stage);
  }
  if (!launch.record.empty()) {
    if (const Result<> usable = check_record(launch.record); !usable) return failure(usable);
  }
  return pack;
}

}  // namespace sandtable::runtime
