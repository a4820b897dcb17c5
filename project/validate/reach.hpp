#pragma once

#include <map>
#include <memory>

#include "project/validate/prospects.hpp"
#include "sim/nav/survey.hpp"

namespace sandtable::project::checks {

// The surveys of one mission's ground, kept from one validation to the next.
class Surveys {
 public:
  struct Entry {
    std::unique_ptr<sim::Survey> survey;
    std::map<std::pair<sim::Point, sim::Point>, std::optional<std::int64_t>> walks;
    bool used = false;
  };
  // A hash of what stands and is laid on the ground, a movement class and a clearance.
  using Key = std::tuple<std::uint64_t, sim::MovementIndex, std::int32_t>;

  [[nodiscard]] Entry& operator[](Key key);
  void drop_unused();

 private:
  std::map<Key, Entry> entries_;
};

// Where a mission's units can get to, by the simulation's own navigation.
class Reach {
 public:
  // Those of a cohort that can go to the same places.
  struct Party {
    sim::TypeIndex type = 0;
    sim::Point at;
    std::size_t count = 0;
    bool anywhere = false;                // a structure that is yet to be built
    const sim::Survey* survey = nullptr;  // null for those that fly or never move
    std::uint32_t island = 0;
  };

  // Structures are obstacles only if `with_structures`. `laid` are change_surface nodes, of which
  // those that open ways are taken to have run.
  Reach(const sim::Scenario& scenario, Surveys& surveys, bool with_structures,
        std::vector<sim::NodeIndex> laid = {});

  [[nodiscard]] const std::vector<Party>& parties(const Cohort& cohort);
  [[nodiscard]] Party party_at(sim::TypeIndex type, sim::Point at);
  [[nodiscard]] bool gets_within(const Party& party, sim::Circle area) const;
  // The millimetres of open ground that take as long as the route, if there is one. Any figure that
  // is within `enough` will do, which spares building the graph of routes.
  [[nodiscard]] std::optional<std::int64_t> walk(sim::TypeIndex type, sim::Point from,
                                                 sim::Point to, std::int64_t enough);

 private:
  // Null for a type that needs no route.
  Surveys::Entry* survey_for(sim::TypeIndex type);
  [[nodiscard]] std::shared_ptr<const sim::Terrain> ground_for(
      const sim::MovementRules& movement) const;

  const sim::Scenario& scenario_;
  Surveys& surveys_;
  std::vector<sim::UnitSetup> obstacles_;
  std::vector<sim::NodeIndex> laid_;
  std::uint64_t hash_ = 0;
  std::map<const Cohort*, std::vector<Party>> parties_;
};

}  // namespace sandtable::project::checks
