#pragma once

#include <algorithm>
#include <array>

#include "sim/scenario/indices.hpp"

// Paying and earning. A stock stays between nothing and `limits::amount`.
namespace sandtable::sim {

// A sum of Goods, which may be more than any team can hold.
struct Bill {
  Bill() = default;
  explicit Bill(const Goods& goods) { add(goods); }

  void add(const Goods& goods, std::int64_t times = 1) {
    for (std::size_t i = 0; i < amounts.size(); ++i) amounts[i] += goods[i].raw * times;
  }
  void scale(Permille share) {
    for (std::int64_t& amount : amounts) amount = share_of(amount, share);
  }

  std::array<std::int64_t, limits::resources> amounts{};
};

inline void earn(Amount& stock, std::int64_t amount) {
  stock.raw = static_cast<std::int32_t>(
      std::clamp<std::int64_t>(stock.raw + amount, 0, limits::amount.raw));
}

inline void add_to_statistic(std::int32_t& total, std::int64_t more = 1) {
  total = static_cast<std::int32_t>(std::min<std::int64_t>(total + more, limits::amount.raw));
}

inline void earn(Goods& stock, const Bill& bill) {
  for (std::size_t i = 0; i < stock.size(); ++i) earn(stock[i], bill.amounts[i]);
}

[[nodiscard]] inline bool can_pay(const Goods& stock, const Bill& bill) {
  return std::ranges::equal(stock, bill.amounts,
                            [](Amount held, std::int64_t owed) { return held.raw >= owed; });
}

// Says whether that was all of it. If a running cost took nothing when it could not take all, the
// savings would meet it every few seconds, and lights would flicker.
inline bool pay_what_there_is(Goods& stock, const Bill& bill) {
  const bool in_full = can_pay(stock, bill);
  for (std::size_t i = 0; i < stock.size(); ++i) earn(stock[i], -bill.amounts[i]);
  return in_full;
}

// All or nothing. Says which.
inline bool pay(Goods& stock, const Bill& bill) {
  return can_pay(stock, bill) && pay_what_there_is(stock, bill);
}

}  // namespace sandtable::sim
