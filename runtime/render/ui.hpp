#pragma once

#include <array>
#include <set>
#include <string_view>

#include "runtime/render/scene.hpp"

struct ImFont;
struct ImGuiContext;

namespace sandtable::runtime {

enum class Face : std::uint8_t { small, body, bold, banner, subtitle };

// A Dear ImGui context that draws with OpenGL in Noto Sans. Several can live side by side.
class Ui {
 public:
  // `scale` is device pixels to the logical pixel. Needs a current OpenGL context.
  explicit Ui(float scale);
  ~Ui();
  Ui(const Ui&) = delete;
  Ui& operator=(const Ui&) = delete;

  [[nodiscard]] float scale() const { return scale_; }

  // Makes sure that the fonts have this text's glyphs from the next begin().
  void need_glyphs(std::string_view text);

  // Those of the text's characters that some face cannot draw, once begin() has been called.
  [[nodiscard]] std::vector<unsigned> lacking_glyphs(std::string_view text) const;

  // Makes this ImGui's current context, so that input can be given to it.
  void activate() const;
  void begin(float width, float height);
  [[nodiscard]] ImFont* font(Face face) const { return fonts_[static_cast<std::size_t>(face)]; }
  // Text on a dark plate, centred on `at`, behind all windows. It moves up clear of the
  // frame's earlier captions, and is left out if that would take it far.
  void caption(Pixel at, std::string_view text, Rgba colour);
  // Large white text with its top left corner at `at`.
  void headline(Pixel at, const std::string& text) const;
  // Draws into the bound framebuffer.
  void end() const;
  // Ends a frame that was run only to take input.
  void end_unseen() const;

 private:
  void build_fonts();

  float scale_;
  ImGuiContext* context_;
  std::set<unsigned> glyphs_;                      // beyond Latin-1
  std::vector<std::pair<Pixel, Pixel>> captions_;  // centres and sizes
  std::string_view language_;                      // whose glyphs are among them
  bool fonts_stale_ = true;
  std::array<ImFont*, 5> fonts_{};
};

}  // namespace sandtable::runtime
