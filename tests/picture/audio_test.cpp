#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "runtime/audio/battle_noise.hpp"
#include "runtime/audio/mixer.hpp"
#include "runtime/audio/speaker.hpp"
#include "tests/battles/battle.hpp"

namespace sandtable::tests {
namespace {

using namespace runtime;

std::vector<float> rendered(Mixer& mixer, double seconds) {
  std::vector<float> stereo(2 * static_cast<std::size_t>(seconds * sample_rate), 9);
  mixer.render(stereo);
  return stereo;
}

float peak(const std::vector<float>& samples, std::size_t first = 0, std::size_t stride = 1) {
  float most = 0;
  for (std::size_t at = first; at < samples.size(); at += stride)
    most = std::max(most, std::abs(samples[at]));
  return most;
}

// From 1 for a signal that repeats after `lag` samples to 0 for one that has forgotten itself.
double likeness(const std::vector<float>& samples, std::ptrdiff_t lag) {
  return std::inner_product(samples.begin() + lag, samples.end(), samples.begin(), 0.0) /
         std::inner_product(samples.begin(), samples.end(), samples.begin(), 0.0);
}

TEST(Sounds, AreLoudWithoutClippingOrClicks) {
  for (std::size_t sound = 0; sound < sound_count; ++sound) {
    const std::vector<float> samples = synthesise(static_cast<Sound>(sound));
    EXPECT_NEAR(peak(samples), 0.9, 0.09);
    EXPECT_NEAR(samples.front(), 0, 1e-3);
    EXPECT_NEAR(samples.back(), 0, 1e-3);
    EXPECT_NEAR(
        std::reduce(samples.begin(), samples.end(), 0.0) / static_cast<double>(samples.size()), 0,
        0.01);
  }
}

TEST(Sounds, ARifleIsBrightNoiseAndACannonIsDeep) {
  const std::vector<float> rifle = synthesise(Sound::rifle);
  for (std::ptrdiff_t lag = 40; lag < 1000; lag += 13)
    EXPECT_LT(std::abs(likeness(rifle, lag)), 0.3) << lag;
  EXPECT_LT(likeness(rifle, 12), 0.5);
  EXPECT_GT(likeness(synthesise(Sound::cannon), 12), 0.8);
}

TEST(Mixing, ACueIsDelayedPannedAndEnds) {
  Mixer mixer;
  EXPECT_EQ(peak(rendered(mixer, 0.01)), 0);
  mixer.play({.sound = Sound::rifle, .gain = 0.5F, .pan = -1, .delay = 0.1F});
  EXPECT_EQ(peak(rendered(mixer, 0.09)), 0);
  const std::vector<float> shot = rendered(mixer, 0.4);
  EXPECT_NEAR(peak(shot, 0, 2), 0.47, 0.03);
  EXPECT_EQ(peak(shot, 1, 2), 0);
  EXPECT_EQ(peak(rendered(mixer, 0.1)), 0);
}

TEST(Mixing, AFloodOfCuesNeverClips) {
  Mixer mixer;
  for (int cue = 0; cue < 10'000; ++cue) mixer.play({Sound::explosion});
  EXPECT_NEAR(peak(rendered(mixer, 1)), 0.9, 0.01);
}

TEST(Mixing, BufferSizesMakeNoDifference) {
  Mixer whole, pieces;
  whole.play({.sound = Sound::cannon, .pitch = 0.9F});
  pieces.play({.sound = Sound::cannon, .pitch = 0.9F});
  std::vector<float> joined(2 * sample_rate / 10);
  for (std::size_t at = 0; at < joined.size(); at += 96)
    pieces.render(std::span(joined).subspan(at, 96));
  EXPECT_EQ(joined, rendered(whole, 0.1));
}

TEST(BattleNoise, ComesFromWhereItHappensAndOnlyOnce) {
  const auto scenario = Battle(8, 8).finish();
  const Listener listener{at(500, 500), sim::degrees(0), sim::metres(50)};
  const auto heard = [&](sim::TypeIndex type, sim::Point where, std::size_t count = 1,
                         int since = 9) {
    const sim::Event shot{.kind = sim::EventKind::shot, .type = type, .at = where};
    const Frame frame{
        .tick{10},
        .recent_events{std::make_shared<TickEvents>(TickEvents{{10}, std::vector(count, shot)})}};
    return battle_noise(*scenario, frame, {since}, listener);
  };
  EXPECT_EQ(heard(type::soldier, at(500, 500)).at(0).sound, Sound::rifle);
  EXPECT_EQ(heard(type::tank, at(500, 500)).at(0).sound, Sound::cannon);
  EXPECT_GT(heard(type::tank, at(560, 500)).at(0).pan, 0.5);
  EXPECT_LT(heard(type::tank, at(500, 0)).at(0).gain,
            heard(type::tank, at(500, 480)).at(0).gain / 3);
  EXPECT_EQ(heard(type::tank, at(500, 500), 5000).size(), 3);
  EXPECT_TRUE(heard(type::tank, at(500, 500), 1, 10).empty());
}

TEST(Speakers, SayNothingWhetherOrNotThereIsADevice) {
  testing::internal::CaptureStderr();
  Speaker().play({.gain = 0});
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
}

}  // namespace
}  // namespace sandtable::tests
