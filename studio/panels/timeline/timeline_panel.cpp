#include "formats/records/value_text.hpp"
#include "studio/panels/kit/form.hpp"
#include "studio/panels/panels.hpp"
#include "studio/panels/timeline/timeline_picture.hpp"
#include "studio/tools/actions.hpp"
#include "studio/tools/speech.hpp"

namespace sandtable::studio {
namespace {

using Clock = std::chrono::steady_clock;

constexpr int frame_milliseconds = 16;

class TimelinePanel final : public wxPanel {
 public:
  TimelinePanel(wxWindow* parent, Studio& studio)
      : wxPanel(parent),
        studio_(studio),
        session_(studio.session),
        editor_(studio.timeline),
        bar_(new Canvas(this, "timeline bar", [this](Painter& painter) { draw_bar(painter); })),
        canvas_(new Canvas(this, "timeline", [this](Painter& painter) { draw(painter); })) {
    bar_->SetMinSize({-1, 36});
    bar_->takes_focus = false;
    bar_->after_input = [this] {
      if (!canvas_->editing()) canvas_->SetFocus();
    };
    auto* sizer = new wxBoxSizer(wxVERTICAL);
    sizer->Add(bar_, wxSizerFlags().Expand());
    sizer->Add(canvas_, wxSizerFlags(1).Expand());
    SetSizer(sizer);
    take_input();
    bar_->redraw_on(editor_.changed);
    bar_->redraw_on(studio.workbench.changed);
    canvas_->redraw_on(editor_.changed);
    canvas_->redraw_on(studio.findings.changed);
    subscriptions_ = {editor_.opened.listen([this](const Touch& touch) { open(touch); }),
                      editor_.changed.listen([this] { keep_time(); })};
    clock_.Bind(wxEVT_TIMER, [this](wxTimerEvent&) {
      const Clock::time_point before = std::exchange(advanced_, Clock::now());
      editor_.advance(std::chrono::duration<double>(advanced_ - before).count());
    });
  }

 private:
  void take_input() {
    canvas_->on_hover = [this](std::optional<wxPoint> at) {
      editor_.hover(at ? std::optional(to_vec(*at)) : std::nullopt);
      const Grip grip = editor_.hovered().grip;
      canvas_->SetCursor(grip == Grip::start || grip == Grip::end ? wxCursor(wxCURSOR_SIZEWE)
                                                                  : wxNullCursor);
    };
    canvas_->on_pan = [this](wxPoint by) { editor_.pan(to_vec(by)); };
    canvas_->on_wheel = [this](const Click& click, double notches) {
      if (click.shift) return editor_.pan({notches * 60, 0});
      if (click.at.x < track_heading) return editor_.pan({0, notches * lane_height});
      editor_.zoom_at(click.at.x, notches);
    };
    canvas_->Bind(wxEVT_KEY_DOWN, [this](wxKeyEvent& event) {
      const double step = event.ShiftDown() ? 1 : to_seconds({1});
      switch (event.GetKeyCode()) {
        case WXK_SPACE: return studio_.commands.run("scene.play");
        case WXK_HOME: return editor_.seek(0);
        case WXK_END: return editor_.seek(to_seconds(editor_.reel().length));
        case WXK_LEFT: return editor_.seek(editor_.playhead() - step);
        case WXK_RIGHT: return editor_.seek(editor_.playhead() + step);
        default: event.Skip(event.GetKeyCode() != WXK_ESCAPE || !editor_.cancel());
      }
    });
  }

  // Each beat is asked for after the last has been drawn, so a slow view never starves the input.
  void keep_time() {
    const bool began = !std::exchange(was_playing_, editor_.playing());
    if (!editor_.playing()) return clock_.Stop();
    if (began) advanced_ = Clock::now();
    if (!clock_.IsRunning()) clock_.StartOnce(frame_milliseconds);
  }

