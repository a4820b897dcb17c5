#include "runtime/match/review/fairness.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <mutex>
#include <nlohmann/json.hpp>

#include "formats/base/measures.hpp"
#include "runtime/match/report_json.hpp"
#include "runtime/match/review/reporting.hpp"
#include "sim/math/geometry.hpp"
#include "sim/scenario/ground_rules.hpp"
#include "sim/simulation.hpp"

namespace sandtable::runtime {
namespace {

using sim::Point;
using sim::TeamIndex;

constexpr double tolerance = 1.25;  // the most that the best start may have to the worst
constexpr double negligible_s = 5;  // a difference in travel time
constexpr std::size_t deposits_tried = 8;

std::vector<StartReport> starts_of(const sim::Scenario& scenario) {
  std::vector<StartReport> starts;
  for (TeamIndex team = 0; team < static_cast<TeamIndex>(scenario.teams.size()); ++team) {
    if (scenario.teams[team].neutral || !scenario.teams[team].judged) continue;
    const auto rank = [&](const sim::UnitSetup& unit) {
      const sim::UnitRules& type = scenario.types[unit.type];
      return std::tuple(unit.team != team, !type.key_structure, !type.structure);
    };
    const auto best = std::ranges::min_element(scenario.units, {}, rank);
    if (best == scenario.units.end() || best->team != team) continue;
    std::int64_t x = 0, z = 0, count = 0;
    for (const sim::UnitSetup& unit : scenario.units) {
      if (rank(unit) != rank(*best)) continue;
      x += unit.at.x.raw;
      z += unit.at.z.raw;
      ++count;
    }
    starts.push_back(
        {team, {{static_cast<std::int32_t>(x / count)}, {static_cast<std::int32_t>(z / count)}}});
  }
  return starts;
}

// The ground alone, with the same units asked about for every start.
class Surveyor {
 public:
  explicit Surveyor(const sim::Scenario& played) : scenario_(played), terrain_(*played.terrain) {
    std::vector<int> numbers(played.types.size());
    for (const sim::UnitSetup& unit : played.units) ++numbers[unit.type];
    const auto commonest = [&](auto preferred) -> const sim::UnitRules* {
      const auto best = std::ranges::max_element(played.types, {}, [&](const sim::UnitRules& type) {
        return std::tuple(type.speed.raw > 0, preferred(type),
                          numbers[&type - played.types.data()]);
      });
      return best != played.types.end() && best->speed.raw > 0 ? &*best : nullptr;
    };
    troop_ = commonest([&](const sim::UnitRules& type) {
      return !type.weapons.empty() && !played.movements[type.movement].flies;
    });
    gatherer_ = commonest([](const sim::UnitRules& type) { return type.harvest.raw > 0; });
    scenario_.units.clear();
  }

  void measure(std::vector<StartReport>& starts) {
    sim::Length nearest_rival = sim::limits::map_extent;
    for (StartReport& start : starts) {
      for (const StartReport& other : starts) {
        if (&other != &start)
          nearest_rival = std::min(nearest_rival, sim::length(other.at - start.at));
        if (scenario_.teams[other.team].side != scenario_.teams[start.team].side)
          start.enemy_s = sooner(start.enemy_s, seconds(troop_, start.at, other.at));
      }
    }
    const auto deposits = share_out_ground(starts, nearest_rival / 4);
    for (std::size_t index = 0; index < starts.size(); ++index) {
      for (std::vector<Point> cells : deposits[index]) {
        std::ranges::sort(cells, {}, [&](Point at) { return sim::squared(at - starts[index].at); });
        std::optional<double>& best = starts[index].deposit_s.emplace_back();
        for (std::size_t place = 0, tried = 0; place < cells.size() && tried < deposits_tried;
             place = place * 2 + 1, ++tried)
          best = sooner(best, seconds(gatherer_, starts[index].at, cells[place]));
      }
    }
  }

 private:
  static std::optional<double> sooner(std::optional<double> a, std::optional<double> b) {
    return a && b ? std::min(a, b) : a ? a : b;
  }

  std::optional<double> seconds(const sim::UnitRules* type, Point from, Point to) {
    if (type == nullptr) return std::nullopt;
    const sim::Survey& survey =
        surveys_.try_emplace(type, scenario_, type->movement, 0).first->second;
    const std::optional<sim::RouteTrace> route = survey.route(from, to);
    if (!route) return std::nullopt;
    return static_cast<double>(route->open_ground_millimetres) / type->speed.raw /
           sim::ticks_per_second;
  }

