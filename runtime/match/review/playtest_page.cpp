#include <fmt/format.h>

#include <algorithm>
#include <cereal/external/base64.hpp>
#include <cmath>

#include "formats/base/measures.hpp"
#include "formats/base/text.hpp"
#include "formats/image/image.hpp"
#include "runtime/match/flat_map.hpp"
#include "runtime/match/report_json.hpp"
#include "runtime/match/review/explain.hpp"
#include "runtime/match/review/playtest.hpp"
#include "runtime/match/review/reporting.hpp"

namespace sandtable::runtime {
namespace {

using formats::markup_text;
using sim::Outcome;

constexpr int map_pixels = 560;
constexpr int histogram_bars = 24;

constexpr std::string_view style = R"(
:root{color-scheme:light dark;--ink:#1d2329;--soft:#626c76;--page:#f4f3ef;--card:#fff;--rule:#dedcd4;
--victory:#2a7f62;--defeat:#c2502e;--draw:#b08a2e;--undecided:#8a949e}
@media(prefers-color-scheme:dark){:root{--ink:#e6e9ec;--soft:#9aa4ae;--page:#15181c;--card:#1f242a;--rule:#333a42;--victory:#4cb391;--defeat:#e0744f}}
body{font:15px/1.5 system-ui,"Noto Sans",sans-serif;color:var(--ink);background:var(--page);max-width:1080px;margin:0 auto;padding:32px 20px}
h1{margin:0;font-size:30px}h2{margin:0 0 10px;font-size:17px}p{margin:4px 0}.soft,th{color:var(--soft)}
section{background:var(--card);border:1px solid var(--rule);border-radius:10px;padding:18px 20px;margin-top:16px;min-width:0}
.pair{display:grid;grid-template-columns:repeat(auto-fit,minmax(340px,1fr));gap:0 16px}
.big{font-size:40px;font-weight:650;line-height:1.1}.verdict{font-size:18px;margin-top:8px}
table{border-collapse:collapse;width:100%;font-variant-numeric:tabular-nums}th{font-weight:500}
td,th{text-align:left;padding:5px 12px 5px 0;border-bottom:1px solid var(--rule);overflow-wrap:anywhere}
svg,img{display:block;width:100%;height:auto}img{border-radius:6px}text{fill:var(--soft);font-size:12px}
.victory{fill:var(--victory);color:var(--victory)}.defeat{fill:var(--defeat);color:var(--defeat)}
.draw{fill:var(--draw);color:var(--draw)}.undecided{fill:var(--undecided);color:var(--undecided)})";

std::string section(std::string_view title, std::string_view body) {
  return fmt::format("<section><h2>{}</h2>{}</section>", title, body);
}

// A bar for the share, and a line over the range that it may lie in.
std::string rate_plot(const Rate& rate) {
  return fmt::format(
      R"svg(<svg viewBox="0 0 300 14" role="img" aria-label="{}"><rect width="300" height="14" rx="3" fill="var(--rule)"/>)svg"
      R"svg(<rect class="victory" width="{:.1f}" height="14" rx="3"/><path d="M{:.1f} 3v8m0-4H{:.1f}m0-4v8" stroke="var(--ink)" fill="none"/></svg>)svg",
      to_text(rate), rate.share * 300, 1 + rate.low * 298, 1 + rate.high * 298);
}

std::string outcome_section(const Playtest& test) {
  const Rate rate = test.win_rate();
  std::string counts;
  for (const Outcome outcome : outcomes)
    counts +=
        fmt::format(R"(<tr><td class="{0}">■ {0}<td>{1})", name_of(outcome), test.count(outcome));
  for (const auto& [title, run] : baselines_of(test))
    counts +=
        fmt::format("<tr><td>{}<td>{} at {}", title, name_of(run->outcome), clock_text(run->ticks));
  return section(
      "Win rate",
      fmt::format(
          R"(<p class="big">{:.0f}%<p class="soft">{:.0f}% to {:.0f}%, with 95% confidence</p>{}<table>{}</table>)",
          rate.share * 100, rate.low * 100, rate.high * 100, rate_plot(rate), counts));
}

std::string duration_section(const Playtest& test) {
  const auto [shortest, median, longest] = durations_of(test);
  const sim::Ticks span =
      sim::seconds(5) * (longest.raw / sim::seconds(5).raw / histogram_bars + 1);
  std::array<std::array<int, outcomes.size()>, histogram_bars> bars{};
  int tallest = 1;
  for (const BotRun& run : test.runs) {
    auto& bar = bars.at(std::clamp(run.ticks.raw / span.raw, 0, histogram_bars - 1));
    ++bar.at(std::ranges::find(outcomes, run.outcome) - outcomes.begin());
    tallest = std::max(tallest, bar[0] + bar[1] + bar[2] + bar[3]);
  }
  std::string plot = fmt::format(
      R"svg(<svg viewBox="0 0 480 215" role="img" aria-label="Runs by duration"><path d="M28 190H470M28 14H470" stroke="var(--rule)"/>)svg"
      R"(<text x="22" y="18" text-anchor="end">{}</text><text x="22" y="194" text-anchor="end">0</text>)",
      tallest);
  for (int bar = 0; bar <= histogram_bars; ++bar) {
    const int left = 30 + bar * 18;
    if (bar % 6 == 0)
      plot += fmt::format(R"(<text x="{}" y="208" text-anchor="middle">{}</text>)", left,
                          clock_text(span * bar));
    double top = 190;
    for (std::size_t kind = 0; bar < histogram_bars && kind < outcomes.size(); ++kind) {
      const double height = 176.0 * bars.at(bar).at(kind) / tallest;
      if (height > 0)
        plot += fmt::format(R"(<rect class="{}" x="{}" y="{:.1f}" width="16" height="{:.1f}"/>)",
                            name_of(outcomes.at(kind)), left, top -= height, height);
    }
  }
  return section("Runs by duration",
                 fmt::format(R"(<p class="soft">From {} to {}; the median is {}</p>{}</svg>)",
                             clock_text(shortest), clock_text(longest), clock_text(median), plot));
}

std::string objective_section(const formats::Stage& stage, const Playtest& test) {
  std::string rows;
  for (const sim::NodeIndex node : objectives_of(stage)) {
    rows += fmt::format(R"(<tr><td>{} <span class="soft">{}</span><td>{}<td style="width:30%">{})",
                        markup_text(stage.nodes[node].text), markup_text(node_title(stage, node)),
                        to_text(test.rate_met(node)), rate_plot(test.rate_met(node)));
  }
  return rows.empty() ? "" : section("Objectives met", "<table>" + rows + "</table>");
}

std::string heat_section(const formats::Stage& stage, const Heat& heat, std::string_view title,
                         const std::vector<std::int64_t>& counts, std::string_view unit) {
  formats::Image image = draw_ground(stage, map_pixels);
  const double cells_a_pixel = static_cast<double>(stage.scenario->terrain->extent().x.raw) /
                               heat.cell_size.raw / image.width;
  const std::int64_t most = std::ranges::max(counts);
  const auto warmth_at = [&](double x, double z) {
    const auto warmth = [&](double across, double down) {
      const auto cell =
          static_cast<std::size_t>(std::clamp(down, 0.0, heat.depth - 1.0)) * heat.width +
          static_cast<std::size_t>(std::clamp(across, 0.0, heat.width - 1.0));
      return std::sqrt(static_cast<double>(counts[cell]) /
                       static_cast<double>(std::max<std::int64_t>(most, 1)));
    };
    const double left = std::floor(x - 0.5), top = std::floor(z - 0.5);
    return std::lerp(std::lerp(warmth(left, top), warmth(left + 1, top), x - 0.5 - left),
                     std::lerp(warmth(left, top + 1), warmth(left + 1, top + 1), x - 0.5 - left),
                     z - 0.5 - top);
  };
  auto pixel = image.rgba.begin();
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x, pixel += 4) {
      const double warmth = warmth_at((x + 0.5) * cells_a_pixel, (y + 0.5) * cells_a_pixel);
      const std::array glow{std::min(255.0, 170 + 200 * warmth), 20 + 225 * warmth * warmth,
                            70 + 110 * warmth * warmth * warmth};
      for (std::ptrdiff_t channel = 0; channel < 3; ++channel)
        pixel[channel] = static_cast<std::uint8_t>(
            std::lerp(pixel[channel] * 0.85, glow.at(channel), std::min(0.95, warmth * 3)));
    }
  }
  const Bytes png = formats::encode_png(image);
  return section(
      title,
      fmt::format(
          R"(<p class="soft">Brightest: {} {} in a {:.0f} m square</p><img alt="{} on the map" src="data:image/png;base64,{}">)",
          most, unit, to_metres(heat.cell_size), title,
          cereal::base64::encode(png.data(), png.size())));
}

std::string trouble_sections(const formats::Stage& stage, const Playtest& test) {
  std::string silent, stuck;
  for (const sim::NodeIndex node : test.never_fired())
    silent += "<tr><td>" + markup_text(node_title(stage, node));
  for (const BotRun& run : test.runs) {
    for (const StuckUnit& unit : run.stuck) {
      stuck += fmt::format("<tr><td>{}<td>{}<td>{}, {}<td>{:.0f}, {:.0f}", run.seed,
                           clock_text(unit.tick), markup_text(stage.types[unit.type].title),
                           markup_text(stage.teams[unit.team].title), to_metres(unit.at.x),
                           to_metres(unit.at.z));
    }
  }
  return section("Nodes that never fired", silent.empty() ? "<p>Every node fired in some run."
                                                          : "<table>" + silent + "</table>") +
         section("Stuck units", stuck.empty() ? "<p>None made no way for half a minute."
                                              : "<table><tr><th>Seed<th>Time<th>Unit<th>Place" +
                                                    stuck + "</table>");
}

std::string run_section(const Playtest& test) {
  std::string rows;
  for (const BotRun& run : test.runs) {
    rows += fmt::format(R"(<tr><td>{0}<td class="{1}">{1}<td>{2}<td>{3}<td>seed-{0}.replay)",
                        run.seed, name_of(run.outcome), clock_text(run.ticks), run.met.size());
  }
  return fmt::format(
      "<section><details><summary>Each "
      "run</summary><table><tr><th>Seed<th>Outcome<th>Duration<th>Objectives "
      "met<th>Replay{}</table></details></section>",
      rows);
}

}  // namespace

std::string to_html(const formats::Stage& stage, const Playtest& test) {
  constexpr std::array difficulties{"easy", "normal", "hard"};
  return fmt::format(
      R"({0}<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>Playtest: {1}</title><style>{2}</style>
<h1>{1}</h1><p class="soft">Playtest: {3} runs by the bot on {4}, from seed {5}<p class="verdict">{6}</p>
<div class="pair">{7}{8}</div>{9}<div class="pair">{10}{11}</div><div class="pair">{12}</div>{13}</html>
)",
      playtest_page_mark, markup_text(stage.title), style, test.runs.size(),
      difficulties.at(static_cast<std::size_t>(stage.setup.difficulty)), test.first_seed,
      verdict_of(test), outcome_section(test), duration_section(test),
      objective_section(stage, test),
      heat_section(stage, test.heat, "Deaths", test.heat.deaths, "deaths"),
      heat_section(stage, test.heat, "Traffic", test.heat.traffic, "s of movement"),
      trouble_sections(stage, test), run_section(test));
}

}  // namespace sandtable::runtime
