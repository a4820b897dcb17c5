#include "formats/base/files.hpp"

#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

#include "formats/base/platform.hpp"

namespace sandtable::formats {
namespace {

namespace fs = std::filesystem;

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

std::string last_error() { return std::generic_category().message(errno); }

bool write_and_sync(const fs::path& path, ByteView content) {
  const File file(std::fopen(path.c_str(), "wb"));
  return file &&
         (content.empty() || std::fwrite(content.data(), content.size(), 1, file.get()) == 1) &&
         sync_file(file.get());
}

}  // namespace

Result<Bytes> read_file(const fs::path& path, std::uintmax_t size_limit) {
  std::error_code error;
  const std::uintmax_t size = fs::file_size(path, error);
  if (error) return fail("{}: cannot read: {}", path.string(), error.message());
  if (size > size_limit) {
    return fail("{}: the file is {} bytes; the limit is {} MiB", path.string(), size,
                size_limit >> 20);
  }
  Bytes content(size);
  const File file(std::fopen(path.c_str(), "rb"));
  if (!file || (size > 0 && std::fread(content.data(), size, 1, file.get()) != 1)) {
    return fail("{}: cannot read: {}", path.string(), last_error());
  }
  return content;
}

Result<> write_file(const fs::path& path, ByteView content) {
  // A link is written through, not replaced.
  std::error_code error;
  const fs::path target =
      fs::is_symlink(path, error) && fs::exists(path, error) ? fs::canonical(path, error) : path;
  const fs::path draft = target.parent_path() / fmt::format(".sandtable-{}.tmp", thread_number());
  if (!write_and_sync(draft, content) || std::rename(draft.c_str(), target.c_str()) != 0) {
    const std::string cause = last_error();
    std::remove(draft.c_str());
    return fail("{}: cannot write: {}", path.string(), cause);
  }
  sync_folder(fs::absolute(target).parent_path());
  return {};
}

}  // namespace sandtable::formats
