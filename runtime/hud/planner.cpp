#include "runtime/hud/planner.hpp"

#include <algorithm>
#include <map>

#include "runtime/hud/wording.hpp"
#include "runtime/render/arms.hpp"
#include "runtime/render/ground.hpp"
#include "sim/math/geometry.hpp"
#include "sim/orders/formation.hpp"
#include "sim/scenario/ground_rules.hpp"

namespace sandtable::runtime {
namespace {

constexpr Rgba allowed_colour{214, 255, 190}, refused_colour{255, 122, 96};
constexpr std::size_t most_captions = 64;
constexpr sim::Length caption_reach = sim::metres(30);  // a crowd shares one caption

}  // namespace

Planner::Planner(Scene& scene, Match& match, Commander& commander)
    : scene_(scene), match_(match), commander_(commander), team_(scene.stage->own_team()) {
  drop_team = team_;
}

void Planner::take_aim(Aim aim) {
  commander_.disarm();
  aim_ = aim;
  bridge_head_.reset();
  hover_.reset();
}

bool Planner::drop_aim() { return std::exchange(aim_, std::nullopt).has_value(); }

bool Planner::aims_bridge() const {
  return aim_->kind == Aim::Kind::build && sim::is_bridge(rules().types[aim_->index]);
}

std::string Planner::prompt() const {
  if (!aim_) return {};
  const formats::Stage& stage = *scene_.stage;
  switch (aim_->kind) {
    case Aim::Kind::rally: return tr("Rally point: click a place");
    case Aim::Kind::ability: return tr("{}: click a place", stage.abilities[aim_->index].title);
    case Aim::Kind::drop:
      return tr("{} for {}: click a place", stage.types[aim_->index].title,
                stage.teams[drop_team].title);
    case Aim::Kind::build: break;
  }
  return tr(!aims_bridge() ? marked("{}: click a site")
            : bridge_head_ ? marked("{}: click the far bank")
                           : marked("{}: click the near bank"),
            stage.types[aim_->index].title);
}

std::vector<const UnitView*> Planner::makers() const {
  std::vector<const UnitView*> found;
  if (!commander_.selection().is_own()) return found;
  for (const std::size_t index : commander_.selection().figures()) {
    const UnitView& unit = scene_.frame->units[index];
    const sim::UnitRules& type = rules().types[unit.type];
    if (!type.makes.empty() || type.researches || type.spawns) found.push_back(&unit);
  }
  return found;
}

std::vector<JobView> Planner::jobs_of(const UnitView& maker) const {
  std::vector<JobView> jobs;
  if ((maker.conditions & sim::condition::unfinished) != 0)
    jobs.push_back({maker.id, sim::JobKind::structure, maker.type, maker.progress});
  std::ranges::copy_if(scene_.frame->economy.jobs, std::back_inserter(jobs),
                       [&](const JobView& job) { return job.maker == maker.id; });
  for (const Cancelled& gone : cancelled_) {
    if (gone.tick == scene_.frame->tick && gone.maker == maker.id && gone.place < jobs.size())
      jobs.erase(jobs.begin() + static_cast<std::ptrdiff_t>(gone.place));
  }
  return jobs;
}

void Planner::cancel(const UnitView& maker, std::size_t place) {
  std::erase_if(cancelled_, [&](const Cancelled& gone) { return gone.tick != scene_.frame->tick; });
  cancelled_.push_back({scene_.frame->tick, maker.id, place});
  match_.issue(sim::Directive{sim::DirectiveKind::cancel, maker.team, maker.id,
                              static_cast<std::uint16_t>(place)});
}

sim::Directive Planner::directive_at(sim::Point at) const {
  return {
      .kind = aim_->kind == Aim::Kind::build ? sim::DirectiveKind::build : sim::DirectiveKind::use,
      .team = team_,
      .unit = aim_->maker,
      .index = aim_->index,
      .point = bridge_head_.value_or(at),
      .end = at};
}

std::vector<sim::Point> Planner::sites_at(sim::Point at) const {
  const sim::UnitRules& type = rules().types[aim_->index];
  const sim::Terrain& terrain = *scene_.terrain;
  if (aims_bridge())
    return sim::bridge_blocks(rules(), terrain, terrain.surfaces, type, bridge_head_.value_or(at),
                              at);
  if (aim_->kind == Aim::Kind::build || type.structure) return {at};
  std::vector<sim::Point> places = sim::formation_points(
      commander_.formation, drop_count, sim::formation_spacing(type.radius), at, sim::degrees(90));
  for (sim::Point& place : places) place = terrain.clamped(place);
  return places;
}

bool Planner::rally_to(sim::Point at) {
  bool any = false;
  for (const UnitView* maker : makers()) {
    const sim::Directive rally{
        .kind = sim::DirectiveKind::rally, .team = team_, .unit = maker->id, .point = at};
    if (match_.check(rally)) continue;
    match_.issue(rally);
    any = true;
  }
  return any;
}

void Planner::click(sim::Point at, bool again) {
  if (aim_->kind == Aim::Kind::drop) {
    for (const sim::Point place : sites_at(at))
      match_.issue(sim::Spawn{aim_->index, drop_team, place});
  } else if (aim_->kind == Aim::Kind::rally) {
    rally_to(at);
  } else if (aims_bridge() && !bridge_head_) {
    bridge_head_ = at;
    return;
  } else {
    // The caption under the pointer already says why not.
    if (match_.check(directive_at(at))) return;
    match_.issue(directive_at(at));
    if (aim_->kind == Aim::Kind::build) {
      for (const sim::Point site : sites_at(at))
        planned_.push_back(
            {scene_.frame->tick,
             {.type = aim_->index, .team = team_, .at = site, .presence = Presence::ghost}});
    }
    if (aim_->kind == Aim::Kind::ability) {
      const sim::AbilityRules& ability = rules().abilities[aim_->index];
      strikes_.push_back({at, ability.radius, scene_.frame->tick + ability.delay + sim::Ticks{1}});
    }
  }
  bridge_head_.reset();
  if (!again) aim_.reset();
}

bool Planner::pointer(const PointerEvent& event) {
  hover_ = event.ground ? std::optional(scene_.terrain->clamped(*event.ground)) : std::nullopt;
  if (event.action != PointerAction::press || event.button == Button::middle) return false;
  if (event.button == Button::right && drop_aim()) return true;
  if (aim_ && hover_) {
    click(*hover_, event.modifiers.shift);
    return true;
  }
  // For what cannot move, a right click means where its new units are to go.
  const bool rooted = !commander_.obstacle(sim::OrderKind::move).empty();
  return aim_ || (event.button == Button::right && hover_ && rooted && !commander_.armed() &&
                  !event.modifiers.control && rally_to(*hover_));
}

void Planner::show_aim(sim::Point at) {
  if (aim_->kind == Aim::Kind::rally) return;
  const bool drops = aim_->kind == Aim::Kind::drop;
  const std::optional<sim::Refusal> refusal =
      drops || (aims_bridge() && !bridge_head_) ? std::nullopt : match_.check(directive_at(at));
  const Rgba colour = refusal ? refused_colour : allowed_colour;
  Marks& marks = scene_.marks;
  if (refusal) marks.labels.push_back({at, reason_text(*refusal), colour, sim::metres(6)});
  if (aim_->kind == Aim::Kind::ability) {
    marks.circles.push_back({at,
                             rules().abilities[aim_->index].radius,
                             {colour},
                             {colour.red, colour.green, colour.blue, 40}});
    return;
  }
  if (bridge_head_) marks.lines.push_back({{*bridge_head_, at}, {colour, 2, true}});
  sim::Angle heading = sim::degrees(90);
  if (const auto maker = std::ranges::find(scene_.frame->units, aim_->maker, &UnitView::id);
      maker != scene_.frame->units.end()) {
    heading = bridge_head_ ? sim::bearing(at - *bridge_head_) : maker->heading;
    const sim::Length reach = rules().types[maker->type].build_radius;
    if (reach.raw > 0) marks.circles.push_back({maker->at, reach, {allowed_colour, 1.5F, true}});
  }
  for (const sim::Point site : sites_at(at)) {
    scene_.figures.push_back({.type = aim_->index,
                              .team = drops ? drop_team : team_,
                              .at = site,
                              .heading = heading,
                              .presence = refusal ? Presence::refused : Presence::ghost});
  }
}

void Planner::caption_troubles() {
  std::vector<Label>& labels = scene_.marks.labels;
  for (const UnitView& unit : scene_.frame->units) {
    if (unit.conditions == 0 || unit.team != team_ ||
        (unit.conditions & sim::condition::unfinished) != 0)
      continue;
    const std::string_view trouble = trouble_of(unit);
    const sim::UnitRules& type = rules().types[unit.type];
    const auto speaks_for_it = [&](const Label& label) {
      return sim::squared(label.at - unit.at) < sim::squared(caption_reach) &&
             label.text == trouble;
    };
    if (trouble.empty() || (!type.structure && std::ranges::any_of(labels, speaks_for_it)))
      continue;
    // High enough to clear its bars. A lone soldier is tall for its radius.
    const bool tall = is_on_foot(rules(), unit.type) && type.soldiers == 1;
    labels.push_back({unit.at, std::string(trouble), refused_colour, type.radius * (tall ? 5 : 2)});
    if (labels.size() >= most_captions) return;
  }
}

void Planner::decorate() {
  if (commander_.armed()) aim_.reset();
  caption_troubles();
  std::erase_if(strikes_, [&](const Strike& strike) { return strike.lands <= scene_.frame->tick; });
  for (const Strike& strike : strikes_) {
    scene_.marks.circles.push_back({strike.at, strike.radius, {refused_colour, 2.5F, true}});
    scene_.marks.labels.push_back({strike.at,
                                   clock_text(strike.lands - scene_.frame->tick + sim::Ticks{19}),
                                   refused_colour});
  }
  std::erase_if(planned_, [&](const Planned& site) { return site.tick != scene_.frame->tick; });
  for (const Planned& site : planned_) scene_.figures.push_back(site.ghost);
  if (aim_ && hover_) show_aim(*hover_);
}

void Planner::start_fight() {
  struct Force {
    std::vector<sim::UnitId> units;
    Spot sum{0};
    [[nodiscard]] sim::Point centre() const {
      return as_point(sum / static_cast<double>(units.size()));
    }
  };
  std::map<sim::TeamIndex, Force> forces;
  for (const UnitView& unit : scene_.frame->units) {
    if (rules().teams[unit.team].neutral) continue;
    forces[unit.team].units.push_back(unit.id);
    forces[unit.team].sum += as_spot(unit.at);
  }
  for (const auto& [team, force] : forces) {
    std::optional<sim::Point> goal;
    for (const auto& [other, enemy] : forces) {
      const bool nearer = !goal || sim::squared(enemy.centre() - force.centre()) <
                                       sim::squared(*goal - force.centre());
      if (scene_.frame->sides[other] != scene_.frame->sides[team] && nearer) goal = enemy.centre();
    }
    if (goal)
      match_.issue(sim::Order{
          .kind = sim::OrderKind::attack_move, .team = team, .units = force.units, .point = *goal});
  }
  match_.set_paused(false);
}

}  // namespace sandtable::runtime
