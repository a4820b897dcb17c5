#include "runtime/view/view.hpp"

// GLEW must come before the OpenGL header that wxWidgets includes, and Xlib's macros after all.
// clang-format off
#include "runtime/view/screen.hpp"

#include <wx/dcclient.h>
#include <wx/glcanvas.h>
#include <wx/timer.h>
#include <wx/toplevel.h>
#include <wx/utils.h>

#include <algorithm>
#include <map>

#include "formats/base/language.hpp"
#include "formats/base/platform.hpp"
#include "runtime/hud/settings_pages.hpp"
#include "runtime/view/wx_input.hpp"

#include <GL/glx.h>
// clang-format on

namespace sandtable::runtime {
namespace {

using Clock = std::chrono::steady_clock;
using std::chrono::milliseconds;

constexpr int frame_ms = 16;
constexpr int breather_ms = 3;  // between pictures, or the rest of the program would never run
constexpr int unseen_ms = 100;  // between updates while the window is hidden
constexpr int settle_ms = 250;  // of stillness, after which a rough picture is drawn smoothly

// No context is left current between uses. So a window can be moved to another dock, and objects
// can be freed, without touching another view's context or a drawable that has gone.
class Current {
 public:
  Current(const wxGLCanvas& canvas, const wxGLContext& context)
      : made_(canvas.IsShownOnScreen() && context.IsOK() && context.SetCurrent(canvas)) {}
  ~Current() {
    if (made_) glXMakeContextCurrent(glXGetCurrentDisplay(), 0, 0, nullptr);
  }
  Current(const Current&) = delete;
  Current& operator=(const Current&) = delete;

  explicit operator bool() const { return made_; }

 private:
  bool made_;
};

wxGLAttributes pixel_format() {
  wxGLAttributes format;
  format.PlatformDefaults()
      .RGBA()
      .MinRGBA(8, 8, 8, 0)
      .DoubleBuffer()
      .Depth(24)
      .Stencil(8)
      .EndList();
  return format;
}

wxGLContext make_context(wxGLCanvas& canvas) {
  wxGLContextAttrs wanted;
  wanted.PlatformDefaults().CoreProfile().OGLVersion(3, 3).EndList();
  return {&canvas, nullptr, &wanted};
}

// A cutscene that is shown outside a match.
class Preview {
 public:
  explicit Preview(const Camera& camera) : camera_before(camera) {}

  Camera show(Screening next, float aspect) {
    screening = std::move(next);
    if (scene.stage != screening.stage) scene = opening_scene(screening.stage);
    sound_.follow(screening);
    return show_screening(scene, screening, aspect);
  }

  Camera camera_before;
  Screening screening;
  Scene scene;

 private:
  Soundtrack soundtrack_{[this](const Cue& cue) { speaker_.play(cue); }};
  Speaker speaker_;
  SceneSound sound_{soundtrack_};
};

class Canvas final : public wxGLCanvas, public View {
 public:
  explicit Canvas(wxWindow& parent)
      : wxGLCanvas(&parent, pixel_format(), wxID_ANY, wxDefaultPosition, wxDefaultSize,
                   wxWANTS_CHARS | wxFULL_REPAINT_ON_RESIZE, "view"),
        context_(make_context(*this)) {
    SetBackgroundStyle(wxBG_STYLE_PAINT);
    Bind(wxEVT_PAINT, [this](wxPaintEvent&) { paint(); });
    Bind(wxEVT_SIZE, [this](wxSizeEvent& event) {
      measure();
      event.Skip();
    });
    for (const auto& type :
         {wxEVT_MOTION, wxEVT_LEFT_DOWN, wxEVT_LEFT_DCLICK, wxEVT_LEFT_UP, wxEVT_MIDDLE_DOWN,
          wxEVT_MIDDLE_DCLICK, wxEVT_MIDDLE_UP, wxEVT_RIGHT_DOWN, wxEVT_RIGHT_DCLICK,
          wxEVT_RIGHT_UP, wxEVT_MOUSEWHEEL, wxEVT_LEAVE_WINDOW}) {
      Bind(type, &Canvas::on_mouse, this);
    }
    Bind(wxEVT_MOUSE_CAPTURE_LOST,
         [this](wxMouseCaptureLostEvent&) { point({.action = PointerAction::cancel}); });
    Bind(wxEVT_KEY_DOWN, &Canvas::on_key_down, this);
    Bind(wxEVT_CHAR, [this](wxKeyEvent& event) {
      if (!std::exchange(typing_, false)) return event.Skip();
      type(wxString(event.GetUnicodeKey()));
    });
    Bind(wxEVT_KEY_UP, [this](wxKeyEvent& event) {
      held_.erase(key_event(event).key);
      event.Skip();
    });
    Bind(wxEVT_KILL_FOCUS, [this](wxFocusEvent& event) {
      held_.clear();
      event.Skip();
    });
    timer_.Bind(wxEVT_TIMER, [this](wxTimerEvent&) { tick(); });
  }

