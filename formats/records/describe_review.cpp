#include "formats/records/describing.hpp"
#include "formats/records/objective_states.hpp"
#include "formats/records/review_records.hpp"

namespace sandtable::formats::describing {
namespace {

constexpr std::int64_t latest = sim::limits::duration.raw;

template <class T>
Field replay() {
  return field<&T::file>(
      {.name = "file", .help = "Its replay, named by its hash.", .access = Access::hidden});
}

KindInfo kept_run() {
  return kind<KeptRun>({
      .name = "kept_run",
      .label = "Kept run",
      .plural = "Kept runs",
      .help = "One playing of a mission, and how it should end. `sandtable test` checks it.",
      .owner = Kind::mission,
      .limit = 1000,
      .fields =
          {replay<KeptRun>(),
           choice<&KeptRun::player>("player",
                                    "The bot, nobody, a rush of everything at the enemy, or the "
                                    "orders of an imported replay.",
                                    {"bot", "idle", "rush", "recording"}),
           field<&KeptRun::seed>("seed", "Of the match. A recording has its own.", 0,
                                 1'000'000'000),
           choice<&KeptRun::difficulty>("difficulty", "Of the match. A recording has its own.",
                                        {"easy", "normal", "hard"}),
           list<&KeptRun::variables>("variables",
                                     "What earlier missions left. A recording has its own.", 1000,
                                     {reference<&CarriedValue::variable>("variable", Kind::variable,
                                                                         "One that is carried."),
                                      field<&CarriedValue::value>("value", "It starts with this.",
                                                                  -1'000'000'000, 1'000'000'000)}),
           choice<&KeptRun::outcome>("outcome", "For the player.",
                                     {"undecided", "victory", "defeat", "draw"}),
           field<&KeptRun::by>("by", "It is judged then, or at the outcome if that comes first.", 0,
                               latest),
           list<&KeptRun::objectives>(
               "objectives", "In the order in which they should come about.", sim::limits::nodes,
               {reference<&ExpectedObjective::objective>("objective", Kind::node, "The objective."),
                choice<&ExpectedObjective::state>(
                    "state", "What it should be.",
                    {objective_states.begin(), objective_states.end()})}),
           list<&KeptRun::survivors>(
               "survivors", "Who should still be alive.", 1000,
               {reference<&ExpectedSurvivors::group>("group", Kind::group, "A group."),
                reference<&ExpectedSurvivors::unit>("unit", Kind::placement, "Or one unit."),
                field<&ExpectedSurvivors::count>("count", "At least so many.", 1,
                                                 sim::limits::live_units)})},
  });
}

KindInfo probe() {
  return kind<Probe>({
      .name = "probe",
      .label = "Probe",
      .plural = "Probes",
      .help = "A probe script that `sandtable test` runs on its mission.",
      .owner = Kind::mission,
      .limit = 1000,
      .fields = {field<&Probe::script>(
          {.name = "script", .help = "Its lines.", .long_text = true})},
  });
}

KindInfo note() {
  return kind<Note>({
      .name = "review_note",
      .label = "Review note",
      .plural = "Review notes",
      .help = "A reviewer's remark, pinned to a place and a moment of one playing.",
      .owner = Kind::mission,
      .needs_name = false,
      .limit = 10'000,
      .fields =
          {replay<Note>(),
           field<&Note::text>({.name = "text", .help = "The remark.", .long_text = true}),
           field<&Note::author>("author", "Who made it."), field<&Note::at>("at", "The place."),
           field<&Note::time>(
               {.name = "time", .help = "The moment.", .highest = latest, .access = Access::fixed}),
           field<&Note::resolved>("resolved", "It has been dealt with."),
           list<&Note::answers>(
               "answers", "Oldest first.", 1000,
               {field<&Answer::author>("author", "Who answered."),
                field<&Answer::text>({.name = "text", .help = "The answer.", .long_text = true})})},
  });
}

}  // namespace

std::vector<KindInfo> review_kinds() { return {kept_run(), probe(), note()}; }

}  // namespace sandtable::formats::describing
