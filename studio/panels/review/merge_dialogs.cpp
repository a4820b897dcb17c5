#include "project/merge/diff.hpp"
#include "studio/panels/kit/dialogs.hpp"
#include "studio/panels/kit/form.hpp"
#include "studio/panels/kit/icons.hpp"
#include "studio/panels/review/merging.hpp"
#include "studio/tools/speech.hpp"

namespace sandtable::studio {
namespace {

using project::Choices;
using project::Conflict;

constexpr int dialog_width = 680, tallest = 480;

void draw_conflict(Form& form, const Conflict& conflict, std::size_t number, Choices& choices) {
  Painter& painter = form.painter;
  const Palette& colours = painter.colours;
  form.heading(conflict.title + ": " + conflict.key.part);
  if (!conflict.base.empty()) form.note("Was " + conflict.base);
  const int longest = std::max(painter.width_of(conflict.ours), painter.width_of(conflict.theirs));
  const auto breaks = std::ranges::count(conflict.ours + conflict.theirs, '\n');
  wxRect row = form.row(32 + 19 * (longest / (dialog_width / 2 - 70) + static_cast<int>(breaks)));
  const int half = row.width / 2;
  for (const bool theirs : {false, true}) {
    const wxRect area = take_left(row, half).Deflate(2, 0);
    auto& taken = theirs ? choices.theirs : choices.ours;
    auto& left = theirs ? choices.ours : choices.theirs;
    const std::string& text = theirs ? conflict.theirs : conflict.ours;
    const bool lit = painter.add({fmt::format("{} {}", theirs ? "theirs" : "yours", number),
                                  area,
                                  text,
                                  {},
                                  true,
                                  [&taken, &left, key = conflict.key](const Click&) {
                                    taken.insert(key);
                                    left.erase(key);
                                  }});
    const bool chosen = taken.contains(conflict.key);
    const wxColour& resting = lit ? colours.hover : colours.control;
    painter.fill(area, chosen ? colours.chosen : resting, 4);
    if (chosen) painter.outline(area, colours.accent, 4);
    if (chosen) painter.icon({area.GetRight() - 26, area.y + 6, 20, 20}, "check", colours.accent);
    painter.paragraph({area.x + 10, area.y + 6}, area.width - 40, text, {colours.text});
  }
}

// Under a bar that does not scroll.
wxButton& fill_dialog(wxDialog& dialog, Canvas* bar, Canvas* list, int height,
                      std::string_view action) {
  bar->SetMinSize({dialog_width, 44});
  list->SetMinSize({dialog_width, std::clamp(height, 120, tallest)});
  auto* body = new wxBoxSizer(wxVERTICAL);
  body->Add(bar, wxSizerFlags().Expand());
  body->Add(list, wxSizerFlags(1).Expand());
  return finish_dialog(dialog, body, action);
}

void draw_difference(Form& form, const project::Difference& line, std::size_t number) {
  const Palette& colours = form.painter.colours;
  const auto kind = static_cast<std::size_t>(line.kind);
  wxRect area = form.row(18);
  form.painter.add({fmt::format("line {}", number), area, line.text, line.text});
  form.painter.text(
      take_left(area, 18), std::array{"+", "−", "~"}.at(kind),
      {std::array{colours.good, colours.error, colours.warning}.at(kind), Face::strong});
  form.painter.text(area, line.text, {colours.text});
}

}  // namespace

std::optional<Choices> settle_conflicts(wxWindow& parent, std::span<const Conflict> conflicts,
                                        const std::string& theirs) {
  Choices choices;
  if (conflicts.empty()) return choices;
  wxDialog dialog(&parent, wxID_ANY, to_wx(tr("Settle the conflicts")));
  auto* bar = new Canvas(&dialog, "sides", [&](Painter& painter) {
    const auto all = [&](bool side) {
      return [&choices, conflicts, side] { choices = Choices::all(conflicts, side); };
    };
    Form(painter).buttons({{"yours", "This project: take all", {}, {}, all(false)},
                           {"theirs", theirs + ": take all", {}, {}, all(true)}});
  });
  auto* list = new Canvas(&dialog, "conflicts", [&](Painter& painter) {
    Form form(painter);
    form.note("Both sides changed these. Click the one to keep; all else merges by itself.");
    for (std::size_t index = 0; index < conflicts.size(); ++index)
      draw_conflict(form, conflicts[index], index + 1, choices);
  });
  wxButton& merge =
      fill_dialog(dialog, bar, list, 40 + 90 * static_cast<int>(conflicts.size()), "Merge");
  merge.Disable();
  bar->after_input = list->after_input = [&] {
    merge.Enable(std::ranges::all_of(conflicts, [&](const Conflict& conflict) {
      return choices.ours.contains(conflict.key) || choices.theirs.contains(conflict.key);
    }));
    list->Refresh();
  };
  return dialog.ShowModal() == wxID_OK ? std::optional(choices) : std::nullopt;
}

void show_differences(Studio& studio, const Content& other, const std::string& name) {
  const Content content = studio.session.content();
  const std::vector<project::Difference> lines = project::describe_differences(other, content);
  std::map<RecordId, wxBitmap> pictures;
  for (const formats::TerrainChange& change : difference(other, content).terrain) {
    if (pictures.contains(change.map)) continue;
    // A new or resized map has no picture, and its line says so.
    if (const auto image = project::draw_terrain_change(other, content, change.map))
      pictures.emplace(change.map, to_bitmap(*image));
  }
  wxDialog dialog(&studio.window, wxID_ANY, to_wx(tr("Differences")));
  auto* bar = new Canvas(&dialog, "compared", [&](Painter& painter) {
    painter.text(
        painter.visible.Deflate(12, 0),
        fmt::format("From {} to this project: {}", name, counted(lines.size(), "difference")),
        {painter.colours.text, Face::strong});
  });
  auto* list = new Canvas(&dialog, "differences", [&](Painter& painter) {
    Form form(painter);
    for (std::size_t index = 0; index < lines.size(); ++index) {
      const std::string& owner = lines[index].owner;
      if (index == 0 || owner != lines[index - 1].owner)
        form.heading(owner.empty() ? "The project" : verbatim(owner));
      draw_difference(form, lines[index], index + 1);
    }
    for (const auto& [map, picture] : pictures) {
      form.heading(content.find(map)->name + ": orange is raised, blue lowered, yellow repainted");
      painter.picture(form.row(280), picture);
    }
  });
  fill_dialog(dialog, bar, list, 60 + static_cast<int>(lines.size() * 26 + pictures.size() * 310),
              {})
      .SetFocus();
  dialog.ShowModal();
}

}  // namespace sandtable::studio
