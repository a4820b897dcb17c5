#include "project/compile/compile.hpp"

namespace sandtable::project {

formats::Pack compile(const formats::Content& content) {
  formats::Pack pack{content};
  for (const formats::Record* record : asset_records(content)) {
    if (record->kind == formats::Kind::settings || record->kind == formats::Kind::mod) continue;
    if (!content.is_used(record->id)) pack.content.erase(record->id);
  }
  for (const formats::Record* probe : content.of_every_owner(formats::Kind::probe))
    pack.content.erase(probe->id);
  return pack;
}

}  // namespace sandtable::project
