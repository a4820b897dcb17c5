#include "runtime/match/frame_maker.hpp"

#include <algorithm>
#include <utility>

#include "sim/math/geometry.hpp"
#include "sim/scenario/node_rules.hpp"

namespace sandtable::runtime {
namespace {

constexpr sim::Ticks long_ago{-1};

// An enemy's orders are its own business.
UnitView view_of(const sim::Simulation& simulation, sim::Row row, bool own) {
  const sim::Units& units = simulation.state().units;
  const sim::UnitRules& rules = simulation.scenario().types[units.type[row]];
  const sim::Task& task = units.task[row];
  const sim::Point at = units.position[row];
  const bool aiming = units.target[row] || task.kind == sim::OrderKind::force_attack;
  const bool rallies = rules.structure && units.rally[row] != sim::nowhere;
  const std::int64_t captured = std::int64_t{units.captured_for[row].raw} * sim::unchanged.raw;
  return {.id = units.id[row],
          .at = at,
          .was_at = at,
          .heading = units.heading[row],
          .was_heading = units.heading[row],
          .aim = aiming ? sim::bearing(units.target_at[row] - at) : units.heading[row],
          .type = units.type[row],
          .team = units.team[row],
          .order = own ? task.kind : sim::OrderKind::stop,
          .health = units.health[row],
          .goal = !own      ? at
                  : rallies ? units.rally[row]
                            : task.goal,
          .full_health = units.full_health[row],
          .conditions = units.conditions[row],
          .soldiers = static_cast<std::uint8_t>(simulation.soldiers(row)),
          .rank = units.rank[row],
          .captor = units.captor[row],
          .morale = sim::to_permille(units.morale[row]),
          .suppression{units.suppression[row] / sim::ticks_per_second},
          .progress{static_cast<std::int32_t>(captured / std::max(1, rules.capture_time.raw))},
          .load = units.load[row]};
}

EconomyView economy_of(const sim::Simulation& simulation, sim::TeamIndex team) {
  const sim::State& state = simulation.state();
  const sim::Scenario& scenario = simulation.scenario();
  EconomyView economy{.status = state.teams[team]};
  for (const sim::Job& job : state.jobs) {
    const sim::Row maker = job.maker.row();
    if (job.kind == sim::JobKind::structure || state.units.team[maker] != team) continue;
    economy.jobs.push_back({state.units.id[maker], job.kind, job.index, job.progress()});
  }
  for (std::size_t index = 0; index < scenario.types.size(); ++index) {
    economy.types.push_back(simulation.type_offer(team, static_cast<sim::TypeIndex>(index)));
  }
  for (std::size_t index = 0; index < scenario.technologies.size(); ++index) {
    economy.technologies.push_back(
        simulation.technology_offer(team, static_cast<sim::TechnologyIndex>(index)));
  }
  for (std::size_t index = 0; index < scenario.abilities.size(); ++index) {
    economy.abilities.push_back(
        simulation.ability_offer(team, static_cast<sim::AbilityIndex>(index)));
  }
  return economy;
}

// Only a few are marked, and an army is not.
std::vector<sim::Point> markers_of(const sim::Simulation& simulation, sim::NodeIndex index,
                                   sim::SideIndex side) {
  constexpr std::size_t most_markers = 12;
  const sim::Node& node = simulation.scenario().graph.nodes[index];
  const sim::UnitFilter& filter = node.units;
  const bool named = filter.unit != sim::UnitId::none;
  const bool picked = named || filter.group != sim::no_group || filter.type ||
                      node.kind == sim::NodeKind::eliminate_commanders ||
                      node.kind == sim::NodeKind::capture;
  if (!picked || !sim::picks_units(node.kind) || node.kind == sim::NodeKind::build) return {};
  const sim::Units& units = simulation.state().units;
  std::vector<sim::Point> markers;
  for (const sim::Row row : simulation.units_of(index)) {
    const sim::UnitRules& type = simulation.scenario().types[units.type[row]];
    const bool ours = simulation.state().teams[units.team[row]].side == side &&
                      !units.has(row, sim::condition::neutral);
    if (node.kind == sim::NodeKind::capture && (ours || type.capture_radius.raw == 0)) continue;
    if ((named && type.structure) || (units.seen_by[row] >> side & 1) != 0)
      markers.push_back(units.position[row]);
  }
  return markers.size() <= most_markers ? markers : std::vector<sim::Point>();
}

std::vector<ObjectiveView> objectives_of(const sim::Simulation& simulation, sim::TeamIndex team) {
  using enum sim::ObjectiveState;
  const sim::State& state = simulation.state();
  const sim::SideIndex side = state.teams[team].side;
  std::vector<ObjectiveView> views;
  for (const sim::NodeIndex index : simulation.objectives()) {
    const sim::Node& node = simulation.scenario().graph.nodes[index];
    const sim::ObjectiveState now = state.nodes[index].state;
    if (state.teams[node.team].side != side || now == locked || now == cancelled ||
        (node.importance == sim::Importance::hidden && now != met))
      continue;
    views.push_back({index, simulation.node_status(index)});
    if (now == open) views.back().markers = markers_of(simulation, index, side);
  }
  return views;
}

MindView mind_of(const sim::State& state, sim::TeamIndex team) {
  constexpr std::array purposes{"Mustering",   "Defending",  "Attacking", "Searching",
                                "Advancing",   "Capturing",  "Holding",   "Falling back",
                                "Reinforcing", "Sheltering", "Striking"};
  const sim::Mind& mind = state.minds[team];
  MindView view{.team = team};
  for (const sim::Foe& foe : state.foes) {
    if (foe.known_to == team && !foe.lost && foe.health.raw > 0)
      view.foes.push_back({foe.at, foe.type, foe.seen});
  }
  for (const sim::Squad& squad : mind.squads) {
    if (squad.size > 0)
      view.squads.push_back(
          {purposes.at(static_cast<std::size_t>(squad.purpose)), squad.at, squad.goal, squad.size});
  }
  if (mind.saving_for >= 0) view.saving_for = static_cast<sim::TypeIndex>(mind.saving_for);
  return view;
}

}  // namespace

std::optional<sim::SideIndex> FrameMaker::side(const sim::Simulation& simulation) const {
  return viewer_ ? std::optional(simulation.state().teams[*viewer_].side) : std::nullopt;
}

void FrameMaker::note_events(const sim::Simulation& simulation) {
  const sim::Ticks now = simulation.tick();
  std::erase_if(events_, [now](const auto& past) {
    return past->tick >= now || now - past->tick > Frame::event_memory;
  });
  TickEvents seen{.tick = now};
  std::ranges::copy_if(simulation.events(), std::back_inserter(seen.events),
                       [viewer = side(simulation)](const sim::Event& event) {
                         return !viewer || (event.seen_by >> *viewer & 1) != 0;
                       });
  if (!simulation.refusals().empty()) last_refused_ = {now, simulation.refusals().back().second};
  if (!seen.events.empty()) events_.push_back(std::make_shared<TickEvents>(std::move(seen)));
}

void FrameMaker::update_fog(const sim::Simulation& simulation) {
  const std::optional<sim::SideIndex> viewer = side(simulation);
  if (!viewer || (fog_ && fog_side_ == viewer && fog_viewers_ == simulation.state().fog_viewers))
    return;
  fog_side_ = *viewer;
  fog_viewers_ = simulation.state().fog_viewers;
  sim::FogMap map = simulation.fog_map(*viewer);
  if (fog_ && fog_->cells == map.cells) return;
  fog_ =
      std::make_shared<FogView>(FogView{map.width, map.depth, map.cell_size, std::move(map.cells)});
}

// Ruts under the fog would give away whoever makes them.
void FrameMaker::update_churn(const sim::Simulation& simulation) {
  const std::int32_t second = simulation.tick().raw / sim::ticks_per_second;
  if (std::exchange(churn_second_, second) == second) return;
  std::vector<ChurnedCell> cells = simulation.churned_cells();
  if (const std::optional<sim::SideIndex> viewer = side(simulation)) {
    std::erase_if(cells, [&](const ChurnedCell& churned) {
      return simulation.knowledge(*viewer, terrain_->centre_of(churned.cell)) !=
             sim::Knowledge::visible;
    });
  }
  if (churn_ && *churn_ == cells) return;
  churn_ = cells.empty() ? nullptr : std::make_shared<std::vector<ChurnedCell>>(std::move(cells));
}

void FrameMaker::update_terrain(const sim::Simulation& simulation) {
  if (!terrain_) terrain_ = simulation.scenario().terrain;
  if (surface_revision_ == simulation.surface_revision()) return;
  surface_revision_ = simulation.surface_revision();
  auto changed = std::make_shared<sim::Terrain>(*terrain_);
  changed->surfaces = simulation.surfaces();
  terrain_ = std::move(changed);
}

void FrameMaker::add_units(const sim::Simulation& simulation, Frame& frame) {
  const sim::State& state = simulation.state();
  const sim::Units& units = state.units;
  const std::optional<sim::SideIndex> viewer = side(simulation);
  std::map<sim::Row, sim::Permille> built;
  for (const sim::Job& job : state.jobs) {
    if (job.kind == sim::JobKind::structure) built[job.maker.row()] = job.progress();
  }
  poses_.resize(units.rows());
  frame.units.reserve(simulation.alive());
  for (sim::Row row = 0; row < units.rows(); ++row) {
    const Pose was =
        std::exchange(poses_[row], {units.id[row], units.position[row], units.heading[row]});
    if (!units.alive(row) || (viewer && (units.seen_by[row] >> *viewer & 1) == 0)) continue;
    UnitView& view = frame.units.emplace_back(
        view_of(simulation, row, !viewer || state.teams[units.team[row]].side == viewer));
    if (was.id == view.id) {
      view.was_at = was.at;
      view.was_heading = was.heading;
    }
    if (units.has(row, sim::condition::unfinished)) view.progress = built[row];
    if (!viewer || !simulation.scenario().types[view.type].structure) continue;
    Landmark& landmark =
        landmarks_.try_emplace(view.id, Landmark{.first_seen = frame.tick}).first->second;
    landmark.view = view;
    landmark.seen = frame.tick;
  }
}

// A structure stays as it was last seen, until its place is seen again or it falls in plain view.
void FrameMaker::add_landmarks(const sim::Simulation& simulation, Frame& frame) {
  std::erase_if(landmarks_, [&](const auto& entry) {
    const auto& [view, seen, first_seen] = entry.second;
    if (seen == frame.tick) return false;
    const bool gone = simulation.knowledge(*side(simulation), view.at) == sim::Knowledge::visible ||
                      (seen == last_frame_ && !simulation.row_of(view.id));
    if (!gone) frame.units.push_back(view);
    return gone;
  });
  last_frame_ = frame.tick;
}

void FrameMaker::glance(const sim::Simulation& simulation) {
  Frame frame{.tick = simulation.tick()};
  add_units(simulation, frame);
  add_landmarks(simulation, frame);
}

void FrameMaker::wind_to(const sim::Simulation& simulation) {
  FrameMaker fresh(viewer_, inspecting_);
  for (const auto& [id, landmark] : landmarks_) {
    if (landmark.first_seen <= simulation.tick())
      fresh.landmarks_[id] = {landmark.view, long_ago, landmark.first_seen};
  }
  fresh.terrain_ = std::move(terrain_);
  fresh.surface_revision_ = surface_revision_;
  *this = std::move(fresh);
}

std::vector<UnitView> FrameMaker::remembered() const {
  std::vector<UnitView> structures;
  structures.reserve(landmarks_.size());
  for (const auto& [id, landmark] : landmarks_) structures.push_back(landmark.view);
  return structures;
}

void FrameMaker::remember(std::span<const UnitView> structures) {
  for (const UnitView& view : structures) landmarks_[view.id] = {view, long_ago, long_ago};
}

Frame FrameMaker::make(const sim::Simulation& simulation) {
  update_fog(simulation);
  update_terrain(simulation);
  update_churn(simulation);
  const sim::State& state = simulation.state();
  const sim::TeamIndex team = viewer_.value_or(sim::player_team(simulation.scenario()));
  Frame frame{.tick = simulation.tick(),
              .recent_events = events_,
              .objectives = objectives_of(simulation, team),
              .journal = state.journal,
              .ending = state.ending.front(),
              .variables = state.variables,
              .outcome = simulation.outcome(),
              .economy = economy_of(simulation, team),
              .last_refused = last_refused_,
              .fog = fog_,
              .terrain = terrain_,
              .churn = churn_};
  for (const sim::TeamStatus& status : state.teams) frame.sides.push_back(status.side);
  std::ranges::copy_if(
      state.roster, std::back_inserter(frame.roster),
      [&](const sim::RosterEntry& entry) { return frame.sides[entry.team] == frame.sides[team]; });
  if (inspecting_ || frame.outcome != sim::Outcome::undecided) frame.teams = state.teams;
  for (sim::NodeIndex node = 0; inspecting_ && node < state.nodes.size(); ++node)
    frame.nodes.push_back(simulation.node_status(node));
  for (sim::TeamIndex other = 0; inspecting_ && other < state.teams.size(); ++other) {
    if (state.teams[other].control == sim::Control::ai)
      frame.minds.push_back(mind_of(state, other));
  }
  add_units(simulation, frame);
  add_landmarks(simulation, frame);
  return frame;
}

}  // namespace sandtable::runtime
