#include "runtime/hud/alerts.hpp"

#include <algorithm>

#include "formats/base/language.hpp"
#include "sim/math/geometry.hpp"

namespace sandtable::runtime {
namespace {

constexpr sim::Length fight_radius = sim::metres(200);
constexpr sim::Ticks lull = sim::seconds(20);  // after which a fight is news again
constexpr std::size_t most_alerts = 8;

}  // namespace

bool Alerts::is_new_fight(const sim::Event& hit, sim::Ticks tick) {
  for (auto& [at, last] : fights_) {
    if (sim::squared(at - hit.at) > sim::squared(fight_radius)) continue;
    last = tick;
    return false;
  }
  fights_.emplace_back(hit.at, tick);
  return true;
}

std::optional<Sound> Alerts::follow(const Scene& scene, sim::Ticks heard) {
  const sim::Ticks now = scene.frame->tick;
  if (now < heard) *this = {};
  std::erase_if(fights_, [&](const auto& fight) { return now - fight.second > lull; });
  const sim::TeamIndex team = scene.stage->own_team();
  std::optional<Sound> sound;
  for (const auto& tick : scene.frame->recent_events) {
    if (tick->tick <= heard) continue;
    for (const sim::Event& event : tick->events) {
      if (event.team != team) continue;
      const auto raise = [&](const char* text, bool grave) {
        alerts_.push_back(
            {tick->tick, event.at, tr(text, scene.stage->types[event.type].title), grave});
        if (grave || !sound) sound = grave ? Sound::alarm : Sound::ready;
      };
      using enum sim::EventKind;
      if (event.kind == hit && is_new_fight(event, tick->tick))
        raise(marked("{}: under attack"), true);
      if (event.kind == death && scene.stage->scenario->types[event.type].structure)
        raise(marked("{}: destroyed"), true);
      if (event.kind == captured) raise(marked("{}: captured"), false);
      if (event.kind == finished) raise(marked("{}: ready"), false);
    }
  }
  if (alerts_.size() > most_alerts) alerts_.erase(alerts_.begin(), alerts_.end() - most_alerts);
  return sound;
}

}  // namespace sandtable::runtime
