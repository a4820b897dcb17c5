#include "sim/systems/crowd.hpp"

namespace sandtable::sim {
namespace {

constexpr std::int32_t whole = Jostle::whole;
constexpr std::int32_t heading_scale = 129;  // from direction_one to a signed byte
constexpr std::int32_t heading_one = 127;

// After this long behind friends who will not move, a unit squeezes between them.
constexpr std::uint8_t patience_seconds = 2;
// After this long beside a stream that leaves it no opening, it stops giving way.
constexpr std::uint8_t courtesy_seconds = 4;

// In a heap, this bounds a unit's work and its sums.
constexpr std::size_t most_contacts = 64;

// How long a unit edges forward after a friend behind it has asked for room.
constexpr Ticks urge{6};

bool on_the_move(Stance stance) { return stance >= Stance::moving; }

Direction heading_of(const Body& body) {
  return {static_cast<std::int16_t>(body.heading_x * heading_scale),
          static_cast<std::int16_t>(body.heading_z * heading_scale)};
}

// One overlapping neighbour, as the unit `me` feels it.
class Contact {
 public:
  Contact(const Units& units, const Body& me, const Body& other)
      : units_(units), me_(me), other_(other) {
    Point offset = me.at - other.at;
    if (offset == Point{}) [[unlikely]] {
      const Point apart = along(direction_of({static_cast<std::uint16_t>(lot() >> 16)}), Length{4});
      offset = units.id[me.row] < units.id[other.row] ? apart : Point{} - apart;
    }
    const Length distance = rough_length(offset);
    const std::int64_t inverse =
        (std::uint32_t{1} << 30) / static_cast<std::uint32_t>(distance.raw);
    away_ = {static_cast<std::int16_t>(offset.x.raw * inverse / 65536),
             static_cast<std::int16_t>(offset.z.raw * inverse / 65536)};
    overlap_ = std::max(span() - distance, Length{});
  }

  [[nodiscard]] Length span() const { return me_.radius + other_.radius; }

  // Straight apart, by a share of the overlap.
  [[nodiscard]] Point apart(std::int32_t sixteenths) const {
    return along(away_, share(sixteenths));
  }
  [[nodiscard]] Length share(std::int32_t sixteenths) const {
    return {overlap_.raw * sixteenths >> 4};
  }

  // 1 if the unit lies to the right of the line that `mover`, one of the two, makes through the
  // other; else -1.
  [[nodiscard]] std::int32_t side_of(const Body& mover) const {
    const std::int32_t off_line = away_.z * mover.heading_x - away_.x * mover.heading_z;
    if (off_line == 0) [[unlikely]]
      return (lot() >> 31 != 0) == (mover.row == me_.row) ? 1 : -1;
    return off_line > 0 ? 1 : -1;
  }

  // How squarely and deeply the neighbour is in the way, from 0 to `whole`.
  [[nodiscard]] std::int32_t obstruction() const {
    const std::int32_t ahead = std::max(0, -(away_.x * me_.heading_x + away_.z * me_.heading_z));
    const auto depth =
        static_cast<std::uint32_t>(overlap_.raw * whole) / static_cast<std::uint32_t>(span().raw);
    return ahead * static_cast<std::int32_t>(depth) / (direction_one * 128);
  }

  // Of two that go much the same way, exactly one is behind, so no pair waits for each other.
  [[nodiscard]] bool is_behind() const {
    return away_.x * (me_.heading_x + other_.heading_x) +
               away_.z * (me_.heading_z + other_.heading_z) <
           0;
  }
  [[nodiscard]] bool head_on() const {
    return me_.heading_x * other_.heading_x + me_.heading_z * other_.heading_z <
           -heading_one * heading_one / 2;
  }
  // For two that stand. The push fades out before they part, so that a crowd comes to rest.
  [[nodiscard]] Point ease_apart() const {
    return along(away_, std::max(overlap_ - span() / 32, Length{}) / 4);
  }

 private:
  // The same for both units, so that they part in opposite ways.
  [[nodiscard]] std::uint32_t lot() const {
    return (units_.luck[me_.row] ^ units_.luck[other_.row]) * 0x9e3779b9U;
  }

