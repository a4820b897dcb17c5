#include "runtime/net/session.hpp"

#include <algorithm>

#include "formats/base/language.hpp"
#include "formats/records/mod_records.hpp"

namespace sandtable::runtime::net {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t kept_lines = 50;
constexpr Time reading_time = 12s;

Bulletin::Line worded(const Line& line) {
  if (line.kind == Line::Kind::said) return {line.name, line.text};
  if (line.kind == Line::Kind::said_to_allies) return {tr("{} (to allies)", line.name), line.text};
  return {{}, news_of(line)};
}

}  // namespace

bool Allowance::has_room(Time now, double per_second) {
  const std::chrono::duration<double> passed = now - std::exchange(counted_, now);
  left_ = std::min(left_ + passed.count() * per_second, burst_);
  return left_ > 0;
}

double order_rate(const std::vector<Member>& members) {
  const auto players =
      std::ranges::count_if(members, [](const Member& member) { return member.team.has_value(); });
  return 3072.0 / std::max(static_cast<double>(players), 2.0);
}

std::size_t size_of(const PackedCommand& packed) {
  return encode(PackedTurn{.commands = {packed}}).size();
}

Result<Kickoff> prepare(const formats::Pack& pack, const Plan& plan, std::uint64_t seed,
                        std::optional<sim::TeamIndex> team) {
  formats::Setup setup = plan.setup;
  setup.language = language_for(pack.content);
  Result<Playable> playable = make_playable(pack, plan.mission, setup);
  if (!playable) return failure(playable);
  if (team && *team >= playable->stage->teams.size()) return fail("there is no team {}", *team);
  auto seated = std::make_shared<formats::Stage>(*playable->stage);
  seated->seat = team;
  playable->stage = std::move(seated);
  return Kickoff{*std::move(playable), seed};
}

Edition edition_of(const formats::Pack& pack) {
  Edition edition{formats::hash_of(encode_pack(pack))};
  for (const formats::Mod* mod : pack.content.all<formats::Mod>())
    edition.mods +=
        fmt::format("{}{} {}", edition.mods.empty() ? "" : ", ", mod->name, mod->version);
  return edition;
}

std::vector<sim::TeamIndex> open_teams(const formats::Content& content, const Plan& plan) {
  const auto* mission = content.named<formats::Mission>(plan.mission);
  if (mission == nullptr) return {};
  const std::vector<formats::Team>& teams = mission->teams;
  const auto player = std::ranges::find(teams, sim::Control::player, &formats::Team::control);
  std::vector<sim::TeamIndex> open;
  for (std::size_t index = 0; index < teams.size(); ++index) {
    const formats::Team& team = teams[index];
    const bool absent = index < plan.setup.teams.size() && plan.setup.teams[index].absent;
    const bool ally = player != teams.end() && team.side && team.side == player->side &&
                      team.control == sim::Control::ai;
    if (!team.neutral && !absent &&
        (mission->mode == formats::Mode::skirmish || team.control == sim::Control::player || ally))
      open.push_back(static_cast<sim::TeamIndex>(index));
  }
  return open;
}

std::vector<Parcel> Session::take_parcels() {
  const Lock lock(mutex);
  return std::exchange(parcels, {});
}

Room Session::room() const {
  const Lock lock(mutex);
  return shown;
}

std::uint64_t Session::revision() const {
  const Lock lock(mutex);
  return changes;
}

Bulletin Session::bulletin() const {
  const Lock lock(mutex);
  Bulletin bulletin{.paused = !status.paused_by.empty(),
                    .delay_ms = static_cast<int>(tick_length() * status.delay.raw / 1ms)};
  if (!status.waiting_for.empty()) bulletin.holdup = tr("Waiting for {}", status.waiting_for);
  if (bulletin.paused) bulletin.holdup = tr("Paused by {}", status.paused_by);
  for (const auto& [time, line] : lines_)
    bulletin.lines.emplace_back(worded(line)).fresh = now - time < reading_time;
  return bulletin;
}

std::vector<std::string> Session::take_news() {
  const Lock lock(mutex);
  std::vector<std::string> news;
  for (unread_ = std::min(unread_, lines_.size()); unread_ > 0; --unread_)
    news.push_back(written(worded(lines_[lines_.size() - unread_].second)));
  return news;
}

void Session::hear(Line line) {
  lines_.emplace_back(now, std::move(line));
  if (lines_.size() > kept_lines) lines_.pop_front();
  ++unread_;
  ++changes;
}

Time Session::tick_length() const { return Time(1000s) / (sim::ticks_per_second * status.speed); }

}  // namespace sandtable::runtime::net
