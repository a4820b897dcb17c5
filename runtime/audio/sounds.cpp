#include "runtime/audio/sounds.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <initializer_list>
#include <numbers>

#include "formats/records/built_in_sounds.hpp"
#include "sim/math/random.hpp"

namespace sandtable::runtime {
namespace {

constexpr float rate = sample_rate;
constexpr float turn = 2 * std::numbers::pi_v<float>;

// What a value is multiplied by at each sample to fall by a factor of e in `seconds`.
float decay_over(float seconds) { return std::exp(-1 / (seconds * rate)); }

class Track {
 public:
  explicit Track(float seconds) : samples_(static_cast<std::size_t>(seconds * rate)) {}

  // A burst of noise with little above `cutoff` hertz.
  Track& noise(float level, float cutoff, float fade_seconds) {
    const float follow = 1 - std::exp(-turn * cutoff / rate), fade = decay_over(fade_seconds);
    level /= std::sqrt(follow);  // The filter takes away power as it narrows.
    float first = 0, second = 0;
    for (float& sample : samples_) {
      const float white = static_cast<float>(sim::random_bits(0, draws_++) >> 40) / (1 << 23) - 1;
      first += (white - first) * follow;
      second += (first - second) * follow;
      sample += second * level;
      level *= fade;
      if (level < 1e-5F) break;
    }
    return *this;
  }

  // A sine that sinks from `from` to `to` hertz as it fades.
  Track& tone(float level, float from, float to, float fade_seconds, float start = 0) {
    const float fade = decay_over(fade_seconds);
    float phase = 0, left = 1;
    for (auto at = static_cast<std::size_t>(start * rate); at < samples_.size() && left > 1e-4F;
         ++at) {
      samples_[at] += std::sin(phase) * level * left;
      phase += turn * (to + (from - to) * left) / rate;
      if (phase > turn) phase -= turn;
      left *= fade;
    }
    return *this;
  }

  Track& chimes(std::initializer_list<float> notes, float gap, float fade_seconds) {
    float start = 0;
    for (const float note : notes) {
      tone(1, note, note, fade_seconds, start)
          .tone(0.3F, 2 * note, 2 * note, fade_seconds / 2, start);
      start += gap;
    }
    return *this;
  }

  [[nodiscard]] std::vector<float> finished() {
    const auto count = static_cast<float>(samples_.size());
    float peak = 0, index = 0;
    for (float& sample : samples_) {
      sample *= std::min({index / 24, 1.0F, (count - 1 - index) / (count / 4)});
      peak = std::max(peak, std::abs(sample));
      ++index;
    }
    for (float& sample : samples_) sample *= 0.95F / peak;
    return std::move(samples_);
  }

 private:
  std::vector<float> samples_;
  std::uint64_t draws_ = 0;
};

}  // namespace

static_assert(sound_count == formats::effect_names.size());

std::vector<float> synthesise(Sound sound) {
  switch (sound) {
    case Sound::rifle:
      return Track(0.3F)
          .noise(1, 7000, 0.012F)
          .noise(0.4F, 1800, 0.06F)
          .tone(0.25F, 320, 140, 0.02F)
          .finished();
    case Sound::cannon:
      return Track(1.1F)
          .noise(0.8F, 4000, 0.02F)
          .noise(0.9F, 420, 0.22F)
          .tone(0.7F, 130, 48, 0.12F)
          .finished();
    case Sound::explosion:
      return Track(2)
          .noise(0.5F, 2500, 0.07F)
          .noise(0.5F, 700, 0.3F)
          .noise(1, 150, 0.5F)
          .tone(0.6F, 85, 32, 0.3F)
          .finished();
    case Sound::clash:
      return Track(0.3F)
          .noise(0.8F, 6000, 0.01F)
          .tone(0.5F, 2140, 2140, 0.05F)
          .tone(0.35F, 3370, 3370, 0.035F)
          .finished();
    case Sound::swish:
      return Track(0.3F).noise(0.5F, 2600, 0.07F).tone(0.4F, 240, 170, 0.025F).finished();
    case Sound::order: return Track(0.16F).chimes({880, 1175}, 0.045F, 0.022F).finished();
    case Sound::victory: return Track(2).chimes({392, 523.3F, 659.3F, 784}, 0.16F, 0.5F).finished();
    case Sound::rocket:
      return Track(1)
          .noise(0.6F, 5000, 0.03F)
          .noise(1, 1400, 0.3F)
          .tone(0.15F, 900, 300, 0.25F)
          .finished();
    case Sound::flak:
      return Track(0.5F)
          .noise(1, 3000, 0.025F)
          .noise(0.5F, 600, 0.09F)
          .tone(0.5F, 210, 90, 0.04F)
          .finished();
    case Sound::arc:
      return Track(0.5F)
          .noise(0.7F, 9000, 0.1F)
          .tone(0.4F, 2600, 120, 0.09F)
          .tone(0.3F, 100, 100, 0.15F)
          .finished();
    case Sound::nuke:
      return Track(5)
          .noise(0.5F, 2500, 0.15F)
          .noise(0.6F, 500, 1)
          .noise(1, 90, 2)
          .tone(0.7F, 60, 24, 1.2F)
          .finished();
    case Sound::alarm: return Track(0.9F).chimes({740, 554, 740, 554}, 0.16F, 0.09F).finished();
    case Sound::ready: return Track(0.6F).chimes({587, 880}, 0.09F, 0.1F).finished();
    case Sound::defeat:
      return Track(2).chimes({329.6F, 261.6F, 220, 164.8F}, 0.26F, 0.5F).finished();
  }
  return {};
}

}  // namespace sandtable::runtime
