#include "project/edits/translations.hpp"

#include <algorithm>

#include "formats/base/files.hpp"
#include "formats/po/po.hpp"
#include "formats/records/value_text.hpp"
#include "project/edits/identity.hpp"

namespace sandtable::project {
namespace {

using formats::Language;
using formats::PlayerText;
using formats::TextStatus;
using formats::Translation;
using formats::Translator;

std::string context_of(const PlayerText& text) {
  return formats::id_text(text.record) + ' ' + text.field;
}

// `old` is the translation that it replaces, if any.
Result<> store(Content& content, RecordId language, const Translation* old, const PlayerText& text,
               std::string_view words) {
  const auto made = std::make_shared<Translation>(old != nullptr ? *old : Translation{});
  made->owner = language;
  made->of = text.record;
  made->field = text.field;
  made->source = text.source;
  made->text = words;
  if (old == nullptr) made->id = new_id(content, *made);
  return content.put(made);
}

std::string note_for(const Content& content, const PlayerText& text) {
  const Record& record = *content.find(text.record);
  std::string note = fmt::format("{}: {}", full_title(content, record), text.field);
  const auto* line = as<formats::Line>(&record);
  const Record* speaker = line != nullptr ? content.find(line->speaker) : nullptr;
  return speaker != nullptr ? fmt::format("{}, said by {}", note, speaker->name) : note;
}

// The texts that a PO file's entries are for.
class TextIndex {
 public:
  explicit TextIndex(const Content& content) : texts_(formats::player_texts(content)) {
    for (const PlayerText& text : texts_) {
      by_context_.emplace(context_of(text), &text);
      by_source_.emplace(text.source, &text);
    }
  }

  // An entry without a context, as from a file made by hand, is for every text that reads so.
  [[nodiscard]] std::vector<const PlayerText*> texts_for(const formats::PoEntry& entry) const {
    const auto [first, end] = entry.context.empty() ? by_source_.equal_range(entry.source)
                                                    : by_context_.equal_range(entry.context);
    std::vector<const PlayerText*> found;
    for (auto at = first; at != end; ++at) {
      if (!is_in_list(*at->second) || at->second->source == entry.source)
        found.push_back(at->second);
    }
    return found;
  }

 private:
  std::vector<PlayerText> texts_;
  std::multimap<std::string, const PlayerText*> by_context_, by_source_;
};

struct Arrival {
  const formats::PoEntry* entry = nullptr;
  bool fresh = false;
};

}  // namespace

Result<RecordId> language_named(Content& content, std::string_view code) {
  if (const Record* language = content.named(Kind::language, code)) return language->id;
  Language language;
  language.name = code;
  return add_record(content, language);
}

Result<> translate(Content& content, RecordId language, const PlayerText& text,
                   std::string_view translation) {
  const auto record = copy_of<Language>(content, language);
  if (!record) return failure(record);
  if (const auto known = existing(content, text.record); !known) return failure(known);
  const Translation* old = Translator(content, *record, text.record).find(text);
  if (!translation.empty()) return store(content, language, old, text, translation);
  if (old != nullptr) content.erase(old->id);
  return {};
}

Result<> export_po(const Content& content, RecordId language, const std::filesystem::path& file) {
  const auto into = language == RecordId::none ? Language{} : copy_of<Language>(content, language);
  if (!into) return failure(into);
  const Translator words(content, *into);
  formats::Catalogue catalogue{formats::settings_of(content).title, into->name};
  for (const PlayerText& text : formats::player_texts(content)) {
    const Translation* known = words.find(text);
    const bool stale = words.status(text) == TextStatus::stale;
    catalogue.entries.push_back({.context = context_of(text),
                                 .source = text.source,
                                 .text = known != nullptr ? known->text : "",
                                 .note = note_for(content, text),
                                 .fuzzy = stale,
                                 .old_source = stale && known != nullptr ? known->source : ""});
  }
  const auto bytes = encode_po(catalogue);
  if (!bytes) return failure(file.string(), bytes);
  return formats::write_file(file, *bytes);
}

Result<PoReport> import_po(Content& content, const std::filesystem::path& file,
                           std::string_view code) {
  const auto bytes = formats::read_file(file);
  if (!bytes) return failure(bytes);
  const auto catalogue = formats::decode_po(*bytes);
  if (!catalogue) return failure(file.string(), catalogue);
  if (catalogue->entries.empty()) return fail("{}: it has no entries", file.string());
  if (code.empty()) code = formats::trimmed(catalogue->language);
  if (code.empty())
    return fail("{}: its header names no language, so one must be given", file.string());
  const auto language = language_named(content, code);
  if (!language) return failure(language);

  const Content before = content;
  const TextIndex index(before);
  PoReport report{*language};
  std::map<const PlayerText*, Arrival> arrivals;
  for (const formats::PoEntry& entry : catalogue->entries) {
    if (entry.text.empty()) continue;
    const std::vector<const PlayerText*> texts = index.texts_for(entry);
    if (texts.empty()) ++report.unknown;
    for (const PlayerText* text : texts) {
      Arrival& arrival = arrivals[text];
      if (!arrival.fresh) arrival = {&entry, !entry.fuzzy && entry.source == text->source};
    }
  }
  const Translator words(before, *before.find<Language>(*language));
  for (const auto& [text, arrival] : arrivals) {
    ++(arrival.fresh ? report.translated : report.stale);
    // A doubtful translation never replaces a good one.
    if (!arrival.fresh && (is_in_list(*text) || words.status(*text) == TextStatus::translated))
      continue;
    PlayerText made_from = *text;
    made_from.source = arrival.entry->fuzzy ? arrival.entry->old_source : arrival.entry->source;
    if (!arrival.fresh && made_from.source == text->source) made_from.source.clear();
    const auto stored =
        store(content, *language, words.find(*text), made_from, arrival.entry->text);
    if (!stored) return failure(file.string(), stored);
  }
  return report;
}

}  // namespace sandtable::project
