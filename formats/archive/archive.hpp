#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "formats/base/bytes.hpp"
#include "formats/base/result.hpp"

// The container of packs, replays and saves: a header with a signature, version, length and
// checksum, then cereal's portable binary form of the values, compressed.
namespace sandtable::formats {

enum class ArchiveKind : std::uint8_t { pack, replay, save, mod };

// Whether the file starts with this kind's signature.
[[nodiscard]] bool is_archive(const std::filesystem::path& file, ArchiveKind kind);

class ArchiveWriter {
 public:
  ArchiveWriter();
  ~ArchiveWriter();

  template <class T>
  void integer(T value) {
    write(static_cast<std::int64_t>(value));
  }
  void bytes(ByteView bytes);
  void text(std::string_view text);

  [[nodiscard]] Bytes finish(ArchiveKind kind);

 private:
  void write(std::int64_t value);

  struct Stream;
  std::unique_ptr<Stream> stream_;
};

// After a read that fails, every read gives zero or nothing; finish() reports it.
class ArchiveReader {
 public:
  [[nodiscard]] static Result<ArchiveReader> open(ByteView bytes, ArchiveKind kind);
  ArchiveReader(ArchiveReader&& other) noexcept;
  ~ArchiveReader();

  [[nodiscard]] std::int64_t integer();
  template <class T>
  [[nodiscard]] T within(T lowest, T highest) {
    return static_cast<T>(
        bounded(static_cast<std::int64_t>(lowest), static_cast<std::int64_t>(highest)));
  }
  // A number of items, which must fit in what is left if each holds at least one integer.
  [[nodiscard]] std::size_t count();
  [[nodiscard]] Bytes bytes();
  [[nodiscard]] std::string text();

  [[nodiscard]] bool failed() const;
  // Fails if a read did, or if anything is left unread.
  [[nodiscard]] Result<> finish() const;

 private:
  struct Stream;
  explicit ArchiveReader(std::unique_ptr<Stream> stream);
  std::int64_t bounded(std::int64_t lowest, std::int64_t highest);

  std::unique_ptr<Stream> stream_;
};

}  // namespace sandtable::formats
