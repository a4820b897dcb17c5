#pragma once

#include <functional>
#include <memory>
#include <vector>

namespace sandtable::studio {

// Its listener is called for as long as this is kept.
using Subscription = std::shared_ptr<void>;

template <class... Args>
class Signal {
 public:
  using Listener = std::function<void(Args...)>;

  [[nodiscard]] Subscription listen(Listener listener) {
    auto kept = std::make_shared<Listener>(std::move(listener));
    std::erase_if(listeners_, [](const auto& known) { return known.expired(); });
    listeners_.push_back(kept);
    return kept;
  }

  // In order of subscription. A listener may subscribe or send again.
  void send(Args... args) const {
    for (const auto& known : std::vector(listeners_)) {
      if (const auto listener = known.lock()) (*listener)(args...);
    }
  }

 private:
  std::vector<std::weak_ptr<Listener>> listeners_;
};

}  // namespace sandtable::studio
