#include "studio/cli/files.hpp"

#include <zlib.h>

#include <cerrno>
#include <fstream>
#include <iostream>

#include "formats/archive/archive.hpp"
#include "formats/base/files.hpp"
#include "project/shipping/game_export.hpp"
#include "project/text/text_folder.hpp"

namespace sandtable::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t png_header_size = 33;  // the signature and the first chunk

// A PNG chunk that tells our pictures from others, such as an author's heightmap.
std::string picture_mark() {
  using namespace std::string_view_literals;
  constexpr std::string_view chunk = "tEXtSoftware\0Sandtable"sv;
  const auto big_endian = [](std::size_t number) {
    std::string bytes;
    for (const int shift : {24, 16, 8, 0}) bytes += static_cast<char>(number >> shift);
    return bytes;
  };
  return big_endian(chunk.size() - 4).append(chunk) +
         big_endian(crc32_z(0, formats::as_bytes(chunk).data(), chunk.size()));
}

bool is_our_picture(const fs::path& path) {
  std::string start(png_header_size + picture_mark().size(), '\0');
  std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
  return start.ends_with(picture_mark());
}

bool is_earlier_output(const fs::path& path, Output kind) {
  std::error_code error;
  switch (kind) {
    case Output::pack: return formats::is_archive(path, formats::ArchiveKind::pack);
    case Output::mod: return formats::is_archive(path, formats::ArchiveKind::mod);
    case Output::replay: return formats::is_archive(path, formats::ArchiveKind::replay);
    case Output::picture: return is_our_picture(path);
    case Output::text_folder: return project::is_text_folder(path) || fs::is_empty(path, error);
    case Output::game: return project::is_exported_game(path) || fs::is_empty(path, error);
    default: return false;
  }
}

}  // namespace

Result<formats::Content> read_project(const fs::path& path) {
  std::error_code error;
  if (fs::is_directory(path, error)) return project::read_text_folder(path);
  const auto opened = project::Project::open(path);
  if (!opened) return failure(opened);
  return opened->content();
}

Result<project::Project> open_project(const fs::path& path) {
  if (!project::is_text_folder(path)) return project::Project::open(path);
  return fail("{}: a text folder cannot be changed; make a project of it with 'new --from'",
              path.string());
}

Result<std::string> read_script(const std::string& path) {
  std::error_code error;
  if (path != "-" && !fs::is_fifo(path, error)) {
    const auto bytes = formats::read_file(path);
    if (!bytes) return failure(bytes);
    return std::string(formats::as_text(*bytes));
  }
  std::ifstream pipe;
  if (path != "-") pipe.open(path, std::ios::binary);
  std::istream& stream = path == "-" ? std::cin : pipe;
  if (!stream) return fail("{}: cannot read: {}", path, std::generic_category().message(errno));
  std::string text;
  for (std::string block(1 << 16, '\0'); stream && text.size() <= formats::import_size_limit;) {
    text.append(block.data(), stream.read(block.data(), std::ssize(block)).gcount());
  }
  if (text.size() <= formats::import_size_limit) return text;
  return fail("{}: it is too long; the limit is {} MiB", script_title(path),
              formats::import_size_limit >> 20);
}

std::string script_title(const std::string& path) { return path == "-" ? "stdin" : path; }

Result<> check_output(const fs::path& path, Output kind, bool force) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  const bool folder = kind == Output::text_folder || kind == Output::game;
  if (!fs::exists(status)) {
    if (folder || !path.has_parent_path() || fs::is_directory(path.parent_path(), error)) return {};
    return fail("{}: cannot write: there is no folder {}", path.string(),
                path.parent_path().string());
  }
  if (folder ? !fs::is_directory(status) : !fs::is_regular_file(status)) {
    return fail("{}: it already exists, and is not a {}", path.string(),
                folder ? "folder" : "file");
  }
  if (force || is_earlier_output(path, kind)) return {};
  constexpr std::array<std::string_view, 7> unlike{" and is not a pack",
                                                   " and is not a mod",
                                                   " and is not a replay",
                                                   " and is not a picture that Sandtable drew",
                                                   " and is not a text folder",
                                                   " and is not an exported game",
                                                   ""};
  return fail("{}: it already exists{}; give --force to {} it", path.string(),
              unlike.at(static_cast<std::size_t>(kind)), folder ? "write into" : "replace");
}

Result<> write_output(const fs::path& path, Output kind, ByteView bytes, bool force) {
  if (auto allowed = check_output(path, kind, force); !allowed) return allowed;
  if (kind != Output::picture) return formats::write_file(path, bytes);
  std::string png(formats::as_text(bytes));
  return formats::write_file(path, formats::as_bytes(png.insert(png_header_size, picture_mark())));
}

}  // namespace sandtable::cli
