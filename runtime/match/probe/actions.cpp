#include <algorithm>

#include "formats/base/measures.hpp"
#include "runtime/match/probe/session.hpp"
#include "runtime/match/timing.hpp"

namespace sandtable::runtime::probe {
namespace {

constexpr int map_picture_width = 1600;
constexpr int map_picture_height = 1200;

void parse_aim(Words& words, const Context& context, sim::Order& order) {
  using enum sim::OrderKind;
  if (order.kind == stop || order.kind == hold) return;
  if (order.kind == attack || order.kind == guard ||
      (order.kind == force_attack && words.peek() == "unit")) {
    words.require("unit");
    order.target = parse_unit(words, context);
    return;
  }
  order.relative = words.accept("by");
  order.point = words.point();
}

Action parse_order(Words& words, Context& context) {
  const Selector who = parse_selector(words, context);
  sim::Order order{.kind = static_cast<sim::OrderKind>(words.choice("order", order_names()))};
  parse_aim(words, context, order);
  const std::array<std::string, 4> formations{"box", "line", "column", "wedge"};
  std::optional<sim::Formation> formation;
  for (;;) {
    if (words.accept("formation")) {
      formation = static_cast<sim::Formation>(words.choice("formation", formations));
    } else if (words.accept("facing")) {
      order.facing = from_degrees(words.number("the facing in degrees"));
    } else if (words.accept("keep-pace")) {
      order.keep_pace = true;
    } else if (words.accept("queue")) {
      order.queued = true;
    } else {
      break;
    }
  }
  return [who, order, formation](Session& session) -> Result<> {
    const sim::Units& units = session.run.simulation().state().units;
    sim::Order given = order;
    for (const sim::Row row : who.rows(session.run.simulation())) {
      given.team = units.team[row];
      given.units.push_back(units.id[row]);
    }
    given.formation =
        formation.value_or(sim::faction_of(*session.run.stage().scenario, given.team).formation);
    session.run.issue(std::move(given));
    return {};
  };
}

Action parse_paint(Words& words, Context& context) {
  const std::size_t surface = parse_name(words, "surface", context.stage.surfaces);
  const sim::Point a = words.point();
  const sim::Point b = words.point();
  const sim::CellRect cells = context.stage.scenario->terrain->cells_in(
      {std::min(a.x, b.x), std::min(a.z, b.z)}, {std::max(a.x, b.x), std::max(a.z, b.z)});
  return issuing(sim::Resurface{cells, static_cast<sim::SurfaceIndex>(surface)});
}

Action parse_spawn(Words& words, Context& context) {
  const auto type =
      static_cast<sim::TypeIndex>(parse_name(words, "unit type", context.stage.types));
  return issuing(sim::Spawn{type, parse_team(words, context), words.point()});
}

Action parse_control(Words& words, Context& context) {
  const sim::TeamIndex team = parse_team(words, context);
  const std::array<std::string, 3> controls{"player", "ai", "none"};
  return issuing(
      sim::SetControl{team, static_cast<sim::Control>(words.choice("control", controls))});
}

void step(Session& session, TickTimer& timer) {
  timer.time([&] { session.run.step(); });
  const sim::Simulation& simulation = session.run.simulation();
  for (const sim::Event& event : simulation.events()) {
    ++session.event_counts.at(static_cast<std::size_t>(event.kind));
  }
  for (const auto& [index, refusal] : simulation.refusals()) session.refusals.push_back(refusal);
  if (session.trails) session.trails->note(simulation);
  if (session.frames) session.frames->note_events(simulation);
  if (session.options.run.on_tick) session.options.run.on_tick(simulation.tick());
}

Action parse_tick(Words& words, Context&) {
  const std::int32_t count = words.whole("the number of ticks", 0, sim::limits::duration.raw);
  return [count](Session& session) -> Result<> {
    TickTimer timer;
    session.event_counts = {};
    session.refusals.clear();
    for (std::int32_t done = 0; done < count; ++done) step(session, timer);
    session.timing = timer.result();
    return {};
  };
}

void go_to(Session& session, const Run::Bookmark& bookmark) {
  session.run.go_to(bookmark);
  if (session.trails) session.trails->rewind(session.run.simulation());
  if (session.frames) session.frames.emplace(std::nullopt);
}

Action parse_save(Words& words, Context& context) {
  const std::string name = context.bookmarks.emplace_back(words.word("a name for the save"));
  return [name](Session& session) -> Result<> {
    session.bookmarks[name] = session.run.bookmark();
    return {};
  };
}

Action parse_restore(Words& words, Context& context) {
  const std::string name(words.peek());
  words.choice("save", context.bookmarks);
  return [name](Session& session) -> Result<> {
    go_to(session, session.bookmarks.at(name));
    return {};
  };
}

Action parse_rewind(Words& words, Context& context) {
  const sim::Ticks tick{words.whole("the tick", 0, sim::limits::duration.raw)};
  context.rewinds = true;
  return [tick](Session& session) -> Result<> {
    const sim::Simulation& simulation = session.run.simulation();
    if (tick > simulation.tick()) {
      return fail("cannot rewind to tick {}: only {} have run", tick.raw, simulation.tick().raw);
    }
    const formats::Replay past = session.run.replay();
    go_to(session, *session.opening);
    for (TickTimer untimed; simulation.tick() < tick; step(session, untimed)) {
      session.run.issue_due(past.commands);
    }
    return {};
  };
}

Action parse_shot(Words& words, Context& context) {
  context.draws_shots = true;
  return [file = words.word("a file name")](Session& session) {
    return session.options.save_shot(session.frames->make(session.run.simulation()), file);
  };
}

Action parse_map(Words& words, Context& context) {
  context.draws_maps = true;
  const std::string file = words.word("a file name");
  FlatView view{
      {}, context.stage.scenario->terrain->extent(), map_picture_width, map_picture_height};
  if (!words.done()) {
    view.north_west = words.point();
    view.south_east = words.point();
  }
  return [file, view](Session& session) -> Result<> {
    const Result<Bytes> png =
        draw_flat_map(session.run.stage(), session.run.simulation(), *session.trails, view);
    if (!png) return failure(png);
    return session.options.save_picture(*png, file);
  };
}

}  // namespace

Action issuing(sim::Command command) {
  return [command = std::move(command)](Session& session) -> Result<> {
    session.run.issue(command);
    return {};
  };
}

std::span<const std::string> order_names() {
  static const std::array<std::string, 8> names{"stop",   "hold",         "move",   "attack-move",
                                                "attack", "force-attack", "patrol", "guard"};
  return names;
}

Action parse_action(Words& words, Context& context) {
  constexpr std::array<Verb<Action>, 10> verbs{{
      {"order", parse_order},
      {"paint", parse_paint},
      {"spawn", parse_spawn},
      {"control", parse_control},
      {"tick", parse_tick},
      {"save", parse_save},
      {"restore", parse_restore},
      {"rewind", parse_rewind},
      {"shot", parse_shot},
      {"map", parse_map},
  }};
  const Action action = parse_verb<Action>(words, context, verbs);
  return action ? action : parse_economy_action(words, context);
}

}  // namespace sandtable::runtime::probe
