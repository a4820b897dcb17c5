#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "runtime/audio/battle_noise.hpp"
#include "runtime/audio/mixer.hpp"
#include "runtime/audio/soundtrack.hpp"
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
  const formats::Stage stage{.scenario = Battle(8, 8).finish()};
  const Listener listener{at(500, 500), sim::degrees(0), sim::metres(50)};
  const auto heard = [&](sim::TypeIndex type, sim::Point where, std::size_t count = 1,
                         int since = 9) {
    const sim::Event shot{.kind = sim::EventKind::shot, .type = type, .at = where};
    const Frame frame{
        .tick{10},
        .recent_events{std::make_shared<TickEvents>(TickEvents{{10}, std::vector(count, shot)})}};
    return battle_noise(stage, frame, {since}, listener);
  };
  EXPECT_EQ(heard(type::soldier, at(500, 500)).at(0).sound, Sound::rifle);
  EXPECT_EQ(heard(type::tank, at(500, 500)).at(0).sound, Sound::cannon);
  EXPECT_GT(heard(type::tank, at(560, 500)).at(0).pan, 0.5);
  EXPECT_LT(heard(type::tank, at(500, 0)).at(0).gain,
            heard(type::tank, at(500, 480)).at(0).gain / 3);
  EXPECT_EQ(heard(type::tank, at(500, 500), 5000).size(), 3);
  EXPECT_TRUE(heard(type::tank, at(500, 500), 1, 10).empty());
}

TEST(Mixing, MusicAndEffectsHaveTheirOwnVolumes) {
  const auto loudness = [](bool music) {
    Mixer mixer;
    mixer.play({.sound = Sound::rifle, .pan = -1, .music = music});
    mixer.set_volumes(0.5F, 0);
    return peak(rendered(mixer, 0.3));
  };
  EXPECT_NEAR(loudness(true), 0.475, 0.01);
  EXPECT_EQ(loudness(false), 0);
}

// How much louder each hundredth of a second is than the one before.
std::vector<float> onsets(const formats::Sound& sound) {
  const std::ptrdiff_t span = sound.rate / 100 * std::ptrdiff_t{2};
  std::vector<float> rises;
  float last = 0;
  for (auto at = sound.samples.begin(); sound.samples.end() - at >= span; at += span) {
    const float level = std::sqrt(std::inner_product(at, at + span, at, 0.0F));
    rises.push_back(std::max(level - std::exchange(last, level), 0.0F));
  }
  const float mean = std::reduce(rises.begin(), rises.end()) / static_cast<float>(rises.size());
  for (float& rise : rises) rise -= mean;
  return rises;
}

TEST(Music, EveryIdiomKeepsItsLevelAndTempoAndLoopsWithNoClick) {
  for (std::size_t index = 0; index < formats::idiom_names.size(); ++index) {
    const auto idiom = static_cast<formats::Idiom>(index);
    for (const formats::Motif motif : {formats::Motif::theme, formats::Motif::battle}) {
      SCOPED_TRACE(formats::idiom_names[index]);
      const formats::Sound piece = compose({idiom, 1}, motif);
      const std::vector<float>& samples = piece.samples;
      const double power = std::inner_product(samples.begin(), samples.end(), samples.begin(), 0.0);
      EXPECT_NEAR(10 * std::log10(power / static_cast<double>(samples.size())), -17, 2);
      EXPECT_LT(peak(samples), 0.9);
      EXPECT_NEAR(samples.front(), samples[samples.size() - 2], 0.1);

      const std::vector<float> rises = onsets(piece);
      const double bar = 4 * 6000 / beats_a_minute(idiom, motif);
      auto best = static_cast<std::ptrdiff_t>(bar * 0.8);
      for (std::ptrdiff_t lag = best; lag < std::lround(bar * 1.2); ++lag) {
        if (likeness(rises, lag) > likeness(rises, best)) best = lag;
      }
      EXPECT_NEAR(static_cast<double>(best), bar, 1.5);
    }
  }
}

TEST(Music, IsThatOfThePlayersFactionUnlessAnIdiomIsNamed) {
  using formats::Idiom;
  Battle battle(8, 8);
  battle.scenario.factions.resize(2);
  battle.scenario.teams[0].faction = 1;
  const formats::Stage stage{.scenario = battle.finish(),
                             .themes = {{Idiom::drums, 4}, {Idiom::lyre, 5}}};
  Cue last;
  Soundtrack soundtrack([&](const Cue& cue) { last = cue; });
  const auto plays = [&](const char* name, formats::Theme theme) {
    soundtrack.play(stage, {.built_in = name}, {});
    return last.recording->samples == compose(theme, formats::Motif::tension).samples;
  };
  EXPECT_TRUE(plays("tension", {Idiom::lyre, 5}));
  EXPECT_FALSE(plays("tension", {Idiom::lyre, 6}));
  EXPECT_TRUE(plays("drums tension", {Idiom::drums, 4}));
}

TEST(Speakers, CarryTheMusicOnWhenTheDeviceComesBack) {
  const formats::Sound hum{sample_rate, 1, std::vector(100, 0.5F)};
  std::atomic<bool> cued = false, heard = false;
  int tries = 0;
  // The first device takes the cue and dies, then there is none, and then another.
  Speaker speaker(
      [&](Speaker::Fill& fill) -> std::shared_ptr<void> {
        cued.wait(false);
        if (++tries == 2) return nullptr;
        std::vector<float> stereo(64);
        fill(stereo);
        if (tries > 2 && peak(stereo) > 0.3F) heard = true;
        return std::make_shared<int>();
      },
      std::chrono::milliseconds(1));
  speaker.play({.recording = &hum, .channel = 1, .loops = true});
  cued = true;
  cued.notify_all();
  for (int wait = 0; wait < 10'000 && !heard; ++wait)
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  EXPECT_TRUE(heard);
}

TEST(Speakers, SayNothingWhetherOrNotThereIsADevice) {
  testing::internal::CaptureStderr();
  Speaker().play({.gain = 0});
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
}

}  // namespace
}  // namespace sandtable::tests
