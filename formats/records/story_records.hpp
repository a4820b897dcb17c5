#pragma once

#include <optional>
#include <string>

#include "formats/records/colour.hpp"
#include "formats/records/record.hpp"
#include "sim/math/units.hpp"

// Chapters, cutscenes and translations.
namespace sandtable::formats {

struct Chapter : RecordOf<Kind::chapter> {
  std::string title, text;
  std::int32_t position = 0;
};

// It plays on `set` if it has one, and otherwise on `mission`'s battlefield. Its keys, lines and
// cues are records that it owns, in order of `time`. Their places are from the set's origin or the
// map's corner, and their heights from the set's origin or the ground below.
struct Cutscene : RecordOf<Kind::cutscene> {
  std::string title;
  RecordId set{}, mission{};
  std::optional<sim::Ticks> length;  // unset, it lasts until its last key, line or cue ends
};

// The mission on whose ground it plays; none on a set.
constexpr RecordId battlefield_of(const Cutscene& cutscene) {
  return cutscene.set == RecordId::none ? cutscene.mission : RecordId::none;
}

// One of the cast. Without a model or keys it is a voice off.
struct Actor : RecordOf<Kind::actor> {  // of a cutscene
  std::string title;
  RecordId model{}, portrait{};  // both models
  std::optional<Colour> colour;
};

struct CameraKey : RecordOf<Kind::camera_key> {  // of a cutscene
  sim::Ticks time;
  sim::Point eye;
  sim::Length eye_height{1700};
  sim::Point target;
  sim::Length target_height;
  std::int32_t field_of_view = 40;  // degrees, top to bottom
  Easing easing = Easing::smooth;   // of the move that ends here
  bool cut = false;                 // the view holds the key before, and jumps here
};

struct ActorKey : RecordOf<Kind::actor_key> {  // of a cutscene
  sim::Ticks time;
  RecordId actor{};
  sim::Point at;
  sim::Length height;
  sim::Angle facing;
  std::string clip;  // from here on; empty is its idle clip
  Easing easing = Easing::linear;
  bool visible = true;
};

struct Line : RecordOf<Kind::line> {  // of a cutscene
  sim::Ticks time;
  std::optional<sim::Ticks> duration;  // unset, long enough to read and to hear
  RecordId speaker{};                  // an actor; none is a caption
  std::string text;
  RecordId voice{};
};

enum class CueKind : std::uint8_t { sound, music, light, effect, fade_in, fade_out };

struct Cue : RecordOf<Kind::cue> {  // of a cutscene
  CueKind type = CueKind::sound;
  sim::Ticks time;
  sim::Ticks duration;  // of a sound, music or light, zero is to its own or the scene's end
  RecordId sound{};
  std::string built_in;
  sim::Permille strength = sim::unchanged;  // volume, brightness or size
  Colour colour;
  sim::Point at;
  sim::Length height;
  sim::Length radius = sim::metres(10);
  SceneEffect effect = SceneEffect::explosion;
};

// Its name is its code, such as "de" or "pt_BR".
struct Language : RecordOf<Kind::language> {
  std::string title;  // in that language
};

struct Translation : RecordOf<Kind::translation> {  // of a language
  RecordId of{};                                    // a record of any kind
  std::string field;                                // "text", or for a list's column "teams.title"
  std::string source;  // what it was made from; it is stale once the record says otherwise
  std::string text;
  RecordId voice{};
};

}  // namespace sandtable::formats
