#pragma once

#include "project/validate/validate.hpp"

// Every rule of the validator. Each is also listed in all_rules() and in docs/validator.md.
namespace sandtable::project::rule {

using enum Severity;

// Records
inline constexpr Rule broken_reference{
    "reference.broken", error, "It names a record that was deleted, or is in another mission",
    "Take the reference out, or delete the record"};
inline constexpr Rule empty_reference{"reference.empty", error,
                                      "It names nothing where it must name something", "Delete it"};
inline constexpr Rule unknown_team{"team.unknown", error, "Its mission has no such team",
                                   "Delete it"};
inline constexpr Rule object_off_map{
    "object.off_map", warning, "A region, route, start or piece of scenery is outside the map",
    "Move it onto the map"};
inline constexpr Rule asymmetric{"map.asymmetric", warning,
                                 "Its ground does not follow its symmetry",
                                 "Copy its north-west part over the rest"};
inline constexpr Rule missing_file{"model.missing_file", error, "A model has no file"};
inline constexpr Rule missing_part{"model.missing_part", warning,
                                   "Its file lacks a node, material or clip that it names",
                                   "Clear the name"};
inline constexpr Rule missing_sound{"sound.missing_file", error, "A sound has no file"};
inline constexpr Rule bad_manifest{"mod.bad_manifest", error, "A mod's id or version is malformed"};

// Rules
inline constexpr Rule idle_weapon{"unit_type.idle_weapon", warning, "A weapon can never fire"};
inline constexpr Rule spawn_cycle{"unit_type.spawn_cycle", warning,
                                  "What it spawns leads back to it", "Clear its spawns"};
inline constexpr Rule idle_trait{"rule.idle_trait", warning,
                                 "A trait does nothing without another"};
inline constexpr Rule research_cycle{"technology.cycle", error,
                                     "It needs itself, directly or through others",
                                     "Clear what it needs"};
inline constexpr Rule free_money{"resource.free_money", warning, "It sells for more than it costs"};
inline constexpr Rule bad_range{"game.bad_range", error, "A lower bound is above its upper one"};

// Missions
inline constexpr Rule no_map{"mission.no_map", error, "It has no map", "Use the only map"};
inline constexpr Rule no_teams{"mission.no_teams", error, "It has no teams",
                               "Add a player and an enemy"};
inline constexpr Rule too_many_units{"mission.too_many_units", error,
                                     "It starts with more units than the limit"};
inline constexpr Rule no_player{"mission.no_player", warning,
                                "No team is the player's, unless it is a skirmish among AIs",
                                "Give team 0 to the player"};
inline constexpr Rule no_start{"mission.no_start", warning,
                               "A generated force has no start position"};
inline constexpr Rule blocked_start{"mission.blocked_start", warning,
                                    "A generated force has no room"};
inline constexpr Rule empty_team{"mission.empty_team", warning,
                                 "A team never has units, or its side is out before they come"};
inline constexpr Rule helpless_side{"mission.helpless_side", warning,
                                    "A side that is played has nothing that moves, fires or makes"};
inline constexpr Rule no_power{"mission.short_of_power", warning,
                               "A team draws more power than it makes"};
inline constexpr Rule never_ends{"mission.never_ends", warning,
                                 "It has one side, and nothing that ends it"};
inline constexpr Rule over_at_start{"mission.over_at_start", error,
                                    "An objective or a node wins or loses it as it starts"};
inline constexpr Rule locked_mission{"campaign.locked", error,
                                     "A mission waits, through others, on winning itself",
                                     "Open it from the start"};

// Placements
inline constexpr Rule unit_off_map{"placement.off_map", error, "It is outside the map",
                                   "Move it onto the map"};
inline constexpr Rule blocked{"placement.blocked", error,
                              "It is on ground that cannot hold it, or a structure is on another",
                              "Move it to free ground"};
inline constexpr Rule cramped{"placement.cramped", warning,
                              "It is hemmed in, and will start on the nearest free ground",
                              "Move it to free ground"};
inline constexpr Rule unknown_rank{"placement.unknown_rank", warning, "The game has fewer ranks",
                                   "Give it the highest"};
inline constexpr Rule never_present{"placement.never_present", warning,
                                    "It is there on no difficulty", "Delete it"};

// Nodes
inline constexpr Rule incomplete{
    "node.incomplete", error,
    "It lacks a text, a destination, a linked truth or the like, or names the wrong sort of node",
    "Delete it"};
inline constexpr Rule bad_link{"node.bad_link", error,
                               "A link comes from a missing node, or joins ports that do not fit",
                               "Remove the link"};
inline constexpr Rule never_fires{
    "node.never_fires", warning,
    "Nothing starts it, it waits on itself through a cycle, or what it waits for cannot happen"};
inline constexpr Rule no_effect{"node.no_effect", warning,
                                "It changes nothing, acts on no units, or nothing is linked to it",
                                "Delete it"};
inline constexpr Rule true_at_start{"node.true_at_start", warning,
                                    "A condition on units or stocks fires as the mission starts"};
inline constexpr Rule busy_loop{
    "node.busy_loop", warning,
    "Actions start each other in a ring with no wait, so they run on every tick"};
inline constexpr Rule too_late{"node.past_time_limit", warning,
                               "A wait or a deadline ends after the time limit"};
inline constexpr Rule blocked_spawn{"node.blocked_spawn", warning,
                                    "A spawn's region is on ground that cannot hold its units",
                                    "Move the region to free ground"};
inline constexpr Rule no_route{"node.no_route", warning, "Units are sent where they cannot get to"};

// Objectives
inline constexpr Rule never_opens{"objective.never_opens", error,
                                  "Nothing can ever open a primary objective"};
inline constexpr Rule impossible{
    "objective.impossible", error,
    "Nothing can set a scripted one, or give the resource or technology that it asks"};
inline constexpr Rule too_few{"objective.too_few", error,
                              "Its target is absent, or it needs more units than there can be",
                              "Ask for those that there are, or delete it"};
inline constexpr Rule unreachable{"objective.unreachable", error,
                                  "Too few units have a route to its area or its prize"};
inline constexpr Rule unkillable{
    "objective.unkillable", error,
    "Its target is invulnerable, or beyond every weapon that its enemies can get"};
inline constexpr Rule too_short{
    "objective.too_short", error,
    "Its time is too short even for a straight run at top speed, or for the holding",
    "Lengthen the deadline"};
inline constexpr Rule past_limit{"objective.past_time_limit", error,
                                 "It cannot be met until after the time limit",
                                 "Lengthen the time limit"};
inline constexpr Rule never_met{
    "objective.never_met", warning,
    "One of those errors holds for an objective that is not primary, or that can be cancelled"};
inline constexpr Rule walled_off{
    "objective.walled_off", warning,
    "Its area can be reached only past structures, or by a way that is yet to be made"};
inline constexpr Rule out_of_range{
    "objective.out_of_range", warning,
    "Its target can be harmed only if it comes nearer, or by an ability"};
inline constexpr Rule tight{"objective.tight_deadline", warning,
                            "The walk by the simulation's own route takes longer than it allows",
                            "Lengthen the deadline"};
inline constexpr Rule already_decided{"objective.decided_at_start", warning,
                                      "It is met or failed as the mission starts"};
inline constexpr Rule no_deadline{
    "objective.no_deadline", warning,
    "A side's only primary objectives last until victory, so lasting wins nothing",
    "Give it a deadline"};

// Cutscenes
inline constexpr Rule no_place{"cutscene.no_place", error, "It has neither a set nor a mission",
                               "Use the mission that plays it"};
inline constexpr Rule wrong_ground{"cutscene.other_map", warning,
                                   "A mission plays a cutscene that was made for another map"};
inline constexpr Rule no_camera{"cutscene.no_camera", warning, "It has no camera key at its start",
                                "Move the first key to the start"};
inline constexpr Rule keys_clash{"cutscene.keys_out_of_order", error,
                                 "Two keys of the camera, or of one actor, are at the same time",
                                 "Delay one"};
inline constexpr Rule past_end{"cutscene.past_end", warning,
                               "A key, line or cue comes after the cutscene's length",
                               "Clear the length"};
inline constexpr Rule blind_camera{"camera_key.no_direction", error,
                                   "The camera stands on what it looks at", "Raise the camera"};
inline constexpr Rule unknown_speaker{"line.unknown_speaker", error,
                                      "Its speaker is not in the cast", "Make it a caption"};
inline constexpr Rule empty_line{"line.empty", error, "It has no text", "Delete it"};
inline constexpr Rule too_brief{
    "line.too_brief", warning,
    "It ends, or the next line starts, before it can be read or heard, in any language",
    "Let it take the time it needs"};
inline constexpr Rule no_model{"actor.no_model", warning, "It has keys, but no model to draw"};
inline constexpr Rule missing_clip{"actor_key.missing_clip", error,
                                   "Its actor's model has no such clip", "Clear the clip"};
inline constexpr Rule silent_cue{"cue.silent", warning, "A sound cue names no sound", "Delete it"};
inline constexpr Rule unknown_sound{
    "sound.unknown", error, "A cue or node names a built-in sound or piece that there is not",
    "Clear the name"};

// Texts
inline constexpr Rule untranslated{"translation.missing", warning, "A language lacks some texts"};
inline constexpr Rule stale{"translation.stale", warning,
                            "The text has changed since it was translated"};
inline constexpr Rule missing_glyph{
    "text.missing_glyph", warning,
    "It has a character that no installed font can draw in the game"};

}  // namespace sandtable::project::rule
