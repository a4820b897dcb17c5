#include "studio/tools/minds.hpp"

#include "sim/math/geometry.hpp"
#include "studio/tools/fixtures.hpp"

namespace sandtable::studio {

void draw_minds(const formats::Stage& stage, const runtime::Frame& frame, runtime::Marks& marks) {
  const sim::Length cell = frame.terrain->cell_size;
  for (const runtime::MindView& mind : frame.minds) {
    const runtime::Rgba colour = rgba(stage.teams[mind.team].colour);
    for (const runtime::MindView::Foe& foe : mind.foes) {
      const bool remembered = frame.tick - foe.seen > sim::seconds(3);
      marks.circles.push_back(
          {foe.at, stage.scenario->types[foe.type].radius + cell, {colour, 2, remembered}});
    }
    for (const runtime::MindView::Squad& squad : mind.squads) {
      marks.labels.push_back(
          {squad.at, fmt::format("{} × {}", squad.purpose, squad.size), ink::white, cell * 4});
      if (sim::within(squad.at, squad.goal, cell * 4)) continue;
      marks.lines.push_back({{squad.at, squad.goal}, {colour, 2, true}});
      marks.circles.push_back({squad.goal, cell * 2, {colour, 3}});
    }
  }
}

}  // namespace sandtable::studio
