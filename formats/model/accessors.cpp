#include "formats/model/accessors.hpp"

#include <tiny_gltf.h>

#include <cmath>
#include <cstring>
#include <limits>

#include "formats/model/model.hpp"
#include "formats/model/refusal.hpp"

namespace sandtable::formats {
namespace {

// Where elements lie in a buffer view.
struct Layout {
  int view = 0;
  std::size_t offset = 0, count = 0, width = 1;
  int component_type = 0;
  bool normalized = false;
};

template <class T>
std::vector<float> read_as(const tinygltf::Model& gltf, const Layout& layout) {
  if (layout.count == 0) return {};
  const ByteView view = read_view(gltf, layout.view);
  const std::size_t size = sizeof(T) * layout.width;
  const std::size_t stride = std::max(gltf.bufferViews[layout.view].byteStride, size);
  const ByteView bytes =
      slice(view, layout.offset, (layout.count - 1) * stride + size, "an accessor");
  std::vector<float> values(layout.count * layout.width);
  for (std::size_t index = 0; index < values.size(); ++index) {
    T stored;
    std::memcpy(&stored, &bytes[index / layout.width * stride + index % layout.width * sizeof(T)],
                sizeof(T));
    float value = static_cast<float>(stored);
    if (std::is_integral_v<T> && layout.normalized) {
      value = std::max(value / static_cast<float>(std::numeric_limits<T>::max()), -1.0F);
    }
    if (!std::isfinite(value)) refuse("its data holds a number that is not finite");
    values[index] = value;
  }
  return values;
}

// Floats hold every index below the vertex limit exactly.
std::vector<float> read(const tinygltf::Model& gltf, const Layout& layout) {
  if (layout.count > 3 * model_vertex_limit) {
    refuse("it has more than the limit of {} vertices or triangles", model_vertex_limit);
  }
  switch (layout.component_type) {
    case TINYGLTF_COMPONENT_TYPE_BYTE: return read_as<std::int8_t>(gltf, layout);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE: return read_as<std::uint8_t>(gltf, layout);
    case TINYGLTF_COMPONENT_TYPE_SHORT: return read_as<std::int16_t>(gltf, layout);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT: return read_as<std::uint16_t>(gltf, layout);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT: return read_as<std::uint32_t>(gltf, layout);
    case TINYGLTF_COMPONENT_TYPE_FLOAT: return read_as<float>(gltf, layout);
    default: refuse("an accessor has the unknown component type {}", layout.component_type);
  }
}

void apply_sparse(const tinygltf::Model& gltf, const tinygltf::Accessor& accessor,
                  Numbers& numbers) {
  const auto& sparse = accessor.sparse;
  const auto count = static_cast<std::size_t>(sparse.count);
  const std::vector<float> places =
      read(gltf, {sparse.indices.bufferView, static_cast<std::size_t>(sparse.indices.byteOffset),
                  count, 1, sparse.indices.componentType});
  const std::vector<float> values =
      read(gltf, {sparse.values.bufferView, static_cast<std::size_t>(sparse.values.byteOffset),
                  count, numbers.width, accessor.componentType, accessor.normalized});
  for (std::size_t index = 0; index < count; ++index) {
    if (places[index] < 0 || places[index] >= static_cast<float>(accessor.count)) {
      refuse("a sparse accessor changes element {} of {}", places[index], accessor.count);
    }
    std::copy_n(&values[index * numbers.width], numbers.width,
                &numbers.values[static_cast<std::size_t>(places[index]) * numbers.width]);
  }
}

}  // namespace

ByteView read_view(const tinygltf::Model& gltf, int view) {
  const tinygltf::BufferView& source = item(gltf.bufferViews, view, "buffer view");
  return slice(item(gltf.buffers, source.buffer, "buffer").data, source.byteOffset,
               source.byteLength, "a buffer view");
}

Numbers read_numbers(const tinygltf::Model& gltf, int accessor) {
  const tinygltf::Accessor& source = item(gltf.accessors, accessor, "accessor");
  Numbers numbers{.width = static_cast<std::size_t>(tinygltf::GetNumComponentsInType(source.type))};
  numbers.values = read(gltf, {source.bufferView, source.byteOffset, source.count, numbers.width,
                               source.componentType, source.normalized});
  if (source.sparse.isSparse) apply_sparse(gltf, source, numbers);
  return numbers;
}

}  // namespace sandtable::formats
