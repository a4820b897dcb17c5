#include "runtime/player/launch.hpp"

#include <unistd.h>

#include <CLI/CLI.hpp>

#include "formats/archive/archive.hpp"
#include "formats/base/version.hpp"

namespace sandtable::runtime {
namespace {

Result<> check_record(const std::filesystem::path& file) {
  std::error_code error;
  if (std::filesystem::exists(file, error) &&
      !formats::is_archive(file, formats::ArchiveKind::replay)) {
    return fail("{}: it is not a replay, so it will not be replaced", file.string());
  }
  const std::filesystem::path folder = std::filesystem::absolute(file, error).parent_path();
  if (!std::filesystem::is_directory(folder, error) || access(folder.c_str(), W_OK) != 0) {
    return fail("{}: its folder is missing or cannot be written to", file.string());
  }
  return {};
}

}  // namespace

std::variant<Launch, int> parse_command_line(int count, char** words) {
  Launch launch;
  std::string pack, record;
  CLI::App parser("Plays a game made with Sandtable.", "sandtable-player");
  parser.set_version_flag("--version", std::string(formats::product_version()));
  parser.add_option("PACK", pack, "The game; without it, a dialog asks for one");
  parser.add_option("--mission", launch.mission, "The mission to start; by default the first");
  parser.add_option("--seed", launch.seed, "The random seed")
      ->capture_default_str()
      ->check(CLI::NonNegativeNumber);
  parser
      .add_option("--threads", launch.threads, "Simulation threads; by default one for each core")
      ->check(CLI::Range(1, 256));
  parser.add_option("--record", record, "Writes the replay here at the outcome, or on leaving");
  parser.add_flag("--full-screen", launch.full_screen, "Fills the screen; F11 switches");
  try {
    parser.parse(count, words);
  } catch (const CLI::ParseError& error) {
    return parser.exit(error) == 0 ? 0 : exit_bad_input;
  }
  launch.pack = pack;
  launch.record = record;
  return launch;
}

const formats::MissionEntry* Playbill::next() const {
  const auto present = std::ranges::find(missions, stage->mission, &formats::MissionEntry::name);
  const bool goes_on = missions.end() - present > 1 && present[1].mode == formats::Mode::campaign;
  return goes_on ? &present[1] : nullptr;
}

Result<Playbill> open_playbill(const Launch& launch) {
  Result<formats::Pack> pack = formats::read_pack(launch.pack);
  if (!pack) return failure(pack);
  std::vector<formats::MissionEntry> missions = formats::list_missions(*pack);
  if (missions.empty()) return fail("{}: the pack has no missions", launch.pack.string());
  const auto stage =
      formats::link_mission(*pack, launch.mission.empty() ? missions[0].name : launch.mission);
  if (!stage) return failure(launch.pack.string(), stage);
  if (!launch.record.empty()) {
    if (const Result<> usable = check_record(launch.record); !usable) return failure(usable);
  }
  return Playbill{*std::move(pack), std::move(missions), *stage};
}

}  // namespace sandtable::runtime
