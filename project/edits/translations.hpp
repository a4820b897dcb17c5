#pragma once

#include <filesystem>

#include "formats/story/texts.hpp"
#include "project/edits/records.hpp"

namespace sandtable::project {

// The language with this code, which is added if need be.
[[nodiscard]] Result<RecordId> language_named(Content& content, std::string_view code);

// Sets the translation of a text as it reads now, so a stale one becomes fresh. Empty removes it.
[[nodiscard]] Result<> translate(Content& content, RecordId language,
                                 const formats::PlayerText& text, std::string_view translation);

// A gettext PO file of every text, with stale translations marked fuzzy. With no language, it is
// a template.
[[nodiscard]] Result<> export_po(const Content& content, RecordId language,
                                 const std::filesystem::path& file);

struct PoReport {
  RecordId language{};
  std::size_t translated = 0, stale = 0;
  std::size_t unknown = 0;  // entries for texts that the project does not have
};
// An empty `code` takes the language from the file's header. Empty entries change nothing.
[[nodiscard]] Result<PoReport> import_po(Content& content, const std::filesystem::path& file,
                                         std::string_view code = {});

}  // namespace sandtable::project
