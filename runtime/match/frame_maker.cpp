#include "runtime/match/frame_maker.hpp"

#include <algorithm>

#include "sim/math/geometry.hpp"

namespace sandtable::runtime {

void FrameMaker::note_events(const sim::Simulation& simulation) {
  const sim::Ticks now = simulation.tick();
  std::erase_if(events_, [now](const auto& past) {
    return past->tick >= now || now - past->tick > Frame::event_memory;
  });
  TickEvents seen{.tick = now};
  std::ranges::copy_if(
      simulation.events(), std::back_inserter(seen.events),
      [this](const sim::Event& event) { return !viewer_ || (event.seen_by >> *viewer_ & 1) != 0; });
  if (!seen.events.empty()) events_.push_back(std::make_shared<TickEvents>(std::move(seen)));
}

bool FrameMaker::shows(const sim::Simulation& simulation, sim::Row row) const {
  const sim::Units& units = simulation.state().units;
  if (!units.alive(row)) return false;
  if (!viewer_ || (units.seen_by[row] >> *viewer_ & 1) != 0) return true;
  // A structure stays on ground that is only remembered.
  return simulation.scenario().types[units.type[row]].structure &&
         simulation.knowledge(*viewer_, units.position[row]) != sim::Knowledge::unexplored;
}

void FrameMaker::update_fog(const sim::Simulation& simulation) {
  if (!viewer_ || (fog_ && fog_viewers_ == simulation.state().fog_viewers)) return;
  fog_viewers_ = simulation.state().fog_viewers;
  sim::FogMap map = simulation.fog_map(*viewer_);
  if (fog_ && fog_->cells == map.cells) return;
  fog_ =
      std::make_shared<FogView>(FogView{map.width, map.depth, map.cell_size, std::move(map.cells)});
}

void FrameMaker::update_terrain(const sim::Simulation& simulation) {
  if (!terrain_) terrain_ = simulation.scenario().terrain;
  if (surface_revision_ == simulation.surface_revision()) return;
  surface_revision_ = simulation.surface_revision();
  auto changed = std::make_shared<sim::Terrain>(*terrain_);
  changed->surfaces = simulation.surfaces();
  terrain_ = std::move(changed);
}

Frame FrameMaker::make(const sim::Simulation& simulation) {
  update_fog(simulation);
  update_terrain(simulation);
  Frame frame{.tick = simulation.tick(),
              .recent_events = events_,
              .objectives = simulation.state().objectives,
              .outcome = simulation.outcome(),
              .fog = fog_,
              .terrain = terrain_};
  const sim::Units& units = simulation.state().units;
  poses_.resize(units.rows());
  frame.units.reserve(simulation.alive());
  for (sim::Row row = 0; row < units.rows(); ++row) {
    const Pose now{units.id[row], units.position[row], units.heading[row]};
    const Pose was = poses_[row].id == now.id ? poses_[row] : now;
    poses_[row] = now;
    if (!shows(simulation, row)) continue;
    const sim::Task& task = units.task[row];
    const bool aiming = units.target[row] || task.kind == sim::OrderKind::force_attack;
    const bool own = !viewer_ || simulation.scenario().teams[units.team[row]].side == *viewer_;
    frame.units.push_back(
        {.id = now.id,
         .at = now.at,
         .was_at = was.at,
         .heading = now.heading,
         .was_heading = was.heading,
         .aim = aiming ? sim::bearing(units.target_at[row] - now.at) : now.heading,
         .type = units.type[row],
         .team = units.team[row],
         .order = own ? task.kind : sim::OrderKind::stop,
         .health = units.health[row],
         .goal = own ? task.goal : now.at});
  }
  return frame;
}

}  // namespace sandtable::runtime
