#pragma once

#include "formats/records/content.hpp"
#include "runtime/render/offscreen.hpp"
#include "studio/cli/commands.hpp"

namespace sandtable::cli {

// `render --cutscene`: one frame at a time, or else a folder of all that the cutscene gives.
[[nodiscard]] Result<Reply> film(const formats::Content& content, const MatchOptions& match,
                                 const RenderOptions& options, const runtime::ShotOptions& shot);

}  // namespace sandtable::cli
