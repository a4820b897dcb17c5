#include "studio/panels/dialogs/preview_dialog.hpp"

#include "studio/panels/kit/dialogs.hpp"
#include "studio/panels/kit/icons.hpp"
#include "studio/tools/map_picture.hpp"
#include "studio/tools/new_maps.hpp"
#include "studio/tools/speech.hpp"

namespace sandtable::studio {
namespace {

constexpr int margin = 14;

sim::CellRect dragged_crop(sim::CellRect crop, sim::Cell from, sim::Cell to, sim::CellRect all) {
  if (crop != all && crop.contains(from) && crop == crop.clipped(all)) {
    const int east = std::clamp(to.x - from.x, -crop.x0, all.x1 - crop.x1);
    const int south = std::clamp(to.z - from.z, -crop.z0, all.z1 - crop.z1);
    return {crop.x0 + east, crop.z0 + south, crop.x1 + east, crop.z1 + south};
  }
  const sim::CellRect box = sim::CellRect{std::min(from.x, to.x), std::min(from.z, to.z),
                                          std::max(from.x, to.x), std::max(from.z, to.z)}
                                .clipped(all);
  return box.width() < 2 || box.depth() < 2 ? crop : box;
}

}  // namespace

bool show(Studio& studio, const PreviewDialog& dialog) {
  wxDialog window(&studio.window, wxID_ANY, to_wx(translated(dialog.title)));
  Worker worker(studio.deliver);
  Result<Preview> preview = Preview{};
  wxBitmap picture;

  auto* pictures = new Canvas(&window, "preview", [&](Painter& painter) {
    wxRect area(margin, margin, preview_side, preview_side);
    if (dialog.original) {
      painter.fill(area, painter.colours.well, 4);
      dialog.original(painter, area);
      area.x += preview_side + margin;
    }
    painter.fill(area, painter.colours.well, 4);
    painter.picture(area, picture);
    const std::string caption = !preview ? preview.error().message : preview->caption;
    painter.paragraph({area.x, area.GetBottom() + 8}, area.width, translated(caption),
                      {preview ? painter.colours.muted : painter.colours.error, Face::small});
    painter.add({"caption", area, worker.busy() ? "" : caption});
    if (!worker.busy()) return;
    const wxRect badge(area.x + 8, area.y + 8, 86, 24);
    painter.fill(badge, painter.colours.chrome, 12);
    painter.text(badge, tr("Working…"),
                 {painter.colours.text, Face::small, wxALIGN_CENTRE_HORIZONTAL});
  });
  pictures->SetMinSize({(preview_side + margin) * (dialog.original ? 2 : 1), preview_side + 74});
  auto* options = new Canvas(&window, "options", [&](Painter& painter) {
    Form form(painter, {margin + 4, margin, painter.visible.width - margin * 2 - 4, 0});
    dialog.options(form);
  });
  options->SetMinSize({350, dialog.height});
  auto* body = new wxBoxSizer(wxHORIZONTAL);
  body->Add(pictures, wxSizerFlags().Expand());
  body->Add(options, wxSizerFlags().Expand());
  wxButton& confirm = finish_dialog(window, body, dialog.action);

  const auto update = [&] {
    worker.run([&, job = dialog.preview()]() -> Task {
      return [&, made = job()] {
        preview = made;
        picture = made ? to_bitmap(made->picture) : wxBitmap();
        confirm.Enable(made.has_value());
        pictures->Refresh();
      };
    });
    pictures->Refresh();
    options->Refresh();
  };
  pictures->after_input = options->after_input = update;
  update();
  const bool confirmed = window.ShowModal() == wxID_OK;
  options->finish_editing();
  return confirmed;
}

Preview preview_of(const Content& content, RecordId map, RecordId mission) {
  const formats::Map& shown = *content.find<formats::Map>(map);
  const sim::Point extent = project::grid_of(shown).extent();
  Preview preview{map_picture(content, shown, preview_side),
                  fmt::format("{} × {} cells, {} × {}", shown.cells.x, shown.cells.z,
                              distance_text(extent.x.raw), distance_text(extent.z.raw))};
  dot_objects(preview.picture, content, shown, mission);
  return preview;
}

void CropBox::draw(Painter& painter, const wxRect& area, const wxBitmap& picture, sim::Cell grid,
                   sim::CellRect& crop) {
  const wxRect place = painter.picture(area, picture);
  const sim::CellRect all{0, 0, grid.x, grid.z};
  const auto cell_at = [=](wxPoint at) {
    return sim::Cell{(at.x - place.x) * grid.x / std::max(place.width, 1),
                     (at.y - place.y) * grid.z / std::max(place.height, 1)};
  };
  painter.add({.name = "crop", .area = place, .drag = [=, this, &crop](const Click& click) {
                 if (!at_press_) at_press_ = crop;
                 crop = dragged_crop(*at_press_, cell_at(click.from), cell_at(click.at), all);
                 if (click.last) at_press_.reset();
               }});
  painter.paragraph({area.x, area.GetBottom() + 8}, area.width,
                    "Drag a box to crop, and drag inside the box to move it.",
                    {painter.colours.muted, Face::small});
  const sim::CellRect kept = crop.clipped(all);
  if (kept.empty()) return;
  const auto pixel = [&](int x, int z) {
    return wxPoint(place.x + x * place.width / grid.x, place.y + z * place.height / grid.z);
  };
  const wxPoint first = pixel(kept.x0, kept.z0), last = pixel(kept.x1, kept.z1);
  const wxRect box(first, wxSize(last.x - first.x, last.y - first.y));
  wxRect rest = place;
  for (const wxRect& strip :
       {take_top(rest, box.y - place.y), take_left(rest, box.x - place.x),
        take_right(rest, place.GetRight() - box.GetRight()),
        wxRect(box.x, last.y, box.width, place.GetBottom() - box.GetBottom())}) {
    painter.fill(strip, {0, 0, 0, 130});
  }
  painter.outline(box, painter.colours.accent, 0, 2);
}

void NewMap::options(Form& form) {
  form.text("Name", name);
  form.flag("Add a mission on it", with_mission);
}

Result<RecordId> NewMap::finish(Content& content, const Result<RecordId>& map) const {
  return map && with_mission ? add_mission_on(content, *map) : map;
}

}  // namespace sandtable::studio
