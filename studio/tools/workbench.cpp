#include "studio/tools/workbench.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "formats/base/measures.hpp"
#include "project/compile/compile.hpp"
#include "runtime/match/review/kept_runs.hpp"
#include "sim/math/geometry.hpp"
#include "studio/tools/actions.hpp"
#include "studio/tools/minds.hpp"
#include "studio/tools/overlays.hpp"
#include "studio/tools/speech.hpp"

namespace sandtable::studio {
namespace {

using runtime::PointerAction;

// Points `id` at the record of the usual name, or else the first, unless it names one already.
void settle(const Content& content, RecordId& id, Kind kind, std::string_view usual) {
  if (content.find(id)) return;
  const Record* record = content.named(kind, usual);
  if (!record && content.count(kind) > 0) record = content.listed(kind).front();
  id = record ? record->id : RecordId::none;
}

// The same among the unit types that are structures, or else among those that are not.
void settle_type(const Content& content, RecordId& id, bool structure, std::string_view usual) {
  if (content.find(id)) return;
  const std::vector<const Record*> types = content.listed(Kind::unit_type);
  const auto best = std::ranges::max_element(types, {}, [&](const Record* type) {
    return std::pair(formats::as<formats::UnitType>(type)->structure == structure,
                     type->name == usual);
  });
  id = best == types.end() ? RecordId::none : (*best)->id;
}

void scale_by_notches(sim::Length& length, int notches) {
  length = from_metres(std::clamp(to_metres(length) * std::pow(1.2, notches), 0.5, 100'000.0));
}

}  // namespace

std::vector<const Record*> scenery_models(const Content& content) {
  std::set<RecordId> used;
  for (const auto* type : content.all<formats::UnitType>()) used.insert(type->model);
  std::vector<const Record*> models = content.listed(Kind::model);
  std::erase_if(models, [&](const Record* model) { return used.contains(model->id); });
  return models;
}

Workbench::Workbench(Session& session, runtime::View& view, const Deliver& deliver)
    : session_(session),
      view_(view),
      diorama_(session, view),
      tool_worker_(deliver),
      overlay_worker_(deliver),
      subscription_(session.changed.listen([this](const News& news) { on_news(news); })) {
  view.on_pointer = [this](const runtime::PointerEvent& event) { return on_pointer(event); };
  view.on_key = [this](const runtime::KeyEvent& event) { return on_key(event); };
  view.on_camera_moved = [this] {
    decorate();  // grips keep their size on the screen
    camera_moved.send();
  };
  view.on_match_changed = [this] {
    // A match that the player has restarted has had no commands.
    if (bot_playing_ && source_ == Source::live &&
        view_.match()->recording().replay.commands.empty())
      bot_playing_ = false;
    const sim::Scenario& scenario = *view_.match()->stage().scenario;
    // A restart also forgets the viewer. With no player, the HUD has a chooser of its own.
    if (scenario.teams[sim::player_team(scenario)].control == sim::Control::player)
      view_.match()->set_viewer(viewer_);
    steer_match();
    changed.send();
  };
  view.on_match_marks = [this](const runtime::Frame& frame, runtime::Marks& marks) {
    if (settings_.play.minds) draw_minds(view_.match()->stage(), frame, marks);
    if (!pin_) return;
    const sim::Length cell = frame.terrain->cell_size;
    marks.circles.push_back({pin_->at, cell * 2, {pin_->colour, 3}});
    marks.labels.push_back({pin_->at, pin_->text, pin_->colour, cell * 2});
  };
  // The view is in the middle of drawing the match when it asks.
  view.on_leave = [this, deliver] { deliver([this] { stop(); }); };
  on_news({.opened = true});
}

Workbench::~Workbench() {
  view_.on_pointer = nullptr;
  view_.on_key = nullptr;
  view_.on_camera_moved = nullptr;
  view_.on_match_changed = nullptr;
  view_.on_match_marks = nullptr;
  view_.on_leave = nullptr;
}

void Workbench::make_tool() {
  static constexpr std::array<std::unique_ptr<Tool> (*)(const Bench&), tool_count> makers{
      make_select_tool,  make_sculpt_tool, make_paint_tool, make_road_tool,
      make_scatter_tool, make_place_tool,  make_mark_tool,  make_ruler_tool};
  pressed_ = false;
  tool_mark_ = settings_.mark;
  tool_picking_ = settings_.picking;
  tool_ = (tool_picking_ ? make_pick_tool : makers.at(static_cast<std::size_t>(kind_)))(
      {session_, view_, diorama_, settings_, tool_worker_, [this] { settings_changed(); }});
}

void Workbench::choose(ToolKind kind) {
  cancel();
  kind_ = kind;
  settings_.picking.reset();
  make_tool();
  settings_changed();
}

void Workbench::settings_changed() {
  const bool other_tool =
      tool_mark_ != settings_.mark || (tool_picking_ != settings_.picking && !in_tool_);
  if (other_tool && !cancel()) make_tool();
  if (playing()) steer_match();
  if (diorama_.terrain()) tool_->settings_changed();
  if (overlay_for_ != settings_.overlay_and_subject()) update_overlay();
  runtime::Scene& scene = view_.scene();
  const std::pair lines_before(scene.grid, scene.contour_interval);
  scene.grid = settings_.grid;
  if (!settings_.contours || !scene.terrain) {
    scene.contour_interval = {};
  } else if (scene.contour_interval.raw == 0) {
    scene.contour_interval = contour_interval(diorama_);
  }
  if (lines_before != std::pair(scene.grid, scene.contour_interval)) view_.redraw();
  decorate();
  changed.send();
}

void Workbench::resize(int notches) {
  switch (kind_) {
    case ToolKind::sculpt: scale_by_notches(settings_.sculpt_brush.radius, notches); break;
    case ToolKind::paint: scale_by_notches(settings_.paint_brush.radius, notches); break;
    case ToolKind::scatter: scale_by_notches(settings_.scatter_brush.radius, notches); break;
    case ToolKind::place: settings_.count = std::clamp(settings_.count + notches, 1, 200); break;
    case ToolKind::road:
      scale_by_notches(
          settings_.road == RoadMode::road ? settings_.road_width : settings_.river_width, notches);
      break;
    default: return;
  }
  settings_changed();
}

void Workbench::settle_settings() {
  const Content& content = session_.content();
  settle(content, settings_.surface, Kind::surface, "sand");
  settle(content, settings_.road_surface, Kind::surface, "road");
  settle(content, settings_.river_surface, Kind::surface, "shallow_water");
  settle(content, settings_.bank_surface, Kind::surface, "mud");
  settle_type(content, settings_.placing, false, "tank");
  settle_type(content, settings_.traveller, false, "tank");
  settle(content, settings_.movement, Kind::movement_class, "tracked");
  settle_type(content, settings_.building, true, "headquarters");
  std::erase_if(settings_.scatter_models, [&](RecordId id) { return !content.find(id); });
  for (const char* usual : {"conifer", "broadleaf"}) {
    const Record* tree = content.named(Kind::model, usual);
    if (tree && settings_.scatter_models.empty()) settings_.scatter_models = {tree->id};
  }
  const formats::Mission* mission = session_.mission();
  if (mission && settings_.team >= mission->teams.size()) settings_.team = 0;
}

void Workbench::on_news(const News& news) {
  if (news.selection) settings_.picking.reset();
  if (news.opened) {
    stop();
    view_.scene().contour_interval = {};
    view_.scene().overlay = nullptr;
    pointer_.reset();
  }
  // A gesture cannot outlive the content that it began on.
  if (news.of_content() && !in_tool_ && tool_) cancel();
  if (news.opened && !in_tool_) make_tool();
  if (news.of_records()) settle_settings();
  // The type that was just chosen in a list is the one most likely to be placed next.
  if (const auto* type = formats::as<formats::UnitType>(session_.only_selected());
      type && news.selection) {
    settings_.placing = type->id;
  }
  if (news.of_content()) update_overlay();
  settings_changed();
}

void Workbench::update_overlay() {
  overlay_for_ = settings_.overlay_and_subject();
  if (settings_.overlay == OverlayKind::none) {
    overlay_worker_.cancel();
    if (std::exchange(view_.scene().overlay, nullptr)) view_.redraw();
    return;
  }
  overlay_worker_.run([this, content = session_.content(), opened = session_.opened(),
                       wanted = overlay_for_]() -> Task {
    return [this, overlay = cell_overlay(content, opened, wanted.first, wanted.second)] {
      view_.scene().overlay = overlay;
      view_.redraw();
    };
  });
}

void Workbench::decorate() {
  if (playing() || lent()) return;
  Decor decor;
  if (diorama_.terrain()) tool_->decorate(pointer_, decor);
  if (settings_.ranges) draw_ranges(diorama_, decor);
  diorama_.decorate(std::move(decor));
}

bool Workbench::on_pointer(const runtime::PointerEvent& event) {
  if (lent()) return borrower_(event);
  if (!diorama_.terrain()) return false;
  if (event.action == PointerAction::cancel) return cancel();
  if (event.action == PointerAction::wheel) {
    if (event.modifiers.control) resize(event.wheel > 0 ? 1 : -1);
    return event.modifiers.control;
  }
  const bool left = event.button == runtime::Button::left;
  if (left && event.action == PointerAction::press) session_.refresh();
  const std::optional<Pointer> last = pointer_;
  if (event.ground && event.action != PointerAction::leave && diorama_.terrain()) {
    pointer_ = {*event.ground, event.pixel, event.modifiers, event.double_click};
  } else if (pressed_) {
    pointer_->pixel = event.pixel;  // over the sky, a drag keeps its last place on the ground
  } else {
    pointer_.reset();
  }

  in_tool_ = true;
  if (pointer_ && left && event.action == PointerAction::press) {
    pressed_ = moved_since_hold_ = true;
    tool_->press(*pointer_);
  } else if (pressed_ && left && event.action == PointerAction::release) {
    if (last->pixel != event.pixel) tool_->drag(*pointer_);  // a quick drag may report no move
    pressed_ = false;
    tool_->release(*pointer_);
  } else if (pressed_ && event.action == PointerAction::move) {
    moved_since_hold_ = true;
    tool_->drag(*pointer_);
  } else if (pointer_ && event.button == runtime::Button::none) {
    tool_->hover(*pointer_);
  }
  in_tool_ = false;
  if (tool_picking_ != settings_.picking) settings_changed();
  // Merely moving over the map changes nothing that the select tool or the ruler draws.
  if (left || tool_picking_ || (kind_ != ToolKind::select && kind_ != ToolKind::ruler)) decorate();
  pointer_moved.send();
  return left;
}

bool Workbench::on_key(const runtime::KeyEvent& event) {
  if (event.key == runtime::Key::escape) {
    escape();
    return true;
  }
  const bool enter = event.key == runtime::Key::enter;
  if (!tool_->unfinished() || (!enter && event.key != runtime::Key::backspace)) return false;
  in_tool_ = true;
  enter ? tool_->finish() : tool_->step_back();
  in_tool_ = false;
  settings_changed();
  return true;
}

void Workbench::hold() {
  if (pressed_ && !std::exchange(moved_since_hold_, false)) tool_->hold();
}

bool Workbench::cancel() {
  if (!pressed_ && !tool_->unfinished()) return false;
  diorama_.revert();
  make_tool();
  decorate();
  changed.send();
  return true;
}

void Workbench::escape() {
  if (cancel()) return;
  if (std::exchange(settings_.picking, std::nullopt)) return settings_changed();
  session_.select({});
  choose(ToolKind::select);
}

std::string Workbench::hint() const {
  if (playing())
    return "Playing  ·  Drag to select  ·  Right-click to give orders  ·  Shift+F5 stops";
  if (lent())
    return "Wheel or right drag frees the view  ·  K keys it  ·  Click the ground to place the "
           "selected actor's key or cue";
  if (!diorama_.terrain()) return "Generate a map or import a heightmap to begin";
  return tool_->hint();
}

std::string Workbench::ground_report() const {
  const sim::Terrain* terrain = diorama_.terrain();
  if (playing() || lent() || !pointer_ || !terrain ||
      terrain->clamped(pointer_->at) != pointer_->at)
    return {};
  const sim::Cell cell = terrain->cell_at(pointer_->at);
  const sim::Length height = terrain->height_at(pointer_->at);
  const auto& surfaces = diorama_.rules().looks.surfaces;
  const sim::SurfaceIndex slot = terrain->surface(cell);
  const auto water = session_.map()->water_level;
  return tr("{:.0f}, {:.0f} m  ·  height {:.1f} m  ·  slope {}%  ·  {}{}",
            to_metres(pointer_->at.x), to_metres(pointer_->at.z), to_metres(height),
            terrain->slope(cell).raw, slot < surfaces.size() ? surfaces[slot].name : "",
            water > height ? tr(" under water") : "");
}

void Workbench::lend_view(Borrower borrower) {
  cancel();
  borrower_ = std::move(borrower);
  pointer_.reset();
  settings_changed();
}

void Workbench::copy() {
  clipboard_ = project::copy_objects(session_.content(), session_.selection());
}

bool Workbench::can_paste() const { return !clipboard_.records.empty() && diorama_.terrain(); }

void Workbench::paste() {
  const runtime::Camera camera = view_.viewpoint().camera;
  const sim::Point middle{from_metres(camera.x), from_metres(camera.z)};
  studio::paste(session_, clipboard_,
                diorama_.terrain()->clamped(pointer_ ? pointer_->at : middle));
  choose(ToolKind::select);
}

void Workbench::look_at(sim::Point at) {
  if (!diorama_.terrain()) return;
  runtime::Camera camera = view_.viewpoint().camera;
  camera.x = to_metres(at.x);
  camera.z = to_metres(at.z);
  view_.set_camera(runtime::constrained(view_.shown(), camera));
  camera_moved.send();
}

void Workbench::look_at_selection() {
  const Content& content = session_.content();
  const RecordIds ids = objects_among(session_, lit_records(session_));
  if (ids.empty()) return;
  const sim::Point centre = project::centre_of(content, ids);
  sim::Length radius = session_.map()->cell_m * 16;
  for (const RecordId id : ids) {
    const auto* region = content.find<formats::Region>(id);
    radius = std::max(radius, sim::length(*project::place_of(*content.find(id)) - centre) +
                                  (region ? region->radius : session_.map()->cell_m * 4));
  }
  look_closely_at(centre, radius);
}

void Workbench::look_closely_at(sim::Point centre, sim::Length radius) {
  if (!diorama_.terrain() || lent()) return;
  view_.set_camera(runtime::camera_over(view_.shown(), centre, radius));
  view_.on_camera_moved();
}

void Workbench::play(Trial trial) {
  cancel();
  const Record* language = session_.content().find(settings_.play.language);
  const auto stage =
      formats::link_mission(project::compile(session_.content()), session_.mission()->name,
                            {language ? language->name : "", settings_.play.difficulty});
  if (!session_.check(stage)) return;
  source_ = Source::live;
  start(*stage, trial, {.rewindable = true});
}

void Workbench::rerun(const Rerun& run) {
  if (!session_.content().find(run.mission))
    return session_.failed.send("That run's mission has been deleted.");
  const formats::Replay& replay = run.recording.replay;
  const auto stage = runtime::stage_for(session_.content(), run.mission, replay);
  if (!session_.check(stage)) return;
  const bool same = replay.content_hash == sim::content_hash(*(*stage)->scenario);
  runtime::MatchOptions options{.start_paused = true,
                                .briefed = true,
                                .follows = std::make_shared<runtime::Recording>(run.recording),
                                .start_at = run.at};
  cancel();
  session_.open(run.mission);
  source_ = same ? Source::recording : Source::recording_of_other_content;
  start(*stage, run.trial, std::move(options));
}

void Workbench::start(std::shared_ptr<const formats::Stage> stage, Trial trial,
                      runtime::MatchOptions options) {
  last_run_ = {.mission = session_.opened(), .trial = trial};
  last_run_project_ = session_.project().path();
  options.arena = trial == Trial::arena;
  const sim::TeamIndex player = sim::player_team(*stage->scenario);
  const bool commanded = stage->scenario->teams[player].control == sim::Control::player;
  viewer_ = commanded && !options.arena ? std::optional(player) : std::nullopt;
  pin_.reset();
  // Any new command would end a recording, so there the switch counts only once it is changed.
  bot_playing_ = source_ != Source::live && settings_.play.bot;
  view_.play(std::move(stage), std::move(options));
  steer_match();
  changed.send();
}

const Rerun* Workbench::resumable() const {
  const bool here =
      last_run_.mission == session_.opened() && last_run_project_ == session_.project().path();
  return here && !playing() && session_.mission() ? &last_run_ : nullptr;
}

void Workbench::seek(sim::Ticks tick) {
  view_.match()->set_paused(true);
  view_.match()->seek(tick);
  view_.redraw();
  changed.send();
}

void Workbench::take_over() {
  runtime::Match& match = *view_.match();
  match.take_over();
  const sim::TeamIndex player = sim::player_team(*match.stage().scenario);
  bot_playing_ = settings_.play.bot = false;
  for (const formats::TimedCommand& given : match.replay().commands) {
    const auto* handover = std::get_if<sim::SetControl>(&given.command);
    if (handover && handover->team == player) bot_playing_ = handover->control == sim::Control::ai;
  }
  match.set_speed(1);
  match.set_paused(false);
  view_as(last_run_.trial == Trial::mission ? std::optional(player) : std::nullopt);
}

void Workbench::view_as(std::optional<sim::TeamIndex> team) {
  if (!playing()) return;
  view_.match()->set_viewer(viewer_ = team);
  view_.redraw();
  settings_changed();
}

void Workbench::pin(std::optional<runtime::Label> label) {
  pin_ = std::move(label);
  view_.redraw();
}

void Workbench::steer_match() {
  runtime::Match& match = *view_.match();
  match.set_inspecting(true);
  if (std::exchange(bot_playing_, settings_.play.bot) == settings_.play.bot) return;
  match.issue(sim::SetControl{sim::player_team(*match.stage().scenario),
                              bot_playing_ ? sim::Control::ai : sim::Control::player});
}

void Workbench::toggle_pause() {
  view_.match()->set_paused(!view_.match()->paused());
  view_.redraw();
  changed.send();
}

void Workbench::stop() {
  if (!playing()) return;
  last_replay_ = replay();
  const runtime::Match& match = *view_.match();
  last_run_.at = match.timeline().seeking.value_or(match.now().frame->tick);
  last_run_.recording = match.recording();
  view_.stop();
  pointer_.reset();
  decorate();
  changed.send();
}

std::optional<formats::Replay> Workbench::replay() const {
  return playing() ? view_.match()->replay() : last_replay_;
}

}  // namespace sandtable::studio
