#include <algorithm>
#include <cmath>

#include "runtime/hud/panels.hpp"

// The banner at the end of a match.
namespace sandtable::runtime {
namespace {

constexpr float width = 560, row_pitch = 22;

struct Choice {
  const char* label;
  Request request;
};

// A row along the bottom of the plate, with the first choice lit.
Request add_choices(const Plate& plate, Box box, const std::vector<Choice>& choices) {
  constexpr float each = 160, gap = 10;
  Box place{box.centre().x - (static_cast<float>(choices.size()) * (each + gap) - gap) / 2,
            box.high().y - 56, each, 36};
  Request chosen = Request::none;
  for (const Choice& choice : choices) {
    if (plate.text_button(choice.label, place, &choice == choices.data())) chosen = choice.request;
    place.x += each + gap;
  }
  return chosen;
}

std::string reason_for_ending(const Scene& scene) {
  const sim::Ending& ending = scene.frame->ending;
  const sim::Outcome outcome = scene.frame->outcome;
  const bool won = outcome == sim::Outcome::victory;
  switch (ending.cause) {
    case sim::Cause::objectives:
      return won ? tr("Every primary objective is met.") : tr("The enemy has met its objectives.");
    case sim::Cause::failed:
      return tr(won ? marked("The enemy failed: {}") : marked("Failed: {}"),
                scene.stage->nodes[ending.node].text);
    case sim::Cause::elimination:
      return won                             ? tr("The enemy is beaten.")
             : outcome == sim::Outcome::draw ? tr("No side is left standing.")
                                             : tr("Your side is beaten.");
    case sim::Cause::time_limit: return tr("Time has run out.");
    case sim::Cause::script: return scene.stage->nodes[ending.node].text;
    case sim::Cause::none: break;
  }
  return {};
}

// The teams that took part.
std::vector<std::size_t> combatants(const Scene& scene) {
  std::vector<std::size_t> teams;
  for (std::size_t team = 0; team < scene.frame->teams.size(); ++team) {
    const sim::TeamStatus& status = scene.frame->teams[team];
    if (!scene.stage->scenario->teams[team].neutral &&
        status.strength + status.lost + status.made > 0)
      teams.push_back(team);
  }
  return teams;
}

void add_statistics(const Plate& plate, const Scene& scene, const std::vector<std::size_t>& teams,
                    Box row) {
  constexpr float column = 88;
  constexpr auto columns = std::to_array<std::pair<const char*, std::int32_t sim::TeamStatus::*>>(
      {{marked("Made"), &sim::TeamStatus::made},
       {marked("Lost"), &sim::TeamStatus::lost},
       {marked("Destroyed"), &sim::TeamStatus::destroyed},
       {marked("Spent"), &sim::TeamStatus::spent}});
  const auto add_cells = [&](auto text_of, Lettering lettering) {
    Box cell{row.high().x - column * columns.size(), row.y, column, row.height};
    for (const auto& entry : columns) {
      plate.fitted(cell, text_of(entry), lettering);
      cell.x += column;
    }
    row.y += row.height;
  };
  add_cells([](const auto& entry) { return tr(entry.first); },
            {Face::small, inks::quiet, Align::right});
  plate.list().AddLine({row.x, row.y - 1}, {row.high().x, row.y - 1}, inks::edge);
  for (const std::size_t team : teams) {
    const formats::TeamLook& look = scene.stage->teams[team];
    plate.list().AddRectFilled({row.x, row.y + 6}, {row.x + 10, row.y + 16}, ink_of(look.colour),
                               2);
    plate.fitted({row.x + 18, row.y, row.width - 18 - column * columns.size(), row.height},
                 look.title, {});
    add_cells(
        [&](const auto& entry) { return std::to_string(scene.frame->teams[team].*entry.second); },
        {.align = Align::right});
  }
}

}  // namespace

Box dim_and_centre(const Viewpoint& view, float across, float height, float share_above) {
  ImGui::GetBackgroundDrawList()->AddRectFilled({0, 0}, {view.width, view.height}, inks::veil);
  return {std::round((view.width - across) / 2),
          std::max(std::round((view.height - height) * share_above), 0.0F), across, height};
}

Request add_outcome(const Ui& ui, Game& game, bool offers_leave, bool offers_next) {
  const Scene& scene = game.scene();
  const bool played = has_player(*scene.stage->scenario) && !game.spectating();
  const bool won = played && scene.frame->outcome == sim::Outcome::victory,
             lost = played && scene.frame->outcome == sim::Outcome::defeat;
  const std::string reason = played ? reason_for_ending(scene) : "";
  const std::string_view story = won    ? scene.stage->debriefing
                                 : lost ? scene.stage->defeat_text
                                        : std::string_view();
  const Lettering cause{Face::bold, inks::text, Align::centre, width - 48},
      prose{Face::body, inks::text, Align::left, width - 48};
  const std::vector<std::size_t> teams = combatants(scene);
  const float bare =
      192 + measure(ui, reason, cause).y + row_pitch * static_cast<float>(teams.size() + 1);
  const float story_height =
      std::min(measure(ui, story, prose).y, std::max(game.view().height - bare, 0.0F));
  const Box box = dim_and_centre(game.view(), width, bare + story_height, 0.3F);
  const Plate plate(ui, "outcome", box);
  plate.text({box.centre().x, box.y + 16},
             won      ? tr("VICTORY")
             : lost   ? tr("DEFEAT")
             : played ? tr("DRAW")
                      : tr("BATTLE OVER"),
             {Face::banner,
              won    ? inks::brass
              : lost ? inks::bad
                     : inks::text,
              Align::centre});
  float y = box.y + 80;
  y += plate.text({box.centre().x, y}, reason, cause) + 2;
  y += plate.text({box.centre().x, y}, tr("After {}", clock_text(scene.frame->tick)),
                  {Face::body, inks::quiet, Align::centre}) +
       8;
  plate.list().PushClipRect(box.low(), {box.high().x, y + story_height}, true);
  plate.text({box.x + 24, y}, story, prose);
  plate.list().PopClipRect();
  add_statistics(plate, scene, teams, {box.x + 24, y + story_height + 8, width - 48, row_pitch});
  std::vector<Choice> choices;
  if (won && offers_next) choices.push_back({tr("Next mission"), Request::next_mission});
  if (!game.shared()) choices.push_back({tr("Play again"), Request::restart});
  if (offers_leave) choices.push_back({tr("Leave"), Request::leave});
  return add_choices(plate, box, choices);
}

}  // namespace sandtable::runtime
