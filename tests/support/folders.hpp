#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

namespace sandtable::tests {

// A new empty folder, removed with all it holds on destruction.
class TempFolder {
 public:
  TempFolder();
  ~TempFolder();
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] std::filesystem::path operator/(const std::filesystem::path& name) const {
    return path_ / name;
  }

 private:
  std::filesystem::path path_;
};

[[nodiscard]] std::filesystem::path source_folder();

// A built program, such as "sandtable-player".
[[nodiscard]] std::filesystem::path program(std::string_view name);

// The public test files named by SANDTABLE_TEST_DATA. Tests skip when it is unset.
[[nodiscard]] std::optional<std::filesystem::path> public_data();

}  // namespace sandtable::tests
