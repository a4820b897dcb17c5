// Usage: bake_templates OUTPUT.cpp BASE.jsonl [OTHER.jsonl...]
// Each script after the first is run on what the first makes.

#include <optional>

#include "formats/base/files.hpp"
#include "formats/pack/pack.hpp"
#include "project/edits/script.hpp"

namespace sandtable::project {
namespace {

Result<> bake(const std::filesystem::path& output, std::span<char*> scripts) {
  std::string source =
      "#include \"project/templates/baked.hpp\"\n"
      "std::string_view sandtable::project::baked_template(std::string_view name) {\n";
  std::optional<Content> base;
  for (const std::filesystem::path file : scripts) {
    const auto script = formats::read_file(file);
    if (!script) return failure(script);
    Content content = base.value_or(Content{});
    const auto applied = apply_script(content, formats::as_text(*script), file.parent_path());
    if (!applied) return failure(file.string(), applied);
    if (!base) base = content;

    const Bytes pack = formats::encode_pack({content});
    source += fmt::format(R"(  if (name == "{}") return {{")", file.stem().string());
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
