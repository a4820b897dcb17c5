#pragma once

#include "formats/image/image.hpp"
#include "studio/panels/kit/form.hpp"
#include "studio/panels/panel.hpp"

namespace sandtable::studio {

inline constexpr int preview_side = 400;

struct Preview {
  formats::Image picture;
  std::string caption;
};
// Runs on another thread, with only what it owns.
using PreviewJob = std::function<Result<Preview>()>;

struct PreviewDialog {
  std::string title, action;
  std::function<void(Form&)> options;
  std::function<PreviewJob()> preview;  // called at the start and after each change
  // Draws the original beside the preview, in a square of `preview_side`.
  std::function<void(Painter&, const wxRect&)> original;
  int height = 460;
};

// Whether the user chose the action, which is offered only while the preview succeeds.
[[nodiscard]] bool show(Studio& studio, const PreviewDialog& dialog);

// A map with its starts, and the units of `mission` if that is one.
[[nodiscard]] Preview preview_of(const Content& content, RecordId map, RecordId mission = {});

// A picture of a grid, on which a drag sets `crop`, and a drag from inside it moves it.
class CropBox {
 public:
  void draw(Painter& painter, const wxRect& area, const wxBitmap& picture, sim::Cell grid,
            sim::CellRect& crop);

 private:
  std::optional<sim::CellRect> at_press_;
};

// The rows that name a new map and say whether it gets a mission.
struct NewMap {
  std::string name;
  bool with_mission = true;

  void options(Form& form);
  // Gives the map its mission if one is wanted, and returns what to open.
  [[nodiscard]] Result<RecordId> finish(Content& content, const Result<RecordId>& map) const;
};

}  // namespace sandtable::studio
