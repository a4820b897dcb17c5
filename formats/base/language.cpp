#include "formats/base/language.hpp"

#include <array>
#include <atomic>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <unordered_map>

namespace sandtable {
namespace {

using namespace std::string_view_literals;
using Catalogue = std::unordered_map<std::string_view, const char*>;

constexpr auto known = std::to_array<Tongue>({{"en", "English"}, {"el", "Ελληνικά"}});

// The C library's gettext reads only files, and only under an installed locale, so the programs
// carry their MO files and read them here.
struct MoFile {
  std::string_view language, bytes;

  [[nodiscard]] std::uint32_t word(std::size_t offset) const {
    std::uint32_t value = 0;
    std::memcpy(&value, &bytes[offset], sizeof value);
    return value;
  }

  void add_to(Catalogue& catalogue) const {
    const std::size_t count = word(8), sources = word(12), texts = word(16);
    for (std::size_t entry = 0; entry < count; ++entry) {
      const std::string_view source = &bytes[word(sources + 8 * entry + 4)];
      if (!source.empty()) catalogue.emplace(source, &bytes[word(texts + 8 * entry + 4)]);
    }
  }
};

constexpr std::array mo_files{
#include "catalogues.inc"
};

std::atomic<std::size_t> chosen = 0;

const Catalogue& spoken_catalogue() {
  static const auto catalogues = [] {
    std::array<Catalogue, known.size()> all;
    for (std::size_t index = 0; index < known.size(); ++index) {
      for (const MoFile& file : mo_files) {
        if (file.language == known[index].code) file.add_to(all[index]);
      }
    }
    return all;
  }();
  return catalogues[chosen];
}

}  // namespace

std::span<const Tongue> tongues() { return known; }

void speak(std::string_view language) {
  language = language.substr(0, language.find_first_of("_.@:-"));
  std::size_t index = known.size() - 1;
  while (index > 0 && known[index].code != language) --index;
  chosen = index;
}

std::string_view spoken() { return known[chosen].code; }

std::string system_language() {
  for (const char* name : {"LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"}) {
    const char* value = std::getenv(name);
    if (value != nullptr && *value != '\0') return value;
  }
  return {};
}

const char* tr(const char* english) {
  const Catalogue& catalogue = spoken_catalogue();
  const auto found = catalogue.find(english);
  return found != catalogue.end() ? found->second : english;
}

std::string all_translations() {
  std::string all;
  for (const auto& [source, text] : spoken_catalogue()) all += text;
  return all;
}

}  // namespace sandtable
