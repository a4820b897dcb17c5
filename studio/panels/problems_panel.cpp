#include "studio/panels/kit/controls.hpp"
#include "studio/panels/panels.hpp"

namespace sandtable::studio {
namespace {

void go_to(Studio& studio, RecordId record, std::optional<sim::Point> place) {
  studio.session.open(record);
  studio.session.select({record});
  const Record* found = studio.session.only_selected();
  const std::string_view panel = found ? panel_for(found->kind) : "";
  if (panel == "graph" || panel == "timeline" || panel == "strings" || panel == "campaign")
    studio.show_panel(panel);
  studio.show_panel("inspector");
  if (place && studio.session.map()) {
    studio.workbench.look_closely_at(*place, studio.session.map()->cell_m * 24);
  }
}

void draw_finding(Painter& painter, Studio& studio, const project::Finding& finding, wxRect area) {
  const std::string rule(finding.rule);
  draw_row(
      painter,
      {rule,
       area,
       finding.message,
       finding.message,
       true,
       [&studio, record = finding.record, place = finding.place](const Click&) {
         go_to(studio, record, place);
       },
       {},
       [&studio, &canvas = painter.canvas] { pop_up(canvas, studio.commands, {"edit.fix_all"}); }},
      studio.session.selected(finding.record) && finding.record != studio.session.opened());
  area.Deflate(10, 0);
  const bool error = finding.severity == project::Severity::error;
  painter.icon(take_left(area, 18), error ? "error" : "warning",
               error ? painter.colours.error : painter.colours.warning);
  take_left(area, 6);
  if (finding.fix) {
    // A fix was worked out for the content that was checked, so it waits for a newer check.
    const Button fix{rule + " fix",
                     finding.fix->label,
                     {},
                     {},
                     [&studio, edit = *finding.fix] { studio.session.apply(edit); },
                     !studio.findings.busy()};
    draw_button(painter, take_right(area, width_of(painter, fix)).Deflate(0, 2), fix,
                Relief::raised);
    take_right(area, 8);
  }
  painter.text(area, finding.message, {painter.colours.text});
}

}  // namespace

wxWindow* make_problems_panel(wxWindow* parent, Studio& studio) {
  auto* canvas = new Canvas(parent, "problems", [&studio](Painter& painter) {
    const auto& findings = studio.findings.all();
    if (findings.empty()) {
      return draw_nothing(painter,
                          studio.findings.busy()
                              ? "Checking…"
                              : "No problems. Errors and warnings appear here as you work.");
    }
    draw_rows(painter, findings.size(), [&](std::size_t index, wxRect area) {
      draw_finding(painter, studio, findings[index], area);
    });
  });
  canvas->redraw_on(studio.findings.changed);
  canvas->redraw_on(studio.session.changed);
  return canvas;
}

}  // namespace sandtable::studio
