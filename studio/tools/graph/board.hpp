#pragma once

#include <array>
#include <span>

#include "formats/records/nodes.hpp"
#include "studio/tools/plane.hpp"
#include "studio/tools/session.hpp"

// Where each part of a mission's graph lies on the canvas.
namespace sandtable::studio {

inline constexpr double card_heading = 26, card_summary = 38, port_pitch = 17;

struct Port {
  RecordId node{};
  bool is_output = false;
  std::uint8_t index = 0;  // a sim::Output or a sim::Input

  bool operator==(const Port&) const = default;
  [[nodiscard]] sim::Input input() const { return static_cast<sim::Input>(index); }
  [[nodiscard]] sim::Output output() const { return static_cast<sim::Output>(index); }
  [[nodiscard]] bool carries_truth() const {
    return is_output ? output() == sim::Output::holds : input() == sim::Input::of;
  }
};

// Inputs first.
[[nodiscard]] std::vector<Port> ports_of(const formats::GraphNode& node);
[[nodiscard]] std::string_view label_of(const formats::GraphNode& node, Port port);

struct Card {
  const formats::GraphNode* node = nullptr;
  Box box;
  bool folded = false;  // into its frame, whose box it then has

  [[nodiscard]] Vec place_of(Port port) const;
};

// A frame round its nodes, or with none a comment.
struct Plate {
  const formats::GraphFrame* frame = nullptr;
  Box box;
  std::size_t members = 0;

  [[nodiscard]] bool is_comment() const { return members == 0; }
  [[nodiscard]] bool folded() const { return !is_comment() && frame->collapsed; }
  // The part that the mouse takes it by.
  [[nodiscard]] Box handle() const;
  // What folds a frame, or resizes a comment.
  [[nodiscard]] Box grip() const;
};

// A cubic Bézier curve that leaves and arrives heading right.
struct Curve {
  Curve(Vec from, Vec to);
  [[nodiscard]] Vec at(double share) const;
  [[nodiscard]] Box bounds() const;

  std::array<Vec, 4> points;
};

struct Wire {
  Port from, to;
  std::vector<Curve> curves;  // one, or three where it dips under cards that lie in its way
  Box bounds;

  [[nodiscard]] Vec middle() const { return curves[curves.size() / 2].at(0.5); }
};

enum class Part : std::uint8_t { nothing, port, card, plate, grip, wire };

struct Hit {
  Part part = Part::nothing;
  RecordId record{};
  Port port, other;  // a wire runs from one to the other
  bool operator==(const Hit&) const = default;
};

class Board {
 public:
  Board() = default;
  Board(Content content, RecordId mission);

  [[nodiscard]] const Content& content() const { return content_; }
  // Each is null if the graph has no such thing.
  [[nodiscard]] const Card* card(RecordId id) const;
  [[nodiscard]] const Plate* plate(RecordId id) const;
  // Round those of these that are in the graph.
  [[nodiscard]] std::optional<Box> bounds(std::span<const RecordId> ids) const;
  [[nodiscard]] RecordIds everything() const;
  // The cards that `box` touches and the plates that it encloses.
  [[nodiscard]] RecordIds within(const Box& box) const;
  // Ports and wires are hit from `reach` away.
  [[nodiscard]] Hit hit(Vec at, double reach) const;

  std::vector<Card> cards;    // by id
  std::vector<Plate> plates;  // by id
  std::vector<Wire> wires;

 private:
  void wrap_frames();
  void string_wires();

  Content content_;
};

}  // namespace sandtable::studio
