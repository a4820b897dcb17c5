#pragma once

#include "formats/image/image.hpp"
#include "runtime/render/scene.hpp"

namespace sandtable::runtime {

// A scene from straight above: its ground in relief, its fog, and a dot for each figure.
class Minimap {
 public:
  // The picture's longer side is `side` pixels. It is good until the next call.
  [[nodiscard]] const formats::Image& picture(const Scene& scene, int side);

 private:
  void paint_ground(const Scene& scene, int side);
  void lay_fog();
  void add_dots(const Scene& scene);

  std::shared_ptr<const formats::Stage> stage_;
  std::shared_ptr<const sim::Terrain> terrain_;
  std::shared_ptr<const FogView> fog_;
  formats::Image ground_, fogged_, picture_;
};

}  // namespace sandtable::runtime
