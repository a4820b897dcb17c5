#pragma once

#include <filesystem>

#include "project/edits/edit.hpp"

// Projects that change another game.
namespace sandtable::project {

// The content of a new mod of the pack. It builds on the mods in `needs`, and needs them.
[[nodiscard]] Result<Content> new_mod(const std::filesystem::path& pack, std::string_view id,
                                      const std::vector<std::filesystem::path>& needs = {});
// An id made of a file's name.
[[nodiscard]] std::string mod_id_for(const std::filesystem::path& file);

// Lays the mod over another version of its pack. What it changed that has since gone becomes its
// own.
[[nodiscard]] Result<> change_base(Content& content, const std::filesystem::path& pack,
                                   const std::vector<std::filesystem::path>& needs = {});

// Makes a record as the base has it, or only one of its fields. A hidden one comes back with all
// that it owned, and a map gets back its ground.
[[nodiscard]] Result<> revert(Content& content, RecordId id, std::string_view field = {});

}  // namespace sandtable::project
