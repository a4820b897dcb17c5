#include "runtime/hud/director.hpp"

#include <algorithm>

#include "formats/base/language.hpp"
#include "runtime/render/ground.hpp"

namespace sandtable::runtime {
namespace {

constexpr std::uint64_t music_channel = 1, voice_channel = 2;
constexpr double glide_seconds = 0.9;

bool is_players(const formats::Stage& stage, const Frame& frame, const sim::Node& node) {
  return node.team < frame.sides.size() && frame.sides[node.team] == frame.sides[stage.own_team()];
}

}  // namespace

bool is_cue_for_player(const formats::Stage& stage, const Frame& frame,
                       const sim::JournalEntry& entry, sim::NodeKind kind) {
  const sim::Node& node = stage.scenario->graph.nodes[entry.node];
  return entry.kind == sim::EntryKind::cue && node.kind == kind && is_players(stage, frame, node) &&
         (kind != sim::NodeKind::cutscene || stage.nodes[entry.node].cutscene);
}

Director::Director(std::shared_ptr<const formats::Stage> stage, Match& match,
                   Soundtrack& soundtrack, bool briefs, bool resume)
    : stage_(std::move(stage)),
      match_(match),
      soundtrack_(soundtrack),
      sound_(soundtrack),
      resume_(resume) {
  play_music();
  if (briefs && stage_->briefing_scene) call_for(*stage_->briefing_scene, {});
}

void Director::call_for(formats::SceneIndex scene, sim::Ticks tick) {
  queue_.push_back(scene);
  const Screenplay& play = stage_->cutscenes[scene];
  for (const Screenplay::Speech& line : play.lines)
    transcript_.push_back(
        {Remark::Kind::line, tick, std::string(speaker_of(play, line)), line.text});
}

void Director::debrief() {
  if (stage_->debriefing_scene) call_for(*stage_->debriefing_scene, match_.now().frame->tick);
}

void Director::play_music() {
  soundtrack_.play(*stage_, music_.empty() ? formats::Audio{.built_in = "theme"} : music_,
                   {.gain = 0.7F, .channel = music_channel, .loops = true, .music = true});
}

void Director::note_objective(const Frame& frame, const sim::JournalEntry& entry) {
  const sim::Node& node = stage_->scenario->graph.nodes[entry.node];
  const bool met = entry.kind == sim::EntryKind::met;
  if (!is_players(*stage_, frame, node) || (node.importance == sim::Importance::hidden && !met))
    return;
  const std::string& text = stage_->nodes[entry.node].text;
  if (met) {
    transcript_.push_back({Remark::Kind::success, entry.tick, tr("Objective complete"), text});
  } else if (entry.kind == sim::EntryKind::failed) {
    transcript_.push_back({Remark::Kind::failure, entry.tick, tr("Objective failed"), text});
  } else if (entry.kind == sim::EntryKind::opened && entry.tick.raw > 0) {
    transcript_.push_back({Remark::Kind::objective, entry.tick, tr("New objective"), text});
  }
}

// A `stale` entry is from before the match was joined, and leaves only its words and its music.
void Director::take(const Frame& frame, const sim::JournalEntry& entry, bool stale) {
  const formats::NodeLook& look = stage_->nodes[entry.node];
  const auto is = [&](sim::NodeKind kind) {
    return is_cue_for_player(*stage_, frame, entry, kind);
  };
  note_objective(frame, entry);
  if (is(sim::NodeKind::message))
    transcript_.push_back({Remark::Kind::message, entry.tick, look.speaker, look.text});
  if (is(sim::NodeKind::music)) {
    music_ = look.audio;
    play_music();
  }
  if (stale) return;
  if (is(sim::NodeKind::message) && !look.audio.empty())
    soundtrack_.play(*stage_, look.audio, {.channel = voice_channel});
  if (is(sim::NodeKind::sound)) soundtrack_.play(*stage_, look.audio, {});
  if (is(sim::NodeKind::camera)) {
    const sim::MissionGraph& graph = stage_->scenario->graph;
    glide_ = {graph.regions[*graph.nodes[entry.node].region].centre, glide_seconds};
  }
  if (is(sim::NodeKind::cutscene)) {
    call_for(*look.cutscene, entry.tick);
    resume_ |= entry.tick.raw > 0;
  }
}

void Director::begin(const Camera& camera) {
  const Screenplay& play = stage_->cutscenes[queue_.front()];
  queue_.pop_front();
  showing_ = {
      {.stage = stage_, .play = {stage_, &play}, .sounding = true}, {.stage = stage_}, camera};
  // The author chose what the camera sees, so fog hides nothing from it.
  show_frame(showing_->scene, std::make_shared<Frame>(match_.whole_frame()), 1);
  if (!play.music.empty()) soundtrack_.stop(music_channel);
}

void Director::end(Viewpoint& view) {
  sound_.stop();
  if (!showing_->screening.play->music.empty()) play_music();
  view.camera = showing_->camera_before;
  showing_.reset();
}

void Director::glide(double elapsed, Viewpoint& view) {
  const Scene scene{.stage = stage_, .terrain = stage_->scenario->terrain};
  const double before = glide_->seconds_left, left = std::max(before - elapsed, 0.0);
  const Place place =
      glm::mix(Ground(scene).on_top(as_spot(glide_->goal)),
               Place(view.camera.x, view.camera.y, view.camera.z), left * left / (before * before));
  view.camera.x = place.x;
  view.camera.y = place.y;
  view.camera.z = place.z;
  glide_->seconds_left = left;
  if (left > 0) return;
  view.camera = constrained(scene, view.camera);
  glide_.reset();
}

void Director::update(const Frame& frame, double elapsed, Viewpoint& view) {
  const bool stale = muted || match_.timeline().seeking || (!next_entry_ && frame.tick.raw > 0);
  // The match may have been wound back.
  while (!transcript_.empty() && transcript_.back().tick > frame.tick) transcript_.pop_back();
  for (const sim::JournalEntry& entry : frame.journal) {
    const bool wound_past =
        frame.tick - entry.tick > sim::seconds(1) && (match_.paused() || match_.lockstep());
    if (entry.ordinal >= next_entry_.value_or(0)) take(frame, entry, stale || wound_past);
  }
  next_entry_ = frame.journal.empty() ? 0 : frame.journal.back().ordinal + 1;

  if (showing_) {
    showing_->screening.seconds += elapsed;
    if (showing_->screening.seconds >= showing_->screening.play->length) end(view);
  }
  if (!showing_ && !queue_.empty()) begin(view.camera);
  if (showing_) {
    // Whoever owns the match may have resumed it.
    if (!match_.paused()) resume_ = true;
    match_.set_paused(true);
    view.camera = show_screening(showing_->scene, showing_->screening, view.width / view.height);
    return sound_.follow(showing_->screening);
  }
  if (std::exchange(resume_, false)) match_.set_paused(false);
  if (glide_) glide(elapsed, view);
}

void Director::end_line() {
  if (!showing_) return;
  const Screenplay& play = *showing_->screening.play;
  double& seconds = showing_->screening.seconds;
  const auto next = std::ranges::upper_bound(play.lines, seconds, {}, &Screenplay::Speech::time);
  const Screenplay::Speech* line = line_at(play, seconds);
  seconds = next != play.lines.end() ? next->time : play.length;
  if (line != nullptr) seconds = std::min<double>(seconds, line->time + line->duration);
}

void Director::skip() {
  queue_.clear();
  if (showing_) showing_->screening.seconds = showing_->screening.play->length;
}

}  // namespace sandtable::runtime
