#include <gmock/gmock.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "formats/base/files.hpp"
#include "formats/image/image.hpp"
#include "formats/pack/pack.hpp"
#include "project/art/art.hpp"
#include "project/edits/script.hpp"
#include "project/store/project.hpp"
#include "project/text/json.hpp"
#include "tests/authoring/authoring.hpp"
#include "tests/support/folders.hpp"

namespace sandtable::tests {
namespace {

namespace fs = std::filesystem;
using project::Project;
using testing::HasSubstr;

constexpr sim::Point extent{sim::metres(280), sim::metres(160)};

project::Edit nth_edit(std::size_t number) {
  return script_edit(fmt::format(R"(
{{'op':'brush','map':'plain','tool':'noise','at':[140,80],'radius':140,'strength':5,'seed':{0}}}
{{'op':'place','mission':'clash','type':'tank','at':[100,{0}]}})",
                                 number));
}

class Store : public testing::Test {
 protected:
  [[nodiscard]] Project reopened() const { return must(Project::open(path)); }
  [[nodiscard]] Files stored() const { return text_export(reopened().content()); }

  // Runs `hinder` and then an edit in another process, which exits with 0 if that edit failed with
  // `cause` and Save As then rescued the work.
  void expect_rescue(const std::function<void()>& hinder, const std::function<void()>& relent,
                     const std::string& cause) {
    const std::string before = read_text(path);
    fs::permissions(folder.path(), fs::perms::all);
    const auto attempt = [&] {
      hinder();
      Project project = reopened();
      const project::Edit large = script_edit("{'op':'art','art':'factory'}");
      const std::string error = error_of(project.apply(large));
      relent();
      must(project.save_as(folder / "rescue.sandtable"));
      must(project.apply(large));
      fmt::print(stderr, "{}\n", error);
      std::_Exit(0);
    };
    EXPECT_EXIT(attempt(), testing::ExitedWithCode(0), "game.sandtable: .*" + cause);
    EXPECT_EQ(stored(), text_export(first));
    EXPECT_TRUE(read_text(path) == before);
    EXPECT_EQ(must(Project::open(folder / "rescue.sandtable")).history().applied, 1U);
  }

  TempFolder folder;
  fs::path path = folder / "game.sandtable";
  Content first = must(Project::create(path, arena(70, 40))).content();
};

TEST_F(Store, EveryKindOfFileOutlivesTheHistoryThatItCameWith) {
  write_text(path.parent_path() / "horn.wav", wav_file(1));
  Content content = arena(70, 40);
  must(script_edit(R"({'op':'import_sound','name':'horn','file':'horn.wav'}
{'op':'keep_run','mission':'clash','name':'idle','player':'idle','outcome':'undecided'})",
                   path.parent_path())
           .change(content));
  Project made = must(Project::create(path.parent_path() / "files.sandtable", content));
  must(made.apply(nth_edit(1)));
  must(made.undo());
  must(made.apply(nth_edit(2)));  // which drops the undone step, and the files that nothing needs
  EXPECT_EQ(must(Project::open(made.path())).content().used_assets(), content.used_assets());
  EXPECT_EQ(content.used_assets().size(), 2U);
}

TEST_F(Store, AThousandMixedEditsUndoAndRedoExactly) {
  Project project = reopened();
  for (std::uint64_t seed = 0; project.history().applied < 1000; ++seed) {
    std::ignore = project.apply(script_edit(random_edit(seed, extent)));
  }
  const Files last = text_export(project.content());
  project = reopened();
  EXPECT_EQ(text_export(project.content()), last);
  for (int step = 0; step < 50; ++step) must(project.undo());
  must(project.go_to(0));
  EXPECT_EQ(text_export(project.content()), text_export(first));
  EXPECT_EQ(stored(), text_export(first));
  must(project.go_to(1000));
  EXPECT_EQ(text_export(project.content()), last);
  EXPECT_EQ(stored(), last);
}

TEST_F(Store, TheManualShowsEveryEditAndEachUndoesToTheSameExport) {
  write_text(folder / "jeep.glb", formats::as_text(project::generate_art("truck").value()));
  write_text(folder / "jeep_2.glb", formats::as_text(project::generate_art("tank").value()));
  write_text(folder / "horn.wav", wav_file(1));
  write_text(folder / "marsh.png",
             formats::as_text(formats::encode_png({2, 1, {0, 0, 0, 255, 255, 255, 255, 255}})));
  Project project = must(Project::create(path, blank(), project::IfExists::replace));
  std::set<std::string> shown{"base", "revert"};  // these need a mod, and have its tests
  Files before = text_export(project.content());
  must(project::for_each_line(read_text(source_folder() / "docs/edits.md"), [&](auto line) {
    if (!line.starts_with(R"({"op")")) return Result<>{};
    SCOPED_TRACE(line);
    shown.emplace(line.substr(7, line.find('"', 7) - 7));
    must(project.apply(script_edit(std::string(line), folder.path())));
    Files after = text_export(project.content());
    EXPECT_TRUE(after != before);
    must(project.undo());
    EXPECT_TRUE(text_export(project.content()) == before);
    must(project.redo());
    EXPECT_TRUE(stored() == after);
    before = std::move(after);
    return Result<>{};
  }));
  EXPECT_THAT(shown, testing::UnorderedElementsAreArray(project::script_ops()));
}

