#include "sim/math/hasher.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <bit>

#include "sim/math/random.hpp"

namespace sandtable::sim {

static_assert(std::endian::native == std::endian::little);

void Hasher::add_bytes(std::span<const std::byte> bytes) {
  value_ = random_bits(value_, XXH3_64bits(bytes.data(), bytes.size()));
}

}  // namespace sandtable::sim
