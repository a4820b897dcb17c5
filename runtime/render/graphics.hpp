#pragma once

#include <cstddef>
#include <cstdint>

namespace sandtable::runtime {

enum class Quality : std::uint8_t { low, medium, high };

// How the picture is drawn. None of it can change a match.
struct Graphics {
  // Texels a side. With a map, models shade each other and lamps light every pixel; with zero,
  // shadows are pressed flat on the ground and lamps light models' corners.
  int shadow_map = 0;
  bool anti_aliasing = false;
  bool bloom = false;            // and tone mapping
  int detailed_models = 700;     // a larger crowd is drawn coarser, and turns to shapes sooner
  bool polishes_stills = false;  // a picture that stays on the screen is drawn again more finely

  bool shapes = false;         // every unit is drawn as its shape, however near
  bool team_patterns = false;  // each team's units have a ring pattern, so colour is not needed

  bool operator==(const Graphics&) const = default;
};

[[nodiscard]] constexpr Graphics graphics_of(Quality quality) {
  if (quality == Quality::low) return {.polishes_stills = true};
  if (quality == Quality::medium)
    return {.shadow_map = 2048, .anti_aliasing = true, .detailed_models = 4000};
  return {.shadow_map = 3072, .anti_aliasing = true, .bloom = true, .detailed_models = 12'000};
}

// The lowest under software OpenGL, and otherwise the highest. It needs a current context.
[[nodiscard]] Quality usual_quality();

// What one picture took. Times are milliseconds on the drawing thread.
struct DrawProfile {
  int calls = 0;
  std::size_t triangles = 0, models = 0, sprites = 0;
  double ground_ms = 0;  // choosing tiles, and baking any that are new
  double fog_ms = 0;     // softening and uploading it, if it changed
  double gather_ms = 0;  // placing scenery, units and effects
  double driver_ms = 0;  // inside OpenGL, which in software includes much of the drawing

  [[nodiscard]] double own_ms() const { return ground_ms + fog_ms + gather_ms; }
};

}  // namespace sandtable::runtime
