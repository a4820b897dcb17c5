#include "runtime/hud/options.hpp"

#include <algorithm>

#include "runtime/hud/wording.hpp"

namespace sandtable::runtime {
namespace {

using sim::DirectiveKind;
using sim::Refusal;

constexpr int trade_lot = 50, arena_grant = 1000;

class Lister {
 public:
  explicit Lister(Game& game)
      : game_(game),
        frame_(*game.scene().frame),
        stage_(*game.scene().stage),
        rules_(*stage_.scenario),
        team_(stage_.own_team()),
        makers_(game.planner().makers()) {}

  [[nodiscard]] bool has(Page page) const {
    const auto any_type = [&](bool sim::UnitRules::* trait) {
      return std::ranges::any_of(rules_.types, trait);
    };
    if (page == Page::arena || page == Page::drop) return game_.is_arena();
    if (rules_.teams[team_].control != sim::Control::player) return false;
    switch (page) {
      case Page::produce: return !makeable(false).empty();
      case Page::build: return !makeable(true).empty();
      case Page::research:
        return researcher() != nullptr && std::ranges::any_of(frame_.economy.technologies, is_ours);
      case Page::abilities: return std::ranges::any_of(frame_.economy.abilities, is_ours);
      case Page::market: return rules_.game.currency && any_type(&sim::UnitRules::market);
      default: return any_type(&sim::UnitRules::licenses) && !allies_of(team_).empty();
    }
  }

  [[nodiscard]] std::vector<Option> list(Page page) && {
    switch (page) {
      case Page::produce: add_types(false); break;
      case Page::build: add_types(true); break;
      case Page::research: add_technologies(); break;
      case Page::abilities: add_abilities(); break;
      case Page::market: add_trades(); break;
      case Page::licences: add_licences(); break;
      case Page::arena: add_arena(); break;
      case Page::drop: add_drops(); break;
    }
    return std::move(options_);
  }

 private:
  static bool is_ours(const Offer& offer) { return offer.refusal != Refusal::wrong_faction; }

  [[nodiscard]] std::vector<sim::TypeIndex> makeable(bool structures) const {
    std::vector<sim::TypeIndex> types, seen;
    for (const UnitView* maker : makers_) {
      if (std::ranges::count(seen, maker->type) > 0) continue;
      seen.push_back(maker->type);
      for (const sim::TypeIndex type : rules_.types[maker->type].makes) {
        if (rules_.types[type].structure == structures && is_ours(frame_.economy.types[type]) &&
            std::ranges::count(types, type) == 0)
          types.push_back(type);
      }
    }
    return types;
  }

  [[nodiscard]] std::size_t jobs_of(const UnitView& maker) const {
    return static_cast<std::size_t>(
        std::ranges::count(frame_.economy.jobs, maker.id, &JobView::maker));
  }

  [[nodiscard]] std::optional<Refusal> hindrance(const UnitView& maker, bool queues) const {
    if ((maker.conditions & sim::condition::unfinished) != 0) return Refusal::unfinished;
    return queues && jobs_of(maker) >= sim::limits::queued_jobs ? std::optional(Refusal::queue_full)
                                                                : std::nullopt;
  }

  // Of the selected makers that are able, the one with the least to do.
  template <class Able>
  [[nodiscard]] const UnitView* idlest(Able able) const {
    const auto load = [&](const UnitView* maker) {
      return std::pair(hindrance(*maker, true).has_value(), jobs_of(*maker));
    };
    const UnitView* best = nullptr;
    for (const UnitView* maker : makers_) {
      if (able(rules_.types[maker->type]) && (best == nullptr || load(maker) < load(best)))
        best = maker;
    }
    return best;
  }

  [[nodiscard]] const UnitView* researcher() const {
    return idlest([](const sim::UnitRules& type) { return type.researches; });
  }

  [[nodiscard]] std::vector<sim::TeamIndex> allies_of(sim::TeamIndex own) const {
    std::vector<sim::TeamIndex> found;
    for (std::size_t team = 0; team < frame_.sides.size(); ++team) {
      if (team != own && frame_.sides[team] == frame_.sides[own])
        found.push_back(static_cast<sim::TeamIndex>(team));
    }
    return found;
  }

  [[nodiscard]] std::function<void()> issuing(sim::Command command) const {
    return [&game = game_, command = std::move(command)] { game.match().issue(command); };
  }

  Option& add_aimed(Option option, Aim aim) {
    option.run = [&game = game_, aim] { game.planner().take_aim(aim); };
    option.lit = game_.planner().aim() == aim;
    return options_.emplace_back(std::move(option));
  }

  [[nodiscard]] Option priced(std::string title, const Offer& offer, const sim::Requirements& needs,
                              std::optional<Refusal> first = {}) const {
    const std::string cost = goods_text(stage_, offer.cost);
    return {std::move(title), brief_goods_text(stage_, offer.cost),
            (cost.empty() ? tr("Free") : cost) +
                (offer.time.raw > 0 ? "  ·  " + clock_text(offer.time + sim::Ticks{19}) : ""),
            refusal_text(stage_, first ? first : offer.refusal, &needs)};
  }

