#pragma once

#include "studio/panels/panel.hpp"

namespace sandtable::studio {

// Imports a model again whenever its source file changes, as one step of history.
class SourceWatcher {
 public:
  explicit SourceWatcher(Studio& studio);

 private:
  void check_soon();
  void watch_sources();
  void import_next();

  Studio& studio_;
  wxTimer timer_;
  std::map<std::filesystem::path, std::shared_ptr<void>> monitors_;
  std::set<RecordId> refused_;  // not tried again until a source changes
  Worker worker_;
  Subscription subscription_;
};

}  // namespace sandtable::studio
