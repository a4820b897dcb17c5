#pragma once

#include <cstdint>
#include <span>
#include <type_traits>
#include <vector>

namespace sandtable::sim {

// Hashes values by their bytes, which are the same on every little-endian machine.
class Hasher {
 public:
  template <class... Values>
  void add(const Values&... values) {
    (add_one(values), ...);
  }

  [[nodiscard]] std::uint64_t value() const { return value_; }

 private:
  template <class Value>
  void add_one(const Value& value) {
    static_assert(std::has_unique_object_representations_v<Value>);
    add_bytes(std::as_bytes(std::span(&value, 1)));
  }
  template <class Value>
  void add_one(const std::vector<Value>& values) {
    static_assert(std::has_unique_object_representations_v<Value>);
    add_bytes(std::as_bytes(std::span(values)));
  }
  void add_bytes(std::span<const std::byte> bytes);

  std::uint64_t value_ = 0;
};

}  // namespace sandtable::sim
