#include "studio/panels/dialogs/map_dialogs.hpp"
#include "studio/panels/dialogs/preview_dialog.hpp"
#include "studio/panels/project_files.hpp"
#include "studio/panels/tool_options.hpp"
#include "studio/tools/ground_cover.hpp"
#include "studio/tools/map_picture.hpp"

namespace sandtable::studio {
namespace {

std::string summary_of(const CoverRule& rule) {
  const GroundLimits& limits = rule.limits;
  std::string text = rule.cover.raw < 100 ? fmt::format("{}% of ", rule.cover.raw) : "";
  if (limits.by_slope) text += fmt::format("slopes from {}% ", limits.min_slope.raw);
  if (limits.by_height) {
    text += fmt::format("{} to {}", distance_text(limits.min_height.raw),
                        distance_text(limits.max_height.raw));
  }
  return limits.by_slope || limits.by_height ? text : text + "all the ground";
}

void draw_rules(Form& form, const Content& content, Cover& cover, std::size_t& present) {
  Painter& painter = form.painter;
  std::vector<CoverRule>& rules = cover.rules;
  for (std::size_t index = 0; index < rules.size(); ++index) {
    wxRect area = form.row(row_height - 2).Inflate(4, 2);
    const auto& surface = *content.find<formats::Surface>(rules[index].surface);
    draw_row(painter,
             {fmt::format("rule {}", index),
              area,
              surface.name,
              {},
              true,
              [&present, index](const Click&) { present = index; }},
             index == present);
    painter.fill(take_left(area, 34).Deflate(9, 6), to_wx(surface.colour), 2);
    painter.text(take_left(area, 90), surface.name, {painter.colours.text});
    painter.text(area, summary_of(rules[index]), {painter.colours.muted, Face::small});
  }
  const auto add = [&] {
    rules.push_back({content.listed(Kind::surface).front()->id, {}, {30}});
    present = rules.size() - 1;
  };
  const auto remove = [&] {
    rules.erase(rules.begin() + static_cast<std::ptrdiff_t>(present));
    if (present > 0) --present;
  };
  const auto lower = [&] {
    std::swap(rules[present], rules[present + 1]);
    ++present;
  };
  form.buttons({{"Add", "Add", "add", {}, add, content.count(Kind::surface) > 0},
                {"Later", "Later", "down", "A later rule paints over earlier ones", lower,
                 present + 1 < rules.size()},
                {"Remove", "Remove", "delete", {}, remove, !rules.empty()}});
}

}  // namespace

void show_cover_dialog(Studio& studio) {
  const Content content = studio.session.content();
  const formats::Map map = *studio.session.map();
  const sim::Terrain sample = thinned(content, map, preview_side);
  const auto span = std::ranges::minmax(sample.heights);
  Cover cover = natural_cover(content, *studio.workbench.diorama().terrain(), map.water_level);
  std::size_t present = 0;
  const auto options = [&](Form& form) {
    draw_rules(form, content, cover, present);
    if (!cover.rules.empty()) {
      CoverRule& rule = cover.rules[present];
      form.record("Surface", content, Kind::surface, rule.surface);
      form.percent("Cover", rule.cover, 1);
      limit_options(form, rule.limits, span.min, span.max);
    }
    form.heading("All rules");
    form.number("Seed", cover.seed, {1, 100, {}, 0, false, 0, 1e9});
    form.flag("Keep roads and rivers", cover.keep_ways);
  };
  const auto preview = [&]() -> PreviewJob {
    return [content, map, cover, terrain = sample]() mutable {
      paint_cover(content, cover, terrain, map.symmetry);
      return Preview{map_picture(terrain, surface_colours(content), map.water_level, preview_side),
                     "Each rule paints over those above it."};
    };
  };
  if (!show(studio, {"Paint by rules", "Paint", options, preview, {}, 520})) return;
  apply_slowly(studio, "Paint by rules", [cover, id = map.id](Content& changed) {
    return paint_cover(changed, cover, id).map([] { return RecordId::none; });
  });
}

}  // namespace sandtable::studio
