#include "runtime/front/profile.hpp"

#include <fmt/chrono.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "formats/base/file_names.hpp"
#include "formats/base/files.hpp"
#include "formats/base/text.hpp"
#include "formats/story/texts.hpp"
#include "runtime/match/save_file.hpp"

namespace sandtable::runtime {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;

constexpr std::uintmax_t json_size_limit = 4 << 20;
constexpr std::array<std::string_view, 3> quality_names{"low", "medium", "high"},
    difficulty_names{"easy", "normal", "hard"};

struct Number {
  const char* name;
  int Preferences::* value;
  int lowest, highest;
};
constexpr auto numbers = std::to_array<Number>({
    {"interface_scale", &Preferences::interface_scale, Preferences::smallest_interface,
     Preferences::largest_interface},
    {"master_volume", &Preferences::master_volume, 0, 100},
    {"music_volume", &Preferences::music_volume, 0, 100},
    {"effects_volume", &Preferences::effects_volume, 0, 100},
    {"autosave_minutes", &Preferences::autosave_minutes, 0, Preferences::rarest_autosave},
});
constexpr auto switches = std::to_array<std::pair<const char*, bool Preferences::*>>({
    {"full_screen", &Preferences::full_screen},
    {"shapes", &Preferences::shapes},
    {"colour_blind", &Preferences::colour_blind},
    {"edge_scroll", &Preferences::edge_scroll},
    {"swap_buttons", &Preferences::swap_buttons},
});

template <class Enum>
std::optional<Enum> named(std::span<const std::string_view> names, const std::string& name) {
  const auto found = std::ranges::find(names, name);
  return found != names.end() ? std::optional(static_cast<Enum>(found - names.begin()))
                              : std::nullopt;
}

Preferences preferences_from(const Json& json) {
  Preferences chosen{.language = json.value("language", ""),
                     .quality = named<Quality>(quality_names, json.value("quality", ""))};
  for (const Number& number : numbers)
    chosen.*number.value =
        std::clamp(json.value(number.name, chosen.*number.value), number.lowest, number.highest);
  for (const auto& [name, value] : switches) chosen.*value = json.value(name, chosen.*value);
  for (std::size_t index = 0; index < action_count && json.contains("keys"); ++index) {
    const auto action = static_cast<Action>(index);
    const std::string key = json["keys"].value(name_of(action), chosen.keys.text(action));
    chosen.keys[action] = chord_named(key).value_or(chosen.keys[action]);
  }
  return chosen;
}

Campaign campaign_from(const Json& json) {
  Campaign state{named<sim::Difficulty>(difficulty_names, json.value("difficulty", ""))
                     .value_or(sim::Difficulty::normal)};
  json.at("won").get_to(state.progress.won);
  return state;
}

Identity identity_from(const Json& json) {
  return {json.value("name", ""), json.value("last_address", ""), json.value("secret", "")};
}

template <class T>
Result<T> read_json(const fs::path& file, T (*from)(const Json&)) try {
  std::error_code error;
  if (!fs::exists(file, error)) return T{};
  const Result<Bytes> bytes = formats::read_file(file, json_size_limit);
  if (!bytes) return failure(bytes);
  return from(Json::parse(formats::without_byte_order_mark(formats::as_text(*bytes))));
} catch (const Json::exception& error) {
  const std::string_view cause = error.what();
  return fail("{}: the file is damaged: {}", file.string(), cause.substr(cause.find(' ') + 1));
}

fs::path unused(const fs::path& stem, std::string_view extension) {
  std::error_code error;
  fs::path file = fmt::format("{}{}", stem.string(), extension);
  for (int copy = 2; fs::exists(file, error); ++copy)
    file = fmt::format("{}-{}{}", stem.string(), copy, extension);
  return file;
}

Result<> write_over(const fs::path& file, ByteView content, bool readable) {
  std::error_code error;
  if (!readable && fs::exists(file, error)) {
    fs::rename(file, unused(file, ".damaged"), error);
    if (error) return fail("{}: cannot move it aside: {}", file.string(), error.message());
  }
  fs::create_directories(file.parent_path(), error);
  return formats::write_file(file, content);
}

fs::file_time_type written_at(const fs::path& file) {
  std::error_code error;
  return fs::last_write_time(file, error);  // the earliest time, if there is no file
}

std::vector<fs::path> newest_first(const fs::path& folder, std::string_view extension) {
  std::vector<fs::path> files;
  std::error_code error;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
    if (entry.path().extension() == extension) files.push_back(entry.path());
  }
  std::ranges::sort(files, std::greater(), written_at);
  return files;
}

}  // namespace

