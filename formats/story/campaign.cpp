#include "formats/story/campaign.hpp"

#include <algorithm>

namespace sandtable::formats {

std::vector<const Mission*> campaign_order(const Content& content) {
  std::vector<const Mission*> missions;
  for (const Record* record : content.listed(Kind::mission)) {
    if (as<Mission>(record)->mode == Mode::campaign) missions.push_back(as<Mission>(record));
  }
  return missions;
}

std::vector<RecordId> prerequisites(const Content& content, const Mission& mission) {
  if (mission.always_open) return {};
  std::vector<RecordId> needed;
  for (const Mention& other : mission.unlocked_by) {
    if (content.find<Mission>(other.id) != nullptr) needed.push_back(other.id);
  }
  if (!needed.empty()) return needed;
  const std::vector<const Mission*> order = campaign_order(content);
  const auto place = std::ranges::find(order, mission.id, &Mission::id);
  if (place != order.begin() && place != order.end()) needed.push_back((*(place - 1))->id);
  return needed;
}

bool is_unlocked(const Content& content, const Mission& mission, const Progress& progress) {
  return progress.won.contains(mission.id) ||
         std::ranges::all_of(prerequisites(content, mission),
                             [&](RecordId id) { return progress.won.contains(id); });
}

const Mission* next_mission(const Content& content, const Progress& progress) {
  for (const Mission* mission : campaign_order(content)) {
    if (!progress.won.contains(mission->id) && is_unlocked(content, *mission, progress))
      return mission;
  }
  return nullptr;
}

std::map<RecordId, std::int32_t> carried_into(const Content& content, const Mission& mission,
                                              const Progress& progress) {
  std::map<RecordId, std::int32_t> values;
  if (mission.mode != Mode::campaign) return values;
  for (const Mission* earlier : campaign_order(content)) {
    if (earlier->id == mission.id) break;
    const auto won = progress.won.find(earlier->id);
    if (won == progress.won.end()) continue;
    for (const auto& [id, value] : won->second) {
      const auto* variable = content.find<Variable>(id);
      if (variable != nullptr && variable->carried) values[id] = value;
    }
  }
  return values;
}

}  // namespace sandtable::formats
