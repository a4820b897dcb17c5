#include "tests/support/folders.hpp"

#include <cerrno>
#include <cstdlib>
#include <string>
#include <system_error>

namespace sandtable::tests {

TempFolder::TempFolder() {
  std::string pattern = std::filesystem::temp_directory_path() / "sandtable-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) throw std::system_error(errno, std::generic_category());
  path_ = pattern;
}

TempFolder::~TempFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path source_folder() { return SOURCE_FOLDER; }

std::filesystem::path program(std::string_view name) {
  return std::filesystem::path(PROGRAM_FOLDER) / name;
}

std::optional<std::filesystem::path> public_data() {
  const char* folder = std::getenv("SANDTABLE_TEST_DATA");
  if (folder == nullptr || *folder == '\0') return std::nullopt;
  return folder;
}

}  // namespace sandtable::tests
