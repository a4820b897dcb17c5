#include "runtime/render/offscreen.hpp"

#include <imgui.h>

#include <algorithm>
#include <deque>

#include "formats/model/import.hpp"
#include "runtime/render/gl.hpp"
#include "runtime/render/objective_marks.hpp"
#include "runtime/render/renderer.hpp"
#include "runtime/render/ui.hpp"

namespace sandtable::runtime {
namespace {

constexpr int largest_side = 8192;

Camera default_camera(const Scene& scene, float aspect) {
  const Camera whole = whole_map_camera(scene, aspect);
  if (scene.figures.empty()) return whole;
  const Camera close = camera_over_figures(scene, scene.figures, aspect);
  return close.distance < whole.distance * 0.8 ? close : whole;
}

void add_centred(const Ui& ui, Face face, ImVec2 top, float width, ImU32 colour,
                 const std::string& text) {
  const ImFont* font = ui.font(face);
  const float length = font->CalcTextSizeA(font->FontSize, FLT_MAX, 0, text.c_str()).x;
  const float size = font->FontSize * std::min(1.0F, width / std::max(length, 1.0F));
  ImGui::GetBackgroundDrawList()->AddText(font, size, {top.x - std::min(length, width) / 2, top.y},
                                          colour, text.c_str());
}

std::string describe(const formats::ModelAsset& asset) {
  const auto summary = formats::summarise_model(*asset.glb);
  if (!summary) return "cannot be read";
  const std::size_t clips = summary->clips.size();
  return fmt::format("{} triangle{}", summary->triangles, summary->triangles == 1 ? "" : "s") +
         (clips == 0 ? "" : fmt::format(", {} clip{}", clips, clips == 1 ? "" : "s"));
}

}  // namespace

Result<std::unique_ptr<HeadlessContext>> open_context(int width, int height) {
  if (std::min(width, height) < 1 || std::max(width, height) > largest_side) {
    return fail("a picture must be from 1 to {} pixels each way, not {} x {}", largest_side, width,
                height);
  }
  return HeadlessContext::open();
}

Result<formats::Image> draw_scene(const Scene& scene, const ShotOptions& options) {
  const auto context = open_context(options.width, options.height);
  if (!context) return failure(context);
  Viewpoint view{.width = static_cast<float>(options.width),
                 .height = static_cast<float>(options.height)};
  view.camera = options.camera ? *options.camera : default_camera(scene, view.width / view.height);
  Renderer renderer(options.graphics);
  const RenderTarget target(options.width, options.height, false);
  target.bind();
  renderer.draw(scene, view);
  target.resolve();
  if (!scene.marks.labels.empty()) {
    Ui ui(1);
    for (const Label& label : scene.marks.labels) ui.need_glyphs(label.text);
    ui.begin(view.width, view.height);
    draw_labels(scene, view, ui);
    ui.end();
  }
  return read_opaque_pixels(options.width, options.height);
}

Result<Bytes> frame_png(std::shared_ptr<const formats::Stage> stage, const Frame& frame,
                        const ShotOptions& options) {
  Scene scene{.stage = std::move(stage)};
  show_frame(scene, std::make_shared<Frame>(frame), 1);
  scene.marks.circles = objective_areas(scene);
  scene.marks.beacons = objective_beacons(scene);
  return draw_scene(scene, options).map(formats::encode_png);
}

Result<std::vector<formats::Image>> model_thumbnails(std::span<const formats::ModelAsset> models,
                                                     formats::Colour team, int size) {
  const auto context = open_context(size, size);
  if (!context) return failure(context);
  Renderer renderer;
  std::vector<formats::Image> images;
  for (const formats::ModelAsset& asset : models)
    images.push_back(renderer.portrait(asset, team, size));
  return images;
}

Result<Bytes> gallery_png(std::span<const formats::ModelAsset> models, int width, int height) {
  if (models.empty()) return fail("there are no models to show");
  const auto context = open_context(width, height);
  if (!context) return failure(context);

  constexpr int caption_height = 44, gap = 4;
  const int count = static_cast<int>(models.size());
  const auto cell_for = [&](int columns) {
    return glm::ivec2(width / columns, height / ((count + columns - 1) / columns));
  };
  const auto side_for = [&](int columns) {
    return std::min(cell_for(columns).x, cell_for(columns).y - caption_height) - 4 * gap;
  };
  int columns = 1;
  for (int other = 2; other <= count; ++other) {
    if (side_for(other) > side_for(columns)) columns = other;
  }
  const int side = side_for(columns);
  if (side < 16) return fail("{} x {} pixels is too small for {} models", width, height, count);

  Renderer renderer;
  Ui ui(1);
  for (const formats::ModelAsset& asset : models) ui.need_glyphs(asset.name);
  ui.begin(static_cast<float>(width), static_cast<float>(height));
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  std::deque<Texture> pictures;
  for (int index = 0; index < count; ++index) {
    const glm::vec2 cell = cell_for(columns),
                    corner = cell * glm::vec2(glm::ivec2(index % columns, index / columns));
    const formats::Image image = renderer.portrait(models[index], {47, 111, 222}, side);
    const GLuint name =
        pictures.emplace_back(Texels::rgba8, side, side, image.rgba.data(), Sampling::nearest)
            .name();
    const auto extent = static_cast<float>(side);
    const ImVec2 top(corner.x + std::floor((cell.x - extent) / 2),
                     corner.y + std::floor((cell.y - caption_height - extent) / 2) + gap);
    list.AddRectFilled({corner.x + gap, corner.y + gap},
                       {corner.x + cell.x - gap, corner.y + cell.y - gap},
                       IM_COL32(58, 67, 78, 255), 6);
    list.AddImage(reinterpret_cast<ImTextureID>(std::uintptr_t{name}), top,
                  {top.x + extent, top.y + extent});
    const ImVec2 caption(corner.x + cell.x / 2, corner.y + cell.y - caption_height);
    add_centred(ui, Face::bold, caption, cell.x - 4 * gap, IM_COL32_WHITE, models[index].name);
    add_centred(ui, Face::small, {caption.x, caption.y + 20}, cell.x - 4 * gap,
                IM_COL32(184, 194, 206, 255), describe(models[index]));
  }
  const RenderTarget target(width, height);
  target.resolve();
  glClearColor(0.11F, 0.13F, 0.16F, 1);
  glClear(GL_COLOR_BUFFER_BIT);
  ui.end();
  return formats::encode_png(read_opaque_pixels(width, height));
}

}  // namespace sandtable::runtime
