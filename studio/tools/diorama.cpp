#include "studio/tools/diorama.hpp"

#include <algorithm>
#include <utility>

#include "project/edits/maps.hpp"
#include "project/edits/objects.hpp"
#include "project/terrain/field.hpp"
#include "studio/tools/actions.hpp"
#include "studio/tools/fixtures.hpp"

namespace sandtable::studio {
namespace {

using runtime::Figure;

RecordId id_of(const Figure& figure) { return static_cast<RecordId>(figure.id); }

Figure figure_for(const sim::UnitSetup& unit) {
  return {
      .id = unit.id, .type = unit.type, .team = unit.team, .at = unit.at, .heading = unit.facing};
}

bool touches_any(const formats::Change& change, std::initializer_list<Kind> kinds) {
  return std::ranges::any_of(kinds, [&](Kind kind) { return change.touches(kind); });
}

template <class T>
void append(std::vector<T>& to, const std::vector<T>& more) {
  to.insert(to.end(), more.begin(), more.end());
}

}  // namespace

Diorama::Diorama(Session& session, runtime::View& view)
    : session_(session),
      view_(view),
      subscription_(session.changed.listen([this](const News& news) { on_news(news); })) {
  on_news({.opened = true});
}

void Diorama::on_news(const News& news) {
  if (news.of_content() || news.flags) show(session_.content(), news.opened || news.flags);
  const auto* node = formats::as<formats::GraphNode>(session_.only_selected());
  if (news.selection || (node && news.of_records())) mark_selection();
  if (news.of_records() || news.selection || news.flags) draw_fixtures();
}

void Diorama::show(const Content& content, bool afresh) {
  const Content before = std::exchange(shown_, content);
  const formats::Map* map = session_.map();
  const RecordId map_id = map ? map->id : RecordId::none;
  const bool reshaped = map && terrain_ &&
                        (map->cells != sim::Cell{terrain_->width, terrain_->depth} ||
                         map->cell_m != terrain_->cell_size);
  const bool other_ground = map_id != map_ || reshaped;
  map_ = map_id;
  afresh = afresh || other_ground;
  const formats::Change change = other_ground ? formats::Change{} : difference(before, content);
  if (afresh || !change.empty()) ++revision_;
  if (other_ground) load_terrain();
  if (touches_any(change, {Kind::map, Kind::surface})) played_.reset();
  for (const formats::TerrainChange& area : change.terrain) {
    if (area.map != map_) continue;
    content.tiles(map_)->read(area.cells, *terrain_);
    if (played_) formats::refresh_terrain(content, *map, area.cells, *played_);
    view_.ground_changed(area.cells);
  }

  const bool rules = afresh || touches_any(change, {Kind::model, Kind::mission}) ||
                     std::ranges::any_of(change.records, [](const formats::RecordChange& record) {
                       return formats::describe(record.record().kind).rule;
                     });
  if (rules || touches_any(change, {Kind::map, Kind::scenery})) link_stage();
  if (rules || change.touches(Kind::start)) {
    place_all_units();
  } else if (change.touches(Kind::placement)) {
    place_units(change);
  }
}

void Diorama::load_terrain() {
  touched_.clear();
  played_.reset();
  const formats::Map* map = session_.map();
  terrain_ =
      map ? std::make_shared<sim::Terrain>(project::authored_terrain(shown_, *map)) : nullptr;
  view_.scene().terrain = terrain_;
  if (terrain_) view_.show_whole_map();
}

void Diorama::link_stage() {
  rules_ = formats::link_rules(shown_);
  auto stage = std::make_shared<formats::Stage>(rules_.looks);
  const auto scenario = std::make_shared<sim::Scenario>(rules_.rules);
  stage->scenario = scenario;
  stage->teams.clear();
  if (const auto* mission = session_.mission()) {
    stage->teams = formats::team_looks(shown_, *mission);
    scenario->teams.clear();
    for (const formats::Team& team : mission->teams)
      scenario->teams.push_back(
          {.faction = rules_.index<sim::FactionIndex>(Kind::faction, team.faction)});
  }
  // A placement may name a team that its mission lacks, and must still be seen to be fixed.
  while (stage->teams.size() < sim::limits::teams) {
    stage->teams.push_back({.colour = formats::usual_team_colour(stage->teams.size())});
  }
  if (const auto* map = shown_.find<formats::Map>(map_)) stage->water_level = map->water_level;
  for (const auto* scenery : shown_.all<formats::Scenery>(map_)) {
    if (session_.under_flag(Flag::hidden, *scenery)) continue;
    if (const auto prop = formats::link_prop(rules_, *scenery)) stage->props.push_back(*prop);
  }
  view_.scene().stage = std::move(stage);
}

std::optional<Figure> Diorama::figure_of(const Record* record) {
  const auto* placement = formats::as<formats::Placement>(record);
  if (!placement || placement->owner != session_.opened()) return std::nullopt;
  const auto unit = formats::link_unit(rules_, *placement);
  if (!unit || session_.under_flag(Flag::hidden, *placement)) return std::nullopt;
  if (!placement->name.empty()) unit_names_[placement->id] = {placement->at, placement->name};
  Figure figure = figure_for(*unit);
  figure.selected = session_.in_selection(*placement);
  return figure;
}

void Diorama::place_all_units() {
  std::vector<Figure>& figures = view_.scene().figures;
  figures.clear();
  unit_names_.clear();
  if (const formats::Mission* mission = session_.mission(); mission && terrain_) {
    for (const Record* record : shown_.all(Kind::placement, mission->id)) {
      if (const auto figure = figure_of(record)) figures.push_back(*figure);
    }
    for (const sim::UnitSetup& unit : formats::generated_force(shown_, rules_, *mission)) {
      figures.push_back(figure_for(unit));
      figures.back().presence = runtime::Presence::ghost;
    }
  }
  std::ranges::sort(figures, {}, id_of);
  unit_count_ = figures.size();
}

void Diorama::place_units(const formats::Change& change) {
  std::vector<Figure>& figures = view_.scene().figures;
  figures.resize(unit_count_);
  std::vector<Figure> added;
  RecordIds gone;
  for (const formats::RecordChange& record : change.records) {
    const RecordId id = record.record().id;
    unit_names_.erase(id);
    const auto figure = figure_of(record.after.get());
    const auto known = std::ranges::lower_bound(figures, id, {}, id_of);
    if (known == figures.end() || id_of(*known) != id) {
      if (figure) added.push_back(*figure);
    } else if (figure) {
      *known = *figure;
    } else {
      gone.push_back(id);
    }
  }
  if (!gone.empty()) {
    std::erase_if(
        figures, [&](const Figure& unit) { return std::ranges::binary_search(gone, id_of(unit)); });
  }
  append(figures, added);
  std::ranges::inplace_merge(figures, figures.end() - std::ssize(added), {}, id_of);
  unit_count_ = figures.size();
}

void Diorama::mark_selection() {
  const RecordIds units = lit_records(session_);
  for (Figure& figure : view_.scene().figures) {
    figure.selected = std::ranges::binary_search(units, id_of(figure));
  }
}

void Diorama::draw_fixtures() {
  plain_and_drawn_ = false;
  fixtures_ = terrain_ ? fixture_marks(session_, *this) : runtime::Marks{};
  for (const auto& [id, label] : unit_names_) fixtures_.labels.push_back(label);
}

void Diorama::touch(const project::Touched& cells) {
  for (const sim::CellRect area : cells) {
    project::field::touch(touched_, area);
    view_.ground_changed(area);
  }
}

void Diorama::preview(const Edit& edit) {
  Content content = session_.content();
  preview(edit.change(content) ? content : session_.content());
}

void Diorama::preview(const Content& content) {
  show(content);
  draw_fixtures();
}

void Diorama::revert() {
  preview(session_.content());
  for (const sim::CellRect area : std::exchange(touched_, {})) {
    shown_.tiles(map_)->read(area, *terrain_);
    view_.ground_changed(area);
  }
}

void Diorama::commit_terrain(std::string label) {
  Content after = session_.content();
  if (session_.check(project::write_terrain(after, map_, *terrain_, touched_)) &&
      session_.apply(project::prepared_edit(std::move(label), session_.content(), after))) {
    touched_.clear();
  }
  revert();
}

const sim::Terrain& Diorama::played_terrain() {
  if (!played_) played_ = formats::effective_terrain(shown_, *session_.map());
  return *played_;
}

std::pair<sim::Length, sim::Length> Diorama::height_span() const {
  const std::vector<sim::Length>& heights = terrain_->heights;
  std::pair span(heights.front(), heights.front());
  for (std::size_t index = 0; index < heights.size(); index += heights.size() / 9973 + 1) {
    span = {std::min(span.first, heights[index]), std::max(span.second, heights[index])};
  }
  return span;
}

std::span<const Figure> Diorama::units() const {
  return std::span(view_.scene().figures).first(unit_count_);
}

formats::Colour Diorama::team_colour(std::size_t team) const {
  const auto& teams = view_.scene().stage->teams;
  return teams[team % teams.size()].colour;
}

void Diorama::decorate(Decor decor) {
  const bool plain = decor.figures.empty() && decor.props.empty() && decor.marks.lines.empty() &&
                     decor.marks.circles.empty() && decor.marks.labels.empty() && !decor.marks.box;
  if (std::exchange(plain_and_drawn_, plain) && plain) return;
  runtime::Scene& scene = view_.scene();
  scene.figures.resize(unit_count_);
  append(scene.figures, decor.figures);
  scene.loose_props = std::move(decor.props);
  scene.marks = fixtures_;
  append(scene.marks.lines, decor.marks.lines);
  append(scene.marks.circles, decor.marks.circles);
  append(scene.marks.labels, decor.marks.labels);
  scene.marks.box = decor.marks.box;
  view_.redraw();
}

}  // namespace sandtable::studio
