#pragma once

#include <filesystem>

#include "formats/pack/pack.hpp"
#include "runtime/hud/sheet.hpp"
#include "runtime/view/view.hpp"

namespace sandtable::runtime {

// The packs that are installed with the program.
[[nodiscard]] std::vector<std::filesystem::path> installed_games();

// A front page that lists games, over a view of the one that is pointed at.
class Chooser {
 public:
  // The view must outlive it.
  Chooser(View& view, const std::vector<std::filesystem::path>& files);
  Chooser(const Chooser&) = delete;
  Chooser& operator=(const Chooser&) = delete;

  // Takes over the view's menus, until something else does.
  void show();
  // It takes longer than the page, so at the start it comes second.
  void show_backdrop();

  // An empty file asks for one that is not listed.
  std::function<void(const std::filesystem::path& file)> on_chosen;
  std::function<void()> on_quit;

 private:
  struct Game {
    std::filesystem::path file;
    Result<formats::Pack> pack;
    std::size_t missions = 0;
  };

  [[nodiscard]] SheetRow row_for(const Game& game);

  View& view_;
  std::vector<Game> games_;
  std::size_t pointed_at_ = 0;
  bool backdrop_shown_ = false;
};

}  // namespace sandtable::runtime
