#pragma once

#include <cstdint>
#include <vector>

#include "formats/base/bytes.hpp"

namespace tinygltf {
class Model;
}

// Bounds-checked reading of a glTF's binary data. Private to this folder: each throws.
namespace sandtable::formats {

struct Numbers {
  std::size_t width = 1;  // numbers in one element
  std::vector<float> values;
};

[[nodiscard]] ByteView read_view(const tinygltf::Model& gltf, int view);
[[nodiscard]] Numbers read_numbers(const tinygltf::Model& gltf, int accessor);

}  // namespace sandtable::formats
