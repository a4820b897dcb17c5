#include <wx/app.h>
#include <wx/filedlg.h>
#include <wx/frame.h>
#include <wx/icon.h>
#include <wx/image.h>
#include <wx/msgdlg.h>
#include <wx/timer.h>

#include <cstdio>
#include <utility>

#include "formats/base/language.hpp"
#include "formats/base/platform.hpp"
#include "formats/story/texts.hpp"
#include "runtime/front/chooser.hpp"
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
  Window(Launch launch, const std::optional<formats::Pack>& pack, int& status)
      : wxFrame(nullptr, wxID_ANY, "Sandtable"),
        view_(View::create(*this)),
        launch_(std::move(launch)),
        status_(status) {
    const wxSize desktop = wxGetClientDisplayRect().GetSize();
    SetMinClientSize({800, 500});
    SetClientSize(std::min(1280, desktop.x - 20), std::min(720, desktop.y - 60));
    view_.window().SetSize(GetClientSize());
    timer_.Bind(wxEVT_TIMER, [this](wxTimerEvent&) {
      if (front_) front_->poll();
    });
    timer_.Start(100);
    Bind(wxEVT_CLOSE_WINDOW, [this](wxCloseEvent&) {
      timer_.Stop();
      if (front_) front_->close();
      Destroy();
    });
    view_.window().Bind(wxEVT_PAINT, [this](wxPaintEvent& event) {
      if (!std::exchange(painted_, true)) CallAfter([this] { show_backdrop(); });
      event.Skip();
    });
    Centre();
    Show();
    view_.window().SetFocus();
    pack ? open(*pack) : offer_games();
  }

 private:
  void quit() {
    CallAfter([this] { Close(); });
  }

  void show_backdrop() { front_ ? front_->show_backdrop() : chooser_->show_backdrop(); }

  void open(const formats::Pack& pack) {
    view_.menus().close();
    front_.emplace(
        view_, pack,
        FrontOptions{.profile = launch_.profile,
                     .record = launch_.record,
                     .seed = launch_.seed,
                     .threads = launch_.threads,
                     .untitled = launch_.pack.empty() ? "Sandtable" : launch_.pack.stem().string(),
                     .bind = launch_.bind,
                     .mods = mods_of(launch_)});
    show_icon(pack.content);
    view_.preferences().full_screen |= launch_.full_screen;
    front_->on_changed = [this] { follow_front_end(); };
    front_->on_quit = [this] { quit(); };
    front_->on_error = [this](const Error& error) {
      complain(error);
      if (!launch_.record.empty() && error.message.starts_with(launch_.record.string()))
        status_ = exit_bad_input;
    };
    if (chooser_) front_->on_other_games = [this] { CallAfter([this] { return_to_games(); }); };
    const auto* mission =
        front_->content().named<formats::Mission>(std::exchange(launch_.mission, {}));
    mission != nullptr ? front_->play(*mission) : front_->show_front_page();
    if (!launch_.join.empty()) front_->join(std::exchange(launch_.join, {}));
  }

  void show_icon(const formats::Content& content) {
    const std::shared_ptr<const Bytes> png = content.asset(formats::settings_of(content).icon);
    const Result<formats::Image> image = formats::decode_image(png ? ByteView(*png) : ByteView());
    if (!image) return SetIcons({});
    wxImage picture(image->width, image->height);
    picture.InitAlpha();
    for (std::size_t pixel = 0; pixel < image->rgba.size() / 4; ++pixel) {
      std::copy_n(&image->rgba[4 * pixel], 3, picture.GetData() + 3 * pixel);
      picture.GetAlpha()[pixel] = image->rgba[4 * pixel + 3];
    }
    wxIcon icon;
    icon.CopyFromBitmap(picture.Scale(128, 128, wxIMAGE_QUALITY_HIGH));
    SetIcon(icon);
  }

  void offer_games() {
    // A damaged settings file is reported by the game that is chosen.
    view_.preferences() = Profile(launch_.profile, {}).preferences().value_or(Preferences());
    if (!view_.preferences().language.empty()) speak(view_.preferences().language);
    ShowFullScreen(launch_.full_screen || view_.preferences().full_screen);
    chooser_.emplace(view_, installed_games());
    chooser_->on_chosen = [this](const std::filesystem::path& file) {
      CallAfter([this, file] { choose(file); });
    };
    chooser_->on_quit = [this] { quit(); };
    chooser_->show();
  }

  void choose(const std::filesystem::path& file) {
    if (front_) return;
    launch_.pack = file;
    if (file.empty()) {
      wxFileDialog dialog(this, wxString::FromUTF8(tr("Choose a game to play")), {}, {},
                          "Sandtable packs (*.pack)|*.pack|All files|*",
                          wxFD_OPEN | wxFD_FILE_MUST_EXIST);
      if (dialog.ShowModal() != wxID_OK) return;
      launch_.pack = dialog.GetPath().utf8_string();
    }
    const Result<formats::Pack> pack = open_pack(launch_);
    if (!pack) return show_error(pack.error(), this);
    open(*pack);
    show_backdrop();
  }

  void return_to_games() {
    if (!front_) return;
    front_->close();
    front_.reset();
    launch_.full_screen = IsFullScreen();
    SetTitle("Sandtable");
    chooser_->show();
    show_backdrop();
  }

  void follow_front_end() {
    // An exported game goes by its own name.
    const std::string page = front_->title(), product = exported_ ? front_->name() : "Sandtable";
    const wxString title = wxString::FromUTF8(page == product ? page : page + " - " + product);
    if (title != GetTitle()) SetTitle(title);
    if (view_.preferences().full_screen != IsFullScreen()) ShowFullScreen(!IsFullScreen());
  }

  View& view_;
  Launch launch_;
  int& status_;
  std::optional<Chooser> chooser_;  // if no pack was given
  std::optional<FrontEnd> front_;   // while a game is open
  wxTimer timer_;
  bool painted_ = false, exported_ = installed_games().size() == 1;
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
    SetTopWindow(new Window(launch_, pack_, status_));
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
  Launch launch = std::get<Launch>(parsed);
  // An exported game is the only one beside its player.
  if (const auto games = installed_games(); launch.pack.empty() && games.size() == 1)
    launch.pack = games[0];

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
  if (launch.selftest) return selftest(launch, pack ? with_mods(launch, *pack) : selftest_pack());
  // A reviewer is sent the game.
  if (!pack && !launch.join.empty()) pack.emplace();
  sandtable::speak(sandtable::system_language());
  wxApp::SetInstance(new Player(launch, std::move(pack)));
  // The arguments are kept from wxWidgets, which would recode them by the locale.
  int only_name = 1;
  return wxEntry(only_name, words) == 0 ? 0 : exit_bad_input;
}
