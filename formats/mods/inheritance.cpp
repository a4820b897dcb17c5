#include "formats/mods/inheritance.hpp"

#include <algorithm>
#include <map>

#include "formats/records/fields.hpp"

namespace sandtable::formats {
namespace {

std::vector<std::string> changed_parts(const Record& before, const Record& after) {
  std::vector<std::string> parts;
  if (before.name != after.name) parts.emplace_back(name_part);
  for (const Field& field : describe(after.kind).fields) {
    if (get(before, field) != get(after, field)) parts.emplace_back(field.name);
  }
  return parts;
}

void add_changed_tiles(const TerrainTiles& before, const TerrainTiles& after,
                       std::vector<std::string>& parts) {
  const bool resized = before.cells() != after.cells();
  for (std::size_t index = 0; index < after.tiles().size(); ++index) {
    const TilePtr& tile = after.tiles()[index];
    if (resized || (tile != before.tiles()[index] && *tile != *before.tiles()[index]))
      parts.push_back(fmt::format("{}{}", tile_part, index));
  }
}

}  // namespace

const Mod* own_mod(const Content& content) {
  for (const Mod* mod : content.all<Mod>()) {
    if (mod->base != AssetId::none) return mod;
  }
  return nullptr;
}

Result<> settle_base(Content& content) {
  const Mod* mod = own_mod(content);
  if (mod == nullptr) {
    content.set_base(nullptr);
    return {};
  }
  // A base carries its own file, which is how it is known again.
  if (content.base() && content.base()->asset(mod->base)) return {};
  const std::shared_ptr<const Bytes> file = content.asset(mod->base);
  if (!file) return fail("mod '{}': the pack that it changes is missing or damaged", mod->name);
  Result<Pack> pack = decode_pack(*file);
  if (!pack) return failure(fmt::format("mod '{}': the pack that it changes", mod->name), pack);
  if (own_mod(pack->content) != nullptr) return fail("mod '{}': its base is a mod", mod->name);
  pack->content.add_asset(file);
  content.set_base(std::make_shared<const Content>(std::move(pack->content)));
  return {};
}

std::vector<Alteration> alterations(const Content& content) {
  using Way = Alteration::Way;
  if (!content.base()) return {};
  const Content& base = *content.base();
  const Change change = difference(base, content);
  std::map<std::pair<Kind, RecordId>, Alteration> found;
  for (const auto& [before, after] : change.records) {
    const Record& record = after ? *after : *before;
    if (!after && record.owner != RecordId::none && content.find(record.owner) == nullptr) continue;
    found[{record.kind, record.id}] =
        before && after ? Alteration{Way::overridden, &record, changed_parts(*before, *after)}
                        : Alteration{after ? Way::added : Way::hidden, &record};
  }
  RecordId last{};
  for (const TerrainChange& reshaped : change.terrain) {
    const RecordId map = reshaped.map;
    if (std::exchange(last, map) == map || base.tiles(map) == nullptr) continue;
    Alteration& alteration =
        found.try_emplace({Kind::map, map}, Alteration{Way::overridden, content.find(map)})
            .first->second;
    add_changed_tiles(*base.tiles(map), *content.tiles(map), alteration.parts);
  }
  std::vector<Alteration> all;
  all.reserve(found.size());
  for (auto& [key, alteration] : found) all.push_back(std::move(alteration));
  return all;
}

}  // namespace sandtable::formats
