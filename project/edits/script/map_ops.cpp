#include <algorithm>

#include "formats/records/value_text.hpp"
#include "project/edits/objects.hpp"
#include "project/edits/script/ops.hpp"
#include "project/terrain/symmetry.hpp"
#include "sim/scenario/limits.hpp"

namespace sandtable::project::script {
namespace {

using formats::Map;

const Field& map_field(std::string_view name) { return *describe(Kind::map).field(name); }

Action water(Args& args) {
  const RecordId map = args.record(Kind::map);
  std::optional<sim::Length> level;
  args.read("level", level, any_height());
  return [=](Script& script) {
    return set_field(script.content, {&map, 1}, "water_level",
                     level ? Value{std::int64_t{level->raw}} : Value{});
  };
}

Action generate(Args& args) {
  const RecordId map = args.record(Kind::map);
  sim::MapRecipe recipe;
  args.read("landscape", recipe.landscape,
            {.choices = {"hills", "islands", "volcanoes", "bocage"}});
  args.read("seed", recipe.seed, any_seed());
  args.read("relief", recipe.relief, between(sim::metres(1).raw, sim::metres(10'000).raw));
  recipe.starts = args.points("starts", 0);
  if (recipe.starts.size() > sim::limits::teams) {
    args.refuse(fmt::format("starts: the limit is {}", sim::limits::teams));
  }
  return [=](Script& script) mutable -> Result<> {
    const sim::Terrain grid = grid_of(*script.content.find<Map>(map));
    const auto off_map = [&](sim::Point at) { return grid.clamped(at) != at; };
    if (std::ranges::any_of(recipe.starts, off_map)) return fail("starts: one is off the map");
    recipe.width = grid.width;
    recipe.depth = grid.depth;
    recipe.cell_size = grid.cell_size;
    return adopt_generated(script.content, map, sim::generate_map(recipe));
  };
}

Action symmetric(Args& args) {
  const RecordId map = args.record(Kind::map);
  const auto symmetry = args.need<Symmetry>("symmetry", map_field("symmetry"));
  std::optional<sim::Point> keep;
  args.read("keep", keep);
  return [=](Script& script) {
    const Images images(symmetry, grid_of(*script.content.find<Map>(map)).extent());
    return make_map_symmetric(script.content, map, symmetry, keep ? images.part_of(*keep) : 0);
  };
}

Action reframing(Args& args, RecordId map, const std::function<sim::CellRect(const Map&)>& frame) {
  bool may_cut = false;
  args.read("cut", may_cut);
  return [=](Script& script) -> Result<> {
    constexpr std::size_t most_listed = 20;
    const sim::CellRect bounds = frame(*script.content.find<Map>(map));
    const std::vector<RecordId> cut = cut_by_resize(script.content, map, bounds);
    if (cut.empty() || may_cut || bounds.empty()) return resize_map(script.content, map, bounds);
    std::string list;
    for (std::size_t index = 0; index < std::min(cut.size(), most_listed); ++index) {
      list += "\n  " + full_title(script.content, *script.content.find(cut[index]));
    }
    if (cut.size() > most_listed) list += fmt::format("\n  and {} more", cut.size() - most_listed);
    return fail(R"(these would be cut off; add "cut":true to remove them:{})", list);
  };
}

Action resize(Args& args) {
  const RecordId map = args.record(Kind::map);
  const auto cells = args.need<sim::Cell>("cells", map_field("cells"));
  Anchor anchor{};
  args.read("anchor", anchor,
            {.choices = {"north_west", "north", "north_east", "west", "centre", "east",
                         "south_west", "south", "south_east"}});
  return reframing(args, map, [=](const Map& old) { return anchored_bounds(old, cells, anchor); });
}

Action crop(Args& args) {
  const RecordId map = args.record(Kind::map);
  args.require("rect");
  return reframing(args, map, [box = args.rect()](const Map& old) {
    return grid_of(old).cells_in(box->north_west, box->south_east);
  });
}

}  // namespace

std::vector<Op> map_ops() {
  return {{"water", water},
          {"generate", generate},
          {"make_symmetric", symmetric},
          {"resize", resize},
          {"crop", crop}};
}

}  // namespace sandtable::project::script
