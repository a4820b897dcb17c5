// Usage: bake_template TEMPLATE GAME SCRIPT...
// Runs the scripts in order, and writes all that they make as one pack and the game as another.

#include "formats/base/files.hpp"
#include "project/compile/compile.hpp"
#include "project/edits/script.hpp"

namespace sandtable::project {
namespace {

Result<> bake(const char* whole, const char* game, std::span<char*> scripts) {
  Content content;
  for (const std::filesystem::path file : scripts) {
    const auto script = formats::read_file(file);
    if (!script) return failure(script);
    const auto applied = apply_script(content, formats::as_text(*script), file.parent_path());
    if (!applied) return failure(file.string(), applied);
  }
  return formats::write_file(whole, formats::encode_pack({content})).and_then([&] {
    return formats::write_file(game, encode_pack(compile(content)));
  });
}

}  // namespace
}  // namespace sandtable::project

int main(int argc, char** argv) {
  if (argc < 4) return 2;
  const auto baked = sandtable::project::bake(argv[1], argv[2], std::span(argv, argc).subspan(3));
  if (!baked) fmt::print(stderr, "error: {}\n", baked.error().message);
  return baked ? 0 : 1;
}
