#include "runtime/match/report_json.hpp"

#include <array>
#include <nlohmann/json.hpp>

#include "formats/base/measures.hpp"

namespace sandtable::runtime {

std::string_view name_of(sim::Outcome outcome) {
  constexpr std::array<std::string_view, 4> names{"undecided", "victory", "defeat", "draw"};
  return names.at(static_cast<std::size_t>(outcome));
}

std::string hash_text(std::uint64_t hash) { return fmt::format("{:016x}", hash); }

Json json_of(const Timing& timing) {
  return {{"wall_s", timing.wall_s},
          {"cpu_s", timing.cpu_s},
          {"tick_ms", {{"mean", timing.mean_ms}, {"p99", timing.p99_ms}, {"max", timing.max_ms}}}};
}

std::string to_json(const RunReport& report) {
  Json json{{"outcome", name_of(report.outcome)},
            {"ticks", report.ticks.raw},
            {"hash", hash_text(report.hash)},
            {"alive", report.alive}};
  json.update(json_of(report.timing));
  return json.dump();
}

std::string to_text(const RunReport& report) {
  return fmt::format(
      "{} after {} ticks ({:.2f} s); {} alive; hash {}\n"
      "{:.3f} s, {:.3f} s of CPU; ticks took {:.3f} ms on average and {:.3f} ms at worst",
      name_of(report.outcome), report.ticks.raw, to_seconds(report.ticks), report.alive,
      hash_text(report.hash), report.timing.wall_s, report.timing.cpu_s, report.timing.mean_ms,
      report.timing.max_ms);
}

}  // namespace sandtable::runtime
