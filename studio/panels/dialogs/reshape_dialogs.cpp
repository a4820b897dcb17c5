#include "formats/records/value_text.hpp"
#include "project/edits/maps.hpp"
#include "studio/panels/dialogs/map_dialogs.hpp"
#include "studio/panels/dialogs/preview_dialog.hpp"
#include "studio/panels/kit/dialogs.hpp"
#include "studio/panels/kit/icons.hpp"
#include "studio/panels/project_files.hpp"
#include "studio/tools/actions.hpp"
#include "studio/tools/speech.hpp"

// Resizing a map, and making it symmetric.
namespace sandtable::studio {
namespace {

using Reshape = std::function<Result<>(Content&)>;

PreviewJob previewing(const Session& session, Reshape reshape, std::string remark = {}) {
  return [content = session.content(), map = session.map()->id, opened = session.opened(),
          reshape = std::move(reshape), remark = std::move(remark)]() mutable {
    return reshape(content).map([&] {
      Preview preview = preview_of(content, map, opened);
      preview.caption += remark;
      return preview;
    });
  };
}

void apply_reshape(Studio& studio, const std::string& label, Reshape reshape) {
  apply_slowly(studio, label, [reshape = std::move(reshape)](Content& content) {
    return reshape(content).map([] { return RecordId::none; });
  });
}

void anchor_options(Form& form, project::Anchor present,
                    const std::function<void(project::Anchor)>& choose) {
  static constexpr std::array names{"North-west", "North",      "North-east", "West",      "Centre",
                                    "East",       "South-west", "South",      "South-east"};
  std::vector<Button> row;
  for (std::size_t index = 0; index < names.size(); ++index) {
    const auto anchor = static_cast<project::Anchor>(index);
    row.push_back({names.at(index),
                   names.at(index),
                   {},
                   {},
                   [=] { choose(anchor); },
                   true,
                   anchor == present});
    if (row.size() == 3) form.buttons(std::exchange(row, {}));
  }
}

void symmetry_options(Form& form, formats::Symmetry& symmetry, bool& copy, int& kept) {
  std::vector<Tile> tiles;
  for (std::size_t index = 0; index < symmetry_titles.size(); ++index) {
    const auto value = static_cast<formats::Symmetry>(index);
    const std::string title(symmetry_titles.at(index));
    const auto choose = [&symmetry, &kept, value] {
      symmetry = value;
      kept = 0;
    };
    tiles.push_back({{title,
                      translated(title),
                      std::string(symmetry_icons.at(index)),
                      {},
                      choose,
                      true,
                      value == symmetry}});
  }
  form.tiles(tiles, {96, 56});
  if (symmetry == formats::Symmetry::none)
    return form.note("Each edit acts only where it is made.");
  form.note("Every stroke and object is repeated in the other parts, with its owner swapped.");
  form.flag("Make the map symmetric now", copy);
}

// What each part of a map is called, found by where its middle lies.
std::vector<std::string> part_names(const formats::Map& map, formats::Symmetry symmetry) {
  const sim::Point extent = project::grid_of(map).extent();
  const project::Images images(symmetry, extent);
  std::vector<std::string> names(images.count());
  using Compass = std::initializer_list<std::tuple<const char*, int, int>>;
  const Compass halves{{"North", 2, 1}, {"South", 2, 3}, {"West", 1, 2}, {"East", 3, 2}};
  const Compass quarters{
      {"North-west", 1, 1}, {"North-east", 3, 1}, {"South-east", 3, 3}, {"South-west", 1, 3}};
  for (const auto& [name, x, z] : images.count() == 4 ? quarters : halves) {
    const sim::Point at{extent.x / 4 * x, extent.z / 4 * z};
    const int part = images.part_of(at);
    if (images.depth_in_part(at, part) > map.cell_m || names[part].empty()) names[part] = name;
  }
  return names;
}

}  // namespace

void show_resize_dialog(Studio& studio) {
  const Session& session = studio.session;
  const formats::Map map = *session.map();
  const wxBitmap picture =
      to_bitmap(preview_of(session.content(), map.id, session.opened()).picture);
  sim::CellRect bounds{0, 0, map.cells.x, map.cells.z};
  project::Anchor anchor = project::Anchor::centre;
  CropBox crop_box;
  const auto reshape = [&]() -> Reshape {
    return [id = map.id, bounds](Content& content) {
      return project::resize_map(content, id, bounds);
    };
  };
  const auto cut = [&] { return project::cut_by_resize(session.content(), map.id, bounds); };
  const auto options = [&](Form& form) {
    const Range cells{16, 1024, {}, 0, true, 1, sim::limits::map_cells};
    form.number("Cells east", bounds.width(), cells, [&](double value, bool) {
      bounds = project::anchored_bounds(map, {static_cast<int>(value), bounds.depth()}, anchor);
    });
    form.number("Cells south", bounds.depth(), cells, [&](double value, bool) {
      bounds = project::anchored_bounds(map, {bounds.width(), static_cast<int>(value)}, anchor);
    });
    form.heading("The part that stays put");
    anchor_options(form, anchor, [&](project::Anchor chosen) {
      anchor = chosen;
      bounds = project::anchored_bounds(map, {bounds.width(), bounds.depth()}, anchor);
    });
    form.note("New ground continues the edge. Everything placed keeps its ground.");
  };
  const auto preview = [&] {
    return previewing(session, reshape(), "\n" + counted(cut().size(), "object") + " would be cut");
  };
  const auto original = [&](Painter& painter, const wxRect& area) {
    crop_box.draw(painter, area, picture, map.cells, bounds);
  };
  if (!show(studio, {"Resize or crop " + map.name, "Resize", options, preview, original})) return;
  std::vector<std::string> lost;
  for (const RecordId id : cut())
    lost.push_back(full_title(session.content(), *session.content().find(id)));
  if (lost.empty() ||
      ask(studio.window, "Cut " + counted(lost.size(), "object") + "?", first_lines(lost), "Cut")) {
    apply_reshape(studio, "Resize " + map.name, reshape());
  }
}

void show_symmetry_dialog(Studio& studio) {
  const formats::Map map = *studio.session.map();
  formats::Symmetry symmetry =
      map.symmetry == formats::Symmetry::none ? formats::Symmetry::mirror_x : map.symmetry;
  bool copy = true;
  int kept = 0;
  const auto reshape = [&]() -> Reshape {
    formats::Map changed = map;
    changed.symmetry = symmetry;
    if (!copy || symmetry == formats::Symmetry::none) return updating({}, changed).change;
    return [changed, kept](Content& content) {
      return project::make_map_symmetric(content, changed.id, changed.symmetry, kept);
    };
  };
  const auto options = [&](Form& form) {
    symmetry_options(form, symmetry, copy, kept);
    if (!copy || symmetry == formats::Symmetry::none) return;
    std::vector<Button> parts;
    for (const std::string& name : part_names(map, symmetry)) {
      const int part = static_cast<int>(parts.size());
      parts.push_back({name, name, {}, {}, [&kept, part] { kept = part; }, true, part == kept});
    }
    form.heading("The part to keep");
    for (auto pair = parts.begin(); pair != parts.end(); pair += 2) form.buttons({pair, pair + 2});
    form.note("Its ground and objects replace those of the rest, in every mission on this map.");
  };
  if (show(studio, {"Symmetry of " + map.name, "Apply", options,
                    [&] { return previewing(studio.session, reshape()); }})) {
    apply_reshape(studio, "Set the symmetry", reshape());
  }
}

}  // namespace sandtable::studio
