#pragma once

#include "sim/ai/outlook.hpp"

namespace sandtable::sim::ai {

struct Detail {
  Purpose purpose{};
  Point goal;
  OrderKind order = OrderKind::attack_move;
  bool in_step = false;  // at the pace of the slowest
  Length slack{-1};      // one that rests this near is there; below zero, as near as all fit
};

// A team's mobile units by duty, for one look. It gives orders only when they would change.
class Squads {
 public:
  explicit Squads(Outlook& outlook);

  [[nodiscard]] const Rows& operator[](Duty duty) const { return members_[index(duty)]; }
  [[nodiscard]] Squad& plan(Duty duty) const { return outlook_.mind.squads[index(duty)]; }

  void enlist(Row row, Duty duty);
  // Those of `from` that pass the test go to `to`.
  template <class Test>
  void transfer(Duty from, Duty to, Test test) {
    Rows& rows = members_[index(from)];
    const auto moving = std::ranges::stable_partition(rows, [&](Row row) { return !test(row); });
    for (const Row row : moving) join(row, to);
    rows.erase(moving.begin(), moving.end());
  }
  void transfer(Duty from, Duty to) {
    transfer(from, to, [](Row) { return true; });
  }

  void lead(Duty duty, const Detail& detail);
  // Straight at the enemy, whatever else is in the way.
  void charge(Duty duty, const Foe& target);
  void send(const Rows& rows, OrderKind order, Point goal, bool in_step = false);

 private:
  static std::size_t index(Duty duty) {
    return std::min(static_cast<std::size_t>(duty), static_cast<std::size_t>(Duty::first_gatherer));
  }
  void join(Row row, Duty duty);

  Outlook& outlook_;
  std::array<Rows, static_cast<std::size_t>(Duty::first_gatherer) + 1> members_;
  Rows newcomers_;
};

}  // namespace sandtable::sim::ai
