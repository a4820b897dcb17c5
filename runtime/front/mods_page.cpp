#include "formats/base/language.hpp"
#include "formats/story/texts.hpp"
#include "runtime/front/front_end.hpp"

namespace sandtable::runtime {
namespace {

std::string help_for(const formats::FoundMod& mod) {
  std::string help = mod.on && !mod.fault.empty() ? mod.fault : mod.manifest.description;
  const auto add = [&](const std::string& line) { help += (help.empty() ? "" : "\n") + line; };
  for (const formats::NeededMod& need : mod.manifest.needs)
    add(tr("Needs {}", need.mod + ' ' + need.version));
  for (const std::string& conflict : mod.conflicts) add(conflict);
  return help.empty() ? mod.file.string() : help;
}

}  // namespace

void FrontEnd::load_mods() {
  formats::ModdedGame game = formats::load_mods(unmodded_, profile_.with_mods(options_.mods));
  pack_ = std::move(game.pack);
  mods_ = std::move(game.mods);
  language_ = language_for(pack_.content);
  worded_ = formats::in_language(pack_.content, language_).value_or(pack_.content);
}

void FrontEnd::switch_mod(const std::string& id, bool on) {
  std::map<std::string, bool> switched = profile_.switched_mods().value_or(decltype(switched)());
  switched[id] = on;
  if (!succeeded(profile_.keep(switched))) return;
  std::erase_if(options_.mods.files, [&](const std::filesystem::path& file) {
    return std::ranges::any_of(mods_, [&](const formats::FoundMod& mod) {
      return !on && mod.file == file && mod.manifest.name == id;
    });
  });
  load_mods();
}

void FrontEnd::open_mods() {
  load_mods();
  menus_.open([this] {
    Sheet sheet{.title = tr("Mods"), .buttons = {back_button()}};
    sheet.text = tr("To add a mod, put its .stmod file in {}", profile_.mods_folder().string());
    for (const formats::FoundMod& mod : mods_) {
      const formats::Mod& manifest = mod.manifest;
      const bool faulty = mod.on && !mod.fault.empty();
      sheet.rows.push_back(
          {.label = fmt::format("{} {}", manifest.title.empty() ? manifest.name : manifest.title,
                                manifest.version),
           .help = help_for(mod) + "\n\n" + sheet.text,
           .obstacle = mod.excluded ? tr("It is left out by --exclude-mods.") : "",
           .dials = {{faulty   ? tr("Cannot be used")
                      : mod.on ? mod.conflicts.empty() ? tr("On") : tr("On, overruling")
                               : tr("Off"),
                      [this, id = manifest.name, on = mod.on](int) { switch_mod(id, !on); }}},
           .alarming = faulty});
    }
    return sheet;
  });
}

}  // namespace sandtable::runtime
