#include "studio/panels/review/test_results.hpp"

#include "formats/base/files.hpp"
#include "formats/base/measures.hpp"
#include "formats/records/value_text.hpp"
#include "runtime/match/review/explain.hpp"
#include "studio/panels/kit/dialogs.hpp"
#include "studio/panels/kit/sketch.hpp"
#include "studio/panels/project_files.hpp"
#include "studio/panels/review/review.hpp"
#include "studio/tools/review/review_words.hpp"
#include "studio/tools/speech.hpp"

namespace sandtable::studio {
namespace {

using runtime::BotRun;

constexpr std::size_t most_stuck_listed = 12;

void draw_verdict(Form& form, bool good, const std::string& text) {
  Painter& painter = form.painter;
  const wxRect area = form.row(0);
  const int height = painter.paragraph({area.x + 26, area.y + 4}, area.width - 26, text,
                                       {painter.colours.text, Face::strong});
  painter.icon({area.x, area.y + 4, 20, 20}, good ? "check" : "warning",
               good ? painter.colours.good : painter.colours.warning);
  painter.add({"verdict", form.row(height + 2), text});
}

// The bar is the share, and the whisker its interval.
void draw_rate(Form& form, const std::string& label, const runtime::Rate& rate) {
  Painter& painter = form.painter;
  wxRect area = form.row(20);
  painter.add(
      {label, area, to_text(rate), tr("The true rate lies in the range 19 times out of 20")});
  painter.text(take_left(area, area.width / 3), translated(label), {painter.colours.text});
  painter.text(take_right(area, 150), to_text(rate),
               {painter.colours.muted, Face::plain, wxALIGN_RIGHT});
  const auto width = [&](double share) { return wxRound(area.width * share); };
  area.Deflate(0, 5);
  painter.fill(area, painter.colours.well, 2);
  painter.fill({area.x, area.y, width(rate.share), area.height}, painter.colours.accent, 2);
  painter.fill({area.x + width(rate.low), area.y + 4, width(rate.high - rate.low), 2},
               painter.colours.text);
}

// A row that leads somewhere.
void draw_link(Form& form, std::string name, const char* icon, const wxColour& colour,
               const std::string& text, Task go) {
  wxRect area = form.row(row_height - 4).Inflate(6, 2);
  draw_row(form.painter,
           {std::move(name), area, text, {}, true, [go = std::move(go)](const Click&) { go(); }},
           false);
  take_left(area, 6);
  form.painter.icon(take_left(area, 20), icon, colour);
  take_left(area, 6);
  form.painter.text(area, text, {form.painter.colours.text});
}

void show_record(Studio& studio, RecordId id) {
  const Record* record = studio.session.content().find(id);
  if (!record) return;
  const std::string_view panel = panel_for(record->kind);
  if (record->kind == Kind::node) studio.session.open(id);
  studio.session.select({id});
  studio.show_panel(panel);
}

void save_report(Studio& studio, const PlaytestFindings& found) {
  const std::string page = to_html(*found.stage, found.test);
  const auto file =
      choose_file_to_save(studio.window, "Save the report",
                          beside_project(studio, found.stage->mission + " playtest", ".html"),
                          {{"Web pages", {".html"}}});
  if (file && studio.session.check(formats::write_file(*file, formats::as_bytes(page))))
    studio.notify("Wrote " + file->filename().string());
}

void draw_heat(Form& form, const HeatPictures& pictures) {
  form.heading("Where units died, and where they travelled");
  wxRect area = form.row(std::min(form.painter.visible.width / 2 - 16, 300));
  form.painter.picture(take_left(area, area.width / 2).Deflate(4, 0), pictures.deaths);
  form.painter.picture(area.Deflate(4, 0), pictures.traffic);
}

void draw_trouble(Form& form, Studio& studio, const PlaytestFindings& found) {
  const formats::Stage& stage = *found.stage;
  const wxColour& warning = form.painter.colours.warning;
  const std::vector<sim::NodeIndex> silent = found.test.never_fired();
  if (!silent.empty()) form.heading("Never fired");
  for (const sim::NodeIndex node : silent) {
    const std::string title = runtime::node_title(stage, node);
    draw_link(form, "silent " + title, "graph", warning, title,
              [&studio, id = RecordId{stage.nodes[node].id}] { show_record(studio, id); });
  }
  std::size_t listed = 0;
  for (const BotRun& run : found.test.runs) {
    for (const runtime::StuckUnit& unit : run.stuck) {
      if (listed == most_stuck_listed) return;
      if (++listed == 1) form.heading("Stuck units");
      const std::string text =
          fmt::format("{} of {} at {:.0f}, {:.0f} m; {} on seed {}", stage.types[unit.type].title,
                      stage.teams[unit.team].title, to_metres(unit.at.x), to_metres(unit.at.z),
                      clock_text(unit.tick), run.seed);
      draw_link(form, fmt::format("stuck {}", listed), "unit", warning, text,
                [&studio, &found, &run, unit] {
                  if (!open_replay(studio, found.mission, replay_of(*found.stage, run), unit.tick))
                    return;
                  studio.workbench.view_as({});
                  studio.workbench.pin(runtime::Label{unit.at, "Stuck"});
                  studio.workbench.look_closely_at(unit.at, studio.session.map()->cell_m * 20);
                });
    }
  }
}

void draw_runs(Form& form, Studio& studio, const PlaytestFindings& found) {
  const Palette& colours = form.painter.colours;
  const auto draw_run = [&](const std::string& name, const BotRun& run) {
    const bool won = run.outcome == sim::Outcome::victory;
    draw_link(form, name, "play", won ? colours.good : colours.muted,
              fmt::format("{}: {} at {}", name, formats::lower_case(outcome_text(run.outcome)),
                          clock_text(run.ticks)),
              [&studio, &found, &run] {
                open_replay(studio, found.mission, replay_of(*found.stage, run), {});
              });
  };
  form.heading("Runs: click one to watch it");
  for (const auto& [title, run] : baselines_of(found.test)) draw_run(title, *run);
  for (const BotRun& run : found.test.runs) draw_run(fmt::format("Seed {}", run.seed), run);
}

std::string travel_text(std::optional<double> seconds) {
  return seconds ? fmt::format("{:.0f} s away", *seconds) : "out of reach";
}

}  // namespace

void draw_playtest(Form& form, Studio& studio, const PlaytestFindings& found,
                   const HeatPictures& pictures) {
  const runtime::Playtest& test = found.test;
  draw_verdict(form, test.proof() && !test.wins_itself(),
               found.stage->mission + ": " + verdict_of(test));
  if (test.runs.empty()) return;
  const auto keep_proof = [&studio, &found] {
    keep_run(studio, found.mission, replay_of(*found.stage, *found.test.proof()), "proof");
  };
  const auto keep_idle = [&studio, &found] {
    keep_run(studio, found.mission, replay_of(*found.stage, *found.test.idle), "idle");
  };
  form.buttons(
      {{"proof",
        "Keep the quickest win as a test",
        "check",
        {},
        keep_proof,
        test.proof() != nullptr},
       {"idle", "Keep doing nothing as a test", "check", {}, keep_idle, test.idle.has_value()},
       {"report", "Save the report…", "export", {}, [&studio, &found] {
          save_report(studio, found);
        }}});
  form.heading(fmt::format("{} of {}", test.runs.size(), counted(test.planned, "run")));
  draw_rate(form, "Won", test.win_rate());
  for (const sim::NodeIndex node : runtime::objectives_of(*found.stage))
    draw_rate(form, "Met " + runtime::node_title(*found.stage, node), test.rate_met(node));
  const auto [shortest, median, longest] = durations_of(test);
  form.note(tr("Runs last from {} to {}; the median is {}.", clock_text(shortest),
               clock_text(longest), clock_text(median)));
  draw_heat(form, pictures);
  draw_trouble(form, studio, found);
  draw_runs(form, studio, found);
}

void draw_tests(Form& form, Studio& studio, std::span<const runtime::TestResult> results) {
  const Content& content = studio.session.content();
  const Palette& colours = form.painter.colours;
  const auto passed =
      std::ranges::count_if(results, [](const auto& result) { return result.faults.empty(); });
  if (!results.empty()) {
    draw_verdict(form, passed == std::ssize(results),
                 fmt::format("{} of {} passed", passed, counted(results.size(), "test")));
  }
  const std::vector<RecordId> untried = runtime::untried_nodes(content, results);
  const auto draw_test = [&](const Record& test) {
    const auto result = std::ranges::find(results, test.id, &runtime::TestResult::test);
    const bool ran = result != results.end(), failed = ran && !result->faults.empty();
    const RecordId subject = failed && result->broken != RecordId::none ? result->broken : test.id;
    const wxColour& outcome = failed ? colours.error : colours.good;
    draw_link(form, test.name, failed ? "error" : "check", ran ? outcome : colours.faint, test.name,
              [&studio, subject] { show_record(studio, subject); });
    if (failed) form.note(first_lines(result->faults), colours.error);
  };
  if (content.of_every_owner(Kind::kept_run).empty() && content.of_every_owner(Kind::probe).empty())
    form.note("This project has no kept runs or probes yet.");
  for (const Record* mission : content.listed(Kind::mission)) {
    std::vector<const Record*> tests = content.listed(Kind::kept_run, mission->id);
    std::ranges::copy(content.listed(Kind::probe, mission->id), std::back_inserter(tests));
    if (!tests.empty()) form.heading(verbatim(mission->name));
    for (const Record* test : tests) draw_test(*test);
    for (const RecordId node : untried) {
      const Record* record = content.find(node);
      if (record->owner != mission->id) continue;
      const std::string title = tr("Fires in no kept run: {}", short_title(content, *record));
      draw_link(form, title, "graph", colours.warning, title,
                [&studio, node] { show_record(studio, node); });
    }
  }
}

void draw_fairness(Form& form, const FairnessFindings& found) {
  const runtime::Fairness& fairness = found.fairness;
  const formats::Stage& stage = *found.stage;
  draw_verdict(form, fairness.faults.empty(),
               stage.mission + (fairness.faults.empty() ? " reads fair" : " reads unfair"));
  for (const std::string& fault : fairness.faults) form.note(fault, form.painter.colours.warning);
  form.note(fmt::format("{} of {} AI matches were decided.", fairness.decided, fairness.matches));
  for (const runtime::StartReport& start : fairness.starts) {
    form.heading(fmt::format("{}, at {:.0f}, {:.0f} m", stage.teams[start.team].title,
                             to_metres(start.at.x), to_metres(start.at.z)));
    if (fairness.decided > 0) draw_rate(form, "Wins", fairness.win_rate(start));
    form.fact("Enemy", travel_text(start.enemy_s));
    form.fact("To build on", fmt::format("{:.0f} m²", start.buildable_m2));
    for (std::size_t resource = 0; resource < stage.resources.size(); ++resource) {
      if (!start.deposit_s[resource] && start.deposit_m2[resource] <= 0) continue;
      form.fact(verbatim(stage.resources[resource].title),
                fmt::format("{}; {:.0f} m² on its side", travel_text(start.deposit_s[resource]),
                            start.deposit_m2[resource]));
    }
  }
}

void draw_duels(Form& form, const runtime::DuelTable& table) {
  Painter& painter = form.painter;
  const Palette& colours = painter.colours;
  const std::size_t count = table.types.size();
  constexpr int names = 170;
  const int width = std::min((painter.visible.width - names - 24) / static_cast<int>(count), 56);
  const Ink centred{colours.text, Face::small, wxALIGN_CENTRE_HORIZONTAL};
  wxRect top = form.row(18);
  take_left(top, names);
  for (std::size_t column = 0; column < count; ++column)
    painter.text(take_left(top, width), std::to_string(column + 1), centred);
  for (std::size_t row = 0; row < count; ++row) {
    wxRect line = form.row(20).Inflate(0, 1);
    painter.text(take_left(line, names), fmt::format("{}  {}", row + 1, table.types[row]),
                 {colours.text});
    for (std::size_t column = 0; column < count; ++column) {
      const double margin = table.margins[row][column];
      const wxRect cell = take_left(line, width).Deflate(1, 0);
      const std::string text = fmt::format("{:+}", wxRound(margin * 100));
      painter.add({fmt::format("{} against {}", table.types[row], table.types[column]), cell, text,
                   fmt::format("{} {} against {} {}: {}", table.numbers[row], table.types[row],
                               table.numbers[column], table.types[column], text)});
      painter.fill(cell, mixed(colours.well, margin > 0 ? colours.good : colours.error,
                               std::abs(margin) / 2));
      if (width >= 30) painter.text(cell, text, centred);
    }
  }
}

}  // namespace sandtable::studio
