#include "formats/records/describing.hpp"
#include "sim/scenario/limits.hpp"

namespace sandtable::formats::describing {
namespace {

namespace limits = sim::limits;

template <class T>
Field modifiers(std::string_view help) {
  return list<&T::modifiers>(
      "modifiers", help, 256,
      {
          field<&Modifier::stat>(
              {.name = "stat",
               .help = "What changes. Health and speed reach only units made afterwards; cohesion "
                       "is morale for each friend nearby.",
               .choices = {"health", "speed", "damage", "range", "reload", "sight", "damage_taken",
                           "ground_pressure", "soldiers", "cost", "production", "income",
                           "supply_granted", "morale", "cohesion"}}),
          field<&Modifier::change>(
              "change", "By this share of itself. Morale and cohesion are added as they are.",
              -limits::factor.raw),
          reference<&Modifier::type>("type", Kind::unit_type, "Only for this type."),
          reference<&Modifier::unit_class>(
              "unit_class", Kind::unit_class,
              "Only for this class. With neither, it is for every type."),
      });
}

std::vector<Field> faction_general() {
  return {
      words<&Faction::title>("title", "What players read. Empty gives the team's number."),
      field<&Faction::colour>("colour", "The colour of the first team that plays it."),
      field<&Faction::tier_ceiling>("tier_ceiling", "The highest tier that it can reach."),
      field<&Faction::extra_slots>("extra_slots",
                                   "Added to the jobs that each of its makers works on at once.", 0,
                                   limits::queued_jobs),
      field<&Faction::formation>({.name = "formation",
                                  .help = "What its groups take unless told otherwise.",
                                  .choices = {"box", "line", "column", "wedge"}}),
      field<&Faction::music>(
          {.name = "music",
           .help = "The idiom of its generated theme.",
           .choices = {"march", "pentatonic", "electronic", "pastoral", "lyre", "drums"}}),
      field<&Faction::tune>("tune", "Each number gives its theme another melody.", 0, 9999),
      list<&Faction::starting_force>(
          "starting_force",
          "What it gets at its start position when a mission's force is generated.", 64,
          {reference<&ForceEntry::type>("type", Kind::unit_type, "The unit type."),
           field<&ForceEntry::count>("count", "How many.", 1, 1000)}),
      modifiers<Faction>("How its units differ from their types. Changes to one stat add up."),
  };
}

std::vector<Field> faction_morale() {
  return {
      field<&Faction::morale>("morale", "Where its units' morale rests.", 0, sim::unchanged.raw),
      goods<&Faction::propaganda>("propaganda",
                                  "What it pays each second for each armed unit that moves."),
      field<&Faction::propaganda_gain>("propaganda_gain", "The morale gained while that is paid."),
      field<&Faction::propaganda_loss>("propaganda_loss", "The morale lost while it is not."),
  };
}

KindInfo faction() {
  return kind<Faction>(
      {.name = "faction",
       .label = "Faction",
       .plural = "Factions",
       .help = "A power that a team plays as.",
       .rule = true,
       .limit = limits::factions,
       .fields = in_sections({{"", faction_general()}, {"Morale", faction_morale()}})});
}

KindInfo resource() {
  return kind<Resource>(
      {.name = "resource",
       .label = "Resource",
       .plural = "Resources",
       .help = "Something that teams earn and spend.",
       .rule = true,
       .limit = limits::resources,
       .fields = {
           title<Resource>(),
           field<&Resource::start>(
               "start", "What each team starts with, unless its mission says otherwise."),
           field<&Resource::buy_price>(
               "buy_price",
               "What a market asks for one, in the game's currency. Zero cannot be bought."),
           field<&Resource::sell_price>("sell_price",
                                        "What a market pays for one. Zero cannot be sold."),
           position<Resource>(),
       }});
}

std::vector<Field> research() {
  return {
      title<Technology>(),
      field<&Technology::time>("time", "To research it."),
      field<&Technology::raises_tier_to>("raises_tier_to",
                                         "The team's tier becomes at least this."),
      field<&Technology::extra_slots>("extra_slots",
                                      "Added to the jobs that each maker works on at once.", 0,
                                      limits::queued_jobs),
      position<Technology>(),
      modifiers<Technology>("What it changes. These add up, and apply after the faction's."),
  };
}

KindInfo technology() {
  return kind<Technology>(
      {.name = "technology",
       .label = "Technology",
       .plural = "Technologies",
       .help = "Something that a team researches once.",
       .rule = true,
       .limit = limits::technologies,
       .fields = in_sections({{"", research()}, {"Terms", terms<Technology>()}})});
}

std::vector<Field> effect() {
  return {
      title<Ability>(),
      field<&Ability::cooldown>("cooldown", "The time between uses."),
      field<&Ability::delay>("delay", "The time before it lands."),
      field<&Ability::radius>("radius", "The ground that it covers."),
      field<&Ability::damage>("damage", "To each unit there."),
      field<&Ability::harms_friends>("harms_friends", "Its own side is hurt too."),
      reference<&Ability::surface>("surface", Kind::surface,
                                   "Laid over the buildable ground there."),
      field<&Ability::duration>("duration",
                                "After this the ground is as it was. Zero is for good."),
      choice<&Ability::effect>("effect", "How it looks. Automatic goes by its figures.",
                               {"automatic", "blast", "beam", "nuke", "storm"}),
      position<Ability>(),
  };
}

KindInfo ability() {
  return kind<Ability>({.name = "ability",
                        .label = "Ability",
                        .plural = "Abilities",
                        .help = "Something that a team calls down on a spot.",
                        .rule = true,
                        .limit = limits::abilities,
                        .fields = in_sections({{"", effect()}, {"Terms", terms<Ability>()}})});
}

std::vector<Field> game_economy() {
  return {
      reference<&Game::currency>("currency", Kind::resource, "What markets trade in."),
      reference<&Game::power_store>("power_store", Kind::resource,
                                    "Covers a shortage of power while it lasts."),
      field<&Game::rules, &sim::GameRules::store_per_power>(
          "store_per_power", "What that takes each second, for each unit of power short."),
      field<&Game::rules, &sim::GameRules::licence_fee>(
          "licence_fee", "The share of a design's cost that a team pays to license it."),
      list<&Game::ranks>(
          "ranks", "What units that learn rise through, in order of kills.", limits::ranks,
          {words<&Rank::title>("title", "What players read. Empty gives its number."),
           field<&Rank::rules, &sim::RankRules::kills>("kills", "In all, to earn it."),
           field<&Rank::rules, &sim::RankRules::damage>("damage",
                                                        "Multiplies the damage that it deals."),
           field<&Rank::rules, &sim::RankRules::damage_taken>(
               "damage_taken", "Multiplies the damage that it takes.")}),
  };
}

std::vector<Field> game_morale() {
  return {
      field<&Game::rules, &sim::GameRules::morale_radius>(
          "morale_radius", "Friends and enemies this near bear on a unit's morale.",
          sim::metres(1).raw),
      field<&Game::rules, &sim::GameRules::morale_balance>(
          "morale_balance", "Gained with only friends near, and lost with only enemies."),
      field<&Game::rules, &sim::GameRules::morale_per_loss>(
          "morale_per_loss", "Lost for each of its team's recent losses."),
      field<&Game::rules, &sim::GameRules::morale_loss_cap>("morale_loss_cap",
                                                            "The most that losses can take."),
      field<&Game::rules, &sim::GameRules::loss_memory>("loss_memory",
                                                        "One loss is forgotten in this time.", 1),
      field<&Game::rules, &sim::GameRules::cohesion_cap>("cohesion_cap",
                                                         "The most that cohesion can give."),
      field<&Game::rules, &sim::GameRules::rout_below>(
          "rout_below", "A unit routs under this morale.", 0, sim::unchanged.raw),
      field<&Game::rules, &sim::GameRules::rally_above>("rally_above", "It rallies over this.", 0,
                                                        sim::unchanged.raw),
      field<&Game::rules, &sim::GameRules::rout_distance>("rout_distance", "How far it runs."),
      field<&Game::rules, &sim::GameRules::pinned_above>(
          "pinned_above", "Over this suppression a unit holds its fire.", 0, sim::unchanged.raw),
      field<&Game::rules, &sim::GameRules::pinned_speed>(
          "pinned_speed", "The share of its speed that it then keeps.", 0, sim::unchanged.raw),
  };
}

std::vector<Field> game_ground() {
  return {
      field<&Game::rules, &sim::GameRules::basin_cover>(
          "basin_cover", "Added to the damage that lands in a deep hollow.", -limits::factor.raw),
      field<&Game::rules, &sim::GameRules::valley_cover>(
          "valley_cover", "The same in a shallow one.", -limits::factor.raw),
      field<&Game::rules, &sim::GameRules::plateau_cover>(
          "plateau_cover", "The same on a gentle rise.", -limits::factor.raw),
      field<&Game::rules, &sim::GameRules::ridge_cover>("ridge_cover", "The same on a sharp one.",
                                                        -limits::factor.raw),
      field<&Game::rules, &sim::GameRules::best_cover>(
          "best_cover", "The least share of damage that lands, whatever the ground."),
      field<&Game::rules, &sim::GameRules::worst_cover>("worst_cover", "The most."),
      field<&Game::rules, &sim::GameRules::churn_time>(
          "churn_time", "For a unit of ordinary pressure to churn a cell fully.", 1),
      field<&Game::rules, &sim::GameRules::settling_time>("settling_time", "For that to settle.",
                                                          1),
      field<&Game::rules, &sim::GameRules::deck_share>(
          "deck_share", "The share of a hit on a unit that the bridge under it also takes."),
  };
}

std::vector<Field> game_sight() {
  return {
      field<&Game::rules, &sim::GameRules::needs_radar>(
          "needs_radar", "Outside a friendly radar, a unit fires no farther than it sees itself."),
      field<&Game::rules, &sim::GameRules::stealth_range>(
          "stealth_range", "The share of its sight within which a unit finds the stealthy.", 0,
          sim::unchanged.raw),
      field<&Game::rules, &sim::GameRules::stealth_break>("stealth_break",
                                                          "How long a shot gives one away."),
  };
}

KindInfo game() {
  return kind<Game>({.name = "game",
                     .label = "Game settings",
                     .plural = "Game settings",
                     .help = "The rules that hold for every unit. Without it, the defaults do.",
                     .rule = true,
                     .limit = 1,
                     .fields = in_sections({{"", game_economy()},
                                            {"Morale", game_morale()},
                                            {"Ground", game_ground()},
                                            {"Sight", game_sight()}})});
}

KindInfo ai_profile() {
  using sim::AiRules;
  constexpr auto rules = &AiProfile::rules;
  constexpr std::int64_t whole = sim::unchanged.raw;
  const std::vector<Field> general{
      title<AiProfile>(),
      reference<&AiProfile::easier>(
          "easier", Kind::ai_profile,
          "The player's enemies take this instead when the difficulty is easy."),
      reference<&AiProfile::harder>("harder", Kind::ai_profile, "They take this when it is hard."),
      position<AiProfile>()};
  const std::vector<Field> skill{
      field<rules, &AiRules::reaction>("reaction", "The time between its looks at the match.", 1),
      field<rules, &AiRules::effort>(
          "effort", "How often it spends, how large it grows and how much it sends.", 0, whole),
      field<rules, &AiRules::counters>("counters",
                                       "It makes, and aims at, what it does well against."),
      field<rules, &AiRules::retreats>("retreats",
                                       "It keeps together, takes cover and falls back."),
      field<rules, &AiRules::uses_abilities>("uses_abilities", "It uses its abilities.")};
  const std::vector<Field> personality{
      field<rules, &AiRules::odds>(
          "odds", "Its strength to the enemy's, as far as it knows, before it attacks."),
      field<rules, &AiRules::first_attack>("first_attack", "It makes no attack before this."),
      field<rules, &AiRules::economy>(
          "economy", "The share of its spending that goes on income, while more is to be had.", 0,
          whole),
      field<rules, &AiRules::research>("research", "The share that goes on research.", 0, whole),
      field<rules, &AiRules::defence>("defence", "The share that goes on armed structures.", 0,
                                      whole)};
  return kind<AiProfile>(
      {.name = "ai_profile",
       .label = "AI profile",
       .plural = "AI profiles",
       .help = "How well a computer player plays, and in what manner.",
       .rule = true,
       .limit = 1000,
       .fields = in_sections({{"", general}, {"Skill", skill}, {"Personality", personality}})});
}

}  // namespace

std::vector<KindInfo> game_kinds() {
  return {ai_profile(), faction(), resource(), technology(), ability(), game()};
}

}  // namespace sandtable::formats::describing
