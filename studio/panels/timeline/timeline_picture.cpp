#include "studio/panels/timeline/timeline_picture.hpp"

#include "studio/tools/speech.hpp"

namespace sandtable::studio {
namespace {

struct TrackLook {
  const char *icon, *colour;
};

// By TrackKind.
constexpr std::array<TrackLook, 8> track_looks{{{"camera", "#c8902e"},
                                                {"actor", "#35966f"},
                                                {"line_said", "#3672ad"},
                                                {"sound", "#2b8791"},
                                                {"music", "#9c4a80"},
                                                {"light", "#94822c"},
                                                {"ability", "#b3573a"},
                                                {"fade", "#606a82"}}};

class TimelinePicture {
 public:
  TimelinePicture(cairo_t* context, Vec size, const TimelineEditor& editor, const Session& session,
                  const std::vector<project::Finding>& findings)
      : context_(context),
        size_(size),
        editor_(editor),
        reel_(editor.reel()),
        session_(session),
        findings_(findings) {}

  void draw() {
    const Box field{track_heading, ruler_height, size_.x - track_heading, size_.y - ruler_height};
    {
      Sketch sketch(context_);
      sketch.clip(field);
      draw_ground(sketch, field);
      for (std::size_t track = 0; track < reel_.tracks.size(); ++track) draw_clips(sketch, track);
      if (const auto& band = editor_.band()) {
        sketch.fill(*band, faded(colours_.accent, 0.12));
        sketch.outline(*band, colours_.accent, 0);
      }
      if (const auto& time = editor_.snapped())
        sketch.block({x_of(*time), 0, 1, size_.y}, colours_.text);
    }
    Sketch sketch(context_);
    for (std::size_t track = 0; track < reel_.tracks.size(); ++track) draw_heading(sketch, track);
    sketch.block({0, 0, size_.x, ruler_height}, colours_.panel);
    sketch.block({0, ruler_height - 1, size_.x, 1}, colours_.line);
    sketch.block({track_heading - 1, 0, 1, size_.y}, colours_.line);
    sketch.clip({track_heading, 0, field.width, size_.y});
    draw_ruler(sketch);
  }

 private:
  [[nodiscard]] double x_of(sim::Ticks time) const { return editor_.x_of(to_seconds(time)); }

  // Calls `draw` with each of the ruler's times that is in view.
  void each_time(double step, const std::function<void(double)>& draw) const {
    const int first = std::max(static_cast<int>(editor_.seconds_at(track_heading) / step), 0);
    for (int line = first; editor_.x_of(line * step) < size_.x; ++line) draw(line * step);
  }

  void draw_ground(Sketch& sketch, const Box& field) const {
    sketch.block(field, mixed(colours_.well, colours_.chrome, 0.6));
    sketch.block({x_of({}), 0, x_of(reel_.length) - x_of({}), size_.y},
                 mixed(colours_.well, colours_.control, 0.3));
    each_time(editor_.ruler_steps().first, [&](double seconds) {
      sketch.block({editor_.x_of(seconds), 0, 1, size_.y}, faded(colours_.line, 0.4));
    });
    for (std::size_t track = 0; track < reel_.tracks.size(); ++track) {
      sketch.block({0, editor_.box_of(track).bottom() - 1, size_.x, 1}, faded(colours_.line, 0.55));
    }
  }

  [[nodiscard]] static wxColour colour_of(const Track& track) {
    return track_looks.at(static_cast<std::size_t>(track.kind)).colour;
  }

  void draw_heading(Sketch& sketch, std::size_t index) const {
    const Track& track = reel_.tracks[index];
    Box box = editor_.box_of(index);
    box.width = track_heading;
    if (track.actor && session_.selected(track.actor->id)) sketch.block(box, colours_.chosen);
    sketch.block({0, box.bottom() - 1, box.width, 1}, faded(colours_.line, 0.55));
    sketch.block({0, box.y, 3, box.height - 1}, colour_of(track));
    sketch.icon({20, box.y + lane_height / 2},
                track_looks.at(static_cast<std::size_t>(track.kind)).icon,
                mixed(colour_of(track), colours_.text, 0.35));
    sketch.text({36, box.y, box.width - 68, lane_height},
                track.actor ? track.title : translated(track.title), {colours_.text});
  }

  void draw_ruler(Sketch& sketch) const {
    const auto [figures, lines] = editor_.ruler_steps();
    each_time(lines, [&](double seconds) {
      sketch.block({editor_.x_of(seconds), ruler_height - 5, 1, 4}, colours_.faint);
    });
    each_time(figures, [&, fine = figures < 1](double seconds) {
      const std::string text = time_text(seconds);
      sketch.block({editor_.x_of(seconds), 8, 1, ruler_height - 9}, colours_.faint);
      sketch.text({editor_.x_of(seconds) + 5, 3, 60, 16},
                  fine ? text : text.substr(0, text.size() - 3), {colours_.muted, 11});
    });
    sketch.block({x_of({}), ruler_height - 2, x_of(reel_.length) - x_of({}), 2}, colours_.muted);
    const double x = std::round(editor_.x_of(editor_.playhead()));
    sketch.block({x - 1, 10, 2, size_.y}, colours_.error);
    sketch.polygon({{x - 7, 8}, {x + 7, 8}, {x + 7, 17}, {x, 25}, {x - 7, 17}}, colours_.error);
  }