  void add_types(bool structures) {
    for (const sim::TypeIndex type : makeable(structures)) {
      const sim::UnitRules& rules = rules_.types[type];
      const UnitView& maker = *idlest([type](const sim::UnitRules& other) {
        return std::ranges::count(other.makes, type) > 0;
      });
      Option option = priced(stage_.types[type].title, frame_.economy.types[type], rules.needs,
                             hindrance(maker, !structures));
      option.portrait = {type, team_};
      if (rules.deck) option.help = tr("{} for each block", option.help);
      if (rules.supply > 0) option.help += "  ·  " + tr("{} supply", rules.supply);
      if (rules.power != 0) option.help += "  ·  " + tr("{:+} power", rules.power);
      if (structures) {
        add_aimed(std::move(option), {Aim::Kind::build, type, maker.id});
      } else {
        option.run = issuing(sim::Directive{DirectiveKind::produce, team_, maker.id, type});
        options_.push_back(std::move(option));
      }
    }
    if (!structures)
      add_aimed({tr("Set the rally point"), "",
                 tr("New units go there. A right click on the ground sets it too.")},
                {Aim::Kind::rally});
  }

  void add_technologies() {
    const UnitView& maker = *researcher();
    for (std::size_t index = 0; index < rules_.technologies.size(); ++index) {
      const Offer& offer = frame_.economy.technologies[index];
      if (!is_ours(offer)) continue;
      const sim::TechnologyRules& rules = rules_.technologies[index];
      Option& option = options_.emplace_back(
          priced(stage_.technologies[index].title, offer, rules.needs, hindrance(maker, true)));
      option.help += effects_text(stage_, rules);
      if (offer.refusal == Refusal::already_has)
        option.note = is_known(frame_.economy, index) ? tr("Known") : tr("Under way");
      option.run = issuing(sim::Directive{DirectiveKind::research, team_, maker.id,
                                          static_cast<std::uint16_t>(index)});
    }
  }

  void add_abilities() {
    for (std::size_t index = 0; index < rules_.abilities.size(); ++index) {
      const Offer& offer = frame_.economy.abilities[index];
      if (!is_ours(offer)) continue;
      Option& option =
          add_aimed(priced(stage_.abilities[index].title, offer, rules_.abilities[index].needs),
                    {Aim::Kind::ability, static_cast<std::uint16_t>(index)});
      option.help += effects_text(stage_, rules_.abilities[index]);
      if (offer.refusal == Refusal::cooling_down)
        option.note = clock_text(offer.time + sim::Ticks{19});
    }
  }

  Option& add_checked(std::string title, const sim::Goods& goods, const char* verb,
                      const sim::Directive& directive, const char* lacking,
                      std::optional<Refusal> refusal, const sim::Requirements* needs = nullptr) {
    const std::string price = goods_text(stage_, goods);
    options_.push_back(
        {std::move(title), brief_goods_text(stage_, goods),
         price.empty() ? tr("Free") : tr(verb, price),
         refusal == Refusal::needs_structure ? lacking : refusal_text(stage_, refusal, needs),
         issuing(directive)});
    return options_.back();
  }

  void add_trades() {
    for (std::size_t index = 0; index < rules_.resources.size(); ++index) {
      for (const bool buys : {true, false}) {
        const sim::Amount price =
            buys ? rules_.resources[index].buy_price : rules_.resources[index].sell_price;
        if (price.raw == 0 || index == *rules_.game.currency) continue;
        sim::Goods worth{};
        worth[*rules_.game.currency] = std::min(price, sim::limits::amount / trade_lot) * trade_lot;
        const sim::Directive trade{.kind = buys ? DirectiveKind::buy : DirectiveKind::sell,
                                   .team = team_,
                                   .index = static_cast<std::uint16_t>(index),
                                   .amount = sim::one_unit * trade_lot};
        Option& option = add_checked(tr(buys ? marked("Buy {} {}") : marked("Sell {} {}"),
                                        trade_lot, stage_.resources[index].title),
                                     worth, buys ? marked("Costs {}") : marked("Earns {}"), trade,
                                     tr("Needs a market."), game_.match().check(trade));
        // A brief price is rounded up, which would overstate earnings.
        worth[*rules_.game.currency].raw -= worth[*rules_.game.currency].raw % sim::one_unit.raw;
        if (!buys) option.note = brief_goods_text(stage_, worth);
      }
    }
  }

  // Whether it is ours to make, and the ally did not begin able to make it.
  [[nodiscard]] bool worth_licensing(const sim::Requirements& needs, sim::TeamIndex ally) const {
    const auto belongs_to = [&](sim::TeamIndex team) {
      return needs.factions.empty() ||
             std::ranges::count(needs.factions, rules_.teams[team].faction) > 0;
    };
    return belongs_to(team_) &&
           (!belongs_to(ally) || needs.technology || needs.tier > rules_.teams[ally].tier);
  }

