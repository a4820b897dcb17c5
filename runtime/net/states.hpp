#pragma once

#include "formats/base/result.hpp"
#include "runtime/match/run.hpp"
#include "runtime/net/messages.hpp"

// Comparing two machines' runs, and sending one.
namespace sandtable::runtime::net {

[[nodiscard]] Digest digest_of(const sim::State& state);
[[nodiscard]] std::uint32_t check_of(const Digest& digest);
// The first few, such as "units.health, teams"; empty if the two agree.
[[nodiscard]] std::string differing_fields(const Digest& ours, const Digest& theirs);

[[nodiscard]] Bytes encode_run(const Run& run);
// It is checked as a save is.
[[nodiscard]] Result<Run::Bookmark> decode_run(ByteView bytes, const formats::Stage& stage);

}  // namespace sandtable::runtime::net
