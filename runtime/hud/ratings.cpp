#include "runtime/hud/ratings.hpp"

#include <algorithm>
#include <utility>

namespace sandtable::runtime {

bool is_known(const EconomyView& economy, std::size_t technology) {
  return economy.technologies[technology].refusal == sim::Refusal::already_has &&
         std::ranges::none_of(economy.jobs, [&](const JobView& job) {
           return job.kind == sim::JobKind::technology && job.index == technology;
         });
}

Ratings::Ratings(const sim::Scenario& scenario, sim::TeamIndex own)
    : scenario_(scenario), team_(own), known_(scenario.technologies.size()) {
  facts_.reserve(scenario.teams.size());
  for (std::size_t team = 0; team < scenario.teams.size(); ++team)
    facts_.push_back(sim::facts_for(scenario, static_cast<sim::TeamIndex>(team), known_));
}

void Ratings::follow(std::shared_ptr<const Frame> frame) {
  if (frame == frame_) return;
  const std::shared_ptr<const Frame> before = std::exchange(frame_, std::move(frame));
  bool learned = false;
  for (std::size_t index = 0; index < known_.size(); ++index) {
    if (known_[index] != 0 || !is_known(frame_->economy, index)) continue;
    known_[index] = 1;
    learned = true;
  }
  if (!learned) return;
  if (before) {
    std::map<sim::UnitId, sim::Speed> speeds;
    for (const UnitView& unit : before->units) {
      if (unit.team == team_) speeds[unit.id] = of(unit).speed;
    }
    speeds_ = std::move(speeds);
  }
  facts_[team_] = sim::facts_for(scenario_, team_, known_);
}

sim::TypeFacts Ratings::of(const UnitView& unit) const {
  sim::TypeFacts facts = facts_[unit.team][unit.type];
  if (const auto kept = speeds_.find(unit.id); kept != speeds_.end()) facts.speed = kept->second;
  return facts;
}

}  // namespace sandtable::runtime
