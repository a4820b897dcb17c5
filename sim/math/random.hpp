#pragma once

#include <cstdint>

namespace sandtable::sim {

// The SplitMix64 finaliser: each input bit affects each output bit.
constexpr std::uint64_t scramble(std::uint64_t value) {
  value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9;
  value = (value ^ (value >> 27)) * 0x94d049bb133111eb;
  return value ^ (value >> 31);
}

// Randomness without a stream: the same seed and keys (tick, identity, purpose) give the same
// bits, whatever else has been drawn.
template <class... Keys>
constexpr std::uint64_t random_bits(std::uint64_t seed, Keys... keys) {
  constexpr std::uint64_t odd_step = 0x9e3779b97f4a7c15;
  seed = scramble(seed + odd_step);
  ((seed = scramble(seed + odd_step + static_cast<std::uint64_t>(keys))), ...);
  return seed;
}

// A value from 0 up to but not including `bound`.
constexpr std::int32_t below(std::uint64_t bits, std::int32_t bound) {
  return static_cast<std::int32_t>(((bits >> 32) * static_cast<std::uint64_t>(bound)) >> 32);
}

}  // namespace sandtable::sim