  void add(std::size_t track) {
    const Reel reel = editor_.reel();
    if (reel.tracks[track].kind == TrackKind::camera) return studio_.commands.run("scene.key");
    const sim::Point at = studio_.projector.showing() ? studio_.projector.middle() : sim::Point{};
    add_clip(session_, reel, reel.tracks[track], to_ticks(editor_.playhead()), at);
    if (const auto* line = formats::as<formats::Line>(session_.only_selected()))
      type_line(track, *line);
  }

  void type_line(std::size_t track, const formats::Line& line) {
    wxRect area = to_wx(editor_.box_of(track, *editor_.reel().clip(line.id)).grown(2));
    area.width = std::max(area.width, 420);
    area.x =
        std::max(std::min(area.x, canvas_->GetClientSize().x - area.width), wxRound(track_heading));
    canvas_->edit(area, on_one_line(line.text), [this, id = line.id](const std::string& text) {
      session_.apply(setting(session_.content(), {id}, "text", from_one_line(text)));
    });
  }

  void open(const Touch& touch) {
    if (touch.grip == Grip::track) return add(touch.track);
    const Clip* clip = editor_.reel().clip(touch.clip);
    if (!clip) return;
    editor_.seek(to_seconds(clip->start));
    if (const auto* line = formats::as<formats::Line>(clip->record))
      return type_line(touch.track, *line);
    if (clip->record->kind == Kind::camera_key) studio_.projector.look_through_camera(true);
  }

  void offer_actions() {
    const RecordId clip = editor_.touch(to_vec(canvas_->pointer())).clip;
    if (clip == RecordId::none) return;
    if (!session_.selected(clip)) session_.select({clip});
    pop_up(*canvas_, studio_.commands, {"edit.duplicate", "edit.delete"});
  }

  // For scripts: "Lines 2" is the second clip of that track, and "0:04" is on the ruler.
  void name_parts(Painter& painter) const {
    const Reel& reel = editor_.reel();
    for (std::size_t track = 0; track < reel.tracks.size(); ++track) {
      const Track& row = reel.tracks[track];
      painter.add({row.title, to_wx(editor_.box_of(track))});
      for (int number = 0; const Clip& clip : row.clips) {
        painter.add({fmt::format("{} {}", row.title, ++number), to_wx(editor_.box_of(track, clip)),
                     fmt::format("{} to {}", to_seconds(clip.start), to_seconds(clip.end))});
      }
    }
    for (int second = 0; editor_.x_of(second) < painter.visible.width; ++second) {
      painter.add({fmt::format("{}:{:02}", second / 60, second % 60),
                   to_wx(Box{editor_.x_of(second), ruler_height / 2}.grown(5))});
    }
  }

  void draw(Painter& painter) {
    const Reel& reel = editor_.reel();
    if (!reel.scene) return draw_welcome(painter);
    const Vec size{1.0 * painter.visible.width, 1.0 * painter.visible.height};
    editor_.resize(size);
    if (cairo_t* context = painter.context()) {
      draw_timeline(context, size, editor_, session_, studio_.findings.all());
    } else {
      name_parts(painter);
    }
    painter.add({.name = "tracks",
                 .area = painter.visible,
                 .drag = [this](const Click& click) { steer(editor_, click); },
                 .menu = [this] { offer_actions(); }});
    for (std::size_t track = 0; track < reel.tracks.size(); ++track) {
      const Box place{track_heading - 29, editor_.box_of(track).y + 2, 24, lane_height - 5};
      if (place.y < ruler_height) continue;
      draw_button(painter, to_wx(place),
                  {"add " + reel.tracks[track].title,
                   {},
                   "add",
                   "Add one at the playhead",
                   [this, track] { add(track); }},
                  Relief::flat);
    }
    const std::string time = time_text(editor_.playhead());
    wxRect corner = to_wx(Box{12, 0, track_heading - 24, ruler_height});
    painter.add({"time", corner, time});
    painter.text(corner, time, {painter.colours.text, Face::strong});
    painter.text(corner, tr("of {}", time_text(to_seconds(reel.length))),
                 {painter.colours.muted, Face::small, wxALIGN_RIGHT});
  }

