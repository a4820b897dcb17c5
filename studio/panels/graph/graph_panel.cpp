#include "studio/panels/graph/graph_picture.hpp"
#include "studio/panels/kit/finder.hpp"
#include "studio/panels/kit/form.hpp"
#include "studio/panels/panels.hpp"
#include "studio/panels/review/review.hpp"
#include "studio/tools/actions.hpp"
#include "studio/tools/graph/live.hpp"
#include "studio/tools/speech.hpp"

namespace sandtable::studio {
namespace {

constexpr int live_milliseconds = 200;

class GraphPanel final : public wxPanel {
 public:
  GraphPanel(wxWindow* parent, Studio& studio)
      : wxPanel(parent),
        studio_(studio),
        session_(studio.session),
        editor_(studio.graph),
        bar_(new Canvas(this, "graph bar", [this](Painter& painter) { draw_bar(painter); })),
        search_(make_search_field(this, "graph search", "Find a node",
                                  [this](const std::string& text) { editor_.find(text); })),
        canvas_(new Canvas(this, "graph", [this](Painter& painter) { draw(painter); })),
        finder_(new Finder(
            canvas_, "add", "Type to search", {320, row_height * 10},
            [this](const std::string& query) { return offers(query); },
            [this](const Task& task) { close_finder(task); })) {
    finder_->Hide();
    bar_->SetMinSize({-1, 34});
    bar_->takes_focus = false;
    search_->SetMinSize({190, 26});
    auto* top = new wxBoxSizer(wxHORIZONTAL);
    top->Add(bar_, wxSizerFlags(1));
    top->Add(search_, wxSizerFlags().CentreVertical().Border(wxRIGHT, 6));
    auto* sizer = new wxBoxSizer(wxVERTICAL);
    sizer->Add(top, wxSizerFlags().Expand());
    sizer->Add(canvas_, wxSizerFlags(1).Expand());
    sizer->Add(make_why_strip(this, studio), wxSizerFlags().Expand());
    SetSizer(sizer);
    take_input();
    for (Canvas* drawn : {bar_, canvas_}) {
      drawn->redraw_on(editor_.changed);
      drawn->redraw_on(studio.findings.changed);
    }
    subscriptions_ = {editor_.wants_addition.listen([this](Vec pixel) { open_finder(pixel); }),
                      editor_.opened.listen([this](RecordId id) { open(id); }),
                      editor_.refused.listen(studio.notify),
                      session_.changed.listen([this](const News& news) {
                        if (news.of_records()) finder_->Hide();
                      }),
                      studio.workbench.changed.listen([this] { follow_play(); })};
    live_.Bind(wxEVT_TIMER, [this](wxTimerEvent&) { canvas_->Refresh(); });
    follow_play();
  }

  void SetFocus() override { search_->SetFocus(); }

 private:
  void take_input() {
    canvas_->on_hover = [this](std::optional<wxPoint> at) {
      editor_.hover(at ? std::optional(to_vec(*at)) : std::nullopt);
    };
    canvas_->on_pan = [this](wxPoint by) { editor_.pan(to_vec(by)); };
    canvas_->on_wheel = [this](const Click& click, double notches) {
      editor_.zoom_at(to_vec(click.at), notches);
    };
    canvas_->Bind(wxEVT_KEY_DOWN, [this](wxKeyEvent& event) {
      const int key = event.HasAnyModifiers() ? 0 : event.GetKeyCode();
      if (key == WXK_ESCAPE && editor_.cancel()) return;
      if (key == WXK_SPACE) return studio_.commands.run("graph.add");
      if (key == WXK_HOME) return editor_.show_all();
      event.Skip();
    });
    search_->Bind(wxEVT_CHAR_HOOK, [this](wxKeyEvent& event) {
      const int key = event.GetKeyCode();
      if (key == WXK_RETURN || key == WXK_NUMPAD_ENTER) return editor_.select_next_found();
      if (key != WXK_ESCAPE) return event.Skip();
      search_->Clear();
      canvas_->SetFocus();
    });
  }