Profile::Profile(const fs::path& folder, std::string_view game)
    : settings_(folder / "settings.json"), game_(folder / "games" / formats::file_name_for(game)) {}

Result<Preferences> Profile::preferences() const { return read_json(settings_, preferences_from); }
Result<Campaign> Profile::campaign() const {
  return read_json(game_ / "campaign.json", campaign_from);
}

Result<Identity> Profile::identity() const {
  return read_json(settings_.parent_path() / "network.json", identity_from);
}

Result<> Profile::keep(const Identity& person) const {
  const Json json{
      {"name", person.name}, {"last_address", person.last_address}, {"secret", person.secret}};
  return write_over(settings_.parent_path() / "network.json",
                    formats::as_bytes(json.dump(2, ' ', false, Json::error_handler_t::replace)),
                    identity().has_value());
}

Result<> Profile::keep(const Preferences& chosen) const {
  Json json{{"language", chosen.language},
            {"quality", chosen.quality ? quality_names[static_cast<std::size_t>(*chosen.quality)]
                                       : "automatic"}};
  for (const Number& number : numbers) json[number.name] = chosen.*number.value;
  for (const auto& [name, value] : switches) json[name] = chosen.*value;
  for (std::size_t index = 0; index < action_count; ++index)
    json["keys"][name_of(static_cast<Action>(index))] =
        chosen.keys.text(static_cast<Action>(index));
  return write_over(settings_,
                    formats::as_bytes(json.dump(2, ' ', false, Json::error_handler_t::replace)),
                    preferences().has_value());
}

Result<> Profile::keep(const Campaign& state) const {
  const Json json{{"difficulty", difficulty_names[static_cast<std::size_t>(state.difficulty)]},
                  {"won", state.progress.won}};
  return write_over(game_ / "campaign.json", formats::as_bytes(json.dump()),
                    campaign().has_value());
}

Result<std::map<std::string, bool>> Profile::switched_mods() const {
  return read_json(
      game_ / "mods.json",
      +[](const Json& json) { return json.get<std::map<std::string, bool>>(); });
}

Result<> Profile::keep(const std::map<std::string, bool>& switched) const {
  return write_over(
      game_ / "mods.json",
      formats::as_bytes(Json(switched).dump(2, ' ', false, Json::error_handler_t::replace)),
      switched_mods().has_value());
}

formats::ModChoices Profile::with_mods(formats::ModChoices choices) const {
  choices.folders.push_back(mods_folder());
  choices.switched = switched_mods().value_or(choices.switched);
  return choices;
}

std::string name_of_game(const formats::Pack& unmodded, const std::string& untitled) {
  const std::string title = formats::settings_of(unmodded.content).title;
  return title.empty() ? untitled : title;
}

fs::path Profile::save_file(std::string_view slot) const {
  return game_ / "saves" / fmt::format("{}.save", slot);
}

Result<> Profile::keep_save(std::string_view slot, ByteView save) const {
  return write_over(save_file(slot), save, read_save_label(save_file(slot)).has_value());
}

std::optional<fs::path> Profile::unfinished() const {
  const std::vector<fs::path> files = saves();
  if (files.empty() || written_at(files[0]) < written_at(game_ / "campaign.json"))
    return std::nullopt;
  return files[0];
}

fs::path Profile::next_replay_file() const {
  return unused(
      game_ / "replays" / fmt::format("{:%Y-%m-%d_%H-%M-%S}", fmt::localtime(std::time(nullptr))),
      ".replay");
}

std::vector<fs::path> Profile::saves() const { return newest_first(game_ / "saves", ".save"); }
std::vector<fs::path> Profile::replays() const {
  return newest_first(game_ / "replays", ".replay");
}

Result<> write_replay(const fs::path& file, const formats::Replay& replay) {
  return write_over(file, formats::encode_replay(replay), true);
}

std::string date_of(const fs::path& file) {
  std::error_code error;
  const fs::file_time_type written = fs::last_write_time(file, error);
  if (error) return {};
  return fmt::format("{:%Y-%m-%d %H:%M}", fmt::localtime(std::chrono::system_clock::to_time_t(
                                              std::chrono::file_clock::to_sys(written))));
}

}  // namespace sandtable::runtime
