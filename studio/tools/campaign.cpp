#include "studio/tools/campaign.hpp"

#include <algorithm>

#include "formats/story/campaign.hpp"
#include "studio/tools/actions.hpp"

namespace sandtable::studio {
namespace {

using formats::Chapter;
using formats::Mission;

// Gives each chapter and mission the place that it has among the rows.
Result<> arrange(Content& content, const std::vector<CampaignRow>& rows) {
  RecordId holder{};
  std::int32_t chapters = 0, missions = 0;
  for (const CampaignRow& row : rows) {
    if (row.heading) holder = row.id;
    formats::RecordPtr placed;
    if (const auto* known = content.find<Chapter>(row.id)) {
      auto chapter = std::make_shared<Chapter>(*known);
      chapter->position = chapters++;
      placed = chapter;
    } else if (const auto* played = content.find<Mission>(row.id)) {
      auto mission = std::make_shared<Mission>(*played);
      mission->position = missions++;
      mission->chapter = holder;
      placed = mission;
    }
    if (!placed) continue;
    if (Result<> put = content.put(placed); !put) return put;
  }
  return {};
}

}  // namespace

std::vector<CampaignRow> campaign_rows(const Content& content) {
  std::vector<CampaignRow> rows;
  const std::vector<const Mission*> missions = formats::campaign_order(content);
  std::vector<const Record*> chapters = content.listed(Kind::chapter);
  chapters.push_back(nullptr);
  for (const Record* chapter : chapters) {
    rows.push_back({chapter ? chapter->id : RecordId::none, true});
    for (const Mission* mission : missions) {
      if (content.find(mission->chapter) == chapter) rows.push_back({mission->id});
    }
  }
  return rows;
}

Edit reorder_campaign(const Content& content, RecordId moved, std::size_t gap) {
  std::vector<CampaignRow> rows = campaign_rows(content);
  const auto first = std::ranges::find(rows, moved, &CampaignRow::id);
  auto last = first + 1;
  auto to = rows.begin() + static_cast<std::ptrdiff_t>(std::min(gap, rows.size()));
  if (first->heading) {
    // A chapter goes between chapters, and before the missions that are in none.
    last = std::ranges::find(last, rows.end(), true, &CampaignRow::heading);
    to = std::min(std::ranges::find(to, rows.end(), true, &CampaignRow::heading),
                  std::ranges::find(rows, RecordId::none, &CampaignRow::id));
  } else {
    to = std::max(to, rows.begin() + 1);
  }
  if (to < first) std::rotate(to, first, last);
  if (to > last) std::rotate(first, last, to);
  return {"Reorder " + count_text(content, {moved}),
          [rows](Content& now) { return arrange(now, rows); }};
}

Edit toggle_unlock(const Mission& mission, RecordId other) {
  Mission changed = mission;
  changed.always_open = false;
  if (std::erase_if(changed.unlocked_by, [&](const auto& row) { return row.id == other; }) == 0)
    changed.unlocked_by.push_back({other});
  return updating("Set what unlocks " + mission.name, changed);
}

std::string unlock_text(const Content& content, const Mission& mission) {
  std::string text;
  for (const RecordId id : formats::prerequisites(content, mission)) {
    text += (text.empty() ? "After " : " and ") + count_text(content, {id});
  }
  return text.empty() || mission.always_open ? "Open from the start" : text;
}

void add_chapter(Session& session) {
  Chapter chapter;
  chapter.name = project::free_name(session.content(), Kind::chapter, "chapter");
  session.add_one("Add a chapter", [chapter](Content& content) {
    std::vector<CampaignRow> rows = campaign_rows(content);
    const bool first = content.count(Kind::chapter) == 0;
    return project::add_record(content, chapter).and_then([&](RecordId id) {
      rows.insert(std::ranges::find(rows, RecordId::none, &CampaignRow::id) + (first ? 1 : 0),
                  {id, true});
      return arrange(content, rows).map([id] { return id; });
    });
  });
}

}  // namespace sandtable::studio
