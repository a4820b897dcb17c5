#include "studio/tools/speech.hpp"

#include <algorithm>
#include <map>

#include "formats/base/files.hpp"
#include "formats/records/value_text.hpp"
#include "studio/tools/preferences.hpp"

namespace sandtable::studio {
namespace {

std::map<std::string, std::string>& menu_sources() {
  static std::map<std::string, std::string> sources;
  return sources;
}

std::filesystem::path language_file() {
  return preferences_file().replace_filename("studio-language");
}

}  // namespace

std::string translated(std::string_view english) {
  // An entry with msgctxt "studio" comes before the one that the player shares.
  const std::string own = fmt::format("studio\x04{}", english);
  const char* found = tr(own.c_str());
  return found != own.c_str() ? found : tr(std::string(english).c_str());
}

std::string menu_text(std::string_view english) {
  std::string shown = translated(english);
  if (shown != english) menu_sources()[shown] = english;
  return shown;
}

std::vector<std::string> menu_texts(std::span<const std::string_view> english) {
  std::vector<std::string> shown(english.size());
  std::ranges::transform(english, shown.begin(), menu_text);
  return shown;
}

std::string english_of(const std::string& shown) {
  const auto found = menu_sources().find(shown);
  return found == menu_sources().end() ? shown : found->second;
}

std::string preferred_language() {
  const Result<Bytes> bytes = formats::read_file(language_file(), 64);
  return bytes ? std::string(formats::trimmed(formats::as_text(*bytes))) : "";
}

Result<> prefer_language(std::string_view code) {
  std::error_code ignored;  // writing reports it
  std::filesystem::create_directories(language_file().parent_path(), ignored);
  return formats::write_file(language_file(), formats::as_bytes(code));
}

}  // namespace sandtable::studio
