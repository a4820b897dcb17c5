#include "formats/base/files.hpp"
#include "formats/base/language.hpp"
#include "formats/base/measures.hpp"
#include "runtime/front/front_end.hpp"

// The pages of saves and replays. Each reads its files once, when it is opened.
namespace sandtable::runtime {
namespace {

namespace fs = std::filesystem;

constexpr int slot_count = 10;

std::string slot_title(const fs::path& file) {
  const std::string slot = file.stem().string();
  return slot == "quick" ? tr("Quick save") : slot == "auto" ? tr("Autosave") : tr("Slot {}", slot);
}

SheetRow damaged_row(std::string label, const Error& error) {
  return {
      .label = std::move(label), .note = tr("Damaged"), .help = error.message, .alarming = true};
}

SheetRow save_row(const fs::path& file) {
  std::error_code error;
  if (!fs::exists(file, error)) return {.label = slot_title(file), .note = tr("Empty")};
  const Result<SaveLabel> label = read_save_label(file);
  if (!label) return damaged_row(slot_title(file), label.error());
  return {.label =
              fmt::format("{}  ·  {}, {}", slot_title(file), label->title, clock_text(label->tick)),
          .note = date_of(file)};
}

Result<formats::Replay> read_replay(const fs::path& file) {
  const Result<Bytes> bytes = formats::read_file(file);
  if (!bytes) return failure(bytes);
  Result<formats::Replay> replay = formats::decode_replay(*bytes);
  if (!replay) return failure(file.string(), replay);
  return replay;
}

}  // namespace

std::vector<SheetRow> FrontEnd::match_menu_rows() {
  if (sitting_->shared) return {{tr("People"), [this] { multiplayer_.open_people(); }}};
  if (sitting_->replay) return {};
  return {{tr("Save"), [this] { open_saving(); }}, {tr("Load"), [this] { open_loading(); }}};
}

void FrontEnd::open_saving() {
  Sheet sheet{.title = tr("Save"), .text = tr("Choose a slot."), .buttons = {back_button()}};
  for (int number = 1; number <= slot_count; ++number) {
    const std::string slot = std::to_string(number);
    const auto write = [this, slot] {
      if (!save(slot)) return;
      menus_.close();
      view_.notify(tr("Saved"));
    };
    SheetRow& row = sheet.rows.emplace_back(save_row(profile_.save_file(slot)));
    row.press = write;
    if (std::error_code error; !row.alarming && fs::exists(profile_.save_file(slot), error))
      row.press = [this, write, label = row.label] {
        menus_.tell(tr("Replace this save?"), label, {{tr("Replace"), write}});
      };
  }
  menus_.open([sheet] { return sheet; });
}

void FrontEnd::open_loading() {
  Sheet sheet{.title = tr("Load"), .buttons = {back_button()}};
  for (const fs::path& file : profile_.saves())
    sheet.rows.emplace_back(save_row(file)).press = [this, file] { load(file); };
  sheet.text =
      sheet.rows.empty() ? tr("Nothing has been saved yet.") : tr("The newest comes first.");
  menus_.open([sheet] { return sheet; });
}

void FrontEnd::open_replays() {
  Sheet sheet{.title = tr("Replays"), .buttons = {back_button()}};
  for (const fs::path& file : profile_.replays()) {
    const Result<formats::Replay> replay = read_replay(file);
    SheetRow row = replay ? SheetRow{.note = date_of(file)}
                          : damaged_row(file.filename().string(), replay.error());
    if (replay) {
      const auto* mission = worded_.named<formats::Mission>(replay->mission);
      row.label = fmt::format(
          "{}, {}", mission != nullptr ? title_of(*mission) : replay->mission,
          clock_text(replay->checkpoints.empty() ? sim::Ticks{} : replay->checkpoints.back().tick));
    }
    row.press = [this, file] {
      if (const Result<formats::Replay> chosen = read_replay(file); succeeded(chosen))
        watch(*chosen);
    };
    sheet.rows.push_back(std::move(row));
  }
  sheet.text = tr("Every match that you play is kept here.");
  menus_.open([sheet] { return sheet; });
}

}  // namespace sandtable::runtime
