#include "runtime/net/states.hpp"

#include "runtime/match/state_columns.hpp"
#include "sim/math/hasher.hpp"

namespace sandtable::runtime::net {
namespace {

std::uint32_t short_hash(const auto& values) {
  sim::Hasher hasher;
  hasher.add(values);
  return static_cast<std::uint32_t>(hasher.value());
}

}  // namespace

Digest digest_of(const sim::State& state) {
  Digest digest;
  sim::for_each_unit_column(
      [&](const char*, auto member) { digest.push_back(short_hash(state.units.*member)); });
  sim::for_each_table(
      [&](const char*, auto member) { digest.push_back(short_hash(state.*member)); });
  return digest;
}

std::uint32_t check_of(const Digest& digest) { return short_hash(digest); }

std::string differing_fields(const Digest& ours, const Digest& theirs) {
  if (ours.size() != theirs.size()) return {};
  std::string names;
  std::size_t column = 0;
  int room = 4;
  const auto compare = [&](const char* prefix, const char* name) {
    if (ours[column] != theirs[column] && room-- > 0)
      names += fmt::format("{}{}{}", names.empty() ? "" : ", ", prefix, name);
    ++column;
  };
  sim::for_each_unit_column([&](const char* name, auto) { compare("units.", name); });
  sim::for_each_table([&](const char* name, auto) { compare("", name); });
  return names;
}

Bytes encode_run(const Run& run) {
  formats::ArchiveWriter archive;
  archive.bytes(formats::encode_replay(run.log()));
  write_state(archive, run.simulation().state());
  return archive.finish(formats::ArchiveKind::save);
}

Result<Run::Bookmark> decode_run(ByteView bytes, const formats::Stage& stage) {
  auto archive = formats::ArchiveReader::open(bytes, formats::ArchiveKind::save);
  if (!archive) return failure(archive);
  Result<formats::Replay> log = formats::decode_replay(archive->bytes());
  if (!log) return failure(log);
  Result<sim::State> state = read_state(*archive, *stage.scenario);
  if (!state) return failure(state);
  if (const Result<> whole = archive->finish(); !whole) return failure(whole);
  if (state->tick().raw < 0 || state->tick() > sim::limits::duration)
    return fail("its tick is out of range");
  return Run::Bookmark{*std::move(state), {}, *std::move(log)};
}

}  // namespace sandtable::runtime::net
