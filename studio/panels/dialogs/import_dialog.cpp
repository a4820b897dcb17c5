#include "formats/base/measures.hpp"
#include "studio/panels/dialogs/map_dialogs.hpp"
#include "studio/panels/dialogs/preview_dialog.hpp"
#include "studio/panels/kit/dialogs.hpp"
#include "studio/panels/kit/icons.hpp"
#include "studio/panels/project_files.hpp"
#include "studio/tools/files.hpp"
#include "studio/tools/map_picture.hpp"
#include "studio/tools/new_maps.hpp"

namespace sandtable::studio {
namespace {

namespace fs = std::filesystem;

// A height file with a picture of all of it.
struct Source {
  formats::Heightmap heightmap;
  formats::Image picture;
};
using Loaded = Result<std::shared_ptr<const Source>>;

Loaded load(const fs::path& file, const formats::RawLayout& layout) {
  Result<formats::Heightmap> heightmap = formats::read_heightmap(file, layout);
  if (!heightmap) return failure(heightmap);
  const ImportPlan whole{
      .fit = true, .fitted_cells = preview_side, .fitted_relief = sim::metres(120)};
  const Result<PlannedGround> ground = planned_ground(*heightmap, whole);
  if (!ground) return failure(file.string(), ground);
  return std::make_shared<Source>(
      Source{std::move(*heightmap), map_picture(ground->terrain, {}, {}, preview_side)});
}

Result<Preview> preview_import(Content content, const Source& source, const ImportPlan& plan,
                               const std::string& name) {
  const Result<PlannedGround> ground = planned_ground(source.heightmap, plan);
  if (!ground) return failure(ground);
  const Result<RecordId> map = add_planned_map(content, name, *ground, plan.paint);
  if (!map) return failure(map);
  Preview preview = preview_of(content, *map);
  const auto [lowest, highest] = std::ranges::minmax(ground->terrain.heights);
  preview.caption +=
      fmt::format(", from {:.1f} to {:.1f} m high\n{} with no data{}", to_metres(lowest),
                  to_metres(highest), counted(ground->no_data, "sample"),
                  ground->no_data > 0 ? ", filled in from the ground around" : "");
  return preview;
}

class Import {
 public:
  Import(Studio& studio, fs::path file)
      : studio_(studio),
        file_(std::move(file)),
        map_{name_for(studio.session.content(), Kind::map, file_)} {}

  void run() {
    if (!read()) return;
    // A RAW file may need to be told its size, which the dialog is for.
    if (!formats::is_raw_heightmap(file_) && !studio_.session.check(source_)) return;
    const PreviewDialog dialog{
        "Import " + file_.filename().string(),
        "Import",
        [this](Form& form) { options(form); },
        [this] { return preview(); },
        [this](Painter& painter, const wxRect& area) { original(painter, area); },
        formats::is_raw_heightmap(file_) ? 600 : 490};
    if (!show(studio_, dialog) || !studio_.session.check(source_)) return;
    const bool added = apply_slowly(
        studio_, "Import " + map_.name,
        [source = *source_, plan = plan_, map = map_](Content& content) {
          return planned_ground(source->heightmap, plan).and_then([&](const PlannedGround& ground) {
            return map.finish(content, add_planned_map(content, map.name, ground, plan.paint));
          });
        });
    if (added) studio_.show_panel("map");
  }

 private:
  // False if the user cancelled.
  bool read() {
    formats::RawLayout layout{.big_endian = big_endian_};
    if (stated_.width > 0 && stated_.depth > 0) layout.size = stated_;
    bool finished = false;
    run_job(studio_.window, "Reading " + file_.filename().string(),
            [this, &finished, file = file_, layout](const Progress&) -> Task {
              return [this, &finished, loaded = load(file, layout)] {
                finished = true;
                adopt(loaded);
              };
            });
    return finished;
  }

