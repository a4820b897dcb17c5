#pragma once

#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>
#include <thread>

namespace sandtable::studio {

using Task = std::function<void()>;
// Runs a task on the main thread, later. It may be called from any thread.
using Deliver = std::function<void(Task)>;
// Runs off the main thread on values that it owns, and returns what to do with its result there.
using Job = std::function<Task()>;

// One thread for work of which only the newest matters. Use it from the main thread.
class Worker {
 public:
  explicit Worker(Deliver deliver);
  // Waits for a job that has begun.
  ~Worker();
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;

  // Drops the result of every earlier job.
  void run(Job job);
  void cancel();
  // Until the newest job's result has been delivered.
  [[nodiscard]] bool busy() const { return ticket_ != nullptr; }

 private:
  void work(const std::stop_token& stop);

  Deliver deliver_;
  std::shared_ptr<int> ticket_;  // a result is delivered only while its ticket lives
  std::mutex mutex_;
  std::condition_variable_any wake_;
  Task waiting_;
  std::jthread thread_;
};

}  // namespace sandtable::studio
