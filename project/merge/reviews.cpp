#include "project/merge/reviews.hpp"

#include <algorithm>
#include <cereal/external/base64.hpp>

#include "formats/base/text.hpp"
#include "formats/records/records.hpp"
#include "formats/records/value_text.hpp"
#include "project/edits/records.hpp"
#include "project/text/record_json.hpp"

namespace sandtable::project {
namespace {

constexpr double note_version = 1;

formats::AssetId store(Content& content, Bytes replay) {
  return content.add_asset(std::make_shared<const Bytes>(std::move(replay)));
}

void take_answers(formats::Note& note, const formats::Note& from) {
  note.resolved |= from.resolved;
  for (const formats::Answer& answer : from.answers) {
    const auto same = [&](const formats::Answer& other) {
      return other.author == answer.author && other.text == answer.text;
    };
    if (std::ranges::none_of(note.answers, same)) note.answers.push_back(answer);
  }
}

}  // namespace

Result<RecordId> add_kept_run(Content& content, formats::KeptRun run,
                              const formats::Replay& replay) {
  run.file = store(content, encode_replay(replay));
  run.player = formats::StandIn::recording;
  run.name = free_name(content, Kind::kept_run, run.name.empty() ? "run" : run.name, run.owner);
  return add_record(content, run);
}

Result<RecordId> add_note(Content& content, formats::Note note, const formats::Replay& replay) {
  note.file = store(content, encode_replay(replay));
  note.time = replay.checkpoints.empty() ? sim::Ticks{} : replay.checkpoints.back().tick;
  return add_record(content, note);
}

std::string note_file(const Content& content, const formats::Note& note) {
  const auto replay = content.asset(note.file);
  return fmt::format(
      R"({{"sandtable_note":{},"mission":{},"mission_name":{},"note":{},"replay":"{}"}})"
      "\n",
      note_version, json_string(formats::id_text(note.owner)),
      json_string(content.find(note.owner)->name), to_json(note),
      replay ? cereal::base64::encode(replay->data(), replay->size()) : "");
}

Result<RecordId> import_note(Content& content, std::string_view file) {
  const auto json = parse_json(formats::without_byte_order_mark(file));
  if (!json) return failure("it is not a review note", json);
  const auto text = [&](std::string_view key) {
    const Json* member = json->member(key);
    return member != nullptr && member->as<std::string>() != nullptr ? *member->as<std::string>()
                                                                     : std::string();
  };
  const Json* version = json->member("sandtable_note");
  const Json* fields = json->member("note");
  if (version == nullptr || version->as<double>() == nullptr || fields == nullptr ||
      fields->as<Json::Object>() == nullptr)
    return fail("it is not a review note");
  if (*version->as<double>() != note_version)
    return fail("the note has format version {}, and this program reads version {}",
                *version->as<double>(), note_version);
  const auto* mission =
      content.find<formats::Mission>(formats::parse_id(text("mission")).value_or(RecordId::none));
  if (mission == nullptr) mission = content.named<formats::Mission>(text("mission_name"));
  if (mission == nullptr)
    return fail("it is about mission '{}', which this project does not have", text("mission_name"));

  const auto record = record_from_json(content, Kind::note, mission->id, *fields);
  if (!record) return failure(record);
  auto note = std::make_shared<formats::Note>(*formats::as<formats::Note>(record->get()));
  const std::string decoded = cereal::base64::decode(text("replay"));
  Bytes replay(decoded.begin(), decoded.end());
  if (const auto whole = formats::decode_replay(replay); !whole)
    return failure("its replay", whole);
  note->file = store(content, std::move(replay));
  if (const auto* known = content.find<formats::Note>(note->id)) {
    const formats::Note sent = std::exchange(*note, *known);
    take_answers(*note, sent);
  }
  if (const auto put = content.put(note); !put) return failure(put);
  return note->id;
}

}  // namespace sandtable::project
