#include "formats/model/codecs.hpp"

#include <draco/compression/decode.h>
#include <meshoptimizer.h>

#include "formats/base/files.hpp"
#include "formats/model/refusal.hpp"

namespace sandtable::formats {
namespace {

// meshoptimizer asserts these rather than reporting them.
bool is_valid(const MeshoptView& view) {
  if (view.stride == 0 || view.count > import_size_limit / view.stride) return false;
  if (view.mode != "ATTRIBUTES") {
    const bool whole = view.mode == "INDICES" || (view.mode == "TRIANGLES" && view.count % 3 == 0);
    return whole && view.filter == "NONE" && (view.stride == 2 || view.stride == 4);
  }
  if (view.filter == "OCTAHEDRAL") return view.stride == 4 || view.stride == 8;
  if (view.filter == "QUATERNION") return view.stride == 8;
  return view.stride % 4 == 0 && view.stride <= 256;
}

}  // namespace

Bytes decode_meshopt(ByteView packed, const MeshoptView& view) {
  if (!is_valid(view)) refuse("its meshopt data has an impossible mode, size or filter");
  auto decode = meshopt_decodeVertexBuffer;
  if (view.mode == "TRIANGLES") decode = meshopt_decodeIndexBuffer;
  if (view.mode == "INDICES") decode = meshopt_decodeIndexSequence;
  Bytes plain(view.count * view.stride);
  if (decode(plain.data(), view.count, view.stride, packed.data(), packed.size()) != 0) {
    refuse("its meshopt data is damaged");
  }
  if (view.filter == "OCTAHEDRAL") meshopt_decodeFilterOct(plain.data(), view.count, view.stride);
  if (view.filter == "QUATERNION") meshopt_decodeFilterQuat(plain.data(), view.count, view.stride);
  if (view.filter == "EXPONENTIAL") meshopt_decodeFilterExp(plain.data(), view.count, view.stride);
  return plain;
}

DracoMesh::DracoMesh(ByteView packed) {
  draco::DecoderBuffer buffer;
  const std::string_view text = as_text(packed);
  buffer.Init(text.data(), text.size());
  auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
  if (!decoded.ok()) refuse("its Draco data is damaged ({})", decoded.status().error_msg());
  mesh_ = std::move(decoded).value();
}

DracoMesh::~DracoMesh() = default;

std::size_t DracoMesh::vertex_count() const { return mesh_->num_points(); }

std::vector<std::uint32_t> DracoMesh::indices() const {
  std::vector<std::uint32_t> indices;
  for (draco::FaceIndex face(0); face < mesh_->num_faces(); ++face) {
    for (const draco::PointIndex& point : mesh_->face(face)) indices.push_back(point.value());
  }
  return indices;
}

std::vector<float> DracoMesh::attribute(std::uint32_t id, bool normalized) const {
  const draco::PointAttribute* source = mesh_->GetAttributeByUniqueId(id);
  if (source == nullptr) refuse("its Draco data lacks attribute {}", id);
  const std::size_t width = source->num_components();
  std::vector<float> values(vertex_count() * width);
  for (draco::PointIndex point(0); point < mesh_->num_points(); ++point) {
    source->ConvertValue(source->mapped_index(point), &values[point.value() * width]);
  }
  if (normalized && !source->normalized()) {
    const draco::DataType type = source->data_type();
    const float full = type == draco::DT_UINT8    ? 255
                       : type == draco::DT_UINT16 ? 65535
                       : type == draco::DT_INT8   ? 127
                       : type == draco::DT_INT16  ? 32767
                                                  : 1;
    for (float& value : values) value /= full;
  }
  return values;
}

}  // namespace sandtable::formats
