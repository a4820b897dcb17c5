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

std::vector<Field> surface_looks() {
  return {
      field<&Surface::slot>({.name = "slot",
                             .help = "The number that terrain cells store for it.",
                             .highest = limits::surfaces - 1,
                             .access = Access::hidden}),
      field<&Surface::colour>("colour", "Its colour on the ground and on the minimap."),
      field<&Surface::texture>({.name = "texture",
                                .help = "Its fine detail when seen close up.",
                                .choices = {"grass", "soil", "sand", "snow", "rock", "paving",
                                            "crop", "water", "lava"}}),
      reference<&Surface::growth>("growth", Kind::model,
                                  "A model that stands all over it, as trees do in a forest."),
      field<&Surface::growth_spacing>("growth_spacing", "The distance between those models.",
                                      sim::metres(1).raw, sim::metres(1000).raw),
  };
}

std::vector<Field> surface_going() {
  return {
      field<&Surface::buildable>("buildable",
                                 "Structures may stand on it, and abilities may cover it."),
      field<&Surface::water>("water", "Bridges span it, and some structures need it near."),
      field<&Surface::level>("level", "The slope under it does not count, as on a bridge's deck."),
      field<&Surface::soft>("soft", "A unit's ground pressure multiplies the cost of crossing it."),
      field<&Surface::churn>("churn", "Its extra cost once traffic has fully churned it."),
      reference<&Surface::deposit>("deposit", Kind::resource,
                                   "What harvesters gather on or beside it."),
      field<&Surface::reserve>("reserve",
                               "How much of that a square metre holds. Zero never runs out."),
      reference<&Surface::worked_out>(
          "worked_out", Kind::surface,
          "What a cell becomes once its reserve is gone. With none, it never runs out."),
  };
}

std::vector<Field> surface_combat() {
  return {
      field<&Surface::blocks_sight>("blocks_sight", "Units on the ground cannot see past it."),
      field<&Surface::sight>("sight", "Multiplies the sight of those in it."),
      field<&Surface::cover>("cover", "The share of damage that lands on those in it."),
      field<&Surface::vegetation>("vegetation",
                                  "Times a movement class's canopy, this is taken off its cover.",
                                  0, sim::unchanged.raw),
      field<&Surface::exposure>(
          "exposure", "Multiplies the chance to hit those in it, for weapons that can miss."),
      field<&Surface::burn>("burn",
                            "Health lost each second by a unit in it, whatever its armour."),
      field<&Surface::structure_burn>("structure_burn", "The same for a structure."),
  };
}

KindInfo surface() {
  return kind<Surface>(
      {.name = "surface",
       .label = "Surface",
       .plural = "Surfaces",
       .help =
           "What the ground is made of. It is open ground until a movement class gives it a cost.",
       .rule = true,
       .limit = limits::surfaces,
       .fields = in_sections(
           {{"", surface_looks()}, {"Ground", surface_going()}, {"Combat", surface_combat()}})});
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
              field<&MovementClass::canopy>(
                  "canopy", "The share of damage that full vegetation keeps off it.", 0,
                  sim::unchanged.raw),
              surface_costs(),
          },
  });
}

}  // namespace

std::vector<KindInfo> ground_kinds() { return {model(), surface(), movement_class()}; }

}  // namespace sandtable::formats::describing
