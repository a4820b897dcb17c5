#pragma once

#include "runtime/hud/game.hpp"

// All that the player can make, research, use or trade just now, as plain lists.
namespace sandtable::runtime {

enum class Page : std::uint8_t {
  produce,
  build,
  research,
  abilities,
  market,
  licences,
  arena,
  drop
};

struct Option {
  std::string title;
  std::string note;  // beside the title: the price, in brief
  std::string help;
  std::string obstacle;  // why it is off; empty if it is on
  std::function<void()> run;
  std::optional<std::pair<sim::TypeIndex, sim::TeamIndex>> portrait;
  bool lit = false;
};

[[nodiscard]] const char* title_of(Page page);
// Those of the selected makers first, and then the team's. A game has only those that its rules
// use.
[[nodiscard]] std::vector<Page> pages_of(Game& game);
[[nodiscard]] std::vector<Option> options_on(Page page, Game& game);

}  // namespace sandtable::runtime
