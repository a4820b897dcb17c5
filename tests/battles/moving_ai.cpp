#include "tests/battles/moving_ai.hpp"

#include <algorithm>
#include <fstream>
#include <string>

namespace sandtable::tests {

MovingAiMap read_moving_ai(const std::filesystem::path& map_file) {
  std::ifstream cells(map_file);
  std::string word;
  std::int32_t width = 0;
  std::int32_t depth = 0;
  cells >> word >> word >> word >> depth >> word >> width >> word;
  MovingAiMap map{Battle(width, depth)};
  for (sim::SurfaceIndex& ground : map.battle.terrain.surfaces) {
    char symbol = 0;
    cells >> symbol;
    ground = symbol == '.' || symbol == 'G' || symbol == 'S' ? surface::grass : surface::water;
  }
  std::ifstream problems(map_file.string() + ".scen");
  std::getline(problems, word);
  for (MovingAiMap::Problem problem; problems >> word >> word >> word >> word >> problem.from.x >>
                                     problem.from.z >> problem.to.x >> problem.to.z >>
                                     problem.optimum;) {
    map.problems.push_back(problem);
  }
  return map;
}

std::vector<std::filesystem::path> moving_ai_maps(const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    if (entry.path().extension() == ".map") files.push_back(entry.path());
  }
  std::ranges::sort(files);
  return files;
}

}  // namespace sandtable::tests
