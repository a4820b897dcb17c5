#include "runtime/cinema/reel.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "formats/link/link.hpp"
#include "runtime/cinema/titles.hpp"

namespace sandtable::runtime {
namespace {

constexpr float laid_out_height = 720;  // whatever the pixels, so lettering keeps its proportions

Result<> shoot(Screening screening, const std::vector<double>& times, const ShotOptions& options,
               const std::function<std::string(double seconds)>& stamp,
               const std::function<Result<>(const formats::Image&)>& take) {
  const auto context = open_context(options.width, options.height);
  if (!context) return failure(context);
  const float scale = static_cast<float>(options.height) / laid_out_height;
  Renderer renderer(options.graphics);
  Ui ui(scale);
  Titles titles(ui, renderer);
  const RenderTarget target(options.width, options.height, false);
  Scene scene = opening_scene(screening.stage);
  Viewpoint view{.width = static_cast<float>(options.width),
                 .height = static_cast<float>(options.height)};
  for (const double seconds : times) {
    screening.seconds = seconds;
    view.camera = show_screening(scene, screening, view.width / view.height);
    if (stamp) ui.need_glyphs(stamp(seconds));
    // ImGui rounds its viewport down, and a little over keeps it from losing a pixel.
    titles.lay_out(screening, (view.width + 0.01F) / scale, (view.height + 0.01F) / scale);
    if (stamp) ui.headline({20, 2}, stamp(seconds));
    target.bind();
    renderer.draw(scene, view);
    ui.end();
    target.resolve();
    if (Result<> taken = take(read_opaque_pixels(options.width, options.height)); !taken)
      return taken;
  }
  return {};
}

// Pictures of one size, in rows.
class Tiles {
 public:
  // Shrinks `options` to the size of a tile.
  explicit Tiles(ShotOptions& options) {
    constexpr int width = 560;
    options.height = std::clamp(options.height * width / options.width, 60, 1000);
    options.width = width;
  }

  Result<> operator()(const formats::Image& image) {
    images_.push_back(image);
    return {};
  }

  [[nodiscard]] Result<formats::Image> sheet() const {
    if (images_.empty()) return fail("it has none to show");
    constexpr int gap = 6;
    const int count = static_cast<int>(images_.size()), width = images_[0].width,
              height = images_[0].height;
    const int columns = static_cast<int>(std::sqrt(count)), rows = (count + columns - 1) / columns;
    formats::Image sheet{columns * (width + gap) + gap, rows * (height + gap) + gap};
    sheet.rgba.assign(std::size_t{4} * sheet.width * sheet.height, 255);
    for (int tile = 0; tile < count; ++tile) {
      const std::size_t left = gap + tile % columns * (width + gap),
                        top = gap + tile / columns * (height + gap);
      for (int row = 0; row < height; ++row) {
        std::copy_n(&images_[tile].rgba[row * width * 4], width * 4,
                    &sheet.rgba[((top + row) * sheet.width + left) * 4]);
      }
    }
    return sheet;
  }

 private:
  std::vector<formats::Image> images_;
};

}  // namespace

Result<> shoot(Screening screening, const std::vector<double>& times, const ShotOptions& options,
               const std::function<Result<>(const formats::Image&)>& take) {
  return shoot(std::move(screening), times, options, nullptr, take);
}

Result<formats::Image> contact_sheet(const Screening& screening, ShotOptions options) {
  Tiles tiles(options);
  std::vector<double> times(12);
  for (std::size_t tile = 0; tile < times.size(); ++tile)
    times[tile] = screening.play->length * (static_cast<double>(tile) + 0.5) /
                  static_cast<double>(times.size());
  const auto stamp = [](double seconds) { return fmt::format("{:.1f} s", seconds); };
  return shoot(screening, times, options, stamp, std::ref(tiles)).and_then([&] {
    return tiles.sheet();
  });
}

Result<formats::Image> sheet_of_maps(const formats::Content& content, const formats::Setup& setup,
                                     ShotOptions options) {
  Tiles tiles(options);
  std::set<formats::RecordId> shown;
  for (const formats::Record* mission : content.listed(formats::Kind::mission)) {
    if (!shown.insert(formats::as<formats::Mission>(mission)->map).second) continue;
    auto stage = formats::link_stage(content, mission->id, nullptr, setup);
    if (!stage) return failure(stage);
    Scene scene = opening_scene(std::make_shared<const formats::Stage>(*std::move(stage)));
    const sim::Point extent = scene.terrain->extent();
    scene.marks.labels.push_back({{extent.x / 2, {}}, scene.stage->title});
    options.camera = whole_map_camera(
        scene, static_cast<float>(options.width) / static_cast<float>(options.height));
    if (const auto drawn = draw_scene(scene, options).and_then(std::ref(tiles)); !drawn)
      return failure(drawn);
  }
  return tiles.sheet();
}

Result<formats::Image> sheet_of_briefings(const formats::Content& content,
                                          const formats::Setup& setup, ShotOptions options) {
  Tiles tiles(options);
  for (const formats::MissionEntry& entry : formats::list_missions({content})) {
    const formats::RecordId scene = content.named<formats::Mission>(entry.name)->briefing_scene;
    if (content.find(scene) == nullptr) continue;
    auto linked = formats::link_cutscene(content, scene, setup);
    if (!linked) return failure(linked);
    const auto stage = std::make_shared<const formats::Stage>(*std::move(linked));
    const Screening screening{stage, {stage, stage->cutscenes.data()}};
    const auto shot = shoot(
        screening, {screening.play->length / 2.0}, options, [&](double) { return entry.title; },
        std::ref(tiles));
    if (!shot) return failure(shot);
  }
  return tiles.sheet();
}

}  // namespace sandtable::runtime
