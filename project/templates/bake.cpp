// Usage: bake_templates OUTPUT.cpp BASE_FOLDER [OTHER_FOLDER...]
// A folder's scripts run in order of name. Each folder after the first builds on the first.

#include <optional>
#include <set>

#include "formats/base/files.hpp"
#include "formats/pack/pack.hpp"
#include "project/edits/script.hpp"

namespace sandtable::project {
namespace {

Result<> bake(const std::filesystem::path& output, std::span<char*> folders) {
  std::string source =
      "#include \"project/templates/baked.hpp\"\n"
      "std::string_view sandtable::project::baked_template(std::string_view name) {\n";
  std::optional<Content> base;
  for (const std::filesystem::path folder : folders) {
    Content content = base.value_or(Content{});
    for (const std::filesystem::path& file :
         std::set<std::filesystem::path>(std::filesystem::directory_iterator(folder), {})) {
      const auto script = formats::read_file(file);
      if (!script) return failure(script);
      const auto applied = apply_script(content, formats::as_text(*script), folder);
      if (!applied) return failure(file.string(), applied);
    }
    if (!base) base = content;

    const Bytes pack = formats::encode_pack({content});
    source += fmt::format(R"(  if (name == "{}") return {{")", folder.string());
    for (const std::uint8_t byte : pack) source += fmt::format("\\{:o}", byte);
    source += fmt::format("\", {}}};\n", pack.size());
  }
  return formats::write_file(output, formats::as_bytes(source + "  return {};\n}\n"));
}

}  // namespace
}  // namespace sandtable::project

int main(int argc, char** argv) {
  if (argc < 3) return 2;
  const auto baked = sandtable::project::bake(argv[1], std::span(argv, argc).subspan(2));
  if (!baked) fmt::print(stderr, "error: {}\n", baked.error().message);
  return baked ? 0 : 1;
}
