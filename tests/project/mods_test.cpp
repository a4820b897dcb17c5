#include "project/edits/mods.hpp"

#include <gmock/gmock.h>

#include "formats/base/files.hpp"
#include "formats/mods/loading.hpp"
#include "project/compile/compile.hpp"
#include "project/store/project.hpp"
#include "project/text/text_folder.hpp"
#include "tests/authoring/authoring.hpp"
#include "tests/support/folders.hpp"

namespace sandtable::tests {
namespace {

using project::Project;

constexpr sim::Point extent{sim::metres(280), sim::metres(160)};

TEST(ModProjects, AnyEditsComeBackTheSameFromTheFileTheFolderTheModAndUndo) {
  for (std::uint64_t seed = 0; seed < 4; ++seed) {
    const TempFolder folder;
    Content game = arena(70, 40);
    for (std::uint64_t step = 0; step < 30; ++step) {
      Content next = game;
      if (script_edit(random_edit(seed * 1000 + step, extent)).change(next)) game = next;
    }
    must(formats::write_file(folder / "game.pack", formats::encode_pack({game})));
    Project mod = must(Project::create(folder / "mod.sandtable",
                                       must(project::new_mod(folder / "game.pack", "m"))));
    const Content fresh = mod.content();
    for (std::uint64_t step = 500; step < 540; ++step)
      std::ignore = mod.apply(script_edit(random_edit(seed * 1000 + step, extent)));
    const Content made = mod.content();
    ASSERT_GT(mod.history().applied, 10U);

    EXPECT_TRUE(difference(made, must(Project::open(mod.path())).content()).empty()) << seed;
    must(project::write_text_folder(made, folder / "text"));
    EXPECT_TRUE(difference(made, must(project::read_text_folder(folder / "text"))).empty()) << seed;
    must(formats::write_file(folder / "m.stmod", must(project::build_file(made))));
    const formats::ModdedGame played = formats::load_mods({game}, {.folders = {folder.path()}});
    if (played.mods.at(0).fault.empty()) {
      EXPECT_TRUE(difference(project::compile(made).content, played.pack.content).empty()) << seed;
    } else {
      EXPECT_THAT(played.mods[0].fault, testing::HasSubstr("uses")) << "only a broken reference";
    }

    const std::size_t steps = mod.history().applied;
    must(mod.go_to(0));
    EXPECT_TRUE(difference(fresh, mod.content()).empty()) << seed;
    must(mod.go_to(steps));
    EXPECT_TRUE(difference(made, mod.content()).empty()) << seed;
  }
}

TEST(ModProjects, WhatItChangedBecomesItsOwnWhenANewBaseDropsIt) {
  const TempFolder folder;
  const Content game = edited(arena(), "{'op':'place','mission':'clash','type':'tank','at':[9,9]}");
  must(formats::write_file(folder / "old.pack", formats::encode_pack({game})));
  must(formats::write_file(
      folder / "new.pack",
      formats::encode_pack({edited(game, "{'op':'delete','kind':'mission','name':'clash'}")})));
  Content mod = edited(must(project::new_mod(folder / "old.pack", "m")),
                       "{'op':'place','mission':'clash','type':'tank','at':[50,50]}");
  must(project::change_base(mod, folder / "new.pack"));
  const formats::RecordId mission = named(mod, formats::Kind::mission, "clash").id;
  EXPECT_EQ(mod.count(formats::Kind::placement, mission), 2U);
  EXPECT_EQ(inherited(mod, mission), nullptr);
}

}  // namespace
}  // namespace sandtable::tests
