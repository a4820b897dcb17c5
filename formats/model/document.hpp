#pragma once

#include <filesystem>

#include "formats/base/bytes.hpp"

// The work on a glTF's JSON that tinygltf does not do. Private to this folder: both throw.
namespace sandtable::formats {

// Makes one plain GLB from a .gltf or .glb whose side files are in `folder`.
[[nodiscard]] Bytes gather_glb(ByteView file, const std::filesystem::path& folder);

// Refuses what tinygltf would follow without looking: deep nesting and stray indices.
void check_for_tinygltf(ByteView glb);

}  // namespace sandtable::formats
