#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "formats/base/bytes.hpp"
#include "formats/base/result.hpp"

namespace sandtable::formats {

// Gathers a .gltf or .glb and its side files into one uncompressed GLB that is known to load.
// Side files must lie in or below the file's own folder. Errors name the file.
[[nodiscard]] Result<Bytes> import_model(const std::filesystem::path& file);

struct ModelSummary {
  std::size_t triangles = 0;
  std::vector<std::string> clips, nodes, materials;  // by name
  // Clockwise degrees that bring the gun of a model with a turret round to +z; otherwise zero.
  int suggested_turn = 0;
};

[[nodiscard]] Result<ModelSummary> summarise_model(ByteView glb);

}  // namespace sandtable::formats
