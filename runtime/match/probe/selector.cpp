#include "runtime/match/probe/session.hpp"
#include "sim/math/geometry.hpp"

namespace sandtable::runtime::probe {

std::vector<sim::Row> Selector::rows(const sim::Simulation& simulation) const {
  if (!team) {
    const std::optional<sim::Row> row = simulation.row_of(unit);
    return row ? std::vector{*row} : std::vector<sim::Row>{};
  }
  const sim::Units& units = simulation.state().units;
  std::vector<sim::Row> found;
  for (sim::Row row = 0; row < units.rows(); ++row) {
    if (units.alive(row) && units.team[row] == *team && (!type || units.type[row] == *type) &&
        (group == sim::no_group || units.group[row] == group) &&
        (!radius || sim::within(units.position[row], centre, *radius))) {
      found.push_back(row);
    }
  }
  return found;
}

sim::TeamIndex parse_team(Words& words, const Context& context) {
  words.require("team");
  const auto last = static_cast<std::int32_t>(context.stage.scenario->teams.size()) - 1;
  return static_cast<sim::TeamIndex>(words.whole("the team", 0, last));
}

sim::UnitId parse_unit(Words& words, const Context& context) {
  const std::size_t place = parse_name(words, "named unit", context.stage.named_units);
  return place < context.stage.named_units.size() ? context.stage.named_units[place].id
                                                  : sim::UnitId::none;
}

Selector parse_selector(Words& words, const Context& context) {
  if (words.accept("unit")) return {.unit = parse_unit(words, context)};
  Selector selector{.team = parse_team(words, context)};
  if (words.accept("group")) {
    selector.group =
        static_cast<sim::GroupIndex>(words.choice("group", context.stage.group_names) + 1);
  }
  if (words.accept("type")) {
    selector.type =
        static_cast<sim::TypeIndex>(parse_name(words, "unit type", context.stage.types));
  }
  if (words.accept("within")) {
    selector.centre = words.point();
    selector.radius = words.metres("the radius");
    if (selector.radius->raw < 0) words.refuse("the radius is negative");
  }
  return selector;
}

}  // namespace sandtable::runtime::probe
