#pragma once

#include <map>

#include "formats/link/link.hpp"
#include "formats/records/fields.hpp"
#include "project/validate/validate.hpp"

// The validator's rules, for the files of this folder.
namespace sandtable::project::checks {

struct Rule {
  std::string_view name;
  Severity severity{};
};

class Report {
 public:
  explicit Report(const Content& content) : content_(content) {}

  [[nodiscard]] const Content& content() const { return content_; }
  // The message is the record's title, a colon and `cause`.
  void add(Rule rule, const Record& record, std::string_view cause, std::optional<Edit> fix = {});
  [[nodiscard]] std::vector<Finding> finish();

 private:
  const Content& content_;
  std::map<std::tuple<Severity, std::string_view, RecordId>, std::vector<Finding>> alike_;
};

[[nodiscard]] Edit removal(const Record& record);
[[nodiscard]] Edit setting(std::string label, const Record& record, std::string_view field,
                           formats::Value value);

void check_records(Report& report);
void check_traits(Report& report);
// These take a mission that links, and the scenario that it gives.
void check_sites(Report& report, const formats::Mission& mission,
                 const std::shared_ptr<const sim::Scenario>& scenario);
void check_objectives(Report& report, const formats::Mission& mission, const formats::Stage& stage);

// The nearest spot to `at` whose ground holds a unit of this type, and that `is_free`.
[[nodiscard]] std::optional<sim::Point> nearest_site(
    const sim::Scenario& scenario, const sim::UnitRules& type, sim::Point at,
    const std::function<bool(sim::Point)>& is_free = nullptr);

}  // namespace sandtable::project::checks
