#include "formats/model/import.hpp"

#include <cmath>

#include "formats/base/files.hpp"
#include "formats/model/document.hpp"
#include "formats/model/pose.hpp"
#include "formats/model/roles.hpp"

namespace sandtable::formats {
namespace {

int suggested_turn(const Model& model) {
  const Roles roles = find_roles(model, {});
  if (!roles.turret || !roles.barrel) return 0;
  const std::vector<bool> in_turret = subtree(model, roles.turret);
  const std::vector<bool> in_barrel = subtree(model, roles.barrel);
  const std::vector<std::size_t> owners = vertex_owners(model);
  const std::vector<glm::vec3> positions = Pose(model).vertices().positions;
  glm::vec4 turret(0), barrel(0);  // sums of positions, with their counts in w
  for (std::size_t vertex = 0; vertex < owners.size(); ++vertex) {
    if (in_barrel[owners[vertex]]) {
      barrel += glm::vec4(positions[vertex], 1);
    } else if (in_turret[owners[vertex]]) {
      turret += glm::vec4(positions[vertex], 1);
    }
  }
  if (turret.w == 0 || barrel.w == 0) return 0;
  const glm::vec4 nose = barrel / barrel.w - turret / turret.w;
  if (std::abs(nose.x) > std::abs(nose.z)) return nose.x > 0 ? 90 : 270;
  return nose.z < 0 ? 180 : 0;
}

}  // namespace

Result<Bytes> import_model(const std::filesystem::path& file) {
  const Result<Bytes> content = read_file(file);
  if (!content) return failure(content);
  try {
    Bytes glb = gather_glb(*content, std::filesystem::absolute(file).parent_path());
    if (const Result<Model> model = load_model(glb); !model) return failure(file.string(), model);
    return glb;
  } catch (const std::exception& error) {
    return fail("{}: {}", file.string(), error.what());
  }
}

Result<ModelSummary> summarise_model(ByteView glb) {
  const Result<Model> model = load_model(glb);
  if (!model) return failure(model);
  ModelSummary summary{.triangles = model->triangles, .suggested_turn = suggested_turn(*model)};
  for (const Clip& clip : model->clips) summary.clips.push_back(clip.name);
  for (const Node& node : model->nodes) summary.nodes.push_back(node.name);
  for (const Material& material : model->materials) {
    if (!material.name.empty()) summary.materials.push_back(material.name);
  }
  return summary;
}

}  // namespace sandtable::formats
