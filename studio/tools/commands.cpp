#include "studio/tools/commands.hpp"

#include <algorithm>
#include <cassert>
#include <tuple>

namespace sandtable::studio {
namespace {

// Names are written with underscores where people type spaces.
char folded(char letter) {
  if (letter == '_') return ' ';
  return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

std::size_t find_folded(std::string_view text, std::string_view word) {
  const auto found = std::ranges::search(text, word, {}, folded, folded);
  return found.empty() && !word.empty() ? std::string_view::npos : found.begin() - text.begin();
}

}  // namespace

bool matches(std::string_view text, std::string_view query) {
  while (!query.empty()) {
    const std::string_view word = query.substr(0, query.find(' '));
    if (find_folded(text, word) == std::string_view::npos) return false;
    query.remove_prefix(std::min(word.size() + 1, query.size()));
  }
  return true;
}

void Commands::add(Command command) { commands_.push_back(std::move(command)); }

const Command& Commands::operator[](std::string_view id) const {
  const auto found = std::ranges::find(commands_, id, &Command::id);
  assert(found != commands_.end());
  return *found;
}

std::vector<std::string> Commands::ids_from(std::string_view prefix) const {
  std::vector<std::string> ids;
  for (const Command& command : commands_) {
    if (command.id.starts_with(prefix)) ids.push_back(command.id);
  }
  return ids;
}

void Commands::run(std::string_view id) const {
  if (const Command& command = (*this)[id]; command.available()) command.run();
}

std::vector<const Command*> Commands::search(std::string_view query) const {
  std::vector<const Command*> found;
  for (const Command& command : commands_) {
    if (matches(command.title, query)) found.push_back(&command);
  }
  std::ranges::stable_sort(found, {}, [&](const Command* command) {
    return std::tuple(!command->available(), find_folded(command->title, query),
                      query.empty() ? 0 : command->title.size());
  });
  return found;
}

}  // namespace sandtable::studio
