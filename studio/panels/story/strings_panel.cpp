#include "formats/records/value_text.hpp"
#include "project/edits/translations.hpp"
#include "studio/panels/kit/dialogs.hpp"
#include "studio/panels/kit/form.hpp"
#include "studio/panels/kit/icons.hpp"
#include "studio/panels/panels.hpp"
#include "studio/panels/project_files.hpp"

namespace sandtable::studio {
namespace {

using formats::TextStatus;

// By TextStatus.
constexpr std::array status_names{"translated", "stale", "missing"};

struct Entry {
  formats::PlayerText text;
  std::string translation, made_from;
  TextStatus status{};
};

class StringsPanel final : public wxPanel {
 public:
  StringsPanel(wxWindow* parent, Studio& studio)
      : wxPanel(parent),
        studio_(studio),
        session_(studio.session),
        bar_(new Canvas(this, "strings bar", [this](Painter& painter) { draw_bar(painter); })),
        list_(new Canvas(this, "strings", [this](Painter& painter) { draw(painter); })),
        subscription_(session_.changed.listen([this](const News& news) { on_news(news); })) {
    wxTextCtrl* search =
        make_search_field(this, "strings search", "Filter", [this](const std::string& text) {
          query_ = text;
          forget();
        });
    search->SetMinSize({150, 26});
    bar_->SetMinSize({-1, 36});
    auto* top = new wxBoxSizer(wxHORIZONTAL);
    top->Add(bar_, wxSizerFlags(1));
    top->Add(search, wxSizerFlags().CentreVertical().Border(wxRIGHT, 6));
    auto* sizer = new wxBoxSizer(wxVERTICAL);
    sizer->Add(top, wxSizerFlags().Expand());
    sizer->Add(list_, wxSizerFlags(1).Expand());
    SetSizer(sizer);
    on_news({.opened = true, .selection = true});
  }

 private:
  void on_news(const News& news) {
    const Content& content = session_.content();
    const Record* only = news.selection ? session_.only_selected() : nullptr;
    const auto* translation = formats::as<formats::Translation>(only);
    const RecordId before = language_;
    if (only && only->kind == Kind::language) language_ = only->id;
    if (translation) language_ = translation->owner;
    if (!content.find(language_)) {
      const auto languages = content.listed(Kind::language);
      language_ = languages.empty() ? RecordId::none : languages.front()->id;
    }
    if (translation) only_.reset();
    if (news.of_records() || language_ != before || translation) forget();
    list_->Refresh();
    if (!only || !IsShownOnScreen()) return;
    const auto found = std::ranges::find(entries(), translation ? translation->of : only->id,
                                         [](const Entry& entry) { return entry.text.record; });
    if (found != entries().end()) reveal(static_cast<int>(found - entries().begin()));
  }

  void reveal(int index) { list_->reveal(index * row_height, (index + 1) * row_height); }

  void forget() {
    entries_.reset();
    bar_->Refresh();
    list_->Refresh();
  }

  const std::vector<Entry>& entries() {
    if (entries_) return *entries_;
    const Content& content = session_.content();
    const auto* language = content.find<formats::Language>(language_);
    const formats::Translator words(content, language ? *language : formats::Language());
    entries_.emplace();
    counts_ = {};
    for (formats::PlayerText& text : formats::player_texts(content)) {
      const formats::Translation* known = words.find(text);
      Entry entry{{}, known ? known->text : "", known ? known->source : "", words.status(text)};
      entry.text = std::move(text);
      ++counts_.at(static_cast<std::size_t>(entry.status));
      if ((only_ && entry.status != *only_) ||
          !matches(entry.text.source + " " + entry.translation, query_))
        continue;
      entries_->push_back(std::move(entry));
    }
    return *entries_;
  }

  void translate(const formats::PlayerText& text, const std::string& words) {
    session_.apply({"Translate " + count_text(session_.content(), {text.record}),
                    [=, language = language_](Content& content) {
                      return project::translate(content, language, text, words);
                    }});
  }

  void draw(Painter& painter) {
    if (entries().empty()) return draw_nothing(painter, "There is no such text.");
    draw_rows(painter, entries().size(),
              [&](std::size_t index, wxRect area) { draw_entry(painter, entries()[index], area); });
  }