  void follow_play() {
    if (studio_.workbench.playing() == live_.IsRunning()) return;
    studio_.workbench.playing() ? void(live_.Start(live_milliseconds)) : live_.Stop();
    canvas_->Refresh();
  }

  std::vector<Found> offers(const std::string& query) {
    const auto& end = editor_.loose_end();
    std::vector<Found> rows;
    for (const Addition& addition :
         additions(query, end ? std::optional(end->held) : std::nullopt)) {
      const auto* kind = std::get_if<sim::NodeKind>(&addition.what);
      const std::string label(addition.label);
      rows.push_back({kind ? std::string(formats::name_of(*kind)) : label, translated(label),
                      std::string(kind ? icon_of(*kind) : "frame"), translated(addition.category),
                      translated(addition.help),
                      kind ? mixed(colour_of(*kind), palette().text, 0.3) : wxColour(), true,
                      [this, addition] { editor_.add(addition); }});
    }
    return rows;
  }

  void open_finder(Vec pixel) {
    const wxSize room = canvas_->GetClientSize() - finder_->GetSize() - wxSize(6, 6);
    finder_->Move(std::max(std::min(wxRound(pixel.x), room.x), 0),
                  std::max(std::min(wxRound(pixel.y), room.y), 0));
    finder_->Show();
    finder_->Layout();
    finder_->start();
  }

  void close_finder(const Task& chosen) {
    finder_->Hide();
    canvas_->SetFocus();
    chosen ? chosen() : void(editor_.cancel());
  }

  // A frame's title and a comment are typed in place. A node shows its places on the map.
  void open(RecordId id) {
    const Plate* plate = editor_.board().plate(id);
    if (!plate) return studio_.workbench.look_at_selection();
    const bool comment = plate->is_comment();
    formats::GraphFrame frame = *plate->frame;
    if (comment && frame.text.find('\n') != std::string::npos)
      return studio_.show_panel("inspector");
    wxRect line = in_window(plate->box);
    line = {line.x + 4, line.y + 4, std::clamp(line.width - 8, 200, 480), 26};
    canvas_->edit(
        line, comment ? frame.text : frame.title, [this, id, comment](const std::string& text) {
          session_.apply(setting(session_.content(), {id}, comment ? "text" : "title", text));
        });
  }

  void offer_actions(wxPoint at) {
    const Hit hit = editor_.point_out(to_vec(at));
    if (hit.part == Part::nothing) return studio_.commands.run("graph.add");
    if (hit.part == Part::wire) return pop_up(*canvas_, studio_.commands, {"edit.delete"});
    pop_up(*canvas_, studio_.commands,
           {"edit.copy", "edit.duplicate", "edit.rename", "edit.delete", "", "edit.group",
            "graph.unframe", "graph.tidy", "", "view.selection"});
  }

  [[nodiscard]] wxRect in_window(const Box& box) const {
    const Lookout& lookout = editor_.lookout();
    return to_wx(
        Box::between(lookout.to_window(box.corner()), lookout.to_window(box.far_corner())));
  }

  [[nodiscard]] GraphNotes notes() const {
    GraphNotes notes;
    for (const project::Finding& finding : studio_.findings.all())
      notes.findings.emplace(finding.record, &finding);
    if (const runtime::Match* match = studio_.workbench.view().match()) {
      const auto frame = match->now().frame;
      notes.tick = frame->tick;
      for (std::size_t index = 0; index < frame->nodes.size(); ++index) {
        notes.statuses.emplace(RecordId{match->stage().nodes[index].id}, frame->nodes[index]);
      }
    }
    return notes;
  }

