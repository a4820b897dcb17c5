#include "runtime/render/scene.hpp"

#include <algorithm>

#include "runtime/render/arms.hpp"
#include "runtime/render/ground.hpp"
#include "sim/math/geometry.hpp"
#include "sim/scenario/ground_rules.hpp"

namespace sandtable::runtime {
namespace {

constexpr std::size_t most_wrecks = 300, most_scorches = 160;
constexpr double turret_turns_a_second = 1.2;

std::optional<Scorch> scorch_of(const formats::Stage& stage, const sim::Event& event,
                                double seconds) {
  const sim::Scenario& scenario = *stage.scenario;
  if (event.kind == sim::EventKind::ability && scenario.abilities[event.weapon].damage.raw > 0) {
    return Scorch{event.at, static_cast<float>(to_metres(scenario.abilities[event.weapon].radius)),
                  seconds, effect_of(stage, event.weapon) == formats::AbilityEffect::nuke};
  }
  if (event.kind == sim::EventKind::death && !is_on_foot(scenario, event.type))
    return Scorch{event.at, build_of(stage, event.type).radius * 2.3F, seconds};
  if (event.other_flies) return std::nullopt;
  if (event.kind == sim::EventKind::blast)
    return Scorch{event.at, 1.6F * burst_calibre(scenario.types[event.type].weapons[event.weapon]),
                  seconds + 0.5};
  return std::nullopt;
}

void add_scorch(Scene& scene, const Scorch& scorch) {
  const sim::Terrain& terrain = *scene.terrain;
  const formats::SurfaceLook& surface =
      scene.stage->surfaces[terrain.surface(terrain.cell_at(scorch.at))];
  if (surface.texture == formats::Texture::water && !scorch.nuclear) return;
  // The first small one makes way, so that a barrage does not wipe out a great crater.
  if (scene.scorches.size() == most_scorches) {
    const auto small =
        std::ranges::find_if(scene.scorches, [](const Scorch& old) { return old.radius < 30; });
    scene.scorches.erase(small != scene.scorches.end() ? small : scene.scorches.begin());
  }
  scene.scorches.push_back(scorch);
}

// Must run while the scene still has the figures of the frame before.
void gather_remains(Scene& scene, const Frame& frame, double seconds) {
  const auto is_gone = [&]<class Remains>(const Remains& remains) {
    return seconds - remains.since > Remains::lifetime || remains.since > seconds + 1;
  };
  std::erase_if(scene.wrecks, is_gone);
  std::erase_if(scene.scorches, is_gone);
  for (const auto& tick : frame.recent_events) {
    if (scene.frame && tick->tick <= scene.frame->tick) continue;
    for (const sim::Event& event : tick->events) {
      if (const auto scorch = scorch_of(*scene.stage, event, to_seconds(tick->tick)))
        add_scorch(scene, *scorch);
      if (event.kind != sim::EventKind::death || scene.wrecks.size() == most_wrecks) continue;
      // A fallen bridge must not look as if it could still be crossed.
      if (build_of(*scene.stage, event.type).bridge) continue;
      Figure figure{.id = event.unit, .type = event.type, .team = event.team, .at = event.at};
      const auto alive = std::ranges::find(scene.figures, event.unit, &Figure::id);
      if (alive != scene.figures.end()) figure.heading = alive->heading;
      scene.wrecks.push_back({figure, to_seconds(tick->tick)});
    }
  }
}

}  // namespace

Build build_of(const formats::Stage& stage, sim::TypeIndex type) {
  if (!stage.scenario || type >= stage.scenario->types.size()) return {};
  const sim::UnitRules& rules = stage.scenario->types[type];
  const auto& movements = stage.scenario->movements;
  return {.radius = static_cast<float>(to_metres(rules.radius)),
          .flies = !rules.structure && rules.movement < movements.size() &&
                   movements[rules.movement].flies,
          .structure = rules.structure,
          .armed = !rules.weapons.empty(),
          .on_foot = is_on_foot(*stage.scenario, type),
          .bridge = sim::is_bridge(rules),
          .soldiers = rules.structure ? 1 : rules.soldiers};
}

void show_frame(Scene& scene, std::shared_ptr<const Frame> frame, float blend) {
  const double seconds = (frame->tick.raw - 1.0 + blend) / sim::ticks_per_second;
  const auto swing = static_cast<std::int32_t>(
      std::clamp((seconds - scene.seconds) * turret_turns_a_second, 0.0, 1.0) * sim::full_turn);
  scene.terrain = frame->terrain ? frame->terrain : scene.stage->scenario->terrain;
  gather_remains(scene, *frame, seconds);

  const auto share = static_cast<std::int32_t>(blend * 1024);
  scene.figures.resize(frame->units.size());
  for (std::size_t index = 0; index < frame->units.size(); ++index) {
    const UnitView& unit = frame->units[index];
    Figure& figure = scene.figures[index];
    const sim::Angle heading = sim::turned(
        unit.was_heading, sim::turn_between(unit.was_heading, unit.heading) * share / 1024);
    // Aim changes at once in the simulation; a turret is shown swinging round to it.
    sim::Angle turret = sim::turned({}, sim::turn_between(heading, unit.aim));
    if (figure.id == unit.id) {
      turret = sim::turned(figure.turret,
                           std::clamp(sim::turn_between(figure.turret, turret), -swing, swing));
    }
    const sim::Health full = std::max(unit.full_health, sim::Health{1});
    figure = {.id = unit.id,
              .type = unit.type,
              .team = unit.team,
              .at = unit.was_at + sim::scaled(unit.at - unit.was_at, share, 1024),
              .heading = heading,
              .turret = turret,
              .health = static_cast<float>(unit.health.raw) / static_cast<float>(full.raw),
              .moving = unit.at != unit.was_at};
  }
  scene.frame = std::move(frame);
  scene.seconds = seconds;
}

}  // namespace sandtable::runtime
