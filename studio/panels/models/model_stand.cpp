#include "studio/panels/models/model_stand.hpp"

#include <algorithm>
#include <cmath>

#include "formats/link/link.hpp"
#include "project/art/art.hpp"
#include "sim/scenario/limits.hpp"

namespace sandtable::studio {
namespace {

using runtime::Camera;

constexpr int floor_squares = 256;
constexpr const char* no_clip = "\n";  // a name that no clip has

// Only the clip on show is worth posing.
formats::ModelAsset playing(formats::ModelAsset asset, const std::string& clip) {
  asset.idle_clip = asset.move_clip = clip;
  return asset;
}

const formats::ModelAsset& soldier() {
  static const formats::ModelAsset asset = [] {
    const auto glb = std::make_shared<const Bytes>(*project::generate_art("infantry"));
    return formats::ModelAsset{
        .glb = glb, .glb_hash = formats::hash_of(*glb), .scale = 1.8F / 1.86F};
  }();
  return asset;
}

void turn(Camera& camera, double clockwise, double down) {
  camera.bearing += clockwise;
  camera.pitch = std::clamp(camera.pitch + down, 0.0, 89.0);
}

}  // namespace

Result<ModelStand> ModelStand::of(formats::ModelAsset asset, std::optional<runtime::Build> user) {
  Result<formats::Model> model = formats::load_model(*asset.glb);
  if (!model) return failure(model);
  return ModelStand(std::move(asset), user, *std::move(model));
}

ModelStand::ModelStand(formats::ModelAsset asset, std::optional<runtime::Build> user,
                       formats::Model model)
    : asset_(std::move(asset)),
      user_(user),
      model_(std::move(model)),
      roles_(formats::find_roles(model_, asset_)),
      baked_(runtime::bake_model(model_, playing(asset_, no_clip))) {
  const double square = std::pow(10.0, std::floor(std::log10(longest_side() / 3)));
  floor_ = std::make_shared<sim::Terrain>(sim::Terrain::flat(
      floor_squares, floor_squares, from_metres(std::clamp(square, 0.01, 1000.0))));
}

std::vector<std::size_t> ModelStand::triangles_by_level() const {
  std::vector<std::size_t> counts;
  for (const runtime::BakedModel::Level& level : baked_.levels) {
    std::size_t& count = counts.emplace_back();
    for (const runtime::BakedModel::Batch& batch : level.batches) count += batch.count / 3;
  }
  return counts;
}

float ModelStand::scale() const {
  return asset_.scale > 0 ? asset_.scale : user_ ? runtime::fitted_scale(baked_, *user_) : 1;
}

glm::vec3 ModelStand::size(float scale) const {
  glm::vec3 low = baked_.outline[0], high = low;
  for (const glm::vec3& point : baked_.outline) {
    low = glm::min(low, point);
    high = glm::max(high, point);
  }
  return (high - low) * scale;
}

float ModelStand::longest_side() const {
  const glm::vec3 sides = size(scale());
  return std::max({sides.x, sides.y, sides.z, 0.01F});
}

sim::Point ModelStand::middle() const {
  return {square() * (floor_squares / 2), square() * (floor_squares / 2)};
}

void ModelStand::add_axes(runtime::Marks& marks, float scale) const {
  constexpr runtime::Rgba red{255, 104, 92}, green{128, 226, 104}, blue{104, 176, 255};
  const glm::vec3 sides = size(scale);
  const double beyond = std::max({sides.x, sides.y, sides.z}) * 0.25;
  const auto at = [&](double east, double south) {
    return middle() + sim::Point{from_metres(east), from_metres(south)};
  };
  const double nose =
      std::ranges::max(baked_.outline, {}, [](glm::vec3 point) { return point.z; }).z * scale +
      beyond;
  const sim::Point side = at(sides.x / 2 + beyond, 0);
  const sim::Length top = from_metres(baked_.height * scale + beyond / 3);
  marks.lines = {
      {{middle(), side}, {red, 2.5F}},
      {{middle(), at(0, nose)}, {blue, 2.5F}},
      {{at(-beyond / 4, nose - beyond / 2.5), at(0, nose), at(beyond / 4, nose - beyond / 2.5)},
       {blue, 2.5F}}};
  marks.posts = {{middle(), top, {green, 2.5F}}};
  marks.labels = {
      {side, "x", red}, {middle(), "y", green, top}, {at(0, nose + beyond / 2), "z, front", blue}};
}

runtime::Scene ModelStand::scene(const Showing& showing) {
  formats::ModelAsset shown =
      playing(asset_, showing.clip ? model_.clips[*showing.clip].name : no_clip);
  shown.scale = showing.trial_scale.value_or(scale());
  if (!stage_ || stage_->models[0].idle_clip != shown.idle_clip ||
      stage_->models[0].scale != shown.scale) {
    auto stage = std::make_shared<formats::Stage>();
    stage->surfaces = {{.colour = {126, 136, 146}, .texture = formats::Texture::snow}};
    stage->types = {{.model = 0}};
    stage->models = {shown, soldier()};
    for (std::size_t team = 0; team < sim::limits::teams; ++team)
      stage->teams.push_back({.colour = formats::usual_team_colour(team)});
    stage_ = std::move(stage);
  }
  // Facing south, the model's own axes are the map's.
  const int turned_further = showing.trial_turn ? showing.trial_turn->raw - asset_.turn.raw : 0;
  const runtime::Figure figure{
      .team = showing.team.value_or(sim::limits::teams),
      .at = middle(),
      .heading = {static_cast<std::uint16_t>(sim::full_turn / 2 + turned_further)},
      .turret = from_degrees(showing.turret)};
  runtime::Scene scene{.stage = stage_,
                       .terrain = floor_,
                       .figures = {figure},
                       .grid = true,
                       .wireframe = showing.wireframe,
                       .detail_level = showing.level};
  // At its very end a clip would wrap round to its start.
  if (showing.clip)
    scene.seconds = std::min(showing.seconds, model_.clips[*showing.clip].seconds * 0.9999);
  if (showing.axes) add_axes(scene.marks, shown.scale);
  if (showing.soldier) {
    const glm::vec3 sides = size(shown.scale);
    const sim::Point beside =
        middle() + sim::Point{from_metres(sides.x * 0.6 + 0.8), from_metres(-sides.z / 4 - 0.6)};
    scene.loose_props.push_back(
        {{.model = 1, .at = beside, .facing = sim::degrees(180)}, runtime::Presence::solid});
    scene.marks.labels.push_back({.at = beside, .text = "1.8 m", .above = {1800}});
  }
  return scene;
}

Camera ModelStand::first_camera(float aspect) const {
  const double distance = (glm::length(size(scale())) + 0.01) * 2.5 / std::min(aspect, 1.0F);
  return {to_metres(middle().x),
          baked_.height * scale() * 0.42,
          to_metres(middle().z),
          distance,
          325,
          22};
}

bool Orbit::pointer(const runtime::PointerEvent& event, Camera& camera, double usual_distance) {
  const Camera before = camera;
  if (event.action == runtime::PointerAction::wheel) {
    camera.distance = std::clamp(camera.distance * std::pow(1.15, -event.wheel), usual_distance / 5,
                                 usual_distance * 12);
  } else if (event.action == runtime::PointerAction::move &&
             event.button != runtime::Button::none) {
    turn(camera, (event.pixel.x - last_.x) * 0.4, (event.pixel.y - last_.y) * 0.4);
  }
  last_ = event.pixel;
  return camera != before;
}

bool Orbit::key(runtime::Key key, Camera& camera) {
  using runtime::Key;
  if (key < Key::left || key > Key::down) return false;
  turn(camera,
       key == Key::left    ? 15
       : key == Key::right ? -15
                           : 0,
       key == Key::up     ? 10
       : key == Key::down ? -10
                          : 0);
  return true;
}

}  // namespace sandtable::studio