  ~Canvas() override {
    game_.reset();
    if (HasCapture()) ReleaseMouse();
  }

  wxWindow& window() override { return *this; }
  Scene& scene() override { return scene_; }
  const Scene& shown() const override {
    return game_ ? game_->shown() : preview_ ? preview_->scene : scene_;
  }
  Match* match() override { return game_ ? &game_->match() : nullptr; }
  Viewpoint viewpoint() const override { return view_; }

  Menus& menus() override { return menus_; }
  Preferences& preferences() override { return preferences_; }

  void notify(std::string words) override {
    if (game_) game_->notify(std::move(words));
    redraw();
  }

  void redraw() override {
    changed_ = true;
    Refresh(false);
  }

  void ground_changed(sim::CellRect cells) override {
    if (screen_) screen_->renderer().ground_changed(cells);
    redraw();
  }

  void set_camera(const Camera& camera) override {
    view_.camera = camera;
    fits_map_ = false;
    redraw();
  }

  void show_whole_map() override {
    fits_map_ = true;
    measure();
    redraw();
  }

  void screen(std::optional<Screening> screening) override {
    if (!screening && preview_) (game_ ? resting_.first : view_.camera) = preview_->camera_before;
    if (!screening) {
      preview_.reset();
      return redraw();
    }
    if (!preview_) preview_ = std::make_unique<Preview>(game_ ? resting_.first : view_.camera);
    const bool fresh = preview_->scene.stage == nullptr;
    const Camera camera = preview_->show(*std::move(screening), view_.width / view_.height);
    if (!game_ && (fresh || preview_->screening.through_camera)) set_camera(camera);
    redraw();
  }

  void play(std::shared_ptr<const formats::Stage> stage, MatchOptions options) override {
    if (!game_) resting_ = {view_.camera, fits_map_};
    game_.reset();
    close_menus();
    plays_ = true;
    fits_map_ = false;
    view_.camera.field_of_view = Camera().field_of_view;
    measure();
    options.on_frame = [this] {
      if (asleep_.exchange(false)) CallAfter([this] { tick(); });
    };
    game_ = std::make_unique<Game>(stage, options, view_, preferences_);
    options_ = std::move(options);
    options_.briefed = true;
    if (std::exchange(options_.saved, nullptr)) options_.start_paused = false;
    reported_ = {game_->match().paused(), false};
    SetFocus();
    tick();
  }

  void stop() override {
    if (!game_) return;
    game_.reset();
    close_menus();
    plays_ = false;
    std::tie(view_.camera, fits_map_) = resting_;
    SetCursor(wxNullCursor);
    aiming_ = false;
    measure();
    redraw();
  }

 private:
  [[nodiscard]] bool has_ground() const { return shown().stage && shown().terrain; }

  // The cutscene whose camera the view has been given over to, if any.
  [[nodiscard]] const Screening* screening() const {
    if (game_) return game_->director().screening();
    return preview_ && preview_->screening.through_camera ? &preview_->screening : nullptr;
  }
  [[nodiscard]] bool steerable() const { return has_ground() && screening() == nullptr; }

  // Window pixels to the logical pixel. Panels are enlarged only as far as they fit.
  [[nodiscard]] float magnification() const {
    if (!plays_ && !menus_.shown()) return 1;
    const wxSize size = GetClientSize();
    const int quarters = std::max(std::min(size.x * 4 / 960, size.y * 4 / 540), 4);
    return static_cast<float>(std::min(preferences_.interface_scale, quarters * 25)) / 100;
  }

  void measure() {
    const wxSize size = GetClientSize();
    view_.width = static_cast<float>(std::max(size.x, 1)) / magnification();
    view_.height = static_cast<float>(std::max(size.y, 1)) / magnification();
    if (fits_map_ && has_ground())
      view_.camera = whole_map_camera(shown(), view_.width / view_.height);
  }

  void camera_moved() {
    fits_map_ = false;
    redraw();
    if (on_camera_moved) on_camera_moved();
  }

