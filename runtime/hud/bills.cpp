#include "runtime/hud/bills.hpp"

#include <cmath>

#include "formats/base/language.hpp"
#include "formats/base/measures.hpp"

namespace sandtable::runtime {
namespace {

// By type, of those that are finished.
std::vector<int> census(const Scene& scene, sim::TeamIndex team) {
  std::vector<int> counts(scene.stage->types.size());
  for (const UnitView& unit : scene.frame->units) {
    if (unit.team == team && (unit.conditions & sim::condition::inert) == 0) ++counts[unit.type];
  }
  return counts;
}

struct Bill {
  std::string text;
  double sum = 0;

  void add(std::string_view item, double amount) {
    if (std::abs(amount) < 0.005) return;
    text +=
        fmt::format("{}{:+g}  {}", text.empty() ? "" : "\n", std::round(amount * 100) / 100, item);
    sum += amount;
  }
};

template <class Each>
Bill bill_by_type(const Scene& scene, sim::TeamIndex team, Each each) {
  const std::vector<int> counts = census(scene, team);
  Bill bill;
  for (std::size_t type = 0; type < counts.size(); ++type) {
    bill.add(fmt::format("{} × {}", counts[type], scene.stage->types[type].title),
             counts[type] * each(scene.stage->scenario->types[type]));
  }
  return bill;
}

}  // namespace

std::string resource_bill(const Scene& scene, sim::TeamIndex team, std::size_t resource) {
  const sim::Scenario& scenario = *scene.stage->scenario;
  Bill bill = bill_by_type(
      scene, team, [&](const sim::UnitRules& type) { return -to_units(type.upkeep[resource]); });
  const double each = to_units(sim::faction_of(scenario, team).propaganda[resource]);
  bill.add(tr("Propaganda"),
           bill_by_type(scene, team, [&](const sim::UnitRules& type) {
             return !type.structure && type.speed.raw > 0 && !type.weapons.empty() ? -each : 0;
           }).sum);
  const sim::TeamStatus& status = scene.frame->economy.status;
  // What is left once the bills are taken out is known only if they were paid.
  if (!status.wages_unpaid && !status.propaganda_unpaid) {
    const double rest = to_units(status.income[resource]) - bill.sum;
    bill.add(rest > 0 ? tr("Income") : tr("Power"), rest);
  }
  return bill.text.empty() ? tr("No income and no bills.")
                           : tr("Each second:") + ("\n" + bill.text);
}

std::string power_bill(const Scene& scene, sim::TeamIndex team) {
  return bill_by_type(scene, team, [](const sim::UnitRules& type) { return type.power; }).text;
}

std::string supply_bill(const Scene& scene, sim::TeamIndex team) {
  return bill_by_type(scene, team, [](const sim::UnitRules& type) { return type.supply; }).text;
}

}  // namespace sandtable::runtime
