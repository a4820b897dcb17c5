#include "runtime/cinema/reel.hpp"

#include <algorithm>

#include "runtime/cinema/titles.hpp"

namespace sandtable::runtime {
namespace {

constexpr float laid_out_height = 720;  // whatever the pixels, so lettering keeps its proportions

Result<> shoot(Screening screening, const std::vector<double>& times, const ShotOptions& options,
               bool stamped, const std::function<Result<>(const formats::Image&)>& take) {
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
    // ImGui rounds its viewport down, and a little over keeps it from losing a pixel.
    titles.lay_out(screening, (view.width + 0.01F) / scale, (view.height + 0.01F) / scale);
    if (stamped) ui.headline({20, 2}, fmt::format("{:.1f} s", seconds));
    target.bind();
    renderer.draw(scene, view);
    ui.end();
    target.resolve();
    if (Result<> taken = take(read_opaque_pixels(options.width, options.height)); !taken)
      return taken;
  }
  return {};
}

}  // namespace

Result<> shoot(Screening screening, const std::vector<double>& times, const ShotOptions& options,
               const std::function<Result<>(const formats::Image&)>& take) {
  return shoot(std::move(screening), times, options, false, take);
}

Result<formats::Image> contact_sheet(const Screening& screening, ShotOptions options) {
  constexpr int columns = 3, rows = 4, gap = 6, tile_width = 560;
  options.height = std::clamp(options.height * tile_width / options.width, 60, 1000);
  options.width = tile_width;
  formats::Image sheet{columns * (options.width + gap) + gap, rows * (options.height + gap) + gap};
  sheet.rgba.assign(std::size_t{4} * sheet.width * sheet.height, 255);
  std::vector<double> times(std::size_t{columns} * rows);
  for (int tile = 0; tile < columns * rows; ++tile)
    times[tile] = screening.play->length * (tile + 0.5) / (columns * rows);
  int tile = 0;
  const Result<> shot = shoot(screening, times, options, true, [&](const formats::Image& image) {
    const int left = gap + tile % columns * (image.width + gap),
              top = gap + tile / columns * (image.height + gap);
    for (int row = 0; row < image.height; ++row) {
      std::copy_n(&image.rgba[row * image.width * 4], image.width * 4,
                  &sheet.rgba[((top + row) * sheet.width + left) * 4]);
    }
    ++tile;
    return Result<>();
  });
  if (!shot) return failure(shot);
  return sheet;
}

}  // namespace sandtable::runtime
