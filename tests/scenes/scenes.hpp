#pragma once

#include "formats/image/image.hpp"
#include "runtime/render/scene.hpp"
#include "sim/mapgen/generate.hpp"
#include "tests/battles/battle.hpp"

// Stages and scenes for testing picture and sound, made without a project.
namespace sandtable::tests {

inline constexpr formats::Colour blue{47, 111, 222}, red{216, 64, 47};

[[nodiscard]] formats::ModelAsset asset_of(std::string name, Bytes glb);
[[nodiscard]] formats::ModelAsset art_asset(std::string_view name);
// Of a model on the stages below.
[[nodiscard]] formats::ModelIndex art_index(std::string_view name);

// The battle with generated art, team 0 in blue and team 1 in red.
[[nodiscard]] formats::Stage stage_of(const Battle& battle);
// The same on generated ground, whose surfaces are those of sim::Ground.
[[nodiscard]] formats::Stage stage_of(Battle battle, const sim::GeneratedMap& map);

// The stage as an editor shows it.
[[nodiscard]] runtime::Scene scene_of(formats::Stage stage);

}  // namespace sandtable::tests
