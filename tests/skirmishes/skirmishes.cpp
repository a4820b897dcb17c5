#include "tests/skirmishes/skirmishes.hpp"

#include <fmt/core.h>

#include "formats/link/link.hpp"
#include "project/compile/compile.hpp"
#include "project/templates/templates.hpp"
#include "sim/world/soundness.hpp"

namespace sandtable::tests {

DuellingGround::DuellingGround(const std::string& rule_set, const std::string& landscape,
                               int map_seed)
    : content_(must(project::load_template(rule_set))) {
  const int size = rule_set == "modern" ? 1024 : 640;  // metres, as the templates' own maps
  content_ = edited(content_, fmt::format(R"(
{{'op':'add','kind':'map','name':'duel','fields':{{'cells':[{0},{0}],'cell_m':4}}}}
{{'op':'generate','map':'duel','landscape':'{1}','seed':{2},'relief':{3},'starts':[[{4},{5}],[{6},{7}]]}}
{{'op':'set','kind':'mission','name':'skirmish','fields':{{'map':'duel'}}}})",
                                          size / 4, landscape, map_seed, size / 28, size * 18 / 100,
                                          size * 68 / 100, size * 82 / 100, size * 32 / 100));
  const formats::RecordId mission = content_.named<formats::Mission>("skirmish")->id;
  const Content before = content_;
  for (const auto* placement : before.all<formats::Placement>(mission))
    content_.erase(placement->id);
}

std::shared_ptr<const formats::Stage> DuellingGround::stage(const Contestant& first,
                                                            const Contestant& second) const {
  formats::Setup setup;
  for (const Contestant* team : {&first, &second}) {
    setup.teams.push_back({.faction = content_.named(formats::Kind::faction, team->faction)->id,
                           .ai = content_.named(formats::Kind::ai_profile, team->profile)->id,
                           .control = sim::Control::ai});
  }
  return must(formats::link_mission(project::compile(content_), "skirmish", setup));
}

Bout play_out(sim::Simulation& simulation, sim::Ticks limit,
              const std::function<void()>& each_second) {
  Bout bout;
  while (simulation.outcome() == sim::Outcome::undecided && simulation.tick() < limit) {
    simulation.step();
    if (simulation.tick().raw % sim::ticks_per_second != 0) continue;
    bout.longest_stall_seconds = std::max<std::int32_t>(
        bout.longest_stall_seconds, std::ranges::max(simulation.state().units.stalled_seconds));
    if (const auto column = unsound_column(simulation.state(), simulation.scenario());
        !column.empty())
      throw std::runtime_error(fmt::format("a save would be refused for its '{}'", column));
    if (each_second) each_second();
  }
  bout.outcome = simulation.outcome();
  bout.length = simulation.tick();
  return bout;
}

}  // namespace sandtable::tests
