#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runtime/match/run.hpp"

namespace sandtable::runtime {

// What the people in a network match are told.
struct Bulletin {
  struct Line {
    std::string speaker;  // empty for news of the match itself
    std::string text;
    bool fresh = false;
  };

  std::vector<Line> lines;  // oldest first
  std::string holdup;       // why the match stands still, if it does
  bool paused = false;
  int delay_ms = 0;  // from giving an order to its taking effect
};

[[nodiscard]] inline std::string written(const Bulletin::Line& line) {
  return line.speaker.empty() ? line.text : line.speaker + ": " + line.text;
}

// Whose order or directive it is. No player may give any other command.
[[nodiscard]] inline std::optional<sim::TeamIndex> team_asking(const sim::Command& command) {
  if (const auto* order = std::get_if<sim::Order>(&command)) return order->team;
  if (const auto* directive = std::get_if<sim::Directive>(&command)) return directive->team;
  return std::nullopt;
}

// What keeps a run in step with its copies on other machines. Any thread may call any member.
class Lockstep {
 public:
  enum class Role : std::uint8_t {
    author,  // of a Play that reviewers watch, which stays the author's to pause, wind and restart
    host,
    player,
    spectator,
  };

  // How things stand on this machine.
  struct Local {
    bool held = false;                   // it cannot go on, as during a cutscene
    bool over = false;                   // it has reached its outcome
    bool jumped = false;                 // the run is new, or has been wound, since the last call
    double speed = 1;                    // only the host's counts
    std::vector<sim::Command> commands;  // given since the last call
  };
  struct Turn {
    std::optional<Run::Bookmark> restore;  // if there is one, go to it and run no tick
    std::vector<sim::Command> commands;
    std::optional<double> speed;  // the host's, on another machine
  };

  virtual ~Lockstep() = default;

  // Call every few milliseconds, held or not, and again at once after each turn.
  [[nodiscard]] virtual std::optional<Turn> next(const Run& run, Local local) = 0;
  // Call once a turn's tick has been run.
  virtual void stepped(const Run& run) = 0;

  [[nodiscard]] virtual Role role() const = 0;
  [[nodiscard]] virtual Bulletin bulletin() const = 0;
  virtual void say(std::string_view text, bool to_allies) = 0;
  // For everyone.
  virtual void set_paused(bool paused) = 0;
};

}  // namespace sandtable::runtime
