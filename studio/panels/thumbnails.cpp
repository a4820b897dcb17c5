#include "studio/panels/thumbnails.hpp"

#include "runtime/render/offscreen.hpp"
#include "studio/panels/kit/icons.hpp"
#include "studio/panels/kit/theme.hpp"

namespace sandtable::studio {

Thumbnails::Thumbnails(Studio& studio, Task ready)
    : studio_(studio), ready_(std::move(ready)), worker_(studio.deliver) {}

wxBitmap Thumbnails::of(RecordId model_or_type, formats::Colour team) {
  const formats::LinkedRules& rules = studio_.workbench.diorama().rules();
  const auto type = rules.type_index(model_or_type);
  const auto index = type ? rules.looks.types[*type].model : rules.model_index(model_or_type);
  if (!index) return {};
  const formats::ModelAsset& model = rules.looks.models[*index];
  const Key key{model.glb_hash, model.turn.raw, model.team_material, to_wx(team).GetRGB()};
  if (const auto known = drawn_.find(key); known != drawn_.end()) return known->second;
  if (worker_.busy()) return {};  // it will be asked for again once those are ready
  if (wanted_.empty()) {
    wanted_team_ = team;
    studio_.deliver([this] { draw_wanted(); });
  }
  if (team == wanted_team_) wanted_[key] = model;
  return {};
}

void Thumbnails::draw_wanted() {
  constexpr int side = 112;  // sharp on a tile at twice the scale
  worker_.run([this, wanted = std::exchange(wanted_, {}), team = wanted_team_]() -> Task {
    std::vector<formats::ModelAsset> models;
    models.reserve(wanted.size());
    for (const auto& [key, model] : wanted) models.push_back(model);
    return [this, wanted, images = runtime::model_thumbnails(models, team, side)] {
      std::size_t index = 0;
      // Where there can be no pictures, the tiles keep their icons.
      for (const auto& [key, model] : wanted) {
        drawn_[key] = images ? to_bitmap((*images)[index++]) : wxBitmap();
      }
      ready_();
    };
  });
}

}  // namespace sandtable::studio
