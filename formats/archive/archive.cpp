#include "formats/archive/archive.hpp"

#include <cereal/archives/portable_binary.hpp>
#include <fstream>
#include <sstream>

#include "formats/archive/compression.hpp"
#include "formats/base/files.hpp"
#include "formats/records/content.hpp"

namespace sandtable::formats {
namespace {

constexpr std::uint32_t format_version = 1;
constexpr std::size_t payload_limit = std::size_t{2} << 30;

struct Identity {
  std::string_view signature, noun;
};
constexpr std::array<Identity, 4> identities{
    {{"SANDPACK", "pack"}, {"SANDPLAY", "replay"}, {"SANDSAVE", "save"}, {"SANDMODS", "mod"}}};
constexpr std::size_t signature_size = 8;

const Identity& identity_of(ArchiveKind kind) { return identities[static_cast<std::size_t>(kind)]; }

struct Header {
  static constexpr std::size_t size = signature_size + 1 + 4 + 8 + 8;  // cereal adds a byte

  std::uint32_t version = format_version;
  std::uint64_t length = 0, checksum = 0;  // of what follows

  template <class Archive>
  void serialize(Archive& archive) {
    archive(version, length, checksum);
  }
};

Result<> check_signature(std::string_view file, const Identity& wanted) {
  if (file.empty()) return fail("the file is empty, not a Sandtable {}", wanted.noun);
  if (wanted.signature.starts_with(file.substr(0, signature_size))) return {};
  for (const Identity& other : identities) {
    if (file.starts_with(other.signature)) {
      return fail("this is a {}, not a {}", other.noun, wanted.noun);
    }
  }
  if (file.starts_with("SQLite format 3")) {
    return fail("this is a project or other database, not a {}", wanted.noun);
  }
  return fail("not a Sandtable {}", wanted.noun);
}

Result<Bytes> payload_of(ByteView bytes, const Identity& identity) {
  if (const auto known = check_signature(as_text(bytes), identity); !known) return failure(known);
  if (bytes.size() < Header::size) return fail("the {} is truncated", identity.noun);
  std::istringstream stream(std::string(as_text(bytes.first(Header::size)).substr(signature_size)));
  Header header;
  cereal::PortableBinaryInputArchive{stream}(header);
  if (header.version != format_version) {
    return fail("the {} has format version {}, and this program reads version {}", identity.noun,
                header.version, format_version);
  }
  const ByteView frame = bytes.subspan(Header::size);
  if (frame.size() < header.length) {
    return fail("the {} is truncated: {} bytes are missing", identity.noun,
                header.length - frame.size());
  }
  if (frame.size() > header.length || hash_of(frame) != header.checksum) {
    return fail("the {} is damaged: its checksum does not match", identity.noun);
  }
  auto payload = decompress(frame, payload_limit);
  if (payload && payload->empty()) return fail("the {} holds nothing", identity.noun);
  return payload;
}

}  // namespace

bool is_archive(const std::filesystem::path& file, ArchiveKind kind) {
  std::string start(signature_size, '\0');
  std::ifstream(file, std::ios::binary).read(start.data(), signature_size);
  return start == identity_of(kind).signature;
}

struct ArchiveWriter::Stream {
  std::ostringstream text;
  cereal::PortableBinaryOutputArchive archive{text};
};

ArchiveWriter::ArchiveWriter() : stream_(std::make_unique<Stream>()) {}
ArchiveWriter::~ArchiveWriter() = default;

void ArchiveWriter::write(std::int64_t value) { stream_->archive(value); }

void ArchiveWriter::bytes(ByteView bytes) {
  integer(bytes.size());
  if (!bytes.empty()) stream_->archive(cereal::binary_data(bytes.data(), bytes.size()));
}

void ArchiveWriter::text(std::string_view text) { bytes(as_bytes(text)); }

Bytes ArchiveWriter::finish(ArchiveKind kind) {
  Bytes file = compress(as_bytes(stream_->text.view()));
  std::ostringstream header;
  header << identity_of(kind).signature;
  cereal::PortableBinaryOutputArchive{header}(
      Header{.length = file.size(), .checksum = hash_of(file)});
  const ByteView start = as_bytes(header.view());
  file.insert(file.begin(), start.begin(), start.end());
  return file;
}

struct ArchiveReader::Stream {
  Stream(ByteView payload, std::string_view kind_noun)
      : text(std::string(as_text(payload))), left(payload.size() - 1), noun(kind_noun) {}

  // cereal would throw at the end of the data, so nothing reads without asking.
  bool take(std::size_t size) {
    failed = failed || size > left;
    if (!failed) left -= size;
    return !failed;
  }

  std::istringstream text;
  cereal::PortableBinaryInputArchive archive{text};
  std::size_t left;
  std::string_view noun;
  bool failed = false;
};

Result<ArchiveReader> ArchiveReader::open(ByteView bytes, ArchiveKind kind) {
  const auto payload = payload_of(bytes, identity_of(kind));
  if (!payload) return failure(payload);
  return ArchiveReader(std::make_unique<Stream>(*payload, identity_of(kind).noun));
}

ArchiveReader::ArchiveReader(std::unique_ptr<Stream> stream) : stream_(std::move(stream)) {}
ArchiveReader::ArchiveReader(ArchiveReader&& other) noexcept = default;
ArchiveReader::~ArchiveReader() = default;

std::int64_t ArchiveReader::integer() {
  std::int64_t value = 0;
  if (stream_->take(sizeof value)) stream_->archive(value);
  return value;
}

std::int64_t ArchiveReader::bounded(std::int64_t lowest, std::int64_t highest) {
  const std::int64_t value = integer();
  stream_->failed = stream_->failed || value < lowest || value > highest;
  return stream_->failed ? lowest : value;
}

std::size_t ArchiveReader::count() {
  return within<std::size_t>(0, stream_->left / sizeof(std::int64_t));
}

Bytes ArchiveReader::bytes() {
  const auto size = within<std::size_t>(0, stream_->left);
  if (size == 0 || !stream_->take(size)) return {};
  Bytes bytes(size);
  stream_->archive(cereal::binary_data(bytes.data(), size));
  return bytes;
}

std::string ArchiveReader::text() { return std::string(as_text(bytes())); }

bool ArchiveReader::failed() const { return stream_->failed; }

Result<> ArchiveReader::finish() const {
  if (!stream_->failed && stream_->left == 0) return {};
  return fail("the {} is damaged: a length or value in it is out of range", stream_->noun);
}

}  // namespace sandtable::formats
