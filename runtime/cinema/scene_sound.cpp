#include "runtime/cinema/scene_sound.hpp"

#include <cmath>

#include "runtime/audio/mixer.hpp"

namespace sandtable::runtime {
namespace {

constexpr double longest_step = 0.5;  // seconds between two pictures; more is a jump

}  // namespace

void SceneSound::follow(const Screening& screening) {
  if (!screening.sounding) return stop();
  const double now = screening.seconds, last = last_.value_or(now > longest_step ? now : 0);
  const bool jumped = now < last || now > last + longest_step;
  std::set<std::uint64_t> running;
  const auto follow_track = [&](const Screenplay::Track& track, bool music) {
    if (now < track.time || now >= track.time + track.duration) return;
    running.insert(track.id);
    if (channels_.contains(track.id) && (music || !jumped)) return;
    // A sound that fell due between two pictures starts late rather than lose its attack.
    const bool whole = !jumped && track.time >= last;
    soundtrack_.play(*screening.stage, track.audio,
                     {.gain = track.volume,
                      .channel = track.id,
                      .from = whole ? 0 : static_cast<float>(now - track.time),
                      .loops = music,
                      .music = music});
  };
  for (const Screenplay::Track& track : screening.play->sounds) follow_track(track, false);
  for (const Screenplay::Track& track : screening.play->music) follow_track(track, true);
  for (const Screenplay::Speech& line : screening.play->lines) {
    if (line.voice) follow_track({line.id, line.time, line.duration, {line.voice}}, false);
  }
  for (const std::uint64_t channel : channels_) {
    if (!running.contains(channel)) soundtrack_.stop(channel);
  }
  channels_ = std::move(running);
  last_ = now;
}

void SceneSound::stop() {
  for (const std::uint64_t channel : channels_) soundtrack_.stop(channel);
  channels_.clear();
  last_.reset();
}

std::vector<float> mix_down(Screening screening) {
  constexpr std::size_t blocks_a_second = 100, block = sample_rate / blocks_a_second * 2;
  Mixer mixer;
  Soundtrack soundtrack([&](const Cue& cue) { mixer.play(cue); });
  SceneSound sound(soundtrack);
  const auto blocks = static_cast<std::size_t>(std::ceil(screening.play->length * blocks_a_second));
  std::vector<float> stereo(blocks * block);
  screening.sounding = true;
  for (std::size_t index = 0; index < blocks; ++index) {
    screening.seconds = static_cast<double>(index) / blocks_a_second;
    sound.follow(screening);
    mixer.render(std::span(stereo).subspan(index * block, block));
  }
  return stereo;
}

}  // namespace sandtable::runtime
