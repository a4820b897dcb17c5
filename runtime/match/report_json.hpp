#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "runtime/match/headless.hpp"

// The spellings that `run` and probes share.
namespace sandtable::runtime {

using Json = nlohmann::ordered_json;

[[nodiscard]] std::string_view name_of(sim::Outcome outcome);
// In hexadecimal, as JSON numbers cannot hold 64 bits.
[[nodiscard]] std::string hash_text(std::uint64_t hash);
[[nodiscard]] Json json_of(const Timing& timing);

}  // namespace sandtable::runtime
