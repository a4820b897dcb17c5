#include "studio/tools/findings.hpp"

#include <algorithm>

#include "studio/tools/speech.hpp"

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
  const std::string grave = tr(errors == 1 ? "{} error" : "{} errors", errors);
  const std::string mild = tr(warnings == 1 ? "{} warning" : "{} warnings", warnings);
  if (errors == 0) return warnings == 0 ? tr("No problems") : mild;
  return grave + (warnings == 0 ? "" : ", " + mild);
}

}  // namespace sandtable::studio
