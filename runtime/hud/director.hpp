#pragma once

#include <deque>

#include "runtime/cinema/scene_sound.hpp"
#include "runtime/match/match.hpp"

namespace sandtable::runtime {

// Something that the player has been told.
struct Remark {
  enum class Kind : std::uint8_t { line, message, objective, success, failure };

  Kind kind{};
  sim::Ticks tick;
  std::string speaker, text;
};

// Whether the journal's entry is a cue of this kind that is meant for the player's side.
[[nodiscard]] bool is_cue_for_player(const formats::Stage& stage, const Frame& frame,
                                     const sim::JournalEntry& entry, sim::NodeKind kind);

// Presents a mission's story: its cutscenes, and the cues in its journal. It changes nothing in
// the match but whether that is paused, so skipping a cutscene leaves the same state as watching.
class Director {
 public:
  // The match must be paused on its first frame. `resume` says whether it is to run once any
  // briefing is over.
  Director(std::shared_ptr<const formats::Stage> stage, Match& match, Soundtrack& soundtrack,
           bool briefs, bool resume);

  // Takes the frame's new cues, and moves the cutscene or the camera on by `elapsed` seconds.
  void update(const Frame& frame, double elapsed, Viewpoint& view);
  // Plays the debriefing, if there is one.
  void debrief();

  // These two are null unless a cutscene is playing.
  [[nodiscard]] const Screening* screening() const {
    return showing_ ? &showing_->screening : nullptr;
  }
  [[nodiscard]] const Scene* scene() const { return showing_ ? &showing_->scene : nullptr; }
  [[nodiscard]] bool busy() const { return showing_ || !queue_.empty() || glide_; }

  // Goes to the end of the line that is being spoken, or else to the start of the next.
  void end_line();
  // Ends the cutscene, and any that were to follow straight on.
  void skip();

  bool muted = false;  // cues leave only their words and their music, as in a replay

  // Oldest first. It has the lines of skipped cutscenes too.
  [[nodiscard]] const std::vector<Remark>& transcript() const { return transcript_; }

 private:
  struct Showing {
    Screening screening;
    Scene scene;
    Camera camera_before;
  };
  struct Glide {
    sim::Point goal;
    double seconds_left = 0;
  };

  void take(const Frame& frame, const sim::JournalEntry& entry, bool stale);
  void note_objective(const Frame& frame, const sim::JournalEntry& entry);
  void call_for(formats::SceneIndex scene, sim::Ticks tick);
  void begin(const Camera& camera);
  void end(Viewpoint& view);
  void glide(double elapsed, Viewpoint& view);
  void play_music();

  std::shared_ptr<const formats::Stage> stage_;
  Match& match_;
  Soundtrack& soundtrack_;
  SceneSound sound_;
  bool resume_;
  std::optional<std::uint32_t> next_entry_;  // empty before the first frame
  std::deque<formats::SceneIndex> queue_;
  std::optional<Showing> showing_;
  std::optional<Glide> glide_;
  formats::Audio music_;
  std::vector<Remark> transcript_;
};

}  // namespace sandtable::runtime
