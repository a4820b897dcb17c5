#pragma once

#include <map>

#include "formats/records/content.hpp"
#include "formats/records/records.hpp"

namespace sandtable::formats {

// How far a player has come.
struct Progress {
  // For each mission won, the carried variables as it left them.
  std::map<RecordId, std::map<RecordId, std::int32_t>> won;
  bool operator==(const Progress&) const = default;
};

// Chapter by chapter, and then those in no chapter. Skirmishes are not in it.
[[nodiscard]] std::vector<const Mission*> campaign_order(const Content& content);

// The missions that must all be won first: those that it names, or else the one before it.
[[nodiscard]] std::vector<RecordId> prerequisites(const Content& content, const Mission& mission);
[[nodiscard]] bool is_unlocked(const Content& content, const Mission& mission,
                               const Progress& progress);
// The first that is unlocked and not yet won; null when there is none.
[[nodiscard]] const Mission* next_mission(const Content& content, const Progress& progress);

// For Setup::variables: each as the latest mission won before this one in the campaign left it, so
// that playing a mission again starts it as it started the first time.
[[nodiscard]] std::map<RecordId, std::int32_t> carried_into(const Content& content,
                                                            const Mission& mission,
                                                            const Progress& progress);

}  // namespace sandtable::formats
