#include "runtime/audio/band.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "sim/math/random.hpp"

namespace sandtable::runtime {
namespace {

constexpr float turn = 2 * std::numbers::pi_v<float>;
constexpr int table_bits = 11;
constexpr std::size_t table_size = 1U << table_bits;
constexpr std::size_t block = 32;  // samples between changes of level and pitch
constexpr float rate = Band::rate;

using Table = std::array<float, table_size>;

const Table& sine() {
  static const Table table = [] {
    Table made;
    for (std::size_t at = 0; at < table_size; ++at)
      made[at] = std::sin(turn * static_cast<float>(at) / table_size);
    return made;
  }();
  return table;
}

Table overtones_of(const Instrument& instrument, float hertz) {
  const Table& wave = sine();
  Table table{};
  for (std::size_t harmonic = 2; harmonic <= instrument.harmonics.size(); ++harmonic) {
    if (hertz * static_cast<float>(harmonic) > rate * 0.4F) break;
    for (std::size_t at = 0; at < table_size; ++at)
      table[at] += instrument.harmonics[harmonic - 1] * wave[at * harmonic % table_size];
  }
  return table;
}

float envelope(const Instrument& instrument, float time, float held) {
  return std::min(time / instrument.attack, 1.0F) *
         std::lerp(instrument.sustain, 1.0F, std::exp(-time / instrument.decay)) *
         std::clamp(1 - (time - held) / instrument.release, 0.0F, 1.0F);
}

}  // namespace

Band::Band(double seconds) : stereo_(2 * static_cast<std::size_t>(std::lround(seconds * rate))) {}

void Band::add(const std::vector<float>& mono, Place place) {
  const float left = place.level * std::sqrt((1 - place.pan) / 2),
              right = place.level * std::sqrt((1 + place.pan) / 2);
  std::size_t at = 2 * static_cast<std::size_t>(std::lround(place.start * rate)) % stereo_.size();
  for (const float sample : mono) {
    stereo_[at] += sample * left;
    stereo_[at + 1] += sample * right;
    at = at + 2 == stereo_.size() ? 0 : at + 2;
  }
}

void Band::play(const Instrument& instrument, float hertz, double seconds, Place place) {
  const Table &wave = sine(), overtones = overtones_of(instrument, hertz);
  const auto held = static_cast<float>(seconds);
  scratch_.resize((static_cast<std::size_t>((held + instrument.release) * rate) / block + 1) *
                  block);
  std::uint32_t phase = 0, twin = 0;
  float level = 0;
  for (std::size_t first = 0; first < scratch_.size(); first += block) {
    const float time = static_cast<float>(first + block) / rate;
    const float rise = (envelope(instrument, time, held) - level) / block;
    const float bright = std::lerp(0.3F, 1.0F, std::exp(-time / instrument.mellowing));
    const float waver =
        instrument.vibrato * std::min(time * 3, 1.0F) * std::sin(turn * 5.3F * time);
    const float step = hertz * (1 + waver) / rate * 0x1p32F;
    const auto stride = static_cast<std::uint32_t>(step),
               twin_stride = static_cast<std::uint32_t>(step * (1 + instrument.chorus));
    for (std::size_t at = first; at < first + block; ++at, phase += stride, twin += twin_stride) {
      const std::uint32_t one = phase >> (32 - table_bits), other = twin >> (32 - table_bits);
      level += rise;
      scratch_[at] =
          (wave[one] * instrument.harmonics[0] + (overtones[one] + overtones[other]) * bright / 2) *
          level;
    }
  }
  add(scratch_, place);
}

void Band::strike(const Drum& drum, const std::vector<Place>& places) {
  scratch_.resize(static_cast<std::size_t>(drum.decay * 7 * rate));
  const float fade = std::exp(-1 / (drum.decay * rate));
  const float follow = 1 - std::exp(-turn * drum.cutoff / rate);
  float level = 1, phase = 0, bright = 0, dull = 0;
  for (std::size_t at = 0; at < scratch_.size(); ++at, level *= fade) {
    const float white = static_cast<float>(sim::random_bits(1, at) >> 40) / (1 << 23) - 1;
    bright += (white - bright) * follow;
    dull += (bright - dull) * follow / 4;
    phase += turn * std::lerp(drum.to, drum.from, level * level) / rate;
    scratch_[at] = std::lerp(std::sin(phase), (bright - dull) / std::sqrt(follow), drum.noise) *
                   level * std::min(static_cast<float>(at) / 16, 1.0F);
  }
  for (const Place& place : places) add(scratch_, place);
}

formats::Sound Band::finish(float level) && {
  // Each delay is odd, so an echo crosses to the other side.
  for (const std::size_t delay : {2801, 4513, 7307, 11'801}) {
    scratch_ = stereo_;
    std::ranges::rotate(scratch_, scratch_.end() - static_cast<std::ptrdiff_t>(delay));
    for (std::size_t at = 0; at < stereo_.size(); ++at) stereo_[at] += scratch_[at] * 0.21F;
  }
  const double power = std::inner_product(stereo_.begin(), stereo_.end(), stereo_.begin(), 0.0) /
                       static_cast<double>(stereo_.size());
  const auto gain = static_cast<float>(level / std::sqrt(power));
  for (float& sample : stereo_) {
    sample *= gain;
    sample *= 0.95F / std::sqrt(1 + sample * sample);
  }
  return {Band::rate, 2, std::move(stereo_)};
}

}  // namespace sandtable::runtime
