#pragma once

#include <imgui.h>

#include <string_view>

#include "runtime/render/gl.hpp"
#include "runtime/render/ui.hpp"

// The HUD's one look: slate plates with cut corners, pale lettering and a brass accent.
namespace sandtable::runtime {

namespace inks {
inline constexpr ImU32 plate = IM_COL32(19, 25, 32, 232), edge = IM_COL32(84, 99, 114, 255);
inline constexpr ImU32 well = IM_COL32(38, 48, 59, 255), lit_well = IM_COL32(60, 75, 91, 255);
inline constexpr ImU32 text = IM_COL32(232, 236, 238, 255), quiet = IM_COL32(152, 166, 179, 255);
inline constexpr ImU32 off = IM_COL32(84, 96, 108, 255), dark = IM_COL32(19, 25, 32, 255);
inline constexpr ImU32 veil = IM_COL32(8, 12, 18, 110);
inline constexpr ImU32 brass = IM_COL32(240, 192, 92, 255);
inline constexpr ImU32 good = IM_COL32(126, 212, 110, 255), bad = IM_COL32(240, 106, 86, 255);
}  // namespace inks

[[nodiscard]] constexpr ImU32 ink_of(formats::Colour colour) {
  return IM_COL32(colour.red, colour.green, colour.blue, 255);
}
[[nodiscard]] inline ImTextureID as_id(const Texture& texture) {
  return reinterpret_cast<ImTextureID>(std::uintptr_t{texture.name()});
}

struct Box {
  float x = 0, y = 0, width = 0, height = 0;

  [[nodiscard]] ImVec2 low() const { return {x, y}; }
  [[nodiscard]] ImVec2 high() const { return {x + width, y + height}; }
  [[nodiscard]] ImVec2 centre() const { return {x + width / 2, y + height / 2}; }
  [[nodiscard]] Box inset(float by) const {
    return {x + by, y + by, width - 2 * by, height - 2 * by};
  }
};

enum class Align : std::uint8_t { left, centre, right };

struct Lettering {
  Face face = Face::body;
  ImU32 ink = inks::text;
  Align align = Align::left;
  float wrap = 0;  // the width at which lines break; zero never breaks them
};

struct Tip {
  std::string_view title, key, help;
  std::string_view obstacle;  // why the button is off; empty if it is on
};

// An ImGui window for as long as it lives. Places are pixels from the view's top left.
class Plate {
 public:
  // The pointer passes through a plate that is not `solid`.
  Plate(const Ui& ui, const char* name, Box box, bool solid = true);
  ~Plate();
  Plate(const Plate&) = delete;
  Plate& operator=(const Plate&) = delete;

  [[nodiscard]] ImDrawList& list() const { return *list_; }
  // Returns its height.
  float text(ImVec2 top, std::string_view words, Lettering lettering = {}) const;
  // One line in the middle of the box's height: smaller if it is too long, and then cut off.
  void fitted(Box box, std::string_view words, Lettering lettering) const;
  // With no `ink`, it goes from green to red as it empties.
  void bar(Box box, float share, ImU32 ink = 0) const;

  struct Pressed {
    bool clicked = false;
    ImU32 ink = 0;  // for its icon or label
  };
  // `lit` shows that what it stands for is chosen.
  Pressed button(const char* id, Box box, const Tip& tip, bool lit = false) const;
  [[nodiscard]] bool text_button(const char* label, Box box, bool lit = false) const;

  void show(const Tip& tip) const;

  bool tips_beside = false;  // to its left, and not above or below it

 private:
  const Ui& ui_;
  Box box_;
  ImDrawList* list_;
};

[[nodiscard]] ImVec2 measure(const Ui& ui, std::string_view words, Lettering lettering = {});

}  // namespace sandtable::runtime
