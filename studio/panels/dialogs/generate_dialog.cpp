#include "formats/base/measures.hpp"
#include "studio/panels/dialogs/map_dialogs.hpp"
#include "studio/panels/dialogs/preview_dialog.hpp"
#include "studio/panels/project_files.hpp"
#include "studio/tools/new_maps.hpp"
#include "studio/tools/speech.hpp"

namespace sandtable::studio {
namespace {

// The first four are sim::Landscape's.
enum class Land : std::uint8_t { hills, islands, volcanoes, bocage, flat };

struct Choices {
  Land land = Land::hills;
  std::int32_t seed = 1;
  GenerationPlan sizes;
  NewMap map;
  bool replace = false;

  [[nodiscard]] GenerationPlan plan() const {
    GenerationPlan plan = sizes;
    plan.flat = land == Land::flat;
    if (!plan.flat) plan.recipe.landscape = static_cast<sim::Landscape>(land);
    plan.recipe.seed = seed;
    return plan;
  }
};

void options(Form& form, Choices& choices, const formats::Map* open) {
  sim::MapRecipe& recipe = choices.sizes.recipe;
  form.modes(choices.land, {{"Hills", "sculpt", "Eroded hills and rivers"},
                            {"Islands", "islands"},
                            {"Volcanoes", "volcano"},
                            {"Bocage", "fields", "Crops, hedgerows, orchards and a village street"},
                            {"Flat", "flatten"}});
  if (choices.land != Land::flat) {
    form.number("Seed", choices.seed, {1, 100, {}, 0, false, 0, 1e9});
    form.buttons({{"Another", "Try another", "dice", {}, [&choices] { ++choices.seed; }}});
    form.length("Relief", recipe.relief, {10, 300, {}, 0, true, 1, 5000});
  }
  form.choice(
      {"Symmetry", menu_texts(symmetry_titles), static_cast<std::size_t>(choices.sizes.symmetry),
       [&](std::size_t index) { choices.sizes.symmetry = static_cast<formats::Symmetry>(index); }});
  form.heading("Size");
  const Range cells{64, 1024, {}, 0, true, 16, sim::limits::map_cells};
  form.number("Cells east", recipe.width, cells);
  form.number("Cells south", recipe.depth, cells);
  form.length("Cell size", recipe.cell_size,
              {1, 32, {}, 0, true, to_metres(sim::limits::smallest_cell), 200});
  form.heading("Map");
  if (open) form.flag("Replace the open map", choices.replace);
  if (choices.replace) {
    form.note(tr("The ground, scenery and starts of {} are replaced. Undo brings them back.",
                 open->name));
  } else {
    choices.map.options(form);
  }
}

// Larger maps take seconds, so their preview is of the same country in coarser cells.
Result<Preview> preview_generated(Content content, GenerationPlan plan, const std::string& name) {
  sim::MapRecipe& recipe = plan.recipe;
  const int step = (std::max(recipe.width, recipe.depth) + 511) / 512;
  recipe.width = std::max(recipe.width / step, 16);
  recipe.depth = std::max(recipe.depth / step, 16);
  recipe.cell_size = recipe.cell_size * step;
  return generate(content, plan, name, {}).map([&](RecordId map) {
    Preview preview = preview_of(content, map);
    if (step > 1) preview.caption = "A rough preview in larger cells. The details will differ.";
    return preview;
  });
}

}  // namespace

void show_generate_dialog(Studio& studio) {
  const Session& session = studio.session;
  const std::string free_name = project::free_name(session.content(), Kind::map, "new_map");
  Choices choices{.map = {free_name}};
  const PreviewDialog dialog{"Generate a map", "Generate",
                             [&](Form& form) { options(form, choices, session.map()); },
                             [&]() -> PreviewJob {
                               return [content = session.content(), plan = choices.plan(),
                                       name = choices.replace ? free_name : choices.map.name] {
                                 return preview_generated(content, plan, name);
                               };
                             }};
  if (!show(studio, dialog)) return;
  const RecordId replaced = choices.replace ? session.map()->id : RecordId::none;
  const std::string label =
      "Generate " + (choices.replace ? session.map()->name : choices.map.name);
  const bool made = apply_slowly(studio, label, [choices, replaced](Content& content) {
    const Result<RecordId> map = generate(content, choices.plan(), choices.map.name, replaced);
    if (choices.replace) return map.map([](RecordId) { return RecordId::none; });
    return choices.map.finish(content, map);
  });
  if (made) studio.show_panel("map");
}

}  // namespace sandtable::studio
