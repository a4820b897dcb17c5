#include "runtime/hud/game.hpp"

#include <algorithm>
#include <cmath>

#include "formats/base/measures.hpp"
#include "runtime/audio/battle_noise.hpp"

namespace sandtable::runtime {
namespace {

constexpr double afterglow = 2.5;     // seconds for which the last explosions play on after the end
constexpr double longest_step = 0.4;  // seconds
constexpr double farthest_opening = 420;  // metres; from further off, units would be symbols

void open_on_player(const Scene& scene, Viewpoint& view) {
  const sim::TeamIndex team = sim::player_team(*scene.stage->scenario);
  std::vector<Figure> own;
  std::ranges::copy_if(scene.figures, std::back_inserter(own),
                       [team](const Figure& figure) { return figure.team == team; });
  const float aspect = view.width / view.height;
  if (own.empty()) {
    view.camera = whole_map_camera(scene, aspect);
    return;
  }
  view.camera = camera_over_figures(scene, own, aspect);
  // The HUD covers the picture's edges.
  view.camera.distance *= view.camera.distance < farthest_opening ? 1.2 : 1;
  view.camera.distance = std::max(view.camera.distance, 150.0);
  view.camera = constrained(scene, view.camera);
}

}  // namespace

Game::Game(const std::shared_ptr<const formats::Stage>& stage, const MatchOptions& options,
           Viewpoint& view)
    : view_(view),
      arena_(options.arena),
      match_(stage, watched(options)),
      director_(stage, match_, soundtrack_, !options.briefed && !arena_, !options.start_paused),
      scene_{.stage = stage},
      commander_(scene_,
                 [this](sim::Order order) {
                   match_.issue(std::move(order));
                   speaker_.play({Sound::order, 0.18F});
                 }),
      planner_(scene_, match_, commander_),
      ratings_(*stage->scenario) {
  commander_.endless = arena_;
  const std::shared_ptr<const Frame> first = match_.now().frame;
  if (!first->journal.empty()) unwatched_entry_ = first->journal.back().ordinal + 1;
  show_frame(scene_, first, 1);
  open_on_player(scene_, view_);
  update();
}

MatchOptions Game::watched(MatchOptions options) {
  options.start_paused = true;  // until the director lets it run
  options.on_frame = [this, tell = std::move(options.on_frame)] {
    pause_for_cutscene();
    if (tell) tell();
  };
  return options;
}

// On the match's thread, so that a cutscene shows the very tick that called for it.
void Game::pause_for_cutscene() {
  const std::shared_ptr<const Frame> frame = match_.now().frame;
  const std::uint32_t first =
      unwatched_entry_.exchange(frame->journal.empty() ? 0 : frame->journal.back().ordinal + 1);
  for (const sim::JournalEntry& entry : frame->journal) {
    if (entry.ordinal >= first &&
        is_cue_for_player(match_.stage(), *frame, entry, sim::NodeKind::cutscene))
      match_.set_paused(true);
  }
}

void Game::conclude() {
  const bool won = scene_.frame->outcome == sim::Outcome::victory;
  if (!ended_) {
    ended_ = Clock::now();
    debriefed_ = !won || !scene_.stage->debriefing_scene;
    speaker_.play({.sound = won ? Sound::victory : Sound::defeat, .gain = 0.5F, .delay = 0.4F});
  }
  if (seconds_since_end() == afterglow && !std::exchange(debriefed_, true)) director_.debrief();
  scene_.seconds += seconds_since_end();
  for (Figure& figure : scene_.figures) figure.moving = false;
}

double Game::seconds_since_end() const {
  return std::min(std::chrono::duration<double>(Clock::now() - *ended_).count(), afterglow);
}

void Game::update() {
  const sim::Ticks heard = scene_.frame ? scene_.frame->tick : sim::Ticks{};
  const auto [frame, blend] = match_.now();
  show_frame(scene_, frame, blend);
  ratings_.follow(frame);
  const Camera& camera = view_.camera;
  const Listener listener{{from_metres(camera.x), from_metres(camera.z)},
                          from_degrees(camera.bearing),
                          from_metres(camera.distance * 0.7)};
  for (const Cue& cue : battle_noise(*scene_.stage->scenario, *frame, heard, listener))
    speaker_.play(cue);

  if (over()) conclude();
  // A long wait for one picture, as while a set is first drawn, does not eat into a cutscene.
  const Clock::time_point now = Clock::now();
  const std::chrono::duration<double> elapsed = now - std::exchange(updated_, now);
  director_.update(*frame, std::min(elapsed.count(), longest_step), view_);
  // Whoever owns the match may have resumed it.
  if (!match_.paused()) menu_shown_ = false;
  commander_.refresh();
  if (over()) planner_.drop_aim();
  planner_.decorate();
}

bool Game::lively() const {
  if (director_.busy()) return true;
  return ended_ ? seconds_since_end() < afterglow || !debriefed_
                : !match_.paused() || match_.now().blend < 1;
}

void Game::show_menu(bool shown) {
  if (shown == menu_shown_ || over()) return;
  menu_shown_ = shown;
  transcript_shown_ = false;
  if (shown) paused_before_menu_ = match_.paused();
  match_.set_paused(shown || paused_before_menu_);
}

void Game::show_transcript() {
  show_menu(true);
  transcript_shown_ = true;
  transcript_skipped_ = 0;
}

void Game::change_speed(int steps) {
  match_.set_speed(std::clamp(std::ldexp(match_.speed(), steps), 0.25, 8.0));
}

bool Game::pointer(const PointerEvent& event) {
  if (director_.screening() != nullptr) {
    if (commander_.dragging()) commander_.pointer({.action = PointerAction::cancel}, view_);
    return true;
  }
  return (!commander_.dragging() && planner_.pointer(event)) || commander_.pointer(event, view_);
}

bool Game::key(const KeyEvent& event) {
  if (director_.screening() != nullptr) {
    if (event.key == Key::space) director_.end_line();
    if (event.key == Key::escape) director_.skip();
    return event.key != Key::other && !event.modifiers.control && !event.modifiers.alt;
  }
  if (event.key == Key::escape && planner_.drop_aim()) return true;
  if (!menu_shown_ && commander_.key(event, view_)) return true;
  if (event.modifiers.control || event.modifiers.alt) return false;
  if (event.key == Key::escape) {
    show_menu(!menu_shown_);
  } else if (event.key == Key{'J'}) {
    transcript_shown() ? show_menu(false) : show_transcript();
  } else if (event.key == Key::space) {
    match_.set_paused(!match_.paused());
  } else if (event.key == Key{'+'} || event.key == Key{'='} || event.key == Key{'-'}) {
    change_speed(event.key == Key{'-'} ? -1 : 1);
  } else {
    return false;
  }
  return true;
}

}  // namespace sandtable::runtime
