#pragma once

#include "formats/link/link.hpp"
#include "studio/cli/commands.hpp"

// What the commands that play a mission read.
namespace sandtable::cli {

using StagePtr = std::shared_ptr<const formats::Stage>;

[[nodiscard]] Result<formats::Setup> setup_of(const MatchOptions& options);

// The pack with its mods. One that cannot be used is an error.
[[nodiscard]] Result<formats::Pack> read_game(const MatchOptions& options);

// An empty name takes the first mission.
[[nodiscard]] Result<StagePtr> read_stage(const MatchOptions& options, const std::string& name,
                                          const Result<formats::Setup>& setup,
                                          formats::Kind kind = formats::Kind::mission);

// The same, of a pack that has been read from `path`.
[[nodiscard]] Result<StagePtr> stage_in(const formats::Pack& pack, const std::string& path,
                                        const std::string& name, const formats::Setup& setup,
                                        formats::Kind kind = formats::Kind::mission);

// Of a pack. A project serves too, since a pack leaves out what nothing uses yet.
[[nodiscard]] Result<formats::Content> read_content(const MatchOptions& options);

}  // namespace sandtable::cli
