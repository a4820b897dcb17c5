#include "formats/records/value_text.hpp"
#include "project/edits/script/ops.hpp"
#include "project/terrain/course.hpp"
#include "sim/scenario/limits.hpp"

namespace sandtable::project::script {
namespace {

using sim::Terrain;

Action on_map(RecordId map, TerrainTool tool) {
  return [map, tool = std::move(tool)](Script& script) { return script.on_ground(map, tool); };
}

// The surface that `key` names, or else the one called `usual` if there is one.
std::optional<sim::SurfaceIndex> read_surface(Args& args, std::string_view key,
                                              std::string_view usual = {}) {
  const auto* surface = args.has(key)
                            ? args.content().find<formats::Surface>(args.record(Kind::surface, key))
                            : args.content().named<formats::Surface>(usual);
  return surface != nullptr ? std::optional(surface->slot) : std::nullopt;
}

GroundFilter read_filter(Args& args) {
  GroundFilter filter;
  args.read("min_height", filter.min_height, any_height());
  args.read("max_height", filter.max_height, any_height());
  args.read("min_slope", filter.min_slope, between(0, sim::limits::slope.raw));
  args.read("max_slope", filter.max_slope, between(0, sim::limits::slope.raw));
  filter.only_on = read_surface(args, "only_on");
  return filter;
}

Paint read_paint(Args& args) {
  args.require("surface");
  return {read_surface(args, "surface").value_or(0), read_filter(args)};
}

std::vector<sim::Point> read_brush(Args& args, Brush& brush) {
  brush.radius = args.need<sim::Length>("radius", any_distance());
  args.read("strength", brush.strength, between(1, 100));
  args.read("falloff", brush.falloff, between(0, 100));
  args.read("shape", brush.shape, {.choices = {"circle", "square", "diamond"}});
  if (args.either("at", "path")) return {args.need<sim::Point>("at")};
  return args.points("path", 1);
}

Action stroking(Args& args, RecordId map, Stroke stroke) {
  stroke.path = read_brush(args, stroke.brush);
  args.read("seed", stroke.seed, any_seed());
  return on_map(map, [stroke = std::move(stroke)](Terrain& terrain, Symmetry symmetry) {
    return apply_stroke(terrain, stroke, symmetry);
  });
}

template <std::int32_t Sign>
Action mound(Args& args) {
  const RecordId map = args.record(Kind::map);
  const auto at = args.need<sim::Point>("at");
  const auto radius = args.need<sim::Length>("radius", any_distance());
  const auto by = args.need<sim::Length>("by", any_height());
  return on_map(map, [=](Terrain& terrain, Symmetry symmetry) {
    return raise_mound(terrain, at, radius, by * Sign, symmetry);
  });
}

Action brush(Args& args) {
  const RecordId map = args.record(Kind::map);
  Stroke stroke;
  stroke.tool =
      args.need<BrushTool>("tool", {.choices = {"raise", "lower", "smooth", "flatten", "set_height",
                                                "terrace", "noise", "erode"}});
  if (stroke.tool == BrushTool::set_height) {
    stroke.height = args.need<sim::Length>("height", any_height());
  } else if (stroke.tool == BrushTool::terrace) {
    stroke.height = args.need<sim::Length>("height", between(1, sim::limits::height.raw));
  }
  return stroking(args, map, stroke);
}

template <CourseKind Shape>
Action course(Args& args) {
  const RecordId map = args.record(Kind::map);
  Course course{.kind = Shape, .points = args.points("points", 2)};
  args.read("width", course.width, any_distance());
  args.read("verge", course.verge, between(0, sim::limits::map_extent.raw));
  if (Shape == CourseKind::river)
    args.read("depth", course.depth, between(0, sim::limits::height.raw));
  constexpr std::array<std::string_view, 3> usual{"", "road", "shallow_water"};
  course.surface = read_surface(args, "surface", usual[static_cast<std::size_t>(Shape)]);
  course.edge_surface = read_surface(args, "edge_surface");
  return on_map(map, [course](Terrain& terrain, Symmetry symmetry) {
    return apply_course(terrain, course, symmetry);
  });
}

Action paint(Args& args) {
  const RecordId map = args.record(Kind::map);
  const Paint coat = read_paint(args);
  const std::optional<Box> box = args.rect();
  if (!box) {
    if (!args.has("at") && !args.has("path")) args.refuse("give rect, at or path");
    return stroking(
        args, map,
        {.tool = BrushTool::paint, .brush = {.strength = {100}, .falloff = {0}}, .paint = coat});
  }
  return on_map(map, [=](Terrain& terrain, Symmetry symmetry) {
    return paint_rect(terrain, terrain.cells_in(box->north_west, box->south_east), coat, symmetry);
  });
}

Action fill(Args& args) {
  const RecordId map = args.record(Kind::map);
  const auto at = args.need<sim::Point>("at");
  return on_map(map, [at, coat = read_paint(args)](Terrain& terrain, Symmetry symmetry) {
    return paint_fill(terrain, at, coat, symmetry);
  });
}

Action replace(Args& args) {
  const RecordId map = args.record(Kind::map);
  Paint coat = read_paint(args);
  args.require("from");
  coat.filter.only_on = read_surface(args, "from");
  return on_map(map, [coat](Terrain& terrain, Symmetry symmetry) {
    return paint_rect(terrain, terrain.cells(), coat, symmetry);
  });
}

Action rules(Args& args) {
  const RecordId map = args.record(Kind::map);
  std::uint64_t seed = 1;
  args.read("seed", seed, any_seed());
  const auto* items = args.has("rules") ? args.find("rules")->as<Json::Array>() : nullptr;
  if (items == nullptr) args.refuse("rules: expected a list, in [ ]");
  std::vector<PaintRule> list;
  for (const Json& item : items != nullptr ? std::span(*items) : std::span<const Json>()) {
    args.nested(fmt::format("rules[{}]", list.size()), item, [&](Args& keys) {
      PaintRule& rule = list.emplace_back(PaintRule{read_paint(keys)});
      keys.read("cover", rule.cover, between(0, 100));
      keys.read("patch_size", rule.patch_size, any_distance());
    });
  }
  return on_map(map, [=](Terrain& terrain, Symmetry symmetry) {
    return paint_by_rules(terrain, list, seed, symmetry);
  });
}

Action mask(Args& args) {
  const RecordId map = args.record(Kind::map);
  const auto file = args.need<std::string>("file");
  return [map, file, coat = read_paint(args)](Script& script) -> Result<> {
    const auto picture = read_mask(script.folder / file);
    if (!picture) return failure(picture);
    return script.on_ground(map, [&](Terrain& terrain, Symmetry symmetry) {
      return paint_mask(terrain, *picture, coat, symmetry);
    });
  };
}

std::vector<RecordId> read_models(Args& args) {
  std::vector<RecordId> models;
  for (const std::string& name : args.names("models")) {
    const auto model = look_up(args.content(), Kind::model, name);
    if (args.accept(model)) models.push_back((*model)->id);
  }
  return models;
}

Action street(Args& args) {
  const RecordId map = args.record(Kind::map);
  const std::vector<RecordId> models = read_models(args);
  Street rows{.points = args.points("points", 2), .filter = read_filter(args)};
  args.read("spacing", rows.spacing, any_distance());
  args.read("setback", rows.setback, any_distance());
  return [=](Script& script) {
    return scatter_scenery(script.content, map, models, street_spots(script.ground(map), rows));
  };
}

Action scatter(Args& args) {
  const RecordId map = args.record(Kind::map);
  const std::vector<RecordId> models = read_models(args);
  Scatter strewn;
  strewn.path = read_brush(args, strewn.brush);
  strewn.filter = read_filter(args);
  args.read("spacing", strewn.spacing, any_distance());
  args.read("seed", strewn.seed, any_seed());
  return [=](Script& script) {
    return scatter_scenery(script.content, map, models, scatter_spots(script.ground(map), strewn));
  };
}

}  // namespace

std::vector<Op> ground_ops() {
  return {{"raise", mound<1>},
          {"lower", mound<-1>},
          {"brush", brush},
          {"ramp", course<CourseKind::ramp>},
          {"road", course<CourseKind::road>},
          {"river", course<CourseKind::river>},
          {"paint", paint},
          {"fill", fill},
          {"replace", replace},
          {"paint_rules", rules},
          {"paint_mask", mask},
          {"scatter", scatter},
          {"street", street}};
}

}  // namespace sandtable::project::script