TEST_F(Store, AKillLosesAtMostTheUnfinishedEdit) {
  Content expected = first;
  std::size_t applied = 0;
  for (int round = 0; round < 25; ++round) {
    std::array<int, 2> acknowledged{};
    ASSERT_EQ(pipe(acknowledged.data()), 0);
    const pid_t child = fork();
    ASSERT_GE(child, 0);
    if (child == 0) {
      for (Project project = reopened(); project.apply(nth_edit(project.history().applied));) {
        if (write(acknowledged[1], "+", 1) != 1) break;
      }
      std::_Exit(1);
    }
    close(acknowledged[1]);
    char mark = 0;
    ASSERT_EQ(read(acknowledged[0], &mark, 1), 1);
    usleep(round * 317);
    kill(child, SIGKILL);
    waitpid(child, nullptr, 0);
    std::size_t finished = applied + 1;
    while (read(acknowledged[0], &mark, 1) == 1) ++finished;
    close(acknowledged[0]);

    const Project project = reopened();
    EXPECT_THAT(project.history().applied, testing::AnyOf(finished, finished + 1));
    while (applied < project.history().applied) must(nth_edit(applied++).change(expected));
    ASSERT_EQ(formats::encode_pack({project.content()}), formats::encode_pack({expected}));
  }
  must(reopened().go_to(0));
  EXPECT_EQ(stored(), text_export(first));
}

TEST_F(Store, AFailedOrIdleEditLeavesNoStep) {
  Project project = reopened();
  EXPECT_THAT(error_of(project.apply(script_edit(R"({'op':'delete','kind':'map','name':'plain'}
                                                    {'op':'delete','kind':'map','name':'plain'})"))),
              HasSubstr("line 2: delete: name: there is no map 'plain'"));
  must(project.apply(script_edit("{'op':'rename','kind':'map','name':'plain','to':'plain'}")));
  EXPECT_THAT(error_of(project.undo()), HasSubstr("nothing to undo"));
  EXPECT_EQ(text_export(project.content()), text_export(first));
}

TEST_F(Store, SwappedNamesAndDeletedModelsComeBack) {
  Project project = reopened();
  must(project.apply(script_edit(R"({'op':'rename','kind':'surface','name':'mud','to':'x'}
                                    {'op':'rename','kind':'surface','name':'sand','to':'mud'}
                                    {'op':'rename','kind':'surface','name':'x','to':'sand'}
                                    {'op':'delete','kind':'model','name':'oak'})")));
  must(project.apply(nth_edit(1)));
  must(project.undo());
  must(project.apply(nth_edit(2)));
  EXPECT_THAT(error_of(project.redo()), HasSubstr("nothing to redo"));
  project = reopened();
  must(project.go_to(0));
  EXPECT_EQ(text_export(project.content()), text_export(first));
}

TEST_F(Store, TwoProgramsShareOneHistory) {
  Project studio = reopened();
  must(reopened().apply(nth_edit(1)));
  EXPECT_TRUE(must(studio.refresh()).touches(formats::Kind::placement));
  must(reopened().apply(nth_edit(2)));
  must(studio.apply(nth_edit(3)));
  EXPECT_EQ(studio.history().applied, 3U);
  EXPECT_EQ(text_export(studio.content()), stored());
}

TEST_F(Store, NotesStayOutOfHistoryAndExports) {
  must(reopened().set_note("view", "12 40"));
  EXPECT_EQ(reopened().note("view"), "12 40");
  EXPECT_EQ(reopened().history().applied, 0U);
  EXPECT_EQ(stored(), text_export(first));
}

TEST_F(Store, AReadOnlyProjectIsRescued) {
  fs::permissions(path, fs::perms::owner_read | fs::perms::group_read | fs::perms::others_read);
  constexpr uid_t nobody = 65534;  // as no permission stops root
  expect_rescue([] { std::ignore = geteuid() == 0 && seteuid(nobody) == 0; }, [] {}, "read-only");
}

TEST_F(Store, AProjectOnAFullDiskIsRescued) {
  rlimit room{};
  getrlimit(RLIMIT_FSIZE, &room);
  expect_rescue(
      [&] {
        std::signal(SIGXFSZ, SIG_IGN);
        const rlimit full{fs::file_size(path), room.rlim_max};
        setrlimit(RLIMIT_FSIZE, &full);
      },
      [&] { setrlimit(RLIMIT_FSIZE, &room); }, "disk is full");
}

TEST_F(Store, ALockedProjectIsRescued) {
  Project studio = reopened();
  must(reopened().apply({"Hold the lock", [&](Content&) {
                           EXPECT_THAT(error_of(studio.apply(nth_edit(1))), HasSubstr("locked"));
                           return studio.save_as(folder / "rescue.sandtable");
                         }}));
  must(studio.apply(nth_edit(1)));
  EXPECT_EQ(stored(), text_export(first));
}

TEST_F(Store, ADeletedProjectIsRescuedFromMemory) {
  Project project = reopened();
  must(project.apply(nth_edit(1)));
  const Files work = text_export(project.content());
  fs::remove(path);
  EXPECT_THAT(error_of(project.apply(nth_edit(2))), HasSubstr("No such file"));
  must(project.save_as(path));
  EXPECT_EQ(stored(), work);
  EXPECT_THAT(error_of(project.save_as(path)), HasSubstr("already exists"));
}

}  // namespace
}  // namespace sandtable::tests
