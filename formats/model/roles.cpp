#include "formats/model/roles.hpp"

#include <algorithm>

namespace sandtable::formats {
namespace {

// Words end at anything but a letter, and before a capital that follows a small letter.
bool has_word(std::string_view name, std::string_view word) {
  std::string spaced = " ";
  bool after_small = false;
  for (const char letter : name) {
    const bool capital = letter >= 'A' && letter <= 'Z', small = letter >= 'a' && letter <= 'z';
    if (capital && after_small) spaced += ' ';
    spaced += capital ? static_cast<char>(letter - 'A' + 'a') : small ? letter : ' ';
    after_small = small;
  }
  return (spaced + ' ').find(fmt::format(" {} ", word)) != std::string::npos;
}

template <class Named>
std::optional<std::size_t> find_role(const std::vector<Named>& list, const std::string& chosen,
                                     std::initializer_list<std::string_view> words) {
  for (const std::string_view word : words) {
    const auto found = std::ranges::find_if(list, [&](const Named& entry) {
      return chosen.empty() ? has_word(entry.name, word) : entry.name == chosen;
    });
    if (found != list.end()) return found - list.begin();
  }
  return std::nullopt;
}

}  // namespace

Roles find_roles(const Model& model, const ModelAsset& asset) {
  Roles roles{
      .turret = find_role(model.nodes, asset.turret_node, {"turret"}),
      .muzzle = find_role(model.nodes, asset.muzzle_node, {"muzzle"}),
      .head = find_role(model.nodes, {}, {"head"}),
      .idle = find_role(model.clips, asset.idle_clip, {"idle", "survey", "stand"}),
      .move = find_role(model.clips, asset.move_clip,
                        {"move", "walk", "walking", "forward", "run", "running", "drive", "fly"}),
      .attack = find_role(model.clips, {}, {"attack", "shoot", "fire"})};
  for (std::size_t index = 0; index < model.nodes.size(); ++index) {
    const Node& node = model.nodes[index];
    if (!node.mesh && has_word(node.name, "lamp")) roles.lamps.push_back(index);
    if (!node.mesh && has_word(node.name, "vent")) roles.vents.push_back(index);
  }
  // Without a turret, a "barrel" is more likely to hold beer.
  if (roles.turret || !asset.barrel_node.empty()) {
    roles.barrel = find_role(model.nodes, asset.barrel_node, {"barrel", "gun", "cannon"});
  }
  if (model.clips.size() == 1 && !roles.idle && !roles.attack && asset.move_clip.empty())
    roles.move = 0;
  for (const Material& material : model.materials) {
    roles.team_materials.push_back(asset.team_material.empty()
                                       ? has_word(material.name, "team")
                                       : material.name == asset.team_material);
  }
  return roles;
}

std::vector<bool> subtree(const Model& model, std::optional<std::size_t> ancestor) {
  std::vector<bool> inside;
  inside.reserve(model.nodes.size());
  for (const Node& node : model.nodes) {
    inside.push_back(inside.size() == ancestor || (node.parent && inside[*node.parent]));
  }
  return inside;
}

}  // namespace sandtable::formats
