#pragma once

#include "formats/mods/inheritance.hpp"

// A patch is a mod with only its differences, as a project, a text folder and a mod file hold it.
// It is content: what the mod adds, a copy of each inherited record that it changes or adds to, and
// Override records that say which parts of those copies count.
namespace sandtable::formats {

// Content that is not a mod's is its own stored form.
[[nodiscard]] Result<Content> stored_form(Content content);
// The inverse. It saves reading the base again to pass the one that was last used.
[[nodiscard]] Result<Content> working_form(Content stored,
                                           std::shared_ptr<const Content> known_base = nullptr);

// A part of a record that a patch has set. "added" and "hidden" stand for the whole of it.
struct Claim {
  RecordId record{};
  std::string part;
  auto operator<=>(const Claim&) const = default;
};
inline constexpr std::string_view added_part = "added", hidden_part = "hidden";

// What to do about a record that the patch changes and the content lacks.
enum class IfMissing : std::uint8_t { refuse, add };

// Changes `content` field by field and tile by tile. An added record replaces its namesake. If it
// fails, `content` is left half changed.
[[nodiscard]] Result<std::vector<Claim>> lay_over(Content& content, const Content& patch,
                                                  IfMissing if_missing);

}  // namespace sandtable::formats
