#include "runtime/hud/chase.hpp"

#include <algorithm>
#include <cmath>
#include <glm/trigonometric.hpp>
#include <utility>

#include "runtime/render/ground.hpp"

namespace sandtable::runtime {
namespace {

constexpr double degrees_a_second = 80, chase_pitch = 17;
constexpr sim::Ticks order_period{4};

}  // namespace

void Chase::toggle_following() {
  let_go();
  following_ = !following_;
  last_ = view_.camera;
}

bool Chase::take_control() {
  const Selection& selection = commander_.selection();
  if (selection.ids().size() != 1 || !commander_.obstacle(sim::OrderKind::move).empty())
    return false;
  const Figure& figure = scene_.figures[selection.figures()[0]];
  driven_ = figure.id;
  following_ = false;
  before_driving_ = view_.camera;
  view_.camera.bearing = to_degrees(figure.heading);
  view_.camera.pitch = chase_pitch;
  view_.camera.distance = 22 + 7 * to_metres(scene_.stage->scenario->types[figure.type].radius);
  return true;
}

void Chase::let_go() {
  if (!std::exchange(driven_, std::nullopt)) return;
  ordered_at_.reset();
  const Camera here = view_.camera;
  view_.camera = before_driving_;
  look_at(as_point({here.x, here.z}), scene_, view_);
}

void Chase::drive(const Figure& figure, double elapsed) {
  view_.camera.bearing += steering.right * degrees_a_second * elapsed;
  const sim::Ticks now = scene_.frame->tick;
  if (steering.forward == 0) {
    if (std::exchange(ordered_at_, std::nullopt)) commander_.steer({.kind = sim::OrderKind::stop});
    return;
  }
  if (ordered_at_ && now - *ordered_at_ < order_period) return;
  ordered_at_ = now;
  const double bearing = glm::radians(view_.camera.bearing);
  const double reach =
      8 + to_metres(scene_.stage->scenario->types[figure.type].speed * sim::seconds(2));
  const Spot goal =
      as_spot(figure.at) + Spot(std::sin(bearing), -std::cos(bearing)) * (reach * steering.forward);
  commander_.steer(
      {.kind = sim::OrderKind::move, .point = scene_.terrain->clamped(as_point(goal))});
}

void Chase::update(double elapsed) {
  const Selection& selection = commander_.selection();
  if (driven_ && (selection.ids() != Selection::Ids{*driven_} ||
                  !commander_.obstacle(sim::OrderKind::move).empty()))
    let_go();
  // Zooming moves the camera's point too, and is no reason to stop.
  const Camera& camera = view_.camera;
  const bool panned =
      camera.distance == last_.distance && std::hypot(camera.x - last_.x, camera.z - last_.z) > 0.5;
  if (panned || selection.ids().empty()) following_ = false;
  if (driven_) drive(scene_.figures[selection.figures()[0]], elapsed);
  if (driven_ || following_) look_at(selection.centre(), scene_, view_);
  last_ = view_.camera;
}

}  // namespace sandtable::runtime
