#include "project/compile/compile.hpp"
#include "formats/mods/mod_file.hpp"

namespace sandtable::project {

namespace {

formats::Content for_players(const formats::Content& content) {
  formats::Content kept = content;
  for (const formats::Record* record : asset_records(content)) {
    const bool needed = record->kind == formats::Kind::settings ||
                        record->kind == formats::Kind::mod || content.is_used(record->id);
    if (!needed && inherited(content, record->id) == nullptr) kept.erase(record->id);
  }
  for (const formats::Record* probe : content.of_every_owner(formats::Kind::probe))
    kept.erase(probe->id);
  return kept;
}

}  // namespace

formats::Pack compile(const formats::Content& content) {
  formats::Pack pack{for_players(content)};
  if (const formats::Mod* own = own_mod(content)) {
    const auto listed = std::make_shared<formats::Mod>(*own);
    listed->base = formats::AssetId::none;
    std::ignore = pack.content.put(listed);
  }
  return pack;
}

Result<Bytes> build_file(const formats::Content& content) {
  if (own_mod(content) == nullptr) return encode_pack(compile(content));
  return formats::encode_mod({for_players(content)});
}

}  // namespace sandtable::project
