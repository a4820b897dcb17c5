#pragma once

#include <chrono>

#include "runtime/audio/speaker.hpp"
#include "runtime/hud/alerts.hpp"
#include "runtime/hud/chase.hpp"
#include "runtime/hud/commander.hpp"
#include "runtime/hud/director.hpp"
#include "runtime/hud/planner.hpp"
#include "runtime/hud/ratings.hpp"
#include "runtime/match/lockstep.hpp"
#include "runtime/match/match.hpp"

namespace sandtable::runtime {

[[nodiscard]] bool has_player(const sim::Scenario& scenario);

// A match as one player sees, hears and commands it. It uses no window and no OpenGL.
class Game {
 public:
  // Points `view` at the player's units. It and `preferences` must outlive the game.
  Game(const std::shared_ptr<const formats::Stage>& stage, const MatchOptions& options,
       Viewpoint& view, const Preferences& preferences = usual_preferences());

  // Brings the scene up to the present, and sounds what has happened since the last call.
  void update();
  // Whether the picture would go on changing with no input.
  [[nodiscard]] bool lively() const;

  [[nodiscard]] Match& match() { return match_; }
  [[nodiscard]] const Scene& scene() const { return scene_; }
  // The cutscene's scene while one plays, and otherwise the match's.
  [[nodiscard]] const Scene& shown() const {
    return director_.scene() != nullptr ? *director_.scene() : scene_;
  }
  [[nodiscard]] Marks& marks() { return scene_.marks; }
  [[nodiscard]] Director& director() { return director_; }
  [[nodiscard]] Viewpoint& view() { return view_; }
  [[nodiscard]] Commander& commander() { return commander_; }
  [[nodiscard]] Planner& planner() { return planner_; }
  [[nodiscard]] const Ratings& ratings() const { return ratings_; }
  [[nodiscard]] Chase& chase() { return chase_; }
  [[nodiscard]] const Alerts& alerts() const { return alerts_; }
  [[nodiscard]] const Bindings& keys() const { return preferences_.keys; }
  // As it was given; the scene's may be in other colours.
  [[nodiscard]] const std::shared_ptr<const formats::Stage>& stage() const { return stage_; }
  [[nodiscard]] bool is_replay() const { return replay_end_.has_value(); }
  // In a replay, or where no team is the player's.
  [[nodiscard]] bool watching() const { return commander_.watching; }
  // Whose eyes someone who is watching sees through; with none, nothing is hidden.
  [[nodiscard]] std::optional<sim::TeamIndex> viewer() const { return viewer_; }
  void set_viewer(std::optional<sim::TeamIndex> team);
  [[nodiscard]] bool is_arena() const { return arena_; }
  [[nodiscard]] bool over() const {
    return !arena_ && scene_.frame->outcome != sim::Outcome::undecided;
  }

  // Whether others play or host it, so that it cannot be restarted, or stopped for a menu.
  [[nodiscard]] bool shared() const { return role_ != Lockstep::Role::author; }
  [[nodiscard]] bool spectating() const { return shared() && watching(); }
  [[nodiscard]] bool paused() const { return shared() ? bulletin_.paused : match_.paused(); }
  void toggle_pause();
  // Why the pause or the speed is not this player's to change, if it is not.
  [[nodiscard]] std::string_view obstacle(Action action) const;
  // Empty unless the match is on a network.
  [[nodiscard]] const Bulletin& bulletin() const { return bulletin_; }
  // The remark that is being typed, which takes all keys.
  struct Draft {
    std::string text;
    bool to_allies = false;
  };
  [[nodiscard]] const std::optional<Draft>& draft() const { return draft_; }
  void type(std::string_view letters);

  // These two return whether they took the event.
  bool pointer(PointerEvent event);
  bool key(const KeyEvent& event);

  // Says something for a few seconds, paused or not.
  void notify(std::string words);
  [[nodiscard]] std::string_view notice() const;

  // The match stands still while the menu is open, unless it is shared.
  void show_menu(bool shown);
  [[nodiscard]] bool menu_shown() const { return menu_shown_; }
  // Whether the end banner is due: after a victory it waits for the debriefing.
  [[nodiscard]] bool concluded() const { return over() && debriefed_ && !director_.busy(); }
  // The transcript is a page of the menu.
  void show_transcript();
  [[nodiscard]] bool transcript_shown() const { return menu_shown_ && transcript_shown_; }
  // How many of its newest remarks the player has scrolled away from.
  [[nodiscard]] std::size_t& transcript_skipped() { return transcript_skipped_; }
  // Doubles or halves the speed `steps` times.
  void change_speed(int steps);

 private:
  using Clock = std::chrono::steady_clock;

  [[nodiscard]] MatchOptions monitored(MatchOptions options);
  void pause_if_due();
  void follow_preferences();
  void sound_out(sim::Ticks heard);
  bool act(Action action);
  bool chat(const KeyEvent& event);
  void conclude();
  [[nodiscard]] double seconds_since_end() const;

  Viewpoint& view_;
  const Preferences& preferences_;
  std::shared_ptr<const formats::Stage> stage_;
  bool arena_;
  Lockstep::Role role_;
  Bulletin bulletin_;
  std::optional<Draft> draft_;
  std::optional<sim::Ticks> replay_end_;
  std::optional<sim::TeamIndex> viewer_;
  Soundtrack soundtrack_{[this](const Cue& cue) { speaker_.play(cue); }};
  Speaker speaker_;
  std::atomic<std::uint32_t> unwatched_entry_ = 0;  // of the journal, for the match's thread
  Match match_;
  Director director_;
  Scene scene_;
  Commander commander_;
  Planner planner_;
  Ratings ratings_;
  Chase chase_{scene_, commander_, view_};
  Alerts alerts_;
  std::string notice_;
  Clock::time_point notice_ends_;
  std::optional<Clock::time_point> ended_;
  Clock::time_point updated_;
  std::size_t transcript_skipped_ = 0;
  bool debriefed_ = false, transcript_shown_ = false;
  bool menu_shown_ = false, paused_before_menu_ = false;
};

}  // namespace sandtable::runtime
