#pragma once

#include <map>

#include "runtime/cinema/screening.hpp"
#include "runtime/render/gl.hpp"
#include "runtime/render/renderer.hpp"
#include "runtime/render/ui.hpp"

namespace sandtable::runtime {

// The letterbox, fade and subtitle over a cutscene. It is used with the renderer's context current.
class Titles {
 public:
  Titles(Ui& ui, Renderer& renderer) : ui_(ui), renderer_(renderer) {}

  // Begins the Ui's frame and fills it; `hint` goes in the top bar. It may bind another
  // framebuffer, so call it before drawing the scene, and end the frame after.
  void lay_out(const Screening& screening, float width, float height, std::string_view hint = {});

 private:
  // Null if the speaker has none.
  [[nodiscard]] const Texture* portrait(const Screening& screening, const Screenplay::Speech& line);
  void add_line(const Screening& screening, const Screenplay::Speech& line, glm::vec2 screen);

  Ui& ui_;
  Renderer& renderer_;
  std::map<std::pair<std::uint64_t, std::uint32_t>, Texture> portraits_;  // by file and colour
};

}  // namespace sandtable::runtime
