#include <algorithm>
#include <cmath>

#include "runtime/hud/bills.hpp"
#include "runtime/hud/camera_rig.hpp"
#include "runtime/hud/icons.hpp"
#include "runtime/hud/panels.hpp"

// The panels of a game's economy and its people.
namespace sandtable::runtime {
namespace {

constexpr float row_pitch = 30, tab_pitch = 28;
constexpr std::size_t tabs_a_row = 3;

struct Gauge {
  std::string title, value, change;
  bool alarm = false;
  std::function<std::string()> bill;
};

std::vector<Gauge> gauges_of(const Scene& scene, sim::TeamIndex team) {
  const sim::TeamStatus& status = scene.frame->economy.status;
  std::vector<Gauge> gauges;
  for (std::size_t index = 0; index < scene.stage->resources.size(); ++index) {
    const double income = static_cast<double>(status.income[index].raw) / sim::one_unit.raw;
    gauges.push_back({scene.stage->resources[index].title, amount_text(status.stock[index]),
                      income == 0             ? ""
                      : std::abs(income) < 10 ? fmt::format("{:+.1f}", income)
                                              : fmt::format("{:+.0f}", income),
                      false, [&scene, team, index] { return resource_bill(scene, team, index); }});
  }
  if (status.supply_cap >= 0)
    gauges.push_back({tr("Supply"), fmt::format("{}/{}", status.supply_used, status.supply_cap), "",
                      status.supply_used >= status.supply_cap,
                      [&scene, team] { return supply_bill(scene, team); }});
  if (status.power_made + status.power_drawn > 0)
    gauges.push_back({tr("Power"), fmt::format("{}/{}", status.power_drawn, status.power_made), "",
                      status.short_of_power, [&scene, team] { return power_bill(scene, team); }});
  if (std::ranges::any_of(scene.stage->scenario->technologies,
                          &sim::TechnologyRules::raises_tier_to))
    gauges.push_back({tr("Tier"), std::to_string(status.tier)});
  return gauges;
}

std::string warning_of(const sim::TeamStatus& status) {
  std::string warning;
  for (const auto& [holds, words] : {std::pair(status.short_of_power, tr("Short of power")),
                                     {status.wages_unpaid, tr("Upkeep unpaid")},
                                     {status.propaganda_unpaid, tr("Propaganda unpaid")}}) {
    if (holds) warning.append(warning.empty() ? "" : "  ·  ").append(words);
  }
  return warning;
}

// Text that would run past `right` is cut off there.
void add_clipped(const Plate& plate, ImVec2 top, float right, std::string_view words,
                 Lettering lettering) {
  plate.list().PushClipRect(top, {right, top.y + 22}, true);
  plate.text(top, words, lettering);
  plate.list().PopClipRect();
}

}  // namespace

float add_treasury(const Ui& ui, Game& game) {
  constexpr float clock_bottom = screen_margin + clock_height;
  const std::vector<Gauge> gauges =
      gauges_of(game.scene(), game.viewer().value_or(game.stage()->own_team()));
  if (gauges.empty()) return clock_bottom;
  const std::string warning = warning_of(game.scene().frame->economy.status);
  // Room is kept for a gauge to grow, so that the bar does not twitch.
  const auto width_of = [&](const Gauge& gauge) {
    return std::max({measure(ui, gauge.title, {Face::small}).x + 16,
                     std::ceil(measure(ui, gauge.value, {Face::bold}).x / 20) * 20 + 12,
                     &gauge < &gauges[0] + game.scene().stage->resources.size() ? 88.0F : 40.0F});
  };
  float width = 18;
  for (const Gauge& gauge : gauges) width += width_of(gauge);
  const float left = objectives_width(game.view()) + 2 * screen_margin,
              right = game.view().width - clock_width - 2 * screen_margin;
  const bool fits = width <= right - left;
  const Box box{
      std::round(fits ? (left + right - width) / 2 : game.view().width - screen_margin - width),
      fits ? screen_margin : clock_bottom + 8, width, warning.empty() ? 46.0F : 64.0F};
  const Plate plate(ui, "treasury", box, false);
  float x = box.x + 14;
  for (const Gauge& gauge : gauges) {
    plate.text({x, box.y + 5}, gauge.title, {Face::small, inks::quiet});
    plate.text({x, box.y + 21}, gauge.value, {Face::bold, gauge.alarm ? inks::bad : inks::text});
    plate.text({x + measure(ui, gauge.value, {Face::bold}).x + 4, box.y + 23}, gauge.change,
               {Face::small, gauge.change.starts_with('-') ? inks::bad : inks::good});
    if (gauge.bill && ImGui::IsMouseHoveringRect({x, box.y}, {x + width_of(gauge), box.high().y}))
      plate.show({gauge.title, "", gauge.bill()});
    x += width_of(gauge);
  }
  plate.text({box.x + 14, box.y + 42}, warning, {Face::small, inks::bad});
  return fits ? clock_bottom : box.y + 64;
}

void Hud::add_roster(Game& game, Box room) {
  constexpr float pitch = 21;
  const Scene& scene = game.scene();
  std::vector<sim::RosterEntry> roster = scene.frame->roster;
  const auto fitting = static_cast<std::size_t>(std::max((room.height - 14) / pitch, 0.0F));
  if (roster.empty() || fitting < 2) return;
  std::ranges::stable_sort(roster, std::greater(), &sim::RosterEntry::rank);
  const std::size_t each = roster.size() <= fitting ? fitting : fitting - 1;
  const std::size_t leaves = (roster.size() + each - 1) / each;
  roster_leaf_ %= leaves;
  const std::size_t first = roster_leaf_ * each;
  const Plate plate(ui_, "roster",
                    {room.x, room.y, room.width,
                     14 + pitch * static_cast<float>(std::min(roster.size(), fitting))});
  const auto row_at = [&](std::size_t place) {
    return Box{room.x + 8, room.y + 8 + pitch * static_cast<float>(place), room.width - 16,
               pitch - 2};
  };
  if (leaves > 1) {
    const Box row = row_at(each);
    if (plate.button("more", row, {}).clicked) ++roster_leaf_;
    plate.text({row.centre().x, row.y + 1}, tr("More ({} of {})", first / each + 1, leaves),
               {Face::small, inks::brass, Align::centre});
  }
  for (std::size_t index = first; index < std::min(roster.size(), first + each); ++index) {
    const sim::RosterEntry& entry = roster[index];
    const Box row = row_at(index - first);
    const auto figure = std::ranges::find(scene.figures, entry.id, &Figure::id);
    const bool lives = entry.killed_at.raw < 0 && figure != scene.figures.end();
    const Plate::Pressed button =
        plate.button(std::to_string(index).c_str(), row, {.obstacle = lives ? "" : tr("Killed")},
                     lives && figure->selected);
    add_clipped(plate, {row.x + 5, row.y + 1}, row.high().x - 40,
                unit_title(*scene.stage, entry.id, entry.type, entry.rank),
                {Face::small, lives ? button.ink : inks::quiet});
    if (lives) plate.bar({row.high().x - 36, row.y + 7, 31, 5}, figure->health);
    if (!lives)
      plate.text({row.high().x - 5, row.y + 1}, tr("Killed"),
                 {Face::small, inks::bad, Align::right});
    if (!button.clicked) continue;
    if (figure->selected) look_at(figure->at, scene, game.view());
    game.commander().selection().select(entry.id);
  }
}

void Hud::add_queue(Game& game, Box room) {
  const Scene& scene = game.scene();
  Selection& selection = game.commander().selection();
  if (selection.ids().size() != 1 || !selection.is_own()) return;
  const UnitView& maker = scene.frame->units[selection.figures()[0]];
  const std::vector<JobView> jobs = game.planner().jobs_of(maker);
  if (jobs.empty()) return;
  const float width =
      std::max(std::min(room.width, 380.0F), 16 + 45.5F * static_cast<float>(jobs.size()));
  const Box box{std::round(room.centre().x - width / 2), room.y,
                16 + 45.5F * static_cast<float>(jobs.size()), room.height};
  const Plate plate(ui_, "queue", box);
  for (std::size_t index = 0; index < jobs.size(); ++index) {
    const JobView& job = jobs[index];
    const bool study = job.kind == sim::JobKind::technology;
    const Box tile{box.x + 10 + 45.5F * static_cast<float>(index), box.y + 8, 42, 45};
    const Tip tip{study ? stage_->technologies[job.index].title : stage_->types[job.index].title,
                  "", tr("Click to cancel it and get its cost back.")};
    if (plate.button(std::to_string(index).c_str(), tile, tip).clicked)
      game.planner().cancel(maker, index);
    if (study) Icon{plate.list(), {tile.centre().x, tile.y + 20}, 11, inks::text}.research();
    if (!study) add_portrait(plate, {tile.x + 2, tile.y, 38, 38}, job.index, maker.team);
    plate.bar({tile.x + 3, tile.high().y - 6, tile.width - 6, 4},
              static_cast<float>(job.progress.raw) / sim::unchanged.raw, inks::text);
  }
}

void Hud::add_option(const Plate& plate, Box row, const Option& option) {
  const Plate::Pressed button =
      plate.button(fmt::format("{}", row.y).c_str(), row,
                   {option.title, "", option.help, option.obstacle}, option.lit);
  const bool on = option.obstacle.empty();
  if (option.portrait)
    add_portrait(plate, {row.x + 2, row.y, row.height, row.height}, option.portrait->first,
                 option.portrait->second);
  const float right = row.high().x - 6;
  plate.text({right, row.y + 6}, option.note,
             {Face::small,
              option.lit ? inks::dark
              : on       ? inks::brass
                         : inks::quiet,
              Align::right});
  add_clipped(plate, {row.x + (option.portrait ? 35.0F : 8.0F), row.y + 6},
              right - 4 - measure(ui_, option.note, {Face::small}).x, option.title,
              {Face::small, on ? button.ink : inks::quiet});
  if (button.clicked) option.run();
}

void Hud::add_works(Game& game, Box room) {
  const std::vector<Page> pages = pages_of(game);
  const std::vector<const UnitView*> makers = game.planner().makers();
  const sim::UnitId maker = makers.empty() ? sim::UnitId::none : makers[0]->id;
  const bool another = std::exchange(maker_, maker) != maker && maker != sim::UnitId::none;
  if (pages.empty()) return;
  const std::optional<Page> before = page_;
  if (page_ && std::ranges::count(pages, *page_) == 0) page_.reset();
  if (another && (!page_ || page_ > Page::research) && pages[0] <= Page::research) page_ = pages[0];
  if (game.is_arena() && !std::exchange(arena_opened_, true)) page_ = Page::drop;
  const std::vector<Option> options = page_ ? options_on(*page_, game) : std::vector<Option>();

  const std::size_t tab_rows = (pages.size() + tabs_a_row - 1) / tabs_a_row;
  const float head = 10 + tab_pitch * static_cast<float>(tab_rows);
  const auto fitting =
      static_cast<std::size_t>(std::max((room.height - head - 12) / row_pitch, 2.0F));
  const std::size_t each = options.size() <= fitting ? fitting : fitting - 1;
  leaves_ = std::max<std::size_t>((options.size() + each - 1) / each, 1);
  if (leaf_ >= leaves_ || page_ != before) leaf_ = 0;
  const float body =
      options.empty() ? 0 : 6 + row_pitch * static_cast<float>(std::min(options.size(), fitting));
  Plate plate(ui_, "works", {room.x, room.y, room.width, head + body + 6});
  plate.tips_beside = true;
  over_leaves_ = leaves_ > 1 && ImGui::IsWindowHovered();
  for (std::size_t index = 0; index < pages.size(); ++index) {
    const std::size_t row = index / tabs_a_row;
    const float pitch = (room.width - 16) / static_cast<float>(std::min(pages.size(), tabs_a_row));
    const Box tab{room.x + 10 + pitch * static_cast<float>(index % tabs_a_row),
                  room.y + 10 + tab_pitch * static_cast<float>(row), pitch - 4, tab_pitch - 3};
    if (!plate.text_button(title_of(pages[index]), tab, page_ == pages[index])) continue;
    // A maker's tabs go with the selection, so only the team's need a way to be closed.
    page_ = page_ == pages[index] && page_ > Page::research ? std::nullopt
                                                            : std::optional(pages[index]);
    leaf_ = 0;
  }
  Box row{room.x + 10, room.y + head + 6, room.width - 20, row_pitch - 2};
  for (std::size_t index = leaf_ * each; index < std::min(options.size(), (leaf_ + 1) * each);
       ++index, row.y += row_pitch) {
    add_option(plate, row, options[index]);
  }
  if (leaves_ == 1) return;
  row.y = room.y + head + 6 + row_pitch * static_cast<float>(each);
  add_option(plate, row,
             {tr("More"), tr("{} of {}", leaf_ + 1, leaves_),
              tr("Shows the rest of the list. The wheel turns it either way."), "",
              [this] { leaf_ = (leaf_ + 1) % leaves_; }});
}

}  // namespace sandtable::runtime
