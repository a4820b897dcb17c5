#include "formats/records/describing.hpp"
#include "sim/scenario/limits.hpp"

namespace sandtable::formats::describing {
namespace {

namespace limits = sim::limits;

std::vector<Field> weapon_columns() {
  return {
      field<&Weapon::damage>("damage", "The health that one shot takes."),
      field<&Weapon::range>(
          "range",
          "To the target's centre, or to a structure's wall. A few metres make it a melee weapon."),
      field<&Weapon::reload>("reload", "The time between shots.", 1),
      field<&Weapon::hits_ground>("hits_ground", "It can fire at units on the ground."),
      field<&Weapon::hits_air>("hits_air", "It can fire at units that fly."),
      field<&Weapon::min_range>("min_range", "It cannot fire at anything nearer."),
      field<&Weapon::accuracy>("accuracy",
                               "The chance to hit at point-blank range. Unset, it always hits.", 0,
                               sim::unchanged.raw),
      field<&Weapon::accuracy_at_range>("accuracy_at_range",
                                        "The chance to hit at full range. Unset, it is the same.",
                                        0, sim::unchanged.raw),
      field<&Weapon::spread>("spread", "Each shot's damage varies by up to this much either way.",
                             0, sim::unchanged.raw),
      field<&Weapon::splash>("splash",
                             "Every enemy this near where a shot lands takes it in full."),
      field<&Weapon::scatter>("scatter", "A shot lands up to this far from its aim."),
      field<&Weapon::shot_speed>("shot_speed", "How fast a shot flies. Zero arrives at once."),
      field<&Weapon::suppression>("suppression", "Added to the target by each shot, hit or miss."),
      reference<&Weapon::good_against>("good_against", Kind::unit_class,
                                       "The class that takes its bonus."),
      field<&Weapon::bonus>("bonus", "Extra damage to that class."),
      field<&Weapon::charge>("charge", "Extra damage for a blow struck at the end of a run."),
      choice<&Weapon::round>("round", "What it is seen to fire. Automatic goes by its figures.",
                             {"automatic", "blow", "arrow", "stone", "bullet", "shell",
                              "lobbed_shell", "missile", "rockets", "flak", "arc"}),
  };
}

std::vector<Field> body() {
  return {
      title<UnitType>(),
      reference<&UnitType::model>("model", Kind::model,
                                  "Without one it is drawn as a plain shape."),
      list<&UnitType::faction_models>(
          "faction_models", "Drawn instead of its model for these factions.", limits::factions,
          {reference<&FactionModel::faction>("faction", Kind::faction, "Whose."),
           reference<&FactionModel::model>("model", Kind::model, "What is drawn.")}),
      field<&UnitType::health>("health", "The damage that destroys it.", 1),
      field<&UnitType::speed>("speed", "On open, level ground. Zero never moves."),
      field<&UnitType::turn_rate>("turn_rate", "Zero turns at once.", 0, sim::full_turn / 2),
      field<&UnitType::radius>("radius", "The room it takes; half the side of a structure.", 1,
                               limits::radius.raw),
      field<&UnitType::sight>("sight", "How far it sees. Units fire only at what their side sees."),
      field<&UnitType::movement>(
          {.name = "movement",
           .help = "How it crosses the ground. With none, every surface is open to it.",
           .refers_to = Kind::movement_class,
           .usual = "foot"}),
      field<&UnitType::structure>("structure",
                                  "It never moves, and blocks the ground it stands on."),
      reference<&UnitType::unit_class>("unit_class", Kind::unit_class,
                                       "Its family, which weapons and modifiers can single out."),
      field<&UnitType::ground_pressure>(
          "ground_pressure", "Multiplies the cost of soft ground, and how fast it churns it."),
  };
}

std::vector<Field> combat() {
  return {
      list<&UnitType::weapons>("weapons", "Each fires on its own.", limits::weapons_per_unit,
                               weapon_columns()),
      field<&UnitType::armour>("armour", "The share of damage that lands on it."),
      field<&UnitType::plating>("plating", "Then taken off each hit."),
      field<&UnitType::invulnerable>(
          "invulnerable", "It is never hurt or targeted, and does not count for victory."),
      field<&UnitType::soldiers>("soldiers", "A squad thins as it is hurt, and its damage with it.",
                                 1, limits::soldiers),
      field<&UnitType::recovery>(
          "recovery", "The suppression that it sheds each second. Zero cannot be suppressed."),
      field<&UnitType::learns>("learns", "Its kills earn it the game's ranks."),
      field<&UnitType::has_morale>(
          "has_morale", "It reloads by its morale, and may rout. An automaton has none."),
      field<&UnitType::aura>("aura",
                             "Added to the morale of friends nearby. Only the best counts."),
      field<&UnitType::radar>(
          "radar",
          "While powered it sees this far over anything, and spots for friends within it."),
      field<&UnitType::stealthy>("stealthy", "Enemies see it only when it fires or is close."),
  };
}

std::vector<Field> being_made() {
  std::vector<Field> fields = terms<UnitType>();
  fields.insert(
      fields.end(),
      {
          field<&UnitType::build_time>("build_time", "To make or build one."),
          field<&UnitType::supply>("supply", "What it takes of its team's supply or population."),
          field<&UnitType::most>(
              "most", "How many a team may have at once, as of a prototype. Zero is no limit."),
          field<&UnitType::needs_water_within>("needs_water_within",
                                               "A structure's walls must be this near water."),
      });
  return fields;
}

std::vector<Field> making() {
  return {
      list<&UnitType::makes>(
          "makes", "The units that it produces and the structures that it founds.",
          limits::unit_types, {reference<&Mention::id>("type", Kind::unit_type, "The unit type.")}),
      field<&UnitType::researches>("researches", "It can research technologies."),
      field<&UnitType::slots>("slots", "The jobs that it works on at once.", 1,
                              limits::queued_jobs),
      field<&UnitType::build_radius>(
          "build_radius", "How far from it a structure may be founded. Zero is anywhere explored."),
      field<&UnitType::licenses>("licenses", "It lets its team license designs to allies."),
      field<&UnitType::market>("market", "It lets its team buy and sell resources."),
      reference<&UnitType::spawns>("spawns", Kind::unit_type,
                                   "It brings these forth by itself, free and beyond any cap."),
      field<&UnitType::spawn_interval>("spawn_interval", "The time between them.", 1),
      field<&UnitType::spawn_count>("spawn_count", "How many in its life. Zero is endless."),
  };
}

std::vector<Field> economy() {
  return {
      goods<&UnitType::yields>("yields", "What it earns each second."),
      list<&UnitType::ground_yields>(
          "ground_yields", "The surfaces on which its yields differ.", limits::surfaces,
          {reference<&GroundYield::surface>("surface", Kind::surface, "The surface."),
           field<&GroundYield::share>("share", "Of its usual yields.")}),
      goods<&UnitType::upkeep>(
          "upkeep",
          "What it costs each second. Unpaid, it holds its fire, and routs if it has morale."),
      field<&UnitType::supply_granted>("supply_granted", "The supply that it gives its team."),
      field<&UnitType::power>("power", "What it makes, or if negative what it draws.",
                              -limits::count),
      field<&UnitType::power_priority>(
          "power_priority", "In a shortage the lowest go without first.", -limits::count),
      field<&UnitType::harvest>("harvest", "What it gathers each second on or beside a deposit."),
      field<&UnitType::load>("load",
                             "What it hauls to a stockpile at a time. Zero needs no hauling."),
      field<&UnitType::stockpile>("stockpile", "Loads are delivered to it."),
  };
}

std::vector<Field> stakes() {
  return {
      field<&UnitType::commander>("commander", "Its death defeats its side."),
      field<&UnitType::key_structure>(
          "key_structure",
          "In a mission with that elimination, a side is out when it has none of these."),
      field<&UnitType::capture_radius>(
          "capture_radius", "Troops this near its centre can capture it. Zero cannot be captured."),
      field<&UnitType::capture_odds>("capture_odds",
                                     "A side needs this many times the others' troops there.", 1),
      field<&UnitType::capture_time>(
          "capture_time", "How long it needs them. Progress is lost twice as fast as it is made."),
  };
}

std::vector<Field> bridge() {
  return {
      reference<&UnitType::deck>(
          "deck", Kind::surface,
          "Makes a structure one block of a bridge: it lays this surface instead of blocking."),
      goods<&UnitType::bridge_cost>("bridge_cost",
                                    "For each bridge, beside the cost of each block."),
      field<&UnitType::bridge_time>("bridge_time",
                                    "For each bridge, beside the build time of each block."),
      field<&UnitType::longest_bridge>("longest_bridge", "In blocks.", 1, limits::bridge_blocks),
  };
}

KindInfo unit_type() {
  return kind<UnitType>(
      {.name = "unit_type",
       .label = "Unit type",
       .plural = "Unit types",
       .help = "A kind of soldier, vehicle or structure. Every trait is off until it is set.",
       .rule = true,
       .limit = limits::unit_types,
       .fields = in_sections({{"", body()},
                              {"Combat", combat()},
                              {"Being made", being_made()},
                              {"Making", making()},
                              {"Economy", economy()},
                              {"Victory and capture", stakes()},
                              {"Bridge", bridge()}})});
}

KindInfo unit_class() {
  return kind<UnitClass>({
      .name = "unit_class",
      .label = "Unit class",
      .plural = "Unit classes",
      .help = "A family of unit types, such as cavalry, for weapons and modifiers to single out.",
      .rule = true,
      .limit = limits::unit_classes,
  });
}

}  // namespace

std::vector<KindInfo> unit_kinds() { return {unit_type(), unit_class()}; }

}  // namespace sandtable::formats::describing
