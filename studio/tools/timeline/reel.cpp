#include "studio/tools/timeline/reel.hpp"

#include <algorithm>
#include <cmath>

#include "formats/records/fields.hpp"
#include "formats/story/texts.hpp"

namespace sandtable::studio {
namespace {

using formats::Cue;
using formats::CueKind;

TrackKind track_of(CueKind cue) {
  static constexpr std::array tracks{TrackKind::sound,   TrackKind::music, TrackKind::lights,
                                     TrackKind::effects, TrackKind::fades, TrackKind::fades};
  return tracks.at(static_cast<std::size_t>(cue));
}

Clip clip_of(const Content& content, const Cue& cue, sim::Ticks scene_end) {
  const auto* sound = content.find<formats::StoredSound>(cue.sound);
  const formats::KindInfo& cues = formats::describe(Kind::cue);
  Clip clip{&cue, cue.time, cue.time + cue.duration, false,
            sound ? sound->name : formats::label_of(cue.built_in)};
  if (cue.type == CueKind::effect) {
    clip.label =
        formats::label_of(cues.field("effect")->choices.at(static_cast<std::size_t>(cue.effect)));
  }
  if (clip.label.empty()) clip.label = formats::variant_of(cue).label;
  if (cue.duration.raw > 0) return clip;
  if (cue.type == CueKind::sound) clip.end = cue.time + (sound ? sound->length : sim::seconds(1));
  if (cue.type == CueKind::music || cue.type == CueKind::light)
    clip.end = std::max(scene_end, cue.time);
  return clip;
}

void deal_into_lanes(Track& track) {
  std::ranges::stable_sort(track.clips, {}, &Clip::start);
  std::vector<sim::Ticks> ends;
  for (Clip& clip : track.clips) {
    const auto free = std::ranges::find_if(ends, [&](sim::Ticks end) { return end <= clip.start; });
    clip.lane = static_cast<int>(free - ends.begin());
    (free == ends.end() ? ends.emplace_back() : *free) =
        std::max(clip.end, clip.start + sim::Ticks{1});
  }
  track.lanes = std::max(static_cast<int>(ends.size()), 1);
}

}  // namespace

Reel::Reel(Content given, RecordId cutscene)
    : content(std::move(given)), scene(content.find<formats::Cutscene>(cutscene)) {
  if (!scene) return;
  length = formats::length_of(content, *scene);
  tracks.push_back({TrackKind::camera, nullptr, "Camera"});
  for (const Record* actor : content.listed(Kind::actor, cutscene)) {
    tracks.push_back({TrackKind::actor, formats::as<formats::Actor>(actor), actor->name});
  }
  for (const char* title : {"Lines", "Sound", "Music", "Lights", "Effects", "Fades"}) {
    const TrackKind last = std::max(tracks.back().kind, TrackKind::actor);
    tracks.push_back({static_cast<TrackKind>(static_cast<int>(last) + 1), nullptr, title});
  }
  const auto track = [&](TrackKind kind) { return std::ranges::find(tracks, kind, &Track::kind); };
  for (const auto* key : content.all<formats::CameraKey>(cutscene)) {
    tracks.front().clips.push_back({key, key->time, key->time, true});
  }
  for (const auto* key : content.all<formats::ActorKey>(cutscene)) {
    const auto* actor = content.find<formats::Actor>(key->actor);
    const auto own = std::ranges::find(tracks, actor, &Track::actor);
    if (!actor || own == tracks.end()) continue;
    own->clips.push_back({key, key->time, key->time, true, key->visible ? key->clip : "off stage"});
  }
  for (const auto* line : content.all<formats::Line>(cutscene)) {
    track(TrackKind::lines)
        ->clips.push_back({line, line->time, line->time + formats::duration_of(content, *line),
                           false, line->text});
  }
  for (const auto* cue : content.all<Cue>(cutscene)) {
    track(track_of(cue->type))->clips.push_back(clip_of(content, *cue, length));
  }
  std::ranges::for_each(tracks, deal_into_lanes);
}

const Clip* Reel::clip(RecordId id) const {
  for (const Track& track : tracks) {
    for (const Clip& clip : track.clips) {
      if (clip.record->id == id) return &clip;
    }
  }
  return nullptr;
}

double to_seconds(sim::Ticks ticks) { return 1.0 * ticks.raw / sim::ticks_per_second; }

sim::Ticks to_ticks(double seconds) {
  return {static_cast<std::int32_t>(std::lround(seconds * sim::ticks_per_second))};
}

std::string time_text(double seconds) {
  const long hundredths = std::lround(seconds * 100);
  return fmt::format("{}:{:02}.{:02}", hundredths / 6000, hundredths / 100 % 60, hundredths % 100);
}

}  // namespace sandtable::studio
