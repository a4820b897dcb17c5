#include <algorithm>

#include "formats/base/measures.hpp"
#include "formats/link/link_traits.hpp"
#include "formats/story/texts.hpp"

namespace sandtable::formats {
namespace {

float seconds(sim::Ticks time) { return static_cast<float>(to_seconds(time)); }
float metres(sim::Length length) { return static_cast<float>(to_metres(length)); }
std::uint64_t id_of(const Record& record) { return static_cast<std::uint64_t>(record.id); }

class SceneLinker {
 public:
  SceneLinker(const Content& content, const LinkedRules& rules, const Cutscene& cutscene,
              const sim::Terrain* ground)
      : content_(content), rules_(rules), cutscene_(cutscene), ground_(ground) {}

  Screenplay link() {
    play_ = {.id = id_of(cutscene_),
             .name = cutscene_.name,
             .title = cutscene_.title.empty() ? cutscene_.name : cutscene_.title,
             .set = rules_.model_index(cutscene_.set),
             .length = seconds(length_of(content_, cutscene_))};
    add_each<CameraKey>();
    add_each<Actor>();
    add_each<ActorKey>();
    add_each<Line>();
    add_each<Cue>();
    return std::move(play_);
  }

 private:
  template <class T>
  void add_each() {
    for (const Record* record : content_.listed(T::tag, cutscene_.id)) add(*as<T>(record));
  }

  [[nodiscard]] Screenplay::Place place(sim::Point at, sim::Length height) const {
    if (ground_ != nullptr) height += ground_->height_at(ground_->clamped(at));
    return {metres(at.x), metres(height), metres(at.z)};
  }

  [[nodiscard]] std::optional<std::size_t> part_of(RecordId actor) const {
    const auto found =
        std::ranges::find(play_.cast, static_cast<std::uint64_t>(actor), &Screenplay::Part::id);
    return found != play_.cast.end() ? std::optional<std::size_t>(found - play_.cast.begin())
                                     : std::nullopt;
  }

  void add(const CameraKey& key) {
    play_.cameras.push_back({id_of(key), seconds(key.time), place(key.eye, key.eye_height),
                             place(key.target, key.target_height),
                             static_cast<float>(key.field_of_view), key.easing, key.cut});
  }

  void add(const Actor& actor) {
    play_.cast.push_back({id_of(actor), actor.name, actor.title.empty() ? actor.name : actor.title,
                          rules_.model_index(actor.model), rules_.model_index(actor.portrait),
                          actor.colour});
  }

  void add(const ActorKey& key) {
    const auto part = part_of(key.actor);
    if (!part) return;
    play_.cast[*part].marks.push_back(
        {id_of(key), seconds(key.time), place(key.at, key.height), metres(key.height),
         static_cast<float>(to_degrees(key.facing)), key.clip, key.easing, key.visible});
  }

  void add(const Line& line) {
    play_.lines.push_back({id_of(line), seconds(line.time), seconds(duration_of(content_, line)),
                           part_of(line.speaker), line.text, rules_.audio(line.voice).sound});
  }

  void add(const Cue& cue) {
    const float time = seconds(cue.time);
    const float left = std::max(play_.length - time, 0.0F);
    const float span = cue.duration.raw > 0 ? std::min(seconds(cue.duration), left) : left;
    switch (cue.type) {
      case CueKind::sound:
      case CueKind::music: {
        Screenplay::Track track{id_of(cue), time, span, rules_.audio(cue.sound, cue.built_in),
                                to_factor(cue.strength)};
        if (cue.type == CueKind::music) return play_.music.push_back(std::move(track));
        if (track.audio.sound)
          track.duration = std::min(span, rules_.looks.sounds[*track.audio.sound].seconds);
        return play_.sounds.push_back(std::move(track));
      }
      case CueKind::light:
        return play_.lights.push_back({id_of(cue), time, span, place(cue.at, cue.height),
                                       cue.colour, to_factor(cue.strength), metres(cue.radius)});
      case CueKind::effect:
        return play_.effects.push_back(
            {id_of(cue), time, span, cue.effect, place(cue.at, cue.height), metres(cue.radius)});
      default:
        play_.fades.push_back(
            {id_of(cue), time, seconds(cue.duration), cue.type == CueKind::fade_out, cue.colour});
    }
  }

  const Content& content_;
  const LinkedRules& rules_;
  const Cutscene& cutscene_;
  const sim::Terrain* ground_;
  Screenplay play_;
};

}  // namespace

Screenplay link_screenplay(const Content& content, const LinkedRules& rules,
                           const Cutscene& cutscene, const sim::Terrain* ground) {
  return SceneLinker(content, rules, cutscene, cutscene.set == RecordId::none ? ground : nullptr)
      .link();
}

std::optional<SceneIndex> link_scene(const Content& content, RecordId cutscene,
                                     LinkedRules& linked) {
  const auto* scene = content.find<Cutscene>(cutscene);
  if (scene == nullptr) return std::nullopt;
  std::vector<Screenplay>& scenes = linked.looks.cutscenes;
  if (linked.indices.try_emplace({Kind::cutscene, cutscene}, scenes.size()).second) {
    scenes.push_back(link_screenplay(content, linked, *scene, linked.rules.terrain.get()));
  }
  return linked.index<SceneIndex>(Kind::cutscene, cutscene);
}

}  // namespace sandtable::formats
