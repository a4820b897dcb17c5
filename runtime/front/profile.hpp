#pragma once

#include <filesystem>

#include "formats/mods/loading.hpp"
#include "formats/replay/replay.hpp"
#include "formats/story/campaign.hpp"
#include "runtime/hud/preferences.hpp"

namespace sandtable::runtime {

struct Campaign {
  sim::Difficulty difficulty = sim::Difficulty::normal;
  formats::Progress progress;
  bool operator==(const Campaign&) const = default;
};

// Who the player is in network games.
struct Identity {
  std::string name, last_address;
  std::string secret;  // takes a seat back after a drop
};

// A player's files. Settings are shared by all games, and the rest is each game's own. Every write
// is atomic, and moves a damaged file aside rather than replace it.
class Profile {
 public:
  Profile(const std::filesystem::path& folder, std::string_view game);

  // With no file, these three give the defaults.
  [[nodiscard]] Result<Preferences> preferences() const;
  [[nodiscard]] Result<Campaign> campaign() const;
  [[nodiscard]] Result<Identity> identity() const;
  [[nodiscard]] Result<> keep(const Identity& person) const;
  [[nodiscard]] Result<> keep(const Preferences& chosen) const;
  [[nodiscard]] Result<> keep(const Campaign& state) const;

  // Those that the player has turned on or off, by id.
  [[nodiscard]] Result<std::map<std::string, bool>> switched_mods() const;
  [[nodiscard]] Result<> keep(const std::map<std::string, bool>& switched) const;
  [[nodiscard]] std::filesystem::path mods_folder() const { return game_ / "mods"; }
  // Adds both of these.
  [[nodiscard]] formats::ModChoices with_mods(formats::ModChoices choices) const;

  [[nodiscard]] std::filesystem::path save_file(std::string_view slot) const;
  [[nodiscard]] Result<> keep_save(std::string_view slot, ByteView save) const;
  // The newest save, unless the campaign has moved on since.
  [[nodiscard]] std::optional<std::filesystem::path> unfinished() const;

  // A new name, from the time.
  [[nodiscard]] std::filesystem::path next_replay_file() const;

  // Newest first.
  [[nodiscard]] std::vector<std::filesystem::path> saves() const;
  [[nodiscard]] std::vector<std::filesystem::path> replays() const;

 private:
  std::filesystem::path settings_, game_;
};

// What its profile goes by. A mod does not change it.
[[nodiscard]] std::string name_of_game(const formats::Pack& unmodded, const std::string& untitled);

// Makes its folder if need be.
[[nodiscard]] Result<> write_replay(const std::filesystem::path& file,
                                    const formats::Replay& replay);
// When it was written, in local time: "2027-01-04 15:20".
[[nodiscard]] std::string date_of(const std::filesystem::path& file);

}  // namespace sandtable::runtime
