#include <thread>

#include "formats/records/value_text.hpp"
#include "project/text/json.hpp"
#include "runtime/match/report_json.hpp"
#include "runtime/net/connection.hpp"
#include "runtime/net/guest.hpp"
#include "runtime/net/host.hpp"
#include "runtime/net/secrets.hpp"
#include "runtime/net/unattended.hpp"
#include "studio/cli/commands.hpp"
#include "studio/cli/console.hpp"
#include "studio/cli/files.hpp"
#include "studio/cli/stages.hpp"

// `host` and `join`: a network match with no display.
namespace sandtable::cli {
namespace {

namespace net = runtime::net;
using project::Json;
using Clock = std::chrono::steady_clock;
using Reason = net::Farewell::Reason;

void rest(net::Session& session) {
  for (const std::string& line : session.take_news()) tell(line);
  std::this_thread::sleep_for(std::chrono::milliseconds(5));
}

Result<formats::Pack> open_game(const MatchOptions& match) {
  const auto allowed =
      match.record.empty() ? Result<>{} : check_output(match.record, Output::replay, match.force);
  if (!allowed) return failure(allowed);
  return read_game(match);
}

// After a desync the replay is kept, asked for or not.
Result<> keep_replay(const MatchOptions& match, const runtime::Run& run, bool desync) {
  std::string file = match.record;
  if (file.empty() && desync)
    file = fmt::format("desync-{}.replay", runtime::hash_text(run.simulation().hash()));
  if (file.empty()) return {};
  auto written = write_output(file, Output::replay, encode_replay(run.replay()), match.force);
  if (written && desync) tell("the replay is in " + file);
  return written;
}

Result<Reply> play(net::Session& session, const net::Connection& connection,
                   const net::Kickoff& kickoff, const MatchOptions& match,
                   const NetworkOptions& options) {
  const formats::Stage& stage = *kickoff.playable.stage;
  runtime::Run run(kickoff.playable.stage, kickoff.seed, match.threads);
  run.simulation().prepare_routes();
  const sim::Simulation& simulation = run.simulation();
  Clock::time_point began = Clock::now();
  net::Connection::Traffic before = connection.traffic();
  bool joining = kickoff.under_way;
  std::vector<sim::Command> given;
  int longest_delay = 0;
  while (simulation.outcome() == sim::Outcome::undecided) {
    if (!take_turn(session, run, {.speed = options.speed, .commands = std::exchange(given, {})})) {
      if (session.room().ended) break;
      rest(session);
      continue;
    }
    // The snapshot comes once, and is counted apart.
    if (std::exchange(joining, false)) {
      began = Clock::now();
      before = connection.traffic();
    }
    longest_delay = std::max(longest_delay, session.bulletin().delay_ms);
    const std::uint64_t luck = sim::random_bits(simulation.tick().raw, stage.own_team());
    if (stage.seat && sim::below(luck, sim::seconds(60).raw) < options.random_orders)
      given.push_back(net::random_command(simulation, *stage.seat, luck));
  }
  rest(session);

  const std::chrono::duration<double> taken = Clock::now() - began;
  const net::Connection::Traffic after = connection.traffic();
  const double sent = static_cast<double>(after.sent - before.sent) / 1024 / taken.count(),
               received =
                   static_cast<double>(after.received - before.received) / 1024 / taken.count();
  const std::optional<net::Farewell> ended = session.room().ended;
  const bool broken =
      ended && ended->reason != Reason::finished && simulation.outcome() == sim::Outcome::undecided;
  if (broken) tell(explain(*ended));
  if (auto kept = keep_replay(match, run, ended && ended->reason == Reason::desync); !kept)
    return failure(kept);
  const std::string outcome(runtime::name_of(simulation.verdict_for(stage.own_team()).first)),
      hash = runtime::hash_text(simulation.hash());
  return Reply{
      fmt::format("{} after {} ticks; {} alive; hash {}\n"
                  "{:.2f} KiB/s sent and {:.2f} received; orders were delayed by up to {} ms",
                  outcome, simulation.tick().raw, simulation.alive(), hash, sent, received,
                  longest_delay),
      project::json_text(Json::Object{{"outcome", outcome},
                                      {"ticks", simulation.tick().raw},
                                      {"hash", hash},
                                      {"alive", simulation.alive()},
                                      {"sent_kib_s", sent},
                                      {"received_kib_s", received},
                                      {"joining_kib", before.received >> 10},
                                      {"delay_ms", longest_delay}}),
      broken};
}

}  // namespace

Result<Reply> host(const MatchOptions& match, const NetworkOptions& options) {
  const Result<formats::Pack> pack = open_game(match);
  if (!pack) return failure(pack);
  const std::vector<formats::MissionEntry> missions = list_missions(*pack);
  if (missions.empty()) return fail("{}: it has no missions", match.pack);
  const auto mission = look_up(pack->content, formats::Kind::mission,
                               match.mission.empty() ? missions[0].name : match.mission);
  if (!mission) return failure(match.pack, mission);
  const Result<formats::Setup> setup = setup_of(match);
  if (!setup) return failure(setup);

  net::HostOptions hosting{.password = options.password};
  if (options.ticks >= 0) hosting.last_tick = sim::Ticks{options.ticks};
  const auto session = std::make_shared<net::Host>(*pack, hosting);
  session->set_plan({(*mission)->name, *setup});
  const auto connection = net::Connection::listen(session, options.address);
  if (!connection) return failure(connection);
  tell("listening on " + (*connection)->address());
  const auto seated = [&] {
    return std::ranges::count_if(session->room().members,
                                 [](const net::Member& member) { return member.team.has_value(); });
  };
  while (seated() < options.players || !session->obstacle().empty()) rest(*session);
  const Result<net::Kickoff> kickoff = session->start(static_cast<std::uint64_t>(match.seed));
  if (!kickoff) return failure(match.pack, kickoff);
  tell("the match has begun");
  return play(*session, **connection, *kickoff, match, options);
}

Result<Reply> join(const MatchOptions& match, const NetworkOptions& options) {
  const Result<formats::Pack> pack = open_game(match);
  if (!pack) return failure(pack);
  const auto session = std::make_shared<net::Guest>(
      *pack, net::GuestOptions{options.name, options.password,
                               options.secret.empty() ? net::new_secret() : options.secret});
  const auto connection = net::Connection::dial(session, options.address);
  if (!connection) return failure(connection);
  for (std::uint64_t answered = 0;; rest(*session)) {
    if (const std::optional<net::Kickoff> kickoff = session->take_kickoff())
      return play(*session, **connection, *kickoff, match, options);
    const std::uint64_t revision = session->revision();
    const net::Room room = session->room();
    if (room.ended) return fail("{}: {}", options.address, explain(*room.ended));
    if (!room.me || room.playing || room.members[*room.me].ready ||
        std::exchange(answered, revision) == revision)
      continue;
    net::Choice choice{options.watch ? std::nullopt : room.members[*room.me].team, {}, true};
    if (options.team >= 0) {
      choice.team = static_cast<sim::TeamIndex>(options.team);
      if (std::ranges::count(open_teams(pack->content, room.plan), *choice.team) == 0)
        return fail("--team: nobody can play team {} of '{}'", options.team, room.plan.mission);
    }
    session->choose(choice);
  }
}

}  // namespace sandtable::cli
