#include <algorithm>
#include <utility>

#include "project/edits/maps.hpp"
#include "project/terrain/field.hpp"
#include "studio/tools/placing.hpp"

namespace sandtable::studio {
namespace {

// The stroke's work gathers in a draft of the content, so each move costs only its own dabs.
class ScatterTool final : public Tool {
 public:
  using Tool::Tool;

  void press(const Pointer& pointer) override {
    erasing_ = pointer.modifiers.control;
    draft_ = bench.session.content();
    last_ = pointer.at;
    drag(pointer);
  }

  void drag(const Pointer& pointer) override {
    const sim::Point from = std::exchange(last_, pointer.at);
    bench.session.check(erasing_ ? erase() : sow(from));
    bench.diorama.preview(draft_);
  }

  void release(const Pointer& /*pointer*/) override {
    bench.session.apply(project::prepared_edit(erasing_ ? "Clear scenery" : "Scatter scenery",
                                               bench.session.content(), draft_));
    bench.diorama.revert();
  }

  void decorate(const std::optional<Pointer>& pointer, Decor& decor) const override {
    if (!pointer) return;
    draw_brush(bench, bench.settings.scatter_brush, pointer->at,
               pointer->modifiers.control ? ink::refused : ink::white, decor);
  }

  [[nodiscard]] std::string hint() const override {
    if (bench.settings.scatter_models.empty()) return "Choose the models to scatter";
    return "Drag to scatter  ·  Ctrl clears  ·  [ ] size";
  }

 private:
  Result<> sow(sim::Point from) {
    const ToolSettings& settings = bench.settings;
    if (settings.scatter_models.empty()) return {};
    auto spots = project::scatter_spots(bench.terrain(), {.brush = settings.scatter_brush,
                                                          .spacing = settings.spacing,
                                                          .filter = settings.limits.filter(),
                                                          .path = {from, last_}});
    const sim::Terrain& played = bench.diorama.played_terrain();
    std::erase_if(spots, [&](const project::ScatterSpot& spot) {
      const auto& look =
          bench.diorama.rules().looks.surfaces[played.surface(played.cell_at(spot.at))];
      return look.texture == formats::Texture::water || look.texture == formats::Texture::paving ||
             look.texture == formats::Texture::lava;
    });
    const RecordIds models(settings.scatter_models.begin(), settings.scatter_models.end());
    return project::scatter_scenery(draft_, bench.session.map()->id, models, spots);
  }

  Result<> erase() {
    RecordIds under;
    for (const auto* scenery : draft_.all<formats::Scenery>(bench.session.map()->id)) {
      if (project::field::brush_share(bench.settings.scatter_brush, scenery->at - last_) > 0 &&
          bench.session.within_reach(*scenery)) {
        under.push_back(scenery->id);
      }
    }
    return project::remove_records(draft_, under);
  }

  Content draft_;
  sim::Point last_;
  bool erasing_ = false;
};

}  // namespace

std::unique_ptr<Tool> make_scatter_tool(const Bench& bench) {
  return std::make_unique<ScatterTool>(bench);
}

}  // namespace sandtable::studio
