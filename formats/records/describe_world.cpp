#include "formats/records/describing.hpp"
#include "sim/scenario/limits.hpp"

namespace sandtable::formats::describing {
namespace {

namespace limits = sim::limits;

constexpr std::size_t object_limit = 1'000'000;

template <class T>
Field place() {
  return field<&T::at>({.name = "at", .help = "East and south of the map's north-west corner."});
}
template <class T>
Field facing() {
  return field<&T::facing>({.name = "facing", .help = "0 is north and 90 is east."});
}
template <class T>
Field team() {
  return field<&T::team>(
      {.name = "team", .help = "Whose it is, counting from 0.", .unit = Unit::team});
}
template <class T>
Field twin() {
  return field<&T::twin>({.name = "twin",
                          .help = "Its next mirror image on a symmetric map.",
                          .access = Access::hidden,
                          .refers_to = T::tag});
}

KindInfo map() {
  return kind<Map>({
      .name = "map",
      .label = "Map",
      .plural = "Maps",
      .help = "A piece of ground that missions are played on.",
      .limit = 1000,
      .fields =
          {
              field<&Map::cells>(
                  {.name = "cells",
                   .help = "West to east and north to south. The resize edit changes it.",
                   .lowest = 1,
                   .highest = limits::map_cells,
                   .access = Access::fixed}),
              field<&Map::cell_m>({.name = "cell_m",
                                   .help = "The side of one cell.",
                                   .lowest = limits::smallest_cell.raw,
                                   .highest = limits::largest_cell.raw}),
              field<&Map::surface>(
                  {.name = "surface",
                   .help = "What covers a new map, and replaces a surface that is deleted.",
                   .refers_to = Kind::surface,
                   .usual = "grass"}),
              field<&Map::water_level>({.name = "water_level",
                                        .help = "Cells below this height are under water.",
                                        .lowest = -limits::height.raw,
                                        .highest = limits::height.raw}),
              field<&Map::ford_depth>(
                  {.name = "ford_depth",
                   .help = "Water is shallow down to this depth, and deep beyond it.",
                   .highest = limits::height.raw}),
              field<&Map::shallow_water>(
                  {.name = "shallow_water",
                   .help = "The surface of cells just under the water level.",
                   .refers_to = Kind::surface,
                   .usual = "shallow_water"}),
              field<&Map::deep_water>({.name = "deep_water",
                                       .help = "The surface of cells far under the water level.",
                                       .refers_to = Kind::surface,
                                       .usual = "deep_water"}),
              field<&Map::symmetry>({.name = "symmetry",
                                     .help = "Every edit is repeated in the other halves or "
                                             "quarters, with owners swapped.",
                                     .choices = {"none", "mirror_x", "mirror_z", "mirror_both",
                                                 "half_turn", "quarter_turn"}}),
              choice<&Map::regenerate>("regenerate",
                                       "Players may give a seed, and then play on new ground of "
                                       "this landscape, with the same size and starts.",
                                       {"never", "hills", "islands", "volcanoes", "bocage"}),
              field<&Map::relief>("relief", "From the water to the highest point of that ground.",
                                  sim::metres(1).raw, sim::metres(10'000).raw),
          },
  });
}

KindInfo start() {
  return kind<Start>({
      .name = "start",
      .label = "Start position",
      .plural = "Start positions",
      .help = "Where a team's generated force stands.",
      .owner = Kind::map,
      .needs_name = false,
      .limit = 256,
      .fields = {team<Start>(), place<Start>(), facing<Start>(), twin<Start>()},
  });
}

KindInfo scenery() {
  return kind<Scenery>({
      .name = "scenery",
      .label = "Scenery",
      .plural = "Scenery",
      .help = "A tree, rock or other object that is drawn but not simulated.",
      .owner = Kind::map,
      .needs_name = false,
      .limit = object_limit,
      .fields =
          {
              field<&Scenery::model>(
                  {.name = "model", .help = "What is drawn.", .refers_to = Kind::model}),
              place<Scenery>(),
              facing<Scenery>(),
              field<&Scenery::scale>({.name = "scale", .help = "Multiplies the model's size."}),
              twin<Scenery>(),
          },
  });
}

Field teams() {
  return field<&Mission::teams>({
      .name = "teams",
      .help = "Who takes part. They count from 0.",
      .highest = limits::teams,
      .columns =
          {
              words<&Team::title>("title", "What players read. Empty shows the faction's."),
              field<&Team::faction>({.name = "faction",
                                     .help = "What it plays as.",
                                     .refers_to = Kind::faction,
                                     .usual = "neutral"}),
              field<&Team::control>(
                  {.name = "control",
                   .help = "Who gives its orders. With none it holds its ground and fires back.",
                   .choices = {"player", "ai", "none"}}),
              reference<&Team::ai>("ai", Kind::ai_profile, "How it plays when its control is ai."),
              field<&Team::side>(
                  {.name = "side",
                   .help = "Teams with the same side are allies. Unset, it is hostile to all.",
                   .highest = 1000}),
              field<&Team::colour>(
                  {.name = "colour",
                   .help = "Unset, it takes its faction's or the usual one for its number."}),
              field<&Team::neutral>("neutral",
                                    "It is hostile to nobody, and its structures do nothing until "
                                    "they are captured."),
              field<&Team::judged>("judged",
                                   "Its units must fall before another side is the last one left."),
              field<&Team::tier>("tier", "The tier that it starts at."),
              field<&Team::tier_cap>("tier_cap", "The highest tier that it may reach here."),
              field<&Team::population_cap>("population_cap",
                                           "The most supply that its units may take."),
          },
  });
}

std::vector<Field> battle() {
  return {
      title<Mission>(),
      reference<&Mission::map>("map", Kind::map, "The ground it is played on."),
      choice<&Mission::mode>("mode", "Campaign missions are listed before skirmishes.",
                             {"campaign", "skirmish"}),
      choice<&Mission::force>("force",
                              "Exactly what is placed, or also each faction's starting force at "
                              "the map's start positions.",
                              {"exact", "generated"}),
      choice<&Mission::elimination>("elimination",
                                    "A side is out when it has lost these, or a commander.",
                                    {"all_units", "all_but_commanders", "key_structures"}),
      field<&Mission::time_limit>(
          "time_limit", "Then it is lost, or drawn if the player has no primary objective.", 1),
      field<&Mission::light>("light", "Tints the daylight: amber for evening, blue for night."),
      teams(),
      list<&Mission::stocks>(
          "stocks", "What teams start with, where that is not the resource's usual amount.",
          limits::teams * limits::resources,
          {reference<&Stock::resource>("resource", Kind::resource, "What."),
           field<&Stock::amount>("amount", "How much."),
           field<&Stock::team>({.name = "team",
                                .help = "Unset, it is for every team. Later rows win.",
                                .unit = Unit::team})}),
  };
}

std::vector<Field> story() {
  return {
      prose<&Mission::briefing>("briefing", "What players are told before it starts."),
      prose<&Mission::debriefing>("debriefing", "What they are told when they win."),
      prose<&Mission::defeat_text>("defeat_text", "What they are told when they do not."),
      reference<&Mission::briefing_scene>("briefing_scene", Kind::cutscene,
                                          "Plays before it starts."),
      reference<&Mission::debriefing_scene>("debriefing_scene", Kind::cutscene,
                                            "Plays when it is won."),
  };
}

std::vector<Field> campaign() {
  return {
      reference<&Mission::chapter>("chapter", Kind::chapter,
                                   "The part of the campaign that it is in."),
      position<Mission>(),
      list<&Mission::unlocked_by>(
          "unlocked_by", "These must all be won first. Empty means the mission before it.", 100,
          {reference<&Mention::id>("mission", Kind::mission, "The mission.")}),
      field<&Mission::always_open>("always_open", "It can be played from the start."),
  };
}

KindInfo mission() {
  return kind<Mission>({
      .name = "mission",
      .label = "Mission",
      .plural = "Missions",
      .help =
          "Teams, forces and a graph on a map. Without objectives it ends when one side is left.",
      .limit = 10'000,
      .fields = in_sections({{"", battle()}, {"Story", story()}, {"Campaign", campaign()}}),
  });
}

KindInfo group() {
  return kind<Group>({
      .name = "group",
      .label = "Group",
      .plural = "Groups",
      .help = "A name for some of a mission's units, which are then moved and copied together.",
      .owner = Kind::mission,
      .limit = limits::nodes,
  });
}

KindInfo region() {
  return kind<Region>({
      .name = "region",
      .label = "Region",
      .plural = "Regions",
      .help = "A circle on the map that nodes refer to.",
      .owner = Kind::mission,
      .limit = limits::nodes,
      .fields =
          {
              place<Region>(),
              field<&Region::radius>({.name = "radius",
                                      .help = "From its centre to its edge.",
                                      .lowest = 1,
                                      .highest = limits::map_extent.raw}),
              twin<Region>(),
          },
  });
}

KindInfo route() {
  return kind<Route>({
      .name = "route",
      .label = "Route",
      .plural = "Routes",
      .help = "A named line of waypoints.",
      .owner = Kind::mission,
      .limit = limits::nodes,
      .fields =
          {
              field<&Route::points>({.name = "points",
                                     .help = "In the order they are visited.",
                                     .highest = 10'000,
                                     .columns = {place<Waypoint>()}}),
              field<&Route::loop>(
                  {.name = "loop", .help = "The last point leads back to the first."}),
              twin<Route>(),
          },
  });
}

KindInfo placement() {
  return kind<Placement>({
      .name = "placement",
      .label = "Placement",
      .plural = "Placements",
      .help = "A unit or structure that is there when the mission starts. It needs no name.",
      .owner = Kind::mission,
      .needs_name = false,
      .limit = object_limit,
      .fields =
          {
              field<&Placement::type>(
                  {.name = "type", .help = "What it is.", .refers_to = Kind::unit_type}),
              team<Placement>(),
              place<Placement>(),
              facing<Placement>(),
              field<&Placement::group>(
                  {.name = "group", .help = "The group it belongs to.", .refers_to = Kind::group}),
              words<&Placement::title>("title",
                                       "Its own name, for players. Empty shows its type's."),
              field<&Placement::rank>("rank", "How many of the game's ranks it holds.", 0,
                                      limits::ranks),
              field<&Placement::on_roster>(
                  "on_roster", "It is listed for the player, and stays listed when it dies."),
              field<&Placement::on_easy>("on_easy", "It is there when the difficulty is easy."),
              field<&Placement::on_normal>("on_normal",
                                           "It is there when the difficulty is normal."),
              field<&Placement::on_hard>("on_hard", "It is there when the difficulty is hard."),
              twin<Placement>(),
          },
  });
}

}  // namespace

std::vector<KindInfo> world_kinds() {
  return {map(), start(), scenery(), mission(), group(), region(), route(), placement()};
}

}  // namespace sandtable::formats::describing
