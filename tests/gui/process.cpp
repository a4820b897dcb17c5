#include "tests/gui/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <stdexcept>
#include <thread>

namespace sandtable::tests {
namespace {

const std::chrono::milliseconds patience = [] {
  const char* seconds = std::getenv("SANDTABLE_PATIENCE");
  return std::chrono::seconds(seconds ? std::stoi(seconds) : 90);
}();

}  // namespace

void wait_until(const std::string& what, const std::function<bool()>& condition) {
  const auto deadline = std::chrono::steady_clock::now() + patience;
  for (int pause = 5; !condition(); pause = std::min(pause * 2, 100)) {
    if (std::chrono::steady_clock::now() > deadline)
      throw std::runtime_error("gave up waiting for " + what);
    std::this_thread::sleep_for(std::chrono::milliseconds(pause));
  }
}

Process::Process(const Words& command, const Environment& environment) {
  std::signal(SIGPIPE, SIG_IGN);  // a child that has died is noticed by its silence
  std::array<int, 2> to{}, from{};
  if (pipe2(to.data(), O_CLOEXEC) == 0 && pipe2(from.data(), O_CLOEXEC) == 0) id_ = fork();
  if (id_ < 0) throw std::runtime_error("cannot start " + command.front());
  if (id_ == 0) {
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    dup2(to[0], STDIN_FILENO);
    dup2(from[1], STDOUT_FILENO);
    for (const auto& [name, value] : environment) setenv(name.c_str(), value.c_str(), 1);
    std::vector<char*> words;
    words.reserve(command.size() + 1);
    for (const std::string& word : command) words.push_back(const_cast<char*>(word.c_str()));
    words.push_back(nullptr);
    execvp(words.front(), words.data());
    _exit(127);
  }
  close(to[0]);
  close(from[1]);
  input_ = to[1];
  output_ = from[0];
}

Process::~Process() {
  if (!status_) {
    kill(id_, SIGTERM);
    waitpid(id_, nullptr, 0);
  }
  close(input_);
  close(output_);
}

void Process::write_line(const std::string& line) const {
  const std::string text = line + "\n";
  if (write(input_, text.data(), text.size()) < 0)
    throw std::runtime_error("the program has ended");
}

std::optional<std::string> Process::read_line() {
  while (unread_.find('\n') == std::string::npos) {
    pollfd waiting{output_, POLLIN, 0};
    if (poll(&waiting, 1, static_cast<int>(patience.count())) == 0) {
      throw std::runtime_error("the program has stalled");
    }
    std::array<char, 16'384> buffer{};
    const ssize_t count = read(output_, buffer.data(), buffer.size());
    if (count <= 0) return std::nullopt;
    unread_.append(buffer.data(), count);
  }
  std::string line = unread_.substr(0, unread_.find('\n'));
  unread_.erase(0, line.size() + 1);
  return line;
}

int Process::wait() {
  wait_until("a program to end", [this] {
    int status = 0;
    if (!status_ && waitpid(id_, &status, WNOHANG) == id_) {
      status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    }
    return status_.has_value();
  });
  return *status_;
}

Finished run_program(const Words& command, const Environment& environment) {
  Process process(command, environment);
  std::string output;
  while (const auto line = process.read_line()) output += *line + "\n";
  return {process.wait(), output};
}

}  // namespace sandtable::tests