  void draw_entry(Painter& painter, const Entry& entry, wxRect area) {
    const Palette& colours = painter.colours;
    const Record& record = *session_.content().find(entry.text.record);
    const std::string source = on_one_line(entry.text.source);
    const auto* chosen = formats::as<formats::Translation>(session_.only_selected());
    draw_row(
        painter,
        {source, area, status_names.at(static_cast<std::size_t>(entry.status)), entry.text.source,
         true, [this, id = record.id](const Click&) { session_.select({id}); }},
        session_.selected(record.id) ||
            (chosen && chosen->of == record.id && chosen->field == entry.text.field));
    area.Deflate(10, 0);
    painter.icon(take_left(area, 20), icon_of(record.kind), colours.muted, 15);
    const Record* owner = session_.content().find(record.owner);
    painter.text(take_left(area, 190).Deflate(4, 0),
                 fmt::format("{} · {}", owner ? owner->name : record.name,
                             owner && record.name.empty() ? formats::describe(record.kind).name
                             : owner                      ? record.name
                                                          : entry.text.field),
                 {colours.muted, Face::small});
    if (language_ == RecordId::none) return painter.text(area, source, {colours.text});
    painter.text(take_left(area, area.width / 2 - 12), source, {colours.text});
    const bool stale = entry.status == TextStatus::stale,
               missing = entry.status == TextStatus::missing;
    painter.icon(take_left(area, 26),
                 stale     ? "warning"
                 : missing ? "circle"
                           : "check",
                 stale     ? colours.warning
                 : missing ? colours.faint
                           : colours.good,
                 14);
    if (stale) {
      draw_button(painter, take_right(area, 84).Deflate(2, 1),
                  {source + " keep",
                   "Still right",
                   {},
                   "It was made from: " + entry.made_from,
                   [this, entry] { translate(entry.text, entry.translation); }},
                  Relief::raised);
    }
    draw_field(painter, area.Deflate(0, 1), source + " translation", on_one_line(entry.translation),
               {}, [this, text = entry.text](const std::string& typed) {
                 translate(text, from_one_line(typed));
               });
  }

  void draw_bar(Painter& painter) {
    wxRect bar = painter.visible.Deflate(6, 5);
    const auto place = [&](const Button& button, Relief relief) {
      draw_button(painter, take_left(bar, width_of(painter, button)), button, relief);
      take_left(bar, 4);
    };
    const bool any = language_ != RecordId::none;
    if (any) {
      draw_choice(painter, take_left(bar, 90),
                  choice_of("Language", session_.content().listed(Kind::language), language_,
                            [this](RecordId id) {
                              language_ = id;
                              forget();
                            }));
      take_left(bar, 4);
    }
    const wxRect code(bar.x, bar.y, 130, bar.height);
    place({"add", "Add language", "add", "Type its code, such as de or pt_BR",
           [this, code] { add_language(code); }},
          any ? Relief::raised : Relief::primary);
    take_left(bar, 8);
    std::ignore = entries();
    for (const TextStatus status : {TextStatus::missing, TextStatus::stale}) {
      const auto index = static_cast<std::size_t>(status);
      if (!any) break;
      place({status_names.at(index),
             fmt::format("{} {}", counts_.at(index), status_names.at(index)),
             {},
             "Show only these",
             [this, status] {
               only_ = only_ == status ? std::nullopt : std::optional(status);
               forget();
             },
             true,
             only_ == status},
            Relief::flat);
    }
    for (const Button& button :
         {Button{"import", "Import PO", "import", {}, [this] { choose_translations(studio_); }},
          Button{"export", "Export PO", "export", {}, [this] {
                   export_translations(studio_, language_);
                 }}}) {
      take_right(bar, 4);
      draw_button(painter, take_right(bar, width_of(painter, button)), button, Relief::flat);
    }
  }

  void add_language(const wxRect& area) {
    bar_->edit(area, {}, [this](const std::string& typed) {
      const std::string code(formats::trimmed(typed));
      if (code.empty()) return;
      session_.add_one("Add the language " + code,
                       [code](Content& content) { return project::language_named(content, code); });
    });
  }

  Studio& studio_;
  Session& session_;
  Canvas *bar_, *list_;
  RecordId language_{};
  std::optional<TextStatus> only_;
  std::string query_;
  std::optional<std::vector<Entry>> entries_;  // made when they are next drawn
  std::array<std::size_t, status_names.size()> counts_{};
  Subscription subscription_;
};

}  // namespace

wxWindow* make_strings_panel(wxWindow* parent, Studio& studio) {
  return new StringsPanel(parent, studio);
}

}  // namespace sandtable::studio
