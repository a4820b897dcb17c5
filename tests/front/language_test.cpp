#include "formats/base/language.hpp"

#include <gmock/gmock.h>

#include "formats/base/files.hpp"
#include "formats/po/po.hpp"
#include "formats/story/texts.hpp"
#include "project/templates/templates.hpp"
#include "runtime/render/headless_context.hpp"
#include "runtime/render/ui.hpp"
#include "tests/support/folders.hpp"

namespace sandtable::tests {
namespace {

class Languages : public testing::Test {
 protected:
  void TearDown() override { speak("en"); }

  std::filesystem::path catalogue = source_folder() / "formats/base/languages/el/player.po";
  std::vector<formats::PoEntry> entries =
      formats::decode_po(*formats::read_file(catalogue))->entries;
};

std::string fields_of(const std::string& format) {
  std::string fields;
  for (std::size_t at = format.find('{'); at != std::string::npos; at = format.find('{', at + 1))
    fields += format.substr(at, format.find('}', at) - at + 1);
  return fields;
}

TEST_F(Languages, GoByTheLocalesNameAndFallBackOnEnglish) {
  speak("el_GR.UTF-8");
  EXPECT_EQ(tr("{} of {}", 1, 2), "1 από 2");
  const char* unknown = "Not in any catalogue";
  EXPECT_EQ(tr(unknown), unknown);
  speak("tlh");
  EXPECT_EQ(tr("{} of {}", 1, 2), "1 of 2");
}

// The simulation cannot mark its strings, so all of its refusals are taken.
TEST_F(Languages, EveryMarkedStringHasAGreekEntry) {
  const TempFolder folder;
  const std::string command = fmt::format(
      "cd '{0}' && xgettext -C --from-code=UTF-8 -k -ktr -kmarked -o '{1}' runtime/*/*pp && "
      "xgettext -C -a -j -o '{1}' sim/orders/refusal.cpp && msgcmp '{2}' '{1}'",
      source_folder().string(), (folder / "player.pot").string(), catalogue.string());
  EXPECT_EQ(std::system(command.c_str()), 0);  // NOLINT(bugprone-command-processor)
}

TEST_F(Languages, TranslationsAreBuiltInAndKeepTheirFields) {
  speak("el");
  ASSERT_GT(entries.size(), 300);
  for (const formats::PoEntry& entry : entries) {
    EXPECT_EQ(tr(entry.source.c_str()), entry.text);
    EXPECT_EQ(fields_of(entry.text), fields_of(entry.source)) << entry.source;
  }
}

TEST_F(Languages, TheFontsLackNoGlyph) {
  std::string games;
  for (const char* name : {"modern", "bocage", "antiquity"}) {
    for (const formats::PlayerText& text : formats::player_texts(*project::load_template(name)))
      games += text.source;
  }
  for (const Tongue tongue : tongues()) games += tongue.title;
  const auto context = runtime::HeadlessContext::open().value();
  runtime::Ui ui(1);
  ui.need_glyphs(games + "\ufdd0");
  speak("el");
  ui.begin(100, 100);
  ui.end_unseen();
  EXPECT_THAT(ui.lacking_glyphs(games + "·×\u00a0"), testing::IsEmpty());
  for (const formats::PoEntry& entry : entries)
    EXPECT_THAT(ui.lacking_glyphs(entry.source + entry.text), testing::IsEmpty()) << entry.source;
  EXPECT_THAT(ui.lacking_glyphs("a\ufdd0"), testing::ElementsAre(0xfdd0));
}

}  // namespace
}  // namespace sandtable::tests
