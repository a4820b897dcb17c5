#include "runtime/hud/hud.hpp"

#include <algorithm>
#include <cmath>

#include "runtime/hud/camera_rig.hpp"
#include "runtime/hud/commands.hpp"
#include "runtime/hud/panels.hpp"
#include "runtime/render/lens.hpp"
#include "runtime/render/objective_marks.hpp"

namespace sandtable::runtime {
namespace {

constexpr float portrait_side = 84, tile_side = 62;

// The selected units of one type.
struct Squad {
  const Figure* first = nullptr;
  int count = 0;
  float health = 0;  // summed
};

// Where the corners of the picture meet the level of the camera's point.
std::array<Spot, 4> footprint(const Scene& scene, const Viewpoint& view) {
  const Lens lens(view, Ground(scene).cell());
  const auto meet = [&](float x, float y) {
    const glm::dvec3 ray = lens.ray({x, y});
    const Place place =
        lens.eye() + ray * ((lens.eye().y - view.camera.y) / std::max(-ray.y, 0.05));
    return Spot(place.x, place.z);
  };
  return {meet(0, 0), meet(view.width, 0), meet(view.width, view.height), meet(0, view.height)};
}

void describe_unit(const Plate& plate, Box box, const Game& game, std::size_t index) {
  const Scene& scene = game.scene();
  const UnitView& unit = scene.frame->units[index];
  const bool own = unit.team == scene.stage->own_team();
  const std::string_view trouble = trouble_of(unit);
  plate.text(box.low(), unit_title(*scene.stage, unit.id, unit.type, unit.rank), {Face::bold});
  plate.bar({box.x, box.y + 21, box.width, 5}, scene.figures[index].health);
  const std::string_view state = !own ? std::string_view(scene.stage->teams[unit.team].title)
                                 : trouble.empty() ? tr(entry_of(unit.order).doing)
                                                   : trouble;
  plate.text({box.x, box.y + 27}, state,
             {Face::small, own && !trouble.empty() ? inks::bad : inks::brass});
  plate.text({box.high().x, box.y + 27},
             fmt::format("{} / {}", unit.health.raw, unit.full_health.raw),
             {Face::small, inks::text, Align::right});
  plate.text({box.x, box.y + 44}, unit_facts(*scene.stage, unit, game.ratings().of(unit)),
             {Face::small, inks::quiet, Align::left, box.width});
}

}  // namespace

void Hud::follow(const std::shared_ptr<const formats::Stage>& stage) {
  if (stage == stage_) return;
  stage_ = stage;
  portraits_.clear();
  page_.reset();
  arena_opened_ = false;
  for (const auto* list :
       {&stage->resources, &stage->technologies, &stage->abilities, &stage->ranks}) {
    for (const formats::Named& named : *list) ui_.need_glyphs(named.title);
  }
  for (const formats::NamedUnit& unit : stage->named_units) ui_.need_glyphs(unit.title);
  for (const formats::SurfaceLook& surface : stage->surfaces) ui_.need_glyphs(surface.name);
  ui_.need_glyphs(stage->title + stage->briefing + stage->debriefing + stage->defeat_text);
  for (const formats::NodeLook& node : stage->nodes) ui_.need_glyphs(node.speaker);
  for (const formats::UnitLook& type : stage->types) ui_.need_glyphs(type.title);
  for (const formats::TeamLook& team : stage->teams) ui_.need_glyphs(team.title);
  for (const formats::NodeLook& node : stage->nodes) ui_.need_glyphs(node.text);
}

void Hud::add_minimap(Game& game, Box box) {
  const Scene& scene = game.scene();
  const Plate plate(ui_, "minimap", box);
  const formats::Image& image =
      minimap_.picture(scene, static_cast<int>(box.inset(8).width * ui_.scale()));
  minimap_texture_.emplace(Texels::rgba8, image.width, image.height, image.rgba.data(),
                           Sampling::linear);
  const glm::vec2 size = glm::vec2(image.width, image.height) / ui_.scale();
  const Box map{std::round(box.centre().x - size.x / 2), std::round(box.centre().y - size.y / 2),
                size.x, size.y};
  const Spot scale = Spot(size) / as_spot(scene.terrain->extent());
  const auto place = [&](Spot spot) {
    const glm::vec2 at = spot * scale;
    return ImVec2(map.x + at.x, map.y + at.y);
  };

  ImDrawList& list = plate.list();
  list.AddImage(as_id(*minimap_texture_), map.low(), map.high());
  list.PushClipRect(map.low(), map.high(), true);
  // Gold alone is lost on wheat and sand.
  for (const auto& [ink, thickness] : {std::pair(inks::dark, 4.5F), std::pair(inks::brass, 2.0F)}) {
    for (const GroundCircle& area : objective_areas(scene)) {
      list.AddCircle(place(as_spot(area.centre)),
                     std::max(static_cast<float>(to_metres(area.radius) * scale.x), 4.0F), ink, 24,
                     thickness);
    }
    for (const Pin& beacon : scene.marks.beacons)
      list.AddCircle(place(as_spot(beacon.at)), 5, ink, 4, thickness);
  }
  for (const Alert& alert : game.alerts().recent()) {
    const auto age = static_cast<float>(scene.seconds - to_seconds(alert.tick));
    if (age < to_seconds(Alert::lifetime))
      list.AddCircle(place(as_spot(alert.at)), 14 - 11 * (age - std::floor(age)),
                     alert.grave ? inks::bad : inks::good, 20, 2);
  }
  for (const GroundLine& line : scene.marks.lines) {
    const Rgba colour = line.pen.colour;
    list.AddLine(place(as_spot(line.points.front())), place(as_spot(line.points.back())),
                 IM_COL32(colour.red, colour.green, colour.blue, colour.alpha));
  }
  for (const Spot corner : footprint(scene, game.view())) list.PathLineTo(place(corner));
  list.PathStroke(IM_COL32(255, 255, 255, 220), ImDrawFlags_Closed, 1.2F);
  list.PopClipRect();

  ImGui::SetCursorScreenPos(map.low());
  ImGui::InvisibleButton("map", {map.width, map.height},
                         ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight);
  if (!ImGui::IsItemActive()) return;
  const ImVec2 mouse = ImGui::GetMousePos();
  const sim::Point point = as_point(Spot(mouse.x - map.x, mouse.y - map.y) / scale);
  if (ImGui::IsItemActivated()) {
    minimap_orders_ = !game.watching() && (ImGui::IsMouseDown(ImGuiMouseButton_Right) ||
                                           game.commander().armed() || game.planner().aim());
    const Button button = ImGui::IsMouseDown(ImGuiMouseButton_Right) ? Button::right : Button::left;
    if (minimap_orders_ && !game.planner().pointer({.action = PointerAction::press,
                                                    .button = button,
                                                    .modifiers = modifiers_,
                                                    .ground = point})) {
      game.commander().order_at(point, modifiers_);
    }
  }
  if (!minimap_orders_) look_at(point, scene, game.view());
}

void Hud::add_portrait(const Plate& plate, Box box, sim::TypeIndex type, sim::TeamIndex team) {
  const std::pair key(type, team);
  if (!portraits_.contains(key)) {
    const formats::Image image =
        renderer_.portrait(stage_, type, team, static_cast<int>(portrait_side * ui_.scale()));
    portraits_.try_emplace(key, Texels::rgba8, image.width, image.height, image.rgba.data(),
                           Sampling::linear);
  }
  plate.list().AddImage(as_id(portraits_.at(key)), box.low(), box.high());
}

void Hud::add_selection(Game& game, Box room) {
  const Scene& scene = game.scene();
  Selection& selection = game.commander().selection();
  if (selection.figures().empty() || room.width < 200) return;
  std::map<sim::TypeIndex, Squad> squads;
  for (const std::size_t index : selection.figures()) {
    const Figure& figure = scene.figures[index];
    Squad& squad = squads.try_emplace(figure.type, &figure).first->second;
    ++squad.count;
    squad.health += figure.health;
  }
  const bool single = selection.figures().size() == 1;
  const float wanted =
      single ? 380 : std::max(16 + static_cast<float>(squads.size()) * (tile_side + 4), 150.0F);
  const float width = std::min(wanted, room.width);
  const Box box{std::round(room.centre().x - width / 2), room.y, width, room.height};
  const Plate plate(ui_, "selection", box);
  if (single) {
    const Box frame{box.x + 10, box.y + 12, portrait_side, portrait_side};
    plate.list().AddRectFilled(frame.low(), frame.high(), inks::lit_well, 3);
    add_portrait(plate, frame, squads.begin()->first, squads.begin()->second.first->team);
    return describe_unit(plate, {box.x + 106, box.y + 9, width - 120, 0}, game,
                         selection.figures()[0]);
  }
  plate.text({box.x + 14, box.y + 7}, tr("{} units", selection.figures().size()), {Face::bold});
  const float pitch = std::min(tile_side + 4, (width - 16) / static_cast<float>(squads.size()));
  Box tile{box.x + 10, box.y + 30, pitch - 4, tile_side + 6};
  for (const auto& [type, squad] : squads) {
    const Tip tip{stage_->types[type].title, "",
                  tr("Click to keep only these, or Shift-click to drop them.")};
    if (plate.button(std::to_string(type).c_str(), tile, tip).clicked)
      selection.filter(type, !modifiers_.shift);
    add_portrait(plate, {tile.x, tile.y + (tile_side - tile.width) / 2, tile.width, tile.width},
                 type, squad.first->team);
    plate.text({tile.high().x - 3, tile.y}, std::to_string(squad.count),
               {Face::bold, inks::text, Align::right});
    plate.bar({tile.x + 3, tile.high().y - 7, tile.width - 6, 4},
              squad.health / static_cast<float>(squad.count));
    tile.x += pitch;
  }
}

void Hud::lay_out(Game& game) {
  follow(game.scene().stage);
  over_leaves_ = false;
  const Viewpoint& view = game.view();
  if (const Screening* screening = game.director().screening())
    return titles_.lay_out(*screening, view.width, view.height,
                           tr("{}: next line     Esc: skip", game.keys().text(Action::pause)));
  for (const Bulletin::Line& line : game.bulletin().lines) ui_.need_glyphs(written(line));
  if (game.draft()) ui_.need_glyphs(game.draft()->text);
  ui_.begin(view.width, view.height);
  const float left_top = add_objectives(ui_, game) + 8;
  add_clock(ui_, game);
  const float right_top = add_treasury(ui_, game) + 8;
  const float bottom = view.height - screen_margin;
  const float side = std::round(std::clamp(view.height * 0.27F, 130.0F, 240.0F));
  add_minimap(game, {screen_margin, bottom - side, side, side});
  add_roster(game, {screen_margin, left_top, 200, bottom - side - 8 - left_top});
  if (frame_ms) add_profile(ui_, game, renderer_.profile(), *frame_ms);
  if (game.transcript_shown()) return add_transcript(ui_, game);
  const float left = side + 2 * screen_margin, right = view.width - screen_margin;
  // The banner at the end has the middle of the screen.
  add_chat(ui_, game, {left, 0, 420, game.over() ? bottom - 56 : view.height - 234});
  if (game.watching()) add_watch_bar(ui_, game, {left, bottom - 46, right - left, 46});
  if (game.over() && !game.concluded()) return add_messages(ui_, game);
  if (game.over()) {
    const Request request = add_outcome(ui_, game, offers_leave, offers_next_mission);
    if (request != Request::none) request_ = request;
    return;
  }
  const Box card{right - order_card_width, bottom - order_card_height, order_card_width,
                 order_card_height};
  add_selection(game, {left, bottom - (game.watching() ? 162.0F : 108.0F),
                       card.x - screen_margin - left, 108});
  if (!game.watching()) {
    add_order_card(ui_, game, card, modifiers_);
    add_queue(game, {left, bottom - 174, card.x - screen_margin - left, 60});
    add_works(game, {right - works_width, right_top, works_width, card.y - 8 - right_top});
  }
  add_prompt(ui_, game);
  add_messages(ui_, game);
}

// ImGui knows only the state of the buttons at each frame. So that a quick click between two
// pictures is not lost, each press and release is given a frame of its own, which is not drawn.
bool Hud::pointer(const PointerEvent& event, Game& game) {
  ui_.activate();
  ImGuiIO& io = ImGui::GetIO();
  if (game.director().screening() != nullptr) {
    holds_pointer_ = io.MouseDown[0] = io.MouseDown[1] = false;
    return false;
  }
  modifiers_ = event.modifiers;
  const bool away = event.action == PointerAction::leave || event.action == PointerAction::cancel ||
                    game.commander().dragging();
  io.MousePos = away ? ImVec2(-FLT_MAX, -FLT_MAX) : ImVec2(event.pixel.x, event.pixel.y);
  if (event.action == PointerAction::wheel) {
    lay_out(game);
    ui_.end_unseen();
    if (!over_leaves_) return false;
    // A touchpad turns by parts of a notch.
    wheel_ += event.wheel;
    const float notches = std::trunc(wheel_);
    wheel_ -= notches;
    leaf_ = static_cast<std::size_t>(
        std::clamp(static_cast<float>(leaf_) - notches, 0.0F, static_cast<float>(leaves_ - 1)));
    return true;
  }
  if (event.action != PointerAction::press && !holds_pointer_) return false;
  if (event.action == PointerAction::move) return true;

  const bool down = event.action == PointerAction::press;
  if (down) {
    // The pointer is tested against the panels of the frame before, which an earlier click may have
    // changed.
    lay_out(game);
    ui_.end_unseen();
  }
  io.MouseDown[0] = down && event.button == Button::left;
  io.MouseDown[1] = down && event.button == Button::right;
  const bool modal = game.menu_shown();
  lay_out(game);
  const bool over_panel = ImGui::IsWindowHovered(ImGuiHoveredFlags_AnyWindow |
                                                 ImGuiHoveredFlags_AllowWhenBlockedByActiveItem);
  ui_.end_unseen();
  holds_pointer_ = down && (over_panel || modal);
  if (!holds_pointer_) io.MouseDown[0] = io.MouseDown[1] = false;
  return holds_pointer_ || !down;
}

}  // namespace sandtable::runtime
