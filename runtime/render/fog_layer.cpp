#include "runtime/render/fog_layer.hpp"

#include <algorithm>
#include <cstring>

#include "runtime/render/light.hpp"

namespace sandtable::runtime {
namespace {

constexpr int reach = 2;                                                    // cells
constexpr std::array<std::uint16_t, 2 * reach + 1> weights{2, 4, 4, 4, 2};  // sixteenths

}  // namespace

// Plain loops over rows, which the compiler turns into vector instructions.
void FogLayer::soften(int first_row, int end_row) {
  const int width = fog_->width;
  std::vector<std::uint16_t> padded(width + 2 * reach);
  std::uint16_t* sums = &padded[reach];
  for (int row = first_row; row < end_row; ++row) {
    std::fill_n(sums, width, 0);
    for (int tap = 0; tap <= 2 * reach; ++tap) {
      const std::uint8_t* cells =
          &fog_->cells[std::clamp(row + tap - reach, 0, fog_->depth - 1) * width];
      const auto seen = static_cast<std::uint16_t>(weights[tap] * fog_sights[FogView::visible]),
                 known = static_cast<std::uint16_t>(weights[tap] * fog_sights[FogView::remembered]);
      for (int x = 0; x < width; ++x)
        sums[x] =
            static_cast<std::uint16_t>(sums[x] + (cells[x] >> 1) * seen + (cells[x] & 1) * known);
    }
    std::fill_n(padded.begin(), reach, sums[0]);
    std::fill_n(sums + width, reach, sums[width - 1]);
    std::uint8_t* soft = &soft_[row * width];
    for (int x = 0; x < width; ++x) {
      std::uint16_t sum = 0;
      for (int tap = 0; tap <= 2 * reach; ++tap)
        sum = static_cast<std::uint16_t>(sum + sums[x + tap - reach] * weights[tap]);
      soft[x] = static_cast<std::uint8_t>(sum >> 8);
    }
  }
}

void FogLayer::follow(std::shared_ptr<const FogView> fog) {
  if (fog == fog_) return;
  const std::shared_ptr<const FogView> before = std::exchange(fog_, std::move(fog));
  if (!fog_) return;
  const int width = fog_->width;
  int first = 0, end = fog_->depth;
  cells_a_metre_ = 1 / to_metres(fog_->cell_size);
  if (before && before->width == width && before->depth == end) {
    const auto same = [&](int row) {
      return std::memcmp(&before->cells[row * width], &fog_->cells[row * width], width) == 0;
    };
    while (first < end && same(first)) ++first;
    while (end > first && same(end - 1)) --end;
    first = std::max(first - reach, 0);
    end = std::min(end + reach, fog_->depth);
  } else {
    soft_.resize(fog_->cells.size());
    texture_.emplace(Texels::red8, width, end, nullptr, Sampling::linear);
  }
  soften(first, end);
  texture_->update(0, first, width, end - first, &soft_[first * width]);
}

}  // namespace sandtable::runtime
