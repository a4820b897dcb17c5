#include "formats/base/measures.hpp"
#include "studio/panels/kit/controls.hpp"
#include "studio/panels/review/review.hpp"
#include "studio/tools/review/review_words.hpp"

namespace sandtable::studio {
namespace {

using runtime::Match;
using runtime::Milestone;

constexpr int refresh_milliseconds = 200;
constexpr int track_height = 28, buttons_height = 30, comparison_height = 26;
constexpr int mark_width = 5;  // milestones that lie closer share a mark
constexpr std::size_t most_lapses_listed = 40;
constexpr std::array speeds{0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0, Match::full_speed};

// Where ticks lie along the track. It reaches to the next whole minute, so there is room ahead.
struct Scale {
  Scale(const wxRect& area, sim::Ticks end)
      : track(area), span((end.raw / sim::seconds(60).raw + 1) * sim::seconds(60).raw) {}

  [[nodiscard]] int x_of(sim::Ticks tick) const {
    return track.x + static_cast<int>(std::int64_t{track.width} * std::min(tick.raw, span) / span);
  }
  [[nodiscard]] sim::Ticks tick_at(int x) const {
    return {wxRound(std::clamp(1.0 * (x - track.x) / std::max(track.width, 1), 0.0, 1.0) * span)};
  }

  wxRect track;
  std::int32_t span;
};

wxColour colour_of(const Milestone& milestone, const Palette& colours) {
  if (milestone.kind == Milestone::Kind::outcome) return colours.text;
  if (milestone.kind == Milestone::Kind::loss) return colours.error;
  if (milestone.kind != Milestone::Kind::node) return colours.warning;
  if (milestone.entry.kind == sim::EntryKind::met) return colours.good;
  return milestone.entry.kind == sim::EntryKind::failed ? colours.error : colours.accent;
}

class TimeBar final : public Canvas {
 public:
  TimeBar(wxWindow* parent, Studio& studio)
      : Canvas(parent, "time", [this](Painter& painter) { draw(painter); }),
        studio_(studio),
        bench_(studio.workbench),
        subscription_(bench_.changed.listen([this] { follow_play(); })) {
    takes_focus = false;
    after_input = [this] {
      if (!editing() && bench_.playing()) bench_.view().window().SetFocus();
    };
    timer_.Bind(wxEVT_TIMER, [this](wxTimerEvent&) { refresh_if_moved(); });
    Hide();
    follow_play();
  }

 private:
  void follow_play() {
    const int height =
        track_height + buttons_height + (bench_.source() == Source::live ? 0 : comparison_height);
    const bool resized = GetMinSize().y != height;
    SetMinSize({-1, height});
    if (Show(bench_.playing()) || resized) GetParent()->Layout();
    if (!bench_.playing()) return timer_.Stop();
    if (!timer_.IsRunning()) timer_.Start(refresh_milliseconds);
    Refresh();
  }

  void refresh_if_moved() {
    const Match& match = *bench_.view().match();
    const std::tuple state(match.now().frame->tick, match.timeline().seeking, match.speed());
    if (std::exchange(drawn_for_, state) != state) Refresh();
  }

  // A menu or a field may outlast the match that it was opened on.
  void seek(sim::Ticks tick) {
    if (bench_.playing()) bench_.seek(tick);
  }

  void draw(Painter& painter) {
    const Match* match = bench_.view().match();
    if (!match) return;
    const Match::Timeline timeline = match->timeline();
    wxRect area = painter.visible.Deflate(6, 0);
    draw_track(painter, take_top(area, track_height).Deflate(8, 0), *match, timeline);
    draw_buttons(painter, take_top(area, buttons_height).Deflate(0, 2), *match);
    if (bench_.source() != Source::live) draw_comparison(painter, area.Deflate(0, 2), timeline);
  }

  void draw_track(Painter& painter, const wxRect& area, const Match& match,
                  const Match::Timeline& timeline) {
    const Palette& colours = painter.colours;
    const sim::Ticks now = match.now().frame->tick;
    wxRect rest = area;
    const wxRect label = take_right(rest, 44);
    const Scale scale(rest, timeline.end);
    painter.text({label.x, label.y + 12, label.width, 14}, clock_text({scale.span}),
                 {colours.muted, Face::small, wxALIGN_RIGHT});
    const auto drag = [this, scale](const Click& click) { seek(scale.tick_at(click.at.x)); };
    painter.add({.name = "track",
                 .area = rest,
                 .value = timeline.seeking ? "winding" : "still",
                 .drag = drag});
    const auto band = [&](sim::Ticks until, const wxColour& colour) {
      painter.fill({rest.x, rest.y + 17, scale.x_of(until) - rest.x, 5}, colour, 2);
    };
    band({scale.span}, colours.well);
    band(timeline.end, colours.faint);
    band(now, colours.accent);
    draw_marks(painter, scale, match.stage(), *timeline.history);
    for (const runtime::Lapse& lapse : timeline.history->lapses)
      painter.fill({scale.x_of(lapse.tick), rest.y + 23, 2, 4}, colours.error);
    if (const auto first = timeline.history->first_difference)
      painter.fill({scale.x_of(*first), rest.y + 2, 2, 25}, colours.warning);
    painter.fill({scale.x_of(timeline.seeking.value_or(now)) - 6, rest.y + 13, 12, 12},
                 colours.text, 6);
  }