  void paint() {
    wxPaintDC painting(this);
    const Clock::time_point start = Clock::now();
    const Current current(*this, context_);
    if (!context_.IsOK() || (current && !screen_ && !load_opengl())) {
      painting.Clear();
      painting.DrawText(wxString::FromUTF8(no_opengl_message()), 20, 20);
      return;
    }
    if (!current) return;
    const auto scale = static_cast<float>(GetContentScaleFactor()) * magnification();
    if (!screen_ || screen_->scale() != scale) screen_.emplace(scale);
    measure();
    if (game_) game_->update();
    match_menu_in_step();
    screen_->follow(plays_ || menus_.shown() ? preferences_
                                             : Preferences{.quality = preferences_.quality});
    screen_->hud().frame_ms = profiled_ ? std::optional(frame_ms_) : std::nullopt;
    if (game_ && on_match_marks) on_match_marks(*game_->scene().frame, game_->marks());
    screen_->hud().offers_leave = on_leave != nullptr;
    screen_->hud().offers_next_mission = on_next_mission != nullptr;
    rough_ = screen_->draw(shown(), view_, menus_, game_.get(), screening(),
                           lively() || (changed_ && start - painted_ < milliseconds(settle_ms)));
    changed_ = false;
    SwapBuffers();
    painted_ = Clock::now();
    frame_ms_ = std::chrono::duration<double, std::milli>(painted_ - start).count();
    const auto spent = static_cast<int>((painted_ - start) / milliseconds(1));
    if (lively()) {
      timer_.StartOnce(std::max(frame_ms - spent, breather_ms));
    } else if (rough_) {
      timer_.StartOnce(settle_ms);
    }
  }

  [[nodiscard]] bool lively() const { return push().any() || (game_ && game_->lively()); }

  void tick() {
    const Clock::time_point now = Clock::now();
    CameraRig::Push pushed = push();
    if (game_ && game_->chase().driving()) {
      game_->chase().steering = held_.empty() ? CameraRig::Push{} : pushed;
      pushed = {.closer = pushed.closer};
    }
    if (pushed.any() && steerable()) {
      CameraRig::glide(pushed, std::min(std::chrono::duration<double>(now - glided_).count(), 0.2),
                       shown(), view_);
      camera_moved();
    }
    glided_ = now;
    if (game_ && !IsShownOnScreen()) game_->update();
    changed_ |= lively();
    Refresh(false);
    asleep_ = !lively();
    if (lively()) timer_.StartOnce(unseen_ms);
    report_match();
  }

  void report_match() {
    if (!game_) return;
    const std::pair state(game_->match().paused(),
                          game_->match().now().frame->outcome != sim::Outcome::undecided);
    if (std::exchange(reported_, state) != state && on_match_changed) on_match_changed();
  }

  [[nodiscard]] CameraRig::Push push() const {
    if (menus_.shown()) return {};
    if (held_.empty()) return game_ && preferences_.edge_scroll ? edge_push_ : CameraRig::Push{};
    const auto axis = [this](Action more, Action less) {
      int sum = 0;
      for (const auto& [key, action] : held_) sum += action == more ? 1 : action == less ? -1 : 0;
      return sum;
    };
    const CameraRig::Push turn{axis(Action::turn_right, Action::turn_left),
                               axis(Action::tilt_up, Action::tilt_down), 0, true};
    if (turn.any()) return turn;
    return {axis(Action::pan_right, Action::pan_left), axis(Action::pan_up, Action::pan_down),
            axis(Action::zoom_in, Action::zoom_out), turning_};
  }

  // Only a full screen has edges that the pointer can rest against.
  void note_edges(const PointerEvent& event) {
    const auto* top = dynamic_cast<const wxTopLevelWindow*>(wxGetTopLevelParent(this));
    const auto against = [](float at, float size) { return at < 2 ? -1 : at > size - 3 ? 1 : 0; };
    const bool was_lively = lively();
    edge_push_ = {};
    if (top == nullptr || !top->IsFullScreen() || event.action != PointerAction::move ||
        HasCapture())
      return;
    edge_push_ = {against(event.pixel.x, view_.width), -against(event.pixel.y, view_.height)};
    if (!was_lively) glided_ = Clock::now();
  }

  void on_mouse(wxMouseEvent& mouse) {
    if (mouse.Leaving() && HasCapture()) return;
    if (mouse.GetEventType() == wxEVT_MOUSEWHEEL && mouse.GetWheelAxis() != wxMOUSE_WHEEL_VERTICAL)
      return;
    PointerEvent event = pointer_event(mouse);
    event.pixel = {event.pixel.x / magnification(), event.pixel.y / magnification()};
    if (event.action == PointerAction::press) {
      SetFocus();
      if (!HasCapture()) CaptureMouse();
    } else if (event.action == PointerAction::release && HasCapture() &&
               !mouse.ButtonIsDown(wxMOUSE_BTN_ANY)) {
      ReleaseMouse();
    }
    // After a quick drag, GTK may report the release and none of the moves before it.
    if (std::exchange(pointer_, event.pixel) != event.pixel &&
        event.action == PointerAction::release) {
      point({.button = event.button, .modifiers = event.modifiers, .pixel = event.pixel});
    }
    point(event);
  }

