#pragma once

#include "runtime/hud/hud.hpp"
#include "runtime/hud/theme.hpp"
#include "runtime/hud/wording.hpp"

// The HUD's panels that keep no state.
namespace sandtable::runtime {

inline constexpr float screen_margin = 10;
inline constexpr float clock_width = 236, clock_height = 40;
inline constexpr float works_width = 270;
inline constexpr float order_card_width = 216, order_card_height = 156;

[[nodiscard]] float objectives_width(const Viewpoint& view);

// These two return how far down the screen they reach.
float add_objectives(const Ui& ui, Game& game);
float add_treasury(const Ui& ui, Game& game);

void add_clock(const Ui& ui, Game& game);
void add_order_card(const Ui& ui, Game& game, Box box, Modifiers modifiers);
// One line that says what the game is waiting for, if anything.
void add_prompt(const Ui& ui, Game& game);

// The latest messages and changes of objective.
void add_messages(const Ui& ui, Game& game);

// It stands on the bottom of `room`.
void add_chat(const Ui& ui, const Game& game, Box room);

// Whose view is shown, and a replay's seek bar.
void add_watch_bar(const Ui& ui, Game& game, Box box);
void add_profile(const Ui& ui, const Game& game, const DrawProfile& drawn, double frame_ms);

// Dims the battlefield, and gives the box of a plate over it.
[[nodiscard]] Box dim_and_centre(const Viewpoint& view, float across, float height,
                                 float share_above);
void add_transcript(const Ui& ui, Game& game);
[[nodiscard]] Request add_outcome(const Ui& ui, Game& game, bool offers_leave, bool offers_next);

}  // namespace sandtable::runtime