  // For scripts: each card, port, frame and wire in view.
  void name_parts(Painter& painter) const {
    const Board& board = editor_.board();
    const GraphNotes known = notes();
    const Box shown = editor_.lookout().shown();
    const auto dot = [&](Vec at) {
      const Vec pixel = editor_.lookout().to_window(at);
      return to_wx(Box{pixel.x, pixel.y}.grown(5));
    };
    for (const Plate& plate : board.plates) {
      painter.add({"frame " + plate.frame->title, in_window(plate.handle()), plate.frame->text});
      painter.add({"frame " + plate.frame->title + " grip", in_window(plate.grip())});
    }
    for (const Card& card : board.cards) {
      if (card.folded || !shown.touches(card.box)) continue;
      const formats::GraphNode& node = *card.node;
      painter.add({node.name, in_window(card.box), formats::summary_of(board.content(), node)});
      for (const Port port : ports_of(node))
        painter.add(
            {fmt::format("{}/{}", node.name, label_of(node, port)), dot(card.place_of(port))});
      if (const auto found = known.statuses.find(node.id); found != known.statuses.end())
        painter.add({node.name + "/status", {}, status_text(node.type, found->second, known.tick)});
      if (const auto found = known.findings.find(node.id); found != known.findings.end())
        painter.add({node.name + "/finding", {}, found->second->message});
    }
    for (const Wire& wire : board.wires) {
      if (!shown.contains(wire.middle())) continue;
      painter.add({fmt::format("{} to {}", board.card(wire.from.node)->node->name,
                               board.card(wire.to.node)->node->name),
                   dot(wire.middle())});
    }
  }

  void draw(Painter& painter) {
    if (!session_.mission()) return draw_nothing(painter, "Open a mission to see its graph.");
    editor_.resize({1.0 * painter.visible.width, 1.0 * painter.visible.height});
    if (cairo_t* context = painter.context()) {
      draw_graph(context, painter.colours, editor_, session_, notes());
    } else {
      name_parts(painter);
    }
    painter.add({.name = "canvas",
                 .area = painter.visible,
                 .value = fmt::format("{:.0f}%", editor_.lookout().zoom * 100),
                 .drag =
                     [this](const Click& click) {
                       if (click.first) finder_->Hide();
                       steer(editor_, click);
                     },
                 .menu = [this] { offer_actions(canvas_->pointer()); }});
    if (!editor_.board().cards.empty() || !editor_.board().plates.empty() || finder_->IsShown())
      return;
    Form form(painter, wxRect(0, 0, 360, 170).CentreIn(painter.visible));
    painter.text(form.row(40), tr("Tell the mission's story"), {painter.colours.text, Face::title});
    form.note(
        "Objectives say what the player must do. Conditions watch the battle and start "
        "actions. Press Space anywhere to add one, or a whole pattern such as an ambush.");
    form.buttons({button_for(studio_.commands["graph.add"], "Add a node")}, Relief::primary);
  }

  void draw_bar(Painter& painter) {
    if (!session_.mission()) return;
    wxRect bar = painter.visible.Deflate(6, 4);
    draw_choice(painter, take_left(bar, 180),
                choice_of("Mission", session_.content().listed(Kind::mission), session_.opened(),
                          [this](RecordId id) { session_.open(id); }));
    take_left(bar, 8);
    for (const auto& [id, label] : {std::pair("graph.add", "Add"),
                                    {"edit.group", "Frame"},
                                    {"graph.tidy", "Tidy"},
                                    {"graph.show_all", "Show all"}}) {
      const Button button =
          button_for(studio_.commands[id], painter.visible.width < 720 ? "" : label);
      draw_button(painter, take_left(bar, width_of(painter, button)), button, Relief::flat);
    }
    const std::string count = editor_.query().empty()
                                  ? counted(editor_.board().cards.size(), "node")
                                  : fmt::format("{} found", editor_.found().size());
    painter.add({"count", bar, count});
    painter.text(bar.Deflate(6, 0),
                 fmt::format("{}  ·  {:.0f}%", count, editor_.lookout().zoom * 100),
                 {painter.colours.muted, Face::small, wxALIGN_RIGHT});
  }

  Studio& studio_;
  Session& session_;
  GraphEditor& editor_;
  Canvas* bar_;
  wxTextCtrl* search_;
  Canvas* canvas_;
  Finder* finder_;
  wxTimer live_;
  std::vector<Subscription> subscriptions_;
};

}  // namespace

wxWindow* make_graph_panel(wxWindow* parent, Studio& studio) {
  return new GraphPanel(parent, studio);
}

}  // namespace sandtable::studio
