#pragma once

#include <array>
#include <functional>

#include "runtime/net/messages.hpp"
#include "sim/simulation.hpp"

namespace sandtable::runtime::net {

// Packs an order's units against the state that both ends share. A list of ids would take 80 KB
// for 10,000 units; runs of rows take a few bytes for an army, and at worst three bits a unit. A
// long one is kept in a slot at both ends, and costs two bytes when it is used again.
class Selections {
 public:
  // Unpacked on the same state, it has those of its units that are its team's and alive, by row.
  // The sender must unpack it too, to fill the slot.
  [[nodiscard]] PackedCommand pack(sim::Command command, const sim::Simulation& simulation);
  // Unpacked on any state, it is exactly the same command.
  [[nodiscard]] static PackedCommand verbatim(sim::Command command);

  // Empty if it is malformed. On a later state, `is_new` leaves out rows that have changed hands.
  [[nodiscard]] std::optional<sim::Command> unpack(
      PackedCommand packed, const sim::Simulation& simulation,
      const std::function<bool(sim::Row)>& is_new = {});

 private:
  std::array<std::vector<sim::UnitId>, 48> slots_;
  std::size_t next_slot_ = 0;
};

}  // namespace sandtable::runtime::net
