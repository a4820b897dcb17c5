#include "tests/cli/shell.hpp"

namespace sandtable::tests {
namespace {

using testing::HasSubstr;
using Authoring = Shell;

constexpr std::string_view documented_edits = R"(
{"op":"add","kind":"map","name":"plain","fields":{"cells":[512,512],"cell_m":4,"surface":"grass"}}
{"op":"add","kind":"unit_type","name":"tank","fields":{"health":320,"speed":8,"radius":2,"sight":130,"movement":"tracked","weapons":[{"damage":35,"range":110,"reload":1.2}]}}
{"op":"add","kind":"mission","name":"clash","fields":{"map":"plain","teams":[{"faction":"neutral","control":"player"},{"faction":"neutral","control":"none"}]}}
{"op":"raise","map":"plain","at":[400,400],"radius":60,"by":12.5}
{"op":"paint","map":"plain","rect":[1000,0,1016,900],"surface":"deep_water"}
{"op":"place","mission":"clash","type":"tank","team":0,"at":[120,80]}
{"op":"objective","mission":"clash","name":"cross","type":"reach_area","team":0,"at":[1800,400],"radius":30}
{"op":"set","kind":"unit_type","name":"tank","fields":{"health":400}}
{"op":"rename","kind":"unit_type","name":"tank","to":"heavy_tank"}
)";

TEST_F(Authoring, TheScriptedInterfaceWorksAsSpelt) {
  ok("sandtable new a.sandtable --template blank; sandtable edit a.sandtable -", documented_edits);
  const std::string info = ok("sandtable info a.sandtable --json");
  EXPECT_EQ(pick(info, "maps.0.cells"), "[512,512]");
  EXPECT_EQ(pick(info, "maps.0.cell_m"), "4");
  EXPECT_EQ(pick(info, "maps.0.height_min_m"), "0");
  EXPECT_EQ(pick(info, "maps.0.height_max_m"), "12.5");
  EXPECT_EQ(pick(info, "missions.0.name"), R"("clash")");

  ok("sandtable build a.sandtable -o a.pack");
  const Exit probe = sh("sandtable probe a.pack - --mission clash --threads 2 --json", R"(
order team 0 move 1800 400            # the team's mobile units, as a group
order team 0 attack-move by 600 0     # each unit, relative to where it stands
tick 400                              # 400 more ticks
count team 0                          # living units
count team 0 within 1800 400 50
height 400 400                        # metres
route foot 10 10 1800 400
hash
outcome
timing
save mid
restore mid
rewind 200                            # to tick 200
shot battle.png
expect count team 0 >= 5
)");
  EXPECT_EQ(probe.code, 1);
  EXPECT_THAT(probe.err, HasSubstr("stdin: line 16: expect count team 0 >= 5 failed"));
  std::vector<std::string> values;
  must(project::for_each_line(probe.out, [&](std::string_view line) {
    values.push_back(pick(std::string(line), "value"));
    return Result<>{};
  }));
  EXPECT_THAT(values, testing::ElementsAre("1", "0", "12.5", testing::StartsWith("2"), testing::_,
                                           R"("undecided")", HasSubstr("tick_ms")));
  EXPECT_THAT(read_text(home / "battle.png"), testing::StartsWith("\x89PNG"));

  ok("sandtable edit a.sandtable -", R"({"op":"delete","kind":"mission","name":"clash"})");
  EXPECT_EQ(pick(ok("sandtable info a.sandtable --json"), "missions"), "[]");
  EXPECT_EQ(ok("sandtable undo a.sandtable >&2; sandtable info a.sandtable --json"), info);
  ok("sandtable undo a.sandtable");
  refused("sandtable undo a.sandtable", "nothing to undo");
  EXPECT_EQ(ok("sandtable redo a.sandtable >&2; sandtable info a.sandtable --json"), info);
}

TEST_F(Authoring, EditsAreAllOrNothing) {
  make_game();
  const std::string removal = R"({"op":"delete","kind":"unit_type","name":"tank"})";
  refused("sandtable edit game.sandtable -", "stdin: line 2: raise: map: there is no map 'hill'",
          removal + '\n' + R"({"op":"raise","map":"hill","at":[1,1],"radius":5,"by":1})");
  const Files before = files_in(home);
  EXPECT_THAT(sh("sandtable edit game.sandtable - --dry-run", removal).err,
              HasSubstr("is used by 13 placements"));
  EXPECT_THAT(ok("sandtable uses game.sandtable unit_type tank"), HasSubstr("13 placements"));
  EXPECT_TRUE(files_in(home) == before);
}

TEST_F(Authoring, FaultyWorkIsStoredButNotBuilt) {
  make_game();
  ok("sandtable edit game.sandtable -",
     R"({"op":"place","mission":"clash","type":"tank","at":[900,9]})");
  const Exit checked = sh("sandtable validate game.sandtable --format json");
  EXPECT_EQ(checked.code, 1);
  EXPECT_EQ(pick(checked.out, "findings.0.rule"), R"("placement.off_map")");
  EXPECT_EQ(pick(checked.out, "findings.0.severity"), R"("error")");
  const Exit built = sh("sandtable build game.sandtable -o new.pack");
  EXPECT_EQ(built.code, 1);
  EXPECT_THAT(built.err, HasSubstr("tank at 900, 9 of mission 'clash': it is outside the map"));
  EXPECT_FALSE(exists(home / "new.pack"));
  ok("sandtable validate game.sandtable --fix; sandtable build game.sandtable -o new.pack");
}

TEST_F(Authoring, ATextFolderBuildsTheSamePack) {
  ok(R"(sandtable new "$HOME/a.sandtable" --template bocage;
        sandtable export a.sandtable --text "$HOME/κείμενο";
        sandtable new b.sandtable --from κείμενο; sandtable build a.sandtable -o a.pack;
        sandtable build b.sandtable -o b.pack; sandtable build κείμενο -o c.pack;
        cmp a.pack b.pack; cmp a.pack c.pack; sandtable validate κείμενο)");
  const std::string info = ok("sandtable info κείμενο --json");
  EXPECT_EQ(pick(info, "missions.1.name"), R"("the_causeway")");
  refused("sandtable undo κείμενο", "a text folder cannot be changed");
}

TEST_F(Authoring, TheProjectIsReadableAsSql) {
  make_game();
  EXPECT_EQ(ok("sqlite3 game.sandtable 'SELECT t.name, count(*) FROM placement p JOIN unit_type t "
               "ON t.id = p.type'"),
            "tank|13\n");
  ok("sqlite3 game.sandtable 'PRAGMA user_version = 2'");
  refused("sandtable undo game.sandtable", "open it with a newer Sandtable");
}

TEST_F(Authoring, ModelsAndTablesComeAndGo) {
  make_game();
  write_model("Μονάδα.glb", "infantry");
  ok("sandtable import game.sandtable Μονάδα.glb --name man");
  EXPECT_EQ(pick(ok("sandtable info game.sandtable --json"), "models.0.clips"), R"(["walk"])");
  EXPECT_EQ(pick(ok("sandtable reimport game.sandtable --json"), "models"), "[]");
  write_model("Μονάδα.glb", "rock");
  EXPECT_EQ(pick(ok("sandtable reimport game.sandtable --json"), "models"), R"(["man"])");
  EXPECT_EQ(pick(ok("sandtable info game.sandtable --json"), "models.0.clips"), "[]");

  ok("sandtable export game.sandtable --csv units.csv --kind unit_type; sed -i s/^tank/jeep/ "
     "units.csv");
  EXPECT_EQ(ok("sandtable import game.sandtable units.csv"),
            "Unit types: 1 added (jeep), 0 changed, 0 unchanged\n");
}

TEST_F(Authoring, NothingIsReplacedUnasked) {
  make_game();
  write_model("a.glb", "tank");
  ok("echo precious >mine; mkdir folder; cp mine folder; sandtable import game.sandtable a.glb;"
     "sandtable export game.sandtable --heightmap plain.png; cp plain.png original.png");
  for (const std::string command :
       {"new mine", "build game.sandtable -o plain.png", "run game.pack --record folder/mine",
        "export game.sandtable --heightmap plain.png", "render game.pack --flat -o plain.png",
        "export game.sandtable --text folder",
        "export game.sandtable --kind faction --csv game.pack", "import game.sandtable a.glb",
        "new game.sandtable"}) {
    refused("sandtable " + command, "--force");
    ok("sandtable " + command +
       " --force; sandtable build game.sandtable -o game.pack --force;"
       "test -s plain.png; cp original.png plain.png");
  }
  refused("sandtable import game.sandtable plain.png --name valley", "map 'valley' already exists");
  refused("sandtable build game.sandtable -o game.sandtable", "is not a pack");
  refused("sandtable build game.sandtable -o folder --force", "is not a file");
  refused("sandtable build game.sandtable -o nowhere/a.pack", "there is no folder nowhere");
  ok("for twice in 1 2; do sandtable build game.sandtable -o game.pack; sandtable export "
     "game.sandtable --text git;"
     "sandtable run game.pack --ticks 1 --record a.replay; sandtable render game.pack --flat -o "
     "a.png; done");
}

TEST_F(Authoring, DamagedFilesAreNamedAndChangeNothing) {
  make_game();
  write_model("whole.glb", "tank");
  ok("sandtable export game.sandtable --heightmap whole.png; sandtable run game.pack --record "
     "whole.replay;"
     "cp game.sandtable whole.sandtable; cp game.pack whole.pack");
  const std::vector<std::pair<std::string, std::string>> readers{
      {"sandtable", "sandtable info "},
      {"sandtable", "sandtable undo "},
      {"pack", "sandtable run "},
      {"replay", "sandtable replay game.pack "},
      {"png", "sandtable import game.sandtable "},
      {"glb", "sandtable import game.sandtable "}};
  for (const auto& [extension, command] : readers) {
    const std::string whole = read_text(home / ("whole." + extension));
    const std::string file = "bad." + extension;
    const std::vector<std::pair<std::string, std::string>> faults{
        {"", "empty"},
        {whole.substr(0, whole.size() / 2), "truncated"},
        {whole.substr(0, whole.size() - 20), "truncated"},
        {read_text(home / (extension == "png" ? "whole.glb" : "whole.png")), "not "}};
    for (const auto& [bytes, cause] : faults) {
      write_text(home / file, bytes);
      refused(command + file, file + ": ");
      refused(command + file, cause);
    }
    refused(fmt::format("{}absent.{}", command, extension), "No such file");
  }
  refused("sandtable info game.pack", "this is a pack, not a project");
  refused("sandtable run game.sandtable", "not a pack");
}

TEST_F(Authoring, BadUsageExitsWithTwo) {
  make_game();
  EXPECT_THAT(ok("sandtable --help"), HasSubstr("validate"));
  refused("sandtable", "Usage");
  refused("sandtable fly", "fly");
  refused("sandtable build game.sandtable", "--output is required");
  refused("sandtable new a --template space", "'space' is not one of: modern, bocage");
  refused("sandtable export game.sandtable", "one of --text");
  refused("sandtable import game.sandtable a.png --cell nan", "--cell");
  refused("sandtable run game.pack --ticks -1", "--ticks");
  refused("sandtable run game.pack --mission raid",
          "there is no mission 'raid' (there are: clash)");
}

}  // namespace
}  // namespace sandtable::tests
