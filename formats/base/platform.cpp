#include "formats/base/platform.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdlib>
#include <sstream>

namespace sandtable::formats {
namespace {

namespace fs = std::filesystem;

fs::path user_folder(const char* variable, const char* below_home) {
  const char *chosen = std::getenv(variable), *home = std::getenv("HOME");
  if (chosen != nullptr && *chosen == '/') return fs::path(chosen) / "sandtable";
  return fs::path(home != nullptr ? home : ".") / below_home / "sandtable";
}

std::string read_to_end(int descriptor) {
  std::string text;
  std::array<char, 4096> block{};
  for (ssize_t got = 0; (got = read(descriptor, block.data(), block.size())) != 0;) {
    if (got > 0) text.append(block.data(), got);
    if (got < 0 && errno != EINTR) break;
  }
  return text;
}

}  // namespace

fs::path program_folder() {
  std::error_code error;
  return fs::read_symlink("/proc/self/exe", error).parent_path();
}

fs::path data_folder() { return program_folder().parent_path() / "share" / "sandtable"; }
fs::path user_data_folder() { return user_folder("XDG_DATA_HOME", ".local/share"); }
fs::path user_settings_folder() { return user_folder("XDG_CONFIG_HOME", ".config"); }

bool sync_file(std::FILE* file) { return std::fflush(file) == 0 && fsync(fileno(file)) == 0; }

void sync_folder(const fs::path& folder) {
  const int descriptor = open(folder.c_str(), O_RDONLY | O_DIRECTORY);
  if (descriptor < 0) return;
  fsync(descriptor);
  close(descriptor);
}

bool is_writable(const fs::path& path) { return access(path.c_str(), W_OK) == 0; }
void survive_size_limit() { std::signal(SIGXFSZ, SIG_IGN); }

int thread_number() { return gettid(); }
void lower_thread_priority() { setpriority(PRIO_PROCESS, gettid(), 10); }

bool errors_go_to_terminal() { return isatty(STDERR_FILENO) != 0; }
void set_environment(const char* name, const char* value) { setenv(name, value, 1); }

std::optional<ProgramRun> run_program(std::vector<std::string> words, const fs::path& folder) {
  std::vector<char*> arguments(words.size() + 1);
  std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) return ProgramRun{};
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
  pid_t child = 0;
  const int error =
      posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  ProgramRun run{.output = read_to_end(ends[0])};
  close(ends[0]);
  if (error == ENOENT) return std::nullopt;
  int status = 0;
  run.succeeded = error == 0 && waitpid(child, &status, 0) == child && status == 0;
  return run;
}

std::optional<std::vector<fs::path>> libraries_of(const fs::path& binary) {
  const std::optional<ProgramRun> listed = run_program({"ldd", fs::absolute(binary).string()});
  if (!listed || !listed->succeeded) return std::nullopt;
  std::vector<fs::path> libraries;
  std::istringstream lines(listed->output);
  // "libz.so.1 => /lib/libz.so.1 (0x7f...)"; the loader and the kernel's own have no arrow.
  for (std::string line; std::getline(lines, line);) {
    const std::size_t arrow = line.find(" => "), address = line.rfind(" (0x");
    if (arrow == std::string::npos) continue;
    if (address == std::string::npos) return std::nullopt;
    libraries.emplace_back(line.substr(arrow + 4, address - arrow - 4));
  }
  return libraries;
}

}  // namespace sandtable::formats