  // Gives the cells of each deposit, by start and resource.
  std::vector<std::vector<std::vector<Point>>> share_out_ground(std::vector<StartReport>& starts,
                                                                sim::Length base_radius) const {
    std::vector deposits(starts.size(),
                         std::vector<std::vector<Point>>(scenario_.resources.size()));
    const auto structure = std::ranges::find_if(
        scenario_.types, [](const sim::UnitRules& type) { return type.structure && !type.deck; });
    const double area = to_metres(terrain_.cell_size) * to_metres(terrain_.cell_size);
    for (std::int32_t z = 0; z < terrain_.depth; ++z) {
      for (std::int32_t x = 0; x < terrain_.width; ++x) {
        const Point at = terrain_.centre_of({x, z});
        const auto owner = std::ranges::min_element(
            starts, {}, [&](const StartReport& start) { return sim::squared(start.at - at); });
        const sim::SurfaceIndex surface = terrain_.surface({x, z});
        if (const auto resource = scenario_.surfaces[surface].deposit)
          deposits[owner - starts.begin()][*resource].push_back(at);
        if (structure != scenario_.types.end() && sim::within(at, owner->at, base_radius) &&
            scenario_.surfaces[surface].buildable &&
            sim::crossing_cost(scenario_.movements[structure->movement], surface,
                               terrain_.slope({x, z})) != sim::impassable)
          owner->buildable_m2 += area;
      }
    }
    for (std::size_t index = 0; index < starts.size(); ++index) {
      for (const std::vector<Point>& cells : deposits[index])
        starts[index].deposit_m2.push_back(area * static_cast<double>(cells.size()));
    }
    return deposits;
  }

