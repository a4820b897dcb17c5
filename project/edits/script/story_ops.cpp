#include <algorithm>

#include "project/edits/models.hpp"
#include "project/edits/script/ops.hpp"
#include "project/edits/translations.hpp"

namespace sandtable::project::script {
namespace {

using formats::PlayerText;

Action actor(Args& args) { return adding(args, Kind::actor, {"name"}); }
Action camera_key(Args& args) { return adding(args, Kind::camera_key, {"eye", "target"}); }
Action actor_key(Args& args) { return adding(args, Kind::actor_key, {"actor", "at"}); }
Action cue(Args& args) { return adding(args, Kind::cue, {"type"}); }
Action keep_run(Args& args) { return adding(args, Kind::kept_run, {"name"}); }

// Without a time it follows the last line, after a breath.
Action line(Args& args) {
  constexpr sim::Ticks breath{8};
  formats::Line said;
  args.read_record(said, {"text"});
  if (!args.has("time")) {
    said.time = breath;
    for (const auto* other : args.content().all<formats::Line>(said.owner)) {
      said.time = std::max(said.time, other->time + duration_of(args.content(), *other) + breath);
    }
  }
  return [said](Script& script) { return done(add_record(script.content, said)); };
}

Action add_sound(Args& args) {
  const auto name = args.need<std::string>("name");
  return [name, file = args.need<std::string>("file")](Script& script) {
    return done(import_sound(script.content, script.folder / file, name));
  };
}

// Every text that reads as `source`, or those of one record.
std::vector<PlayerText> read_texts(Args& args) {
  std::optional<std::string> source, field;
  std::vector<PlayerText> texts;
  if (!args.has("kind")) {
    args.require("source");
    texts = formats::player_texts(args.content());
  } else if (const Record* record = args.content().find(read_named(args))) {
    texts = player_texts(args.content(), *record);
  }
  args.read("source", source);
  args.read("field", field);
  std::erase_if(texts, [&](const PlayerText& text) {
    return (source && text.source != *source) || (field && text.field != *field);
  });
  if (texts.empty())
    args.refuse(source ? fmt::format("source: no text reads '{}'", *source)
                       : "it has no such text");
  if (texts.size() > 1 && !source) args.refuse("it has several texts, so give a field or a source");
  return texts;
}

Action translation(Args& args) {
  const auto code = args.need<std::string>("language");
  const auto words = args.need<std::string>("text");
  const RecordId voice = args.has("voice") ? args.record(Kind::sound, "voice") : RecordId::none;
  return [=, texts = read_texts(args)](Script& script) -> Result<> {
    Content& content = script.content;
    const auto language = language_named(content, code);
    if (!language) return failure(language);
    for (const PlayerText& text : texts) {
      if (auto stored = translate(content, *language, text, words); !stored) return stored;
      if (voice == RecordId::none || words.empty()) continue;
      const RecordId id =
          formats::Translator(content, *content.find<formats::Language>(*language), text.record)
              .find(text)
              ->id;
      if (auto stored = set_field(content, {&id, 1}, "voice", to_value(voice)); !stored)
        return stored;
    }
    return {};
  };
}

}  // namespace

std::vector<Op> story_ops() {
  return {{"actor", actor},
          {"camera_key", camera_key},
          {"actor_key", actor_key},
          {"line", line},
          {"cue", cue},
          {"import_sound", add_sound},
          {"translate", translation},
          {"keep_run", keep_run}};
}

}  // namespace sandtable::project::script
