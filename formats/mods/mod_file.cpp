#include "formats/mods/mod_file.hpp"

#include <algorithm>
#include <charconv>

#include "formats/base/files.hpp"
#include "formats/mods/patch.hpp"
#include "formats/pack/content_codec.hpp"

namespace sandtable::formats {

Result<Bytes> encode_mod(const Pack& compiled) {
  const Result<Content> patch = stored_form(compiled.content);
  if (!patch) return failure(patch);
  std::vector<AssetId> assets = patch->used_assets();
  std::erase(assets, own_mod(*patch)->base);
  return encode_content(*patch, assets, ArchiveKind::mod);
}

Result<Content> read_mod(const std::filesystem::path& path) {
  const Result<Bytes> bytes = read_file(path, pack_size_limit);
  if (!bytes) return failure(bytes);
  Result<Content> patch = decode_content(*bytes, ArchiveKind::mod);
  if (!patch) return failure(path.string(), patch);
  const Mod* manifest = own_mod(*patch);
  if (manifest == nullptr) return fail("{}: the mod has no manifest", path.string());
  if (const Result<> sound = check_manifest(*manifest); !sound)
    return failure(path.string(), sound);
  return patch;
}

Result<> check_mod_id(std::string_view id) {
  const auto allowed = [](char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
           (letter >= '0' && letter <= '9') || letter == '.' || letter == '-' || letter == '_';
  };
  if (!id.empty() && std::ranges::all_of(id, allowed)) return {};
  return fail("'{}' cannot be a mod's id, which has only A to Z, digits, '.', '-' and '_'", id);
}

Result<std::vector<std::uint32_t>> parse_version(std::string_view text) {
  std::vector<std::uint32_t> numbers;
  const char* const end = text.data() + text.size();
  for (const char* next = text.data();; ++next) {
    const std::from_chars_result read = std::from_chars(next, end, numbers.emplace_back());
    next = read.ptr;
    if (read.ec != std::errc() || (next != end && *next != '.'))
      return fail("'{}' is not a version such as 1.2", text);
    if (next == end) break;
  }
  while (!numbers.empty() && numbers.back() == 0) numbers.pop_back();
  return numbers;
}

Result<> check_manifest(const Mod& mod) {
  if (Result<> named = check_mod_id(mod.name); !named) return named;
  if (const auto version = parse_version(mod.version); !version) return failure("version", version);
  for (const NeededMod& need : mod.needs) {
    if (const Result<> named = check_mod_id(need.mod); !named) return failure("needs", named);
    const auto least = parse_version(need.version.empty() ? "0" : need.version);
    if (!least) return failure("needs", least);
  }
  return {};
}

}  // namespace sandtable::formats
