#include "runtime/front/chooser.hpp"

#include <algorithm>

#include "formats/base/language.hpp"
#include "formats/base/platform.hpp"
#include "formats/link/link.hpp"
#include "formats/story/campaign.hpp"
#include "formats/story/texts.hpp"
#include "runtime/front/backdrop.hpp"

namespace sandtable::runtime {

std::vector<std::filesystem::path> installed_games() {
  std::vector<std::filesystem::path> files;
  std::error_code error;
  for (const auto& entry :
       std::filesystem::directory_iterator(formats::data_folder() / "games", error)) {
    if (entry.path().extension() == ".pack") files.push_back(entry.path());
  }
  std::ranges::sort(files);
  return files;
}

Chooser::Chooser(View& view, const std::vector<std::filesystem::path>& files) : view_(view) {
  for (const std::filesystem::path& file : files) {
    Game& game = games_.emplace_back(Game{file, formats::read_pack(file)});
    if (game.pack) game.missions = game.pack->content.count(formats::Kind::mission);
  }
  std::ranges::stable_sort(games_, std::greater{}, &Game::missions);
}

SheetRow Chooser::row_for(const Game& game) {
  SheetRow row{game.file.stem().string(), [this, &game] { on_chosen(game.file); }};
  if (!game.pack) {
    row.obstacle = game.pack.error().message;
    return row;
  }
  const formats::Content& content = game.pack->content;
  if (const std::string title = formats::settings_of(content).title; !title.empty())
    row.label = title;
  const std::size_t campaign = formats::campaign_order(content).size();
  row.help = tr("Missions: {}. Skirmishes: {}.", campaign, game.missions - campaign);
  return row;
}

void Chooser::show() {
  Sheet sheet{.title = "Sandtable", .form = Sheet::Form::front_page};
  for (const Game& game : games_) sheet.rows.push_back(row_for(game));
  sheet.rows.push_back({.label = tr("Open a game…"),
                        .press = [this] { on_chosen({}); },
                        .help = tr("A pack that was made with the studio.")});
  sheet.rows.push_back({tr("Quit"), on_quit});
  view_.menus().close();
  view_.menus().open([sheet] { return sheet; }, pointed_at_);
  backdrop_shown_ = false;
  view_.on_menus_used = [this] { show_backdrop(); };
  view_.redraw();
}

void Chooser::show_backdrop() {
  const Menus::Layout layout = view_.menus().lay_out({1280, 720});
  if (layout.sheet.form != Sheet::Form::front_page) return;
  const std::size_t game = layout.focus < games_.size() ? layout.focus : pointed_at_;
  if (game == pointed_at_ && backdrop_shown_) return;
  pointed_at_ = game;
  backdrop_shown_ = true;
  if (game >= games_.size() || games_[game].missions == 0) return;
  const formats::Pack& pack = *games_[game].pack;
  if (const auto stage = formats::link_mission(pack, formats::list_missions(pack)[0].name))
    show_camp(view_, *stage);
}

}  // namespace sandtable::runtime
