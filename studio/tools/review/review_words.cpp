#include "studio/tools/review/review_words.hpp"

#include <cmath>

#include "formats/base/measures.hpp"
#include "formats/records/value_text.hpp"
#include "runtime/match/review/explain.hpp"
#include "sim/scenario/limits.hpp"

namespace sandtable::studio {
namespace {

std::string what_happened(const formats::Stage& stage, const runtime::Milestone& milestone) {
  static constexpr std::array verbs{
      "Fired", "Found nothing to act on", "Opened", "Met", "Failed", "Cancelled"};
  const sim::Event& event = milestone.event;
  const auto unit = [&] {
    const auto named = std::ranges::find(stage.named_units, event.unit, &formats::NamedUnit::id);
    return named != stage.named_units.end() ? named->name : stage.types[event.type].title;
  };
  switch (milestone.kind) {
    case runtime::Milestone::Kind::node:
      return fmt::format("{}: {}", verbs.at(static_cast<std::size_t>(milestone.entry.kind)),
                         runtime::node_title(stage, milestone.entry.node));
    case runtime::Milestone::Kind::loss:
      return fmt::format("{} lost {}", stage.teams[event.team].title, unit());
    case runtime::Milestone::Kind::capture: return "Captured: " + unit();
    case runtime::Milestone::Kind::ability:
      return stage.teams[event.team].title + " used an ability";
    case runtime::Milestone::Kind::outcome: break;
  }
  return "The mission ends";
}

}  // namespace

std::string outcome_text(sim::Outcome outcome) {
  return std::array{"Undecided", "Won", "Lost", "Drawn"}.at(static_cast<std::size_t>(outcome));
}

std::string milestone_text(const formats::Stage& stage, const runtime::Milestone& milestone) {
  return fmt::format("{}  {}", clock_text(milestone.tick), what_happened(stage, milestone));
}

std::string tick_text(sim::Ticks tick) {
  return fmt::format("{}.{:02}", clock_text({tick.raw - tick.raw % sim::ticks_per_second}),
                     tick.raw % sim::ticks_per_second * 100 / sim::ticks_per_second);
}

Result<sim::Ticks> parse_tick(std::string_view text) {
  const std::size_t colon = text.find(':');
  const bool split = colon != std::string_view::npos;
  const Result<double> minutes = split ? formats::parse_number(text.substr(0, colon)) : 0.0;
  const Result<double> seconds = formats::parse_number(text.substr(split ? colon + 1 : 0));
  if (!minutes || !seconds || *minutes < 0 || *seconds < 0)
    return fail("'{}' is not a time such as 8:41", text);
  const double ticks = (*minutes * 60 + *seconds) * sim::ticks_per_second;
  if (ticks > sim::limits::duration.raw)
    return fail("No match lasts beyond {}", clock_text(sim::limits::duration));
  return sim::Ticks{static_cast<std::int32_t>(std::lround(ticks))};
}

std::string comparison_text(Source source, const runtime::Match::Timeline& timeline) {
  if (const auto first = timeline.history->first_difference)
    return "First differs from the recording at " + tick_text(*first);
  if (timeline.seeking) return "Winding to " + clock_text(*timeline.seeking) + "…";
  return source == Source::recording ? "The content is as it was when this was recorded"
                                     : "The content has changed since this was recorded";
}

}  // namespace sandtable::studio
