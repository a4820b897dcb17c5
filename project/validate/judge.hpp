#pragma once

#include "formats/link/stage.hpp"
#include "project/validate/checks.hpp"
#include "project/validate/reach.hpp"

namespace sandtable::project::checks {

// Why a node's own test may never pass. It is certain if its rule is an error.
struct Shortfall {
  const Rule* rule = nullptr;
  std::string cause;
  std::optional<Edit> fix;
  bool blocks = true;  // false if the node passes for want of anything to wait for
};
using Doubt = std::optional<Shortfall>;

// Holds single nodes against what a mission's teams can have, and where they can go.
class Judge {
 public:
  Judge(const formats::Stage& stage, const Flow& flow, const Prospects& prospects,
        Surveys& surveys);

  // For a complete objective or condition.
  [[nodiscard]] Doubt test(const sim::Node& node, const Record& record);
  // For an objective that opens with the mission, and has `allowed` to be met in.
  [[nodiscard]] Doubt pace(const sim::Node& node, const Record& record, sim::Ticks allowed);
  // For a spawn or an order with a destination.
  [[nodiscard]] bool has_route(const sim::Node& node, sim::Circle goal);

 private:
  struct Exposure {
    std::size_t within_reach = 0, beyond = 0;
    std::string cause;  // for one that is not within reach
  };

  [[nodiscard]] Doubt numbers(const sim::Node& node, const Record& record, const Cohorts& units,
                              std::size_t needed) const;
  [[nodiscard]] Doubt arrival(const sim::Node& node, const Record& record);
  [[nodiscard]] Doubt area(const Cohorts& units, sim::Circle circle, std::size_t needed,
                           std::string_view what);
  [[nodiscard]] Doubt destruction(const sim::Node& node, const Record& record);
  [[nodiscard]] Doubt capture(const sim::Node& node, const Record& record);
  [[nodiscard]] Doubt learning(const sim::Node& node) const;
  [[nodiscard]] const Exposure& exposure(const Cohort& target);
  [[nodiscard]] std::optional<sim::Length> range_against(sim::TypeIndex shooter,
                                                         sim::TypeIndex target) const;
  [[nodiscard]] const sim::UnitRules& type_of(const Cohort& cohort) const {
    return scenario_.types[cohort.type];
  }

  const formats::Stage& stage_;
  const sim::Scenario& scenario_;
  const Prospects& prospects_;
  sim::Permille range_gain_;
  Reach open_, built_up_;  // both with the surfaces that nodes can lay
  std::map<const Cohort*, Exposure> exposures_;
};

}  // namespace sandtable::project::checks
