#pragma once

#include "formats/model/model.hpp"

namespace tinygltf {
class Model;
struct Primitive;
}  // namespace tinygltf

namespace sandtable::formats {

// Points and lines give nothing. A primitive with no material gets the one after the file's last.
// Private to this folder: it throws.
[[nodiscard]] std::optional<Primitive> read_primitive(const tinygltf::Model& gltf,
                                                      const tinygltf::Primitive& source);

}  // namespace sandtable::formats
