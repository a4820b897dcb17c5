#include "studio/tools/worker.hpp"

#include <utility>

#include "formats/base/platform.hpp"

namespace sandtable::studio {

Worker::Worker(Deliver deliver)
    : deliver_(std::move(deliver)), thread_([this](const std::stop_token& stop) { work(stop); }) {}

Worker::~Worker() { cancel(); }

void Worker::run(Job job) {
  ticket_ = std::make_shared<int>();
  const std::scoped_lock lock(mutex_);
  waiting_ = [this, job = std::move(job), ticket = std::weak_ptr(ticket_)] {
    deliver_([this, ticket, finish = job()] {
      if (ticket.expired()) return;
      ticket_.reset();
      finish();
    });
  };
  wake_.notify_one();
}

void Worker::cancel() {
  ticket_.reset();
  const std::scoped_lock lock(mutex_);
  waiting_ = nullptr;
}

void Worker::work(const std::stop_token& stop) {
  formats::lower_thread_priority();  // the window comes first
  std::unique_lock lock(mutex_);
  while (wake_.wait(lock, stop, [this] { return waiting_ != nullptr; })) {
    const Task task = std::exchange(waiting_, nullptr);
    lock.unlock();
    task();
    lock.lock();
  }
}

}  // namespace sandtable::studio
