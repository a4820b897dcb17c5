#include "studio/tools/findings.hpp"

#include <algorithm>

namespace sandtable::studio {

Findings::Findings(Session& session, Deliver deliver)
    : worker_(std::move(deliver)),
      subscription_(session.changed.listen([this, &session](const News& news) {
        if (news.of_content()) check(session.content());
      })) {
  check(session.content());
}

void Findings::check(const Content& content) {
  worker_.run([this, content]() -> Task {
    return [this, found = std::make_shared<decltype(findings_)>(validator_(content))] {
      findings_ = std::move(*found);
      changed.send();
    };
  });
}

std::string Findings::summary() const {
  const std::size_t errors =
      std::ranges::count(findings_, project::Severity::error, &project::Finding::severity);
  const std::size_t warnings = findings_.size() - errors;
  if (errors == 0) return warnings == 0 ? "No problems" : counted(warnings, "warning");
  return counted(errors, "error") + (warnings == 0 ? "" : ", " + counted(warnings, "warning"));
}

}  // namespace sandtable::studio
