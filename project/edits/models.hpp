#pragma once

#include <filesystem>

#include "project/edits/edit.hpp"

namespace sandtable::project {

// Adds a glTF or GLB file, with all it refers to, as a model. A name in use is refused.
[[nodiscard]] Result<RecordId> import_model(Content& content, const std::filesystem::path& file,
                                            std::string_view name);

// Replaces a model's file and keeps its settings. The same file changes nothing.
[[nodiscard]] Result<> reimport_model(Content& content, RecordId model,
                                      const std::filesystem::path& file);

// Adds a WAV, OGG or FLAC file as a sound. A name in use is refused.
[[nodiscard]] Result<RecordId> import_sound(Content& content, const std::filesystem::path& file,
                                            std::string_view name);
// Replaces a sound's file and keeps its settings.
[[nodiscard]] Result<> reimport_sound(Content& content, RecordId sound,
                                      const std::filesystem::path& file);

// Adds one of the built-in models: see art_names().
[[nodiscard]] Result<RecordId> add_art(Content& content, std::string_view art,
                                       std::string_view name);

}  // namespace sandtable::project
