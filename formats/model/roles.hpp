#pragma once

#include "formats/link/stage.hpp"
#include "formats/model/model.hpp"

namespace sandtable::formats {

// Which of a model's nodes, materials and clips the game uses for what.
struct Roles {
  std::optional<std::size_t> turret, barrel, muzzle, head;  // nodes
  std::vector<std::size_t> lamps, vents;                    // nodes that have no mesh
  std::vector<bool> team_materials;                         // one for each material
  std::optional<std::size_t> idle, move, attack;            // clips
};

// Takes the names that the asset gives. For the rest it looks for the conventional word, in any
// case, in each name: "Tank_Turret" is a turret and "Armature|Walk" is a clip for moving.
[[nodiscard]] Roles find_roles(const Model& model, const ModelAsset& asset);

// For each node, whether it is `ancestor` or lies below it.
[[nodiscard]] std::vector<bool> subtree(const Model& model, std::optional<std::size_t> ancestor);

}  // namespace sandtable::formats