  void draw_welcome(Painter& painter) const {
    Form form(painter, wxRect(0, 0, 480, 150).CentreIn(painter.visible));
    painter.text(form.row(40), tr("Direct a cutscene"), {painter.colours.text, Face::title});
    form.note(
        "A briefing plays on a set before the mission. A scene on the battlefield plays when "
        "a Cutscene node of the graph starts it.");
    form.buttons({button_for(studio_.commands["add.briefing"], "New briefing"),
                  button_for(studio_.commands["add.cutscene"], "New battlefield scene")});
  }

  void draw_bar(Painter& painter) {
    const Reel& reel = editor_.reel();
    if (!reel.scene) return;
    wxRect bar = painter.visible.Deflate(6, 4);
    const auto place = [&](const Button& button, Relief relief = Relief::flat) {
      draw_button(painter, take_left(bar, width_of(painter, button)), button, relief);
      take_left(bar, 3);
    };
    const auto command = [&](const char* id, const char* label = "") {
      return button_for(studio_.commands[id], label);
    };
    draw_choice(painter, take_left(bar, 200),
                choice_of("Cutscene", session_.content().listed(Kind::cutscene), reel.scene->id,
                          [this](RecordId id) { session_.select({id}); }));
    place({"new", {}, "new", "New cutscene…", [this] {
             pop_up(*bar_, studio_.commands, {"add.briefing", "add.briefing_tent", "add.cutscene"});
           }});
    take_left(bar, 6);
    place({"rewind", {}, "rewind", "Go to the start  (Home)", [this] { editor_.seek(0); }});
    Button play = command("scene.play");
    if (editor_.playing()) play.icon = "pause";
    place(play, Relief::raised);
    take_left(bar, 10);
    place(command("scene.key", "Key view"), Relief::raised);
    place(command("scene.actor", "Add actor"), Relief::raised);
    take_left(bar, 10);
    for (const char* id : {"scene.show_all", "scene.snap"}) {
      draw_button(painter, take_right(bar, 32), command(id), Relief::flat);
      take_right(bar, 2);
    }
    draw_selected(painter, bar);
  }

  // The choices that are made most often for the selected key or line.
  void draw_selected(Painter& painter, wxRect bar) {
    const Record* only = session_.only_selected();
    if (!only || !editor_.reel().clip(only->id)) return;
    const RecordId id = only->id;
    const auto set = [this, id](const char* field, const formats::Value& value) {
      session_.apply(setting(session_.content(), {id}, field, value));
    };
    const auto labelled = [&](const Choice& choice) {
      const std::string label = translated(choice.name);
      painter.text(take_left(bar, painter.width_of(label) + 8), label, {painter.colours.muted});
      draw_choice(painter, take_left(bar, 112), choice);
      take_left(bar, 6);
    };
    if (const formats::Field* easing = formats::describe(only->kind).field("easing")) {
      Choice choice{"Easing",
                    {},
                    static_cast<std::size_t>(formats::get(*only, *easing).integer()),
                    [set](std::size_t index) { set("easing", static_cast<std::int64_t>(index)); }};
      for (const std::string_view name : easing->choices)
        choice.options.push_back(menu_text(formats::label_of(name)));
      labelled(choice);
    }
    if (const auto* key = formats::as<formats::CameraKey>(only)) {
      draw_button(painter, take_left(bar, 52),
                  {"cut",
                   "Cut",
                   {},
                   "Hold the shot before, and jump to this one",
                   [set, cut = key->cut] { set("cut", std::int64_t{!cut}); },
                   true,
                   key->cut},
                  Relief::raised);
    }
    if (const auto* line = formats::as<formats::Line>(only)) {
      labelled(reference_choice(session_, *line, "speaker", "Speaker", "Caption"));
    }
  }

  Studio& studio_;
  Session& session_;
  TimelineEditor& editor_;
  Canvas *bar_, *canvas_;
  wxTimer clock_;
  Clock::time_point advanced_;
  bool was_playing_ = false;
  std::vector<Subscription> subscriptions_;
};

}  // namespace

wxWindow* make_timeline_panel(wxWindow* parent, Studio& studio) {
  return new TimelinePanel(parent, studio);
}

}  // namespace sandtable::studio
