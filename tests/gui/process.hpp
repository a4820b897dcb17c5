#pragma once

#include <sys/types.h>

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace sandtable::tests {

using Words = std::vector<std::string>;
using Environment = std::map<std::string, std::string>;

// Polls until `condition` holds, and throws if it does not within a time that suits a loaded
// machine.
void wait_until(const std::string& what, const std::function<bool()>& condition);

// A child with pipes to its standard input and output. It never outlives this, nor the test.
class Process {
 public:
  explicit Process(const Words& command, const Environment& environment = {});
  ~Process();
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  [[nodiscard]] pid_t id() const { return id_; }
  void write_line(const std::string& line) const;
  // Nothing at the end of its output. Throws if it stays silent.
  [[nodiscard]] std::optional<std::string> read_line();
  // Its exit status, or 128 plus the signal that ended it.
  int wait();

 private:
  pid_t id_ = -1;
  int input_ = -1, output_ = -1;
  std::string unread_;
  std::optional<int> status_;
};

struct Finished {
  int status = 0;
  std::string output;
};
Finished run_program(const Words& command, const Environment& environment = {});

}  // namespace sandtable::tests
