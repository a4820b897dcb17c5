#include "formats/replay/replay.hpp"

#include "formats/archive/archive.hpp"
#include "formats/replay/transfer.hpp"

namespace sandtable::formats {
namespace {

void transfer_by_tick(const auto& io, auto& items, const auto& transfer_item) {
  io.size(items);
  sim::Ticks earliest;
  for (auto& item : items) {
    io(item.tick.raw, earliest.raw, sim::limits::duration.raw);
    earliest = item.tick;
    transfer_item(item);
  }
}

void transfer(const auto& io, auto& replay) {
  io.text(replay.mission);
  transfer_setup(io, replay.setup);
  io(replay.content_hash);
  io(replay.simulation_version);
  io(replay.seed);
  transfer_by_tick(io, replay.commands, [&](auto& timed) { transfer_command(io, timed.command); });
  transfer_by_tick(io, replay.checkpoints, [&](auto& checkpoint) { io(checkpoint.hash); });
  for (auto& names : replay.legend) {
    io.size(names);
    for (auto& name : names) io.text(name);
  }
  io.size(replay.mods);
  for (auto& mod : replay.mods) io.text(mod);
}

}  // namespace

Bytes encode_replay(const Replay& replay) {
  ArchiveWriter archive;
  transfer(Saver<ArchiveWriter>{archive}, replay);
  return archive.finish(ArchiveKind::replay);
}

Result<Replay> decode_replay(ByteView bytes) {
  auto archive = ArchiveReader::open(bytes, ArchiveKind::replay);
  if (!archive) return failure(archive);
  Replay replay;
  transfer(Loader<ArchiveReader>{*archive}, replay);
  if (const auto whole = archive->finish(); !whole) return failure(whole);
  return replay;
}

}  // namespace sandtable::formats
