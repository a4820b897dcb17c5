#pragma once

#include "studio/panels/panel.hpp"

namespace sandtable::studio {

// Pictures of models, drawn on another thread when they are first wanted.
class Thumbnails {
 public:
  // `ready` is called when more have been drawn.
  Thumbnails(Studio& studio, Task ready);

  // Of a model, or of a unit type's. Not OK until it has been drawn, nor if there is no model.
  [[nodiscard]] wxBitmap of(RecordId model_or_type, formats::Colour team);

 private:
  using Key = std::tuple<std::uint64_t, std::uint16_t, std::string, int>;
  void draw_wanted();

  Studio& studio_;
  Task ready_;
  std::map<Key, wxBitmap> drawn_;
  std::map<Key, formats::ModelAsset> wanted_;
  formats::Colour wanted_team_;
  Worker worker_;
};

}  // namespace sandtable::studio
