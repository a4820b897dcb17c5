#pragma once

#include <filesystem>
#include <variant>

#include "formats/link/link.hpp"
#include "formats/mods/loading.hpp"

namespace sandtable::runtime {

inline constexpr int exit_bad_input = 2;

// What the command line asks the player to do.
struct Launch {
  std::filesystem::path pack;  // empty if the player is to be asked for one
  std::string mission;         // empty for the menu
  std::string join, bind;      // addresses
  std::optional<std::uint64_t> seed;
  int threads = 0;
  std::filesystem::path record, profile;
  formats::ModChoices mods;
  bool full_screen = false, selftest = false;
};

// Or else the exit status, once the help, the version or what is wrong has been printed.
[[nodiscard]] std::variant<Launch, int> parse_command_line(int count, char** words);

// With the folder of mods that goes with its pack.
[[nodiscard]] formats::ModChoices mods_of(const Launch& launch);
// The game as it will be played.
[[nodiscard]] formats::Pack with_mods(const Launch& launch, const formats::Pack& pack);

// Also makes sure that the mission is there and that the replay can be kept, before anyone has
// played for it.
[[nodiscard]] Result<formats::Pack> open_pack(const Launch& launch);

}  // namespace sandtable::runtime
