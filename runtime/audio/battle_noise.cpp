#include "runtime/audio/battle_noise.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "formats/base/measures.hpp"
#include "runtime/render/arms.hpp"
#include "sim/math/geometry.hpp"
#include "sim/math/random.hpp"

namespace sandtable::runtime {
namespace {

constexpr double full_volume_within = 110;  // metres
constexpr float faintest = 0.015F;
constexpr std::size_t most_of_a_kind = 3;
constexpr sim::Ticks stale_after{5};

std::optional<Cue> source_of(const formats::Stage& stage, const sim::Event& event) {
  const sim::Scenario& scenario = *stage.scenario;
  if (event.kind == sim::EventKind::shot) {
    switch (round_of(stage, event.type, event.weapon)) {
      case Round::blow: return Cue{Sound::clash, 0.25F};
      case Round::arrow:
      case Round::stone: return Cue{Sound::swish, 0.25F};
      case Round::bullet: return Cue{Sound::rifle, 0.3F};
      case Round::missile:
      case Round::rockets: return Cue{Sound::rocket, 0.4F};
      case Round::flak: return Cue{Sound::flak, 0.4F};
      case Round::arc: return Cue{Sound::arc, 0.4F};
      default: return Cue{Sound::cannon, 0.6F};
    }
  }
  if (event.kind == sim::EventKind::blast) return Cue{Sound::explosion, 0.4F};
  if (event.kind == sim::EventKind::ability) {
    switch (effect_of(stage, event.weapon)) {
      case formats::AbilityEffect::nuke: return Cue{Sound::nuke, 6};
      case formats::AbilityEffect::blast: return Cue{Sound::explosion, 3};
      case formats::AbilityEffect::beam:
      case formats::AbilityEffect::storm: return Cue{Sound::arc, 2};
      case formats::AbilityEffect::automatic: break;
    }
  }
  if (event.kind == sim::EventKind::death && !is_on_foot(scenario, event.type)) {
    return Cue{Sound::explosion, 0.9F};
  }
  return std::nullopt;
}

void place(Cue& cue, sim::Point at, const Listener& listener) {
  const sim::Point offset = at - listener.at;
  const double height = to_metres(listener.height);
  const double distance = std::hypot(to_metres(offset.x), to_metres(offset.z), height);
  const double rightwards =
      to_metres(sim::projected(offset, sim::right_of(sim::direction_of(listener.facing))));
  cue.gain *= static_cast<float>(full_volume_within / std::max(distance, full_volume_within));
  cue.pan = static_cast<float>(std::clamp(rightwards * 1.6 / std::max(distance, 1.0), -0.85, 0.85));
}

}  // namespace

std::vector<Cue> battle_noise(const formats::Stage& stage, const Frame& frame, sim::Ticks heard,
                              const Listener& listener) {
  std::array<std::vector<Cue>, sound_count> kinds;
  for (const auto& tick : frame.recent_events) {
    if (tick->tick <= heard || frame.tick - tick->tick > stale_after) continue;
    for (const sim::Event& event : tick->events) {
      std::optional<Cue> cue = source_of(stage, event);
      if (!cue) continue;
      place(*cue, event.at, listener);
      // No two shots are quite alike, and a volley does not land on one sample.
      const std::uint64_t bits =
          sim::random_bits(static_cast<std::uint64_t>(event.unit), tick->tick.raw);
      cue->pitch = 0.88F + static_cast<float>(bits & 255) / 1024;
      cue->delay = static_cast<float>((bits >> 8) & 255) / 255 / sim::ticks_per_second;
      if (cue->gain >= faintest) kinds[static_cast<std::size_t>(cue->sound)].push_back(*cue);
    }
  }
  std::vector<Cue> cues;
  for (std::vector<Cue>& kind : kinds) {
    const auto last =
        kind.begin() + static_cast<std::ptrdiff_t>(std::min(kind.size(), most_of_a_kind));
    std::ranges::partial_sort(kind, last, std::greater(), &Cue::gain);
    cues.insert(cues.end(), kind.begin(), last);
  }
  return cues;
}

}  // namespace sandtable::runtime
