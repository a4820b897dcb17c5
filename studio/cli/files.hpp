#pragma once

#include <filesystem>

#include "formats/records/content.hpp"
#include "project/store/project.hpp"

// What commands read, and what they may replace.
namespace sandtable::cli {

// A project or a text folder.
[[nodiscard]] Result<formats::Content> read_project(const std::filesystem::path& path);
[[nodiscard]] Result<project::Project> open_project(const std::filesystem::path& path);

// A file or pipe; "-" is stdin.
[[nodiscard]] Result<std::string> read_script(const std::string& path);
[[nodiscard]] std::string script_title(const std::string& path);

enum class Output : std::uint8_t { pack, mod, replay, picture, text_folder, game, other };

// Refuses to replace anything but an earlier output of the same kind, unless `force` is set.
// Commands ask before they start any long work.
[[nodiscard]] Result<> check_output(const std::filesystem::path& path, Output kind, bool force);
[[nodiscard]] Result<> write_output(const std::filesystem::path& path, Output kind, ByteView bytes,
                                    bool force);

}  // namespace sandtable::cli
