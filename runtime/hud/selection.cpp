#include "runtime/hud/selection.hpp"

#include <algorithm>
#include <numeric>

#include "runtime/render/ground.hpp"

namespace sandtable::runtime {

void Selection::refresh() {
  Ids present;
  figures_.clear();
  for (std::size_t index = 0; index < scene_.figures.size(); ++index) {
    Figure& figure = scene_.figures[index];
    figure.selected = std::ranges::binary_search(ids_, figure.id);
    if (!figure.selected) continue;
    figures_.push_back(index);
    present.push_back(figure.id);
  }
  if (present.size() == ids_.size()) return;
  std::ranges::sort(present);
  ids_ = std::move(present);
}

bool Selection::is_own() const {
  return !figures_.empty() && scene_.figures[figures_[0]].team == team_;
}

sim::Point Selection::centre() const {
  Spot sum(0);
  for (const std::size_t index : figures_) sum += as_spot(scene_.figures[index].at);
  return as_point(sum / static_cast<double>(figures_.size()));
}

template <class Wanted>
Selection::Ids Selection::own(const std::vector<std::size_t>& figures, Wanted wanted) const {
  Ids ids;
  for (const std::size_t index : figures) {
    const Figure& figure = scene_.figures[index];
    if (figure.team == team_ && figure.presence == Presence::solid && wanted(figure))
      ids.push_back(figure.id);
  }
  return ids;
}

bool Selection::is_mobile(const Figure& figure) const {
  const sim::UnitRules& rules = scene_.stage->scenario->types[figure.type];
  return !rules.structure && rules.speed.raw > 0;
}

void Selection::take(Ids ids, bool adding) {
  if (adding && is_own()) ids.insert(ids.end(), ids_.begin(), ids_.end());
  std::ranges::sort(ids);
  ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
  ids_ = std::move(ids);
  refresh();
}

void Selection::click(const Viewpoint& view, Pixel pixel, bool adding) {
  const std::optional<std::size_t> picked = pick_figure(scene_, view, pixel);
  if (!picked) return take({}, adding);
  const Figure& figure = scene_.figures[*picked];
  if (adding && figure.selected) {
    std::erase(ids_, figure.id);
    refresh();
  } else if (figure.team == team_ || !adding) {
    take({figure.id}, adding);
  }
}

void Selection::box(const Viewpoint& view, Pixel corner, Pixel opposite, bool adding) {
  const std::vector<std::size_t> inside = figures_in_box(scene_, view, corner, opposite);
  // A box round a base means the troops in it.
  Ids ids = own(inside, [this](const Figure& figure) { return is_mobile(figure); });
  if (ids.empty()) ids = own(inside, [](const Figure&) { return true; });
  take(std::move(ids), adding);
}

void Selection::click_type(const Viewpoint& view, Pixel pixel, bool adding) {
  const std::optional<std::size_t> picked = pick_figure(scene_, view, pixel);
  if (!picked || scene_.figures[*picked].team != team_) return click(view, pixel, adding);
  const sim::TypeIndex type = scene_.figures[*picked].type;
  take(own(figures_in_box(scene_, view, {}, {view.width, view.height}),
           [type](const Figure& figure) { return figure.type == type; }),
       adding);
}

void Selection::select_army() {
  std::vector<std::size_t> all(scene_.figures.size());
  std::iota(all.begin(), all.end(), 0);
  // Gatherers are left at their work, and commanders out of harm's way.
  const auto& types = scene_.stage->scenario->types;
  take(own(all,
           [&](const Figure& figure) {
             return is_mobile(figure) && types[figure.type].harvest.raw == 0 &&
                    !types[figure.type].commander;
           }),
       false);
}

void Selection::filter(sim::TypeIndex type, bool keep) {
  take(own(figures_, [&](const Figure& figure) { return (figure.type == type) == keep; }), false);
}

void Selection::store_group(std::size_t number) { groups_[number] = is_own() ? ids_ : Ids(); }

void Selection::recall_group(std::size_t number, bool adding) {
  if (!groups_[number].empty()) take(groups_[number], adding);
}

}  // namespace sandtable::runtime
