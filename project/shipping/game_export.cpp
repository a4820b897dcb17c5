#include "project/shipping/game_export.hpp"

#include "formats/base/file_names.hpp"
#include "formats/base/files.hpp"
#include "formats/base/platform.hpp"
#include "formats/image/image.hpp"
#include "formats/story/texts.hpp"
#include "project/compile/compile.hpp"
#include "project/edits/records.hpp"
#include "project/shipping/bundle.hpp"

namespace sandtable::project {
namespace {

namespace fs = std::filesystem;

constexpr int largest_icon = 1024;  // pixels a side
constexpr const char *player = "bin/sandtable-player", *launcher = "play";

// All that an export consists of.
constexpr auto parts = std::to_array<const char*>(
    {launcher, "README.txt", "icon.png", player, "lib/sandtable", "share/sandtable/games",
     "share/sandtable/fonts", "share/sandtable/licences"});

constexpr std::string_view launcher_script = R"script(#!/bin/sh
exec "$(dirname "$(readlink -f "$0")")/bin/sandtable-player" "$@"
)script";

constexpr std::string_view read_me = R"(

Run "play" to start the game. It needs a Linux desktop with OpenGL 3.3.
Settings, saves and replays are kept in ~/.local/share/sandtable.

It was made with Sandtable. The licences of the player, and of the libraries and fonts that come
with it, are in share/sandtable/licences.
)";

// A folder beside the target, so that what is made in it can be moved into place.
class Draft {
 public:
  explicit Draft(const fs::path& beside)
      : path(beside.parent_path() / fmt::format(".sandtable-export-{}", formats::thread_number())) {
    fs::remove_all(path);
    fs::create_directories(path);
  }
  ~Draft() {
    std::error_code ignored;
    fs::remove_all(path, ignored);
  }
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;

  const fs::path path;
};

std::string all_words(const Content& content) {
  std::string words;
  for (const formats::PlayerText& text : formats::player_texts(content)) words += text.source;
  for (const formats::Record* record : content.of_every_owner(formats::Kind::translation))
    words += formats::as<formats::Translation>(record)->text;
  return words;
}

Result<> fill(const fs::path& folder, const Content& content, const std::string& title) {
  const fs::path source = formats::program_folder() / fs::path(player).filename();
  const formats::Pack pack = compile(content);
  Result<> written = bundle({&source, 1}, title + all_words(pack.content), folder);
  if (!written) return written;
  for (const char* part : {"bin", "share/sandtable/games"}) fs::create_directories(folder / part);
  fs::copy_file(source, folder / player);
  fs::copy(formats::data_folder() / "licences", folder / "share/sandtable/licences",
           fs::copy_options::recursive);
  const auto write = [&](const fs::path& file, ByteView bytes) {
    if (written) written = formats::write_file(folder / file, bytes);
  };
  write("share/sandtable/games/" + formats::file_name_for(title) + ".pack", encode_pack(pack));
  write("README.txt", formats::as_bytes(title + std::string(read_me)));
  if (const auto icon = content.asset(formats::settings_of(content).icon)) write("icon.png", *icon);
  write(launcher, formats::as_bytes(launcher_script));
  if (written) fs::permissions(folder / launcher, fs::status(source).permissions());
  return written;
}

Result<> make_archive(const fs::path& folder, const fs::path& target) {
  // It names no user. The "./" keeps a title from being read as an option.
  const auto run = formats::run_program(
      {"tar", "--create", "--gzip", "--sort=name", "--owner=0", "--group=0", "--numeric-owner",
       "--file=game.tar.gz", "./" + folder.filename().string()},
      folder.parent_path());
  if (!run || !run->succeeded) return fail("{}: tar could not make it", target.string());
  fs::rename(folder.parent_path() / "game.tar.gz", target);
  return {};
}

}  // namespace

Result<> import_icon(Content& content, const fs::path& file) {
  const Result<Bytes> bytes = formats::read_file(file);
  if (!bytes) return failure(bytes);
  const Result<formats::Image> image = formats::decode_image(*bytes);
  if (!image) return failure(file.string(), image);
  if (image->width != image->height || image->width > largest_icon)
    return fail("{}: it is {} by {} pixels; an icon is square, and at most {} a side",
                file.string(), image->width, image->height, largest_icon);
  formats::Settings settings = formats::settings_of(content);
  settings.icon = content.add_asset(std::make_shared<const Bytes>(encode_png(*image)));
  if (content.find(settings.id) != nullptr)
    return content.put(std::make_shared<formats::Settings>(settings));
  settings.name = "game";
  return done(add_record(content, settings));
}

bool is_exported_game(const fs::path& folder) {
  const Result<Bytes> script = formats::read_file(folder / launcher, launcher_script.size());
  return script && formats::as_text(*script) == launcher_script;
}

Result<> export_game(const Content& content, std::string_view untitled,
                     const fs::path& target) try {
  if (content.base()) return fail("a mod is not a whole game; build it, and give players its pack");
  if (content.count(formats::Kind::mission) == 0) return fail("the game has no missions");
  fs::path place = fs::weakly_canonical(fs::absolute(target));
  if (!place.has_filename()) place = place.parent_path();
  if (place == formats::program_folder().parent_path())
    return fail("{}: Sandtable itself is installed there", target.string());
  std::string title = formats::settings_of(content).title;
  if (title.empty()) title = untitled;
  const Draft draft(place);
  const fs::path folder = draft.path / formats::file_name_for(title);
  if (Result<> filled = fill(folder, content, title); !filled) return filled;
  if (target.string().ends_with(archive_extension)) return make_archive(folder, place);
  for (const char* part : parts) {
    fs::remove_all(place / part);
    fs::create_directories((place / part).parent_path());
    if (fs::exists(folder / part)) fs::rename(folder / part, place / part);
  }
  return {};
} catch (const fs::filesystem_error& error) {
  return fail("{}: cannot export: {}: {}", target.string(), error.path1().string(),
              error.code().message());
}

}  // namespace sandtable::project
