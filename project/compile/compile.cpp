#include "project/compile/compile.hpp"

namespace sandtable::project {

formats::Pack compile(const formats::Content& content) {
  formats::Pack pack{content};
  for (const formats::Record* model : content.all(formats::Kind::model)) {
    if (!content.is_used(model->id)) pack.content.erase(model->id);
  }
  return pack;
}

}  // namespace sandtable::project
