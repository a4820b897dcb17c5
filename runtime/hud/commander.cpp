#include "runtime/hud/commander.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "runtime/hud/camera_rig.hpp"
#include "runtime/hud/commands.hpp"
#include "sim/math/geometry.hpp"

namespace sandtable::runtime {

using sim::OrderKind;

bool Commander::Drag::moved() const {
  // A hurried order slips further than a selection does, and must not turn the formation round.
  return std::hypot(to.x - from.x, to.y - from.y) > (order ? 16.0F : 4.0F);
}

std::optional<sim::Angle> Commander::Drag::facing() const {
  if (!order || !sim::goes_to_point(order->kind) || !ground || !moved()) return std::nullopt;
  return sim::bearing(*ground - order->point);
}

Commander::Commander(Scene& scene, std::function<void(sim::Order)> issue, const Bindings& keys)
    : scene_(scene),
      issue_(std::move(issue)),
      keys_(keys),
      team_(scene.stage->own_team()),
      selection_(scene, team_) {
  formation = sim::faction_of(*scene.stage->scenario, team_).formation;
}

bool Commander::is_hostile(const Figure& figure) const {
  return scene_.frame->sides[figure.team] != scene_.frame->sides[team_] &&
         !scene_.stage->scenario->teams[figure.team].neutral;
}

std::string_view Commander::obstacle(OrderKind kind) const {
  const sim::Scenario& scenario = *scene_.stage->scenario;
  if (!endless && scene_.frame->outcome != sim::Outcome::undecided)
    return tr("The mission is over.");
  if (watching || scenario.teams[team_].control != sim::Control::player)
    return tr("You are only watching.");
  if (!selection_.is_own()) return tr("Select some of your units first.");
  const bool fires = kind == OrderKind::attack || kind == OrderKind::force_attack;
  const bool travels = sim::goes_to_point(kind) || kind == OrderKind::guard;
  const bool able = std::ranges::any_of(selection_.figures(), [&](std::size_t index) {
    const sim::UnitRules& rules = scenario.types[scene_.figures[index].type];
    return fires ? !rules.weapons.empty() : !travels || (!rules.structure && rules.speed.raw > 0);
  });
  return able    ? ""
         : fires ? tr("Nothing selected has a weapon.")
                 : tr("Nothing selected can move.");
}

std::optional<sim::Order> Commander::intent(sim::Point ground, const Figure* target,
                                            Modifiers modifiers) const {
  // A bridge is there to be crossed, and a neutral building to be stood beside until it is taken.
  if (target != nullptr && !modifiers.control && armed_ != OrderKind::force_attack &&
      armed_ != OrderKind::attack &&
      (scene_.stage->scenario->types[target->type].deck ||
       scene_.stage->scenario->teams[target->team].neutral)) {
    target = nullptr;
  }
  const bool enemy =
      target != nullptr && is_hostile(*target) && obstacle(OrderKind::attack).empty();
  const bool ally = target != nullptr && !is_hostile(*target) && !target->selected;
  OrderKind kind = armed_              ? *armed_
                   : modifiers.control ? OrderKind::force_attack
                   : enemy             ? OrderKind::attack
                   : ally              ? OrderKind::guard
                                       : OrderKind::move;
  if (kind == OrderKind::attack_move && enemy) kind = OrderKind::attack;
  if (kind == OrderKind::attack && !enemy) kind = OrderKind::attack_move;
  if ((kind == OrderKind::guard && (target == nullptr || is_hostile(*target))) ||
      !obstacle(kind).empty()) {
    return std::nullopt;
  }
  if (target == nullptr || sim::goes_to_point(kind)) {
    return sim::Order{.kind = kind, .point = scene_.terrain->clamped(ground)};
  }
  return sim::Order{.kind = kind, .point = target->at, .target = target->id};
}

void Commander::give(sim::Order order, bool queued) {
  if (!obstacle(order.kind).empty()) return;
  order.team = team_;
  order.units = selection_.ids();
  order.formation = formation;
  order.keep_pace = keep_pace;
  order.queued = queued;
  if (!queued || !std::ranges::includes(given_to_, order.units)) given_.clear();
  if (!queued)
    std::erase_if(waiting_, [&](const Waiting& old) { return old.units == order.units; });
  if (order.kind != OrderKind::stop && order.kind != OrderKind::hold) {
    waiting_.push_back({scene_.frame->tick, order.kind,
                        given_.empty() ? selection_.centre() : given_.back().at, order.point,
                        order.units});
    given_.push_back({order.kind, order.point, scene_.seconds});
  }
  given_to_ = order.units;
  if (!queued) armed_.reset();
  issue_(std::move(order));
}

void Commander::steer(sim::Order order) {
  order.team = team_;
  order.units = selection_.ids();
  issue_(std::move(order));
}

void Commander::choose(OrderKind kind, bool queued) {
  if (!obstacle(kind).empty()) return;
  if (kind == OrderKind::stop || kind == OrderKind::hold) return give({.kind = kind}, queued);
  armed_ = kind;
}

void Commander::order_at(sim::Point point, Modifiers modifiers) {
  if (auto order = intent(point, nullptr, modifiers)) give(*std::move(order), modifiers.shift);
}

bool Commander::press(const PointerEvent& event, const Viewpoint& view) {
  const bool right = event.button == Button::right;
  if (event.button == Button::middle || (right && !selection_.is_own())) return false;
  if (right && armed_) {
    armed_.reset();
  } else if (right || armed_) {
    const std::optional<std::size_t> picked = pick_figure(scene_, view, event.pixel);
    const Figure* target = picked ? &scene_.figures[*picked] : nullptr;
    if (target == nullptr && !event.ground) return true;
    auto order = intent(event.ground ? *event.ground : target->at, target, event.modifiers);
    if (order) drag_ = {event.button, event.pixel, event.pixel, std::move(order)};
  } else if (event.double_click && pick_figure(scene_, view, event.pixel)) {
    selection_.click_type(view, event.pixel, event.modifiers.shift);
  } else {
    drag_ = {event.button, event.pixel, event.pixel};
  }
  return true;
}

void Commander::release(const PointerEvent& event, const Viewpoint& view) {
  Drag drag = *std::exchange(drag_, std::nullopt);
  if (drag.order) {
    drag.order->facing = drag.facing();
    give(*std::move(drag.order), event.modifiers.shift);
  } else if (drag.moved()) {
    selection_.box(view, drag.from, drag.to, event.modifiers.shift);
  } else {
    selection_.click(view, drag.from, event.modifiers.shift);
  }
}

bool Commander::pointer(const PointerEvent& event, const Viewpoint& view) {
  if (!drag_) return event.action == PointerAction::press && press(event, view);
  if (event.action == PointerAction::wheel) return false;
  drag_->to = event.pixel;
  drag_->ground = event.ground;
  if (event.action == PointerAction::cancel || event.action == PointerAction::press) {
    drag_.reset();
  } else if (event.action == PointerAction::release && event.button == drag_->button) {
    release(event, view);
  }
  return true;
}

void Commander::use_group(std::size_t number, Modifiers modifiers, Viewpoint& view) {
  if (modifiers.control) return selection_.store_group(number);
  const Selection::Ids before = selection_.ids();
  selection_.recall_group(number, modifiers.shift);
  if (!before.empty() && selection_.ids() == before) look_at(selection_.centre(), scene_, view);
}

bool Commander::key(const KeyEvent& event, Viewpoint& view) {
  if (event.key == Key::escape && (armed_ || drag_)) {
    armed_.reset();
    drag_.reset();
    return true;
  }
  const std::optional<Action> action = keys_.action_of(event);
  if (!action) return false;
  if (action >= Action::group_1) {
    use_group(static_cast<std::size_t>(*action) - static_cast<std::size_t>(Action::group_1),
              event.modifiers, view);
  } else if (action == Action::select_all) {
    selection_.select_army();
  } else if (action == Action::keep_pace) {
    keep_pace = !keep_pace;
  } else if (action == Action::find_selection) {
    if (!selection_.ids().empty()) look_at(selection_.centre(), scene_, view);
  } else if (const auto* order = std::ranges::find(order_entries, *action, &OrderEntry::action);
             order != order_entries.end()) {
    choose(order->kind, event.modifiers.shift);
  } else if (const auto* shape =
                 std::ranges::find(formation_entries, *action, &FormationEntry::action);
             shape != formation_entries.end()) {
    formation = shape->formation;
  } else {
    return false;
  }
  return true;
}

}  // namespace sandtable::runtime
