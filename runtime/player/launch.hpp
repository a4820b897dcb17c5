#pragma once

#include <filesystem>
#include <variant>

#include "formats/link/link.hpp"

namespace sandtable::runtime {

inline constexpr int exit_bad_input = 2;

// What the command line asks the player to do.
struct Launch {
  std::filesystem::path pack;  // empty if the player is to be asked for one
  std::string mission;         // empty for the first
  std::uint64_t seed = 1;
  int threads = 0;
  std::filesystem::path record;
  bool full_screen = false;
};

// Or else the exit status, once the help, the version or what is wrong has been printed.
[[nodiscard]] std::variant<Launch, int> parse_command_line(int count, char** words);

// A pack, opened at one of its missions.
struct Playbill {
  formats::Pack pack;
  std::vector<formats::MissionEntry> missions;
  std::shared_ptr<const formats::Stage> stage;

  // The campaign's mission after the one on the stage, or null.
  [[nodiscard]] const formats::MissionEntry* next() const;
};

// Also makes sure that the replay can be kept, before anyone has played for it.
[[nodiscard]] Result<Playbill> open_playbill(const Launch& launch);

}  // namespace sandtable::runtime
