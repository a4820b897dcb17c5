#include <algorithm>
#include <set>

#include "formats/records/value_text.hpp"
#include "formats/story/texts.hpp"
#include "project/validate/checks.hpp"

namespace sandtable::project::checks {
namespace {

using formats::Actor;
using formats::ActorKey;
using formats::CameraKey;
using formats::Cutscene;
using formats::Line;
using Languages = std::vector<std::pair<std::string_view, formats::Translator>>;

const Record* mission_that_plays(const Content& content, RecordId scene) {
  for (const auto* mission : content.all<formats::Mission>()) {
    if (mission->briefing_scene == scene || mission->debriefing_scene == scene ||
        std::ranges::count(content.all<formats::GraphNode>(mission->id), scene,
                           &formats::GraphNode::cutscene) > 0)
      return mission;
  }
  return nullptr;
}

class SceneCheck {
 public:
  SceneCheck(Report& report, const Cutscene& scene)
      : report_(report), content_(report.content()), scene_(scene) {}

  void check_place() {
    if (scene_.set != RecordId::none || scene_.mission != RecordId::none) return;
    std::optional<Edit> fix;
    if (const Record* mission = mission_that_plays(content_, scene_.id)) {
      fix = setting(fmt::format("Play it on the battlefield of '{}'", mission->name), scene_,
                    "mission", to_value(mission->id));
    }
    report_.add(rule::no_place, scene_, "it has neither a set nor a mission to play on", fix);
  }

  void check_camera() {
    const std::vector<const CameraKey*> keys = in_order<CameraKey>();
    if (keys.empty()) return report_.add(rule::no_camera, scene_, "it has no camera keys");
    if (keys.front()->time.raw > 0) {
      report_.add(rule::no_camera, *keys.front(), "it is the first, and is not at the start",
                  setting("Move it to the start", *keys.front(), "time", 0));
    }
    for (const CameraKey* key : keys) {
      if (key->eye != key->target || key->eye_height != key->target_height) continue;
      report_.add(rule::blind_camera, *key, "the camera stands on what it looks at",
                  setting("Raise the camera", *key, "eye_height",
                          std::min(key->eye_height + sim::metres(10), sim::limits::height).raw));
    }
    check_order(keys);
  }

  void check_cast(ModelParts& models) {
    std::map<RecordId, std::vector<const ActorKey*>> of_actor;
    for (const ActorKey* key : in_order<ActorKey>()) of_actor[key->actor].push_back(key);
    for (const auto& [id, keys] : of_actor) {
      const auto* actor = content_.find<Actor>(id);
      if (actor == nullptr) continue;
      check_order(keys);
      if (actor->model == RecordId::none)
        report_.add(rule::no_model, *actor, "it has keys, but no model to draw");
      for (const ActorKey* key : keys) {
        const formats::ModelSummary* parts =
            key->clip.empty() ? nullptr : models.of(content_, actor->model);
        if (parts == nullptr || std::ranges::count(parts->clips, key->clip) > 0) continue;
        const std::vector<std::string_view> clips(parts->clips.begin(), parts->clips.end());
        report_.add(rule::missing_clip, *key,
                    fmt::format("clip: {}'s model has no '{}' (it has: {})", actor->name, key->clip,
                                clips.empty() ? "none" : formats::joined(clips)),
                    setting("Clear the clip", *key, "clip", std::string()));
      }
    }
  }

  void check_lines(const Languages& languages) {
    const std::vector<const Line*> lines = in_order<Line>();
    for (std::size_t index = 0; index < lines.size(); ++index) {
      const Line& line = *lines[index];
      if (formats::trimmed(line.text).empty()) {
        report_.add(rule::empty_line, line, "text: it has none", removal(line));
        continue;
      }
      const sim::Ticks gap =
          index + 1 < lines.size() ? lines[index + 1]->time - line.time : sim::never;
      bool readable = check_reading(line, line, gap, {});
      for (const auto& [code, words] : languages) {
        const formats::Translation* other = words.find({line.id, "text", line.text});
        if (!readable || other == nullptr || other->source != line.text) continue;
        readable =
            check_reading(line,
                          {.text = other->text,
                           .voice = other->voice != RecordId::none ? other->voice : line.voice},
                          gap, code);
      }
    }
  }

  void check_cues() {
    for (const auto* cue : in_order<formats::Cue>()) {
      if (cue->sound == RecordId::none && cue->type <= formats::CueKind::music)
        check_built_in(report_, *cue, cue->built_in, cue->type == formats::CueKind::music);
      if (cue->type != formats::CueKind::sound || cue->sound != RecordId::none ||
          !formats::trimmed(cue->built_in).empty())
        continue;
      report_.add(rule::silent_cue, *cue, "it names no sound", removal(*cue));
    }
  }

 private:
  // Also reports those that come after the end.
  template <class T>
  std::vector<const T*> in_order() {
    std::vector<const T*> list;
    for (const Record* record : content_.listed(T::tag, scene_.id)) {
      if (list.emplace_back(as<T>(record))->time <= scene_.length.value_or(sim::never)) continue;
      report_.add(rule::past_end, *record, "it comes after the cutscene has ended",
                  setting("Let the cutscene run to its end", scene_, "length", {}));
    }
    return list;
  }

  template <class T>
  void check_order(const std::vector<const T*>& keys) {
    std::set<sim::Ticks> taken;
    for (const T* key : keys) taken.insert(key->time);
    sim::Ticks free;
    for (std::size_t index = 1; index < keys.size(); ++index) {
      if (keys[index]->time != keys[index - 1]->time) continue;
      for (free = std::max(free, keys[index]->time); !taken.insert(free).second;) ++free.raw;
      report_.add(rule::keys_clash, *keys[index],
                  "another key is at the same time, so neither comes first",
                  setting("Move it to " + time_text(free), *keys[index], "time", free.raw));
    }
  }

  // Says whether `said`, the line in one language, has time enough. A quick reader needs two thirds
  // of the comfortable time.
  bool check_reading(const Line& line, const Line& said, sim::Ticks gap,
                     std::string_view language) {
    const auto* voice = content_.find<formats::StoredSound>(said.voice);
    const sim::Ticks needed = std::max(formats::reading_time(said.text) * 2 / 3,
                                       voice != nullptr ? voice->length : sim::Ticks{});
    const sim::Ticks given = std::min(line.duration.value_or(sim::never), gap);
    if (given >= needed) return true;
    report_.add(rule::too_brief, line,
                fmt::format("it has {}{}, and needs {}{}", time_text(given),
                            given == gap ? " before the next line" : "", time_text(needed),
                            language.empty() ? "" : fmt::format(" in '{}'", language)),
                gap >= needed
                    ? std::optional(setting("Let it take the time it needs", line, "duration", {}))
                    : std::nullopt);
    return false;
  }

  Report& report_;
  const Content& content_;
  const Cutscene& scene_;
};

}  // namespace

void check_cutscenes(Report& report, ModelParts& models) {
  const Content& content = report.content();
  Languages languages;
  for (const auto* language : content.all<formats::Language>())
    languages.emplace_back(language->name, formats::Translator(content, *language));
  for (const Cutscene* scene : content.all<Cutscene>()) {
    SceneCheck check(report, *scene);
    check.check_place();
    check.check_camera();
    check.check_cast(models);
    check.check_lines(languages);
    check.check_cues();
  }
}

}  // namespace sandtable::project::checks
