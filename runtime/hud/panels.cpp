#include "runtime/hud/panels.hpp"

#include <algorithm>
#include <cmath>
#include <glm/trigonometric.hpp>

#include "runtime/hud/commands.hpp"
#include "runtime/hud/icons.hpp"
#include "runtime/render/ground.hpp"
#include "sim/scenario/node_rules.hpp"

namespace sandtable::runtime {
namespace {

constexpr sim::Ticks briefing_time = sim::seconds(20);

struct ObjectiveLine {
  std::string text, note;
  sim::ObjectiveState state{};
  float share = -1;  // that is done; below zero it has no bar
};

std::string progress_text(const sim::Node& objective, const sim::NodeStatus& status) {
  if (objective.kind == sim::NodeKind::hold) {
    return tr("Held {} of {}", clock_text(sim::seconds(status.progress)),
              clock_text(sim::seconds(status.needed)));
  }
  return tr(objective.kind == sim::NodeKind::deny ? marked("{} of {} through")
            : sim::is_kept(objective.kind)        ? marked("{} of {} lost")
                                                  : marked("{} of {}"),
            status.progress, status.needed);
}

std::vector<ObjectiveLine> objective_lines(const Scene& scene) {
  const sim::Scenario& scenario = *scene.stage->scenario;
  std::vector<ObjectiveLine> lines;
  for (const auto& [index, status, markers] : scene.frame->objectives) {
    const sim::Node& objective = scenario.graph.nodes[index];
    std::string note;
    const auto add = [&](const std::string& part) { note += (note.empty() ? "" : "  ·  ") + part; };
    if (objective.importance == sim::Importance::optional) add(tr("Optional"));
    if (objective.importance == sim::Importance::hidden) add(tr("Secret"));
    float share = -1;
    if (status.state == sim::ObjectiveState::open) {
      if (status.needed > 1) add(progress_text(objective, status));
      if (status.needed > 1 && !sim::is_kept(objective.kind))
        share = static_cast<float>(status.progress) / static_cast<float>(status.needed);
      if (objective.deadline) add(tr("{} left", clock_text(status.due - scene.frame->tick)));
    }
    lines.push_back({scene.stage->nodes[index].text, note, status.state, share});
  }
  const bool limited = scenario.graph.time_limit && scene.frame->outcome == sim::Outcome::undecided;
  const bool won = scene.frame->outcome == sim::Outcome::victory;
  if (lines.empty()) {
    const bool lost = scene.frame->outcome == sim::Outcome::defeat;
    lines.push_back({tr("Be the last side standing"), "",
                     won    ? sim::ObjectiveState::met
                     : lost ? sim::ObjectiveState::failed
                            : sim::ObjectiveState::open});
  }
  if (const sim::TeamStatus& status = scene.frame->economy.status;
      status.commanders + status.commanders_lost > 0) {
    lines.push_back({tr("Keep your commander alive"), "",
                     status.commanders_lost > 0 ? sim::ObjectiveState::failed
                     : won                      ? sim::ObjectiveState::met
                                                : sim::ObjectiveState::open});
  }
  if (limited) {
    lines.push_back({tr("Finish in time"),
                     tr("{} left", clock_text(*scenario.graph.time_limit - scene.frame->tick)),
                     sim::ObjectiveState::open});
  }
  return lines;
}

// The nearest place of an objective, unless one of its places is in the picture.
std::optional<Spot> place_out_of_sight(Game& game, const ObjectiveView& objective) {
  const sim::Scenario& scenario = *game.scene().stage->scenario;
  const sim::Node& node = scenario.graph.nodes[objective.node];
  if (objective.status.state != sim::ObjectiveState::open || sim::is_kept(node.kind)) return {};
  std::vector<sim::Point> places = objective.markers;
  if (node.region) places.push_back(scenario.graph.regions[*node.region].centre);
  const Viewpoint& view = game.view();
  const auto in_sight = [&](sim::Point place) {
    const std::optional<Pixel> at = pixel_of(game.scene(), view, place);
    return at && at->x >= 0 && at->x <= view.width && at->y >= 0 && at->y <= view.height;
  };
  if (places.empty() || std::ranges::any_of(places, in_sight)) return {};
  return as_spot(std::ranges::min(places, {}, [&](sim::Point place) {
    return glm::distance(as_spot(place), Spot(view.camera.x, view.camera.z));
  }));
}

// They lie on an ellipse that keeps clear of the panels round the picture.
void add_objective_arrows(Game& game) {
  const Viewpoint& view = game.view();
  const glm::vec2 size(view.width, view.height);
  for (const ObjectiveView& objective : game.scene().frame->objectives) {
    const std::optional<Spot> place = place_out_of_sight(game, objective);
    if (!place) continue;
    const double angle = std::atan2(place->x - view.camera.x, view.camera.z - place->y) -
                         glm::radians(view.camera.bearing);
    const glm::vec2 ahead(std::sin(angle), -std::cos(angle));
    const auto corner = [&](float along, float across) {
      const glm::vec2 at =
          size * (0.5F + ahead * 0.24F) + ahead * along + glm::vec2(-ahead.y, ahead.x) * across;
      return ImVec2(at.x, at.y);
    };
    const std::array arrow{corner(16, 0), corner(-11, 11), corner(-4, 0), corner(-11, -11)};
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    list.AddQuadFilled(arrow[0], arrow[1], arrow[2], arrow[3], inks::brass);
    list.AddQuad(arrow[0], arrow[1], arrow[2], arrow[3], inks::dark, 2);
  }
}

const char* target_words(sim::OrderKind kind) {
  switch (kind) {
    case sim::OrderKind::guard: return marked("{}: click a friend");
    case sim::OrderKind::attack: return marked("{}: click an enemy");
    case sim::OrderKind::force_attack: return marked("{}: click a unit or the ground");
    default: return marked("{}: click a place");
  }
}

// Bad news comes before good.
const Alert* latest_alert(const Game& game) {
  const Alert* latest = nullptr;
  for (const Alert& alert : game.alerts().recent()) {
    const bool fresh = game.scene().frame->tick - alert.tick < sim::seconds(alert.grave ? 4 : 2);
    if (fresh && (latest == nullptr || alert.grave || !latest->grave)) latest = &alert;
  }
  return latest;
}

void add_key(const Plate& plate, Box button, std::string_view key, ImU32 ink) {
  plate.text({button.high().x - 3, button.high().y - 16}, key,
             {Face::small, ink == inks::text ? inks::brass : ink, Align::right});
}

}  // namespace

float objectives_width(const Viewpoint& view) {
  return std::clamp(view.width * 0.25F, 200.0F, 290.0F);
}

float add_objectives(const Ui& ui, Game& game) {
  const Scene& scene = game.scene();
  const std::vector<ObjectiveLine> lines =
      game.is_arena() ? std::vector<ObjectiveLine>() : objective_lines(scene);
  if (!game.is_arena() && !game.over()) add_objective_arrows(game);
  const float width = objectives_width(game.view());
  const Lettering title{Face::bold, inks::brass, Align::left, width - 28};
  const Lettering story{Face::small, inks::quiet, Align::left, width - 28};
  const Lettering task{Face::body, inks::text, Align::left, width - 48};
  float height = 24 + measure(ui, scene.stage->title, title).y;
  for (const ObjectiveLine& line : lines)
    height += 4 + measure(ui, line.text, task).y + measure(ui, line.note, story).y +
              (line.share < 0 ? 0.0F : 7.0F);
  // The menu has the briefing too, so it gives way when room is short.
  const bool briefs =
      scene.frame->tick < briefing_time && !scene.stage->briefing_scene &&
      height + measure(ui, scene.stage->briefing, story).y < game.view().height * 0.4F;
  const std::string_view briefing = briefs ? std::string_view(scene.stage->briefing) : "";
  height += measure(ui, briefing, story).y;
  const Box box{screen_margin, screen_margin, width, std::min(height, game.view().height * 0.55F)};
  const Plate plate(ui, "objectives", box, false);
  float y = box.y + 10;
  y += plate.text({box.x + 14, y}, scene.stage->title, title);
  y += plate.text({box.x + 14, y}, briefing, story) + 2;
  for (const ObjectiveLine& line : lines) {
    const bool open = line.state == sim::ObjectiveState::open;
    y += 4;
    Icon{plate.list(),
         {box.x + 20, y + 10},
         6,
         open                                     ? inks::brass
         : line.state == sim::ObjectiveState::met ? inks::good
                                                  : inks::bad}
        .objective(line.state);
    y += plate.text({box.x + 34, y}, line.text,
                    {task.face, open ? inks::text : inks::quiet, task.align, task.wrap});
    y += plate.text({box.x + 34, y}, line.note, story);
    if (line.share < 0) continue;
    plate.bar({box.x + 34, y + 2, width - 52, 3}, line.share, inks::brass);
    y += 7;
  }
  return box.high().y;
}

void add_clock(const Ui& ui, Game& game) {
  const Box box{game.view().width - screen_margin - clock_width, screen_margin, clock_width,
                clock_height};
  const Plate plate(ui, "clock", box);
  Match& match = game.match();
  plate.text({box.x + 38, box.y + 10}, clock_text(game.scene().frame->tick),
             {Face::bold, inks::text, Align::centre});
  plate.text({box.x + 118, box.y + 12}, fmt::format("{}×", match.speed()),
             {Face::small, match.speed() == 1 ? inks::quiet : inks::brass, Align::centre});
  const auto pressed = [&](float x, Tip tip, void (Icon::*draw)() const, bool lit = false) {
    const Box place{box.x + x, box.y + 7, 26, 26};
    if (game.over()) tip.obstacle = tr("The mission is over.");
    const Plate::Pressed button = plate.button(fmt::format("{}", x).c_str(), place, tip, lit);
    (Icon{plate.list(), place.centre(), 6, button.ink}.*draw)();
    return button.clicked;
  };
  if (pressed(74,
              {tr("Slower"), game.keys().text(Action::slower), {}, game.obstacle(Action::slower)},
              &Icon::minus))
    game.change_speed(-1);
  if (pressed(136,
              {tr("Faster"), game.keys().text(Action::faster), {}, game.obstacle(Action::faster)},
              &Icon::plus))
    game.change_speed(1);
  const bool paused = game.paused();
  if (pressed(170,
              {paused ? tr("Resume") : tr("Pause"), game.keys().text(Action::pause),
               tr("Orders can be given while paused."), game.obstacle(Action::pause)},
              paused ? &Icon::play : &Icon::pause, paused)) {
    game.toggle_pause();
  }
  if (pressed(200, {tr("Menu"), "Esc"}, &Icon::menu)) game.show_menu(!game.menu_shown());
}

void add_order_card(const Ui& ui, Game& game, Box box, Modifiers modifiers) {
  Commander& commander = game.commander();
  const Plate plate(ui, "orders", box);
  int index = 0;
  for (const OrderEntry& entry : order_entries) {
    const int row = index / 4;
    const Box place{box.x + 10 + 50 * static_cast<float>(index++ % 4),
                    box.y + 10 + 50 * static_cast<float>(row), 46, 46};
    const Plate::Pressed button =
        plate.button(name_of(entry.action).c_str(), place,
                     {title_of(entry.action), game.keys().text(entry.action), tr(entry.help),
                      commander.obstacle(entry.kind)},
                     commander.armed() == entry.kind);
    Icon{plate.list(), {place.centre().x - 2, place.centre().y - 2}, 12, button.ink}.order(
        entry.kind);
    add_key(plate, place, game.keys().text(entry.action), button.ink);
    if (button.clicked) commander.choose(entry.kind, modifiers.shift);
  }
  Box place{box.x + 10, box.y + 115, 36, 31};
  for (const FormationEntry& entry : formation_entries) {
    const Plate::Pressed button = plate.button(
        name_of(entry.action).c_str(), place,
        {title_of(entry.action), game.keys().text(entry.action),
         tr("The formation that groups take. Drag an order to set which way it faces.")},
        commander.formation == entry.formation);
    Icon{plate.list(), place.centre(), 10, button.ink}.formation(entry.formation);
    if (button.clicked) commander.formation = entry.formation;
    place.x += 39;
  }
  place.x += 4;
  const Plate::Pressed button = plate.button("pace", place,
                                             {tr("Keep pace"), game.keys().text(Action::keep_pace),
                                              tr("Groups move at the speed of their slowest.")},
                                             commander.keep_pace);
  Icon{plate.list(), place.centre(), 9, button.ink}.keep_pace();
  if (button.clicked) commander.keep_pace = !commander.keep_pace;
}

void add_prompt(const Ui& ui, Game& game) {
  const Frame& frame = *game.scene().frame;
  const std::optional<sim::OrderKind> armed = game.commander().armed();
  const bool refused =
      frame.last_refused && frame.tick - frame.last_refused->tick < sim::seconds(3);
  std::string words = game.planner().prompt();
  if (armed) words = tr(target_words(*armed), title_of(entry_of(*armed).action));
  if (refused) words = reason_text(frame.last_refused->refusal);
  if (words.empty()) words = game.notice();
  if (words.empty() && game.shared()) words = game.bulletin().holdup;
  if (words.empty() && game.paused()) words = tr("Paused");
  const Alert* alert = words.empty() ? latest_alert(game) : nullptr;
  if (alert != nullptr) words = alert->text;
  if (words.empty() && game.chase().driving())
    words = tr("Direct control: steer with the pan keys, click to fire, Esc to stop");
  if (words.empty() && game.chase().following()) words = tr("Following");
  if (words.empty()) return;
  const float width = measure(ui, words, {Face::bold}).x + 44;
  const float clear_of_tabs = game.view().width - works_width - 2 * screen_margin - width;
  const float left = std::min((game.view().width - width) / 2, clear_of_tabs);
  const Box box{std::round(std::max(left, screen_margin)), game.view().height - 226, width, 34};
  Plate(ui, "prompt", box, false)
      .text({box.centre().x, box.y + 7}, words,
            {Face::bold, refused || (alert != nullptr && alert->grave) ? inks::bad : inks::brass,
             Align::centre});
}

}  // namespace sandtable::runtime
