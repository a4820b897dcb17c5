#pragma once

#include <string>
#include <vector>

#include "formats/records/record.hpp"

namespace sandtable::formats {

struct NeededMod {
  std::string mod, version;
};

// A mod's manifest; its name is the mod's id. Content holds one for each mod that has been laid
// over it, and in a mod's project the one with a `base` is its own.
struct Mod : RecordOf<Kind::mod> {
  AssetId base{};  // a pack
  std::string title, description;
  std::string version = "1.0";
  std::vector<NeededMod> needs;
  std::int32_t order = 0;
  bool disabled = false;
};

// What a stored mod does to one inherited record. See formats/mods/patch.hpp.
struct Override : RecordOf<Kind::override> {
  RecordId of{};
  std::string part;
};

}  // namespace sandtable::formats
