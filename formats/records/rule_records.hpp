#pragma once

#include <optional>
#include <string>
#include <vector>

#include "formats/records/colour.hpp"
#include "formats/records/record.hpp"
#include "sim/scenario/ai_rules.hpp"
#include "sim/scenario/game_rules.hpp"

// The records that are a game's rules: those of sim/scenario, with ids where it has indices. Every
// default leaves its trait off.
namespace sandtable::formats {

struct Surface : RecordOf<Kind::surface> {
  sim::SurfaceIndex slot = 0;  // what terrain cells store, and its index in a Scenario
  Colour colour{140, 126, 104};
  Texture texture = Texture::soil;
  bool blocks_sight = false;
  RecordId growth{};
  sim::Length growth_spacing = sim::metres(8);
  bool buildable = true, water = false, level = false, soft = false;
  sim::Permille cover = sim::unchanged, exposure = sim::unchanged, sight = sim::unchanged;
  sim::Permille vegetation, churn;
  sim::Health burn, structure_burn;
  RecordId deposit{};
  sim::Amount reserve;
  RecordId worked_out{};
};

struct SurfaceCost {
  RecordId surface{};
  sim::Percent cost = sim::open_ground;
  bool blocked = false;
};

struct MovementClass : RecordOf<Kind::movement_class> {
  bool flies = false;
  sim::Percent max_slope{90};
  sim::Percent slope_cost{100};
  sim::Permille canopy;
  std::vector<SurfaceCost> surface_costs;
};

struct Resource : RecordOf<Kind::resource> {
  std::string title;
  sim::Amount start, buy_price, sell_price;
  std::int32_t position = 0;
};

struct Good {
  RecordId resource{};
  sim::Amount amount;
};
using Goods = std::vector<Good>;

// A row of a list that only names records.
struct Mention {
  RecordId id{};
};

// What a team must have, and pay, to make, research or use something.
struct Terms {
  std::vector<Mention> factions;
  std::int32_t tier = 0;
  RecordId technology{}, structure{};
  Goods cost;
};

struct UnitClass : RecordOf<Kind::unit_class> {};

struct Weapon {
  sim::Health damage{10};
  sim::Length range = sim::metres(100);
  sim::Ticks reload = sim::seconds(1);
  bool hits_ground = true;
  bool hits_air = false;
  sim::Length min_range, splash, scatter;
  std::optional<sim::Permille> accuracy, accuracy_at_range;
  sim::Permille spread, suppression, bonus, charge;
  sim::Speed shot_speed;
  RecordId good_against{};
  Round round = Round::automatic;
};

struct GroundYield {
  RecordId surface{};
  sim::Permille share = sim::unchanged;
};

struct FactionModel {
  RecordId faction{}, model{};
};

struct UnitType : RecordOf<Kind::unit_type> {
  std::string title;
  RecordId model{};
  std::vector<FactionModel> faction_models;
  sim::Health health{100};
  sim::Speed speed;
  sim::TurnRate turn_rate;
  sim::Length radius = sim::metres(1);
  sim::Length sight = sim::metres(100);
  RecordId movement{};
  bool structure = false;
  RecordId unit_class{};
  std::vector<Weapon> weapons;

  sim::Permille armour = sim::unchanged, ground_pressure = sim::unchanged;
  sim::Health plating;
  std::int32_t soldiers = 1;
  sim::Permille recovery, aura;
  sim::Length radar;
  bool invulnerable = false, learns = false, has_morale = false, stealthy = false;

  Terms terms;
  sim::Ticks build_time;
  std::int32_t most = 0, supply = 0;
  std::optional<sim::Length> needs_water_within;

  std::vector<Mention> makes;
  std::int32_t slots = 1;
  sim::Length build_radius;
  bool researches = false, licenses = false, market = false;

  Goods yields, upkeep;
  std::vector<GroundYield> ground_yields;
  std::int32_t supply_granted = 0, power = 0, power_priority = 0;
  sim::Amount harvest, load;
  bool stockpile = false;

  RecordId spawns{};
  sim::Ticks spawn_interval = sim::seconds(5);
  std::int32_t spawn_count = 0;

  sim::Length capture_radius;
  std::int32_t capture_odds = 3;
  sim::Ticks capture_time = sim::seconds(5);

  RecordId deck{};
  Goods bridge_cost;
  sim::Ticks bridge_time;
  std::int32_t longest_bridge = 24;

  bool commander = false, key_structure = false;
};

struct Modifier {
  sim::Stat stat{};
  sim::Permille change;
  RecordId type{}, unit_class{};
};

struct ForceEntry {
  RecordId type{};
  std::int32_t count = 1;
};

struct Faction : RecordOf<Kind::faction> {
  std::string title;
  std::optional<Colour> colour;
  std::optional<std::int32_t> tier_ceiling;
  sim::Formation formation = sim::Formation::box;
  Idiom music = Idiom::march;
  std::int32_t tune = 0;
  std::vector<ForceEntry> starting_force;
  std::vector<Modifier> modifiers;
  sim::Permille morale{750};
  Goods propaganda;
  sim::Permille propaganda_gain, propaganda_loss;
  std::int32_t extra_slots = 0;
};

struct Technology : RecordOf<Kind::technology> {
  std::string title;
  sim::Ticks time;
  std::int32_t raises_tier_to = 0, extra_slots = 0, position = 0;
  std::vector<Modifier> modifiers;
  Terms terms;
};

struct Ability : RecordOf<Kind::ability> {
  std::string title;
  sim::Ticks cooldown = sim::seconds(60), delay, duration;
  sim::Length radius = sim::metres(30);
  sim::Health damage;
  bool harms_friends = false;
  AbilityEffect effect = AbilityEffect::automatic;
  RecordId surface{};
  std::int32_t position = 0;
  Terms terms;
};

struct AiProfile : RecordOf<Kind::ai_profile> {
  std::string title;
  sim::AiRules rules;
  RecordId easier{}, harder{};
  std::int32_t position = 0;
};

struct Rank {
  std::string title;
  sim::RankRules rules;
};

struct Game : RecordOf<Kind::game> {
  sim::GameRules rules;  // but for these three, which linking puts in
  RecordId currency{}, power_store{};
  std::vector<Rank> ranks;
};

}  // namespace sandtable::formats
