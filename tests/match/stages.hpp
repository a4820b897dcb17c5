#pragma once

#include "formats/link/link.hpp"
#include "project/compile/compile.hpp"
#include "tests/authoring/authoring.hpp"

namespace sandtable::tests {

inline std::shared_ptr<const formats::Stage> stage_of(const Content& content,
                                                      std::string_view mission = "clash") {
  return must(formats::link_mission(project::compile(content), mission));
}

// Five tanks, one named "leader", and out of their sight an enemy named "sentry".
inline Content skirmish() {
  return edited(arena(128, 128), R"(
{'op':'place','mission':'clash','type':'tank','team':0,'at':[60,60],'name':'leader'}
{'op':'place','mission':'clash','type':'tank','team':0,'at':[40,100],'count':4}
{'op':'place','mission':'clash','type':'tank','team':1,'at':[400,400],'name':'sentry'})");
}

}  // namespace sandtable::tests
