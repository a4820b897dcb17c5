#pragma once

#include <gmock/gmock.h>

#include "project/edits/script.hpp"
#include "project/templates/templates.hpp"
#include "studio/tools/plane.hpp"
#include "studio/tools/session.hpp"
#include "tests/support/folders.hpp"

namespace sandtable::studio {

// A session on a flat map with a mission "clash", and these edits.
class EditingTest : public ::testing::Test {
 protected:
  explicit EditingTest(std::string_view edits)
      : session(project::Project::create(folder / "a.sandtable", content_of(edits)).value()) {}

  [[nodiscard]] std::size_t steps() { return session.project().history().applied; }

  // A drag of 200 moves. It is let go unless `held`.
  template <class Editor>
  static void drag(Editor& editor, Vec from, Vec to, bool held = false, Hand keys = {}) {
    keys.at = from;
    editor.press(keys);
    for (int move = 1; move <= 200; ++move) {
      keys.at = from + (to - from) * (move / 200.0);
      editor.drag(keys);
    }
    if (!held) editor.release(keys);
  }

  tests::TempFolder folder;
  Session session;
  Subscription failures =
      session.failed.listen([](const std::string& why) { ADD_FAILURE() << why; });

 private:
  static Content content_of(std::string_view edits) {
    Content content = *project::load_template("blank");
    const auto applied = project::apply_script(content, std::string(R"(
{"op":"add","kind":"map","name":"plain","fields":{"cells":[64,64],"cell_m":4}}
{"op":"add","kind":"unit_type","name":"tank","fields":{"speed":10}}
{"op":"add","kind":"mission","name":"clash","fields":{"map":"plain","teams":[{"control":"player","side":0},{"control":"none"},{"side":0}]}}
{"op":"place","mission":"clash","type":"tank","team":0,"at":[40,40],"name":"lead"}
{"op":"place","mission":"clash","type":"tank","team":1,"at":[200,200]}
{"op":"place","mission":"clash","type":"tank","team":2,"at":[40,200]}
)")
                                                            .append(edits));
    if (!applied) throw std::runtime_error(applied.error().message);
    return content;
  }
};

}  // namespace sandtable::studio
