#include "runtime/hud/game.hpp"

#include <algorithm>
#include <cmath>

#include "formats/base/language.hpp"
#include "formats/base/measures.hpp"
#include "runtime/audio/battle_noise.hpp"
#include "runtime/hud/sheet.hpp"

namespace sandtable::runtime {
namespace {

constexpr double afterglow = 2.5;     // seconds for which the last explosions play on after the end
constexpr double longest_step = 0.4;  // seconds
constexpr double farthest_opening = 420;  // metres; from further off, units would be symbols

void open_on_player(const Scene& scene, Viewpoint& view) {
  const sim::TeamIndex team = scene.stage->own_team();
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

std::optional<sim::Ticks> end_of_replay(const MatchOptions& options) {
  if (!options.watched || !options.follows) return std::nullopt;
  const auto& checkpoints = options.follows->replay.checkpoints;
  return checkpoints.empty() ? sim::Ticks{} : checkpoints.back().tick;
}

}  // namespace

bool has_player(const sim::Scenario& scenario) {
  return scenario.teams[sim::player_team(scenario)].control == sim::Control::player;
}

Game::Game(const std::shared_ptr<const formats::Stage>& stage, const MatchOptions& options,
           Viewpoint& view, const Preferences& preferences)
    : view_(view),
      preferences_(preferences),
      stage_(stage),
      arena_(options.arena),
      role_(options.lockstep ? options.lockstep->role() : Lockstep::Role::author),
      replay_end_(end_of_replay(options)),
      match_(stage, monitored(options)),
      director_(stage, match_, soundtrack_, !options.briefed && !arena_, !options.start_paused),
      scene_{.stage = stage},
      commander_(
          scene_,
          [this](sim::Order order) {
            match_.issue(std::move(order));
            if (!chase_.driving()) speaker_.play({Sound::order, 0.18F});
          },
          preferences.keys),
      planner_(scene_, match_, commander_),
      ratings_(*stage->scenario, stage->own_team()) {
  commander_.endless = arena_;
  commander_.watching = !arena_ && (options.watched || !has_player(*stage->scenario));
  director_.muted = is_replay() || spectating();
  if (watching()) match_.set_viewer(std::nullopt);
  const std::shared_ptr<const Frame> first = match_.now().frame;
  if (!first->journal.empty()) unwatched_entry_ = first->journal.back().ordinal + 1;
  show_frame(scene_, first, 1);
  open_on_player(scene_, view_);
  update();
}

MatchOptions Game::monitored(MatchOptions options) {
  options.start_paused = true;  // until the director lets it run
  options.on_frame = [this, tell = std::move(options.on_frame)] {
    pause_if_due();
    if (tell) tell();
  };
  return options;
}

// On the match's thread, so that a cutscene shows the very tick that called for it, and a replay
// stops at its end.
void Game::pause_if_due() {
  const std::shared_ptr<const Frame> frame = match_.now().frame;
  if (replay_end_) {
    if (frame->tick >= *replay_end_) match_.set_paused(true);
    return;
  }
  const std::uint32_t first =
      unwatched_entry_.exchange(frame->journal.empty() ? 0 : frame->journal.back().ordinal + 1);
  for (const sim::JournalEntry& entry : frame->journal) {
    // A snapshot from the host brings cues that are long past.
    if (shared() && (watching() || entry.tick != frame->tick)) continue;
    if (entry.ordinal >= first &&
        is_cue_for_player(match_.stage(), *frame, entry, sim::NodeKind::cutscene))
      match_.set_paused(true);
  }
}

void Game::conclude() {
  const bool won = scene_.frame->outcome == sim::Outcome::victory;
  if (!ended_) {
    ended_ = Clock::now();
    debriefed_ = !won || watching() || !scene_.stage->debriefing_scene;
    speaker_.play({.sound = won ? Sound::victory : Sound::defeat, .gain = 0.5F, .delay = 0.4F});
  }
  if (seconds_since_end() == afterglow && !std::exchange(debriefed_, true)) director_.debrief();
  scene_.seconds += seconds_since_end();
  for (Figure& figure : scene_.figures) figure.moving = false;
}

double Game::seconds_since_end() const {
  return std::min(std::chrono::duration<double>(Clock::now() - *ended_).count(), afterglow);
}

void Game::set_viewer(std::optional<sim::TeamIndex> team) {
  viewer_ = team;
  match_.set_viewer(team);
}

void Game::notify(std::string words) {
  notice_ = std::move(words);
  notice_ends_ = Clock::now() + std::chrono::seconds(4);
}

std::string_view Game::notice() const { return notice_; }

void Game::follow_preferences() {
  speaker_.set_volumes(preferences_.gain(preferences_.music_volume),
                       preferences_.gain(preferences_.effects_volume));
  if (preferences_.colour_blind == (scene_.stage != stage_)) return;
  scene_.stage = preferences_.colour_blind
                     ? std::make_shared<const formats::Stage>(in_safe_colours(*stage_))
                     : stage_;
}

void Game::sound_out(sim::Ticks heard) {
  const Camera& camera = view_.camera;
  const Listener listener{{from_metres(camera.x), from_metres(camera.z)},
                          from_degrees(camera.bearing),
                          from_metres(camera.distance * 0.7)};
  for (const Cue& cue : battle_noise(*stage_, *scene_.frame, heard, listener)) speaker_.play(cue);
  if (watching()) return;
  if (const std::optional<Sound> sound = alerts_.follow(scene_, heard))
    speaker_.play({*sound, 0.25F});
}

void Game::update() {
  follow_preferences();
  const sim::Ticks heard = scene_.frame ? scene_.frame->tick : sim::Ticks{};
  const auto [frame, blend] = match_.now();
  show_frame(scene_, frame, blend);
  ratings_.follow(frame);
  sound_out(heard);

  if (over()) conclude();
  if (!over()) ended_.reset();
  // A long wait for one picture, as while a set is first drawn, does not eat into a cutscene.
  const Clock::time_point now = Clock::now();
  const std::chrono::duration<double> elapsed = now - std::exchange(updated_, now);
  director_.update(*frame, std::min(elapsed.count(), longest_step), view_);
  // Whoever owns the match may have resumed it.
  if (!match_.paused() && !shared()) menu_shown_ = false;
  const std::shared_ptr<Lockstep> others = match_.lockstep();
  bulletin_ = others ? others->bulletin() : Bulletin();
  commander_.refresh();
  if (director_.screening() == nullptr) chase_.update(std::min(elapsed.count(), longest_step));
  if (now > notice_ends_) notice_.clear();
  if (over()) planner_.drop_aim();
  planner_.decorate();
}

bool Game::lively() const {
  if (director_.busy() || !notice_.empty() || match_.timeline().seeking) return true;
  if (!bulletin_.lines.empty() && bulletin_.lines.back().fresh) return true;
  return ended_ ? seconds_since_end() < afterglow || !debriefed_
                : !match_.paused() || match_.now().blend < 1;
}

void Game::show_menu(bool shown) {
  if (shown == menu_shown_ || over()) return;
  menu_shown_ = shown;
  transcript_shown_ = false;
  if (shared()) return;
  if (shown) paused_before_menu_ = match_.paused();
  match_.set_paused(shown || paused_before_menu_);
}

void Game::show_transcript() {
  show_menu(true);
  transcript_shown_ = true;
  transcript_skipped_ = 0;
}

std::string_view Game::obstacle(Action action) const {
  using enum Lockstep::Role;
  if (action == Action::pause) return role_ == spectator ? tr("Only players can pause.") : "";
  return role_ == spectator || role_ == player ? tr("Only the host can change the speed.") : "";
}

void Game::toggle_pause() {
  if (!obstacle(Action::pause).empty()) return notify(std::string(obstacle(Action::pause)));
  shared() ? match_.lockstep()->set_paused(!paused()) : match_.set_paused(!paused());
}

void Game::type(std::string_view letters) {
  if (draft_) append_typed(draft_->text, letters);
}

bool Game::chat(const KeyEvent& event) {
  const std::shared_ptr<Lockstep> others = match_.lockstep();
  if (!draft_) {
    if (others && event.key == Key::enter && !keys().action_of(event))
      draft_ = {.to_allies = event.modifiers.shift};
    return draft_.has_value();
  }
  if (event.key == Key::backspace) erase_last_letter(draft_->text);
  if (event.key == Key::enter && others) others->say(draft_->text, draft_->to_allies);
  if (event.key == Key::enter || event.key == Key::escape) draft_.reset();
  return true;
}

void Game::change_speed(int steps) {
  if (!obstacle(Action::faster).empty()) return notify(std::string(obstacle(Action::faster)));
  match_.set_speed(std::clamp(std::ldexp(match_.speed(), steps), 0.25, 8.0));
}

bool Game::pointer(PointerEvent event) {
  if (director_.screening() != nullptr) {
    if (commander_.dragging()) commander_.pointer({.action = PointerAction::cancel}, view_);
    return true;
  }
  if (preferences_.swap_buttons && (event.button == Button::left || event.button == Button::right))
    event.button = event.button == Button::left ? Button::right : Button::left;
  if (chase_.driving() && event.button == Button::left) {
    event.button = Button::right;
    event.modifiers.control = true;
  }
  return (!commander_.dragging() && !watching() && planner_.pointer(event)) ||
         commander_.pointer(event, view_);
}

bool Game::act(Action action) {
  switch (action) {
    case Action::transcript: transcript_shown() ? show_menu(false) : show_transcript(); break;
    case Action::pause: toggle_pause(); break;
    case Action::slower: change_speed(-1); break;
    case Action::faster: change_speed(1); break;
    case Action::follow: chase_.toggle_following(); break;
    case Action::find_alert:
      if (!alerts_.recent().empty()) look_at(alerts_.recent().back().at, scene_, view_);
      break;
    case Action::drive:
      if (chase_.driving()) {
        chase_.let_go();
      } else if (!chase_.take_control()) {
        notify(tr("Select one of your units that can move."));
      }
      break;
    default: return false;
  }
  return true;
}

bool Game::key(const KeyEvent& event) {
  const std::optional<Action> action = keys().action_of(event);
  if (director_.screening() != nullptr) {
    if (action == Action::pause) director_.end_line();
    if (event.key == Key::escape) director_.skip();
    return event.key != Key::other && event.key < Key::f1 && !event.modifiers.control &&
           !event.modifiers.alt;
  }
  if (chat(event)) return true;
  if (event.key == Key::escape && planner_.drop_aim()) return true;
  if (!menu_shown_ && commander_.key(event, view_)) return true;
  if (chord_of(event) != Chord{Key::escape}) return action && act(*action);
  chase_.driving() ? chase_.let_go() : show_menu(!menu_shown_);
  return true;
}

}  // namespace sandtable::runtime
