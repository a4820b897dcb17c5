#pragma once

#include <functional>
#include <string>

#include "formats/records/content.hpp"

namespace sandtable::project {

using formats::Content;
using formats::Kind;
using formats::Record;
using formats::RecordId;

// One step of history. `change` works on a copy of the content, which is dropped if it fails, so
// the operations in this folder may stop half-way. It names records by id and owns what it
// captures, so it can be kept, and applied later or again.
struct Edit {
  std::string label;  // "Move 3 units"
  std::function<Result<>(Content&)> change;
};

// For long jobs: work on a copy of the content on another thread, then apply this. It carries the
// records and tiles that differ over to whatever the content is by then.
[[nodiscard]] Edit prepared_edit(std::string label, Content before, Content after);

// Drops the value of an operation's result: `return done(add_record(content, tank));`
template <class T>
[[nodiscard]] Result<> done(const Result<T>& result) {
  if (!result) return failure(result);
  return {};
}

}  // namespace sandtable::project
