#pragma once

#include "project/validate/validate.hpp"
#include "studio/tools/session.hpp"
#include "studio/tools/worker.hpp"

namespace sandtable::studio {

// The validator's findings, brought up to date on another thread after each change.
class Findings {
 public:
  Findings(Session& session, Deliver deliver);

  [[nodiscard]] const std::vector<project::Finding>& all() const { return findings_; }
  // While it is, the findings are those of earlier content.
  [[nodiscard]] bool busy() const { return worker_.busy(); }
  // "2 errors, 1 warning" or "No problems".
  [[nodiscard]] std::string summary() const;

  Signal<> changed;

 private:
  void check(const Content& content);

  project::Validator validator_;  // only the worker uses it
  Worker worker_;
  std::vector<project::Finding> findings_;
  Subscription subscription_;
};

}  // namespace sandtable::studio
