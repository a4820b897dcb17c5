#pragma once

#include <functional>

#include "formats/image/image.hpp"
#include "formats/records/content.hpp"
#include "runtime/cinema/screening.hpp"
#include "runtime/render/offscreen.hpp"

// Pictures of a cutscene, made with no window.
namespace sandtable::runtime {

// Hands `take` the picture at each of `times` in turn, and stops at the first failure.
[[nodiscard]] Result<> shoot(Screening screening, const std::vector<double>& times,
                             const ShotOptions& options,
                             const std::function<Result<>(const formats::Image&)>& take);

// Twelve small pictures, evenly spread through the cutscene, each with its time.
[[nodiscard]] Result<formats::Image> contact_sheet(const Screening& screening, ShotOptions options);

// A small, titled picture of each map that a mission is played on, or from the middle of each
// briefing. The tiles take their shape from `options`.
[[nodiscard]] Result<formats::Image> sheet_of_maps(const formats::Content& content,
                                                   const formats::Setup& setup,
                                                   ShotOptions options);
[[nodiscard]] Result<formats::Image> sheet_of_briefings(const formats::Content& content,
                                                        const formats::Setup& setup,
                                                        ShotOptions options);

}  // namespace sandtable::runtime
