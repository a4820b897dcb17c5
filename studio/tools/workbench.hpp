#pragma once

#include "project/edits/objects.hpp"
#include "studio/tools/tool.hpp"

namespace sandtable::studio {

enum class Trial : std::uint8_t { mission, arena };

// A recorded run, and where to join it.
struct Rerun {
  RecordId mission{};
  runtime::Recording recording;
  sim::Ticks at;
  Trial trial = Trial::mission;
};

// What the orders of the match that is being played come from.
enum class Source : std::uint8_t { live, recording, recording_of_other_content };

// Everything that happens in the 3D view: it hands input to the chosen tool, keeps the overlays up
// to date, and starts and stops Play.
class Workbench {
 public:
  // How often to call `hold`.
  static constexpr int hold_milliseconds = 80;

  Workbench(Session& session, runtime::View& view, const Deliver& deliver);
  ~Workbench();
  Workbench(const Workbench&) = delete;
  Workbench& operator=(const Workbench&) = delete;

  [[nodiscard]] runtime::View& view() const { return view_; }
  [[nodiscard]] Diorama& diorama() { return diorama_; }

  [[nodiscard]] ToolKind tool() const { return kind_; }
  void choose(ToolKind kind);
  // Call settings_changed() afterwards.
  [[nodiscard]] ToolSettings& settings() { return settings_; }
  void settings_changed();
  // Grows or shrinks the brush, road or formation by one notch.
  void resize(int notches);

  // Whether the left button is down on the map.
  [[nodiscard]] bool pressed() const { return pressed_; }
  [[nodiscard]] bool tracing() const { return tool_->tracing(); }
  void hold();
  // Drops an unfinished gesture. Returns whether there was one.
  bool cancel();
  // Does that, or else drops the selection and the tool.
  void escape();

  [[nodiscard]] std::string hint() const;
  // The position, height, slope and surface under the pointer.
  [[nodiscard]] std::string ground_report() const;
  [[nodiscard]] bool busy() const { return tool_worker_.busy() || overlay_worker_.busy(); }

  // While the view is lent it shows something else, and the borrower gets the pointer.
  using Borrower = std::function<bool(const runtime::PointerEvent&)>;
  void lend_view(Borrower borrower);
  [[nodiscard]] bool lent() const { return borrower_ != nullptr; }

  void copy();
  [[nodiscard]] const project::Clipboard& clipboard() const { return clipboard_; }
  [[nodiscard]] bool can_paste() const;
  // At the pointer, or else in the middle of the view.
  void paste();
  void look_at(sim::Point at);
  void look_at_selection();
  void look_closely_at(sim::Point centre, sim::Length radius);

  [[nodiscard]] bool playing() const { return view_.match() != nullptr; }
  // Compiles the project in memory, as for a player, and starts the open mission.
  void play(Trial trial);
  void toggle_pause();
  void stop();
  // Of the match that is running, or else of the last one.
  [[nodiscard]] std::optional<formats::Replay> replay() const;
  [[nodiscard]] bool has_replay() const { return playing() || last_replay_; }

  // Opens its mission, gives its orders again on today's content, and pauses there.
  void rerun(const Rerun& run);
  // The open mission's last run, if it was the last to be played and has been stopped.
  [[nodiscard]] const Rerun* resumable() const;
  [[nodiscard]] Source source() const { return source_; }
  // Pauses, and winds there.
  void seek(sim::Ticks tick);
  // Plays on from the present tick, with the player in command.
  void take_over();
  // With no team, nothing is hidden.
  void view_as(std::optional<sim::TeamIndex> team);
  [[nodiscard]] std::optional<sim::TeamIndex> viewer() const { return viewer_; }
  // Marks a place until the match stops.
  void pin(std::optional<runtime::Label> label);

  Signal<> changed;  // the tool, its settings or Play
  Signal<> pointer_moved;
  Signal<> camera_moved;

 private:
  bool on_pointer(const runtime::PointerEvent& event);
  bool on_key(const runtime::KeyEvent& event);
  void on_news(const News& news);
  void make_tool();
  void settle_settings();
  void update_overlay();
  void decorate();
  void steer_match();
  void start(std::shared_ptr<const formats::Stage> stage, Trial trial,
             runtime::MatchOptions options);

  Session& session_;
  runtime::View& view_;
  Diorama diorama_;
  ToolSettings settings_;
  Worker tool_worker_, overlay_worker_;
  ToolKind kind_ = ToolKind::select;
  std::unique_ptr<Tool> tool_;
  MarkMode tool_mark_{};                            // that the tool was made for
  std::pair<OverlayKind, RecordId> overlay_for_{};  // that the overlay was made for
  std::optional<Picking> tool_picking_;             // that the tool was made for
  Borrower borrower_;
  bool bot_playing_ = false;
  std::optional<Pointer> pointer_;
  bool pressed_ = false, moved_since_hold_ = false, in_tool_ = false;
  project::Clipboard clipboard_;
  std::optional<formats::Replay> last_replay_;
  Rerun last_run_;  // its recording and tick are filled in when it stops
  std::filesystem::path last_run_project_;
  Source source_ = Source::live;
  std::optional<sim::TeamIndex> viewer_;
  std::optional<runtime::Label> pin_;
  Subscription subscription_;
};

// The models that suit scenery: those that no unit type uses.
[[nodiscard]] std::vector<const Record*> scenery_models(const Content& content);

}  // namespace sandtable::studio
