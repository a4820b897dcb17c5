#include "studio/cli/console.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <condition_variable>
#include <cstdio>
#include <mutex>

#include "formats/base/platform.hpp"

namespace sandtable::cli {
namespace {

// The cursor is left at the start of the line, for whatever comes next to erase it.
void show_status(std::string_view status) {
  if (formats::errors_go_to_terminal())
    std::fputs(fmt::format("\033[K{}\r", status).c_str(), stderr);
}

void write_line(std::FILE* stream, std::string_view line) {
  show_status({});
  std::fwrite(line.data(), 1, line.size(), stream);
  std::fputc('\n', stream);
}

}  // namespace

void print(std::string_view line) { write_line(stdout, line); }

void tell(std::string_view line) {
  // A message may quote refused input, which must not reach a terminal as commands.
  std::string shown(line);
  std::ranges::replace_if(
      shown, [](unsigned char byte) { return byte < ' ' && byte != '\n'; }, '?');
  write_line(stderr, shown);
}

Progress::Progress(std::string command) {
  if (!formats::errors_go_to_terminal()) return;
  ticker_ = std::jthread([this, command = std::move(command)](const std::stop_token& stop) {
    std::mutex mutex;
    std::condition_variable_any stopped;
    std::unique_lock lock(mutex);
    for (int halves = 1;; ++halves) {
      stopped.wait_for(lock, stop, std::chrono::milliseconds(500), [] { return false; });
      if (stop.stop_requested()) return show_status({});
      const std::int32_t tick = tick_.load(std::memory_order_relaxed);
      show_status(fmt::format(
          "{}: {:.1f} s{}{}", command, halves / 2.0, tick > 0 ? fmt::format(", tick {}", tick) : "",
          total_ > 0 ? fmt::format(", {} of {}", done_.load(), total_.load()) : ""));
    }
  });
}

}  // namespace sandtable::cli
