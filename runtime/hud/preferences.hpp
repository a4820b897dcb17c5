#pragma once

#include "formats/link/stage.hpp"
#include "runtime/hud/bindings.hpp"
#include "runtime/render/graphics.hpp"

namespace sandtable::runtime {

// What a player has chosen. None of it can change a match.
struct Preferences {
  static constexpr int smallest_interface = 75, largest_interface = 200, rarest_autosave = 15;

  std::string language;            // empty is the system's
  std::optional<Quality> quality;  // unset is what suits the machine
  int interface_scale = 100;       // per cent, as are the volumes
  int master_volume = 80, music_volume = 60, effects_volume = 100;
  int autosave_minutes = 3;  // of the match's time; zero is never
  bool full_screen = false, shapes = false, colour_blind = false;
  bool edge_scroll = true, swap_buttons = false;
  Bindings keys;

  // Squared, so that equal steps sound about equal.
  [[nodiscard]] float gain(int volume) const {
    const float share = static_cast<float>(master_volume * volume) / 10'000;
    return share * share;
  }

  bool operator==(const Preferences&) const = default;
};

[[nodiscard]] inline const Preferences& usual_preferences() {
  static const Preferences usual;
  return usual;
}

[[nodiscard]] inline Graphics graphics_of(const Preferences& preferences, Quality usual) {
  Graphics graphics = graphics_of(preferences.quality.value_or(usual));
  graphics.shapes = preferences.shapes;
  graphics.team_patterns = preferences.colour_blind;
  return graphics;
}

// Okabe and Ito's colours, which stay apart under each common kind of colour blindness.
inline constexpr auto safe_colours = std::to_array<formats::Colour>({{0, 114, 178},
                                                                     {230, 159, 0},
                                                                     {245, 245, 245},
                                                                     {204, 121, 167},
                                                                     {86, 180, 233},
                                                                     {240, 228, 66},
                                                                     {0, 158, 115},
                                                                     {213, 94, 0}});

[[nodiscard]] inline formats::Stage in_safe_colours(formats::Stage stage) {
  for (std::size_t team = 0; team < stage.teams.size(); ++team) {
    if (!stage.scenario->teams[team].neutral)
      stage.teams[team].colour = safe_colours[team % safe_colours.size()];
  }
  return stage;
}

}  // namespace sandtable::runtime
