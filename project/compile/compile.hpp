#pragma once

#include "formats/pack/pack.hpp"

namespace sandtable::project {

// The game as players get it, without the models that nothing uses. It shares its records and
// terrain with `content`, and does not validate: only `sandtable build` refuses findings.
[[nodiscard]] formats::Pack compile(const formats::Content& content);

// What `build` writes: a pack, or for a mod only its differences.
[[nodiscard]] Result<Bytes> build_file(const formats::Content& content);

}  // namespace sandtable::project
