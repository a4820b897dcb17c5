#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "formats/link/stage.hpp"
#include "runtime/match/frame.hpp"

// What to draw, as plain data. The editor fills it in itself; a game fills it from each Frame.
namespace sandtable::runtime {

// sRGB with straight alpha.
struct Rgba {
  std::uint8_t red = 0, green = 0, blue = 0, alpha = 255;
  bool operator==(const Rgba&) const = default;
};

// A place on the screen in logical pixels from the view's top left, whatever the display's scale.
struct Pixel {
  float x = 0, y = 0;
  bool operator==(const Pixel&) const = default;
};

enum class Presence : std::uint8_t {
  solid,
  ghost,    // about to be placed
  refused,  // a ghost that cannot be placed here
};

// A unit or structure. `type` and `team` index the stage.
struct Figure {
  sim::UnitId id{};
  sim::TypeIndex type = 0;
  sim::TeamIndex team = 0;
  sim::Point at;
  sim::Angle heading;
  sim::Angle turret;  // clockwise from the heading
  float health = 1;   // share of the full amount
  bool moving = false;
  bool selected = false;
  Presence presence = Presence::solid;
};

struct Wreck {
  static constexpr double lifetime = 30;  // seconds

  Figure figure;
  double since = 0;  // on the scene's clock
};

// A prop that is not yet one of the stage's.
struct LooseProp {
  formats::Prop prop;
  Presence presence = Presence::ghost;
};

struct Pen {
  Rgba colour{255, 255, 255};
  float width = 2;  // pixels
  bool dashed = false;
};

// Lines and circles are draped over the ground, and pass under whatever stands on it.
struct GroundLine {
  std::vector<sim::Point> points;
  Pen pen;
  bool closed = false;
};

struct GroundCircle {
  sim::Point centre;
  sim::Length radius;
  Pen pen;
  Rgba fill{.alpha = 0};
};

struct Label {
  sim::Point at;
  std::string text;  // UTF-8
  Rgba colour{255, 255, 255};
  sim::Length above;  // the ground
};

// An upright line.
struct Post {
  sim::Point at;
  sim::Length height;
  Pen pen;
};

// A pennant on a pole, as at a rally point, or a pointer that hangs over an objective.
struct Pin {
  sim::Point at;
  Rgba colour;
};

using AirPoint = formats::Screenplay::Place;

struct AirLine {
  std::vector<AirPoint> points;  // one alone is drawn as a dot
  Pen pen;
};

struct Marks {
  std::vector<GroundLine> lines;
  std::vector<GroundCircle> circles;
  std::vector<Label> labels;
  std::optional<std::pair<Pixel, Pixel>> box;  // opposite corners of a selection box
  std::vector<Post> posts;
  std::vector<Pin> flags, beacons;
  std::vector<AirLine> air_lines;
};

// Colours stretched over the whole map: one for each cell, or fewer.
struct CellOverlay {
  std::int32_t width = 0, depth = 0;
  std::vector<Rgba> cells;  // in rows from the north-west
};

// Ground that a blast has burnt.
struct Scorch {
  static constexpr double lifetime = 240;  // seconds

  sim::Point at;
  float radius = 1;  // metres
  double since = 0;  // on the scene's clock
  bool nuclear = false;
};

struct Performer {
  struct Action {
    std::string clip;  // one that the model lacks gives its idle clip, or for "walk" its moving one
    double seconds = 0;
  };

  formats::ModelIndex model = 0;
  AirPoint at;       // its height is from the ground
  float facing = 0;  // a compass bearing
  std::optional<formats::Colour> colour;
  Action action, before;
  float blend = 1;                 // from `before` to `action`
  std::vector<std::string> clips;  // all that it plays in the scene, so that it is posed once
};

struct Lamp {
  AirPoint at;
  formats::Colour colour;
  float brightness = 1, radius = 10;
};

struct Spectacle {
  formats::SceneEffect kind{};
  AirPoint at;
  float radius = 1;
  float age = 0, duration = 1;  // seconds
  std::uint64_t seed = 0;
};

// What a cutscene adds to a scene. It also takes away the units' bars.
struct Staging {
  std::optional<formats::ModelIndex> set;  // drawn instead of the ground and all that is on it
  std::vector<Performer> performers;
  std::vector<Lamp> lamps;
  std::vector<Spectacle> spectacles;
};

// What the shared pointers lead to is cached by address, so replace it rather than change it.
struct Scene {
  // Gives the looks, models, props and water level, and through its scenario each type's size.
  // Only the scenario's `types` and `movements` are read; with no figures it may be null.
  std::shared_ptr<const formats::Stage> stage;
  // This alone may also be changed in place, if the changed cells are then reported. With no
  // stage or no terrain, only the sky is drawn.
  std::shared_ptr<const sim::Terrain> terrain;

  std::vector<Figure> figures;
  std::vector<Wreck> wrecks;
  std::vector<Scorch> scorches;
  std::vector<LooseProp> loose_props;
  std::optional<Staging> staging;
  Marks marks;

  std::shared_ptr<const CellOverlay> overlay;
  bool grid = false;
  bool wireframe = false;        // draws the edges of models' triangles
  sim::Length contour_interval;  // zero draws no contours
  // Draws every figure at this level of detail, however far away it is. 0 is the full model.
  std::optional<std::size_t> detail_level;

  std::shared_ptr<const Frame> frame;  // in a game: gives the fog, and the events behind effects
  double seconds = 0;                  // the game's clock, which moves clips, effects and water

  [[nodiscard]] bool on_set() const { return staging && staging->set; }
};

// Sets the scene's terrain, figures, wrecks, scorches, frame and clock. `blend` is as in
// Match::Moment.
void show_frame(Scene& scene, std::shared_ptr<const Frame> frame, float blend);

}  // namespace sandtable::runtime
