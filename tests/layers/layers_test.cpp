#include <gmock/gmock.h>

#include <fstream>
#include <set>
#include <sstream>

#include "tests/support/folders.hpp"

namespace sandtable::tests {
namespace {

using Names = std::vector<std::string>;

struct Source {
  std::string path;  // from the root
  std::string text;
};

std::vector<Source> sources_in(const std::string& folder) {
  std::vector<Source> sources;
  for (const auto& entry :
       std::filesystem::recursive_directory_iterator(source_folder() / folder)) {
    if (entry.path().extension() != ".cpp" && entry.path().extension() != ".hpp") continue;
    std::ostringstream text;
    text << std::ifstream(entry.path()).rdbuf();
    sources.push_back(
        {entry.path().lexically_relative(source_folder()).generic_string(), text.str()});
  }
  return sources;
}

bool starts_with_any(const std::string& text, const Names& prefixes) {
  return std::ranges::any_of(prefixes,
                             [&](const std::string& prefix) { return text.starts_with(prefix); });
}

Names includes_of(const std::string& text) {
  constexpr std::string_view directive = "#include ";
  Names headers;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with(directive)) continue;
    const std::size_t first = directive.size() + 1;
    headers.push_back(line.substr(first, line.find_first_of(">\"", first) - first));
  }
  return headers;
}

// The names and numbers in the code, without its comments and strings.
Names words_of(const std::string& text) {
  const auto is_digit = [](char letter) { return letter >= '0' && letter <= '9'; };
  Names words{""};
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    const bool in_number = !words.back().empty() && is_digit(words.back().front());
    const bool decimal_point = letter == '.' && (in_number || is_digit(text[at + 1]));
    if (std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_' || decimal_point) {
      words.back() += letter;
      continue;
    }
    if (!words.back().empty()) words.emplace_back();
    if (letter == '"') at = text.find('"', at + 1);
    if (letter == '/' && text[at + 1] == '/') at = text.find('\n', at);
    if (at == std::string::npos) break;
  }
  return words;
}

Names floating_point_in(const std::string& text) {
  Names found = words_of(text);
  std::erase_if(found, [](const std::string& word) {
    const bool decimal = word.find_first_of("0123456789.") == 0 && !word.starts_with("0x");
    return word != "float" && word != "double" &&
           !(decimal && word.find_first_of(".eE") != std::string::npos);
  });
  return found;
}

TEST(Layers, IncludeOnlyWhatTheyMayUse) {
  struct Rule {
    std::string folder;
    Names never;
    Names except_in;
  };
  const Names sqlite{"sqlite3", "SQLiteCpp/"};
  const Names gl{"GL/", "EGL/", "imgui"};
  const std::vector<Rule> rules{
      {"sim", {"formats/", "project/", "runtime/", "studio/", "tests/"}},
      {"formats", {"project/", "runtime/", "studio/", "tests/", "wx/"}},
      {"formats", {"sim/simulation", "sim/systems/", "sim/world/world"}},
      {"formats", sqlite},
      {"formats", gl},
      {"project", {"runtime/", "studio/", "tests/", "wx/"}},
      {"project", gl},
      {"runtime", {"project/", "studio/", "tests/"}},
      {"runtime", sqlite},
      {"runtime", {"wx/", "runtime/view/"}, {"runtime/view/", "runtime/player/", "runtime/front/"}},
      // The menus drive a View, whose own header has no toolkit in it.
      {"runtime/front", {"wx/", "runtime/view/wx_", "runtime/view/screen"}},
      {"runtime/match", gl},
      {"runtime/match", {"runtime/render/", "runtime/audio/", "runtime/hud/"}},
      {"runtime/net", gl},
      {"runtime/net", {"runtime/render/", "runtime/audio/", "runtime/hud/"}},
      {"runtime", {"enet/"}, {"runtime/net/connection.cpp"}},
      {"studio", {"tests/"}},
      {"studio", sqlite},
      {"studio/tools", {"wx/", "studio/panels/", "studio/app/"}},
      {"studio/cli", {"wx/", "runtime/view/", "studio/panels/", "studio/app/"}},
  };
  for (const Rule& rule : rules) {
    for (const Source& source : sources_in(rule.folder)) {
      if (starts_with_any(source.path, rule.except_in)) continue;
      for (const std::string& header : includes_of(source.text)) {
        EXPECT_FALSE(starts_with_any(header, rule.never) || header.starts_with(".."))
            << source.path << " includes " << header;
      }
    }
  }
}

TEST(Layers, TheSimulationUsesNoLibraryWithAClockAFileOrAFloat) {
  const std::set<std::string> allowed{
      "algorithm",     "array",       "bit",     "cassert",     "compare", "cstddef",
      "cstdint",       "cstdlib",     "cstring", "functional",  "limits",  "map",
      "memory",        "mutex",       "numeric", "optional",    "set",     "span",
      "string",        "string_view", "tuple",   "type_traits", "deque",   "queue",
      "unordered_map", "utility",     "variant", "vector",      "xxhash.h"};
  const std::vector<Source> sources = sources_in("sim");
  ASSERT_GT(sources.size(), 20U);
  for (const Source& source : sources) {
    for (const std::string& header : includes_of(source.text)) {
      EXPECT_TRUE(header.starts_with("sim/") || allowed.contains(header))
          << source.path << " includes " << header;
    }
    EXPECT_THAT(floating_point_in(source.text), testing::IsEmpty()) << source.path;
  }
}

TEST(Layers, TheSearchForFloatsFindsThemInCodeAlone) {
  EXPECT_EQ(
      floating_point_in("float a = b.c * 0.5 + .25F - 1e3 + 0x1e + v2.x; // double 1.5\n\"2.5\""),
      (Names{"float", "0.5", ".25F", "1e3"}));
}

}  // namespace
}  // namespace sandtable::tests
