#include "formats/story/texts.hpp"

#include <algorithm>

#include "formats/records/nodes.hpp"
#include "formats/records/value_text.hpp"
#include "sim/scenario/node_rules.hpp"

namespace sandtable::formats {
namespace {

bool has_texts(const std::vector<Field>& fields) {
  return std::ranges::any_of(
      fields, [](const Field& field) { return field.translated || has_texts(field.columns); });
}

std::string shown_for_empty(const Content& content, const Record& record, const Field& field) {
  const auto* node = as<GraphNode>(&record);
  if (node != nullptr && role_of(node->type) == sim::NodeRole::objective)
    return objective_text(content, *node);
  const bool titled =
      field.name == "title" && describe(record.kind).needs_name && record.kind != Kind::settings;
  return titled ? record.name : "";
}

// Calls `visit` with each text and the value that holds it, and `store` with each field after that.
template <class Visit, class Store>
void visit_texts(const Content& content, const Record& record, const Visit& visit,
                 const Store& store) {
  for (const FieldUse& use : variant_of(record).uses) {
    const Field& field = describe(record.kind).fields[use.field];
    if (!field.translated && !has_texts(field.columns)) continue;
    Value value = get(record, field);
    if (field.translated) {
      const std::string source =
          value.text().empty() ? shown_for_empty(content, record, field) : value.text();
      if (!source.empty()) visit({record.id, std::string(field.name), source}, value);
    }
    for (std::size_t column = 0; column < field.columns.size(); ++column) {
      if (!field.columns[column].translated) continue;
      for (Value& row : value.items()) {
        Value& cell = row.items()[column];
        if (cell.text().empty()) continue;
        visit(
            {record.id, fmt::format("{}.{}", field.name, field.columns[column].name), cell.text()},
            cell);
      }
    }
    store(field, value);
  }
}

void add_texts(const Content& content, const Record& record, std::vector<PlayerText>& texts) {
  const std::ptrdiff_t first = std::ssize(texts);
  const auto add = [&](const PlayerText& text, const Value&) {
    const auto is_same = [&](const PlayerText& other) {
      return other.field == text.field && other.source == text.source;
    };
    if (std::none_of(texts.begin() + first, texts.end(), is_same)) texts.push_back(text);
  };
  visit_texts(content, record, add, [](const Field&, const Value&) {});
}

void add_all_texts(const Content& content, std::optional<Kind> owner_kind, RecordId owner,
                   std::vector<PlayerText>& texts) {
  for (const KindInfo& kind : all_kinds()) {
    if (kind.owner != owner_kind || !has_texts(kind.fields)) continue;
    for (const Record* record : kind.kind == Kind::placement ? content.all(kind.kind, owner)
                                                             : content.listed(kind.kind, owner)) {
      add_texts(content, *record, texts);
      if (!owner_kind) add_all_texts(content, kind.kind, record->id, texts);
    }
  }
}

RecordPtr translated(const Content& content, const Record& record, const Translator& words) {
  const std::shared_ptr<Record> copy = clone(record);
  RecordId voice{};
  visit_texts(
      content, record,
      [&](const PlayerText& text, Value& value) {
        if (words.status(text) != TextStatus::translated) return;
        value = words.find(text)->text;
        if (text.field == "text") voice = words.find(text)->voice;
      },
      [&](const Field& field, const Value& value) { field.write(copy.get(), field, value); });
  if (voice == RecordId::none) return copy;
  const auto* node = as<GraphNode>(&record);
  if (record.kind == Kind::line) static_cast<Line&>(*copy).voice = voice;
  if (node != nullptr && node->type == sim::NodeKind::message)
    static_cast<GraphNode&>(*copy).sound = voice;
  return copy;
}

sim::Ticks length_of_sound(const Content& content, RecordId id) {
  const auto* sound = content.find<StoredSound>(id);
  return sound != nullptr ? sound->length : sim::Ticks{};
}

}  // namespace

std::vector<PlayerText> player_texts(const Content& content, const Record& record) {
  std::vector<PlayerText> texts;
  add_texts(content, record, texts);
  return texts;
}

std::vector<PlayerText> player_texts(const Content& content) {
  std::vector<PlayerText> texts;
  add_all_texts(content, std::nullopt, RecordId::none, texts);
  return texts;
}

Translator::Translator(const Content& content, const Language& language, RecordId only) {
  for (const Translation* translation : content.all<Translation>(language.id)) {
    if (only == RecordId::none || only == translation->of)
      by_record_.emplace(translation->of, translation);
  }
}

const Translation* Translator::find(const PlayerText& text) const {
  const Translation* stale = nullptr;
  const auto [first, end] = by_record_.equal_range(text.record);
  for (auto entry = first; entry != end; ++entry) {
    const Translation* translation = entry->second;
    if (translation->field != text.field) continue;
    if (translation->source == text.source) return translation;
    if (!is_in_list(text)) stale = translation;
  }
  return stale;
}

TextStatus Translator::status(const PlayerText& text) const {
  const Translation* translation = find(text);
  if (translation == nullptr || translation->text.empty()) return TextStatus::missing;
  return translation->source == text.source ? TextStatus::translated : TextStatus::stale;
}

Result<Content> in_language(const Content& content, std::string_view language) {
  if (language.empty()) return content;
  const auto found = look_up(content, Kind::language, language);
  if (!found && language == settings_of(content).language) return content;
  if (!found) return failure(found);
  const Translator words(content, *as<Language>(*found));
  Content result = content;
  for (const Translation* translation : content.all<Translation>((*found)->id)) {
    const Record* record = content.find(translation->of);
    if (record == nullptr || result.find(record->id) != record) continue;
    if (const auto stored = result.put(translated(content, *record, words)); !stored)
      return failure(stored);
  }
  return result;
}

Settings settings_of(const Content& content) {
  const std::vector<const Settings*> all = content.all<Settings>();
  return all.empty() ? Settings{} : *all.front();
}

sim::Ticks reading_time(std::string_view text) {
  constexpr std::int32_t letters_a_second = 17;
  // A character of three bytes or more is mostly a whole syllable or word, and counts as two.
  std::int32_t letters = 0;
  for (const unsigned char byte : text)
    letters += ((byte & 0xc0) != 0x80 ? 1 : 0) + (byte >= 0xe3 ? 1 : 0);
  return sim::seconds(1) + sim::Ticks{letters * sim::ticks_per_second / letters_a_second};
}

sim::Ticks duration_of(const Content& content, const Line& line) {
  return line.duration.value_or(
      std::max(reading_time(line.text), length_of_sound(content, line.voice)));
}

sim::Ticks length_of(const Content& content, const Cutscene& cutscene) {
  if (cutscene.length) return *cutscene.length;
  sim::Ticks end;
  for (const auto* key : content.all<CameraKey>(cutscene.id)) end = std::max(end, key->time);
  for (const auto* key : content.all<ActorKey>(cutscene.id)) end = std::max(end, key->time);
  for (const auto* line : content.all<Line>(cutscene.id))
    end = std::max(end, line->time + duration_of(content, *line));
  for (const auto* cue : content.all<Cue>(cutscene.id)) {
    const bool whole_sound = cue->type == CueKind::sound && cue->duration.raw == 0;
    end = std::max(
        end, cue->time + (whole_sound ? length_of_sound(content, cue->sound) : cue->duration));
  }
  return end;
}

}  // namespace sandtable::formats
