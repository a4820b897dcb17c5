#pragma once

#include "formats/image/image.hpp"
#include "formats/records/record.hpp"
#include "studio/panels/kit/wx.hpp"

namespace sandtable::studio {

// A line drawing `size` logical pixels square, sharp at `scale`. The name must be in icons.cpp.
[[nodiscard]] const wxBitmap& icon(std::string_view name, const wxColour& colour, int size,
                                   double scale);

[[nodiscard]] std::string_view icon_of(formats::Kind kind);

[[nodiscard]] wxBitmap to_bitmap(const formats::Image& image);

}  // namespace sandtable::studio