  const Units& units_;
  const Body& me_;
  const Body& other_;
  Direction away_;
  Length overlap_;
};

// Whether `blocker` stands to fire at a range that is of no use to `friend_behind`.
bool outranges(const World& world, const Body& blocker, const Body& friend_behind) {
  return world.facts(friend_behind.row).longest_range() * 4 <
         world.facts(blocker.row).longest_range() * 3;
}

// Whether the standing unit steps aside for the moving one.
bool makes_way(const World& world, const Body& standing, const Body& mover) {
  if (standing.side != mover.side || standing.stance == Stance::firm) return false;
  return standing.stance == Stance::idle || mover.stance == Stance::moving ||
         outranges(world, standing, mover);
}

Jostle feel_while_standing(const World& world, Chunk& chunk, const Body& me, bool flies) {
  const std::size_t nudged_before = chunk.nudged.size();
  Jostle jostle;
  for_each_body_near(world, me.at, me.radius, flies, most_contacts, [&](const Body& other) {
    if (other.row == me.row) return;
    const Contact contact(world.state.units, me, other);
    if (on_the_move(other.stance)) {
      if (!makes_way(world, me, other)) return;
      // Only across the mover's line, so that it is not bulldozed along.
      jostle.push = jostle.push +
                    along(right_of(heading_of(other)), contact.share(8) * contact.side_of(other));
    } else if (me.stance == Stance::idle || other.stance != Stance::idle) {
      jostle.push = jostle.push + contact.ease_apart();
    }
    if (other.stance == Stance::idle) chunk.nudged.push_back(other.row);
  });
  if (within(jostle.push, {}, me.radius / 256)) {
    chunk.nudged.resize(nudged_before);
    return {};
  }
  return jostle;
}

std::int32_t claim_on_goal(const Units& units, const Body& me, const Body& other, bool yields) {
  const Point goal = units.destination[me.row];
  const Length span = me.radius + other.radius;
  const bool stands_there = within(other.at, goal, span);
  if (!yields) return stands_there ? whole : 0;
  if (other.stance != Stance::idle || !within(units.destination[other.row], goal, span * 3 / 4))
    return 0;
  // Friends sent to the same spot are the crowd around it. Stopping at fewer than three of them
  // would draw that crowd out into a tail.
  return stands_there ? whole : whole / 3 + 1;
}

Jostle feel_while_moving(const World& world, Chunk& chunk, const Body& me, bool flies) {
  const Units& units = world.state.units;
  const bool impatient =
      me.stance == Stance::moving && units.stalled_seconds[me.row] >= patience_seconds;
  const bool courteous = !impatient || units.stalled_seconds[me.row] < courtesy_seconds;
  Jostle jostle;
  Length sidestep;
  for_each_body_near(world, me.at, me.radius, flies, most_contacts, [&](const Body& other) {
    if (other.row == me.row) return;
    const Contact contact(units, me, other);
    const std::int32_t side = contact.side_of(me);
    bool slips_past = contact.head_on();
    std::int32_t stiffness = 5;
    std::int32_t firmness = contact.is_behind() ? 5 : 0;
    if (!on_the_move(other.stance)) {
      const bool yields = makes_way(world, other, me);
      const bool friendly = me.side == other.side;
      if (yields) {
        chunk.nudged.push_back(other.row);
      } else if (friendly && other.stance == Stance::firing && firmness > 0) {
        chunk.urged.push_back(other.row);
      }
      if (me.stance == Stance::moving) jostle.goal_taken += claim_on_goal(units, me, other, yields);
      slips_past = yields || (friendly && impatient);
      stiffness = firmness = 8;
    } else if (!courteous) {
      stiffness = 2;
      firmness = 0;
    }
    if (slips_past) {
      sidestep += contact.share(3) * side;
      return;
    }
    const std::int32_t pressure = std::min(whole, contact.obstruction() * firmness);
    jostle.push = jostle.push + contact.apart(stiffness);
    jostle.brake = std::max(jostle.brake, pressure);
    jostle.dodge += pressure * side;
  });
  if (sidestep.raw != 0) jostle.push = jostle.push + along(right_of(heading_of(me)), sidestep);
  return jostle;
}

}  // namespace

void list_bodies(World& world, Chunk& chunk) {
  const Units& units = world.state.units;
  chunk.bodies.resize(world.crowds.size());
  for (std::vector<Body>& bodies : chunk.bodies) bodies.clear();
  for (Row row = chunk.begin; row < chunk.end; ++row) {
    const TypeFacts& facts = world.facts(row);
    if (!units.alive(row) || facts.structure) continue;
    Body& body = chunk.bodies[facts.crowd].emplace_back();
    body.at = units.position[row];
    body.radius = facts.radius;
    body.row = row;
    body.stance = facts.mobile() ? units.stance[row] : Stance::firm;
    body.side = world.side(row);
    const Direction heading = direction_of(units.heading[row]);
    const std::int32_t moves = on_the_move(body.stance) ? 1 : 0;
    body.heading_x = static_cast<std::int8_t>(heading.x / heading_scale * moves);
    body.heading_z = static_cast<std::int8_t>(heading.z / heading_scale * moves);
  }
}

void gather_crowds(World& world) {
  for (std::size_t index = 0; index < world.crowds.size(); ++index) {
    Crowd& crowd = world.crowds[index];
    std::size_t count = 0;
    for (const Chunk& chunk : world.chunks) count += chunk.bodies[index].size();
    crowd.bodies.rebuild(crowd.widest * 2, count * 2, [&](auto add) {
      for (const Chunk& chunk : world.chunks) {
        for (const Body& body : chunk.bodies[index]) add(body);
      }
    });
  }
}

Jostle jostle(const World& world, Chunk& chunk, const Body& me) {
  const bool flies = world.facts(me.row).flies;
  return on_the_move(me.stance) ? feel_while_moving(world, chunk, me, flies)
                                : feel_while_standing(world, chunk, me, flies);
}

void rouse_neighbours(World& world) {
  Units& units = world.state.units;
  for (Chunk& chunk : world.chunks) {
    for (const Row row : chunk.nudged) units.dozes_until[row] = {};
    for (const Row row : chunk.urged) units.urged_until[row] = world.state.tick() + urge;
    chunk.nudged.clear();
    chunk.urged.clear();
  }
}

}  // namespace sandtable::sim
