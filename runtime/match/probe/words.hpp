#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "formats/base/result.hpp"
#include "sim/math/units.hpp"

namespace sandtable::runtime::probe {

// The words of one script line, read from the left. The first mistake is kept, and every later
// read gives a harmless value, so a parser checks only once, at the end.
class Words {
 public:
  // Splits at white space; "quotes" keep a name whole and # starts a comment.
  explicit Words(std::string_view line);

  [[nodiscard]] bool done() const { return next_ == words_.size() || error_; }
  [[nodiscard]] std::string_view peek() const;
  // Takes the next word if it is this one.
  bool accept(std::string_view word);
  void require(std::string_view word);

  // `what` names the thing in a message.
  std::string word(std::string_view what);
  // The place of the next word among `names`.
  std::size_t choice(std::string_view what, std::span<const std::string> names);
  double number(std::string_view what);
  std::int32_t whole(std::string_view what, std::int32_t lowest, std::int32_t highest);
  sim::Length metres(std::string_view what);
  sim::Point point();

  void refuse(std::string message);
  // An error if anything was wrong or is left over.
  [[nodiscard]] Result<> finish();

  [[nodiscard]] std::string text() const;

 private:
  std::vector<std::string> words_;
  std::size_t next_ = 0;
  std::optional<Error> error_;
};

[[nodiscard]] std::optional<double> parse_number(std::string_view text);

}  // namespace sandtable::runtime::probe
