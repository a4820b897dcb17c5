#pragma once

#include "studio/tools/session.hpp"

// The campaign as one list of chapters and missions that can be reordered.
namespace sandtable::studio {

struct CampaignRow {
  RecordId id{};  // none for the heading of the missions that are in no chapter
  bool heading = false;
  bool operator==(const CampaignRow&) const = default;
};

// Each chapter and then its missions, in the order of play.
[[nodiscard]] std::vector<CampaignRow> campaign_rows(const Content& content);

// Puts a mission, or a chapter with its missions, before row `gap`.
[[nodiscard]] Edit reorder_campaign(const Content& content, RecordId moved, std::size_t gap);

// Adds `other` to the missions that unlock this one, or takes it out.
[[nodiscard]] Edit toggle_unlock(const formats::Mission& mission, RecordId other);

// "After landing and bridge", "Open from the start".
[[nodiscard]] std::string unlock_text(const Content& content, const formats::Mission& mission);

// The first takes in all the missions.
void add_chapter(Session& session);

}  // namespace sandtable::studio
