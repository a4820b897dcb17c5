#pragma once

#include "runtime/render/gl.hpp"
#include "runtime/render/ground.hpp"

namespace sandtable::runtime {

// The fog of war, blurred so that the edge of sight is round and soft instead of stepped.
class FogLayer {
 public:
  // It redoes only the rows that have changed. Null is no fog.
  void follow(std::shared_ptr<const FogView> fog);

  [[nodiscard]] bool any() const { return fog_ != nullptr; }
  // From 0 where unexplored to 1 in plain view.
  [[nodiscard]] float sight(Spot spot) const {
    return fog_ ? static_cast<float>(soft_[index_of(spot)]) / 255 : 1;
  }
  [[nodiscard]] bool hides(Spot spot) const {
    return fog_ && fog_->cells[index_of(spot)] != FogView::visible;
  }

  // These two only if there is any.
  [[nodiscard]] const Texture& texture() const { return *texture_; }
  [[nodiscard]] Spot extent() const { return Spot(fog_->width, fog_->depth) / cells_a_metre_; }

 private:
  [[nodiscard]] std::size_t index_of(Spot spot) const {
    const glm::ivec2 cell =
        glm::clamp(spot * cells_a_metre_, Spot(0), Spot(fog_->width - 1, fog_->depth - 1));
    return static_cast<std::size_t>(cell.y) * fog_->width + cell.x;
  }
  void soften(int first_row, int end_row);

  std::shared_ptr<const FogView> fog_;
  double cells_a_metre_ = 1;
  Bytes soft_;
  std::optional<Texture> texture_;
};

}  // namespace sandtable::runtime
