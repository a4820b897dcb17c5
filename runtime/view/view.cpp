#include "runtime/view/view.hpp"

// GLEW must come before the OpenGL header that wxWidgets includes, and Xlib's macros after all.
// clang-format off
#include "runtime/view/screen.hpp"

#include <wx/dcclient.h>
#include <wx/glcanvas.h>
#include <wx/timer.h>
#include <wx/toplevel.h>

#include <algorithm>
#include <cstdlib>
#include <set>

#include "runtime/hud/camera_rig.hpp"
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
    fits_map_ = false;
    view_.camera.field_of_view = Camera().field_of_view;
    measure();
    options.on_frame = [this] {
      if (asleep_.exchange(false)) CallAfter([this] { tick(); });
    };
    game_ = std::make_unique<Game>(stage, options, view_);
    options_ = std::move(options);
    options_.briefed = true;
    reported_ = {game_->match().paused(), false};
    SetFocus();
    tick();
  }

  void stop() override {
    if (!game_) return;
    game_.reset();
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

  void measure() {
    const wxSize size = GetClientSize();
    view_.width = static_cast<float>(std::max(size.x, 1));
    view_.height = static_cast<float>(std::max(size.y, 1));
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
      painting.DrawText("The 3D view needs OpenGL 3.3, which this graphics driver does not offer.",
                        20, 20);
      return;
    }
    if (!current) return;
    const auto scale = static_cast<float>(GetContentScaleFactor());
    if (!screen_ || screen_->scale() != scale) screen_.emplace(scale);
    measure();
    if (game_) game_->update();
    if (game_ && on_match_marks) on_match_marks(*game_->scene().frame, game_->marks());
    screen_->hud().offers_leave = on_leave != nullptr;
    screen_->hud().offers_next_mission = on_next_mission != nullptr;
    rough_ = screen_->draw(shown(), view_, game_.get(), screening(),
                           lively() || (changed_ && start - painted_ < milliseconds(settle_ms)));
    changed_ = false;
    SwapBuffers();
    painted_ = Clock::now();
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
    if (const CameraRig::Push pushed = push(); pushed.any() && steerable()) {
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
    const auto axis = [this](Key more, Key less) {
      return static_cast<int>(held_.count(more)) - static_cast<int>(held_.count(less));
    };
    if (!held_.empty())
      return {axis(Key::right, Key::left), axis(Key::up, Key::down),
              axis(Key::page_up, Key::page_down), turning_};
    return game_ ? edge_push_ : CameraRig::Push{};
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
    const PointerEvent event = pointer_event(mouse);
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

  void after_game_input() {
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
    if (request == Request::next_mission && on_next_mission) on_next_mission();
    if (request == Request::restart) {
      play(game_->scene().stage, options_);
      if (on_match_changed) on_match_changed();
    }
  }

  void on_key_down(wxKeyEvent& raw) {
    const KeyEvent event = key_event(raw);
    if (game_ && game_->key(event)) return after_game_input();
    if (!game_ && on_key && on_key(event)) return;
    if (event.key < Key::left || event.modifiers.control || event.modifiers.alt || !steerable())
      return raw.Skip();
    if (event.key == Key::home) {
      show_whole_map();
      if (on_camera_moved) on_camera_moved();
      return;
    }
    turning_ = event.modifiers.shift;
    if (!held_.insert(event.key).second) return;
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
  std::set<Key> held_;
  CameraRig::Push edge_push_;
  bool turning_ = false, aiming_ = false;

  wxTimer timer_;
  Clock::time_point painted_, glided_;
  bool changed_ = false, rough_ = false;
  std::atomic<bool> asleep_ = true;  // no tick is on its way, so a new frame must ask for one

  std::unique_ptr<Game> game_;
  MatchOptions options_;
  std::pair<Camera, bool> resting_;  // the camera and `fits_map_` before the match
  std::pair<bool, bool> reported_;   // whether the match was paused, and over
};

}  // namespace

void choose_window_system() { setenv("GDK_BACKEND", "x11", 1); }

View& View::create(wxWindow& parent) { return *new Canvas(parent); }

}  // namespace sandtable::runtime
