#pragma once

#include "formats/link/stage.hpp"
#include "formats/replay/replay.hpp"

// Commands name rules by index, and an edit may move those. A replay's legend says what each meant.
namespace sandtable::formats {

[[nodiscard]] Legend legend_of(const Stage& stage);

struct MappedCommands {
  std::vector<TimedCommand> commands;
  std::vector<std::pair<sim::Ticks, std::string>> dropped;  // and why
};

// The replay's commands in the stage's indices. A rule that was only renamed keeps its place.
[[nodiscard]] MappedCommands map_commands(const Replay& replay, const Stage& stage);

// For people: "Produce tank".
[[nodiscard]] std::string describe_command(const sim::Command& command, const Stage& stage);

}  // namespace sandtable::formats
