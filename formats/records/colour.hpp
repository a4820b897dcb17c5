#pragma once

#include <cstdint>

namespace sandtable::formats {

struct Colour {
  std::uint8_t red = 0, green = 0, blue = 0;  // sRGB
  bool operator==(const Colour&) const = default;
};

// The fine detail that the ground shader gives a surface.
enum class Texture : std::uint8_t { grass, soil, sand, snow, rock, paving, crop, water, lava };

enum class Style : std::uint8_t { plain, cel };

// What a weapon is seen to fire, and an ability to do. `automatic` goes by their figures.
enum class Round : std::uint8_t {
  automatic,
  blow,
  arrow,
  stone,
  bullet,
  shell,
  lobbed_shell,
  missile,
  rockets,
  flak,
  arc
};
enum class AbilityEffect : std::uint8_t { automatic, blast, beam, nuke, storm };

// The scale, rhythm and instruments of generated music.
enum class Idiom : std::uint8_t { march, pentatonic, electronic, pastoral, lyre, drums };

struct Theme {
  Idiom idiom = Idiom::march;
  std::int32_t tune = 0;  // each number is another melody
};

// How a camera or an actor travels from one key to the next.
enum class Easing : std::uint8_t { smooth, linear, ease_in, ease_out };

enum class SceneEffect : std::uint8_t { explosion, smoke, fire, sparks, dust, flash, nuke };

}  // namespace sandtable::formats
