#include "runtime/audio/mixer.hpp"

#include <algorithm>
#include <cmath>

namespace sandtable::runtime {
namespace {

const std::array<std::vector<float>, sound_count>& all_sounds() {
  static const auto sounds = [] {
    std::array<std::vector<float>, sound_count> made;
    for (std::size_t sound = 0; sound < sound_count; ++sound)
      made[sound] = synthesise(static_cast<Sound>(sound));
    return made;
  }();
  return sounds;
}

}  // namespace

Mixer::Mixer() : sounds_(all_sounds()) {}

void Mixer::set_volumes(float music, float effects) {
  music_volume_ = music;
  effects_volume_ = effects;
}

void Mixer::drop_effects() {
  render({});
  for (Voice& voice : voices_) {
    if (!voice.loops || voice.channel == 0) voice.samples = {};
  }
}

void Mixer::play(const Cue& cue) {
  const std::size_t next = queued_.load(std::memory_order_relaxed);
  // The din of a battle leaves room for the cues that start and stop music.
  const std::size_t room = cue.channel != 0 ? queue_.size() : queue_.size() * 3 / 4;
  if (next - taken_.load(std::memory_order_acquire) >= room) return;
  queue_[next % queue_.size()] = cue;
  queued_.store(next + 1, std::memory_order_release);
}

// Every sound dies away, so a voice matters less the further it has got.
float Mixer::Voice::importance() const {
  if (samples.empty()) return 0;
  if (channel != 0) return 100;  // No battle drowns a voice or the music.
  const auto rest = static_cast<float>(1 - std::max(position, 0.0) * static_cast<double>(sides) /
                                               static_cast<double>(samples.size()));
  return (left + right) * rest * rest * rest;
}

void Mixer::Voice::add_to(std::span<float> stereo, float volume) {
  for (std::size_t at = 0; at + 1 < stereo.size() && !samples.empty(); at += 2, position += step) {
    if (position < 0) continue;
    const auto whole = static_cast<std::size_t>(position);
    const std::size_t frames = samples.size() / sides;
    if ((whole + 1 >= frames && !loops) || left + right < 1e-4F) {
      samples = {};
      return;
    }
    const auto part = static_cast<float>(position - static_cast<double>(whole));
    const float* before = &samples[(loops ? whole % frames : whole) * sides];
    const float* after = &samples[(loops ? (whole + 1) % frames : whole + 1) * sides];
    stereo[at] += std::lerp(before[0], after[0], part) * (left *= fading) * volume;
    stereo[at + 1] +=
        std::lerp(before[sides - 1], after[sides - 1], part) * (right *= fading) * volume;
  }
}

void Mixer::start(const Cue& cue) {
  for (Voice& voice : voices_) {
    if (cue.channel == 0 || voice.channel != cue.channel) continue;
    voice.channel = 0;
    voice.fading = 1 - 20.0F / sample_rate;
  }
  if (cue.gain <= 0) return;
  // The two sides' powers sum to the same wherever the sound is.
  const float right = (std::clamp(cue.pan, -1.0F, 1.0F) + 1) / 2;
  const formats::Sound* recording = cue.recording;
  const auto rate = static_cast<float>(recording != nullptr ? recording->rate : int{sample_rate});
  const Voice voice{
      .samples =
          recording != nullptr ? recording->samples : sounds_[static_cast<std::size_t>(cue.sound)],
      .position = (cue.from - cue.delay * cue.pitch) * rate,
      .step = cue.pitch * rate / sample_rate,
      .left = cue.gain * std::sqrt(1 - right),
      .right = cue.gain * std::sqrt(right),
      .sides = recording != nullptr ? static_cast<std::size_t>(recording->channels) : 1,
      .channel = cue.channel,
      .loops = cue.loops,
      .music = cue.music};
  Voice& least = *std::ranges::min_element(voices_, {}, &Voice::importance);
  if (least.importance() < voice.importance()) least = voice;
}

// Turns a loud moment down at once, and comes back up over about a quarter of a second.
void Mixer::limit(std::span<float> stereo) {
  constexpr float ceiling = 0.9F, recovery = 4.0F / sample_rate;
  for (std::size_t at = 0; at + 1 < stereo.size(); at += 2) {
    const float peak = std::max({std::abs(stereo[at]), std::abs(stereo[at + 1]), ceiling});
    limiter_gain_ = std::min(limiter_gain_ + (1 - limiter_gain_) * recovery, ceiling / peak);
    stereo[at] *= limiter_gain_;
    stereo[at + 1] *= limiter_gain_;
  }
}

void Mixer::render(std::span<float> stereo) {
  const std::size_t last = queued_.load(std::memory_order_acquire);
  for (std::size_t next = taken_.load(std::memory_order_relaxed); next != last; ++next) {
    start(queue_[next % queue_.size()]);
  }
  taken_.store(last, std::memory_order_release);
  std::ranges::fill(stereo, 0.0F);
  for (Voice& voice : voices_) voice.add_to(stereo, voice.music ? music_volume_ : effects_volume_);
  limit(stereo);
}

}  // namespace sandtable::runtime
