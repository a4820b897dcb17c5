#include <wx/app.h>
#include <wx/filedlg.h>
#include <wx/frame.h>
#include <wx/msgdlg.h>
#include <wx/timer.h>

#include <cstdio>
#include <utility>

#include "formats/base/language.hpp"
#include "formats/base/platform.hpp"
#include "runtime/front/front_end.hpp"
#include "runtime/front/selftest.hpp"
#include "runtime/player/launch.hpp"

namespace sandtable::runtime {
namespace {

void complain(const Error& error) { fmt::print(stderr, "sandtable-player: {}\n", error.message); }

void show_error(const Error& error, wxWindow* parent) {
  complain(error);
  wxMessageBox(wxString::FromUTF8(error.message), "Sandtable", wxOK | wxICON_ERROR, parent);
}

int selftest(const Launch& launch, const formats::Pack& pack) {
  const Result<> passed = run_selftest(
      pack, launch.mission.empty() ? formats::list_missions(pack)[0].name : launch.mission,
      launch.threads);
  if (!passed) complain(passed.error());
  fmt::print("selftest {}\n", passed ? "passed" : "FAILED");
  return passed ? 0 : 1;
}

class Window : public wxFrame {
 public:
  Window(const Launch& launch, const formats::Pack& pack, int& status)
      : wxFrame(nullptr, wxID_ANY, {}),
        view_(View::create(*this)),
        front_(view_, pack,
               {.profile = launch.profile.empty() ? formats::user_data_folder() : launch.profile,
                .record = launch.record,
                .seed = launch.seed,
                .threads = launch.threads,
                .untitled = launch.pack.stem().string()}) {
    const wxSize desktop = wxGetClientDisplayRect().GetSize();
    SetMinClientSize({800, 500});
    SetClientSize(std::min(1280, desktop.x - 20), std::min(720, desktop.y - 60));
    view_.window().SetSize(GetClientSize());
    view_.preferences().full_screen |= launch.full_screen;
    front_.on_changed = [this] { follow_front_end(); };
    front_.on_quit = [this] { CallAfter([this] { Close(); }); };
    front_.on_error = [&status, record = launch.record](const Error& error) {
      complain(error);
      if (!record.empty() && error.message.starts_with(record.string())) status = exit_bad_input;
    };
    timer_.Bind(wxEVT_TIMER, [this](wxTimerEvent&) { front_.poll(); });
    timer_.Start(1000);
    Bind(wxEVT_CLOSE_WINDOW, [this](wxCloseEvent&) {
      timer_.Stop();
      front_.close();
      Destroy();
    });
    view_.window().Bind(wxEVT_PAINT, [this](wxPaintEvent& event) {
      if (!std::exchange(painted_, true)) CallAfter([this] { front_.show_backdrop(); });
      event.Skip();
    });
    Centre();
    Show();
    view_.window().SetFocus();
    const auto* mission = pack.content.named<formats::Mission>(launch.mission);
    mission != nullptr ? front_.play(*mission) : front_.show_front_page();
  }

 private:
  void follow_front_end() {
    const wxString title = wxString::FromUTF8(front_.title() + " - Sandtable");
    if (title != GetTitle()) SetTitle(title);
    if (view_.preferences().full_screen != IsFullScreen()) ShowFullScreen(!IsFullScreen());
  }

  View& view_;
  FrontEnd front_;
  wxTimer timer_;
  bool painted_ = false;
};

class Player : public wxApp {
 public:
  Player(Launch launch, std::optional<formats::Pack> pack)
      : launch_(std::move(launch)), pack_(std::move(pack)) {}

  bool OnInit() override {
    SetAppName("sandtable-player");
    return true;
  }

  int OnRun() override {
    if (!has_opengl()) {
      show_error({no_opengl_message()}, nullptr);
      return exit_bad_input;
    }
    while (!pack_) {
      wxFileDialog dialog(nullptr, wxString::FromUTF8(tr("Choose a game to play")), {}, {},
                          "Sandtable packs (*.pack)|*.pack|All files|*",
                          wxFD_OPEN | wxFD_FILE_MUST_EXIST);
      if (dialog.ShowModal() != wxID_OK) return 0;
      launch_.pack = dialog.GetPath().utf8_string();
      if (Result<formats::Pack> opened = open_pack(launch_)) {
        pack_ = *std::move(opened);
      } else {
        show_error(opened.error(), nullptr);
      }
    }
    SetTopWindow(new Window(launch_, *pack_, status_));
    wxApp::OnRun();
    return status_;
  }

 private:
  Launch launch_;
  std::optional<formats::Pack> pack_;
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
  std::optional<sandtable::formats::Pack> pack;
  if (!launch.pack.empty()) {
    auto opened = open_pack(launch);
    if (!opened) {
      complain(opened.error());
      return exit_bad_input;
    }
    pack = *std::move(opened);
  }
  if (launch.selftest) return selftest(launch, pack ? *pack : selftest_pack());
  sandtable::speak(sandtable::system_language());
  wxApp::SetInstance(new Player(launch, std::move(pack)));
  // The arguments are kept from wxWidgets, which would recode them by the locale.
  int only_name = 1;
  return wxEntry(only_name, words) == 0 ? 0 : exit_bad_input;
}