  sim::Scenario scenario_;
  const sim::Terrain& terrain_;
  const sim::UnitRules *troop_, *gatherer_;
  std::map<const sim::UnitRules*, sim::Survey> surveys_;
};

std::string seconds_text(std::optional<double> seconds) {
  return seconds ? fmt::format("{:.0f} s", *seconds) : "none";
}

// That of a start winning at least so often by luck alone, if it has this share of the chances.
double chance_of(int wins, int matches, double share) {
  double log_term = matches * std::log(1 - share), chance = 0;
  for (int won = 0; won <= matches; ++won) {
    if (won >= wins) chance += std::exp(log_term);
    log_term += std::log((matches - won) * share / ((won + 1) * (1 - share)));
  }
  return chance;
}

void judge(const formats::Stage& stage, Fairness& fairness) {
  const auto compare_times = [&](const std::string& what, auto time_of) {
    const auto key = [&](const StartReport& start) { return time_of(start).value_or(1e12); };
    const auto [near, far] = std::ranges::minmax_element(fairness.starts, {}, key);
    if (key(*far) <= std::max(key(*near) * tolerance, key(*near) + negligible_s)) return;
    fairness.faults.push_back(
        time_of(*far) ? fmt::format("Team {} is {} from {}, and team {} only {}.", far->team,
                                    seconds_text(time_of(*far)), what, near->team,
                                    seconds_text(time_of(*near)))
                      : fmt::format("Team {} has no way to {}, and team {} is {} from it.",
                                    far->team, what, near->team, seconds_text(time_of(*near))));
  };
  const auto compare_areas = [&](const std::string& what, auto area_of) {
    const auto [least, most] = std::ranges::minmax_element(fairness.starts, {}, area_of);
    if (area_of(*most) > area_of(*least) * tolerance)
      fairness.faults.push_back(fmt::format("Team {} has {:.0f} m² of {}, and team {} has {:.0f}.",
                                            least->team, area_of(*least), what, most->team,
                                            area_of(*most)));
  };
  compare_times("an enemy", [](const StartReport& start) { return start.enemy_s; });
  for (std::size_t resource = 0; resource < stage.resources.size(); ++resource) {
    compare_times(stage.resources[resource].name + " of its own",
                  [=](const StartReport& start) { return start.deposit_s[resource]; });
    compare_areas(stage.resources[resource].name,
                  [=](const StartReport& start) { return start.deposit_m2[resource]; });
  }
  compare_areas("ground to build on", [](const StartReport& start) { return start.buildable_m2; });
  std::uint32_t sides = 0;
  for (const StartReport& start : fairness.starts)
    sides |= 1U << stage.scenario->teams[start.team].side;
  // The sides share the one time in twenty that a fair map may read unfair.
  const double share = 1.0 / std::popcount(sides);
  for (const StartReport& start : fairness.starts) {
    if (share < 1 && chance_of(start.wins, fairness.decided, share) < 0.05 * share)
      fairness.faults.push_back(fmt::format("Team {}'s start wins {} of the matches.", start.team,
                                            to_text(fairness.win_rate(start))));
  }
}

// The side that is left, if one is.
std::optional<sim::SideIndex> play(const formats::Stage& stage, std::uint64_t seed,
                                   const FairnessOptions& options) {
  auto scenario = std::make_shared<sim::Scenario>(*stage.scenario);
  for (sim::TeamSetup& team : scenario->teams) team.ai = {};
  sim::Simulation simulation(scenario, seed);
  while (std::popcount(simulation.sides_standing()) > 1 && simulation.tick() < options.tick_limit &&
         !options.batch.stop.stop_requested())
    simulation.step();
  const std::uint32_t standing = simulation.sides_standing();
  return std::has_single_bit(standing)
             ? std::optional(static_cast<sim::SideIndex>(std::countr_zero(standing)))
             : std::nullopt;
}

}  // namespace

Result<Fairness> measure_fairness(const formats::Pack& pack, std::string_view mission,
                                  const FairnessOptions& options) {
  const auto stage = formats::link_mission(pack, mission);
  if (!stage) return failure(stage);
  const sim::Scenario& scenario = *(*stage)->scenario;
  Fairness fairness{starts_of(scenario)};
  std::vector<StartReport>& starts = fairness.starts;
  if (starts.size() < 2)
    return fail("mission '{}': fairness needs two judged teams with units, and it has {}", mission,
                starts.size());
  Surveyor(scenario).measure(starts);

  const std::vector<formats::Team>& teams = pack.content.named<formats::Mission>(mission)->teams;
  std::vector<std::shared_ptr<const formats::Stage>> turns;
  for (std::size_t turn = 0; turn < starts.size(); ++turn) {
    formats::Setup setup{.teams = std::vector<formats::TeamChoice>(teams.size())};
    for (std::size_t index = 0; index < starts.size(); ++index)
      setup.teams[starts[index].team] = {
          .faction = teams[starts[(index + turn) % starts.size()].team].faction,
          .control = sim::Control::ai};
    const auto turned = formats::link_mission(pack, mission, setup);
    if (!turned) return failure(turned);
    turns.push_back(*turned);
  }
  const auto round = static_cast<int>(turns.size());
  std::mutex counting;
  run_batch(options.batch, (options.matches + round - 1) / round * round, [&](int match) {
    const std::optional<sim::SideIndex> winner = play(*turns[match % round], match + 1, options);
    const std::scoped_lock lock(counting);
    ++fairness.matches;
    fairness.decided += winner ? 1 : 0;
    for (StartReport& start : starts)
      start.wins += scenario.teams[start.team].side == winner ? 1 : 0;
  });
  judge(**stage, fairness);
  return fairness;
}

std::string to_text(const formats::Stage& stage, const Fairness& fairness) {
  std::string text = fairness.faults.empty()
                         ? "It reads fair."
                         : fmt::format("It reads unfair.\n{}", fmt::join(fairness.faults, "\n"));
  for (const StartReport& start : fairness.starts) {
    text += fmt::format("\nTeam {} at {:.0f}, {:.0f}: enemy {}; {:.0f} m² to build on", start.team,
                        to_metres(start.at.x), to_metres(start.at.z), seconds_text(start.enemy_s),
                        start.buildable_m2);
    for (std::size_t resource = 0; resource < stage.resources.size(); ++resource) {
      if (start.deposit_m2[resource] > 0)
        text += fmt::format("; {} {}, {:.0f} m²", stage.resources[resource].name,
                            seconds_text(start.deposit_s[resource]), start.deposit_m2[resource]);
    }
    if (fairness.decided > 0) text += "; wins " + to_text(fairness.win_rate(start));
  }
  return text + fmt::format("\n{} of {} AI matches were decided. Ranges are at 95% confidence.",
                            fairness.decided, fairness.matches);
}

std::string to_json(const formats::Stage& stage, const Fairness& fairness) {
  const auto or_null = [](std::optional<double> value) { return value ? Json(*value) : Json(); };
  Json starts = Json::array();
  for (const StartReport& start : fairness.starts) {
    Json deposits = Json::object();
    for (std::size_t resource = 0; resource < stage.resources.size(); ++resource)
      deposits[stage.resources[resource].name] = {{"travel_s", or_null(start.deposit_s[resource])},
                                                  {"area_m2", start.deposit_m2[resource]}};
    const Rate rate = fairness.win_rate(start);
    starts.push_back({{"team", start.team},
                      {"at", {to_metres(start.at.x), to_metres(start.at.z)}},
                      {"enemy_s", or_null(start.enemy_s)},
                      {"deposits", deposits},
                      {"buildable_m2", start.buildable_m2},
                      {"wins", start.wins},
                      {"win_rate", json_of(rate)}});
  }
  return Json{{"fair", fairness.faults.empty()},
              {"faults", fairness.faults},
              {"matches", fairness.matches},
              {"decided", fairness.decided},
              {"starts", starts}}
      .dump();
}

}  // namespace sandtable::runtime
