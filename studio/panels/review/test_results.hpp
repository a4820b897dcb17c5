#pragma once

#include "studio/panels/kit/form.hpp"
#include "studio/panels/panel.hpp"
#include "studio/tools/review/examiner.hpp"

// What the Test workspace shows of each kind of result.
namespace sandtable::studio {

struct HeatPictures {
  wxBitmap deaths, traffic;
};

void draw_playtest(Form& form, Studio& studio, const PlaytestFindings& found,
                   const HeatPictures& pictures);
// Lists every kept run and probe, with its result if it has one.
void draw_tests(Form& form, Studio& studio, std::span<const runtime::TestResult> results);
void draw_fairness(Form& form, const FairnessFindings& found);
void draw_duels(Form& form, const runtime::DuelTable& table);

}  // namespace sandtable::studio
