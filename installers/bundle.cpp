#include "project/shipping/bundle.hpp"

#include <vector>

// Usage: bundle list PROGRAM...     prints the libraries that they need and a desktop lacks
//        bundle PREFIX PROGRAM...   copies those, and the fonts, into an installed tree
int main(int count, char** words) {
  using namespace sandtable;
  if (count < 3) return 2;
  const std::vector<std::filesystem::path> programs(words + 2, words + count);
  const auto print = [](const auto& libraries) {
    for (const std::filesystem::path& library : libraries) fmt::print("{}\n", library.string());
  };
  const Result<> done = std::string_view(words[1]) == "list"
                            ? project::libraries_to_bundle(programs).map(print)
                            : project::bundle(programs, {}, words[1]);
  if (!done) fmt::print(stderr, "bundle: {}\n", done.error().message);
  return done ? 0 : 1;
}
