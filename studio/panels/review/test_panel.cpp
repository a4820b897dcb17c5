#include "project/merge/reviews.hpp"
#include "studio/panels/kit/dialogs.hpp"
#include "studio/panels/kit/icons.hpp"
#include "studio/panels/panels.hpp"
#include "studio/panels/review/review.hpp"
#include "studio/panels/review/test_results.hpp"
#include "studio/tools/speech.hpp"

namespace sandtable::studio {
namespace {

struct Page {
  const char *title, *icon, *action, *about;
};

// By Exam.
constexpr std::array<Page, 4> pages{
    {{"Playtest", "dice", "Playtest",
      "The bot plays this mission on many seeds, and once more doing nothing. You can work on "
      "meanwhile."},
     {"Tests", "check", "Run the tests",
      "Each kept run's orders are given again on today's content, and should end as they did. "
      "Probes run too. Keep a run with the button under Play."},
     {"Fairness", "mirror_x", "Measure",
      "For a skirmish: each start's travel times and room to build, and AI matches with the sides "
      "swapped."},
     {"Duels", "arena", "Fight the duels",
      "Forces of equal cost meet on open ground. A cell is the share of the row's health that is "
      "left, less the column's."}}};

class TestPanel final : public wxPanel {
 public:
  TestPanel(wxWindow* parent, Studio& studio)
      : wxPanel(parent),
        studio_(studio),
        examiner_(studio.session, studio.deliver),
        subscription_(examiner_.changed.listen([this] { take_pictures(); })) {
    auto* setup = new Canvas(this, "exam", [this](Painter& painter) { draw_setup(painter); });
    auto* results =
        new Canvas(this, "results", [this](Painter& painter) { draw_results(painter); });
    setup->SetMinSize({290, -1});
    setup->after_input = [results] { results->Refresh(); };
    for (Canvas* canvas : {setup, results}) canvas->redraw_on(examiner_.changed);
    auto* sizer = new wxBoxSizer(wxHORIZONTAL);
    sizer->Add(setup, wxSizerFlags().Expand());
    sizer->Add(results, wxSizerFlags(1).Expand());
    SetSizer(sizer);
  }

 private:
  [[nodiscard]] const Page& page() const { return pages.at(static_cast<std::size_t>(exam_)); }

  void take_pictures() {
    const auto& found = examiner_.playtest;
    if (!found) pictures_ = {};
    if (found && !pictures_.deaths.IsOk())
      pictures_ = {to_bitmap(found->deaths), to_bitmap(found->traffic)};
  }

  void draw_setup(Painter& painter) {
    Session& session = studio_.session;
    painter.fill({painter.visible.GetRight(), painter.visible.y, 1, painter.visible.height},
                 painter.colours.chrome);
    Form form(painter);
    const auto option = [](std::size_t index) {
      return Option{pages.at(index).title, pages.at(index).icon};
    };
    form.modes(exam_, {option(0), option(1), option(2), option(3)});
    form.note(page().about);
    const bool of_mission = exam_ == Exam::playtest || exam_ == Exam::fairness;
    sim::Difficulty& difficulty = studio_.workbench.settings().play.difficulty;
    if (of_mission) {
      form.choice(choice_of("Mission", session.content().listed(Kind::mission), session.opened(),
                            [&](RecordId id) { session.open(id); }));
      form.number("Runs", examiner_.runs,
                  {.low = 1, .high = 200, .geometric = true, .most = runtime::most_playtest_runs});
      form.number("Time limit", examiner_.minutes, {1, 120, "min"});
    }
    if (exam_ == Exam::playtest) {
      form.choice({"Difficulty",
                   {menu_text("Easy"), menu_text("Normal"), menu_text("Hard")},
                   static_cast<std::size_t>(difficulty),
                   [&](std::size_t index) { difficulty = static_cast<sim::Difficulty>(index); }});
    }
    if (examiner_.busy()) return draw_progress(form);
    form.buttons({{"start",
                   page().action,
                   "play",
                   {},
                   [&] { examiner_.start(exam_, difficulty); },
                   !of_mission || session.mission()}},
                 Relief::primary);
  }

  void draw_progress(Form& form) {
    const Palette& colours = form.painter.colours;
    form.buttons({{"cancel", "Cancel", "stop", {}, [this] { examiner_.cancel(); }}});
    wxRect track = form.row(6);
    form.painter.fill(track, colours.line, 3);
    track.width = std::max(track.width * examiner_.done / std::max(examiner_.total, 1), 8);
    form.painter.fill(track, colours.accent, 3);
    form.fact("Played", examiner_.total > 0
                            ? fmt::format("{} of {}", examiner_.done, examiner_.total)
                            : tr("None yet"));
  }

  void draw_results(Painter& painter) {
    Form form(painter);
    const std::array known{examiner_.playtest.has_value(), examiner_.tests.has_value(),
                           examiner_.fairness.has_value(), examiner_.duels.has_value()};
    if (!known.at(static_cast<std::size_t>(exam_))) {
      form.note(tr("No results yet. Press {}.", translated(page().action)));
      if (exam_ == Exam::tests) draw_tests(form, studio_, {});
      return;
    }
    if (examiner_.stale(exam_))
      form.note("The project has changed since these results.", painter.colours.warning);
    switch (exam_) {
      case Exam::playtest: return draw_playtest(form, studio_, *examiner_.playtest, pictures_);
      case Exam::tests: return draw_tests(form, studio_, *examiner_.tests);
      case Exam::fairness: return draw_fairness(form, *examiner_.fairness);
      case Exam::duels: return draw_duels(form, *examiner_.duels);
    }
  }

  Studio& studio_;
  Examiner examiner_;
  Exam exam_ = Exam::playtest;
  HeatPictures pictures_;
  Subscription subscription_;
};

}  // namespace

void keep_run(Studio& studio, RecordId mission, const formats::Replay& replay,
              const std::string& name) {
  run_job(studio.window, "Keeping the run",
          [&studio, mission, replay, name,
           content = studio.session.content()](const Progress&) -> Task {
            auto kept = runtime::kept_run_of(content, mission, replay);
            if (kept) kept->name = name;
            return [&studio, kept, replay] {
              const auto add = [kept, replay](Content& into) {
                return project::add_kept_run(into, *kept, replay);
              };
              if (!studio.session.check(kept) || !studio.session.add_one("Keep a run", add)) return;
              studio.notify(fmt::format("Kept as the test '{}'. The inspector has what it expects.",
                                        studio.session.only_selected()->name));
            };
          });
}

bool open_replay(Studio& studio, RecordId mission, const formats::Replay& replay, sim::Ticks at) {
  studio.workbench.stop();
  if (studio.workbench.lent()) studio.commands.run("workspace.mission");
  studio.show_panel("map");
  studio.workbench.rerun({mission, {replay}, at});
  return studio.workbench.playing();
}

wxWindow* make_test_panel(wxWindow* parent, Studio& studio) {
  return new TestPanel(parent, studio);
}

}  // namespace sandtable::studio
