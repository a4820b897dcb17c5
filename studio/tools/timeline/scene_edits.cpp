#include "studio/tools/timeline/scene_edits.hpp"

#include <algorithm>

#include "formats/records/value_text.hpp"
#include "project/edits/models.hpp"
#include "project/edits/records.hpp"
#include "studio/tools/actions.hpp"

namespace sandtable::studio {
namespace {

using formats::CueKind;
using formats::Value;

constexpr sim::Point middle_of_set{{}, {-1200}};

Result<RecordId> art_named(Content& content, std::string_view art) {
  const Record* known = content.named(Kind::model, art);
  return known ? known->id : project::add_art(content, art, art);
}

Result<RecordId> cast(Content& content, RecordId cutscene, std::string_view art, sim::Point at) {
  Result<RecordId> model = art_named(content, art);
  if (!model) return model;
  formats::Actor actor;
  actor.owner = cutscene;
  actor.name = project::free_name(content, Kind::actor, art, cutscene);
  actor.model = *model;
  return project::add_record(content, actor).and_then([&](RecordId id) {
    formats::ActorKey key;
    key.owner = cutscene;
    key.actor = id;
    key.at = at;
    key.facing = sim::degrees(180);
    return project::add_record(content, key).map([&](RecordId) { return id; });
  });
}

Result<RecordId> build_briefing(Content& content, const std::string& set, RecordId mission) {
  Result<RecordId> model = art_named(content, set);
  if (!model) return model;
  formats::Cutscene scene;
  scene.name = project::free_name(content, Kind::cutscene, "briefing");
  scene.set = *model;
  Result<RecordId> id = project::add_record(content, scene);
  if (!id) return id;
  formats::CameraKey shot;
  shot.owner = *id;
  shot.eye = {{}, sim::metres(3)};
  shot.target = middle_of_set;
  shot.target_height = {1400};
  Result<> made = project::done(project::add_record(content, shot));
  if (made) made = project::done(cast(content, *id, "host", middle_of_set));
  const auto* briefed = content.find<formats::Mission>(mission);
  if (made && briefed && !content.find(briefed->briefing_scene)) {
    made = project::set_field(content, {&mission, 1}, "briefing_scene", formats::to_value(*id));
  }
  return made.map([&] { return *id; });
}

// The last clip of the track that starts no later, or else its first.
template <class T>
const T* before(const Track& track, sim::Ticks time) {
  if (track.clips.empty()) return nullptr;
  const auto next = std::ranges::upper_bound(track.clips, time, {}, &Clip::start);
  return formats::as<T>((next == track.clips.begin() ? next : next - 1)->record);
}

formats::Cue usual_cue(const Reel& reel, const Track& track, sim::Ticks time, sim::Point at) {
  static constexpr std::array cues{CueKind::sound, CueKind::music, CueKind::light, CueKind::effect,
                                   CueKind::fade_in};
  CueKind type = cues.at(static_cast<int>(track.kind) - static_cast<int>(TrackKind::sound));
  const auto* last = before<formats::Cue>(track, time);
  const bool dark = last ? last->type == CueKind::fade_out : time < sim::seconds(1);
  if (type == CueKind::fade_in && !dark) type = CueKind::fade_out;
  formats::Cue cue;
  const formats::KindInfo& kind = formats::describe(Kind::cue);
  std::ignore = formats::set(cue, *kind.field("type"), static_cast<std::int64_t>(type));
  cue.time = time;
  if (formats::use_of(cue, *kind.field("at"))) cue.at = at;
  if (const auto sounds = reel.content.listed(Kind::sound);
      type == CueKind::sound && !sounds.empty()) {
    cue.sound = sounds.front()->id;
  }
  return cue;
}

Result<> set_ticks(Content& content, RecordId id, std::string_view field, sim::Ticks ticks) {
  return project::set_field(content, {&id, 1}, field, Value(std::int64_t{ticks.raw}));
}

std::string clips_text(const Reel& reel, const RecordIds& clips) {
  if (clips.size() > 1) return counted(clips.size(), "item");
  return "a " + formats::lower_case(formats::variant_of(*reel.content.find(clips.front())).label);
}

}  // namespace

void add_cutscene(Session& session) {
  formats::Cutscene scene;
  scene.name = project::free_name(session.content(), Kind::cutscene, "scene");
  scene.mission = session.opened();
  session.add_one("Add a cutscene",
                  [scene](Content& content) { return project::add_record(content, scene); });
}

void add_briefing(Session& session, std::string_view set) {
  session.add_one("Add a briefing",
                  [set = std::string(set), mission = session.opened()](Content& content) {
                    return build_briefing(content, set, mission);
                  });
}

void add_actor(Session& session, const Reel& reel, sim::Point at) {
  const std::size_t others = reel.content.count(Kind::actor, reel.scene->id);
  at.x = at.x + sim::Length{1200} * static_cast<std::int32_t>(others);
  session.add_one("Add an actor", [=, scene = reel.scene->id](Content& content) {
    return cast(content, scene, others == 0 ? "host" : "adjutant", at);
  });
}

void add_clip(Session& session, const Reel& reel, const Track& track, sim::Ticks time,
              sim::Point at) {
  std::shared_ptr<Record> record;
  if (track.kind == TrackKind::actor) {
    const auto* last = before<formats::ActorKey>(track, time);
    formats::ActorKey key = last ? *last : formats::ActorKey{};
    if (!last) key.at = at;
    key.actor = track.actor->id;
    key.time = time;
    record = formats::clone(key);
  } else if (track.kind == TrackKind::lines) {
    formats::Line line;
    line.time = time;
    if (const formats::Actor* first = reel.tracks[1].actor) line.speaker = first->id;
    if (const auto* last = before<formats::Line>(track, time)) line.speaker = last->speaker;
    record = formats::clone(line);
  } else {
    record = formats::clone(usual_cue(reel, track, time, at));
  }
  record->id = {};
  record->name.clear();
  record->owner = reel.scene->id;
  session.add_one(fmt::format("Add to the {} track", track.title),
                  [record](Content& content) { return project::add_record(content, *record); });
}

void set_camera_key(Session& session, formats::CameraKey key) {
  for (const auto* known : session.content().all<formats::CameraKey>(key.owner)) {
    if (known->time != key.time) continue;
    std::tie(key.id, key.name, key.easing, key.cut) =
        std::tie(known->id, known->name, known->easing, known->cut);
  }
  session.add_one("Key the camera", [key](Content& content) {
    if (key.id == RecordId::none) return project::add_record(content, key);
    return project::update_record(content, key).map([&] { return key.id; });
  });
}

Edit shift_edit(const Reel& reel, const RecordIds& clips, sim::Ticks by) {
  std::vector<std::pair<RecordId, sim::Ticks>> times;
  for (const RecordId id : clips) times.emplace_back(id, reel.clip(id)->start + by);
  return {"Move " + clips_text(reel, clips), [times](Content& content) -> Result<> {
            for (const auto& [id, time] : times) {
              if (Result<> set = set_ticks(content, id, "time", time); !set) return set;
            }
            return {};
          }};
}

Edit trim_edit(const Reel& reel, RecordId clip, sim::Ticks start, sim::Ticks end) {
  return {"Trim " + clips_text(reel, {clip}), [=](Content& content) {
            return set_ticks(content, clip, "time", start).and_then([&] {
              return set_ticks(content, clip, "duration", end - start);
            });
          }};
}

void copy_clips(Session& session, const Reel& reel, const RecordIds& clips, sim::Ticks by) {
  session.add("Duplicate " + clips_text(reel, clips), [=](Content& content) -> Result<RecordIds> {
    RecordIds copies;
    for (const RecordId id : clips) {
      const Result<RecordId> copy = project::duplicate_record(content, id);
      if (!copy) return failure(copy);
      const Result<> set = set_ticks(content, *copy, "time", reel.clip(id)->start + by);
      if (!set) return failure(set);
      copies.push_back(*copy);
    }
    return copies;
  });
}

}  // namespace sandtable::studio
