#include <algorithm>

#include "runtime/render/light.hpp"
#include "runtime/render/picture.hpp"
#include "sim/math/random.hpp"
#include "sim/scenario/ground_rules.hpp"

namespace sandtable::runtime {
namespace {

constexpr float smallest_model = 6.5F;  // pixels; anything smaller becomes a symbol
constexpr float allowed_error = 0.7F;   // pixels
constexpr float recoil_seconds = 0.45F;

// A building is level: it stands near the highest of its corners, and reaches down to the lowest.
void found(const Picture& picture, Spot spot, float radius, Instance& instance) {
  const double centre = picture.ground.top(spot);
  double low = centre, high = centre;
  for (const Spot corner : {Spot(-1, -1), Spot(1, -1), Spot(-1, 1), Spot(1, 1)}) {
    const double height = picture.ground.top(spot + corner * double{radius});
    low = std::min(low, height);
    high = std::max(high, height);
  }
  instance.altitude = static_cast<float>(high - centre) * 0.85F;
  instance.origin.y += instance.altitude;
  instance.footing = static_cast<float>(centre - low) + instance.altitude + radius * 0.05F;
}

// A block fills its cells, square to the map, with its deck at the height that units cross at.
void span(const Picture& picture, const Figure& figure, const Appearance& look,
          Instance& instance) {
  const sim::CellRect cells = sim::footprint(
      *picture.scene.terrain, picture.scene.stage->scenario->types[figure.type], figure.at);
  const Spot centre = Spot(cells.x0 + cells.x1, cells.z0 + cells.z1) * picture.ground.cell() / 2.0;
  const BakedModel& baked = look.model->baked();
  instance.scale =
      static_cast<float>(std::max(cells.width(), cells.depth()) * picture.ground.cell() / 2) /
      baked.radius;
  instance.origin = picture.lens.offset(picture.ground.on_top(centre));
  instance.altitude = deck_height - baked.floor * instance.scale;
  instance.origin.y += instance.altitude;
  instance.footing = std::max(instance.altitude, 0.0F) + 0.5F;
  instance.forward = std::abs(instance.forward.x) > std::abs(instance.forward.z)
                         ? glm::vec3(1, 0, 0)
                         : glm::vec3(0, 0, 1);
}

bool is_on_deck(const Scene& scene, sim::Point at) {
  if (!scene.frame) return false;
  return scene.stage->scenario->surfaces[scene.terrain->surface(scene.terrain->cell_at(at))].level;
}

Instance stand(const Picture& picture, const Sighted& sighted, const Appearance& look, bool flies) {
  const Figure& figure = *sighted.figure;
  const Spot spot = as_spot(figure.at);
  // A soldier has no turret, and turns to shoot.
  const bool whole_body_aims = look.build.on_foot && !figure.moving;
  const float turret = as_radians(figure.turret);
  const float heading = as_radians(figure.heading) + (whole_body_aims ? turret : 0);
  Instance instance{.origin = sighted.origin,
                    .scale = look.scale,
                    .forward = {std::sin(heading), 0, -std::cos(heading)},
                    .slope = picture.ground.slope(spot, look.build.radius),
                    .shadow_margin = look.size * 0.5F,
                    .team = look.colour};
  if (!whole_body_aims) instance.turret = {std::sin(turret), std::cos(turret)};
  if (look.build.bridge) {
    span(picture, figure, look, instance);
  } else if (look.build.structure) {
    found(picture, spot, look.build.radius, instance);
  } else if (flies) {
    const double phase = static_cast<double>(static_cast<std::uint64_t>(figure.id) % 64);
    instance.origin.y += static_cast<float>(0.3 * std::sin(picture.scene.seconds * 1.7 + phase));
    instance.altitude = flying_height;
    instance.shadow_margin += instance.altitude;
    if (figure.moving) instance.up = glm::normalize(instance.up + instance.forward * 0.2F);
  } else if (is_on_deck(picture.scene, figure.at)) {
    instance.origin.y += deck_height;
    instance.slope = {0, 0};
  } else if (!look.build.on_foot) {
    instance.up = glm::normalize(glm::vec3(-instance.slope.x, 1, -instance.slope.y));
  }
  instance.forward.y = -glm::dot(instance.forward, instance.up) / instance.up.y;
  instance.forward = glm::normalize(instance.forward);
  return instance;
}

// Null if the stage lacks it.
const formats::SurfaceLook* surface_at(const Scene& scene, sim::Point at) {
  const std::size_t surface = scene.terrain->surface(scene.terrain->cell_at(at));
  return surface < scene.stage->surfaces.size() ? &scene.stage->surfaces[surface] : nullptr;
}

// Foam round a unit that wades, and dust or spray behind a vehicle that moves.
void add_traces(const Picture& picture, const Sighted& sighted, const Appearance& look,
                const Instance& instance) {
  const Figure& figure = *sighted.figure;
  const formats::SurfaceLook* surface = surface_at(picture.scene, figure.at);
  const float radius = look.build.radius;
  if (surface == nullptr || radius * sighted.scale < 7 || is_on_deck(picture.scene, figure.at))
    return;
  const bool wet = surface->texture == formats::Texture::water;
  if (wet)
    picture.stain(sighted.origin, instance.slope, radius * 1.7F,
                  {Shape::blot, {235, 246, 246, 190}});
  if (!figure.moving || look.build.on_foot) return;
  const glm::vec3 colour =
      wet ? glm::vec3(0.93F)
          : glm::mix(as_vector(surface->colour), glm::vec3(0.86F, 0.79F, 0.64F), 0.75F);
  const auto seed = static_cast<std::uint8_t>(sim::scramble(static_cast<std::uint64_t>(figure.id)));
  for (int puff = 0; puff < 3; ++puff) {
    const auto life =
        static_cast<float>(glm::fract(picture.scene.seconds * 1.1 + puff / 3.0 + seed / 256.0));
    const float size = radius * (0.5F + 0.5F * life);
    const glm::vec3 place = sighted.origin - instance.forward * radius * (0.9F + 1.9F * life);
    picture.stains.upright(picture.lens.clip(place * (1 - size / glm::length(place))),
                           glm::vec2(1, 0.8F) * size * sighted.scale,
                           {Shape::puff, as_rgba(colour, 0.7F * std::min(life * 6, 1 - life)),
                            static_cast<std::uint8_t>(seed + puff)});
  }
}

bool among_trees(const Picture& picture, const Sighted& sighted) {
  const glm::vec3 to_eye = -glm::normalize(sighted.origin);
  return std::ranges::any_of(std::array{0.0, 7.0, 14.0}, [&](double metres) {
    const Spot spot = as_spot(sighted.figure->at) + Spot(to_eye.x, to_eye.z) * metres;
    const formats::SurfaceLook* surface = surface_at(picture.scene, as_point(spot));
    return surface != nullptr && surface->growth;
  });
}

// `lag` keeps neighbours out of step, and is from 0 to 1.
float frame_of(const Picture& picture, const Figure& figure, const BakedModel& baked,
               float since_shot, double lag) {
  const double seconds = picture.scene.seconds + lag * 10;
  if (figure.moving) return baked.move.frame_at(seconds);
  if (baked.attack.frames > 0) {
    const UnitView* unit = picture.unit_of(figure);
    if (unit != nullptr && unit->load.raw > 0) return baked.attack.frame_at(seconds);
    if (since_shot < baked.attack.seconds + 0.2F)
      return baked.attack.frame_at(since_shot + (baked.height > 2 * baked.radius ? lag / 4 : 0));
  }
  return baked.idle.frame_at(seconds);
}

// The rear ranks are the first to go.
void add_squad(const Picture& picture, const Figure& figure, const Appearance& look,
               Instance soldier, float error, float since_shot) {
  constexpr int most_drawn = 60;
  const UnitView* unit = picture.unit_of(figure);
  const int files = squad_files(look.build), ranks = (look.build.soldiers + files - 1) / files;
  const int standing = unit != nullptr ? unit->soldiers : look.build.soldiers;
  const float pitch = look.build.radius * 1.8F / static_cast<float>(files);
  const glm::vec3 middle = soldier.origin, right(-soldier.forward.z, 0, soldier.forward.x);
  for (int index = 0; index < standing; index += 1 + standing / most_drawn) {
    const std::uint64_t bits = sim::random_bits(static_cast<std::uint64_t>(figure.id), index);
    const glm::vec2 place = glm::vec2(glm::ivec2(index % files, index / files)) -
                            glm::vec2(files - 1, ranks - 1) / 2.0F +
                            (glm::vec2(bits & 255, (bits >> 8) & 255) - 127.5F) / 1000.0F;
    const glm::vec3 offset = (right * place.x - soldier.forward * place.y) * pitch;
    soldier.origin =
        middle + offset + glm::vec3(0, soldier.slope.x * offset.x + soldier.slope.y * offset.z, 0);
    soldier.frame = frame_of(picture, figure, look.model->baked(), since_shot,
                             static_cast<double>(bits >> 56) / 256);
    look.model->add(soldier, error, figure.presence == Presence::solid);
  }
}

// Poles round a building site, and a rail for each storey that the work has reached.
void add_scaffold(const Picture& picture, const Sighted& sighted, const Instance& instance,
                  float done) {
  constexpr int bays = 3;
  const float radius = sighted.look->build.radius * 0.92F, storey = radius * 0.3F;
  const int storeys = 1 + static_cast<int>(done * 3);
  const auto pole = [&](glm::vec3 from, glm::vec3 to) {
    picture.in_air.line(picture.lens.clip(sighted.origin + from),
                        picture.lens.clip(sighted.origin + to),
                        std::max(sighted.scale * 0.2F, 1.0F), {214, 168, 72});
  };
  const glm::vec3 rise(0, storey, 0);
  glm::vec3 out = instance.forward * radius;
  for (int side = 0; side < 4; ++side) {
    const glm::vec3 along(-out.z, 0, out.x), bay = along * (2.0F / bays);
    for (int step = 0; step < bays; ++step) {
      const glm::vec3 foot = out - along + bay * static_cast<float>(step);
      pole(foot, foot + rise * (static_cast<float>(storeys) + 0.3F));
      if (step != 1) pole(foot, foot + bay + rise);
    }
    for (int level = 1; level <= storeys; ++level)
      pole(out - along + rise * static_cast<float>(level),
           out + along + rise * static_cast<float>(level));
    out = along;
  }
}

void add_model(const Picture& picture, const Sighted& sighted, const Appearance& look,
               const LastShots& shots, float pixels_off) {
  const Figure& figure = *sighted.figure;
  const Build& build = look.build;
  Instance instance = stand(picture, sighted, look, build.flies);
  const glm::vec3 foot = build.structure || build.flies ? sighted.origin : instance.origin;
  const float since_shot = shots.age(figure.id, picture.scene.seconds);
  instance.frame = frame_of(
      picture, figure, look.model->baked(), since_shot,
      static_cast<double>(sim::scramble(static_cast<std::uint64_t>(figure.id)) % 1024) / 1024);
  const float kick =
      since_shot < recoil_seconds ? std::pow(1 - since_shot / recoil_seconds, 2.0F) : 0;
  if (build.structure)
    instance.sight = std::min(picture.fog.sight(as_spot(figure.at)) * 1.5F, 1.0F);
  instance.recoil = kick * look.model->baked().radius * 0.2F;
  if (build.on_foot) instance.origin += instance.forward * kick * 0.3F;
  instance.tint = ghost_tint(figure.presence);
  if (const UnitView* unit = picture.unit_of(figure);
      unit != nullptr && (unit->conditions & sim::condition::unfinished) != 0) {
    // It rises out of its site, and takes its colours when it is done.
    const float to_go = 1 - static_cast<float>(unit->progress.raw) / sim::unchanged.raw;
    if (!build.bridge) add_scaffold(picture, sighted, instance, 1 - to_go);
    instance.origin.y -=
        look.model->baked().height * instance.scale * to_go * (build.bridge ? 0.45F : 0.7F);
    instance.tint = {226, 204, 150, 150};
  } else if (figure.presence == Presence::solid) {
    add_fittings(picture, *look.model, instance);
    if (const float worn = 0.6F - figure.health;
        worn > 0 && !build.on_foot && look.size * sighted.scale > 14)
      add_smoke(picture, figure, look, instance.origin, 0.25F + worn, worn * 6 - 2);
  }
  const std::optional<std::size_t> level = picture.scene.detail_level;
  const float error = level ? look.model->error_of(*level, look.scale) : pixels_off / sighted.scale;
  if (build.soldiers > 1) {
    add_squad(picture, figure, look, instance, error, since_shot);
  } else {
    look.model->add(instance, error, figure.presence == Presence::solid);
  }

  if (!build.structure && !build.flies) {
    if (among_trees(picture, sighted)) look.model->add_silhouette(instance);
    if (picture.scene.frame) add_traces(picture, sighted, look, instance);
  } else if (build.structure && !build.bridge && figure.presence == Presence::solid) {
    // Trodden earth beds a building into the ground.
    picture.stain(foot, instance.slope, build.radius * 2.7F,
                  {Shape::scorch, {146, 134, 88, 235}, static_cast<std::uint8_t>(figure.id)});
  }
  if (picture.scene.staging) return;
  if (figure.selected || (look.pattern != 0 && !build.bridge)) {
    const float half = build.radius * (build.structure ? 1.5F : 1.2F) + 2 / sighted.scale;
    picture.lay(
        foot, build.flies ? glm::vec2(0) : instance.slope, half,
        {Shape::ring, figure.selected ? Rgba{214, 255, 190, 235} : look.colour, 0, look.pattern});
  }
  add_badges(picture, sighted, look);
}

void add_wreck(Picture& picture, const Wreck& wreck) {
  const Appearance& look = picture.appearance(wreck.figure.type, wreck.figure.team);
  const auto age = static_cast<float>(std::max(picture.scene.seconds - wreck.since, 0.0));
  Sighted sighted{&wreck.figure, &look, picture.origin(wreck.figure.at, false)};
  sighted.scale = picture.lens.pixels_per_metre(glm::length(sighted.origin));
  if (!picture.lens.sees_sphere(sighted.origin, look.size * 2) ||
      look.size * sighted.scale < smallest_model)
    return;

  Instance instance = stand(picture, sighted, look, false);
  const float gone = glm::smoothstep(static_cast<float>(Wreck::lifetime) - 5,
                                     static_cast<float>(Wreck::lifetime), age);
  if (look.build.on_foot) {
    // A soldier topples backwards, and sinks away.
    const float fall = std::min(age * 3.5F, 1.5F);
    const glm::vec3 ahead = instance.forward;
    instance.forward = ahead * std::cos(fall) + instance.up * std::sin(fall);
    instance.up = instance.up * std::cos(fall) - ahead * std::sin(fall);
    instance.origin.y += look.size * (0.08F - 0.5F * gone);
    instance.tint = {70, 62, 54, 120};
    return look.model->add(instance, allowed_error / sighted.scale, false);
  }
  if (const float left = 1 - age / 18; left > 0 && look.size * sighted.scale > 14)
    add_smoke(picture, wreck.figure, look, sighted.origin, 0.95F * std::sqrt(left),
              left * 3 - 1.2F);
  const float slump = (look.build.structure ? 0.45F : 0.1F) * std::min(age, 1.0F);
  instance.origin.y -= look.model->baked().height * look.scale * (slump + gone);
  if (look.build.flies)
    instance.origin.y += std::max(static_cast<float>(flying_height) - 14 * age * age, 0.0F);
  instance.turret = {0.6F, 0.8F};
  instance.tint = {74, 66, 60, 222};
  look.model->add(instance, allowed_error / sighted.scale, false);
}

}  // namespace

void add_figures(Picture& picture, LastShots& shots, std::vector<Sighted>& sighted) {
  for (const Wreck& wreck : picture.scene.wrecks) add_wreck(picture, wreck);

  sighted.clear();
  float large_enough = 0;
  for (const Figure& figure : picture.scene.figures) {
    const Appearance& look = picture.appearance(figure.type, figure.team);
    const glm::vec3 origin = picture.origin(figure.at, look.build.flies);
    if (!picture.lens.sees_sphere(
            origin, look.size * 1.5F + look.build.radius + (look.build.flies ? 20.0F : 0.0F)))
      continue;
    sighted.push_back({&figure, &look, origin, picture.lens.pixels_per_metre(glm::length(origin))});
    if (look.size * sighted.back().scale >= smallest_model)
      large_enough += static_cast<float>(look.build.soldiers);
  }
  // A crowd too large to draw in good time is drawn coarser, and turns to symbols sooner.
  const float crowding = std::max(1.0F, std::sqrt(large_enough / picture.capacity()));
  const bool all_shapes = picture.graphics.shapes && !picture.scene.staging;
  // A cutscene has no symbols, and leaves out only what cannot be seen.
  const float smallest = (picture.scene.staging ? 1 : smallest_model) * crowding;
  if (large_enough > 0) shots.follow(picture.scene);
  std::erase_if(sighted, [&](const Sighted& one) {
    const Appearance& look = *one.look;
    const bool small = look.size * one.scale < smallest * (look.build.on_foot ? 1 : 1.7F);
    if ((small || (all_shapes && !look.build.bridge)) && !picture.scene.detail_level) return false;
    add_model(picture, one, look, shots, allowed_error * crowding);
    return true;
  });
  if (!picture.scene.staging) add_symbols(picture, sighted);
}

}  // namespace sandtable::runtime
