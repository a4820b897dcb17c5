#include "runtime/front/front_end.hpp"

#include <algorithm>

#include "formats/base/language.hpp"
#include "formats/story/texts.hpp"
#include "runtime/front/backdrop.hpp"
#include "runtime/hud/game.hpp"

namespace sandtable::runtime {
namespace {

// A shorter sitting is not worth a replay, or the autosave that it would replace.
constexpr sim::Ticks shortest_kept = sim::seconds(10);

const char* outcome_word(sim::Outcome outcome) {
  return outcome == sim::Outcome::victory  ? tr("Victory")
         : outcome == sim::Outcome::defeat ? tr("Defeat")
                                           : tr("Draw");
}

}  // namespace

std::string title_of(const formats::Mission& mission) {
  return mission.title.empty() ? mission.name : mission.title;
}

FrontEnd::FrontEnd(View& view, formats::Pack pack, FrontOptions options)
    : view_(view),
      menus_(view.menus()),
      unmodded_(std::move(pack)),
      options_(std::move(options)),
      name_(name_of_game(unmodded_, options_.untitled)),
      profile_(options_.profile, name_) {
  const auto note = [this](const Error& error) { unread_.push_back(error); };
  view_.preferences() = profile_.preferences().or_else(note).value_or(Preferences());
  campaign_ = profile_.campaign().or_else(note).value_or(Campaign());
  std::ignore = profile_.switched_mods().or_else(note);
  load_mods();
  for (const formats::FoundMod& mod : mods_) {
    if (mod.on && !mod.fault.empty())
      note({mod.fault + "\n" + tr("The game goes on without it. See Mods.")});
  }
  follow_preferences();
  view_.on_preferences_changed = [this] {
    follow_preferences();
    succeeded(profile_.keep(view_.preferences()));
    on_changed();
  };
  view_.on_menus_used = [this] { on_changed(); };
  view_.on_match_changed = [this] { note_match(); };
  view_.on_leave = [this] { ask_to_leave(); };
  multiplayer_.on_kickoff = std::bind_front(&FrontEnd::begin_shared, this);
  multiplayer_.on_ended = std::bind_front(&FrontEnd::end_shared, this);
  multiplayer_.on_error = std::bind_front(&FrontEnd::report, this);
  multiplayer_.on_changed = [this] {
    view_.redraw();
    on_changed();
  };
  view_.match_menu_rows = [this] { return match_menu_rows(); };
  view_.on_action = [this](Action action) {
    std::error_code error;
    if (sitting_->shared) {
      view_.notify(tr("A network match cannot be saved or loaded."));
    } else if (action == Action::quick_save) {
      if (!sitting_->replay && !sitting_->concluded && save("quick")) view_.notify(tr("Saved"));
    } else if (std::filesystem::exists(profile_.save_file("quick"), error)) {
      load(profile_.save_file("quick"));
    } else {
      view_.notify(tr("There is no quick save yet."));
    }
  };
}

void FrontEnd::report(const Error& error) {
  menus_.tell(tr("That did not work"), error.message);
  view_.redraw();
  on_error(error);
  on_changed();
}

void FrontEnd::follow_preferences() {
  const Preferences& chosen = view_.preferences();
  speak(chosen.language.empty() ? system_language() : chosen.language);
  if (const std::string language = language_for(pack_.content);
      language != std::exchange(language_, language))
    worded_ = formats::in_language(pack_.content, language).value_or(pack_.content);
  if (music_) music_->speaker.set_volumes(chosen.gain(chosen.music_volume), 0);
}

std::string FrontEnd::title() const {
  std::string page = menus_.shown() ? menus_.top().title
                     : sitting_     ? sitting_->playable.stage->title
                                    : name_;
  if (menus_.shown() || !sitting_ || !sitting_->concluded) return page;
  const formats::Stage& stage = *sitting_->playable.stage;
  const bool played = sitting_->shared ? stage.seat.has_value() : has_player(*stage.scenario);
  return fmt::format(
      "{} - {}", page,
      played ? outcome_word(view_.match()->now().frame->outcome) : tr("Battle over"));
}

void FrontEnd::show_backdrop() {
  if (sitting_ || !menus_.shown() || pack_.content.count(formats::Kind::mission) == 0) return;
  const formats::Mission* next = formats::next_mission(pack_.content, campaign_.progress);
  const auto stage = formats::link_mission(
      pack_, next != nullptr ? next->name : formats::list_missions(pack_)[0].name);
  if (!stage) return;
  show_camp(view_, *stage);
  music_ = std::make_unique<Music>();
  follow_preferences();
  music_->soundtrack.play(**stage, {.built_in = "theme"},
                          {.channel = 1, .loops = true, .music = true});
}

void FrontEnd::show_front_page() {
  leave_match();
  menus_.close();
  const Sheet sheet = front_page();
  const auto first =
      std::ranges::find_if(sheet.rows, [](const SheetRow& row) { return row.obstacle.empty(); });
  menus_.open([this] { return front_page(); },
              static_cast<std::size_t>(first - sheet.rows.begin()));
  for (const Error& error : std::exchange(unread_, {})) report(error);
  view_.redraw();
  on_changed();
}

void FrontEnd::play(const formats::Mission& mission) {
  // The difficulty may have been changed.
  if (campaign_ != profile_.campaign().value_or(campaign_)) succeeded(profile_.keep(campaign_));
  start(mission,
        {.difficulty = campaign_.difficulty,
         .variables = formats::carried_into(pack_.content, mission, campaign_.progress)},
        options_.seed.value_or(1));
}

void FrontEnd::start(const formats::Mission& mission, formats::Setup setup, std::uint64_t seed) {
  setup.language = language_;
  Result<Playable> playable = make_playable(pack_, mission.name, setup);
  if (succeeded(playable)) begin(*std::move(playable), {.seed = seed});
}

// Of the campaign, were this one won.
const formats::Mission* FrontEnd::mission_after() const {
  const std::vector<const formats::Mission*> order = formats::campaign_order(pack_.content);
  const auto present = std::ranges::find(order, sitting_->playable.mission, &formats::Mission::id);
  if (sitting_->replay || sitting_->shared || present == order.end()) return nullptr;
  formats::Progress progress = campaign_.progress;
  progress.won.try_emplace((*present)->id);
  const auto next = std::find_if(present + 1, order.end(), [&](const formats::Mission* mission) {
    return formats::is_unlocked(pack_.content, *mission, progress);
  });
  return next != order.end() ? *next : formats::next_mission(pack_.content, progress);
}

void FrontEnd::begin(Playable playable, MatchOptions options) {
  if (sitting_ && !sitting_->concluded) keep_replay();
  music_.reset();
  const sim::Ticks began = options.saved ? options.saved->run.state.tick() : sim::Ticks{};
  sitting_ = {.playable = std::move(playable),
              .replay = options.watched && !options.lockstep,
              .shared = options.lockstep != nullptr,
              .began = began,
              .autosaved = began};
  view_.on_next_mission = nullptr;
  if (mission_after() != nullptr) {
    view_.on_next_mission = [this] {
      if (const formats::Mission* next = mission_after()) play(*next);
    };
  }
  options.threads = options_.threads;
  view_.play(sitting_->playable.stage, std::move(options));
  for (const Error& error : std::exchange(unread_, {})) report(error);
  note_match();
}

void FrontEnd::note_match() {
  const std::shared_ptr<const Frame> frame = view_.match()->now().frame;
  const bool over = frame->outcome != sim::Outcome::undecided;
  if (std::exchange(sitting_->concluded, over) != over && !sitting_->replay) {
    if (!over) sitting_->replay_file.clear();
    if (over) keep_replay();
    const auto* mission = pack_.content.find<formats::Mission>(sitting_->playable.mission);
    if (frame->outcome == sim::Outcome::victory && mission != nullptr && !sitting_->shared &&
        mission->mode == formats::Mode::campaign) {
      auto& carried = campaign_.progress.won[mission->id] = {};
      const std::vector<formats::VariableLook>& variables = sitting_->playable.stage->variables;
      for (std::size_t index = 0; index < variables.size(); ++index) {
        if (variables[index].carried)
          carried[static_cast<formats::RecordId>(variables[index].id)] = frame->variables[index];
      }
      succeeded(profile_.keep(campaign_));
    }
  }
  on_changed();
}

void FrontEnd::keep_replay(bool however_short) {
  if (sitting_->replay) return;
  const formats::Replay replay = view_.match()->replay();
  if (!options_.record.empty()) succeeded(write_replay(options_.record, replay));
  if (!however_short && !sitting_->concluded &&
      replay.checkpoints.back().tick - sitting_->began < shortest_kept)
    return;
  if (sitting_->replay_file.empty()) sitting_->replay_file = profile_.next_replay_file();
  succeeded(write_replay(sitting_->replay_file, replay));
}

void FrontEnd::begin_shared(net::Kickoff kickoff, std::shared_ptr<Lockstep> others) {
  const bool watched = !kickoff.playable.stage->seat;
  begin(std::move(kickoff.playable), {.seed = kickoff.seed,
                                      .briefed = watched || kickoff.under_way,
                                      .watched = watched,
                                      .lockstep = std::move(others)});
  // Without the author's game, a replay of it could not be watched.
  sitting_->replay = kickoff.review;
  view_.notify(tr("Press Enter to talk."));
}

void FrontEnd::end_shared(const net::Farewell& farewell) {
  if (sitting_ && view_.match()->whole_frame().outcome != sim::Outcome::undecided) return;
  std::string words = explain(farewell);
  if (sitting_ && !sitting_->replay && farewell.reason == net::Farewell::Reason::desync) {
    keep_replay(true);
    words += ' ' + tr("Its replay is in {}", sitting_->replay_file.string());
  }
  const bool played = sitting_.has_value();
  show_front_page();
  if (played) show_backdrop();
  multiplayer_.explain_end(farewell, std::move(words));
}

void FrontEnd::ask_to_leave() {
  const auto leave = [this] {
    show_front_page();
    show_backdrop();
  };
  if (!multiplayer_.has_guests() || view_.match()->whole_frame().outcome != sim::Outcome::undecided)
    return leave();
  menus_.tell(tr("Leave"), tr("You are the host, so the match will end for everyone."),
              {{tr("Leave"), leave}});
  view_.redraw();
  on_changed();
}

void FrontEnd::leave_match() {
  multiplayer_.hang_up();
  if (!sitting_) return;
  view_.match()->set_paused(true);
  note_match();
  if (!sitting_->concluded && !sitting_->replay) {
    // The match's pages go with it, so what goes wrong is told again afterwards.
    const auto tell =
        std::exchange(on_error, [this](const Error& error) { unread_.push_back(error); });
    keep_replay();
    if (!sitting_->shared && view_.match()->now().frame->tick - sitting_->began >= shortest_kept)
      save("auto");
    on_error = tell;
  }
  view_.stop();
  sitting_.reset();
}

void FrontEnd::close() {
  leave_match();
  menus_.close();
  music_.reset();
  for (const Error& error : std::exchange(unread_, {})) on_error(error);
  view_.on_preferences_changed = view_.on_menus_used = view_.on_match_changed = nullptr;
  view_.on_leave = view_.on_next_mission = nullptr;
  view_.match_menu_rows = nullptr;
  view_.on_action = nullptr;
}

void FrontEnd::poll() {
  const int minutes = view_.preferences().autosave_minutes;
  multiplayer_.poll();
  if (!sitting_ || sitting_->replay || sitting_->shared) return;
  const std::shared_ptr<const Frame> frame = view_.match()->now().frame;
  // A restart puts the clock back.
  sitting_->began = std::min(sitting_->began, frame->tick);
  sitting_->autosaved = std::min(sitting_->autosaved, frame->tick);
  if (minutes == 0 || frame->outcome != sim::Outcome::undecided ||
      frame->tick - sitting_->autosaved < sim::seconds(60 * minutes))
    return;
  sitting_->autosaved = frame->tick;
  if (save("auto")) view_.notify(tr("Autosaved"));
}

bool FrontEnd::save(std::string_view slot) {
  return succeeded(
      profile_.keep_save(slot, encode_save(sitting_->playable, view_.match()->save())));
}

void FrontEnd::load(const std::filesystem::path& file) {
  Result<LoadedSave> loaded = read_save(file);
  if (!succeeded(loaded)) return;
  begin(std::move(loaded->playable), {.seed = loaded->match->run.state.count().seed,
                                      .start_paused = true,
                                      .briefed = true,
                                      .saved = loaded->match});
  view_.notify(
      tr("Loaded, and paused. Press {} to go on.", view_.preferences().keys.text(Action::pause)));
}

void FrontEnd::watch(const formats::Replay& replay) {
  formats::Setup setup = replay.setup;
  setup.language = language_;
  Result<Playable> playable = make_playable(pack_, replay.mission, setup);
  if (!succeeded(playable)) return;
  const auto show = [this, ready = *playable,
                     recording = std::make_shared<const Recording>(Recording{replay})] {
    begin(ready, {.briefed = true, .watched = true, .follows = recording});
  };
  if (replay.content_hash == sim::content_hash(*playable->stage->scenario) &&
      replay.simulation_version == sim::simulation_version)
    return show();
  const std::string mods = formats::mods_difference(replay.mods, playable->stage->mods);
  menus_.tell(playable->stage->title,
              tr("This replay is from another version of the game. Its orders can be run again, "
                 "but the battle may go differently.") +
                  (mods.empty() ? mods : "\n(" + mods + ')'),
              {{tr("Watch"), show}});
}

}  // namespace sandtable::runtime