  void draw_marks(Painter& painter, const Scale& scale, const formats::Stage& stage,
                  const runtime::History& history) {
    constexpr std::ptrdiff_t most_lines = 8;
    const std::vector<Milestone>& all = history.milestones;
    int number = 0;
    for (auto first = all.begin(); first != all.end();) {
      const int x = scale.x_of(first->tick);
      const auto end = std::partition_point(first, all.end(), [&](const Milestone& other) {
        return scale.x_of(other.tick) < x + mark_width;
      });
      std::string tip = milestone_text(stage, *first);
      for (auto next = first + 1; next != first + std::min(end - first, most_lines); ++next)
        tip += '\n' + milestone_text(stage, *next);
      if (end - first > most_lines) tip += fmt::format("\nand {} more", end - first - most_lines);
      const wxRect mark(x - 3, scale.track.y + 2, mark_width + 2, 11);
      const bool lit = painter.add({fmt::format("mark {}", ++number), mark, tip, tip, true,
                                    [this, tick = first->tick](const Click&) { seek(tick); }});
      painter.fill(mark.Deflate(lit ? 1 : 2, 1), colour_of(*(end - 1), painter.colours), 1);
      first = end;
    }
  }

  void draw_buttons(Painter& painter, wxRect bar, const Match& match) {
    const bool roomy = bar.width > 700, cramped = bar.width < 540;
    const auto button = [&](wxRect (*take)(wxRect&, int), const char* id, const char* label) {
      Button made = button_for(studio_.commands[id], label);
      if (made.on) made.icon = "play";
      draw_button(painter, take(bar, width_of(painter, made)), made, Relief::flat);
    };
    if (!cramped) button(take_left, "time.start", "");
    for (const char* id : {"time.back", "play.pause", "time.on"}) button(take_left, id, "");
    take_left(bar, 4);
    draw_field(painter, take_left(bar, 72), "clock", tick_text(match.now().frame->tick), {},
               [this](const std::string& typed) {
                 const auto tick = parse_tick(typed);
                 if (studio_.session.check(tick)) seek(*tick);
               });
    take_left(bar, 4);
    draw_choice(painter, take_left(bar, 62), speed_choice(match));
    take_left(bar, 4);
    button(take_right, "review.keep", roomy ? "Keep" : "");
    button(take_right, "review.note", roomy ? "Note" : "");
    button(take_right, "time.take_over", cramped ? "" : "Take over");
    draw_choice(painter, take_left(bar, std::min(bar.width, 130)), viewer_choice(match.stage()));
  }

  [[nodiscard]] Choice speed_choice(const Match& match) const {
    Choice choice{
        "speed",
        {},
        static_cast<std::size_t>(std::ranges::lower_bound(speeds, match.speed()) - speeds.begin()),
        [&view = bench_.view()](std::size_t index) {
          if (view.match()) view.match()->set_speed(speeds.at(index));
        }};
    for (const double speed : speeds)
      choice.options.push_back(speed < Match::full_speed ? fmt::format("{:g}×", speed) : "Full");
    return choice;
  }

  [[nodiscard]] Choice viewer_choice(const formats::Stage& stage) const {
    const auto viewer = bench_.viewer();
    Choice choice{
        "viewer", {"See all"}, viewer ? *viewer + 1U : 0U, [&bench = bench_](std::size_t index) {
          bench.view_as(index > 0 ? std::optional<sim::TeamIndex>(index - 1) : std::nullopt);
        }};
    for (const formats::TeamLook& team : stage.teams) choice.options.push_back("As " + team.title);
    return choice;
  }

  void draw_comparison(Painter& painter, wxRect bar, const Match::Timeline& timeline) {
    const std::shared_ptr<const runtime::History> history = timeline.history;
    if (const std::size_t count = history->lapses.size(); count > 0) {
      const std::string text =
          counted(count, "order") + (count == 1 ? " no longer applies" : " no longer apply");
      const wxRect area = take_right(bar, painter.width_of(text) + 34);
      draw_opener(painter, area, "lapses", text,
                  [this, area, history] { offer_lapses(area, history->lapses); });
    }
    const auto first = history->first_difference;
    const bool changed = first || bench_.source() == Source::recording_of_other_content;
    const std::string text = comparison_text(bench_.source(), timeline);
    painter.add({"comparison", bar, text, first ? "Click to go there" : "", first.has_value(),
                 [this, first](const Click&) { seek(*first); }});
    const Palette& colours = painter.colours;
    painter.icon(take_left(bar, 32), changed ? "warning" : "history",
                 changed ? colours.warning : colours.muted);
    painter.text(bar, text, {changed ? colours.text : colours.muted});
  }

  void offer_lapses(const wxRect& area, std::span<const runtime::Lapse> lapses) {
    std::vector<std::string> lines;
    for (const runtime::Lapse& lapse : lapses.first(std::min(lapses.size(), most_lapses_listed)))
      lines.push_back(fmt::format("{}  {}", clock_text(lapse.tick), lapse.reason));
    if (const auto chosen = choose(area, lines, lines.size())) seek(lapses[*chosen].tick);
  }

  Studio& studio_;
  Workbench& bench_;
  wxTimer timer_;
  std::tuple<sim::Ticks, std::optional<sim::Ticks>, double> drawn_for_;
  Subscription subscription_;
};

}  // namespace

wxWindow* make_time_bar(wxWindow* parent, Studio& studio) { return new TimeBar(parent, studio); }

}  // namespace sandtable::studio
