#pragma once

#include <memory>
#include <string_view>

#include "formats/base/bytes.hpp"

namespace draco {
class Mesh;
}

// The two kinds of compressed geometry. Private to this folder: they throw on damaged data.
namespace sandtable::formats {

struct MeshoptView {
  std::size_t count = 0, stride = 0;
  std::string_view mode, filter;  // as EXT_meshopt_compression spells them
};

[[nodiscard]] Bytes decode_meshopt(ByteView packed, const MeshoptView& view);

class DracoMesh {
 public:
  explicit DracoMesh(ByteView packed);
  ~DracoMesh();

  [[nodiscard]] std::size_t vertex_count() const;
  [[nodiscard]] std::vector<std::uint32_t> indices() const;
  // Whole numbers that stand for fractions are `normalized` into them.
  [[nodiscard]] std::vector<float> attribute(std::uint32_t id, bool normalized) const;

 private:
  std::unique_ptr<draco::Mesh> mesh_;
};

}  // namespace sandtable::formats
