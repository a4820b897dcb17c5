#include "runtime/net/selections.hpp"

#include <algorithm>

#include "formats/archive/compression.hpp"
#include "runtime/net/wire.hpp"

namespace sandtable::runtime::net {
namespace {

enum class Form : std::uint8_t { listed, runs, kept_runs, recalled };

constexpr std::size_t longest_unkept = 32;  // bytes
constexpr auto most_rows = static_cast<sim::Row>(sim::limits::live_units);

bool is_teams(const sim::Units& units, sim::Row row, sim::TeamIndex team) {
  return units.alive(row) && units.team[row] == team;
}

std::vector<sim::Row> rows_of(const std::vector<sim::UnitId>& ids, sim::TeamIndex team,
                              const sim::Simulation& simulation) {
  std::vector<sim::Row> rows;
  for (const sim::UnitId id : ids) {
    const std::optional<sim::Row> row = simulation.row_of(id);
    if (row && is_teams(simulation.state().units, *row, team)) rows.push_back(*row);
  }
  std::ranges::sort(rows);
  rows.erase(std::unique(rows.begin(), rows.end()), rows.end());
  return rows;
}

// Rows to skip and rows to take, in turn. A run passes over free rows and other teams'.
Bytes runs_of(const std::vector<sim::Row>& rows, sim::TeamIndex team, const sim::Units& units) {
  Writer runs;
  sim::Row done = 0;
  for (auto chosen = rows.begin(); chosen != rows.end();) {
    const sim::Row first = *chosen;
    sim::Row end = first;
    for (sim::Row row = first; chosen != rows.end(); ++row) {
      if (row == *chosen) {
        end = *chosen++ + 1;
      } else if (is_teams(units, row, team)) {
        break;
      }
    }
    runs.integer(first - done);
    runs.integer(end - first);
    done = end;
  }
  return std::move(runs.written);
}

bool take_runs(ByteView bytes, sim::Order& order, const sim::Units& units,
               const std::function<bool(sim::Row)>& is_new) {
  Reader runs(bytes);
  for (sim::Row row = 0; runs.has_more();) {
    row += runs.within<sim::Row>(0, most_rows - row);
    for (const sim::Row end = row + runs.within<sim::Row>(0, most_rows - row); row < end; ++row) {
      if (row < units.rows() && is_teams(units, row, order.team) && !(is_new && is_new(row)))
        order.units.push_back(units.id[row]);
    }
  }
  return runs.whole();
}

}  // namespace

PackedCommand Selections::verbatim(sim::Command command) {
  Writer writer;
  if (std::holds_alternative<sim::Order>(command)) writer.integer(Form::listed);
  return {std::move(command), std::move(writer.written)};
}

PackedCommand Selections::pack(sim::Command command, const sim::Simulation& simulation) {
  auto* order = std::get_if<sim::Order>(&command);
  if (order == nullptr) return {std::move(command)};
  const std::vector<sim::Row> rows =
      rows_of(std::exchange(order->units, {}), order->team, simulation);
  const Bytes runs = runs_of(rows, order->team, simulation.state().units);
  const auto is_same = [&](const std::vector<sim::UnitId>& kept) {
    return kept.size() >= rows.size() && kept.size() <= 2 * rows.size() &&
           rows_of(kept, order->team, simulation) == rows;
  };
  Writer writer;
  if (runs.size() <= longest_unkept) {
    writer.integer(Form::runs);
    writer.bytes(runs);
  } else if (const auto* slot = std::ranges::find_if(slots_, is_same); slot != slots_.end()) {
    writer.integer(Form::recalled);
    writer.integer(slot - slots_.begin());
  } else {
    writer.integer(Form::kept_runs);
    writer.integer(next_slot_++ % slots_.size());
    writer.bytes(formats::compress(runs));
  }
  return {std::move(command), std::move(writer.written)};
}

std::optional<sim::Command> Selections::unpack(PackedCommand packed,
                                               const sim::Simulation& simulation,
                                               const std::function<bool(sim::Row)>& is_new) {
  Reader reader(packed.units);
  if (auto* order = std::get_if<sim::Order>(&packed.command)) {
    const sim::Units& units = simulation.state().units;
    const Form form = reader.within(Form::listed, Form::recalled);
    if (form == Form::runs && !take_runs(reader.bytes(), *order, units, is_new))
      return std::nullopt;
    if (form == Form::recalled || form == Form::kept_runs) {
      std::vector<sim::UnitId>& slot = slots_[reader.within<std::size_t>(0, slots_.size() - 1)];
      if (form == Form::kept_runs) {
        const Result<Bytes> runs = formats::decompress(reader.bytes(), std::size_t{2} * most_rows);
        if (!runs || !take_runs(*runs, *order, units, is_new)) return std::nullopt;
        slot = order->units;
      }
      order->units = slot;
    }
  }
  if (!reader.whole()) return std::nullopt;
  return std::move(packed.command);
}

}  // namespace sandtable::runtime::net
