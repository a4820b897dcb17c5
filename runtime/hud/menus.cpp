#include <algorithm>
#include <cmath>

#include "runtime/hud/panels.hpp"

namespace sandtable::runtime {
namespace {

struct Choice {
  const char* label;
  Request request;
};

// A row along the bottom of the plate, with the first choice lit.
std::optional<Request> add_choices(const Plate& plate, Box box,
                                   const std::vector<Choice>& choices) {
  constexpr float width = 128, gap = 10;
  Box place{box.centre().x - (static_cast<float>(choices.size()) * (width + gap) - gap) / 2,
            box.high().y - 56, width, 36};
  std::optional<Request> chosen;
  for (const Choice& choice : choices) {
    if (plate.text_button(choice.label, place, &choice == choices.data())) chosen = choice.request;
    place.x += width + gap;
  }
  return chosen;
}

constexpr auto controls = std::to_array<std::pair<const char*, const char*>>({
    {"Click, or drag a box", "Select; Shift adds, a double click takes the type"},
    {"Right click", "Move, attack or guard; Shift queues"},
    {"Right drag", "Move, and face the way dragged"},
    {"Ctrl+A", "Select the whole army"},
    {"Ctrl+1 to 9, then 1 to 9", "Store a group, then call it"},
    {"Arrows, middle drag", "Pan; with Shift, turn and tilt"},
    {"Wheel, Home, L", "Zoom, see the whole map, find the selection"},
    {"J", "Read the transcript"},
});

std::string reason_for_ending(const Scene& scene) {
  const sim::Ending& ending = scene.frame->ending;
  const sim::Outcome outcome = scene.frame->outcome;
  const bool won = outcome == sim::Outcome::victory;
  switch (ending.cause) {
    case sim::Cause::objectives:
      return won ? "Every primary objective is met." : "The enemy has met its objectives.";
    case sim::Cause::failed:
      return fmt::format("{}: {}", won ? "The enemy failed" : "Failed",
                         scene.stage->nodes[ending.node].text);
    case sim::Cause::elimination:
      return won                             ? "The enemy is beaten."
             : outcome == sim::Outcome::draw ? "No side is left standing."
                                             : "Your side is beaten.";
    case sim::Cause::time_limit: return "Time has run out.";
    case sim::Cause::script: return scene.stage->nodes[ending.node].text;
    case sim::Cause::none: break;
  }
  return {};
}

}  // namespace

Box dim_and_centre(const Viewpoint& view, float width, float height, float share_above) {
  ImGui::GetBackgroundDrawList()->AddRectFilled({0, 0}, {view.width, view.height},
                                                IM_COL32(8, 12, 18, 80));
  return {std::round((view.width - width) / 2),
          std::max(std::round((view.height - height) * share_above), 0.0F), width, height};
}

Request add_menu(const Ui& ui, Game& game, bool offers_leave) {
  const formats::Stage& stage = *game.scene().stage;
  constexpr float width = 480, row = 21;
  const Lettering story{Face::body, inks::text, Align::left, width - 48};
  const float story_height =
      std::min(measure(ui, stage.briefing, story).y, std::max(game.view().height - 320, 0.0F));
  const Box box =
      dim_and_centre(game.view(), width, 136 + story_height + row * controls.size(), 0.45F);
  const Plate plate(ui, "menu", box);
  plate.text({box.x + 24, box.y + 18}, stage.title, {Face::bold, inks::brass});
  if (plate.text_button("Transcript", {box.high().x - 128, box.y + 10, 104, 28}))
    game.show_transcript();
  float y = box.y + 42 + story_height;
  plate.list().PushClipRect(box.low(), {box.high().x, y}, true);
  plate.text({box.x + 24, box.y + 42}, stage.briefing, story);
  plate.list().PopClipRect();
  plate.list().AddLine({box.x + 24, y + 9}, {box.high().x - 24, y + 9}, inks::edge);
  y += 20;
  for (const auto& [input, effect] : controls) {
    plate.text({box.x + 24, y}, input, {Face::small});
    plate.text({box.x + 180, y}, effect, {Face::small, inks::quiet});
    y += row;
  }
  std::vector<Choice> choices{{"Resume", Request::none}, {"Restart", Request::restart}};
  if (offers_leave) choices.push_back({"Leave", Request::leave});
  const std::optional<Request> chosen = add_choices(plate, box, choices);
  if (chosen == Request::none) game.show_menu(false);
  return chosen.value_or(Request::none);
}

Request add_outcome(const Ui& ui, Game& game, bool offers_leave, bool offers_next) {
  const Scene& scene = game.scene();
  const bool won = scene.frame->outcome == sim::Outcome::victory,
             lost = scene.frame->outcome == sim::Outcome::defeat;
  const std::string reason = reason_for_ending(scene);
  const std::string_view story = won ? scene.stage->debriefing : scene.stage->defeat_text;
  const Lettering cause{Face::bold, inks::text, Align::centre, 404},
      prose{Face::body, inks::text, Align::left, 404};
  const float story_height =
      std::min(measure(ui, story, prose).y, std::max(game.view().height - 260, 0.0F));
  const Box box = dim_and_centre(
      game.view(), 452,
      182 + measure(ui, reason, cause).y + story_height + (story.empty() ? 0.0F : 8.0F), 0.3F);
  const Plate plate(ui, "outcome", box);
  plate.text({box.centre().x, box.y + 16},
             won    ? "VICTORY"
             : lost ? "DEFEAT"
                    : "DRAW",
             {Face::banner,
              won    ? inks::brass
              : lost ? inks::bad
                     : inks::text,
              Align::centre});
  const auto left =
      std::ranges::count(scene.figures, sim::player_team(*scene.stage->scenario), &Figure::team);
  float y = box.y + 80;
  y += plate.text({box.centre().x, y}, reason, cause) + 2;
  y += plate.text({box.centre().x, y},
                  fmt::format("After {}, with {} unit{} left", clock_text(scene.frame->tick), left,
                              left == 1 ? "" : "s"),
                  {Face::body, inks::quiet, Align::centre}) +
       10;
  plate.list().PushClipRect(box.low(), {box.high().x, y + story_height}, true);
  plate.text({box.x + 24, y}, story, prose);
  plate.list().PopClipRect();
  std::vector<Choice> choices;
  if (won && offers_next) choices.push_back({"Next mission", Request::next_mission});
  choices.push_back({"Play again", Request::restart});
  if (offers_leave) choices.push_back({"Leave", Request::leave});
  return add_choices(plate, box, choices).value_or(Request::none);
}

}  // namespace sandtable::runtime
