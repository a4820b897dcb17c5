#include <algorithm>

#include "formats/base/measures.hpp"
#include "runtime/hud/commander.hpp"
#include "runtime/render/light.hpp"
#include "runtime/render/objective_marks.hpp"
#include "sim/math/geometry.hpp"
#include "sim/orders/formation.hpp"

// What the commander draws on the ground: where units are going, and where a drag would send them.
namespace sandtable::runtime {
namespace {

constexpr std::size_t most_goal_lines = 24, most_places = 300;
constexpr double pulse_seconds = 0.6;

Rgba colour_of(sim::OrderKind kind, std::uint8_t alpha) {
  if (kind == sim::OrderKind::move) return {190, 255, 170, alpha};
  if (kind == sim::OrderKind::patrol || kind == sim::OrderKind::guard)
    return {140, 205, 255, alpha};
  return {255, 122, 96, alpha};
}

bool has_goal(const UnitView& unit) {
  return unit.order != sim::OrderKind::stop && unit.order != sim::OrderKind::hold;
}

}  // namespace

void Commander::mark_goals() {
  Marks& marks = scene_.marks;
  const std::vector<std::size_t>& selected = selection_.figures();
  if (selected.size() <= most_goal_lines) {
    for (const std::size_t index : selected) {
      const UnitView& unit = scene_.frame->units[index];
      const bool rallies =
          scene_.stage->scenario->types[unit.type].structure && unit.goal != unit.at;
      if (rallies)
        marks.flags.push_back({unit.goal, as_rgba(scene_.stage->teams[unit.team].colour)});
      if (rallies)
        marks.lines.push_back(
            {{unit.at, unit.goal}, {colour_of(sim::OrderKind::move, 190), 1.5F, true}});
      if (!has_goal(unit)) continue;
      marks.lines.push_back(
          {{scene_.figures[index].at, unit.goal}, {colour_of(unit.order, 70), 1}});
      marks.circles.push_back(
          {unit.goal, sim::Length{500}, {.width = 0}, colour_of(unit.order, 200)});
    }
  }
  if (given_.empty() || selected.empty() || !std::ranges::includes(given_to_, selection_.ids()))
    return;

  const double age = (scene_.seconds - given_.back().seconds) / pulse_seconds;
  if (age < 1) {
    const auto alpha = static_cast<std::uint8_t>(255 * (1 - age * age));
    marks.circles.push_back(
        {given_.back().at, from_metres(4 - 3 * age), {colour_of(given_.back().kind, alpha), 2.5F}});
  }
  // A frame holds only each unit's present goal, so the waypoints after it are remembered here.
  const UnitView& leader = scene_.frame->units[selected[0]];
  if (age >= 1 && !has_goal(leader)) return;
  auto from = std::ranges::min_element(
      given_, {}, [&](const Given& given) { return sim::squared(given.at - leader.goal); });
  if (age < 1 || leader.order == sim::OrderKind::patrol) from = given_.begin();
  for (auto to = from + 1; to != given_.end(); from = to++) {
    marks.lines.push_back({{from->at, to->at}, {colour_of(to->kind, 190), 1.5F, true}});
    marks.circles.push_back({to->at, sim::Length{1200}, {colour_of(to->kind, 230)}});
  }
}

void Commander::mark_waiting() {
  std::erase_if(waiting_, [&](const Waiting& order) { return order.tick != scene_.frame->tick; });
  for (const Waiting& order : waiting_) {
    const Rgba colour = colour_of(order.kind, 220);
    scene_.marks.lines.push_back({{order.from, order.to}, {colour, 2, true}});
    scene_.marks.circles.push_back({order.to, sim::Length{1200}, {colour}});
  }
}

void Commander::mark_drag() {
  if (!drag_->order) {
    if (drag_->moved()) scene_.marks.box = {drag_->from, drag_->to};
    return;
  }
  const std::optional<sim::Angle> facing = drag_->facing();
  if (!facing) return;
  const sim::Order& order = *drag_->order;
  const Pen pen{colour_of(order.kind, 235), 2.5F};
  const sim::Point tip = *drag_->ground;
  const auto barb = [&](int degrees) {
    const sim::Direction back = sim::direction_of(sim::turned(*facing, sim::degrees(degrees).raw));
    return tip + sim::along(back, sim::length(tip - order.point) / 5);
  };
  scene_.marks.lines.push_back({{order.point, tip}, pen});
  scene_.marks.lines.push_back({{barb(150), tip, barb(210)}, pen});

  sim::Length widest;
  std::size_t count = 0;
  for (const std::size_t index : selection_.figures()) {
    const sim::UnitRules& rules = scene_.stage->scenario->types[scene_.figures[index].type];
    if (rules.structure || rules.speed.raw == 0) continue;
    widest = std::max(widest, rules.radius);
    ++count;
  }
  if (count == 0 || count > most_places) return;
  for (const sim::Point place : sim::formation_points(
           formation, count, sim::formation_spacing(widest), order.point, *facing)) {
    scene_.marks.circles.push_back(
        {place, widest * 2 / 3, {pen.colour, 1.2F}, colour_of(order.kind, 60)});
  }
}

void Commander::refresh() {
  selection_.refresh();
  if (armed_ && !obstacle(*armed_).empty()) armed_.reset();
  scene_.marks = {.circles = objective_areas(scene_), .beacons = objective_beacons(scene_)};
  mark_goals();
  mark_waiting();
  if (drag_) mark_drag();
}

}  // namespace sandtable::runtime
