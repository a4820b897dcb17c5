#pragma once

#include <memory>
#include <optional>
#include <span>

#include "project/edits/edit.hpp"
#include "sim/math/units.hpp"

namespace sandtable::project {

// An error is certain, and stops `build`; a doubt is a warning.
enum class Severity : std::uint8_t { error, warning };

struct Finding {
  std::string_view rule;  // "placement.off_map"
  Severity severity{};
  RecordId record{};
  std::string message;  // names the record
  std::optional<sim::Point> place;
  std::optional<Edit> fix;
};

// Errors first. Past 50 of one rule in one map or mission, one finding stands for the rest. It asks
// the simulation about each mission's ground, so a studio should run it on another thread, with a
// copy of the content.
[[nodiscard]] std::vector<Finding> validate(const Content& content);

// Gives what validate gives, but keeps its work on whatever has not changed since the last call.
// One thread at a time may use it.
class Validator {
 public:
  Validator();
  Validator(const Validator&) = delete;
  Validator& operator=(const Validator&) = delete;
  ~Validator();

  [[nodiscard]] std::vector<Finding> operator()(const Content& content);

 private:
  std::unique_ptr<struct Memory> memory_;
};

struct Rule {
  std::string_view name;
  Severity severity{};
  std::string_view finds;  // one sentence
  std::string_view fix;    // what its quick fix does; empty if it has none
};
[[nodiscard]] std::span<const Rule> all_rules();

[[nodiscard]] bool has_errors(const std::vector<Finding>& findings);

// Applies each fix in turn, passing over those whose records an earlier one removed.
[[nodiscard]] Edit all_fixes(std::string label, std::vector<Finding> findings);

}  // namespace sandtable::project
