#pragma once

#include <string_view>

#include "runtime/render/camera.hpp"

// A cutscene as a function of its time in seconds. Nothing here keeps state, so seeking is exact.
namespace sandtable::runtime {

using formats::Screenplay;

// Only the eye, the target and the field of view pass between these two.
[[nodiscard]] Camera camera_of(const Screenplay::Camera& key);
[[nodiscard]] Screenplay::Camera key_of(const Camera& camera);

// The eye and the target each follow a curve through the keys between two cuts. Empty with no keys.
[[nodiscard]] std::optional<Screenplay::Camera> camera_at(const Screenplay& play, double seconds);

[[nodiscard]] Staging staging_at(const Screenplay& play, double seconds);

// The colour that is laid over the picture.
[[nodiscard]] Rgba fade_at(const Screenplay& play, double seconds);

// The line that is being spoken; of two, the later. Null if there is none.
[[nodiscard]] const Screenplay::Speech* line_at(const Screenplay& play, double seconds);
// As much of it as has been typed, in whole characters.
[[nodiscard]] std::string_view typed_text(const Screenplay::Speech& line, double seconds);
// Empty for a caption.
[[nodiscard]] std::string_view speaker_of(const Screenplay& play, const Screenplay::Speech& line);

// The lines as a SubRip file.
[[nodiscard]] std::string subrip_of(const Screenplay& play);

}  // namespace sandtable::runtime
