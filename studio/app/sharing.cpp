#include <wx/dirdlg.h>

#include "formats/base/file_names.hpp"
#include "formats/story/texts.hpp"
#include "project/compile/compile.hpp"
#include "project/shipping/game_export.hpp"
#include "runtime/net/connection.hpp"
#include "runtime/net/host.hpp"
#include "studio/app/command_list.hpp"
#include "studio/panels/kit/dialogs.hpp"
#include "studio/panels/project_files.hpp"
#include "studio/tools/speech.hpp"

// Getting a game to other people: as an export, or live while it is played.
namespace sandtable::studio {
namespace {

namespace fs = std::filesystem;
namespace net = runtime::net;

void choose_icon(Studio& studio) {
  const auto file = choose_file_to_open(studio.window, "Choose the game's icon",
                                        {{"Pictures", {".png", ".jpg", ".jpeg"}}});
  if (file && studio.session.apply({"Set the icon", [file](Content& content) {
                                      return project::import_icon(content, *file);
                                    }}))
    studio.notify(tr("The game's icon is now {}", file->filename().string()));
}

std::optional<fs::path> choose_game_folder(Studio& studio, const std::string& title) {
  wxDirDialog dialog(&studio.window, to_wx(tr("Choose where to put the game's folder")),
                     to_wx(beside_project(studio, {}, {}).parent_path().string()));
  if (dialog.ShowModal() != wxID_OK) return std::nullopt;
  fs::path folder = fs::path(from_wx(dialog.GetPath())) / formats::file_name_for(title);
  std::error_code ignored;  // writing reports it
  if (fs::exists(folder, ignored) && !project::is_exported_game(folder) &&
      !ask(studio.window, "Write into the folder?",
           tr("{} exists, and is not an exported game.", folder.string()), "Replace"))
    return std::nullopt;
  return folder;
}

void export_game(Studio& studio, bool archive) {
  std::string title = formats::settings_of(studio.session.content()).title;
  if (title.empty()) title = studio.session.project().path().stem().string();
  const auto target =
      archive ? choose_file_to_save(studio.window, "Export the game",
                                    beside_project(studio, title, project::archive_extension),
                                    {{"Archives", {project::archive_extension}}})
              : choose_game_folder(studio, title);
  if (!target) return;
  run_job(studio.window, "Export the game",
          [&studio, title, target,
           content = studio.session.content()](const Progress& progress) -> Task {
            progress("Checking the project", 0.1);
            if (Task refusal = refusal_to_build(studio, content)) return refusal;
            if (!progress("Compiling", 0.5)) return {};
            return [&studio, target, written = project::export_game(content, title, *target)] {
              if (studio.session.check(written)) studio.notify(tr("Wrote {}", target->string()));
            };
          });
}

// While it is open, reviewers can watch each Play.
class Gallery {
 public:
  explicit Gallery(Studio& studio)
      : studio_(studio), subscription_(studio.workbench.changed.listen([this] { present(); })) {
    timer_.Bind(wxEVT_TIMER, [this](wxTimerEvent&) {
      for (std::string& line : host_->take_news()) {
        studio_.notify(verbatim(line));
        studio_.workbench.view().redraw();
      }
    });
  }

  [[nodiscard]] bool is_open() const { return connection_ != nullptr; }

  void toggle() {
    if (!is_open()) return open();
    timer_.Stop();
    if (runtime::Match* match = studio_.workbench.view().match()) match->set_lockstep(nullptr);
    connection_.reset();
    studio_.notify(tr("Reviewers can no longer join"));
  }

 private:
  bool ask_for_address() {
    wxDialog dialog(&studio_.window, wxID_ANY, to_wx(tr("Let reviewers join")));
    auto* fields = new wxFlexGridSizer(2, 8, 12);
    fields->AddGrowableCol(1);
    const auto add = [&](const char* label, const std::string& value, long style) {
      auto* field =
          new wxTextCtrl(&dialog, wxID_ANY, to_wx(value), wxDefaultPosition, wxDefaultSize,
                         style | wxTE_PROCESS_ENTER, wxDefaultValidator, label);
      field->Bind(wxEVT_TEXT_ENTER, [&dialog](wxCommandEvent&) { dialog.EndModal(wxID_OK); });
      fields->Add(new wxStaticText(&dialog, wxID_ANY, to_wx(translated(label))),
                  wxSizerFlags().CentreVertical());
      fields->Add(field, wxSizerFlags().Expand());
      return field;
    };
    const wxTextCtrl *address = add("Host on", address_, 0),
                     *password = add("Password", password_, wxTE_PASSWORD);
    auto* note = new wxStaticText(&dialog, wxID_ANY,
                                  to_wx(tr("Whoever joins from the player is sent the mission, "
                                           "watches each Play and can talk to you.")));
    note->Wrap(420);
    auto* body = new wxBoxSizer(wxVERTICAL);
    const wxSizerFlags row = wxSizerFlags().Expand().Border(wxLEFT | wxRIGHT | wxTOP, 12);
    body->Add(note, row);
    body->Add(fields, row);
    finish_dialog(dialog, body, "Host");
    if (dialog.ShowModal() != wxID_OK) return false;
    address_ = from_wx(address->GetValue());
    password_ = from_wx(password->GetValue());
    return true;
  }

  void open() {
    if (!ask_for_address()) return;
    host_ = std::make_shared<net::Host>(formats::Pack(),
                                        net::HostOptions{tr("Author"), password_, true});
    auto connection = net::Connection::listen(host_, address_);
    if (!studio_.session.check(connection)) return;
    connection_ = *std::move(connection);
    timer_.Start(200);
    studio_.notify(tr("Listening on {}", connection_->address()));
    present();
  }

  void present() {
    runtime::Match* match = studio_.workbench.view().match();
    if (!is_open() || match == nullptr || match->lockstep()) return;
    const Content& content = studio_.session.content();
    host_->present({content.named(Kind::mission, match->stage().mission)->id,
                    std::make_shared<formats::Stage>(match->stage()), project::compile(content)});
    match->set_lockstep(host_);
  }

  Studio& studio_;
  std::string address_ = fmt::format("{}:{}", net::every_address, net::usual_port), password_;
  std::shared_ptr<net::Host> host_;
  std::unique_ptr<net::Connection> connection_;
  wxTimer timer_;
  Subscription subscription_;
};

}  // namespace

void add_sharing_commands(Studio& studio) {
  Commands& commands = studio.commands;
  commands.add({"game.folder", "Export the game as a folder…", "export", "",
                [&] { export_game(studio, false); }});
  commands.add({"game.archive", "Export the game as an archive…", "pack", "",
                [&] { export_game(studio, true); }});
  commands.add({"game.icon", "Choose the game's icon…", "picture", "", [&] { choose_icon(studio); },
                [&] { return !studio.workbench.playing(); }});
  const auto gallery = std::make_shared<Gallery>(studio);
  commands.add({"review.share", "Let reviewers join…", "", "", [gallery] { gallery->toggle(); },
                nullptr, [gallery] { return gallery->is_open(); }});
}

}  // namespace sandtable::studio
