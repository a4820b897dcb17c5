#pragma once

#include <map>
#include <span>

#include "project/validate/flow.hpp"

namespace sandtable::project::checks {

inline constexpr std::size_t any_number = sim::limits::live_units;

enum class Source : std::uint8_t { placed, spawned, made };

// Units that no filter can tell apart.
struct Cohort {
  struct Post {
    sim::Point at;  // where they stand, or will appear
    std::size_t count = 1;
  };

  sim::UnitId id{};  // only if a node names it
  sim::TypeIndex type = 0;
  sim::GroupIndex group = sim::no_group;
  sim::TeamIndex team = 0;
  Source source = Source::placed;
  bool acquired = false;  // they are another cohort's, once captured or handed over
  bool scripted = false;  // a node can harm them, remove them or hand them over
  std::size_t count = 0;
  std::vector<Post> posts;
};
using Cohorts = std::vector<const Cohort*>;

// What a mission's teams have, and may come by as it is played. It errs on the generous side, so
// that a mission is called unwinnable only when that is certain.
class Prospects {
 public:
  // `settled` are the forbid nodes that run as the mission starts, whatever the seed.
  Prospects(const sim::Scenario& scenario, const Flow& flow,
            std::span<const sim::NodeIndex> settled);

  [[nodiscard]] const Cohorts& all() const { return all_; }
  // Those that the node's filter may pick at some time.
  [[nodiscard]] Cohorts picked_by(const sim::Node& node) const;
  [[nodiscard]] bool may_be_allies(sim::TeamIndex a, sim::TeamIndex b) const;
  [[nodiscard]] bool may_be_foes(sim::TeamIndex a, sim::TeamIndex b) const;
  [[nodiscard]] bool may_research(sim::TeamIndex team, sim::TechnologyIndex technology) const;
  [[nodiscard]] bool may_earn(sim::TeamIndex team, sim::ResourceIndex resource) const;
  // Whether an ability or the ground might kill the team's units.
  [[nodiscard]] bool may_be_struck(sim::TeamIndex team) const;
  // Whether a bridge, a laid surface or a new base might bring units where they have no route.
  [[nodiscard]] bool new_ways() const { return new_ways_; }
  // The most that modifiers can multiply a stat by.
  [[nodiscard]] sim::Permille most_gain(sim::Stat stat) const;

 private:
  enum class Design : std::uint8_t { type, technology, ability };
  using Key =
      std::tuple<sim::UnitId, sim::TypeIndex, sim::GroupIndex, sim::TeamIndex, Source, bool>;

  void permit(const sim::Node& node);
  [[nodiscard]] bool may_have(sim::TeamIndex team, Design design, std::size_t index,
                              const sim::Requirements& needs) const;
  [[nodiscard]] bool picks(const sim::Node& node, const Cohort& cohort) const;
  Cohort& cohort_like(const Cohort& model);
  void add_units();
  void add_successors(const Cohort& cohort, std::span<const sim::NodeIndex> meddlers);
  void add_made(const Cohort& maker, sim::TypeIndex type);
  void add_acquired(const Cohort& original, sim::TeamIndex team);
  void enlarge(Cohort& cohort, std::span<const Cohort::Post> posts);

  const sim::Scenario& scenario_;
  const Flow& flow_;
  std::vector<bool> turncoats_;  // by team
  std::map<std::tuple<sim::TeamIndex, Design, std::size_t>, bool> permits_;
  std::map<Key, Cohort> cohorts_;
  std::set<std::pair<const Cohort*, sim::Point>> posts_;  // of those that are not placed
  std::vector<Cohort*> grown_;                            // whose successors are still to be added
  Cohorts all_;
  std::multimap<std::pair<sim::UnitId, sim::GroupIndex>, const Cohort*> named_;
  bool new_ways_ = false;
};

}  // namespace sandtable::project::checks
