#include <wx/utils.h>

#include "formats/base/files.hpp"
#include "formats/base/measures.hpp"
#include "formats/records/value_text.hpp"
#include "project/edits/records.hpp"
#include "project/merge/reviews.hpp"
#include "runtime/match/review/kept_runs.hpp"
#include "studio/panels/kit/dialogs.hpp"
#include "studio/panels/kit/form.hpp"
#include "studio/panels/panels.hpp"
#include "studio/panels/project_files.hpp"
#include "studio/panels/review/review.hpp"
#include "studio/tools/actions.hpp"
#include "studio/tools/speech.hpp"

namespace sandtable::studio {
namespace {

using formats::Note;

constexpr runtime::Rgba pin_colour{255, 214, 90};
constexpr std::size_t longest_caption = 48;  // letters

const std::vector<FileKind> note_kinds{{"Review notes", {project::note_extension}}};

std::string user_name() {
  const wxString name = wxGetUserName();
  return from_wx(name.empty() ? wxGetUserId() : name);
}

runtime::Label pin_of(const Note& note) {
  const wxString text = to_wx(note.text), caption = text.BeforeFirst('\n').Left(longest_caption);
  return {note.at, from_wx(caption) + (caption == text ? "" : "..."), pin_colour};
}

std::optional<sim::Point> place_pointed_at(runtime::View& view) {
  const runtime::Viewpoint eye = view.viewpoint();
  const wxPoint pointer = view.window().ScreenToClient(wxGetMousePosition());
  const runtime::Pixel pixel =
      view.window().GetClientRect().Contains(pointer)
          ? runtime::Pixel{static_cast<float>(pointer.x), static_cast<float>(pointer.y)}
          : runtime::Pixel{eye.width / 2, eye.height / 2};
  return runtime::pick_ground(view.shown(), eye, pixel);
}

// Returns whether it was written.
bool save_note(Studio& studio, const Content& content, const Note& note) {
  const std::string stem =
      fmt::format("{} {}s", content.find(note.owner)->name, note.time.raw / sim::ticks_per_second);
  const auto file =
      choose_file_to_save(studio.window, "Save the note",
                          beside_project(studio, stem, project::note_extension), note_kinds);
  if (!file) return false;
  const std::string text = project::note_file(content, note);
  if (!studio.session.check(formats::write_file(*file, formats::as_bytes(text)))) return false;
  studio.notify("Wrote " + file->filename().string());
  return true;
}

// Returns wxID_OK to save it as a file, wxID_ADD to add it to the project, or wxID_CANCEL.
int ask_for_note(Studio& studio, Note& note) {
  wxDialog dialog(&studio.window, wxID_ANY, to_wx(tr("Pin a note")));
  auto* text = new wxTextCtrl(&dialog, wxID_ANY, to_wx(note.text), wxDefaultPosition, {460, 110},
                              wxTE_MULTILINE, wxDefaultValidator, "note text");
  auto* author = new wxTextCtrl(&dialog, wxID_ANY, to_wx(note.author));
  author->SetName("note author");
  auto* add = new wxButton(&dialog, wxID_ADD, to_label(menu_text("Add to the project")));
  add->Bind(wxEVT_BUTTON, [&](wxCommandEvent&) { dialog.EndModal(wxID_ADD); });
  const std::string where = tr("At {}, at {:.0f}, {:.0f} m. It carries this run's replay.",
                               clock_text(note.time), to_metres(note.at.x), to_metres(note.at.z));
  auto* from = new wxBoxSizer(wxHORIZONTAL);
  from->Add(new wxStaticText(&dialog, wxID_ANY, to_wx(tr("From"))),
            wxSizerFlags().CentreVertical().Border(wxRIGHT, 8));
  from->Add(author, wxSizerFlags(1));
  auto* body = new wxBoxSizer(wxVERTICAL);
  const wxSizerFlags row = wxSizerFlags().Expand().Border(wxLEFT | wxRIGHT | wxTOP, 12);
  body->Add(new wxStaticText(&dialog, wxID_ANY, to_label(where)), row);
  body->Add(text, row);
  body->Add(from, row);
  wxButton& save = finish_dialog(dialog, body, "Save as a file…");
  save.GetContainingSizer()->Insert(1, add, wxSizerFlags().Border(wxRIGHT, 8));
  dialog.Fit();
  dialog.Layout();
  const auto enable = [&] {
    for (wxButton* button : {add, &save}) button->Enable(!text->GetValue().Trim().empty());
  };
  text->Bind(wxEVT_TEXT, [&](wxCommandEvent&) { enable(); });
  enable();
  text->SetFocus();
  const int answer = dialog.ShowModal();
  note.text = from_wx(text->GetValue().Trim());
  note.author = from_wx(author->GetValue().Trim());
  return answer;
}

void open_note(Studio& studio, const Note& note) {
  const auto replay = runtime::stored_replay(studio.session.content(), note);
  if (!studio.session.check(replay) || !open_replay(studio, note.owner, *replay, note.time)) return;
  studio.session.select({note.id});
  studio.show_panel("notes");
  Workbench& bench = studio.workbench;
  bench.pin(pin_of(note));
  bench.look_closely_at(note.at, studio.session.map()->cell_m * 20);
}

Button note_button(Studio& studio, const char* label, const char* icon, const Note& note,
                   void (*act)(Studio&, const Note&)) {
  return {label, label, icon, {}, [&studio, note, act] { act(studio, note); }};
}

void draw_thread(Form& form, Studio& studio, const Note& note) {
  const Palette& colours = form.painter.colours;
  form.note(note.author.empty() ? verbatim(note.text) : note.author + ": " + note.text,
            colours.text);
  for (const formats::Answer& answer : note.answers) form.note(answer.author + ": " + answer.text);
  wxRect line = form.row(row_height);
  form.painter.text(take_left(line, std::max(form.painter.width_of(tr("Answer")) + 8, 56)),
                    tr("Answer"), {colours.muted});
  draw_field(form.painter, line, "Answer", {}, {},
             [&session = studio.session, id = note.id](const std::string& text) {
               session.apply({"Answer a note", [id, text](Content& content) -> Result<> {
                                if (!content.find(id)) return fail("The note has been deleted.");
                                Note answered = *content.find<Note>(id);
                                answered.answers.push_back({user_name(), text});
                                return project::update_record(content, answered);
                              }});
             });
  form.buttons({note_button(studio, "Open", "play", note, open_note),
                note_button(studio, note.resolved ? "Reopen" : "Resolve", "check", note,
                            [](Studio& in, const Note& kept) {
                              Edit edit = setting(in.session.content(), {kept.id}, "resolved",
                                                  std::int64_t{kept.resolved ? 0 : 1});
                              edit.label = kept.resolved ? "Reopen a note" : "Resolve a note";
                              in.session.apply(edit);
                            }),
                note_button(studio, "Save…", "export", note, [](Studio& in, const Note& kept) {
                  save_note(in, Content(in.session.content()), kept);
                })});
}

void draw_note(Form& form, Studio& studio, const Note& note, int number) {
  Painter& painter = form.painter;
  const Palette& colours = painter.colours;
  const bool selected = studio.session.selected(note.id);
  wxRect area = form.row(row_height).Inflate(10, 0);
  draw_row(painter,
           {fmt::format("note {}", number), area, note.text, "Double-click to open it there", true,
            [&studio, note](const Click& click) {
              click.twice ? open_note(studio, note) : studio.session.select({note.id});
            }},
           selected);
  area.Deflate(10, 0);
  painter.icon(take_left(area, 20), note.resolved ? "check" : "line_said",
               note.resolved ? colours.good : colours.warning);
  painter.text(take_left(area, 46), clock_text(note.time),
               {colours.muted, Face::small, wxALIGN_CENTRE_HORIZONTAL});
  painter.text(area, note.text, {note.resolved ? colours.muted : colours.text});
  if (selected) draw_thread(form, studio, note);
}

void draw_notes(Painter& painter, Studio& studio) {
  const Content& content = studio.session.content();
  Form form(painter);
  form.buttons({button_for(studio.commands["review.note"], "Pin a note"),
                button_for(studio.commands["review.import"], "Import…")});
  int number = 0;
  for (const Record* mission : content.listed(Kind::mission)) {
    std::vector<const Note*> notes = content.all<Note>(mission->id);
    std::ranges::stable_sort(notes, {}, &Note::time);
    if (!notes.empty()) form.heading(verbatim(mission->name));
    for (const Note* note : notes) draw_note(form, studio, *note, ++number);
  }
  if (number == 0) {
    form.note(
        "No notes yet. During Play, point at a place and press F7. A reviewer's .stnote file can "
        "be dropped on this window.");
  }
}

}  // namespace

void pin_note(Studio& studio) {
  Workbench& bench = studio.workbench;
  if (!bench.view().match()->paused()) bench.toggle_pause();
  const formats::Replay replay = *bench.replay();
  const runtime::Camera camera = bench.view().viewpoint().camera;
  Note note;
  note.owner = studio.session.opened();
  note.author = user_name();
  note.time = replay.checkpoints.back().tick;
  note.at = bench.view().match()->stage().scenario->terrain->clamped(
      place_pointed_at(bench.view())
          .value_or(sim::Point{from_metres(camera.x), from_metres(camera.z)}));
  bench.pin(pin_of(note));
  // What was typed comes back if it could not be kept.
  for (bool kept = false; !kept;) {
    const int answer = ask_for_note(studio, note);
    if (answer == wxID_CANCEL) return bench.pin({});
    const auto add = [note, replay](Content& content) {
      return project::add_note(content, note, replay);
    };
    if (answer == wxID_ADD) {
      kept = studio.session.add_one("Pin a note", add);
    } else {
      Content copy = studio.session.content();
      const Result<RecordId> id = add(copy);
      kept = studio.session.check(id) && save_note(studio, copy, *copy.find<Note>(*id));
    }
  }
  bench.pin(pin_of(note));
}

void choose_note(Studio& studio) {
  const auto file = choose_file_to_open(studio.window, "Import a review note", note_kinds);
  if (file) import_note(studio, *file);
}

void import_note(Studio& studio, const std::filesystem::path& file) {
  Session& session = studio.session;
  const Result<Bytes> bytes = formats::read_file(file);
  if (!session.check(bytes)) return;
  const auto take = [file, text = std::string(formats::as_text(*bytes))](Content& content) {
    const Result<RecordId> id = project::import_note(content, text);
    return id ? id : failure(file.string(), id);
  };
  if (session.add_one("Import " + file.filename().string(), take))
    open_note(studio, Note(*formats::as<Note>(session.only_selected())));
}

wxWindow* make_notes_panel(wxWindow* parent, Studio& studio) {
  auto* canvas =
      new Canvas(parent, "notes", [&studio](Painter& painter) { draw_notes(painter, studio); });
  canvas->redraw_on(studio.session.changed);
  canvas->redraw_on(studio.workbench.changed);
  return canvas;
}

}  // namespace sandtable::studio
