#include <algorithm>

#include "runtime/hud/panels.hpp"

// The panels of someone who looks on.
namespace sandtable::runtime {
namespace {

void add_seek_bar(const Plate& plate, Game& game, Box track) {
  const Match::Timeline timeline = game.match().timeline();
  const auto end = static_cast<float>(std::max(timeline.end.raw, 1));
  const auto across = [&](sim::Ticks tick) {
    return track.x + track.width * std::min(static_cast<float>(tick.raw) / end, 1.0F);
  };
  const sim::Ticks now = game.scene().frame->tick;
  const float middle = track.centre().y;
  plate.bar({track.x, middle - 3, track.width, 6}, static_cast<float>(now.raw) / end, inks::brass);
  for (const Milestone& milestone : timeline.history->milestones) {
    if (milestone.kind == Milestone::Kind::node) continue;
    const float x = across(milestone.tick);
    plate.list().AddLine({x, middle - 10}, {x, middle - 5}, inks::quiet);
  }
  plate.list().AddCircleFilled({across(timeline.seeking.value_or(now)), middle}, 7, inks::text);
  plate.text({track.high().x + 14, middle - 10},
             fmt::format("{} / {}", clock_text(now), clock_text(timeline.end)), {Face::bold});

  ImGui::SetCursorScreenPos({track.x - 8, track.y});
  ImGui::InvisibleButton("seek", {track.width + 16, track.height});
  if (!ImGui::IsItemActive() || !ImGui::IsMousePosValid()) return;
  const float share = std::clamp((ImGui::GetMousePos().x - track.x) / track.width, 0.0F, 1.0F);
  const sim::Ticks wanted{static_cast<std::int32_t>(share * end)};
  if (wanted != timeline.seeking.value_or(now)) game.match().seek(wanted);
}

}  // namespace

void add_watch_bar(const Ui& ui, Game& game, Box box) {
  constexpr float chooser = 190;
  if (!game.is_replay()) box = {box.high().x - chooser - 20, box.y, chooser + 20, box.height};
  const Plate plate(ui, "watch", box);
  if (game.is_replay())
    add_seek_bar(plate, game, {box.x + 22, box.y + 8, box.width - chooser - 160, box.height - 16});
  const std::vector<formats::TeamLook>& teams = game.scene().stage->teams;
  const std::optional<sim::TeamIndex> viewer = game.viewer();
  const std::string label = tr("View: {}", viewer ? teams[*viewer].title : tr("everything"));
  if (!plate.text_button(label.c_str(),
                         {box.high().x - chooser - 10, box.y + 8, chooser, box.height - 16}))
    return;
  const std::size_t next = viewer ? *viewer + 1U : 0;
  game.set_viewer(next < teams.size() ? std::optional(static_cast<sim::TeamIndex>(next))
                                      : std::nullopt);
}

void add_profile(const Ui& ui, const Game& game, const DrawProfile& drawn, double frame_ms) {
  const auto in_ms = [](double time) { return fmt::format("{:.2f} ms", time); };
  const auto rows = std::to_array<std::pair<const char*, std::string>>({
      {tr("Whole frame"), in_ms(frame_ms)},
      {tr("Ground"), in_ms(drawn.ground_ms)},
      {tr("Fog"), in_ms(drawn.fog_ms)},
      {tr("Units and effects"), in_ms(drawn.gather_ms)},
      {"OpenGL", in_ms(drawn.driver_ms)},
      {tr("Draw calls"), std::to_string(drawn.calls)},
      {tr("Triangles"), std::to_string(drawn.triangles)},
      {tr("Units"), std::to_string(game.scene().frame->units.size())},
  });
  const Box box{ImGui::GetIO().DisplaySize.x - works_width - 240, 160, 220,
                20 + 18.0F * rows.size()};
  const Plate plate(ui, "profile", box, false);
  float y = box.y + 10;
  for (const auto& [title, value] : rows) {
    plate.text({box.x + 14, y}, title, {Face::small, inks::quiet});
    plate.text({box.high().x - 14, y}, value, {Face::small, inks::text, Align::right});
    y += 18;
  }
}

}  // namespace sandtable::runtime
