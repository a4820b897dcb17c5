#pragma once

#include "studio/tools/session.hpp"

// The rows of the project tree and the outliner. A row holds no text for a record, so a list of
// 100,000 costs little until it is drawn.
namespace sandtable::studio {

struct OutlineRow {
  RecordId id{};  // a record, or the layer that a heading stands for
  Kind kind{};
  int depth = 0;
  bool heading = false;
  bool open = false;
  RecordIds members;  // of a heading or group
  std::string title;  // of a heading
  std::optional<sim::TeamIndex> team;
};

// The headings that the user has opened or closed, against their usual state.
using Toggled = std::set<RecordId>;

// Missions, maps, rules and models. With a query, only those that match, all unfolded.
[[nodiscard]] std::vector<OutlineRow> project_outline(const Content& content,
                                                      const Toggled& toggled,
                                                      std::string_view query);
// What the open mission and its map hold.
[[nodiscard]] std::vector<OutlineRow> scene_outline(const Session& session, const Toggled& toggled,
                                                    std::string_view query);

[[nodiscard]] std::string team_title(const Session& session, std::size_t team);

}  // namespace sandtable::studio
