#include "sim/systems/crowd.hpp"

namespace sandtable::sim {
namespace {

constexpr std::int32_t whole = Jostle::whole;
constexpr std::int32_t heading_scale = 129;  // from direction_one to a signed byte

// After this long behind friends who will not move, a unit squeezes between them.
constexpr std::uint8_t patience_seconds = 2;

bool on_the_move(Stance stance) { return stance >= Stance::moving; }

Direction heading_of(const Body& body) {
  return {static_cast<std::int16_t>(body.heading_x * heading_scale),
          static_cast<std::int16_t>(body.heading_z * heading_scale)};
}

// One overlapping neighbour, as the unit `me` feels it.
class Contact {
 public:
  Contact(const Units& units, const Body& me, const Body& other)
      : me_(me), other_(other), away_(me.at - other.at), span_(me.radius + other.radius) {
    // The same for both units, so that they part in opposite ways.
    lot_ = (units.luck[me.row] ^ units.luck[other.row]) * 0x9e3779b9U;
    if (away_ == Point{}) {
      const Point apart = along(direction_of({static_cast<std::uint16_t>(lot_ >> 16)}), Length{4});
      away_ = units.id[me.row] < units.id[other.row] ? apart : Point{} - apart;
    }
    distance_ = std::max(length(away_), Length{1});
    overlap_ = span_ - distance_;
  }

  // Straight apart, by a share of the overlap.
  void push_apart(Jostle& jostle, std::int32_t sixteenths) const {
    jostle.push = jostle.push + scaled(away_, std::int64_t{overlap_.raw} * sixteenths,
                                       std::int64_t{distance_.raw} * 16);
  }

  // Only across the line that `heading` follows, so neither unit holds the other back.
  void push_aside(Jostle& jostle, Direction heading, std::int32_t sixteenths, bool mine) const {
    const Direction right = right_of(heading);
    const std::int32_t off_line = projected(away_, right).raw;
    const bool rightwards = off_line != 0 ? off_line > 0 : coin() == mine;
    const Length by = overlap_ * sixteenths / 16;
    jostle.push = jostle.push + along(right, rightwards ? by : -by);
  }

  // Slows for a neighbour in the way, and steps round it.
  void give_way(Jostle& jostle, std::int32_t firmness) const {
    const Direction heading = heading_of(me_);
    const std::int64_t ahead = -projected(away_, heading).raw;
    if (ahead <= 0) return;
    const auto pressure = static_cast<std::int32_t>(std::min<std::int64_t>(
        whole,
        ahead * overlap_.raw * firmness * whole / (std::int64_t{distance_.raw} * span_.raw)));
    jostle.brake = std::max(jostle.brake, pressure);
    const std::int32_t off_line = projected(away_, right_of(heading)).raw;
    jostle.dodge += (off_line != 0 ? off_line > 0 : coin()) ? pressure : -pressure;
  }

  // Of two that go much the same way, exactly one is behind, so no pair waits for each other.
  [[nodiscard]] bool is_behind() const {
    return std::int64_t{away_.x.raw} * (me_.heading_x + other_.heading_x) +
               std::int64_t{away_.z.raw} * (me_.heading_z + other_.heading_z) <
           0;
  }
  [[nodiscard]] bool head_on() const {
    return me_.heading_x * other_.heading_x + me_.heading_z * other_.heading_z < -127 * 127 / 2;
  }
  // An overlap this small is left alone, so that a crowd comes to rest.
  [[nodiscard]] bool slight() const { return overlap_ * 16 < span_; }

 private:
  [[nodiscard]] bool coin() const { return lot_ >> 31 != 0; }

  const Body& me_;
  const Body& other_;
  Point away_;
  Length span_, distance_, overlap_;
  std::uint32_t lot_;
};

void feel_while_standing(const Contact& contact, const Body& me, const Body& other,
                         Jostle& jostle) {
  if (!on_the_move(other.stance)) {
    if (contact.slight() || (me.stance == Stance::firm && other.stance == Stance::idle)) return;
    contact.push_apart(jostle, 4);
  } else if (me.stance == Stance::idle && me.side == other.side) {
    contact.push_aside(jostle, heading_of(other), 8, false);
  }
}

void feel_while_moving(const Contact& contact, const Body& me, const Body& other, bool impatient,
                       Jostle& jostle) {
  const bool friendly = me.side == other.side;
  if (on_the_move(other.stance) && !contact.head_on()) {
    contact.push_apart(jostle, 5);
    if (contact.is_behind()) contact.give_way(jostle, 5);
  } else if (on_the_move(other.stance) ||
             (friendly && (other.stance == Stance::idle || impatient))) {
    contact.push_aside(jostle, heading_of(me), 3, true);
  } else {
    contact.push_apart(jostle, 8);
    contact.give_way(jostle, 8);
  }
}

bool takes_goal(const Units& units, const Body& me, const Body& other) {
  const Point goal = units.destination[me.row];
  const Length span = me.radius + other.radius;
  const bool makes_way = other.side == me.side && other.stance == Stance::idle;
  // A friend that was sent to the same spot marks the edge of the crowd around it.
  return makes_way ? within(units.destination[other.row], goal, span * 3 / 4)
                   : within(other.at, goal, span);
}

Body body_of(const World& world, Row row) {
  const Units& units = world.state.units;
  const TypeFacts& facts = world.facts(row);
  Body body{.at = units.position[row],
            .radius = facts.radius,
            .row = row,
            .stance = facts.mobile() ? units.stance[row] : Stance::firm,
            .side = static_cast<std::uint8_t>(world.side(row) & 0x7f),
            .flies = facts.flies};
  if (on_the_move(body.stance)) {
    const Direction heading = direction_of(units.heading[row]);
    body.heading_x = static_cast<std::int8_t>(heading.x / heading_scale);
    body.heading_z = static_cast<std::int8_t>(heading.z / heading_scale);
  }
  return body;
}

}  // namespace

void list_bodies(World& world, Chunk& chunk) {
  chunk.bodies.clear();
  chunk.widest_body = {};
  for (Row row = chunk.begin; row < chunk.end; ++row) {
    if (!world.state.units.alive(row) || world.facts(row).structure) continue;
    chunk.bodies.push_back(body_of(world, row));
    chunk.widest_body = std::max(chunk.widest_body, chunk.bodies.back().radius);
  }
}

void gather_crowd(World& world) {
  world.widest_body = Length{1};
  for (const Chunk& chunk : world.chunks) {
    world.widest_body = std::max(world.widest_body, chunk.widest_body);
  }
  world.crowd.rebuild(world.widest_body * 3, world.row_of.size() * 3 / 2, [&](auto add) {
    for (const Chunk& chunk : world.chunks) {
      for (const Body& body : chunk.bodies) add(body);
    }
  });
}

Jostle jostle(const World& world, const Body& me) {
  const Units& units = world.state.units;
  Jostle jostle;
  for_each_body_near(world, me.at, me.radius, [&](const Body& other) {
    if (other.row == me.row || other.flies != me.flies) return;
    const Contact contact(units, me, other);
    if (!on_the_move(me.stance)) {
      feel_while_standing(contact, me, other, jostle);
      return;
    }
    const bool impatient =
        me.stance == Stance::moving && units.stalled_seconds[me.row] >= patience_seconds;
    feel_while_moving(contact, me, other, impatient, jostle);
    if (me.stance == Stance::moving && !on_the_move(other.stance)) {
      jostle.goal_taken |= takes_goal(units, me, other);
    }
  });
  return jostle;
}

}  // namespace sandtable::sim