  void point(PointerEvent event) {
    if (menus_.shown()) {
      const Preferences before = preferences_;
      if (menus_.pointer(event, {view_.width, view_.height})) after_menu_input(before);
      return;
    }
    const bool located =
        event.action != PointerAction::leave && event.action != PointerAction::cancel;
    if (located && has_ground()) event.ground = pick_ground(shown(), view_, event.pixel);
    const bool taken = game_ ? point_in_game(event) : on_pointer && on_pointer(event);
    // The rig hears of every release, so that it never thinks a drag is still going on.
    const bool ends_drag = !located || event.action == PointerAction::release;
    if ((!taken || ends_drag) && steerable() && rig_.pointer(event, shown(), view_)) camera_moved();
  }

  bool point_in_game(const PointerEvent& event) {
    note_edges(event);
    bool taken = false;
    if (screen_) {
      const Current current(*this, context_);
      taken = current && screen_->hud().pointer(event, *game_);
      if (const Request request = screen_->hud().take_request(); request != Request::none)
        CallAfter([this, request] { grant(request); });
    }
    taken = taken || game_->pointer(event);
    after_game_input();
    return taken;
  }

  void close_menus() {
    menus_.close();
    menus_pause_ = false;
    held_.clear();
  }

  [[nodiscard]] Sheet match_menu() {
    Sheet sheet{.title = game_->stage()->title, .text = game_->stage()->briefing};
    sheet.rows = {{tr("Resume"), [this] { menus_.close(); }}};
    if (match_menu_rows) std::ranges::copy(match_menu_rows(), std::back_inserter(sheet.rows));
    sheet.rows.push_back({tr("Settings"), [this] {
                            open_settings(menus_, preferences_, on_preferences_changed != nullptr);
                          }});
    sheet.rows.push_back({tr("Help"), [this] { open_help(menus_, preferences_); }});
    sheet.rows.push_back({tr("Transcript"), [this] { game_->show_transcript(); }});
    if (!game_->shared())
      sheet.rows.push_back({tr("Restart"), [this] {
                              menus_.tell(tr("Restart"),
                                          tr("Start the mission again from its beginning?"),
                                          {{tr("Restart"), [this] { grant(Request::restart); }}});
                            }});
    if (on_leave)
      sheet.rows.push_back({tr("Leave"), [this] { CallAfter([this] { grant(Request::leave); }); }});
    return sheet;
  }

  // The game may ask for its menu or be resumed, and pages may be opened over it or closed.
  void match_menu_in_step() {
    if (!game_ || game_->over()) return;
    const bool asked = game_->menu_shown() && !game_->transcript_shown();
    if (menus_pause_ && (!asked || !menus_.shown())) {
      close_menus();
      if (asked) game_->show_menu(false);
    } else if (!menus_pause_ && (asked || menus_.shown())) {
      if (!menus_.shown()) menus_.open([this] { return match_menu(); });
      if (game_->commander().dragging()) game_->pointer({.action = PointerAction::cancel});
      game_->show_menu(true);
      menus_pause_ = true;
    }
  }

  void after_menu_input(const Preferences& before) {
    if (preferences_ != before && on_preferences_changed) on_preferences_changed();
    if (game_) after_game_input();
    measure();
    redraw();
    if (on_menus_used) on_menus_used();
  }

  void after_game_input() {
    match_menu_in_step();
    const bool aiming = game_->commander().armed() || game_->planner().aim();
    if (std::exchange(aiming_, aiming) != aiming)
      SetCursor(aiming ? wxCursor(wxCURSOR_CROSS) : wxNullCursor);
    // While pictures follow one another, the next one will show the change.
    if (asleep_ || !game_->lively()) redraw();
    report_match();
  }

  void grant(Request request) {
    if (!game_) return;
    if (request == Request::leave && on_leave) on_leave();
    // Starting the next mission replaces the callback.
    if (const auto go_on = on_next_mission; request == Request::next_mission && go_on) go_on();
    if (request == Request::restart && !game_->shared()) {
      options_.lockstep = game_->match().lockstep();
      play(game_->stage(), options_);
      if (on_match_changed) on_match_changed();
    }
  }

