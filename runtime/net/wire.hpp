#pragma once

#include <string>

#include "formats/base/bytes.hpp"

// Values as few bytes: small integers take one. They have the members of an ArchiveWriter and an
// ArchiveReader, whose header and eight bytes an integer would dwarf a tick's message.
namespace sandtable::runtime::net {

// Valid UTF-8 with no control characters, cut to at most `longest` bytes.
[[nodiscard]] std::string plain_text(std::string_view text, std::size_t longest);

class Writer {
 public:
  template <class T>
  void integer(T value) {
    write(static_cast<std::int64_t>(value));
  }
  void bytes(ByteView bytes);
  void text(std::string_view text);

  Bytes written;

 private:
  void write(std::int64_t value);
};

// After a read that fails, every read gives its lowest value or nothing.
class Reader {
 public:
  explicit Reader(ByteView bytes) : left_(bytes) {}

  [[nodiscard]] std::int64_t integer();
  template <class T>
  [[nodiscard]] T within(T lowest, T highest) {
    return static_cast<T>(
        bounded(static_cast<std::int64_t>(lowest), static_cast<std::int64_t>(highest)));
  }
  // A number of items, each of which holds at least a byte.
  [[nodiscard]] std::size_t count();
  [[nodiscard]] Bytes bytes();
  // Fails unless it is plain text.
  [[nodiscard]] std::string text();

  [[nodiscard]] bool has_more() const { return !failed_ && !left_.empty(); }
  // Every read worked, and nothing is left.
  [[nodiscard]] bool whole() const { return !failed_ && left_.empty(); }

 private:
  std::int64_t bounded(std::int64_t lowest, std::int64_t highest);

  ByteView left_;
  bool failed_ = false;
};

}  // namespace sandtable::runtime::net
