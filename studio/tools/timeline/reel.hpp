#pragma once

#include "studio/tools/session.hpp"

// A cutscene's records as tracks of keys and clips.
namespace sandtable::studio {

enum class TrackKind : std::uint8_t { camera, actor, lines, sound, music, lights, effects, fades };

struct Clip {
  const Record* record = nullptr;
  sim::Ticks start, end;
  bool is_key = false;  // a moment, with no length to trim
  std::string label;
  int lane = 0;  // clips that overlap lie in lanes of their own
};

struct Track {
  TrackKind kind{};
  const formats::Actor* actor = nullptr;
  std::string title;
  std::vector<Clip> clips;  // in order of time
  int lanes = 1;
};

struct Reel {
  Reel() = default;
  Reel(Content given, RecordId cutscene);

  // Null if it is on no track.
  [[nodiscard]] const Clip* clip(RecordId id) const;

  Content content;
  const formats::Cutscene* scene = nullptr;  // without one there are no tracks
  sim::Ticks length;
  std::vector<Track> tracks;
};

[[nodiscard]] double to_seconds(sim::Ticks ticks);
[[nodiscard]] sim::Ticks to_ticks(double seconds);
// "1:05.25"
[[nodiscard]] std::string time_text(double seconds);

}  // namespace sandtable::studio
