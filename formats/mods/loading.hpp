#pragma once

#include <map>

#include "formats/mods/inheritance.hpp"

// Finding a game's mods, and laying them over it.
namespace sandtable::formats {

struct ModChoices {
  std::vector<std::filesystem::path> folders;  // those that are missing hold no mods
  std::vector<std::filesystem::path> files;    // these are on, even if they say `disabled`
  std::map<std::string, bool> switched;        // by id: on or off, whatever the manifest says
  std::vector<std::string> excluded;           // ids; these are off whatever else is said
  bool excludes_all = false;

  // Takes the value of --exclude-mods: ids with commas between them, or nothing for all.
  void exclude(std::string_view ids);
};

// Where a pack's mods are looked for: game.mods beside game.pack.
[[nodiscard]] std::filesystem::path mods_folder_of(const std::filesystem::path& pack);

struct FoundMod {
  std::filesystem::path file;
  Mod manifest;  // of a file that cannot be read, only the file's name
  bool on = false, excluded = false;
  std::string fault;                   // why it is left out although it is on
  std::vector<std::string> conflicts;  // where it overrules mods that it does not need
};

struct ModdedGame {
  Pack pack;
  std::vector<FoundMod> mods;  // in the order in which they load
};

// A mod that cannot be used is left out whole, and so are those that need it.
[[nodiscard]] ModdedGame load_mods(const Pack& game, const ModChoices& choices);

// Empty if two lists of Stage::mods agree; otherwise it names both.
[[nodiscard]] std::string mods_difference(const std::vector<std::string>& recorded,
                                          const std::vector<std::string>& present);

}  // namespace sandtable::formats
