#pragma once

#include <map>

#include "formats/records/content.hpp"
#include "formats/records/records.hpp"

// All that players read, and its translations.
namespace sandtable::formats {

struct PlayerText {
  RecordId record{};
  std::string field;   // "text", or for a list's column "teams.title"
  std::string source;  // as players see it, so an empty title gives the name; never empty
};
// In reading order: the game and its rules, then each mission, then each cutscene.
[[nodiscard]] std::vector<PlayerText> player_texts(const Content& content);
[[nodiscard]] std::vector<PlayerText> player_texts(const Content& content, const Record& record);

// Whether it is a column of a list. Rows have no identity, so these go by their source alone.
[[nodiscard]] inline bool is_in_list(const PlayerText& text) {
  return text.field.find('.') != std::string::npos;
}

enum class TextStatus : std::uint8_t { translated, stale, missing };

// One language's translations. It must not outlast the content.
class Translator {
 public:
  // Given a record, it knows only that one's, and is quicker to make.
  Translator(const Content& content, const Language& language, RecordId only = {});

  // Null if it is missing; it may be stale.
  [[nodiscard]] const Translation* find(const PlayerText& text) const;
  [[nodiscard]] TextStatus status(const PlayerText& text) const;

 private:
  std::multimap<RecordId, const Translation*> by_record_;
};

// The content with its texts and voices in that language. A text whose translation is missing or
// stale stays as it is written, and all do if `language` is empty or the project's own.
[[nodiscard]] Result<Content> in_language(const Content& content, std::string_view language);

[[nodiscard]] Settings settings_of(const Content& content);

// How long a subtitle needs to be read in comfort.
[[nodiscard]] sim::Ticks reading_time(std::string_view text);
// Its own duration, or long enough to read and to hear.
[[nodiscard]] sim::Ticks duration_of(const Content& content, const Line& line);
// Its own length, or until its last key, line or cue ends.
[[nodiscard]] sim::Ticks length_of(const Content& content, const Cutscene& cutscene);

}  // namespace sandtable::formats
