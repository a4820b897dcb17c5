#include <gmock/gmock.h>

#include <clocale>
#include <sstream>

#include "formats/pack/pack.hpp"
#include "formats/records/value_text.hpp"
#include "project/edits/rule_tables.hpp"
#include "project/templates/templates.hpp"
#include "project/text/reference.hpp"
#include "project/text/text_folder.hpp"
#include "tests/authoring/authoring.hpp"
#include "tests/support/folders.hpp"

namespace sandtable::tests {
namespace {

using formats::Kind;
using testing::HasSubstr;

Result<Content> read_back(const Files& files) {
  const TempFolder folder;
  for (const auto& [name, text] : files) write_text(folder / name, text);
  return project::read_text_folder(folder.path());
}

std::string& file_like(Files& files, std::string_view ending) {
  return std::ranges::find_if(files, [&](const auto& file) { return file.first.ends_with(ending); })
      ->second;
}

std::size_t lines_added(const Files& before, const Files& after) {
  std::size_t added = 0;
  for (const auto& [name, text] : after) {
    const std::string old = before.contains(name) ? before.at(name) : "";
    std::istringstream lines(old == text ? "" : text);
    for (std::string line; std::getline(lines, line);) added += old.find(line) == std::string::npos;
  }
  return added;
}

Content busy_arena(int width, int depth) {
  Content content = arena(width, depth);
  for (std::uint64_t seed = 0; seed < 150; ++seed) {
    Content next = content;
    const std::string line =
        random_edit(seed * width, {sim::metres(width * 4), sim::metres(depth * 4)});
    if (script_edit(line).change(next)) content = next;
  }
  return content;
}

TEST(TextFolder, LosesNothing) {
  for (const Content& content :
       {busy_arena(64, 65), busy_arena(1, 130), blank(), must(project::load_template("bocage")),
        must(project::load_template("antiquity"))}) {
    EXPECT_EQ(formats::encode_pack({must(read_back(text_export(content)))}),
              formats::encode_pack({content}));
  }
}

TEST(TextFolder, MovingOrRenamingChangesOneLine) {
  const Content content = must(project::load_template("bocage"));
  for (const char* line : {"{'op':'move','mission':'the_village','select':'aubert','by':[1,0]}",
                           "{'op':'rename','kind':'mission','name':'the_village','to':'a'}",
                           "{'op':'rename','kind':'unit_type','name':'tank','to':'a'}",
                           "{'op':'rename','kind':'surface','name':'grass','to':'a'}"}) {
    EXPECT_EQ(lines_added(text_export(content), text_export(edited(content, line))), 1U) << line;
  }
}

TEST(TextFolder, ReadsTheSameFromWindowsAndInAnyOrder) {
  const Content content = busy_arena(20, 20);
  Files files = text_export(content);
  for (auto& [name, text] : files) {
    if (name.ends_with(".glb")) continue;
    std::istringstream lines(std::exchange(text, {}));
    for (std::string line; std::getline(lines, line);) {
      text.insert(name.ends_with(".jsonl") ? 0 : text.size(), line + " \r\n");
    }
    text.insert(0, "\xef\xbb\xbf");
  }
  EXPECT_EQ(formats::encode_pack({must(read_back(files))}), formats::encode_pack({content}));
}

TEST(TextFolder, TwoBranchesMayEachAddASurface) {
  const auto branch = [](const std::string& name, const std::string& rect) {
    return text_export(edited(arena(128, 10), "{'op':'add','kind':'surface','name':'" + name +
                                                  "'}\n" +
                                                  "{'op':'paint','map':'plain','surface':'" + name +
                                                  "','rect':" + rect + "}"));
  };
  Files merged = branch("ash", "[0,0,8,8]");
  Files theirs = branch("ice", "[400,0,408,8]");
  std::istringstream lines(theirs.at("surface.jsonl"));
  for (std::string line; std::getline(lines, line);) {
    if (line.find("\"ice\"") != std::string::npos) merged.at("surface.jsonl") += line + '\n';
  }
  merged.merge(theirs);
  const Content content = must(read_back(merged));
  const formats::TerrainTiles& ground = *content.tiles(named(content, Kind::map, "plain").id);
  EXPECT_EQ(ground.surface({0, 0}), named<formats::Surface>(content, "ash").slot);
  EXPECT_EQ(ground.surface({100, 0}), named<formats::Surface>(content, "ice").slot);
  EXPECT_NE(ground.surface({0, 0}), ground.surface({100, 0}));
}

TEST(TextFolder, NamesTheFileAndLineThatIsDamaged) {
  const Files whole = text_export(edited(arena(), R"(
{'op':'raise','map':'plain','at':[40,40],'radius':30,'by':5}
{'op':'place','mission':'clash','type':'tank','at':[9,9]})"));
  const auto with = [&](std::string_view file, const std::function<void(std::string&)>& damage) {
    Files files = whole;
    damage(file_like(files, file));
    return error_of(read_back(files));
  };
  EXPECT_THAT(with(".tile", [](auto& text) { text.resize(text.size() - 5); }),
              HasSubstr("00_00.tile: it is truncated"));
  EXPECT_THAT(with(".tile", [](auto& text) { text.insert(text.find('\n') + 1, "1*99999999999 "); }),
              HasSubstr("line 2: the row has over 64 values"));
  EXPECT_THAT(with("placement.jsonl", [](auto& text) { text += text; }),
              HasSubstr("placement.jsonl: line 2: id:"));
  EXPECT_THAT(with("map.jsonl", [](auto& text) { text.insert(0, "<<<<<<< ours\n"); }),
              HasSubstr("merge conflict"));
  EXPECT_THAT(with("mission.jsonl", [](auto& text) { text.clear(); }),
              HasSubstr("belongs to no record"));
  EXPECT_THAT(with(".glb", [](auto& text) { text.pop_back(); }), HasSubstr(".glb: it is damaged"));
  EXPECT_THAT(with("sandtable.json", [](auto& text) { text = R"({"version":2})"; }),
              HasSubstr("format version 2"));
}

TEST(TextFolder, AnExportRemovesOnlyItsOwnFiles) {
  const TempFolder folder;
  must(project::write_text_folder(busy_arena(20, 20), folder.path()));
  Files expected = text_export(blank());
  for (const char* name : {".git/HEAD", "notes.jsonl", "map/sketch.png", "asset/tank.glb"}) {
    write_text(folder / name, expected[name] = "mine");
  }
  must(project::write_text_folder(blank(), folder.path()));
  EXPECT_EQ(files_in(folder.path()), expected);
  EXPECT_FALSE(exists(folder / "mission"));
}

TEST(Locales, ChangeNeitherExportsNorTypedNumbers) {
  const auto everything = [] {
    const Content content = must(read_back(text_export(busy_arena(20, 20))));
    Files files = text_export(content);
    files["csv"] = project::export_csv(content, Kind::unit_type);
    return files;
  };
  const Files plain = everything();
  const TempFolder locales;
  setenv("LOCPATH", locales.path().c_str(), 1);
  for (const auto& [name, letters] :
       {std::pair("de_DE", "ISO-8859-1"), std::pair("el_GR", "ISO-8859-7")}) {
    const std::string command =
        fmt::format(R"(localedef -i {0} -f {1} "$LOCPATH/{0}")", name, letters);
    ASSERT_EQ(std::system(command.c_str()), 0);  // NOLINT(bugprone-command-processor)
    std::locale::global(std::locale(name));
    EXPECT_STREQ(std::localeconv()->decimal_point, ",");
    EXPECT_EQ(everything(), plain);
    for (const char* typed : {"1,5", "1.5", " 1,5 m"}) {
      EXPECT_EQ(must(formats::from_text({}, {}, *describe(Kind::unit_type).field("radius"), typed))
                    .integer(),
                1500);
    }
    std::locale::global(std::locale::classic());
  }
  unsetenv("LOCPATH");
}

TEST(RecordsReference, IsCurrent) {
  EXPECT_EQ(read_text(source_folder() / "docs/records.md"), project::records_reference())
      << "Run: sandtable fields > docs/records.md";
}

}  // namespace
}  // namespace sandtable::tests
