#include "formats/records/describing.hpp"
#include "sim/scenario/limits.hpp"

namespace sandtable::formats::describing {
namespace {

namespace limits = sim::limits;

KindInfo model() {
  return kind<StoredModel>({
      .name = "model",
      .label = "Model",
      .plural = "Models",
      .help = "An imported glTF file, and how the game uses it.",
      .limit = 65'535,
      .fields =
          {
              field<&StoredModel::file>({.name = "file",
                                         .help = "The stored file, named by its hash.",
                                         .access = Access::hidden}),
              field<&StoredModel::scale>(
                  {.name = "scale",
                   .help = "Multiplies the file's size. Unset, a unit's model is "
                           "fitted to its radius."}),
              field<&StoredModel::turn>(
                  {.name = "turn",
                   .help = "Turns the model clockwise so that its nose points forward."}),
              field<&StoredModel::turret_node>(
                  {.name = "turret_node",
                   .help = "The node that turns to aim. Empty means the one named turret."}),
              field<&StoredModel::barrel_node>(
                  {.name = "barrel_node",
                   .help = "The node that recoils. Empty means the one named barrel."}),
              field<&StoredModel::muzzle_node>(
                  {.name = "muzzle_node",
                   .help = "The node that shots leave from. Empty means the one named muzzle."}),
              field<&StoredModel::team_material>({.name = "team_material",
                                                  .help =
                                                      "The material that takes the team's colour. "
                                                      "Empty means the one named team."}),
              field<&StoredModel::idle_clip>(
                  {.name = "idle_clip",
                   .help = "The clip for standing still. Empty picks one by its name."}),
              field<&StoredModel::move_clip>(
                  {.name = "move_clip",
                   .help = "The clip for moving. Empty picks one by its name."}),
          },
  });
}

KindInfo surface() {
  return kind<Surface>({
      .name = "surface",
      .label = "Surface",
      .plural = "Surfaces",
      .help =
          "What the ground is made of. It is open ground until a movement class gives it a cost.",
      .rule = true,
      .limit = limits::surfaces,
      .fields =
          {
              field<&Surface::slot>({.name = "slot",
                                     .help = "The number that terrain cells store for it.",
                                     .highest = limits::surfaces - 1,
                                     .access = Access::hidden}),
              field<&Surface::colour>(
                  {.name = "colour", .help = "Its colour on the ground and on the minimap."}),
              field<&Surface::texture>({.name = "texture",
                                        .help = "Its fine detail when seen close up.",
                                        .choices = {"grass", "soil", "sand", "snow", "rock",
                                                    "paving", "crop", "water", "lava"}}),
              field<&Surface::blocks_sight>(
                  {.name = "blocks_sight", .help = "Units on the ground cannot see past it."}),
              field<&Surface::growth>(
                  {.name = "growth",
                   .help = "A model that stands all over it, as trees do in a forest.",
                   .refers_to = Kind::model}),
              field<&Surface::growth_spacing>({.name = "growth_spacing",
                                               .help = "The distance between those models.",
                                               .lowest = sim::metres(1).raw,
                                               .highest = sim::metres(1000).raw}),
          },
  });
}

Field surface_costs() {
  return field<&MovementClass::surface_costs>({
      .name = "surface_costs",
      .help = "The surfaces that are not open ground to it.",
      .highest = limits::surfaces,
      .columns =
          {
              field<&SurfaceCost::surface>(
                  {.name = "surface", .help = "The surface.", .refers_to = Kind::surface}),
              field<&SurfaceCost::cost>({.name = "cost",
                                         .help = "The time to cross it, where open ground is 100.",
                                         .lowest = limits::cheapest_surface.raw,
                                         .highest = limits::dearest_surface.raw}),
              field<&SurfaceCost::blocked>(
                  {.name = "blocked", .help = "It cannot be crossed at all."}),
          },
  });
}

KindInfo movement_class() {
  return kind<MovementClass>({
      .name = "movement_class",
      .label = "Movement class",
      .plural = "Movement classes",
      .help = "How a family of units crosses the ground.",
      .rule = true,
      .limit = limits::movement_classes - 1,  // linking keeps one for types that have none
      .fields =
          {
              field<&MovementClass::flies>({.name = "flies",
                                            .help = "It ignores the ground and structures, and "
                                                    "only weapons that hit air reach it."}),
              field<&MovementClass::max_slope>(
                  {.name = "max_slope",
                   .help = "Steeper ground is impassable. 100 is 45 degrees.",
                   .highest = limits::slope.raw}),
              field<&MovementClass::slope_cost>(
                  {.name = "slope_cost",
                   .help =
                       "The extra time on a 45-degree slope; less in proportion on gentler ones.",
                   .highest = limits::dearest_surface.raw}),
              surface_costs(),
          },
  });
}

Field weapons() {
  return field<&UnitType::weapons>({
      .name = "weapons",
      .help = "Each fires on its own.",
      .highest = limits::weapons_per_unit,
      .columns =
          {
              field<&Weapon::damage>({.name = "damage",
                                      .help = "The health that one shot takes.",
                                      .highest = limits::health.raw}),
              field<&Weapon::range>({.name = "range",
                                     .help = "To the target's centre, or to a structure's wall.",
                                     .highest = limits::range.raw}),
              field<&Weapon::reload>({.name = "reload",
                                      .help = "The time between shots.",
                                      .lowest = 1,
                                      .highest = limits::duration.raw}),
              field<&Weapon::hits_ground>(
                  {.name = "hits_ground", .help = "It can fire at units on the ground."}),
              field<&Weapon::hits_air>(
                  {.name = "hits_air", .help = "It can fire at units that fly."}),
          },
  });
}

KindInfo unit_type() {
  return kind<UnitType>({
      .name = "unit_type",
      .label = "Unit type",
      .plural = "Unit types",
      .help = "A kind of soldier, vehicle or structure.",
      .rule = true,
      .limit = limits::unit_types,
      .fields =
          {
              field<&UnitType::title>(
                  {.name = "title", .help = "What players read. Empty shows its name."}),
              field<&UnitType::model>({.name = "model",
                                       .help = "Without one it is drawn as a plain shape.",
                                       .refers_to = Kind::model}),
              field<&UnitType::health>({.name = "health",
                                        .help = "The damage that destroys it.",
                                        .lowest = 1,
                                        .highest = limits::health.raw}),
              field<&UnitType::speed>({.name = "speed",
                                       .help = "On open, level ground. Zero never moves.",
                                       .highest = limits::speed.raw}),
              field<&UnitType::turn_rate>({.name = "turn_rate",
                                           .help = "Zero turns at once.",
                                           .highest = sim::full_turn / 2}),
              field<&UnitType::radius>({.name = "radius",
                                        .help = "The room it takes; half the side of a structure.",
                                        .lowest = 1,
                                        .highest = limits::radius.raw}),
              field<&UnitType::sight>(
                  {.name = "sight",
                   .help = "How far it sees. Units fire only at what their side sees.",
                   .highest = limits::range.raw}),
              field<&UnitType::movement>(
                  {.name = "movement",
                   .help = "How it crosses the ground. With none, every surface is open to it.",
                   .refers_to = Kind::movement_class,
                   .usual = "foot"}),
              field<&UnitType::structure>(
                  {.name = "structure",
                   .help = "It never moves, and blocks the ground it stands on."}),
              weapons(),
          },
  });
}

KindInfo faction() {
  return kind<Faction>({
      .name = "faction",
      .label = "Faction",
      .plural = "Factions",
      .help = "A power that a team plays as.",
      .rule = true,
      .limit = 1000,
      .fields =
          {
              field<&Faction::title>(
                  {.name = "title", .help = "What players read. Empty gives the team's number."}),
              field<&Faction::colour>(
                  {.name = "colour", .help = "The colour of the first team that plays it."}),
              field<&Faction::starting_force>({
                  .name = "starting_force",
                  .help = "What it gets at its start position when a mission's force is generated.",
                  .highest = 64,
                  .columns =
                      {
                          field<&ForceEntry::type>({.name = "type",
                                                    .help = "The unit type.",
                                                    .refers_to = Kind::unit_type}),
                          field<&ForceEntry::count>(
                              {.name = "count", .help = "How many.", .lowest = 1, .highest = 1000}),
                      },
              }),
          },
  });
}

}  // namespace

std::vector<KindInfo> rule_kinds() {
  return {model(), surface(), movement_class(), unit_type(), faction()};
}

}  // namespace sandtable::formats::describing
