#include <fontconfig/fontconfig.h>

#include <algorithm>

#include "formats/records/value_text.hpp"
#include "formats/story/texts.hpp"
#include "project/validate/checks.hpp"

namespace sandtable::project::checks {
namespace {

using formats::PlayerText;
using formats::TextStatus;

// The game draws the basic plane only, from whichever installed fonts have each character.
bool can_draw(FcChar32 character) {
  static const std::unique_ptr<FcCharSet, decltype(&FcCharSetDestroy)> covered = [] {
    const std::unique_ptr<FcPattern, decltype(&FcPatternDestroy)> any(FcPatternCreate(),
                                                                      FcPatternDestroy);
    FcCharSet* all = nullptr;
    FcResult result{};
    FcFontSetDestroy(FcFontSort(nullptr, any.get(), FcTrue, &all, &result));
    return std::unique_ptr<FcCharSet, decltype(&FcCharSetDestroy)>(all, FcCharSetDestroy);
  }();
  return character <= 0xffff && covered && FcCharSetHasChar(covered.get(), character) == FcTrue;
}

void check_glyphs(Report& report, RecordId record, std::string_view field, std::string_view text) {
  constexpr FcChar32 last_latin = 0xff;
  while (!text.empty()) {
    FcChar32 character = static_cast<unsigned char>(text.front());
    const int bytes = character < 0x80 ? 1
                                       : FcUtf8ToUcs4(reinterpret_cast<const FcChar8*>(text.data()),
                                                      &character, static_cast<int>(text.size()));
    if (character > last_latin && !can_draw(character)) {
      return report.add(rule::missing_glyph, *report.content().find(record),
                        fmt::format("{}: the game has no font for '{}' (U+{:04X})", field,
                                    text.substr(0, bytes), character));
    }
    text.remove_prefix(std::max(bytes, 1));
  }
}

void check_language(Report& report, const formats::Language& language,
                    const std::vector<PlayerText>& texts) {
  const Content& content = report.content();
  const formats::Translator words(content, language);
  std::vector<const PlayerText*> missing;
  for (const PlayerText& text : texts) {
    const TextStatus status = words.status(text);
    if (status == TextStatus::missing) {
      missing.push_back(&text);
    } else if (const formats::Translation* translation = words.find(text);
               status == TextStatus::stale) {
      report.add(rule::stale, *translation,
                 fmt::format("{}: it has changed since it was translated", text.field));
    } else {
      check_glyphs(report, translation->id, text.field, translation->text);
    }
  }
  if (missing.empty()) return;
  report.add(rule::untranslated, language,
             fmt::format("it lacks {} of {} texts, the first being the {} of {}", missing.size(),
                         texts.size(), missing.front()->field,
                         full_title(content, *content.find(missing.front()->record))));
}

}  // namespace

void check_texts(Report& report) {
  const std::vector<PlayerText> texts = player_texts(report.content());
  for (const PlayerText& text : texts) check_glyphs(report, text.record, text.field, text.source);
  const std::string own = settings_of(report.content()).language;
  for (const auto* language : report.content().all<formats::Language>()) {
    if (language->name != own) check_language(report, *language, texts);
  }
}

}  // namespace sandtable::project::checks
