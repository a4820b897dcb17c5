#pragma once

#include "runtime/hud/sheet.hpp"
#include "runtime/render/gl.hpp"
#include "runtime/render/ui.hpp"

namespace sandtable::runtime {

// Draws the menus in the HUD's theme. It is used with the Ui's OpenGL context current.
class SheetView {
 public:
  explicit SheetView(Ui& ui) : ui_(ui) {}

  // Begins the Ui's frame and fills it.
  void lay_out(const Menus& menus, Pixel size);

 private:
  Ui& ui_;
  std::shared_ptr<const formats::Image> picture_;
  std::optional<Texture> texture_;
};

}  // namespace sandtable::runtime
