#include "studio/tools/timeline/timeline_editor.hpp"

#include <ranges>
#include <utility>

namespace sandtable::studio {
namespace {

constexpr double zero_x = track_heading + 16;  // so that a key at the start is whole
constexpr double snap_pixels = 7, edge_pixels = 6, key_pixels = 16;
constexpr double least_scale = 0.2, most_scale = 600;
constexpr double latest = 3600;  // seconds

// A scene that fades in would open on a blank view.
sim::Ticks first_light(const Reel& reel) {
  if (!reel.scene || reel.tracks.back().clips.empty()) return {};
  const Clip& fade = reel.tracks.back().clips.front();
  return formats::as<formats::Cue>(fade.record)->type == formats::CueKind::fade_in ? fade.end
                                                                                   : sim::Ticks{};
}

}  // namespace

TimelineEditor::TimelineEditor(Session& session)
    : session_(session),
      subscription_(session.changed.listen([this](const News& news) { on_news(news); })) {
  on_news({.opened = true});
}

void TimelineEditor::on_news(const News& news) {
  const Content& content = session_.content();
  const RecordId before = cutscene_;
  const Record* only = session_.only_selected();
  if (only && only->kind == Kind::cutscene) cutscene_ = only->id;
  if (only && content.find<formats::Cutscene>(only->owner)) cutscene_ = only->owner;
  const formats::Mission* mission = news.opened ? session_.mission() : nullptr;
  if (mission && content.find(mission->briefing_scene)) cutscene_ = mission->briefing_scene;
  if (!content.find(cutscene_)) {
    const auto scenes = content.listed(Kind::cutscene);
    cutscene_ = scenes.empty() ? RecordId::none : scenes.front()->id;
  }
  if (news.of_content() || cutscene_ != before) {
    cancel();  // a gesture cannot outlive the content that it began on
    reel_ = stored_ = Reel(content, cutscene_);
    hovered_ = {};
  }
  if (cutscene_ != before) {
    playhead_ = to_seconds(first_light(reel_));
    scroll_ = 0;
    playing_ = false;
    show_all();
  }
  // What was selected elsewhere must be seen here, and in the view.
  const Clip* clip = only && news.selection && !pressed_ ? reel_.clip(only->id) : nullptr;
  if (clip) seek(to_seconds(clip->start));
  changed.send();
}

void TimelineEditor::preview(const std::optional<Edit>& edit) {
  Content content = session_.content();
  reel_ = edit && edit->change(content) ? Reel(std::move(content), cutscene_) : stored_;
  changed.send();
}

void TimelineEditor::reveal(double seconds) {
  if (size_.x <= zero_x || (x_of(seconds) >= track_heading && x_of(seconds) <= size_.x)) return;
  left_ = std::max(seconds - (size_.x - zero_x) / pixels_a_second_ / 8, 0.0);
}

void TimelineEditor::seek(double seconds) {
  playhead_ = std::clamp(seconds, 0.0, latest);
  if (!pressed_) reveal(playhead_);
  changed.send();
}

void TimelineEditor::toggle_playing() {
  playing_ = !playing_ && reel_.scene;
  seek(playing_ && playhead_ >= to_seconds(reel_.length) ? 0 : playhead_);
}

void TimelineEditor::advance(double seconds) {
  if (!playing_) return;
  const double end = to_seconds(reel_.length);
  playing_ = playhead_ + seconds < end;
  seek(std::min(playhead_ + seconds, end));
}

void TimelineEditor::resize(Vec size) {
  if (std::exchange(size_, size) != size && fits_all_) show_all();
}

void TimelineEditor::pan(Vec pixels) {
  left_ = std::clamp(left_ - pixels.x / pixels_a_second_, 0.0, latest);
  const double end = reel_.tracks.empty() ? 0 : box_of(reel_.tracks.size() - 1).bottom() + scroll_;
  scroll_ = std::clamp(scroll_ - pixels.y, 0.0, std::max(end - size_.y, 0.0));
  fits_all_ = false;
  changed.send();
}

void TimelineEditor::zoom_at(double x, double notches) {
  const double kept = seconds_at(x);
  pixels_a_second_ =
      std::clamp(pixels_a_second_ * std::pow(1.25, notches), least_scale, most_scale);
  pan({x - x_of(kept), 0});
}

void TimelineEditor::show_all() {
  left_ = 0;
  const double span = std::max(to_seconds(reel_.length) * 1.06, 12.0);
  pixels_a_second_ = std::clamp((size_.x - zero_x) / span, least_scale, most_scale);
  fits_all_ = true;
  changed.send();
}

double TimelineEditor::x_of(double seconds) const {
  return zero_x + (seconds - left_) * pixels_a_second_;
}

double TimelineEditor::seconds_at(double x) const {
  return left_ + (x - zero_x) / pixels_a_second_;
}

std::pair<double, double> TimelineEditor::ruler_steps() const {
  static constexpr std::array<std::pair<double, double>, 10> steps{{{0.25, 0.05},
                                                                    {0.5, 0.1},
                                                                    {1, 0.25},
                                                                    {2, 0.5},
                                                                    {5, 1},
                                                                    {10, 2},
                                                                    {30, 5},
                                                                    {60, 10},
                                                                    {300, 60},
                                                                    {600, 120}}};
  return *std::find_if(steps.begin(), steps.end() - 1,
                       [&](const auto& step) { return step.first * pixels_a_second_ >= 50; });
}

Box TimelineEditor::box_of(std::size_t track) const {
  Box box{0, ruler_height - scroll_, size_.x, 0};
  for (const Track& row : std::span(reel_.tracks).first(track + 1)) {
    box = {0, box.bottom(), size_.x, row.lanes * lane_height};
  }
  return box;
}

Box TimelineEditor::box_of(std::size_t track, const Clip& clip) const {
  const double top = box_of(track).y + clip.lane * lane_height + 3,
               left = x_of(to_seconds(clip.start));
  if (clip.is_key) return {left - key_pixels / 2, top, key_pixels, lane_height - 6};
  return {left, top, std::max(x_of(to_seconds(clip.end)) - left, 10.0), lane_height - 6};
}

// The keys on either side of a cut lie so close that their boxes overlap.
RecordId TimelineEditor::nearest_key(std::size_t track, int lane, double x) const {
  return std::ranges::min(reel_.tracks[track].clips, {},
                          [&](const Clip& key) {
                            return std::pair(key.lane != lane,
                                             std::abs(x_of(to_seconds(key.start)) - x));
                          })
      .record->id;
}

Touch TimelineEditor::touch(Vec at) const {
  if (at.y < ruler_height) return {at.x < track_heading ? Grip::nothing : Grip::ruler};
  for (std::size_t track = 0; track < reel_.tracks.size(); ++track) {
    if (!box_of(track).contains(at)) continue;
    if (at.x < track_heading) return {Grip::heading, track};
    for (const Clip& clip : reel_.tracks[track].clips | std::views::reverse) {
      const Box box = box_of(track, clip);
      if (!box.contains(at)) continue;
      if (clip.is_key) return {Grip::clip, track, nearest_key(track, clip.lane, at.x)};
      const double edge = std::min(edge_pixels, box.width / 3);
      return {at.x > box.right() - edge ? Grip::end
              : at.x < box.x + edge     ? Grip::start
                                        : Grip::clip,
              track, clip.record->id};
    }
    return {Grip::track, track};
  }
  return {};
}

void TimelineEditor::hover(std::optional<Vec> at) {
  const Touch under = at ? touch(*at) : Touch{};
  if (std::exchange(hovered_, under) != under) changed.send();
}

void TimelineEditor::press(const Hand& hand) {
  cancel();
  pressed_ = hand.at;
  fits_all_ = moved_ = false;
  held_ = touch(hand.at);
  if (held_.grip == Grip::ruler) return scrub(hand);
  if (held_.clip == RecordId::none) return;
  RecordIds ids = selection();
  if (!hand.shift && !session_.selected(held_.clip)) ids.clear();
  if (std::erase(ids, held_.clip) == 0 || !hand.shift) ids.push_back(held_.clip);
  session_.select(ids);
}

void TimelineEditor::scrub(const Hand& hand) {
  playing_ = false;
  const Hand exact{.control = snaps};
  const sim::Ticks time =
      snap({{}}, seconds_at(std::max(hand.at.x, track_heading)), hand.control ? exact : hand);
  snapped_.reset();
  seek(to_seconds(time));
}

sim::Ticks TimelineEditor::snap(const std::vector<sim::Ticks>& edges, double seconds,
                                const Hand& hand) {
  snapped_.reset();
  if (snaps == hand.control) return to_ticks(seconds);
  const bool scrubbing = held_.grip == Grip::ruler;
  std::vector<sim::Ticks> marks;
  if (!scrubbing) marks.push_back(to_ticks(playhead_));
  for (const Track& track : stored_.tracks) {
    for (const Clip& clip : track.clips) {
      if (scrubbing || !session_.selected(clip.record->id))
        marks.insert(marks.end(), {clip.start, clip.end});
    }
  }
  // The playhead must glide, so it keeps to the ruler's lines only where it is put down.
  const double step = scrubbing && moved_ ? to_seconds({1}) : ruler_steps().second;
  sim::Ticks by =
      to_ticks(std::round((to_seconds(edges.front()) + seconds) / step) * step) - edges.front();
  double nearest = (scrubbing ? snap_pixels / 2 : snap_pixels) / pixels_a_second_;
  for (const sim::Ticks mark : marks) {
    for (const sim::Ticks edge : edges) {
      const double away = std::abs(to_seconds(mark - edge) - seconds);
      if (away >= nearest) continue;
      nearest = away;
      by = mark - edge;
      snapped_ = mark;
    }
  }
  return by;
}

Edit TimelineEditor::dragged_edit(const Hand& hand) {
  const Clip& clip = *stored_.clip(held_.clip);
  const double seconds = (hand.at.x - pressed_->x) / pixels_a_second_;
  constexpr sim::Ticks shortest{2};
  if (held_.grip == Grip::end) {
    const sim::Ticks end = clip.end + snap({clip.end}, seconds, hand);
    return trim_edit(stored_, held_.clip, clip.start, std::max(end, clip.start + shortest));
  }
  if (held_.grip == Grip::start) {
    const sim::Ticks start =
        std::min(clip.start + snap({clip.start}, seconds, hand), clip.end - shortest);
    return trim_edit(stored_, held_.clip, std::max(start, sim::Ticks{}), clip.end);
  }
  sim::Ticks by = snap({clip.start, clip.end}, seconds, hand);
  const RecordIds ids = selection();
  for (const RecordId id : ids) by = std::max(by, -stored_.clip(id)->start);
  return shift_edit(stored_, ids, by);
}

void TimelineEditor::drag(const Hand& hand) {
  if (!pressed_) return;
  moved_ = moved_ || hand.left(*pressed_);
  if (!moved_) return;
  if (held_.grip == Grip::ruler) return scrub(hand);
  if (session_.selected(held_.clip)) return preview(edit_ = dragged_edit(hand));
  band_ = Box::between(*pressed_, hand.at);
  changed.send();
}

void TimelineEditor::release(const Hand& hand) {
  if (!pressed_) return;
  drag(hand);
  snapped_.reset();
  if (const auto edit = std::exchange(edit_, std::nullopt)) {
    session_.apply(*edit);
    preview({});
  } else if (const auto band = std::exchange(band_, std::nullopt)) {
    RecordIds ids = hand.shift ? selection() : RecordIds{};
    for (std::size_t track = 0; track < reel_.tracks.size(); ++track) {
      for (const Clip& clip : reel_.tracks[track].clips) {
        if (band->touches(box_of(track, clip))) ids.push_back(clip.record->id);
      }
    }
    session_.select(ids);
  } else if (held_.grip != Grip::ruler && !hand.shift) {
    const formats::Actor* actor =
        held_.grip == Grip::heading ? reel_.tracks[held_.track].actor : nullptr;
    session_.select({actor ? actor->id : held_.clip});
    const Touch touched = std::exchange(held_, {Grip::ruler});
    if (hand.twice && touched.grip == Grip::track) scrub(hand);
    if (hand.twice) opened.send(touched);
  }
  pressed_.reset();
  changed.send();
}

bool TimelineEditor::cancel() {
  if (!std::exchange(pressed_, std::nullopt)) return false;
  edit_.reset();
  band_.reset();
  snapped_.reset();
  reel_ = stored_;
  changed.send();
  return true;
}

RecordIds TimelineEditor::selection() const {
  RecordIds ids = session_.selection();
  std::erase_if(ids, [&](RecordId id) { return !stored_.clip(id); });
  return ids;
}

void TimelineEditor::duplicate() {
  const RecordIds ids = selection();
  sim::Ticks first = sim::never, last;
  for (const RecordId id : ids) {
    first = std::min(first, stored_.clip(id)->start);
    last = std::max(last, stored_.clip(id)->end);
  }
  const sim::Ticks to = to_ticks(playhead_) != first ? to_ticks(playhead_) : last + sim::seconds(1);
  copy_clips(session_, stored_, ids, to - first);
}

}  // namespace sandtable::studio
