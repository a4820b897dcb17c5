#include "project/validate/rules.hpp"

#include <array>

namespace sandtable::project {

std::span<const Rule> all_rules() {
  static constexpr std::array rules{
      rule::broken_reference, rule::empty_reference, rule::unknown_team,  rule::object_off_map,
      rule::asymmetric,       rule::missing_file,    rule::missing_part,  rule::missing_sound,
      rule::idle_weapon,      rule::spawn_cycle,     rule::idle_trait,    rule::research_cycle,
      rule::free_money,       rule::bad_range,       rule::no_map,        rule::no_teams,
      rule::too_many_units,   rule::no_player,       rule::no_start,      rule::blocked_start,
      rule::empty_team,       rule::helpless_side,   rule::no_power,      rule::never_ends,
      rule::over_at_start,    rule::locked_mission,  rule::unit_off_map,  rule::blocked,
      rule::cramped,          rule::unknown_rank,    rule::never_present, rule::incomplete,
      rule::bad_link,         rule::never_fires,     rule::no_effect,     rule::true_at_start,
      rule::busy_loop,        rule::too_late,        rule::blocked_spawn, rule::no_route,
      rule::never_opens,      rule::impossible,      rule::too_few,       rule::unreachable,
      rule::unkillable,       rule::too_short,       rule::past_limit,    rule::never_met,
      rule::walled_off,       rule::out_of_range,    rule::tight,         rule::already_decided,
      rule::no_deadline,      rule::no_place,        rule::wrong_ground,  rule::no_camera,
      rule::keys_clash,       rule::past_end,        rule::blind_camera,  rule::unknown_speaker,
      rule::empty_line,       rule::too_brief,       rule::no_model,      rule::missing_clip,
      rule::silent_cue,       rule::unknown_sound,   rule::untranslated,  rule::stale,
      rule::missing_glyph};
  return rules;
}

}  // namespace sandtable::project