  void add_licences() {
    for (const sim::TeamIndex ally : allies_of(team_)) {
      for (std::size_t index = 0; index < rules_.types.size(); ++index) {
        const sim::Requirements& needs = rules_.types[index].needs;
        if (!worth_licensing(needs, ally)) continue;
        sim::Goods fee = frame_.economy.types[index].cost;
        for (sim::Amount& amount : fee)
          amount = {static_cast<std::int32_t>(std::min<std::int64_t>(
              sim::share_of(amount.raw, rules_.game.licence_fee), sim::limits::amount.raw))};
        const auto type = static_cast<sim::TypeIndex>(index);
        const sim::Directive licence{
            .kind = DirectiveKind::license, .team = team_, .index = type, .ally = ally};
        const std::optional<Refusal> refusal = game_.match().check(licence);
        Option& option =
            add_checked(stage_.types[type].title, fee, marked("Costs {}"), licence,
                        tr("Needs a structure that grants licences."), refusal, &needs);
        if (refusal == Refusal::already_has) {
          option.note = tr("Has it");
          option.obstacle = tr("{} has this design already.", stage_.teams[ally].title);
        }
        option.help = tr("Lets {} make it. {}.", stage_.teams[ally].title, option.help);
        option.portrait = {type, ally};
      }
    }
  }

  void add_team_choice() {
    Planner& planner = game_.planner();
    options_.push_back({tr("Team"), stage_.teams[planner.drop_team].title,
                        tr("The team that these lines act on. Click for the next."), "",
                        [&planner, count = rules_.teams.size()] {
                          planner.drop_team =
                              static_cast<sim::TeamIndex>((planner.drop_team + 1U) % count);
                        }});
  }

  void add_count_choice() {
    Planner& planner = game_.planner();
    options_.push_back({tr("How many"), std::to_string(planner.drop_count),
                        tr("In each drop. Click for more."), "", [&planner] {
                          constexpr std::array counts{1, 5, 10, 25, 100, 500};
                          const auto* next = std::ranges::upper_bound(counts, planner.drop_count);
                          planner.drop_count = next == counts.end() ? counts[0] : *next;
                        }});
  }

  void add_arena() {
    Planner& planner = game_.planner();
    const sim::TeamIndex team = planner.drop_team;
    options_.push_back({tr("Fight"), "", tr("Sends every team against its nearest enemy."), "",
                        [&planner] { planner.start_fight(); }});
    add_team_choice();
    if (!rules_.resources.empty()) {
      options_.push_back({tr("Grant resources"), std::to_string(arena_grant),
                          tr("Gives the team this much of each."), "",
                          [&game = game_, team, count = rules_.resources.size()] {
                            for (std::size_t index = 0; index < count; ++index) {
                              game.match().issue(sim::Grant{team,
                                                            static_cast<sim::ResourceIndex>(index),
                                                            sim::one_unit * arena_grant});
                            }
                          }});
    }
    const auto next_side =
        static_cast<sim::SideIndex>((frame_.sides[team] + 1U) % rules_.teams.size());
    const std::vector<sim::TeamIndex> allies = allies_of(team);
    std::string company =
        allies.empty() ? tr("alone") : tr("with {}", stage_.teams[allies[0]].title);
    if (allies.size() > 1) company += fmt::format(" +{}", allies.size() - 1);
    options_.push_back({tr("Side"), fmt::format("{}, {}", frame_.sides[team], company),
                        tr("Teams on one side are allies. Click for the next."), "",
                        issuing(sim::ChangeSide{team, next_side})});
  }

  void add_drops() {
    add_team_choice();
    add_count_choice();
    for (std::size_t index = 0; index < rules_.types.size(); ++index) {
      const auto type = static_cast<sim::TypeIndex>(index);
      add_aimed({.title = stage_.types[type].title,
                 .help = tr("Click the ground to drop them. With Shift, drop more."),
                 .portrait{{type, game_.planner().drop_team}}},
                {Aim::Kind::drop, type});
    }
    std::ranges::sort(options_.begin() + 2, options_.end(), {}, &Option::title);
  }

  Game& game_;
  const Frame& frame_;
  const formats::Stage& stage_;
  const sim::Scenario& rules_;
  sim::TeamIndex team_;
  std::vector<const UnitView*> makers_;
  std::vector<Option> options_;
};

}  // namespace

const char* title_of(Page page) {
  constexpr std::array titles{marked("Produce"),   marked("Build"),  marked("Research"),
                              marked("Abilities"), marked("Market"), marked("Licences"),
                              marked("Arena"),     marked("Drop")};
  return tr(titles[static_cast<std::size_t>(page)]);
}

std::vector<Page> pages_of(Game& game) {
  const Lister lister(game);
  std::vector<Page> pages;
  for (int page = 0; page <= static_cast<int>(Page::drop); ++page) {
    if (lister.has(static_cast<Page>(page))) pages.push_back(static_cast<Page>(page));
  }
  return pages;
}

std::vector<Option> options_on(Page page, Game& game) {
  Lister lister(game);
  return lister.has(page) ? std::move(lister).list(page) : std::vector<Option>();
}

}  // namespace sandtable::runtime