  void draw_clips(Sketch& sketch, std::size_t index) const {
    const Track& track = reel_.tracks[index];
    for (std::size_t at = 0; at < track.clips.size(); ++at) {
      const Clip& clip = track.clips[at];
      const Box box = editor_.box_of(index, clip);
      if (box.x > size_.x) break;
      const Clip* next = at + 1 < track.clips.size() ? &track.clips[at + 1] : nullptr;
      if (clip.is_key) {
        draw_span(sketch, track, clip, next, box);
        draw_key(sketch, track, clip, box);
      } else if (box.right() > track_heading) {
        draw_clip(sketch, track, clip, box);
      }
      const auto finding = std::ranges::find(findings_, clip.record->id, &project::Finding::record);
      if (finding == findings_.end()) continue;
      sketch.disc({box.right() - 1, box.y + 2}, 5.5, colours_.well);
      sketch.disc(
          {box.right() - 1, box.y + 2}, 4,
          finding->severity == project::Severity::error ? colours_.error : colours_.warning);
    }
  }

  // From a key to the next: the camera's easing as a curve, or what an actor does.
  void draw_span(Sketch& sketch, const Track& track, const Clip& clip, const Clip* next,
                 const Box& key) const {
    const double from = key.centre().x,
                 to = x_of(next ? next->start : std::max(reel_.length, clip.start));
    const Box span{from, key.y + 2, to - from, key.height - 4};
    const wxColour tint = colour_of(track);
    const auto* goal = next ? formats::as<formats::CameraKey>(next->record) : nullptr;
    const auto* mark = formats::as<formats::ActorKey>(clip.record);
    const bool still = mark ? !mark->visible : !goal || goal->cut;
    sketch.fill(span, faded(tint, still ? 0.13 : 0.3));
    if (mark) {
      const auto* onward = next ? formats::as<formats::ActorKey>(next->record) : nullptr;
      const char* usual = onward && onward->at != mark->at ? "walk" : "";
      sketch.text({from + 13, span.y, span.width - 24, span.height},
                  clip.label.empty() ? usual : clip.label,
                  {clip.label.empty() ? colours_.muted : colours_.text, 11});
    } else if (!still) {
      const bool slow_start =
          goal->easing == formats::Easing::smooth || goal->easing == formats::Easing::ease_in;
      const bool slow_end =
          goal->easing == formats::Easing::smooth || goal->easing == formats::Easing::ease_out;
      const Vec low{from, span.bottom() - 1}, high{to, span.y + 1}, pull{span.width / 2, 0};
      sketch.curve({low, slow_start ? low + pull : low, slow_end ? high - pull : high, high},
                   mixed(tint, colours_.text, 0.3), 1.5);
    }
  }

  void draw_key(Sketch& sketch, const Track& track, const Clip& clip, const Box& box) const {
    const bool selected = session_.selected(clip.record->id);
    const wxColour tint = mixed(colour_of(track), colours_.text,
                                selected                                    ? 1
                                : editor_.hovered().clip == clip.record->id ? 0.6
                                                                            : 0.25);
    const auto* camera = formats::as<formats::CameraKey>(clip.record);
    if (camera && camera->cut) {
      const Box bar{box.centre().x - 3, box.y, 6, box.height};
      sketch.fill(bar.grown(1.5), colours_.well, 3);
      return sketch.fill(bar, tint, 2);
    }
    sketch.diamond(box.centre(), 9.5, colours_.well);
    sketch.diamond(box.centre(), 7.5, tint);
  }

  void draw_clip(Sketch& sketch, const Track& track, const Clip& clip, Box box) const {
    box.width -= 1;
    const auto* line = formats::as<formats::Line>(clip.record);
    const auto* cue = formats::as<formats::Cue>(clip.record);
    const auto* speaker = line ? reel_.content.find<formats::Actor>(line->speaker) : nullptr;
    const Touch& hovered = editor_.hovered();
    const bool lit = hovered.clip == clip.record->id;
    sketch.fill(box, mixed(colour_of(track), *wxWHITE, lit ? 0.1 : 0), 4);
    if (track.kind == TrackKind::fades) {
      const Box inside = box.grown(-1.5);
      const double dark = cue->type == formats::CueKind::fade_in ? inside.x : inside.right();
      sketch.polygon({{inside.x, inside.bottom()}, inside.far_corner(), {dark, inside.y}},
                     {0, 0, 0, 150});
    }
    Box words{std::max(box.x, track_heading) + 8, box.y, 0, box.height};
    const auto write = [&](std::string_view text, const Lettering& lettering) {
      words.width = box.right() - 5 - words.x;
      words.x += sketch.text(words, text, lettering) + 7;
    };
    if (track.kind == TrackKind::lights && box.width > 20) {
      sketch.disc({words.x + 4, box.centre().y}, 5, to_wx(cue->colour));
      words.x += 15;
    }
    if (speaker)
      write(speaker->title.empty() ? speaker->name : speaker->title, {*wxWHITE, 11.5, true});
    if (box.width > 60) write(clip.label, {faded(*wxWHITE, 0.92), 11.5});
    if (session_.selected(clip.record->id)) sketch.outline(box.grown(-1), colours_.text, 4, 2);
    if (!lit || hovered.grip == Grip::clip) return;
    sketch.fill({hovered.grip == Grip::start ? box.x : box.right() - 5, box.y, 5, box.height},
                *wxWHITE, 2);
  }

  cairo_t* context_;
  Vec size_;
  const Palette& colours_ = palette();
  const TimelineEditor& editor_;
  const Reel& reel_;
  const Session& session_;
  const std::vector<project::Finding>& findings_;
};

}  // namespace

void draw_timeline(cairo_t* context, Vec size, const TimelineEditor& editor, const Session& session,
                   const std::vector<project::Finding>& findings) {
  TimelinePicture(context, size, editor, session, findings).draw();
}

}  // namespace sandtable::studio
