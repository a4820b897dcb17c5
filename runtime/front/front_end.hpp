#pragma once

#include "runtime/audio/soundtrack.hpp"
#include "runtime/audio/speaker.hpp"
#include "runtime/front/multiplayer.hpp"
#include "runtime/front/profile.hpp"
#include "runtime/hud/sheet.hpp"
#include "runtime/match/save_file.hpp"
#include "runtime/view/view.hpp"

namespace sandtable::runtime {

struct FrontOptions {
  std::filesystem::path profile, record;
  std::optional<std::uint64_t> seed;  // unset, missions take 1 and each skirmish another
  int threads = 0;
  std::string untitled;      // what to call a game that has no title
  std::string bind;          // where to listen when hosting, if not on every address
  formats::ModChoices mods;  // the profile adds its own
};

// All of a game that is not a match: its menus, its campaign, and its saves and replays.
class FrontEnd {
 public:
  // Takes over the view, which must outlive it. Call show_front_page() or play() next.
  FrontEnd(View& view, formats::Pack pack, FrontOptions options);
  FrontEnd(const FrontEnd&) = delete;
  FrontEnd& operator=(const FrontEnd&) = delete;

  void show_front_page();
  // The scene and music behind it. They take longer than the page, so at the start they come
  // second.
  void show_backdrop();
  // With the campaign's difficulty and variables.
  void play(const formats::Mission& mission);
  // From the front page.
  void join(const std::string& address) { multiplayer_.join(address); }
  // Keeps what there is to keep of any match, falls silent, and lets go of the view.
  void close();
  // Call about ten times a second: it autosaves, and follows the network.
  void poll();

  [[nodiscard]] const std::string& name() const { return name_; }
  // With its mods.
  [[nodiscard]] const formats::Content& content() const { return pack_.content; }
  // What the window should be called.
  [[nodiscard]] std::string title() const;

  // The title or the preferences may have changed.
  std::function<void()> on_changed = [] {};
  std::function<void()> on_quit;
  // Without it, the front page does not offer other games.
  std::function<void()> on_other_games;
  // Something could not be read or written, and the player has been told.
  std::function<void(const Error&)> on_error = [](const Error&) {};

 private:
  struct Sitting {
    Playable playable;
    bool replay = false;
    bool shared = false;     // it is a network match, which is not saved and unlocks nothing
    bool concluded = false;  // its outcome has been noted
    sim::Ticks began, autosaved;
    std::filesystem::path replay_file;
  };
  struct Music {
    Soundtrack soundtrack{[this](const Cue& cue) { speaker.play(cue); }};
    Speaker speaker;
  };

  template <class T>
  bool succeeded(const Result<T>& result) {
    if (!result) report(result.error());
    return result.has_value();
  }
  void report(const Error& error);
  void follow_preferences();
  [[nodiscard]] const formats::Mission* mission_after() const;

  void start(const formats::Mission& mission, formats::Setup setup, std::uint64_t seed);
  void begin(Playable playable, MatchOptions options);
  void begin_shared(net::Kickoff kickoff, std::shared_ptr<Lockstep> others);
  void end_shared(const net::Farewell& farewell);
  void ask_to_leave();
  void leave_match();
  void note_match();
  void keep_replay(bool however_short = false);
  bool save(std::string_view slot);
  void load(const std::filesystem::path& file);
  void watch(const formats::Replay& replay);

  [[nodiscard]] Sheet front_page();
  [[nodiscard]] SheetRow back_button();
  [[nodiscard]] std::vector<SheetRow> match_menu_rows();
  void open_new_campaign();
  void open_missions();
  void open_skirmish();
  void open_saving();
  void open_loading();
  void open_replays();
  void open_mods();
  void load_mods();
  void switch_mod(const std::string& id, bool on);

  View& view_;
  Menus& menus_;
  formats::Pack unmodded_, pack_;
  std::vector<formats::FoundMod> mods_;
  std::string language_;     // of the pack, that suits the spoken one
  formats::Content worded_;  // the pack's content in it
  FrontOptions options_;
  std::string name_;
  Profile profile_;
  Multiplayer multiplayer_{menus_, pack_, worded_, profile_, options_.bind};
  Campaign campaign_;
  std::vector<Error> unread_;  // from before there was a page to show them over
  std::optional<Sitting> sitting_;
  std::unique_ptr<Music> music_;
};

[[nodiscard]] std::string title_of(const formats::Mission& mission);

}  // namespace sandtable::runtime
