#include <wx/app.h>
#include <wx/filedlg.h>
#include <wx/frame.h>
#include <wx/msgdlg.h>

#include <cstdio>

#include "formats/base/files.hpp"
#include "runtime/player/launch.hpp"
#include "runtime/view/view.hpp"

namespace sandtable::runtime {
namespace {

void complain(const Error& error) { fmt::print(stderr, "sandtable-player: {}\n", error.message); }

void show_error(const Error& error, wxWindow* parent) {
  complain(error);
  wxMessageBox(wxString::FromUTF8(error.message), "Sandtable", wxOK | wxICON_ERROR, parent);
}

const char* outcome_suffix(sim::Outcome outcome) {
  switch (outcome) {
    case sim::Outcome::victory: return " - Victory";
    case sim::Outcome::defeat: return " - Defeat";
    case sim::Outcome::draw: return " - Draw";
    default: return "";
  }
}

class Window : public wxFrame {
 public:
  Window(Launch launch, Playbill bill, int& status)
      : wxFrame(nullptr, wxID_ANY, {}),
        launch_(std::move(launch)),
        bill_(std::move(bill)),
        status_(status),
        view_(View::create(*this)) {
    const wxSize desktop = wxGetClientDisplayRect().GetSize();
    SetMinClientSize({640, 380});
    SetClientSize(std::min(1280, desktop.x - 20), std::min(720, desktop.y - 60));
    view_.window().SetSize(GetClientSize());
    view_.on_leave = [this] { Close(); };
    view_.on_match_changed = [this] { note_outcome(); };
    Bind(wxEVT_CHAR_HOOK, [this](wxKeyEvent& key) {
      if (key.GetKeyCode() == WXK_F11) ShowFullScreen(!IsFullScreen());
      key.Skip();
    });
    Bind(wxEVT_CLOSE_WINDOW, [this](wxCloseEvent&) {
      if (view_.match() != nullptr) record();
      view_.stop();
      Destroy();
    });
    Centre();
    Show();
    if (launch_.full_screen) ShowFullScreen(true);
    start();
  }

 private:
  void start() {
    view_.on_next_mission = nullptr;
    if (bill_.next() != nullptr) view_.on_next_mission = [this] { CallAfter([this] { go_on(); }); };
    view_.play(bill_.stage, {.seed = launch_.seed, .threads = launch_.threads});
    note_outcome();
  }

  void go_on() {
    if (bill_.next() == nullptr) return;
    const auto stage = formats::link_mission(bill_.pack, bill_.next()->name);
    if (!stage) return show_error(stage.error(), this);
    bill_.stage = *stage;
    start();
  }

  void note_outcome() {
    const sim::Outcome outcome = view_.match()->now().frame->outcome;
    if (outcome != sim::Outcome::undecided) record();
    SetTitle(wxString::FromUTF8(bill_.stage->title) + outcome_suffix(outcome) + " - Sandtable");
  }

  void record() {
    if (launch_.record.empty()) return;
    const Result<> written =
        formats::write_file(launch_.record, formats::encode_replay(view_.match()->replay()));
    status_ = written ? 0 : exit_bad_input;
    if (!written) complain(written.error());
  }

  Launch launch_;
  Playbill bill_;
  int& status_;
  View& view_;
};

class Player : public wxApp {
 public:
  Player(Launch launch, std::optional<Playbill> bill)
      : launch_(std::move(launch)), bill_(std::move(bill)) {}

  bool OnInit() override {
    SetAppName("sandtable-player");
    return true;
  }

  int OnRun() override {
    while (!bill_) {
      wxFileDialog dialog(nullptr, "Choose a game to play", {}, {},
                          "Sandtable packs (*.pack)|*.pack|All files|*",
                          wxFD_OPEN | wxFD_FILE_MUST_EXIST);
      if (dialog.ShowModal() != wxID_OK) return 0;
      launch_.pack = dialog.GetPath().utf8_string();
      if (Result<Playbill> opened = open_playbill(launch_)) {
        bill_ = *std::move(opened);
      } else {
        show_error(opened.error(), nullptr);
      }
    }
    SetTopWindow(new Window(std::move(launch_), *std::move(bill_), status_));
    wxApp::OnRun();
    return status_;
  }

 private:
  Launch launch_;
  std::optional<Playbill> bill_;
  int status_ = 0;
};

}  // namespace
}  // namespace sandtable::runtime

int main(int count, char** words) {
  using namespace sandtable::runtime;
  choose_window_system();
  const auto parsed = parse_command_line(count, words);
  if (const int* status = std::get_if<int>(&parsed)) return *status;
  const auto& launch = std::get<Launch>(parsed);

  // A bad pack is reported before any window opens, and with no display too.
  std::optional<Playbill> bill;
  if (!launch.pack.empty()) {
    auto opened = open_playbill(launch);
    if (!opened) {
      complain(opened.error());
      return exit_bad_input;
    }
    bill = *std::move(opened);
  }
  wxApp::SetInstance(new Player(launch, std::move(bill)));
  // The arguments are kept from wxWidgets, which would recode them by the locale.
  int only_name = 1;
  return wxEntry(only_name, words) == 0 ? 0 : exit_bad_input;
}
