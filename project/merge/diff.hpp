#pragma once

#include "formats/image/image.hpp"
#include "formats/records/fields.hpp"
#include "project/edits/edit.hpp"

// What differs between two projects, for people.
namespace sandtable::project {

struct Difference {
  enum class Kind : std::uint8_t { added, removed, changed };

  Kind kind{};
  RecordId record{};
  std::string owner;  // its title; empty for what the project owns
  std::string text;   // "wave_3: 6 to 9 tanks"
};

// By owner, then as records are listed.
[[nodiscard]] std::vector<Difference> describe_differences(const Content& before,
                                                           const Content& after);

// The map from above, dimmed: what was raised in orange, lowered in blue and repainted in yellow.
// Refuses a map that one of the two lacks or has at another size.
[[nodiscard]] Result<formats::Image> draw_terrain_change(const Content& before,
                                                         const Content& after, RecordId map);

[[nodiscard]] std::string value_words(const Content& content, const formats::Field& field,
                                      const formats::Value& value);
// "between 120, 80 and 200, 96"
[[nodiscard]] std::string area_words(sim::CellRect cells, sim::Length cell_size);
// One project's ground, with each surface in the slot that it has in another. One that the other
// lacks becomes `otherwise`.
[[nodiscard]] formats::TerrainTiles with_slots_of(const Content& from, RecordId map,
                                                  const Content& other,
                                                  sim::SurfaceIndex otherwise);

}  // namespace sandtable::project
