#include "runtime/match/review/explain.hpp"
#include "studio/panels/kit/form.hpp"
#include "studio/panels/review/review.hpp"
#include "studio/tools/review/review_words.hpp"

namespace sandtable::studio {
namespace {

constexpr int refresh_milliseconds = 300;

class WhyStrip final : public Canvas {
 public:
  WhyStrip(wxWindow* parent, Studio& studio)
      : Canvas(parent, "why", [this](Painter& painter) { draw(painter); }),
        studio_(studio),
        subscription_(studio.workbench.changed.listen([this] { follow_play(); })) {
    takes_focus = false;
    is_bar = true;
    SetMinSize({-1, 124});
    timer_.Bind(wxEVT_TIMER, [this](wxTimerEvent&) { ask_match(); });
    Hide();
    follow_play();
  }

 private:
  void follow_play() {
    const bool playing = studio_.workbench.playing();
    if (Show(playing)) GetParent()->Layout();
    asked_.reset();
    if (!playing) return timer_.Stop();
    if (!timer_.IsRunning()) timer_.Start(refresh_milliseconds);
    ask_match();
  }

  // Asking waits for the match's thread, so it is done once for a tick, and not while winding.
  void ask_match() {
    const runtime::Match& match = *studio_.workbench.view().match();
    if (!IsShownOnScreen() || match.timeline().seeking) return;
    const Record* selected = studio_.session.only_selected();
    const std::pair question(selected ? selected->id : RecordId::none, match.now().frame->tick);
    if (std::exchange(asked_, question) == question) return;
    const auto& nodes = match.stage().nodes;
    const auto node = std::ranges::find(nodes, static_cast<std::uint64_t>(question.first),
                                        &formats::NodeLook::id);
    title_ = "Why did this not fire?";
    lines_ = {"Select a node, and it explains itself at the time bar's tick."};
    if (node != nodes.end()) {
      const auto index = static_cast<sim::NodeIndex>(node - nodes.begin());
      title_ = runtime::node_title(match.stage(), index) + " at " + tick_text(question.second);
      lines_ = match.explain(index);
    }
    Refresh();
  }

  void draw(Painter& painter) const {
    Form form(painter);
    form.heading(title_);
    std::string all;
    for (const std::string& line : lines_) {
      form.note(line, all.empty() ? painter.colours.text : painter.colours.muted);
      all += line + '\n';
    }
    painter.add({"title", {}, title_});
    painter.add({"text", {}, all});
  }

  Studio& studio_;
  wxTimer timer_;
  std::optional<std::pair<RecordId, sim::Ticks>> asked_;
  std::string title_;
  std::vector<std::string> lines_;
  Subscription subscription_;
};

}  // namespace

wxWindow* make_why_strip(wxWindow* parent, Studio& studio) { return new WhyStrip(parent, studio); }

}  // namespace sandtable::studio
