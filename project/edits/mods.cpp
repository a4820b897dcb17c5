#include "project/edits/mods.hpp"

#include <algorithm>

#include "formats/mods/loading.hpp"
#include "formats/mods/mod_file.hpp"
#include "formats/mods/patch.hpp"
#include "formats/records/value_text.hpp"
#include "project/edits/identity.hpp"

namespace sandtable::project {
namespace {

namespace fs = std::filesystem;
using formats::Mod;

// Gives the manifest its base, and adds to its needs the mods that are part of that.
Result<> inherit(Content& patch, Mod manifest, const fs::path& pack,
                 const std::vector<fs::path>& needs) {
  const Result<formats::Pack> game = formats::read_pack(pack);
  if (!game) return failure(game);
  const formats::ModdedGame modded = formats::load_mods(*game, {.files = needs});
  for (const formats::FoundMod& needed : modded.mods) {
    if (!needed.fault.empty()) return fail("{}", needed.fault);
    std::erase_if(manifest.needs,
                  [&](const auto& need) { return need.mod == needed.manifest.name; });
    manifest.needs.push_back({needed.manifest.name, needed.manifest.version});
  }
  if (modded.pack.content.named(Kind::mod, manifest.name) != nullptr)
    return fail("mod '{}' cannot build on a mod of the same id", manifest.name);
  manifest.base = patch.add_asset(std::make_shared<const Bytes>(encode_pack(modded.pack)));
  return patch.put(std::make_shared<const Mod>(std::move(manifest)));
}

Result<> bring_back(Content& content, const Record& original) {
  if (Result<> put = content.put(clone(original)); !put) return put;
  if (const formats::TerrainTiles* ground = content.base()->tiles(original.id))
    content.set_tiles(original.id, *ground);
  return {};
}

}  // namespace

Result<Content> new_mod(const fs::path& pack, std::string_view id,
                        const std::vector<fs::path>& needs) {
  if (const Result<> named = formats::check_mod_id(id); !named) return failure(named);
  Content patch;
  Mod manifest;
  manifest.name = id;
  manifest.id = new_id(patch, manifest);
  if (const Result<> based = inherit(patch, manifest, pack, needs); !based) return failure(based);
  return formats::working_form(patch);
}

std::string mod_id_for(const fs::path& file) {
  std::string id = file.stem().string();
  std::ranges::replace_if(
      id, [](char letter) { return !formats::check_mod_id({&letter, 1}); }, '_');
  return id;
}

Result<> change_base(Content& content, const fs::path& pack, const std::vector<fs::path>& needs) {
  const Mod* manifest = formats::own_mod(content);
  if (manifest == nullptr) return fail("this project is not a mod, so it has no base to change");
  Result<Content> patch = formats::stored_form(content);
  if (!patch) return failure(patch);
  if (Result<> based = inherit(*patch, *manifest, pack, needs); !based) return based;
  Result<Content> moved = formats::working_form(*patch);
  if (!moved) return failure(pack.string(), moved);
  // What becomes the mod's own takes its file and its ground from the old base.
  for (const formats::Override* change : patch->all<formats::Override>()) {
    if (moved->base()->find(change->of) != nullptr || moved->find(change->of) == nullptr) continue;
    if (const auto file = content.asset(asset_of(content.find(change->of)))) moved->add_asset(file);
    if (const auto* ground = content.tiles(change->of)) moved->set_tiles(change->of, *ground);
    for (const Record* owned : owned_by(content, change->of)) {
      if (moved->find(owned->id) != nullptr) continue;
      if (Result<> put = moved->put(clone(*owned)); !put) return put;
    }
  }
  content = *std::move(moved);
  return {};
}

Result<> revert(Content& content, RecordId id, std::string_view field) {
  const Record* original = inherited(content, id);
  if (original == nullptr) return fail("it is not inherited, so there is nothing to go back to");
  const Record* present = content.find(id);
  if (present != nullptr && !field.empty()) {
    const formats::Field* described = describe(present->kind).field(field);
    if (described == nullptr || described->access != formats::Access::open)
      return fail("{} has no field '{}' that can be set", full_title(content, *present), field);
    const std::shared_ptr<Record> record = clone(*present);
    return set(*record, *described, get(*original, *described)).and_then([&] {
      return content.put(record);
    });
  }
  const bool hidden = present == nullptr;
  if (Result<> back = bring_back(content, *original); !back || !hidden) return back;
  for (const Record* owned : owned_by(*content.base(), id)) {
    if (Result<> back = bring_back(content, *owned); !back) return back;
  }
  return {};
}

}  // namespace sandtable::project
