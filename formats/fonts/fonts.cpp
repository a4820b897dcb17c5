#include "formats/fonts/fonts.hpp"

#include <fontconfig/fontconfig.h>

#include <algorithm>
#include <memory>
#include <string>

#include "formats/base/platform.hpp"

namespace sandtable::formats {
namespace {

const FcChar8* as_chars(const char* text) { return reinterpret_cast<const FcChar8*>(text); }

}  // namespace

std::vector<FontFile> find_fonts(Weight weight, std::set<unsigned> glyphs) {
  [[maybe_unused]] static const FcBool added =
      FcConfigAppFontAddDir(nullptr, as_chars((data_folder() / "fonts").c_str()));
  const std::unique_ptr<FcPattern, decltype(&FcPatternDestroy)> pattern(
      FcNameParse(as_chars(weight == Weight::bold ? "Noto Sans:bold" : "Noto Sans")),
      FcPatternDestroy);
  FcConfigSubstitute(nullptr, pattern.get(), FcMatchPattern);
  FcDefaultSubstitute(pattern.get());
  FcResult result{};
  const std::unique_ptr<FcFontSet, decltype(&FcFontSetDestroy)> fonts(
      FcFontSort(nullptr, pattern.get(), FcTrue, nullptr, &result), FcFontSetDestroy);

  std::vector<FontFile> found;
  for (int rank = 0; fonts && rank < fonts->nfont && (found.empty() || !glyphs.empty()); ++rank) {
    const FcPattern* font = fonts->fonts[rank];
    FcChar8* file = nullptr;
    FcCharSet* covered = nullptr;
    FcBool outline = FcFalse;
    FontFile source;
    FcPatternGetString(font, FC_FILE, 0, &file);
    FcPatternGetCharSet(font, FC_CHARSET, 0, &covered);
    FcPatternGetBool(font, FC_OUTLINE, 0, &outline);
    FcPatternGetInteger(font, FC_INDEX, 0, &source.index);
    if (file == nullptr || covered == nullptr || outline == FcFalse) continue;
    source.file = reinterpret_cast<const char*>(file);
    std::erase_if(glyphs, [&](unsigned glyph) {
      if (FcCharSetHasChar(covered, glyph) == FcFalse) return false;
      source.glyphs.push_back(glyph);
      return true;
    });
    if (found.empty() || !source.glyphs.empty()) found.push_back(std::move(source));
  }
  return found;
}

std::set<std::filesystem::path> font_files_for(std::string_view text) {
  std::set<unsigned> glyphs;
  while (!text.empty()) {
    FcChar32 glyph = 0;
    const std::string letter(text.substr(0, 4));
    const int length =
        FcUtf8ToUcs4(as_chars(letter.c_str()), &glyph, static_cast<int>(letter.size()));
    if (length > 0 && glyph > 0xff) glyphs.insert(glyph);
    text.remove_prefix(std::max(length, 1));
  }
  std::set<std::filesystem::path> files;
  for (const Weight weight : {Weight::regular, Weight::bold}) {
    for (const FontFile& font : find_fonts(weight, glyphs)) files.insert(font.file);
  }
  return files;
}

}  // namespace sandtable::formats
