// The probe lines about what teams make, own and owe.
#include <cmath>
#include <nlohmann/json.hpp>

#include "formats/base/measures.hpp"
#include "runtime/match/probe/session.hpp"

namespace sandtable::runtime::probe {
namespace {

using sim::DirectiveKind;

template <class Looks>
std::uint16_t parse_index(Words& words, std::string_view what, const Looks& looks) {
  return static_cast<std::uint16_t>(parse_name(words, what, looks));
}

sim::Amount parse_amount(Words& words) {
  const double amount = words.number("the amount");
  const double limit = to_units(sim::limits::amount);
  if (std::abs(amount) <= limit)
    return {static_cast<std::int32_t>(std::lround(amount * sim::one_unit.raw))};
  words.refuse(fmt::format("the amount is {}; the limit is {}", amount, limit));
  return {};
}

// Gives the directive to the first of the units that accepts it, or else to the first of them.
Action directing(const Selector& who, const sim::Directive& directive, std::int32_t times = 1) {
  return [=](Session& session) -> Result<> {
    const sim::Simulation& simulation = session.run.simulation();
    const sim::Units& units = simulation.state().units;
    sim::Directive given = directive;
    given.team = who.team.value_or(0);
    for (const sim::Row row : who.rows(simulation)) {
      sim::Directive trial = directive;
      trial.team = units.team[row];
      trial.unit = units.id[row];
      const std::optional<sim::Refusal> refusal = simulation.check(trial);
      if (!refusal || given.unit == sim::UnitId::none ||
          simulation.check(given) == sim::Refusal::cannot_make)
        given = trial;
      if (!refusal) break;
    }
    for (std::int32_t done = 0; done < times; ++done) session.run.issue(given);
    return {};
  };
}

Action parse_produce(Words& words, Context& context) {
  const Selector who = parse_selector(words, context);
  const sim::Directive directive{.kind = DirectiveKind::produce,
                                 .index = parse_index(words, "unit type", context.stage.types)};
  return directing(who, directive, words.done() ? 1 : words.whole("how many", 1, 100));
}

Action parse_build(Words& words, Context& context) {
  const Selector who = parse_selector(words, context);
  sim::Directive directive{.kind = DirectiveKind::build,
                           .index = parse_index(words, "unit type", context.stage.types),
                           .point = words.point()};
  directive.end = words.done() ? directive.point : words.point();
  return directing(who, directive);
}

Action parse_research(Words& words, Context& context) {
  const Selector who = parse_selector(words, context);
  return directing(who, {.kind = DirectiveKind::research,
                         .index = parse_index(words, "technology", context.stage.technologies)});
}

Action parse_cancel(Words& words, Context& context) {
  const Selector who = parse_selector(words, context);
  const std::int32_t place =
      words.done() ? 0 : words.whole("the job's place", 0, sim::limits::queued_jobs - 1);
  return directing(who,
                   {.kind = DirectiveKind::cancel, .index = static_cast<std::uint16_t>(place)});
}

Action parse_rally(Words& words, Context& context) {
  const Selector who = parse_selector(words, context);
  return directing(who, {.kind = DirectiveKind::rally, .point = words.point()});
}

Action parse_use(Words& words, Context& context) {
  return issuing(sim::Directive{.kind = DirectiveKind::use,
                                .team = parse_team(words, context),
                                .index = parse_index(words, "ability", context.stage.abilities),
                                .point = words.point()});
}

Action parse_license(Words& words, Context& context) {
  return issuing(sim::Directive{.kind = DirectiveKind::license,
                                .team = parse_team(words, context),
                                .index = parse_index(words, "unit type", context.stage.types),
                                .ally = parse_team(words, context)});
}

sim::Grant parse_goods(Words& words, const Context& context) {
  const sim::TeamIndex team = parse_team(words, context);
  const sim::Amount amount = parse_amount(words);
  return {team,
          static_cast<sim::ResourceIndex>(parse_name(words, "resource", context.stage.resources)),
          amount};
}

Action parse_grant(Words& words, Context& context) { return issuing(parse_goods(words, context)); }

template <DirectiveKind Kind>
Action parse_trade(Words& words, Context& context) {
  const sim::Grant goods = parse_goods(words, context);
  return issuing(sim::Directive{
      .kind = Kind, .team = goods.team, .index = goods.resource, .amount = goods.amount});
}

Action parse_side(Words& words, Context& context) {
  const sim::TeamIndex team = parse_team(words, context);
  return issuing(sim::ChangeSide{
      team, static_cast<sim::SideIndex>(words.whole("the side", 0, sim::limits::teams - 1))});
}

Json describe(const formats::Stage& stage, const sim::Goods& goods) {
  Json named = Json::object();
  for (std::size_t index = 0; index < stage.resources.size(); ++index)
    named[stage.resources[index].name] = to_units(goods[index]);
  return named;
}

Json team_status(Session& session, sim::TeamIndex team) {
  const formats::Stage& stage = session.run.stage();
  const sim::State& state = session.run.simulation().state();
  const sim::TeamStatus& status = state.teams[team];
  Json researched = Json::object();
  for (std::size_t index = 0; index < stage.technologies.size(); ++index) {
    researched[stage.technologies[index].name] =
        state.researched[team * stage.technologies.size() + index] != 0;
  }
  return {{"side", status.side},
          {"stock", describe(stage, status.stock)},
          {"income", describe(stage, status.income)},
          {"tier", status.tier},
          {"researched", researched},
          {"supply", status.supply_used},
          {"supply_cap", status.supply_cap < 0 ? Json() : Json(status.supply_cap)},
          {"power", status.power_made},
          {"power_drawn", status.power_drawn},
          {"short_of_power", status.short_of_power},
          {"wages_unpaid", status.wages_unpaid},
          {"propaganda_unpaid", status.propaganda_unpaid}};
}

Json jobs(Session& session, sim::TeamIndex team) {
  const formats::Stage& stage = session.run.stage();
  const sim::State& state = session.run.simulation().state();
  Json list = Json::array();
  for (const sim::Job& job : state.jobs) {
    if (state.units.team[job.maker.row()] != team) continue;
    list.push_back(
        {{"name", job.kind == sim::JobKind::technology ? stage.technologies[job.index].name
                                                       : stage.types[job.index].name},
         {"progress", to_percent(job.progress())}});
  }
  return list;
}

Json roster(Session& session, sim::TeamIndex team) {
  const formats::Stage& stage = session.run.stage();
  const std::vector<sim::RosterEntry>& entries = session.run.simulation().state().roster;
  Json list = Json::array();
  for (const formats::NamedUnit& unit : stage.named_units) {
    const auto entry = std::ranges::find(entries, unit.id, &sim::RosterEntry::id);
    if (entry == entries.end() || entry->team != team) continue;
    list.push_back({{"name", unit.name},
                    {"title", unit.title},
                    {"rank", entry->rank},
                    {"killed_at", entry->killed_at.raw < 0 ? Json() : Json(entry->killed_at.raw)}});
  }
  return list;
}

template <Json (*Answer)(Session&, sim::TeamIndex)>
Query about_team(Words& words, Context& context) {
  return [team = parse_team(words, context)](Session& session) { return Answer(session, team); };
}

}  // namespace

Action parse_economy_action(Words& words, Context& context) {
  constexpr std::array<Verb<Action>, 11> verbs{{
      {"produce", parse_produce},
      {"build", parse_build},
      {"research", parse_research},
      {"cancel", parse_cancel},
      {"rally", parse_rally},
      {"use", parse_use},
      {"license", parse_license},
      {"buy", parse_trade<DirectiveKind::buy>},
      {"sell", parse_trade<DirectiveKind::sell>},
      {"grant", parse_grant},
      {"side", parse_side},
  }};
  return parse_verb<Action>(words, context, verbs);
}

Query parse_economy_query(Words& words, Context& context) {
  if (words.peek() == "team") return about_team<team_status>(words, context);
  constexpr std::array<Verb<Query>, 2> verbs{
      {{"jobs", about_team<jobs>}, {"roster", about_team<roster>}}};
  return parse_verb<Query>(words, context, verbs);
}

}  // namespace sandtable::runtime::probe
