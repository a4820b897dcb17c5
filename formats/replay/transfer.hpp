#pragma once

#include <limits>

#include "formats/link/setup.hpp"
#include "sim/orders/command.hpp"
#include "sim/scenario/limits.hpp"

// Each `transfer_` function lists a struct's members once, with their ranges. A Saver or a Loader
// gives it a direction, over anything with the members of an ArchiveWriter or an ArchiveReader.
namespace sandtable::formats {

template <class Writer>
struct Saver {
  Writer& archive;

  template <class T>
  void operator()(const T& value) const {
    archive.integer(value);
  }
  template <class T>
  void operator()(const T& value, std::type_identity_t<T>, std::type_identity_t<T>) const {
    archive.integer(value);
  }
  void text(const std::string& text) const { archive.text(text); }
  void size(const auto& items) const { archive.integer(items.size()); }
  void presence(const auto& optional) const { archive.integer(optional.has_value()); }
  void variables(const std::map<RecordId, std::int32_t>& values) const {
    size(values);
    for (const auto& [id, value] : values) {
      archive.integer(id);
      archive.integer(value);
    }
  }
  void alternative(const sim::Command& command) const { archive.integer(command.index()); }
};

template <class Reader>
struct Loader {
  Reader& archive;

  template <class T>
  void operator()(T& value) const {
    if constexpr (sizeof(T) == sizeof(std::int64_t)) {
      value = static_cast<T>(archive.integer());
    } else {
      value = archive.within(std::numeric_limits<T>::min(), std::numeric_limits<T>::max());
    }
  }
  template <class T>
  void operator()(T& value, std::type_identity_t<T> lowest, std::type_identity_t<T> highest) const {
    value = archive.within(lowest, highest);
  }
  void text(std::string& text) const { text = archive.text(); }
  void size(auto& items) const { items.resize(archive.count()); }
  void presence(auto& optional) const {
    if (archive.within(false, true)) optional.emplace();
  }
  void variables(std::map<RecordId, std::int32_t>& values) const {
    for (std::size_t left = archive.count(); left > 0; --left)
      (*this)(values[static_cast<RecordId>(archive.integer())]);
  }
  void alternative(sim::Command& command) const {
    const std::array<sim::Command, std::variant_size_v<sim::Command>> blanks{
        sim::Order{},      sim::Resurface{}, sim::Spawn{},     sim::Directive{},
        sim::ChangeSide{}, sim::Grant{},     sim::SetControl{}};
    command = blanks[archive.within(std::size_t{0}, blanks.size() - 1)];
  }
};

void transfer_point(const auto& io, auto& point) {
  io(point.x.raw, -sim::limits::map_extent.raw, sim::limits::map_extent.raw);
  io(point.z.raw, -sim::limits::map_extent.raw, sim::limits::map_extent.raw);
}

void transfer_order(const auto& io, auto& order) {
  io(order.kind, sim::OrderKind::stop, sim::OrderKind::guard);
  io(order.team, 0, sim::limits::teams - 1);
  io.size(order.units);
  for (auto& unit : order.units) io(unit);
  transfer_point(io, order.point);
  io(order.relative);
  io(order.target);
  io(order.formation, sim::Formation::box, sim::Formation::wedge);
  io.presence(order.facing);
  if (order.facing) io(order.facing->raw);
  io(order.keep_pace);
  io(order.queued);
}

void transfer_directive(const auto& io, auto& directive) {
  io(directive.kind, sim::DirectiveKind::produce, sim::DirectiveKind::sell);
  io(directive.team);
  io(directive.unit);
  io(directive.index);
  transfer_point(io, directive.point);
  transfer_point(io, directive.end);
  io(directive.ally);
  io(directive.amount.raw);
}

void transfer_command(const auto& io, auto& command) {
  io.alternative(command);
  if (auto* order = std::get_if<sim::Order>(&command)) transfer_order(io, *order);
  if (auto* resurface = std::get_if<sim::Resurface>(&command)) {
    auto& cells = resurface->cells;
    for (auto* edge : {&cells.x0, &cells.z0, &cells.x1, &cells.z1}) io(*edge);
    io(resurface->surface);
  }
  if (auto* spawn = std::get_if<sim::Spawn>(&command)) {
    io(spawn->type);
    io(spawn->team, 0, sim::limits::teams - 1);
    transfer_point(io, spawn->at);
  }
  if (auto* directive = std::get_if<sim::Directive>(&command)) transfer_directive(io, *directive);
  if (auto* change = std::get_if<sim::ChangeSide>(&command)) {
    io(change->team);
    io(change->side);
  }
  if (auto* grant = std::get_if<sim::Grant>(&command)) {
    io(grant->team);
    io(grant->resource);
    io(grant->amount.raw);
  }
  if (auto* change = std::get_if<sim::SetControl>(&command)) {
    io(change->team);
    io(change->control, sim::Control::player, sim::Control::none);
  }
}

void transfer_setup(const auto& io, auto& setup) {
  io(setup.difficulty, sim::Difficulty::easy, sim::Difficulty::hard);
  io.variables(setup.variables);
  io.presence(setup.map_seed);
  if (setup.map_seed) io(*setup.map_seed);
  io.size(setup.teams);
  for (auto& team : setup.teams) {
    for (auto* record : {&team.faction, &team.ai}) {
      io.presence(*record);
      if (*record) io(**record);
    }
    io.presence(team.side);
    if (team.side) io(*team.side);
    io.presence(team.control);
    if (team.control) io(*team.control, sim::Control::player, sim::Control::none);
    io(team.absent);
  }
}

}  // namespace sandtable::formats
