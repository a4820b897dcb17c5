#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "formats/records/colour.hpp"

namespace sandtable::formats {

using ModelIndex = std::uint32_t;  // these three index a Stage's lists
using SoundIndex = std::uint32_t;
using SceneIndex = std::uint32_t;

// An imported sound, or else the name of one that the player synthesises, or else silence.
struct Audio {
  std::optional<SoundIndex> sound;
  std::string built_in;
  [[nodiscard]] bool empty() const { return !sound && built_in.empty(); }
};

// A cutscene, linked. It is in metres, seconds and degrees; every list is in order of time, and
// each `id` is that of a record.
struct Screenplay {
  struct Place {
    float x = 0, y = 0, z = 0;  // east, up from height zero, south
  };
  struct Camera {
    std::uint64_t id = 0;
    float time = 0;
    Place eye, target;
    float field_of_view = 40;        // top to bottom
    Easing easing = Easing::smooth;  // of the move that ends here
    bool cut = false;                // the view holds the key before, and jumps here
  };
  struct Mark {
    std::uint64_t id = 0;
    float time = 0;
    Place at;
    float height = 0;  // how much of `at.y` is above the ground
    float facing = 0;  // a compass bearing
    std::string clip;  // from here on; empty is the idle clip
    Easing easing = Easing::linear;
    bool visible = true;
  };
  struct Part {
    std::uint64_t id = 0;
    std::string name, title;  // the title is for players, and never empty
    std::optional<ModelIndex> model, portrait;
    std::optional<Colour> colour;  // of its team material, and its name in subtitles
    std::vector<Mark> marks;       // with none it is not shown
  };
  struct Speech {
    std::uint64_t id = 0;
    float time = 0, duration = 0;
    std::optional<std::size_t> speaker;  // in `cast`
    std::string text;
    std::optional<SoundIndex> voice;
  };
  struct Track {
    std::uint64_t id = 0;
    float time = 0, duration = 0;  // never past the scene's end
    Audio audio;
    float volume = 1;
  };
  struct Light {
    std::uint64_t id = 0;
    float time = 0, duration = 0;
    Place at;
    Colour colour;
    float brightness = 1, radius = 10;
  };
  struct Effect {
    std::uint64_t id = 0;
    float time = 0, duration = 0;
    SceneEffect kind{};
    Place at;
    float radius = 10;
  };
  // A fade out ends in `colour`, which stays until the next fade; a fade in starts from it.
  struct Fade {
    std::uint64_t id = 0;
    float time = 0, duration = 0;
    bool out = false;
    Colour colour;
  };

  std::uint64_t id = 0;
  std::string name, title;
  std::optional<ModelIndex> set;  // without one it plays on the battlefield
  float length = 0;
  std::vector<Camera> cameras;
  std::vector<Part> cast;  // by name
  std::vector<Speech> lines;
  std::vector<Track> sounds, music;
  std::vector<Light> lights;
  std::vector<Effect> effects;
  std::vector<Fade> fades;
};

}  // namespace sandtable::formats
