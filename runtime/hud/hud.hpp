#pragma once

#include <map>

#include "runtime/cinema/titles.hpp"
#include "runtime/hud/game.hpp"
#include "runtime/hud/minimap.hpp"
#include "runtime/hud/options.hpp"
#include "runtime/render/gl.hpp"
#include "runtime/render/renderer.hpp"
#include "runtime/render/ui.hpp"

namespace sandtable::runtime {

class Plate;
struct Box;

// What the player may ask of whoever hosts the game.
enum class Request : std::uint8_t { none, restart, next_mission, leave };

// The panels over a game. It is made and used with the renderer's OpenGL context current, and may
// serve one game after another.
class Hud {
 public:
  Hud(Ui& ui, Renderer& renderer) : ui_(ui), renderer_(renderer) {}

  // Returns whether the event was the HUD's and not the battlefield's.
  bool pointer(const PointerEvent& event, Game& game);
  // Begins the Ui's frame and fills it. It may bind another framebuffer, so call it before drawing
  // the scene, and end the frame after.
  void lay_out(Game& game);
  // What a button asked for since the last call.
  [[nodiscard]] Request take_request() { return std::exchange(request_, Request::none); }

  [[nodiscard]] Titles& titles() { return titles_; }

  bool offers_leave = false, offers_next_mission = false;
  std::optional<double> frame_ms;  // of the last picture; with it, the frame profile is shown

 private:
  void follow(const std::shared_ptr<const formats::Stage>& stage);
  void add_minimap(Game& game, Box box);
  void add_selection(Game& game, Box room);
  void add_roster(Game& game, Box room);
  void add_queue(Game& game, Box room);
  void add_works(Game& game, Box room);
  void add_option(const Plate& plate, Box row, const Option& option);
  void add_portrait(const Plate& plate, Box box, sim::TypeIndex type, sim::TeamIndex team);

  Ui& ui_;
  Renderer& renderer_;
  Titles titles_{ui_, renderer_};
  std::shared_ptr<const formats::Stage> stage_;
  std::map<std::pair<sim::TypeIndex, sim::TeamIndex>, Texture> portraits_;
  Minimap minimap_;
  std::optional<Texture> minimap_texture_;
  std::optional<Page> page_;  // that is open
  std::size_t leaf_ = 0;      // of its options, if they do not all fit
  std::size_t leaves_ = 1;
  bool over_leaves_ = false;               // the pointer is on a list that has more than one
  float wheel_ = 0;                        // notches that have yet to turn a leaf
  sim::UnitId maker_ = sim::UnitId::none;  // that was selected when it was last drawn
  std::size_t roster_leaf_ = 0;
  bool arena_opened_ = false;
  Modifiers modifiers_;
  Request request_ = Request::none;
  bool holds_pointer_ = false;   // the last press was on a panel, and is not yet released
  bool minimap_orders_ = false;  // that press gave an order, so dragging it moves no camera
};

}  // namespace sandtable::runtime
