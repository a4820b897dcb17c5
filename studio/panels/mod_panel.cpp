#include <fmt/format.h>

#include "formats/mods/inheritance.hpp"
#include "formats/records/value_text.hpp"
#include "project/edits/mods.hpp"
#include "studio/panels/kit/controls.hpp"
#include "studio/panels/kit/icons.hpp"
#include "studio/panels/panels.hpp"
#include "studio/tools/speech.hpp"

namespace sandtable::studio {
namespace {

using formats::Alteration;

std::string summary_of(const Alteration& change) {
  if (change.record->kind == Kind::mod && change.way == Alteration::Way::added)
    return tr("Manifest");
  if (change.way != Alteration::Way::overridden)
    return change.way == Alteration::Way::added ? tr("Added") : tr("Hidden");
  std::vector<std::string> parts;
  for (const std::string& part : change.parts) {
    const std::string label =
        part.starts_with(formats::tile_part) ? tr("Terrain") : translated(formats::label_of(part));
    if (parts.empty() || parts.back() != label) parts.push_back(label);
  }
  return fmt::format("{}", fmt::join(parts, ", "));
}

// All in which a mod differs from its base.
class ModPanel final : public Canvas {
 public:
  ModPanel(wxWindow* parent, Studio& studio)
      : Canvas(parent, "mod", [this](Painter& painter) { draw(painter); }),
        studio_(studio),
        subscription_(studio.session.changed.listen([this](const News& news) {
          if (news.of_content() || news.opened) changes_.reset();
          Refresh();
        })) {}

 private:
  void draw(Painter& painter) {
    if (!changes_) {
      shown_ = studio_.session.content();
      changes_ = alterations(shown_);
      std::ranges::stable_partition(
          *changes_, [](const Alteration& change) { return change.record->kind == Kind::mod; });
    }
    if (changes_->empty())
      return draw_nothing(painter, "This project is a whole game. File > New mod starts a mod.");
    draw_rows(painter, changes_->size(), [&](std::size_t index, wxRect area) {
      draw_change(painter, (*changes_)[index], area);
    });
  }

  void draw_change(Painter& painter, const Alteration& change, wxRect area) {
    Session& session = studio_.session;
    const Palette& colours = painter.colours;
    const bool hidden = change.way == Alteration::Way::hidden;
    const Content& holder = hidden ? *shown_.base() : shown_;
    const RecordId id = change.record->id;
    const std::string title = formats::short_title(holder, *change.record);
    const std::string summary = summary_of(change);
    draw_row(painter,
             {title, area, summary, formats::full_title(holder, *change.record), !hidden,
              [this, id](const Click&) {
                studio_.session.open(id);
                studio_.session.select({id});
                studio_.show_panel("inspector");
              }},
             session.selected(id));
    area.Deflate(8, 0);
    if (change.way != Alteration::Way::added) {
      const Edit edit{"Revert " + title,
                      [id](Content& content) { return project::revert(content, id); }};
      draw_button(painter, take_right(area, 24),
                  {title + " revert",
                   {},
                   "undo",
                   "Make it as the base has it",
                   [&session, edit] { session.apply(edit); }},
                  Relief::flat);
    }
    painter.icon(take_left(area, 20), icon_of(change.record->kind), colours.muted, 15);
    take_left(area, 4);
    painter.text(take_left(area, std::min(painter.width_of(title) + 8, area.width * 2 / 3)), title,
                 {hidden ? colours.faint : colours.text});
    painter.text(area, summary, {colours.muted, Face::small, wxALIGN_RIGHT});
  }

  Studio& studio_;
  Content shown_;  // what `changes_` points into
  std::optional<std::vector<Alteration>> changes_;
  Subscription subscription_;
};

}  // namespace

wxWindow* make_mod_panel(wxWindow* parent, Studio& studio) { return new ModPanel(parent, studio); }

}  // namespace sandtable::studio
