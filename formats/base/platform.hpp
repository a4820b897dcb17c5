#pragma once

#include <cstdio>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

// All that is asked of the operating system beyond standard C++. A port replaces platform.cpp.
namespace sandtable::formats {

// Where the running program lies, with links followed.
[[nodiscard]] std::filesystem::path program_folder();
// What is installed with it. It is found from there, so that the tree can be moved.
[[nodiscard]] std::filesystem::path data_folder();
// Sandtable's own folders among the user's. They may not exist yet.
[[nodiscard]] std::filesystem::path user_data_folder();
[[nodiscard]] std::filesystem::path user_settings_folder();

// These two return once what has been written, or renamed, would outlast a power cut.
[[nodiscard]] bool sync_file(std::FILE* file);
void sync_folder(const std::filesystem::path& folder);
[[nodiscard]] bool is_writable(const std::filesystem::path& path);
// A write past the file size limit then fails, as one on a full disk does, and kills nothing.
void survive_size_limit();

// No other thread of any running program has it.
[[nodiscard]] int thread_number();
void lower_thread_priority();

[[nodiscard]] bool errors_go_to_terminal();
void set_environment(const char* name, const char* value);

struct ProgramRun {
  bool succeeded = false;
  std::string output;  // its stdout
};
// Runs `words[0]` from the PATH, in `folder` and with no shell. Empty if there is no such program.
[[nodiscard]] std::optional<ProgramRun> run_program(std::vector<std::string> words,
                                                    const std::filesystem::path& folder = ".");

// The shared libraries that a program or library loads, directly or not, each by the name that it
// is asked for. Empty if any cannot be found.
[[nodiscard]] std::optional<std::vector<std::filesystem::path>> libraries_of(
    const std::filesystem::path& binary);

}  // namespace sandtable::formats
