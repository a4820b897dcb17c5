#pragma once

#include <functional>
#include <memory>

#include "runtime/cinema/screening.hpp"
#include "runtime/hud/input.hpp"
#include "runtime/match/match.hpp"
#include "runtime/render/camera.hpp"

class wxWindow;  // NOLINT(readability-identifier-naming)

namespace sandtable::runtime {

class Menus;
struct Preferences;
struct SheetRow;
enum class Action : std::uint8_t;

// Call first in main(): wxWidgets' OpenGL canvas works only on GTK's X11 backend.
void choose_window_system();

// Whether the display offers what a view needs. Call it once wxWidgets has started.
[[nodiscard]] bool has_opengl();
// What to tell someone whose display does not.
[[nodiscard]] const char* no_opengl_message();

// The 3D view, for editing and for playing. It draws only when something has changed.
//
// Input that its owner does not take moves the camera: the wheel zooms to the pointer, a middle
// drag or the arrows pan, a right drag or Shift with the arrows turns and tilts, and Home shows
// the whole map. Other keys pass on to the window's parents.
class View {
 public:
  // The view lives as long as its window, which `parent` owns.
  [[nodiscard]] static View& create(wxWindow& parent);

  [[nodiscard]] virtual wxWindow& window() = 0;

  // The scene shown while no match is being played. Call redraw() after changing it.
  [[nodiscard]] virtual Scene& scene() = 0;
  virtual void redraw() = 0;
  // Reports that the scene's terrain changed in place within these cells or corners, and redraws.
  virtual void ground_changed(sim::CellRect cells) = 0;

  [[nodiscard]] virtual Viewpoint viewpoint() const = 0;
  virtual void set_camera(const Camera& camera) = 0;
  // Holds through resizes until the camera is next moved, so it can be called before layout.
  virtual void show_whole_map() = 0;

  // Shows a moment of a cutscene instead of the scene; call it again for each change. With nothing,
  // it brings back the scene and the camera as they were. A match that is being played comes first.
  virtual void screen(std::optional<Screening> screening) = 0;

  // Starts a match and shows it with the game's own controls and HUD. The view sets `on_frame`.
  virtual void play(std::shared_ptr<const formats::Stage> stage, MatchOptions options) = 0;
  // Ends the match, and brings back the scene and the camera as they were.
  virtual void stop() = 0;
  // Null while no match is being played.
  [[nodiscard]] virtual Match* match() = 0;
  // The scene on the screen, which may be a match's or a cutscene's.
  [[nodiscard]] virtual const Scene& shown() const = 0;

  // Pages over whatever is shown. A match stands still under them. Call redraw() after a change.
  [[nodiscard]] virtual Menus& menus() = 0;
  // Says something over the match for a few seconds.
  virtual void notify(std::string words) = 0;

  // They apply to matches and menus from the next picture.
  [[nodiscard]] virtual Preferences& preferences() = 0;
  // With it, the settings also offer the language, autosave and the full screen.
  std::function<void()> on_preferences_changed;
  // After any input to the menus.
  std::function<void()> on_menus_used;
  // Adds to the match's menu, after Resume.
  std::function<std::vector<SheetRow>()> match_menu_rows;
  // For the quick save and quick load keys.
  std::function<void(Action)> on_action;

  // These two are called only while no match is being played, and return whether they took the
  // event. The pointer is captured from a press to its release.
  std::function<bool(const PointerEvent&)> on_pointer;
  std::function<bool(const KeyEvent&)> on_key;
  std::function<void()> on_camera_moved;
  // Adds to the marks of each picture of a match.
  std::function<void(const Frame&, Marks&)> on_match_marks;
  // The player paused, resumed or restarted the match, or it reached its outcome.
  std::function<void()> on_match_changed;
  // The player chose to leave the match. Without this, the HUD does not offer to.
  std::function<void()> on_leave;
  // The player won and chose to go on. Without this, the HUD does not offer to.
  std::function<void()> on_next_mission;

 protected:
  ~View() = default;
};

}  // namespace sandtable::runtime
