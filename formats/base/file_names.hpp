#pragma once

#include <string>
#include <string_view>

namespace sandtable::formats {

// An author's title or name as one file's name, which leads nowhere else on any system.
[[nodiscard]] std::string file_name_for(std::string_view title);

}  // namespace sandtable::formats
