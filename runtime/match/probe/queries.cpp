#include <algorithm>
#include <nlohmann/json.hpp>

#include "formats/base/measures.hpp"
#include "runtime/match/probe/session.hpp"
#include "sim/world/snapshot.hpp"

namespace sandtable::runtime::probe {
namespace {

sim::Point parse_point_on_map(Words& words, const Context& context) {
  const sim::Point point = words.point();
  const sim::Point extent = context.stage.scenario->terrain->extent();
  if (point.x.raw < 0 || point.z.raw < 0 || point.x > extent.x || point.z > extent.z) {
    words.refuse(fmt::format("{} {} is off the map, which is {} by {} m", to_metres(point.x),
                             to_metres(point.z), to_metres(extent.x), to_metres(extent.z)));
  }
  return point;
}

Json describe_unit(const Session& session, sim::Row row) {
  const sim::Units& units = session.run.simulation().state().units;
  return {{"id", hash_text(static_cast<std::uint64_t>(units.id[row]))},
          {"type", session.run.stage().types[units.type[row]].name},
          {"team", units.team[row]},
          {"x", to_metres(units.position[row].x)},
          {"z", to_metres(units.position[row].z)},
          {"heading", to_degrees(units.heading[row])},
          {"health", units.health[row].raw},
          {"order", order_names()[static_cast<std::size_t>(units.task[row].kind)]},
          {"morale", to_percent(sim::to_permille(units.morale[row]))},
          {"suppression", to_percent({units.suppression[row] / sim::ticks_per_second})},
          {"rank", units.rank[row]},
          {"soldiers", session.run.simulation().soldiers(row)},
          {"load", to_units(units.load[row])},
          {"unfinished", units.has(row, sim::condition::unfinished)},
          {"unpowered", units.has(row, sim::condition::unpowered)},
          {"unpaid", units.has(row, sim::condition::unpaid)},
          {"routed", units.has(row, sim::condition::routed)},
          {"pinned", units.has(row, sim::condition::pinned)}};
}

Json describe(const std::optional<sim::Divergence>& divergence) {
  if (!divergence) return nullptr;
  const auto unit = static_cast<std::uint64_t>(divergence->unit);
  return {{"tick", divergence->tick.raw},
          {"unit", unit == 0 ? Json() : Json(hash_text(unit))},
          {"field", divergence->field}};
}

// A query about the units that a selector picks.
template <class Answer>
Query about_units(Words& words, const Context& context, Answer answer) {
  return [who = parse_selector(words, context), answer](Session& session) -> Json {
    return answer(session, who.rows(session.run.simulation()));
  };
}

Query parse_count(Words& words, Context& context) {
  return about_units(words, context, [](Session&, const auto& rows) { return rows.size(); });
}

Query parse_stuck(Words& words, Context& context) {
  return about_units(words, context, [](Session& session, const auto& rows) {
    const sim::Units& units = session.run.simulation().state().units;
    return std::ranges::count_if(rows, [&](sim::Row row) { return is_stuck(units, row); });
  });
}

Query parse_moving(Words& words, Context& context) {
  return about_units(words, context, [](Session& session, const auto& rows) {
    const sim::Units& units = session.run.simulation().state().units;
    return std::ranges::count_if(rows, [&](sim::Row row) {
      return units.stance[row] == sim::Stance::chasing ||
             (units.stance[row] == sim::Stance::moving &&
              units.travel[row] == sim::Travel::underway);
    });
  });
}

Query parse_units(Words& words, Context& context) {
  return about_units(words, context, [](Session& session, const auto& rows) {
    Json list = Json::array();
    for (const sim::Row row : rows) list.push_back(describe_unit(session, row));
    return list;
  });
}

Query parse_one_unit(Words& words, Context& context) {
  return [unit = parse_unit(words, context)](Session& session) -> Json {
    const std::optional<sim::Row> row = session.run.simulation().row_of(unit);
    return row ? describe_unit(session, *row) : Json();
  };
}

Query parse_height(Words& words, Context& context) {
  return [at = parse_point_on_map(words, context)](Session& session) -> Json {
    return to_metres(session.run.stage().scenario->terrain->height_at(at));
  };
}

Query parse_surface(Words& words, Context& context) {
  return [at = parse_point_on_map(words, context)](Session& session) -> Json {
    const sim::Terrain& terrain = *session.run.stage().scenario->terrain;
    const std::size_t cell = terrain.cell_index(terrain.cell_at(at));
    return session.run.stage().surfaces[session.run.simulation().surfaces()[cell]].name;
  };
}

Query parse_fog(Words& words, Context& context) {
  const sim::TeamIndex team = parse_team(words, context);
  return [team, at = parse_point_on_map(words, context)](Session& session) -> Json {
    const sim::SideIndex side = session.run.simulation().state().teams[team].side;
    constexpr std::array names{"unexplored", "remembered", "visible"};
    return names.at(static_cast<std::size_t>(session.run.simulation().knowledge(side, at)));
  };
}

sim::MovementIndex parse_movement(Words& words, const Context& context) {
  return static_cast<sim::MovementIndex>(
      words.choice("movement class", context.stage.movement_names));
}

Query parse_cost(Words& words, Context& context) {
  const sim::TeamIndex team = parse_team(words, context);
  const auto type =
      static_cast<sim::TypeIndex>(parse_name(words, "unit type", context.stage.types));
  return [team, type, at = parse_point_on_map(words, context)](Session& session) -> Json {
    const sim::Percent cost = session.run.simulation().ground_cost(team, type, at);
    return cost == sim::impassable ? Json() : Json(cost.raw);
  };
}

Query parse_cover(Words& words, Context& context) {
  const sim::MovementIndex movement = parse_movement(words, context);
  return [movement, at = parse_point_on_map(words, context)](Session& session) -> Json {
    return to_percent(session.run.simulation().cover(movement, at));
  };
}

Query parse_churn(Words& words, Context& context) {
  return [at = parse_point_on_map(words, context)](Session& session) -> Json {
    return to_percent(session.run.simulation().churn(at));
  };
}

Query parse_route(Words& words, Context& context) {
  const sim::MovementIndex movement = parse_movement(words, context);
  const sim::Terrain& terrain = *context.stage.scenario->terrain;
  const sim::Point from = terrain.clamped(parse_point_on_map(words, context));
  const sim::Point to = terrain.clamped(parse_point_on_map(words, context));
  return [=](Session& session) -> Json {
    const auto route = session.run.simulation().route(movement, from, to);
    return route ? Json(static_cast<double>(route->millimetres) / sim::millimetres_per_metre)
                 : Json();
  };
}

Query parse_compare(Words& words, Context& context) {
  const std::string name(words.peek());
  words.choice("save", context.bookmarks);
  return [name](Session& session) {
    return describe(
        sim::first_difference(session.run.simulation().state(), session.bookmarks.at(name).state));
  };
}

// Runs on beside a second world, restored from a snapshot and stepped on one thread.
Query parse_verify(Words& words, Context&) {
  const std::int32_t count = words.whole("the number of ticks", 0, sim::limits::duration.raw);
  return [count](Session& session) {
    sim::Simulation twin(session.run.stage().scenario, 0);
    twin.restore(session.run.simulation().state());
    std::optional<sim::Divergence> divergence;
    for (std::int32_t done = 0; done < count && !divergence; ++done) {
      twin.step(session.run.pending());
      session.run.step();
      divergence = sim::first_difference(session.run.simulation().state(), twin.state());
    }
    return describe(divergence);
  };
}

Json hash(Session& session) { return hash_text(session.run.simulation().hash()); }
Json outcome(Session& session) { return name_of(session.run.simulation().outcome()); }
Json now(Session& session) { return session.run.simulation().tick().raw; }
Json timing(Session& session) { return session.timing ? json_of(*session.timing) : Json(); }
Json refused(Session& session) {
  return session.refusals.empty() ? Json() : Json(sim::reason(session.refusals.back()));
}
Json events(Session& session) {
  const auto& counts = session.event_counts;
  return {{"shots", counts[0]}, {"hits", counts[1]}, {"deaths", counts[2]}};
}

template <Json (*Answer)(Session&)>
Query plain(Words&, Context&) {
  return Answer;
}

// A trailing `.key.key` picks one part of an answer.
Query with_part(Words& words, Query query) {
  if (!words.peek().starts_with('.') || parse_number(words.peek())) return query;
  std::string path = words.word("a part");
  std::erase(path, '~');
  std::ranges::replace(path, '.', '/');
  return [query = std::move(query), part = Json::json_pointer(path)](Session& session) -> Json {
    const Json whole = query(session);
    return whole.contains(part) ? whole.at(part) : Json();
  };
}

}  // namespace

Query parse_query(Words& words, Context& context) {
  constexpr std::array<Verb<Query>, 20> verbs{{
      {"count", parse_count},     {"stuck", parse_stuck},      {"moving", parse_moving},
      {"units", parse_units},     {"unit", parse_one_unit},    {"height", parse_height},
      {"surface", parse_surface}, {"fog", parse_fog},          {"cost", parse_cost},
      {"cover", parse_cover},     {"churn", parse_churn},      {"refused", plain<refused>},
      {"route", parse_route},     {"compare", parse_compare},  {"verify", parse_verify},
      {"hash", plain<hash>},      {"outcome", plain<outcome>}, {"now", plain<now>},
      {"timing", plain<timing>},  {"events", plain<events>},
  }};
  Query query = parse_verb<Query>(words, context, verbs);
  if (!query) query = parse_economy_query(words, context);
  if (!query) query = parse_mission_query(words, context);
  return query ? with_part(words, std::move(query)) : query;
}

}  // namespace sandtable::runtime::probe
