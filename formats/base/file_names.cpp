#include "formats/base/file_names.hpp"

#include <algorithm>

namespace sandtable::formats {

std::string file_name_for(std::string_view title) {
  constexpr std::size_t longest = 120;
  std::size_t end = std::min(title.size(), longest);
  while (end < std::min(title.size(), longest + 3) && (title[end] & 0xc0) == 0x80) ++end;
  std::string name(title.empty() ? "_" : title.substr(0, end));
  std::ranges::replace_if(
      name,
      [](char letter) {
        return static_cast<unsigned char>(letter) < ' ' ||
               std::string_view(R"(./\:*?"<>|)").find(letter) != std::string_view::npos;
      },
      '_');
  return name;
}

}  // namespace sandtable::formats