  // What the keys of a match do beyond the match itself.
  bool act(Action action) {
    const Preferences before = preferences_;
    if (action == Action::shapes) {
      preferences_.shapes = !preferences_.shapes;
    } else if (action == Action::profile) {
      profiled_ = !profiled_;
    } else if (action == Action::help && screening() == nullptr) {
      open_help(menus_, preferences_);
    } else if ((action == Action::quick_save || action == Action::quick_load) && on_action) {
      on_action(action);
    } else {
      return false;
    }
    after_menu_input(before);
    return true;
  }

  bool key_in_game(const KeyEvent& event, std::optional<Action> action) {
    if (game_->key(event)) {
      after_game_input();
    } else if (event.key == Key::enter && game_->concluded()) {
      const bool won = game_->scene().frame->outcome == sim::Outcome::victory;
      grant(won && on_next_mission ? Request::next_mission : Request::restart);
    } else {
      return action && act(*action);
    }
    return true;
  }

  void type(const wxString& letters) {
    if (menus_.shown()) {
      menus_.type(letters.utf8_string());
    } else if (game_) {
      game_->type(letters.utf8_string());
    }
    redraw();
  }

  void on_key_down(wxKeyEvent& raw) {
    const KeyEvent event = key_event(raw);
    const bool in_text = menus_.shown() ? menus_.wants_typed(event) : game_ && game_->draft();
    if (in_text && chord_of(event) == Chord{Key{'V'}, true}) return type(clipboard_text());
    // The letter that it makes in the user's layout comes as an event of its own.
    typing_ = in_text && makes_letter(event);
    if (typing_) return raw.Skip();
    // Outside a match the letters are the owner's, and the camera has its usual keys.
    const std::optional<Action> action =
        (game_ ? preferences_ : usual_preferences()).keys.action_of(event);
    if (on_preferences_changed && !menus_.awaits_key() &&
        preferences_.keys.action_of(event) == Action::full_screen) {
      preferences_.full_screen = !preferences_.full_screen;
      return on_preferences_changed();
    }
    if (menus_.shown()) {
      const Preferences before = preferences_;
      menus_.key(event, {view_.width, view_.height});
      return after_menu_input(before);
    }
    if (game_ ? key_in_game(event, action) : on_key && on_key(event)) return;
    if (!action || (!game_ && event.key < Key::left) || !steerable()) return raw.Skip();
    if (action == Action::whole_map) {
      show_whole_map();
      if (on_camera_moved) on_camera_moved();
      return;
    }
    if (!is_held(*action)) return raw.Skip();
    turning_ = event.modifiers.shift;
    if (!held_.emplace(event.key, *action).second) return;
    glided_ = Clock::now() - milliseconds(50);  // Even the shortest tap moves the camera.
    tick();
  }

  wxGLContext context_;
  std::optional<Screen> screen_;
  Scene scene_;
  std::unique_ptr<Preview> preview_;
  Viewpoint view_;
  bool fits_map_ = false;

  CameraRig rig_;
  Pixel pointer_;
  std::map<Key, Action> held_;
  CameraRig::Push edge_push_;
  bool turning_ = false, aiming_ = false, typing_ = false;

  wxTimer timer_;
  Clock::time_point painted_, glided_;
  bool changed_ = false, rough_ = false;
  std::atomic<bool> asleep_ = true;  // no tick is on its way, so a new frame must ask for one

  double frame_ms_ = 0;
  bool profiled_ = false;

  Preferences preferences_;
  Menus menus_;
  bool menus_pause_ = false;  // the match is standing still for them
  bool plays_ = false;        // from just before there is a game

  std::unique_ptr<Game> game_;
  MatchOptions options_;
  std::pair<Camera, bool> resting_;  // the camera and `fits_map_` before the match
  std::pair<bool, bool> reported_;   // whether the match was paused, and over
};

}  // namespace

void choose_window_system() { formats::set_environment("GDK_BACKEND", "x11"); }

// Without GLX, wxWidgets asserts rather than answers.
bool has_opengl() {
  return glXQueryExtension(static_cast<Display*>(wxGetDisplay()), nullptr, nullptr) != 0 &&
         wxGLCanvas::IsDisplaySupported(pixel_format());
}

const char* no_opengl_message() {
  return tr(
      "Sandtable needs OpenGL 3.3, which this display does not offer. Install or update its "
      "graphics driver.");
}

View& View::create(wxWindow& parent) { return *new Canvas(parent); }

}  // namespace sandtable::runtime
