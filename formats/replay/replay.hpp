#pragma once

#include <string>
#include <vector>

#include "formats/base/bytes.hpp"
#include "formats/base/result.hpp"
#include "formats/link/setup.hpp"
#include "sim/orders/command.hpp"

namespace sandtable::formats {

struct TimedCommand {
  sim::Ticks tick;  // how many ticks had run when it was given
  sim::Command command;
  bool operator==(const TimedCommand&) const = default;
};

struct Checkpoint {
  sim::Ticks tick;
  std::uint64_t hash = 0;  // of the state after that many ticks
  bool operator==(const Checkpoint&) const = default;
};

// The names at each index: of unit types, technologies, abilities, resources and surfaces.
using Legend = std::array<std::vector<std::string>, 5>;

struct Replay {
  std::string mission;
  Setup setup;  // its language and colours are not stored, as they change no tick
  std::uint64_t content_hash = 0;
  std::uint32_t simulation_version = 0;
  std::uint64_t seed = 0;
  std::vector<TimedCommand> commands;   // by tick
  std::vector<Checkpoint> checkpoints;  // by tick; the last is where the replay ends
  Legend legend;
  std::vector<std::string> mods;  // as in Stage

  bool operator==(const Replay&) const = default;
};

[[nodiscard]] Bytes encode_replay(const Replay& replay);
[[nodiscard]] Result<Replay> decode_replay(ByteView bytes);

}  // namespace sandtable::formats
