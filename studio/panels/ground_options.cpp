#include "formats/base/measures.hpp"
#include "studio/panels/tool_options.hpp"
#include "studio/tools/actions.hpp"

namespace sandtable::studio {
namespace {

using Heights = std::pair<sim::Length, sim::Length>;

Range height_range(sim::Length lowest, sim::Length highest) {
  const double limit = to_metres(sim::limits::height);
  return {std::floor(to_metres(lowest)),
          std::ceil(std::max(to_metres(highest), to_metres(lowest) + 20)),
          "m",
          1,
          false,
          -limit,
          limit};
}

// From one cell to this many, though more may be typed.
Range size_range(const ToolPage& page, double cells) {
  const double cell = to_metres(page.studio.session.map()->cell_m);
  return {cell,
          cell * cells,
          "m",
          cell < 1 ? 1 : 0,
          true,
          cell / 2,
          std::min(cell * 512, to_metres(sim::limits::map_extent) / 4)};
}

void brush_options(const ToolPage& page, project::Brush& brush, const std::string& strength) {
  Form& form = page.form;
  form.length("Radius", brush.radius, size_range(page, 64));
  form.percent(strength, brush.strength, 1);
  form.percent("Falloff", brush.falloff);
  form.icons("Shape", brush.shape,
             {{"Circle", "circle"}, {"Square", "square"}, {"Diamond", "diamond"}});
}

void water_options(const ToolPage& page, Heights heights) {
  Studio& studio = page.studio;
  const formats::Map& map = *studio.session.map();
  const auto setting = [map](std::optional<sim::Length> level) {
    formats::Map changed = map;
    changed.water_level = level;
    return updating(level ? "Set the water level" : "Remove the water", changed);
  };
  page.form.flag("Water", map.water_level.has_value(), [&studio, setting, heights](bool on) {
    const sim::Length low = heights.first + (heights.second - heights.first) / 8;
    studio.session.apply(setting(on ? std::optional(low) : std::nullopt));
  });
  if (!map.water_level) return;
  page.form.number("Water level", to_metres(*map.water_level),
                   height_range(heights.first, heights.second),
                   [&studio, setting](double metres, bool final) {
                     Diorama& diorama = studio.workbench.diorama();
                     if (!final) return diorama.preview(setting(from_metres(metres)));
                     studio.session.apply(setting(from_metres(metres)));
                     diorama.revert();
                   });
}

void limits_of(const ToolPage& page) {
  const auto [lowest, highest] = page.studio.workbench.diorama().height_span();
  limit_options(page.form, page.settings.limits, lowest, highest);
}

}  // namespace

void limit_options(Form& form, GroundLimits& limits, sim::Length lowest, sim::Length highest) {
  form.flag("Limit by slope", limits.by_slope);
  if (limits.by_slope) {
    const Range slopes{0, 150, "%", 0, false, 0, sim::limits::slope.raw};
    form.number("Slope from", limits.min_slope.raw, slopes);
    form.number("Slope to", limits.max_slope.raw, slopes);
  }
  form.flag("Limit by height", limits.by_height);
  if (limits.by_height) {
    form.length("Height from", limits.min_height, height_range(lowest, highest));
    form.length("Height to", limits.max_height, height_range(lowest, highest));
  }
}

void sculpt_options(const ToolPage& page) {
  Form& form = page.form;
  ToolSettings& settings = page.settings;
  const Heights heights = page.studio.workbench.diorama().height_span();
  form.modes(settings.sculpt,
             {{"Raise", "raise"},
              {"Lower", "lower"},
              {"Smooth", "smooth"},
              {"Flatten", "flatten", "Levels the ground to the height where the stroke starts"},
              {"Level", "level", "Levels the ground to a height that you set"},
              {"Terrace", "terrace"},
              {"Noise", "noise", "Roughens the ground"},
              {"Erode", "erode", "Lets steep ground slide and settle"},
              {"Ramp", "ramp", "One even slope between two points"}},
             50);
  if (settings.sculpt == SculptMode::set_height) {
    form.length("Height", settings.height, height_range(heights.first, heights.second));
  } else if (settings.sculpt == SculptMode::terrace) {
    form.length("Step", settings.terrace_step, {1, 40, {}, 0, false, 0.1, 10'000});
  }
  brush_options(page, settings.sculpt_brush, "Strength");
  form.heading("Whole map");
  water_options(page, heights);
  form.buttons({page.button("map.generate", "Generate"), page.button("file.import", "Import")});
  form.buttons({page.button("map.resize", "Resize or crop"),
                page.button("file.export_heightmap", "Export")});
}

void paint_options(const ToolPage& page) {
  Form& form = page.form;
  ToolSettings& settings = page.settings;
  form.modes(settings.paint,
             {{"Brush", "paint"},
              {"Box", "square"},
              {"Fill", "fill", "Fills one patch of a surface"},
              {"Replace", "replace", "Replaces a surface over the whole map"},
              {"Pick", "pick", "Takes the surface under the pointer"}},
             48);
  std::vector<Tile> tiles;
  for (const Record* record : page.content().listed(Kind::surface)) {
    tiles.push_back({{record->name,
                      formats::label_of(record->name),
                      {},
                      record->name,
                      [&settings, id = record->id] { settings.surface = id; },
                      true,
                      record->id == settings.surface},
                     {},
                     to_wx(formats::as<formats::Surface>(record)->colour)});
  }
  form.tiles(tiles, {64, 40});
  if (settings.paint == PaintMode::brush) brush_options(page, settings.paint_brush, "Cover");
  limits_of(page);
  form.buttons({page.button("map.auto_paint", "By rules"), page.button("map.mask", "From a mask")});
}

void road_options(const ToolPage& page) {
  Form& form = page.form;
  ToolSettings& settings = page.settings;
  form.modes(settings.road, {{"Road", "road"}, {"River", "river"}});
  if (settings.road == RoadMode::road) {
    form.length("Width", settings.road_width, size_range(page, 16));
    form.record("Surface", page.content(), Kind::surface, settings.road_surface);
    form.note(
        "Click along the way, and double-click at its end. The road evens out the ground beneath "
        "it.");
  } else {
    form.length("Width", settings.river_width, size_range(page, 24));
    form.length("Depth", settings.river_depth, {0, 20, {}, 1, false, 0, 1000});
    form.record("Water", page.content(), Kind::surface, settings.river_surface);
    form.record("Banks", page.content(), Kind::surface, settings.bank_surface);
    form.note(
        "Click along the way, and double-click at its end. The bed runs downhill from the higher "
        "end.");
  }
}

void scatter_options(const ToolPage& page) {
  ToolSettings& settings = page.settings;
  std::vector<Tile> tiles;
  for (const Record* model : scenery_models(page.content())) {
    if (!matches(model->name, page.query)) continue;
    const auto toggle = [&settings, id = model->id] {
      if (settings.scatter_models.erase(id) == 0) settings.scatter_models.insert(id);
    };
    tiles.push_back({{model->name, formats::label_of(model->name), "model", model->name, toggle,
                      true, settings.scatter_models.contains(model->id)},
                     page.thumbnails.of(model->id, formats::usual_team_colour(0))});
  }
  page.form.tiles(tiles, {palette_tile_width, palette_tile_height});
  if (tiles.empty()) page.form.buttons({page.button("file.import", "Import a model")});
  page.form.length("Spacing", settings.spacing, size_range(page, 16));
  brush_options(page, settings.scatter_brush, "Density");
  limits_of(page);
}

}  // namespace sandtable::studio
