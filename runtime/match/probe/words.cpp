#include "runtime/match/probe/words.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <iomanip>
#include <sstream>

#include "formats/base/measures.hpp"
#include "sim/scenario/limits.hpp"

namespace sandtable::runtime::probe {

std::optional<double> parse_number(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  const bool whole_word = error == std::errc{} && end == text.data() + text.size();
  return whole_word && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

Words::Words(std::string_view line) {
  std::istringstream stream{std::string(line)};
  stream.imbue(std::locale::classic());
  for (std::string word; stream >> std::ws, !stream.eof() && stream.peek() != '#';) {
    const bool quoted = stream.peek() == '"';
    if (!(stream >> std::quoted(word))) refuse("a quotation mark is not closed");
    const std::size_t comment = quoted ? std::string::npos : word.find('#');
    words_.push_back(word.substr(0, comment));
    if (comment != std::string::npos) break;
  }
}

std::string_view Words::peek() const { return done() ? std::string_view{} : words_[next_]; }

bool Words::accept(std::string_view word) {
  if (done() || words_[next_] != word) return false;
  ++next_;
  return true;
}

void Words::require(std::string_view word) {
  const std::string found = this->word(fmt::format("'{}'", word));
  if (found != word) refuse(fmt::format("expected '{}' but found '{}'", word, found));
}

std::string Words::word(std::string_view what) {
  if (!done()) return words_[next_++];
  refuse(fmt::format("expected {} but the line ends", what));
  return {};
}

std::size_t Words::choice(std::string_view what, std::span<const std::string> names) {
  constexpr std::size_t most_listed = 24;
  const std::string found = word(fmt::format("the {}", what));
  const auto place = std::ranges::find(names, found);
  if (place != names.end()) return place - names.begin();
  refuse(names.empty() || names.size() > most_listed
             ? fmt::format("there is no {} '{}'", what, found)
             : fmt::format("there is no {} '{}'; choose from {}", what, found,
                           fmt::join(names, ", ")));
  return 0;
}

double Words::number(std::string_view what) {
  const std::string found = word(what);
  const std::optional<double> value = parse_number(found);
  if (!value)
    refuse(fmt::format("expected {}, a number such as 12.5, but found '{}'", what, found));
  return value.value_or(0);
}

std::int32_t Words::whole(std::string_view what, std::int32_t lowest, std::int32_t highest) {
  const double value = number(what);
  if (value >= lowest && value <= highest && value == std::floor(value)) {
    return static_cast<std::int32_t>(value);
  }
  refuse(
      fmt::format("{} must be a whole number from {} to {}, not {}", what, lowest, highest, value));
  return lowest;
}

sim::Length Words::metres(std::string_view what) {
  const double value = number(what);
  const double limit = to_metres(sim::limits::map_extent);
  if (std::abs(value) > limit)
    refuse(fmt::format("{} is {} m; the limit is {} m", what, value, limit));
  return from_metres(value);
}

sim::Point Words::point() { return {metres("x"), metres("z")}; }

void Words::refuse(std::string message) {
  if (!error_) error_ = Error{std::move(message)};
}

Result<> Words::finish() {
  if (!done()) refuse(fmt::format("did not expect '{}'", words_[next_]));
  if (error_) return tl::unexpected(*error_);
  return {};
}

std::string Words::text() const { return fmt::format("{}", fmt::join(words_, " ")); }

}  // namespace sandtable::runtime::probe