  void adopt(const Loaded& loaded) {
    source_ = loaded;
    if (!loaded) return;
    const formats::Heightmap& heightmap = (*loaded)->heightmap;
    picture_ = to_bitmap((*loaded)->picture);
    plan_ = usual_plan(heightmap);
    stated_ = heightmap.size;
  }

  void original(Painter& painter, const wxRect& area) {
    if (!source_) return;
    const formats::GridSize size = (*source_)->heightmap.size;
    crop_box_.draw(painter, area, picture_, {size.width, size.depth}, *plan_.options.crop);
  }

  [[nodiscard]] PreviewJob preview() const {
    return [content = studio_.session.content(), source = source_, plan = plan_, name = map_.name] {
      return source.and_then(
          [&](const auto& loaded) { return preview_import(content, *loaded, plan, name); });
    };
  }

  void raw_options(Form& form) {
    form.heading("RAW layout");
    const auto side = [&](const std::string& label, std::int32_t& samples) {
      form.number(label, samples, {2, 8193, {}, 0, true, 2, 100'000},
                  [&](double value, bool final) {
                    samples = static_cast<std::int32_t>(value);
                    if (final) read();
                  });
    };
    side("File width", stated_.width);
    side("File depth", stated_.depth);
    form.flag("Big-endian", big_endian_, [this](bool on) {
      big_endian_ = on;
      read();
    });
  }

  void crop_options(Form& form, const formats::Heightmap& heightmap) {
    sim::CellRect& crop = *plan_.options.crop;
    const formats::GridSize size = heightmap.size;
    form.heading(fmt::format("Crop of {} × {} samples", size.width, size.depth));
    form.number("West", crop.x0, {0, size.width - 2.0});
    form.number("North", crop.z0, {0, size.depth - 2.0});
    form.number("East", crop.x1, {2, 1.0 * size.width});
    form.number("South", crop.z1, {2, 1.0 * size.depth});
    if (heightmap.spacing)
      form.flag("Correct the aspect of the grid", plan_.options.correct_aspect);
    if (heightmap.coarse()) form.flag("Smooth the 8-bit steps", plan_.options.smooth);
  }

  void options(Form& form) {
    map_.options(form);
    if (formats::is_raw_heightmap(file_)) raw_options(form);
    if (!source_) return;
    const formats::Heightmap& heightmap = (*source_)->heightmap;
    formats::HeightImport& chosen = plan_.options;
    crop_options(form, heightmap);
    form.heading("Scale");
    form.flag("Fit to a battlefield", plan_.fit);
    const double limit = to_metres(sim::limits::height);
    if (plan_.fit) {
      form.number("Cells across", plan_.fitted_cells,
                  {64, 1024, {}, 0, true, 1, sim::limits::map_cells});
      form.length("Relief", plan_.fitted_relief, {10, 400, {}, 0, true, 0, limit});
    } else if (heightmap.top_level) {
      form.number("Black is", chosen.range.low, {-200, 200, "m", 0, false, -limit, limit});
      form.number("White is", chosen.range.high, {0, 2000, "m", 0, false, -limit, limit});
    } else {
      form.number("Height scale", chosen.vertical_scale, {0.01, 4, "×", 2, true, 1e-6, 1e6});
    }
    form.length("Cell size", chosen.cell_size,
                {1,
                 100,
                 {},
                 0,
                 true,
                 to_metres(sim::limits::smallest_cell),
                 to_metres(sim::limits::largest_cell)});
    form.heading("Surface");
    if (!plan_.fit) form.flag("Sea at height zero", plan_.sea);
    if (plan_.fit || !plan_.sea) form.percent("Under water", plan_.flooded, 0, 80);
    form.flag("Paint by slope and height", plan_.paint);
  }

  Studio& studio_;
  fs::path file_;
  NewMap map_;
  formats::GridSize stated_;
  bool big_endian_ = false;
  Loaded source_;
  wxBitmap picture_;
  ImportPlan plan_;
  CropBox crop_box_;
};

}  // namespace

void show_import_dialog(Studio& studio, const fs::path& file) { Import(studio, file).run(); }

}  // namespace sandtable::studio
