#include "formats/replay/legend.hpp"

#include <algorithm>

#include "formats/base/measures.hpp"

namespace sandtable::formats {
namespace {

enum class List : std::uint8_t { types, technologies, abilities, resources, surfaces };

template <class Looks>
std::vector<std::string> names_of(const Looks& looks) {
  std::vector<std::string> names;
  names.reserve(looks.size());
  for (const auto& look : looks) names.push_back(look.name);
  return names;
}

// Calls `visit(list, index)` if the command names a rule.
template <class Command, class Visit>
void with_rule(Command& command, Visit visit) {
  if (auto* spawn = std::get_if<sim::Spawn>(&command)) visit(List::types, spawn->type);
  if (auto* grant = std::get_if<sim::Grant>(&command)) visit(List::resources, grant->resource);
  if (auto* paint = std::get_if<sim::Resurface>(&command)) visit(List::surfaces, paint->surface);
  auto* directive = std::get_if<sim::Directive>(&command);
  if (directive == nullptr) return;
  using enum sim::DirectiveKind;
  switch (directive->kind) {
    case produce:
    case build:
    case license: return visit(List::types, directive->index);
    case research: return visit(List::technologies, directive->index);
    case use: return visit(List::abilities, directive->index);
    case buy:
    case sell: return visit(List::resources, directive->index);
    case cancel:
    case rally: return;
  }
}

std::optional<std::size_t> new_place(const std::vector<std::string>& before,
                                     const std::vector<std::string>& now, std::size_t index) {
  const auto found = std::ranges::find(now, before[index]);
  if (found != now.end()) return found - now.begin();
  const bool renamed = before.size() == now.size() && std::ranges::count(before, now[index]) == 0;
  return renamed ? std::optional(index) : std::nullopt;
}

}  // namespace

Legend legend_of(const Stage& stage) {
  return {names_of(stage.types), names_of(stage.technologies), names_of(stage.abilities),
          names_of(stage.resources), names_of(stage.surfaces)};
}

MappedCommands map_commands(const Replay& replay, const Stage& stage) {
  const Legend now = legend_of(stage);
  if (now == replay.legend) return {replay.commands};
  MappedCommands result;
  for (TimedCommand timed : replay.commands) {
    bool kept = true;
    with_rule(timed.command, [&]<class Index>(List list, Index& index) {
      const std::vector<std::string>& before = replay.legend[static_cast<std::size_t>(list)];
      if (index >= before.size()) return;
      const auto place = new_place(before, now[static_cast<std::size_t>(list)], index);
      kept = place.has_value();
      if (!kept)
        result.dropped.emplace_back(timed.tick,
                                    fmt::format("'{}' no longer exists", before[index]));
      index = static_cast<Index>(place.value_or(0));
    });
    if (kept) result.commands.push_back(std::move(timed));
  }
  return result;
}

std::string describe_command(const sim::Command& command, const Stage& stage) {
  std::string text = "A change to the world";
  if (const auto* order = std::get_if<sim::Order>(&command)) {
    constexpr std::array verbs{"Stop",   "Hold",         "Move",   "Attack-move",
                               "Attack", "Force-attack", "Patrol", "Guard"};
    text = fmt::format("{} with {} unit{}", verbs.at(static_cast<std::size_t>(order->kind)),
                       order->units.size(), order->units.size() == 1 ? "" : "s");
    if (sim::goes_to_point(order->kind))
      text += fmt::format(" {} {:.0f}, {:.0f}", order->relative ? "by" : "to",
                          to_metres(order->point.x), to_metres(order->point.z));
  }
  if (const auto* directive = std::get_if<sim::Directive>(&command)) {
    constexpr std::array verbs{
        "Produce", "Build",   "Research", "Cancel a job", "Set a rally point",
        "Use",     "License", "Buy",      "Sell"};
    text = verbs.at(static_cast<std::size_t>(directive->kind));
    with_rule(command, [&](List list, std::size_t index) {
      const Legend names = legend_of(stage);
      const std::vector<std::string>& of_kind = names[static_cast<std::size_t>(list)];
      if (index < of_kind.size()) text += " " + of_kind[index];
    });
  }
  return text;
}

}  // namespace sandtable::formats
