#pragma once

#include <filesystem>

#include "formats/link/link.hpp"
#include "runtime/match/match.hpp"

// A save holds its own mission, so it loads whatever has since become of the game.
namespace sandtable::runtime {

// A mission that is ready to be played and saved.
struct Playable {
  formats::RecordId mission{};
  std::shared_ptr<const formats::Stage> stage;
  formats::Pack source;
  std::shared_ptr<const Bytes> cut;  // `source` less the other missions, encoded by the first save
};
[[nodiscard]] Result<Playable> make_playable(const formats::Pack& pack, std::string_view mission,
                                             const formats::Setup& setup);

// The language record that suits the spoken language; empty if the game has none.
[[nodiscard]] std::string language_for(const formats::Content& content);

// Its `cut`, which it makes if need be.
[[nodiscard]] const Bytes& own_pack(Playable& playable);

[[nodiscard]] Bytes encode_save(Playable& playable, const SavedMatch& match);

struct SaveLabel {
  std::string title;
  sim::Ticks tick;
};
struct LoadedSave {
  Playable playable;
  std::shared_ptr<const SavedMatch> match;
};
// Errors name the file.
[[nodiscard]] Result<SaveLabel> read_save_label(const std::filesystem::path& file);
[[nodiscard]] Result<LoadedSave> read_save(const std::filesystem::path& file);

}  // namespace sandtable::runtime
