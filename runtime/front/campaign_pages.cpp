#include <algorithm>

#include "formats/base/language.hpp"
#include "formats/story/texts.hpp"
#include "runtime/front/front_end.hpp"
#include "runtime/front/line_up.hpp"
#include "runtime/hud/settings_pages.hpp"

// The front page, and the campaign's.
namespace sandtable::runtime {

SheetRow FrontEnd::back_button() {
  return {tr("Back"), [this] { menus_.back(); }};
}

Sheet FrontEnd::front_page() {
  const std::string title = formats::settings_of(worded_).title;
  Sheet sheet{.title = title.empty() ? name_ : title, .form = Sheet::Form::front_page};
  const formats::Mission* next =
      campaign_.progress.won.empty() ? nullptr : formats::next_mission(worded_, campaign_.progress);
  SheetRow& resume = sheet.rows.emplace_back(SheetRow{tr("Continue")});
  if (const std::optional<std::filesystem::path> file = profile_.unfinished()) {
    resume.press = [this, file] { load(*file); };
    resume.help = tr("From the save of {}.", date_of(*file));
  } else if (next != nullptr) {
    resume.press = [this, next] { play(*next); };
    resume.help = tr("Next: {}", title_of(*next));
  } else {
    resume.obstacle = tr("There is nothing to continue.");
  }
  const std::size_t chapters = formats::campaign_order(worded_).size();
  if (chapters > 0) {
    sheet.rows.push_back({tr("New campaign"), [this] { open_new_campaign(); }});
    sheet.rows.push_back({tr("Missions"), [this] { open_missions(); }});
  }
  if (worded_.count(formats::Kind::mission) > chapters)
    sheet.rows.push_back({tr("Skirmish"), [this] { open_skirmish(); }});
  sheet.rows.push_back({tr("Multiplayer"), [this] { multiplayer_.open(); }});
  sheet.rows.push_back({tr("Load"), [this] { open_loading(); }});
  sheet.rows.push_back({tr("Replays"), [this] { open_replays(); }});
  sheet.rows.push_back(
      {tr("Settings"), [this] { open_settings(menus_, view_.preferences(), true); }});
  sheet.rows.push_back({tr("Mods"), [this] { open_mods(); }});
  if (on_other_games) sheet.rows.push_back({tr("Other games"), on_other_games});
  sheet.rows.push_back({tr("Quit"), on_quit});
  return sheet;
}

void FrontEnd::open_new_campaign() {
  const auto start_anew = [this](sim::Difficulty difficulty) {
    campaign_ = {difficulty};
    const formats::Mission* first = formats::next_mission(pack_.content, {});
    if (succeeded(profile_.keep(campaign_)) && first != nullptr) play(*first);
  };
  const auto choose = [this, start_anew] {
    menus_.open(
        [this, start_anew] {
          const auto level = [&](const char* label, sim::Difficulty difficulty) {
            return SheetRow{label, [start_anew, difficulty] { start_anew(difficulty); }};
          };
          return Sheet{
              .title = tr("New campaign"),
              .form = Sheet::Form::question,
              .text = tr("How hard should it be? This can be changed later, under Missions."),
              .buttons = {level(tr("Easy"), sim::Difficulty::easy),
                          level(tr("Normal"), sim::Difficulty::normal),
                          level(tr("Hard"), sim::Difficulty::hard), back_button()}};
        },
        1);
  };
  if (campaign_.progress.won.empty()) return choose();
  menus_.tell(
      tr("New campaign"),
      tr("The missions that you have won will be locked again. Saves and replays are kept."),
      {{tr("Start again"), choose}});
}

void FrontEnd::open_missions() {
  const std::vector<const formats::Mission*> order = formats::campaign_order(worded_);
  const auto next = std::ranges::find(order, formats::next_mission(worded_, campaign_.progress));
  menus_.open(
      [this, order] {
        Sheet sheet{.title = tr("Missions"),
                    .rows = {difficulty_row(campaign_.difficulty)},
                    .buttons = {back_button()}};
        for (const formats::Mission* mission : order) {
          SheetRow row{.label = fmt::format("{}.  {}", sheet.rows.size(), title_of(*mission)),
                       .press = [this, mission] { play(*mission); }};
          if (const auto* chapter = worded_.find<formats::Chapter>(mission->chapter))
            row.note = chapter->title;
          if (campaign_.progress.won.contains(mission->id)) row.note = tr("Won");
          if (formats::is_unlocked(worded_, *mission, campaign_.progress)) {
            row.help = mission->briefing;
          } else {
            row.note = tr("Locked");
            for (const formats::RecordId id : formats::prerequisites(worded_, *mission)) {
              const auto* before = worded_.find<formats::Mission>(id);
              if (before != nullptr && !campaign_.progress.won.contains(id))
                row.obstacle = tr("Win {} first.", title_of(*before));
            }
          }
          sheet.rows.push_back(std::move(row));
        }
        return sheet;
      },
      next != order.end() ? static_cast<std::size_t>(next - order.begin()) + 1 : 1);
}

}  // namespace sandtable::runtime
