#include "runtime/cinema/film.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>
#include <ranges>
#include <set>

#include "runtime/render/light.hpp"

namespace sandtable::runtime {
namespace {

constexpr double letters_a_second = 45;
constexpr double clip_blend = 0.3;  // seconds from one clip to the next
constexpr double lamp_fade = 0.15;  // seconds

glm::dvec3 as_place(AirPoint point) { return {point.x, point.y, point.z}; }
AirPoint as_air_point(glm::vec3 place) { return {place.x, place.y, place.z}; }

double eased(formats::Easing easing, double share) {
  switch (easing) {
    case formats::Easing::smooth: return share * share * (3 - 2 * share);
    case formats::Easing::ease_in: return share * share;
    case formats::Easing::ease_out: return share * (2 - share);
    case formats::Easing::linear: break;
  }
  return share;
}

// Two keys, and how far it is from the one to the other. Outside the keys, both are the nearest.
struct Between {
  std::size_t from = 0, to = 0;
  double share = 0;
};

template <class Key>
Between between(const std::vector<Key>& keys, double seconds) {
  const std::size_t next = std::ranges::upper_bound(keys, seconds, {}, &Key::time) - keys.begin();
  if (next == 0) return {};
  if (next == keys.size()) return {next - 1, next - 1};
  const double start = keys[next - 1].time;
  return {next - 1, next, eased(keys[next].easing, (seconds - start) / (keys[next].time - start))};
}

// A Hermite curve. No tangent is longer than either stretch beside it, so the curve never
// overshoots a key or wanders off one that is held.
AirPoint along_curve(const std::vector<Screenplay::Camera>& keys, Between span,
                     AirPoint Screenplay::Camera::* point) {
  const glm::dvec3 from = as_place(keys[span.from].*point), to = as_place(keys[span.to].*point);
  const glm::dvec3 chord = to - from;
  const auto tangent = [&](glm::dvec3 neighbour) {
    const double length = std::min(glm::length(chord), glm::length(neighbour));
    return length > 0 ? (glm::normalize(chord) + glm::normalize(neighbour)) * length / 2.0
                      : glm::dvec3(0);
  };
  const bool has_before = span.from > 0 && !keys[span.from].cut;
  const bool has_after = span.to + 1 < keys.size() && !keys[span.to + 1].cut;
  const glm::dvec3 out = has_before ? tangent(from - as_place(keys[span.from - 1].*point)) : chord;
  const glm::dvec3 in = has_after ? tangent(as_place(keys[span.to + 1].*point) - to) : chord;
  const double t = span.share;
  return as_air_point(from + chord * t * t * (3 - 2 * t) + out * t * (1 - t) * (1 - t) -
                      in * t * t * (1 - t));
}

template <class Timed>
bool is_running(const Timed& timed, double seconds) {
  return seconds >= timed.time && seconds < timed.time + timed.duration;
}

// With no clip named, an actor walks while it travels and talks while it has a line.
std::string_view clip_at(const Screenplay& play, std::size_t actor, double seconds) {
  const std::vector<Screenplay::Mark>& marks = play.cast[actor].marks;
  const Between span = between(marks, seconds);
  if (!marks[span.from].clip.empty()) return marks[span.from].clip;
  if (as_place(marks[span.from].at) != as_place(marks[span.to].at)) return "walk";
  const Screenplay::Speech* line = line_at(play, seconds);
  return line != nullptr && line->speaker == actor ? "talk" : "";
}

Performer::Action action_at(const Screenplay& play, std::size_t actor, double seconds) {
  std::set<double, std::greater<>> changes;
  for (const Screenplay::Mark& mark : play.cast[actor].marks) changes.insert(mark.time);
  for (const Screenplay::Speech& line : play.lines)
    changes.insert({line.time, line.time + line.duration});
  const std::string_view clip = clip_at(play, actor, seconds);
  const auto began = std::find_if(changes.lower_bound(seconds), changes.end(), [&](double time) {
    return clip_at(play, actor, time - 1e-6) != clip;
  });
  return {std::string(clip), seconds - (began != changes.end() ? *began : 0)};
}

std::optional<Performer> performer_at(const Screenplay& play, std::size_t actor, double seconds) {
  const Screenplay::Part& part = play.cast[actor];
  if (!part.model || part.marks.empty()) return std::nullopt;
  const Between span = between(part.marks, seconds);
  const Screenplay::Mark &from = part.marks[span.from], &to = part.marks[span.to];
  if (!from.visible) return std::nullopt;
  const auto share = static_cast<float>(span.share);
  Performer performer{
      .model = *part.model,
      .at = {glm::mix(from.at.x, to.at.x, share), glm::mix(from.height, to.height, share),
             glm::mix(from.at.z, to.at.z, share)},
      .facing = from.facing + std::remainder(to.facing - from.facing, 360.0F) * share,
      .colour = part.colour,
      .action = action_at(play, actor, seconds)};
  if (const double age = performer.action.seconds; age < clip_blend && age < seconds) {
    performer.before = action_at(play, actor, seconds - age - 1e-6);
    performer.before.seconds += age;
    performer.blend = static_cast<float>(eased(formats::Easing::smooth, age / clip_blend));
  }
  std::set<std::string> clips{"talk"};
  for (const Screenplay::Mark& mark : part.marks) clips.insert(mark.clip);
  performer.clips.assign(clips.begin(), clips.end());
  return performer;
}

std::string subrip_time(double seconds) {
  const long total = std::lround(seconds * 1000);
  return fmt::format("{:02}:{:02}:{:02},{:03}", total / 3'600'000, total / 60'000 % 60,
                     total / 1000 % 60, total % 1000);
}

}  // namespace

Camera camera_of(const Screenplay::Camera& key) {
  const glm::dvec3 way = as_place(key.target) - as_place(key.eye);
  return {key.target.x,
          key.target.y,
          key.target.z,
          std::max(glm::length(way), 0.1),
          glm::mod(glm::degrees(std::atan2(way.x, 0.0 - way.z)), 360.0),
          glm::degrees(std::atan2(-way.y, std::hypot(way.x, way.z))),
          key.field_of_view};
}

Screenplay::Camera key_of(const Camera& camera) {
  const double bearing = glm::radians(camera.bearing), pitch = glm::radians(camera.pitch);
  const glm::dvec3 target(camera.x, camera.y, camera.z);
  const glm::dvec3 back(-std::sin(bearing) * std::cos(pitch), std::sin(pitch),
                        std::cos(bearing) * std::cos(pitch));
  return {.eye = as_air_point(target + back * camera.distance),
          .target = as_air_point(target),
          .field_of_view = static_cast<float>(camera.field_of_view)};
}

std::optional<Screenplay::Camera> camera_at(const Screenplay& play, double seconds) {
  if (play.cameras.empty()) return std::nullopt;
  const Between span = between(play.cameras, seconds);
  const Screenplay::Camera &from = play.cameras[span.from], &to = play.cameras[span.to];
  if (span.from == span.to || to.cut) return from;
  return Screenplay::Camera{
      .eye = along_curve(play.cameras, span, &Screenplay::Camera::eye),
      .target = along_curve(play.cameras, span, &Screenplay::Camera::target),
      .field_of_view = glm::mix(from.field_of_view, to.field_of_view, span.share)};
}

Staging staging_at(const Screenplay& play, double seconds) {
  Staging staging{.set = play.set};
  for (std::size_t actor = 0; actor < play.cast.size(); ++actor) {
    if (auto performer = performer_at(play, actor, seconds))
      staging.performers.push_back(*std::move(performer));
  }
  for (const Screenplay::Light& light : play.lights) {
    const double end = light.time + light.duration;
    // One that is on at the scene's beginning or end does not fade there.
    const double rise = light.time > 0 ? (seconds - light.time) / lamp_fade : 1;
    const double fall = end < play.length ? (end - seconds) / lamp_fade : 1;
    if (const auto share = static_cast<float>(std::min({rise, fall, 1.0})); share > 0)
      staging.lamps.push_back({light.at, light.colour, light.brightness * share, light.radius});
  }
  for (const Screenplay::Effect& effect : play.effects) {
    if (!is_running(effect, seconds)) continue;
    staging.spectacles.push_back({effect.kind, effect.at, effect.radius,
                                  static_cast<float>(seconds - effect.time), effect.duration,
                                  effect.id});
  }
  return staging;
}

Rgba fade_at(const Screenplay& play, double seconds) {
  const auto next = std::ranges::upper_bound(play.fades, seconds, {}, &Screenplay::Fade::time);
  if (next == play.fades.begin())
    return next != play.fades.end() && !next->out ? as_rgba(next->colour) : Rgba{.alpha = 0};
  const Screenplay::Fade& fade = next[-1];
  const double share = is_running(fade, seconds) ? (seconds - fade.time) / fade.duration : 1;
  return as_rgba(as_vector(fade.colour), static_cast<float>(fade.out ? share : 1 - share));
}

const Screenplay::Speech* line_at(const Screenplay& play, double seconds) {
  for (const Screenplay::Speech& line : play.lines | std::views::reverse) {
    if (is_running(line, seconds)) return &line;
  }
  return nullptr;
}

std::string_view typed_text(const Screenplay::Speech& line, double seconds) {
  const auto begins_letter = [](char byte) { return (byte & 0xc0) != 0x80; };
  // However brief the line, half of its time is left for reading the whole of it.
  const auto letters = static_cast<double>(std::ranges::count_if(line.text, begins_letter));
  double left = (seconds - line.time) * std::max(letters_a_second, 2 * letters / line.duration);
  const auto end =
      std::ranges::find_if(line.text, [&](char byte) { return begins_letter(byte) && --left < 0; });
  return {line.text.begin(), end};
}

std::string_view speaker_of(const Screenplay& play, const Screenplay::Speech& line) {
  return line.speaker ? play.cast[*line.speaker].title : std::string_view();
}

std::string subrip_of(const Screenplay& play) {
  std::string file;
  int number = 0;
  for (const Screenplay::Speech& line : play.lines) {
    const std::string_view speaker = speaker_of(play, line);
    std::string text;
    // A blank line would end the entry.
    for (const char letter :
         fmt::format("{}{}{}\n", speaker, speaker.empty() ? "" : ": ", line.text)) {
      if (letter != '\r' && (letter != '\n' || !(text.empty() || text.ends_with('\n'))))
        text += letter;
    }
    if (text.empty() || line.time >= play.length) continue;
    file += fmt::format("{}\n{} --> {}\n{}\n", ++number, subrip_time(line.time),
                        subrip_time(std::min(line.time + line.duration, play.length)), text);
  }
  return file;
}

}  // namespace sandtable::runtime
