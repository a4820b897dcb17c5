#include "studio/tools/timeline/projector.hpp"

#include <utility>

#include "formats/base/measures.hpp"
#include "studio/tools/actions.hpp"

namespace sandtable::studio {
namespace {

using runtime::PointerAction;

// Whether more than the screenplay would differ. Linking a battlefield takes long on a large map.
bool alters_stage(const formats::Change& change, RecordId cutscene) {
  return !change.terrain.empty() || std::ranges::any_of(change.records, [&](const auto& altered) {
    const Kind kind = altered.record().kind;
    return altered.record().owner != cutscene && kind != Kind::node && kind != Kind::frame &&
           kind != Kind::translation;
  });
}

}  // namespace

Projector::Projector(Session& session, Workbench& workbench, TimelineEditor& timeline)
    : session_(session),
      workbench_(workbench),
      timeline_(timeline),
      subscription_(timeline.changed.listen([this] { update(); })) {}

void Projector::switch_on(bool on) {
  if (std::exchange(on_, on) == on) return;
  if (!on && timeline_.playing()) timeline_.toggle_playing();
  timeline_.changed.send();
}

const sim::Terrain* Projector::ground() const {
  const bool on_set = timeline_.reel().content.find(timeline_.reel().scene->set) != nullptr;
  return on_set ? nullptr : stage_->scenario->terrain.get();
}

void Projector::link() {
  const Reel& reel = timeline_.reel();
  const formats::Change change = difference(linked_, reel.content);
  const bool other = std::exchange(cutscene_, reel.scene->id) != reel.scene->id;
  if (stage_ && !other && change.empty()) return;
  linked_ = reel.content;
  if (!stage_ || other || alters_stage(change, cutscene_)) {
    Result<formats::Stage> stage = formats::link_cutscene(linked_, cutscene_);
    stage_ = stage ? std::make_shared<formats::Stage>(std::move(*stage)) : nullptr;
    rules_ = formats::link_rules(linked_);
  }
  if (!stage_) return;
  shown_.play = std::make_shared<formats::Screenplay>(
      formats::link_screenplay(linked_, rules_, *reel.scene, ground()));
  if (other) through_camera_ = !shown_.play->cameras.empty();
}

void Projector::update() {
  // Escape drops the selection, and with it a drag in the view.
  if (placing_ && !session_.only_selected()) return timeline_.preview(placing_ = std::nullopt);
  const runtime::Screening before = shown_;
  if (on_ && timeline_.reel().scene) {
    link();
  } else {
    stage_.reset();
  }
  if (timeline_.playing()) through_camera_ = true;
  const Record* lit = session_.only_selected();
  shown_ = {stage_,
            shown_.play,
            timeline_.playhead(),
            through_camera_,
            lit ? static_cast<std::uint64_t>(lit->id) : 0,
            timeline_.playing()};
  const auto parts = [](const runtime::Screening& of) {
    return std::tie(of.stage, of.play, of.seconds, of.through_camera, of.lit_key, of.sounding);
  };
  if (stage_ ? parts(before) == parts(shown_) : !before.stage) return;
  workbench_.view().screen(stage_ ? std::optional(shown_) : std::nullopt);
  if (workbench_.lent() == showing()) return;
  workbench_.lend_view(showing() ? std::bind_front(&Projector::on_pointer, this)
                                 : Workbench::Borrower());
}

void Projector::look_through_camera(bool through) {
  through_camera_ = through;
  if (!through && timeline_.playing()) timeline_.toggle_playing();
  timeline_.changed.send();
}

sim::Point Projector::middle() const {
  const runtime::Camera camera = workbench_.view().viewpoint().camera;
  return {from_metres(camera.x), from_metres(camera.z)};
}

void Projector::key_camera() {
  const formats::Screenplay::Camera seen = runtime::key_of(workbench_.view().viewpoint().camera);
  const auto take = [&](formats::Screenplay::Place place, sim::Point& at, sim::Length& height) {
    at = {from_metres(place.x), from_metres(place.z)};
    height = from_metres(place.y) -
             (ground() ? ground()->height_at(ground()->clamped(at)) : sim::Length{});
  };
  formats::CameraKey key;
  key.owner = cutscene_;
  key.time = to_ticks(timeline_.playhead());
  take(seen.eye, key.eye, key.eye_height);
  take(seen.target, key.target, key.target_height);
  key.field_of_view = static_cast<std::int32_t>(std::lround(seen.field_of_view));
  set_camera_key(session_, key);
}

// Moving the camera frees it. The left button places what is being picked, or else the selected
// actor's key or cue.
bool Projector::on_pointer(const runtime::PointerEvent& event) {
  const bool pressed = event.action == PointerAction::press;
  if (event.button != runtime::Button::left) {
    if (through_camera_ && (pressed || event.action == PointerAction::wheel))
      look_through_camera(false);
    if (event.action == PointerAction::cancel && placing_)
      timeline_.preview(placing_ = std::nullopt);
    return false;
  }
  const Record* only = session_.only_selected();
  if (!only || only->owner != cutscene_ || (!pressed && !placing_)) return true;
  std::optional<Picking>& picking = workbench_.settings().picking;
  const formats::Field* field =
      formats::describe(only->kind).field(picking ? picking->field : "at");
  if (event.ground && field && formats::use_of(*only, *field)) {
    placing_ = setting(session_.content(), {only->id}, std::string(field->name),
                       formats::Pair{event.ground->x.raw, event.ground->z.raw});
  }
  if (event.action == PointerAction::release) {
    session_.apply(*std::exchange(placing_, std::nullopt));
    picking.reset();
    workbench_.settings_changed();
  }
  timeline_.preview(placing_);
  return true;
}

}  // namespace sandtable::studio
