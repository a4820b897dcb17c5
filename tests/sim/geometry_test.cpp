#include <cmath>
#include <numbers>

#include "tests/sim/game.hpp"

namespace sandtable::tests {
namespace {

TEST(Geometry, SquareRootsAreExact) {
  for (std::uint64_t seed = 0; seed < sweep(20'000); ++seed) {
    const std::uint64_t value = random_bits(seed) >> (1 + seed % 63);
    const std::uint64_t root = square_root(value);
    ASSERT_TRUE(root * root <= value && value < (root + 1) * (root + 1)) << value;
  }
}

TEST(Geometry, DirectionsFollowTheCircleAndMirrorExactly) {
  for (std::int32_t step = 0; step < full_turn; ++step) {
    const Direction direction = direction_of(turned({}, step));
    const Direction mirrored = direction_of(turned({}, -step));
    const double radians = 2 * std::numbers::pi * step / full_turn;
    ASSERT_NEAR(direction.x, std::sin(radians) * direction_one, 14);
    ASSERT_NEAR(direction.z, -std::cos(radians) * direction_one, 14);
    ASSERT_TRUE(mirrored.x == -direction.x && mirrored.z == direction.z) << step;
  }
}

TEST(Geometry, BearingAndLengthLeadBackToTheOffset) {
  Dice dice(1);
  for (std::uint64_t round = 0; round < sweep(5000); ++round) {
    const Length size{2 << dice.below(28)};
    const Point offset = dice.point({size * 2, size * 2}) - Point{size, size};
    if (offset == Point{}) continue;
    const Length distance = length(offset);
    ASSERT_TRUE(
        within(along(direction_of(bearing(offset)), distance), offset, distance / 500 + Length{3}));
    ASSERT_NEAR(rough_length(offset).raw, distance.raw, 1 + distance.raw * 0.003);
    ASSERT_EQ(bearing({-offset.x, offset.z}), turned({}, -bearing(offset).raw));
  }
}

}  // namespace
}  // namespace sandtable::tests
