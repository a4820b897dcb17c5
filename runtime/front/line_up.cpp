#include "runtime/front/line_up.hpp"

#include <algorithm>
#include <random>
#include <set>

#include "formats/base/language.hpp"
#include "runtime/cinema/screening.hpp"
#include "runtime/hud/minimap.hpp"

namespace sandtable::runtime {
namespace {

using sim::Control;

constexpr std::size_t palette_size = 10;
constexpr std::uint64_t map_seeds = 1'000'000'000, rolled_seeds = 100'000;

template <class Titled>
std::string title_or_name(const Titled& record) {
  return record.title.empty() ? record.name : record.title;
}

template <class Kind>
std::vector<const Kind*> listed(const formats::Content& content) {
  std::vector<const Kind*> records;
  for (const formats::Record* record : content.listed(Kind::tag))
    records.push_back(formats::as<Kind>(record));
  return records;
}

}  // namespace

SheetRow difficulty_row(sim::Difficulty& difficulty) {
  static constexpr std::array titles{marked("Easy"), marked("Normal"), marked("Hard")};
  const auto now = static_cast<std::size_t>(difficulty);
  return {.label = tr("Difficulty"),
          .dials = {{tr(titles[now]), [&difficulty, now](int by) {
                       difficulty = static_cast<sim::Difficulty>(stepped(now, by, titles.size()));
                     }}}};
}

LineUp::LineUp(const formats::Content& content, bool networked)
    : content_(content), networked_(networked), factions_(listed<formats::Faction>(content)) {
  for (const formats::Mode mode : {formats::Mode::skirmish, formats::Mode::campaign}) {
    for (const auto* mission : listed<formats::Mission>(content)) {
      if (mission->mode == mode && (networked || mode == formats::Mode::skirmish))
        missions_.push_back(mission);
    }
  }
  seats_ = {{tr("You"), Control::player}, {tr("AI"), Control::ai}};
  for (const auto* ai : listed<formats::AiProfile>(content))
    seats_.push_back({tr("AI: {}", title_or_name(*ai)), Control::ai, ai->id});
  seats_.push_back({tr("Passive"), Control::none});
  seats_.push_back({tr("Nobody"), Control::none, {}, true});
  choose_map(0);
}

Sheet LineUp::sheet() {
  Sheet sheet{.title = tr("Skirmish"), .text = mission().briefing, .picture = picture_};
  const auto step = [this](int by) { choose_map(stepped(map_, by, missions_.size())); };
  sheet.rows = {{.label = is_skirmish() ? tr("Map") : tr("Mission"),
                 .dials = {{title_or_name(mission()), step}}},
                difficulty_row(setup.difficulty)};
  if (setup.map_seed) sheet.rows.push_back(seed_row());
  return sheet;
}

SheetRow LineUp::team_row(std::size_t team) {
  SheetRow row{.label = tr("Team {}", team + 1)};
  if (!is_skirmish()) {
    const formats::TeamLook look = formats::team_looks(content_, mission())[team];
    row.dials = {{tr("AI")}, {look.title}, {.swatch = look.colour}};
    return row;
  }
  row.dials = {seat_dial(team), side_dial(team), colour_dial(team)};
  if (setup.teams[team].faction) row.dials.insert(row.dials.begin() + 1, faction_dial(team));
  return row;
}

void LineUp::follow(std::string_view name, const formats::Setup& given) {
  const auto found = std::ranges::find(missions_, name, &formats::Mission::name);
  if (found == missions_.end()) return;
  if (*found != &mission()) choose_map(static_cast<std::size_t>(found - missions_.begin()));
  if (given.map_seed != setup.map_seed && is_skirmish()) choose_seed(given.map_seed);
  const formats::Setup before = setup;
  setup.difficulty = given.difficulty;
  for (const std::size_t team : teams()) {
    if (team >= given.teams.size() || !is_skirmish()) continue;
    const formats::TeamChoice& theirs = given.teams[team];
    formats::TeamChoice& ours = setup.teams[team];
    if (theirs.faction && content_.find<formats::Faction>(*theirs.faction) != nullptr)
      ours.faction = theirs.faction;
    if (theirs.side && *theirs.side >= 0 && *theirs.side < std::ssize(setup.teams))
      ours.side = theirs.side;
    if (theirs.colour) ours.colour = theirs.colour;
    if (!theirs.control || theirs.control == Control::player) continue;
    const formats::TeamChoice kept = ours;
    std::tie(ours.control, ours.ai, ours.absent) =
        std::tie(theirs.control, theirs.ai, theirs.absent);
    if (seat_of(team) == seats_.size()) ours = kept;
  }
  if (setup != before) draw_map();
}

void LineUp::roll_seed() { choose_seed(std::random_device()() % rolled_seeds); }

bool LineUp::played() const {
  return std::ranges::count(setup.teams, Control::player, &formats::TeamChoice::control) > 0;
}

std::string LineUp::obstacle() const {
  if (!is_skirmish()) return {};
  std::set<std::int32_t> sides;
  for (const std::size_t team : teams()) {
    if (!setup.teams[team].absent) sides.insert(*setup.teams[team].side);
  }
  if (!networked_ && !played() && !setup.teams.empty() && setup.teams[0].absent)
    return tr("To be watched, a battle needs its first team.");
  return sides.size() < std::min<std::size_t>(teams().size(), 2)
             ? tr("A battle needs at least two sides.")
             : "";
}

std::vector<std::size_t> LineUp::teams() const {
  std::vector<std::size_t> found;
  for (std::size_t team = 0; team < mission().teams.size(); ++team) {
    if (!mission().teams[team].neutral) found.push_back(team);
  }
  return found;
}

void LineUp::choose_map(std::size_t map) {
  map_ = map;
  setup.teams.assign(mission().teams.size(), {});
  setup.map_seed.reset();
  // A picture of a campaign's mission would give its surprises away.
  scene_ = {};
  if (!is_skirmish()) return draw_map();
  const Result<formats::Stage> stage = formats::link_stage(content_, mission().id);
  for (const std::size_t index : teams()) {
    const formats::Team& team = mission().teams[index];
    formats::TeamChoice& choice = setup.teams[index];
    choice = {
        .side = stage ? stage->scenario->teams[index].side : static_cast<std::int32_t>(index),
        .colour = formats::team_looks(content_, mission())[index].colour,
        .control = networked_ && team.control == Control::player ? Control::ai : team.control};
    if (content_.find<formats::AiProfile>(team.ai) != nullptr) choice.ai = team.ai;
    if (content_.find<formats::Faction>(team.faction) != nullptr) choice.faction = team.faction;
  }
  scene_ = stage ? opening_scene(std::make_shared<const formats::Stage>(*stage)) : Scene();
  const auto* ground = content_.find<formats::Map>(mission().map);
  ground != nullptr && ground->regenerate != formats::Regeneration::never ? roll_seed()
                                                                          : draw_map();
}

void LineUp::choose_seed(std::optional<std::uint64_t> seed, bool typed) {
  setup.map_seed = seed;
  typing_ = typed;
  const auto stage = formats::link_stage(content_, mission().id, nullptr, {.map_seed = seed});
  scene_ = stage ? opening_scene(std::make_shared<const formats::Stage>(*stage)) : Scene();
  draw_map();
}

SheetRow LineUp::seed_row() {
  const std::uint64_t seed = *setup.map_seed;
  return {.label = tr("Seed"),
          .help = tr("Each number is another battlefield. Type one, or roll one."),
          .dials = {{std::to_string(seed),
                     [this, seed](int by) { choose_seed(stepped(seed, by, map_seeds)); }}},
          .type = [this, seed](Key key) {
            // The first digit replaces a number that was not typed.
            const std::uint64_t next =
                key == Key::backspace
                    ? seed / 10
                    : (typing_ ? seed * 10 : 0) + static_cast<std::uint64_t>(key) - '0';
            if (next < map_seeds) choose_seed(next, true);
          }};
}

void LineUp::draw_map() {
  picture_ = nullptr;
  if (!scene_.stage) return;
  auto coloured = std::make_shared<formats::Stage>(*scene_.stage);
  for (const std::size_t team : teams()) coloured->teams[team].colour = *setup.teams[team].colour;
  Scene scene = scene_;
  scene.stage = coloured;
  std::erase_if(scene.figures,
                [&](const Figure& figure) { return setup.teams[figure.team].absent; });
  picture_ = std::make_shared<const formats::Image>(Minimap().picture(scene, 240));
}

std::size_t LineUp::seat_of(std::size_t team) const {
  const formats::TeamChoice& choice = setup.teams[team];
  const auto found = std::ranges::find_if(seats_, [&](const Seat& seat) {
    return seat.absent == choice.absent && seat.control == choice.control &&
           (seat.control != Control::ai || seat.ai == choice.ai);
  });
  return static_cast<std::size_t>(found - seats_.begin());
}

Dial LineUp::seat_dial(std::size_t team) {
  return {seats_[seat_of(team)].title, [this, team](int by) {
            std::size_t next = stepped(seat_of(team), by, seats_.size());
            // There is one player, and a team that has a profile cannot be left with none.
            const bool profiled =
                content_.find<formats::AiProfile>(mission().teams[team].ai) != nullptr;
            while ((next == 0 && (networked_ || played())) || (next == 1 && profiled))
              next = stepped(next, by, seats_.size());
            formats::TeamChoice& choice = setup.teams[team];
            choice.control = seats_[next].control;
            choice.absent = seats_[next].absent;
            choice.ai = seats_[next].ai;
            draw_map();
          }};
}

Dial LineUp::faction_dial(std::size_t team) {
  const auto now = static_cast<std::size_t>(
      std::ranges::find(factions_, *setup.teams[team].faction, &formats::Faction::id) -
      factions_.begin());
  return {title_or_name(*factions_[now]), [this, team, now](int by) {
            // A generated army needs a faction that has a starting force.
            std::size_t next = now;
            do {
              next = stepped(next, by, factions_.size());
            } while (next != now && mission().force == formats::Force::generated &&
                     factions_[next]->starting_force.empty());
            setup.teams[team].faction = factions_[next]->id;
          }};
}

Dial LineUp::side_dial(std::size_t team) {
  std::optional<std::int32_t>& side = setup.teams[team].side;
  return {tr("Side {}", *side + 1), [this, &side](int by) {
            side = static_cast<std::int32_t>(
                stepped(static_cast<std::size_t>(*side), by, setup.teams.size()));
          }};
}

Dial LineUp::colour_dial(std::size_t team) {
  const auto step = [this, team](int by) {
    std::size_t index = 0;
    while (index + 1 < palette_size &&
           formats::usual_team_colour(index) != setup.teams[team].colour)
      ++index;
    for (std::size_t tries = 0; tries < palette_size; ++tries) {
      index = stepped(index, by, palette_size);
      if (std::ranges::count(setup.teams, formats::usual_team_colour(index),
                             &formats::TeamChoice::colour) == 0)
        break;
    }
    setup.teams[team].colour = formats::usual_team_colour(index);
    draw_map();
  };
  return {.step = step, .swatch = setup.teams[team].colour};
}

}  // namespace sandtable::runtime
