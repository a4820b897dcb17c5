#include "studio/tools/commands.hpp"

#include <algorithm>
#include <cassert>
#include <tuple>

#include "studio/tools/speech.hpp"

namespace sandtable::studio {
namespace {

// Names are written with underscores where people type spaces, and Greek is typed without accents.
std::string folded(std::string_view text) {
  constexpr std::string_view from = "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩΆΈΉΊΌΎΏΪΫάέήίόύώϊϋΐΰς";
  constexpr std::string_view to = "αβγδεζηθικλμνξοπρστυφχψωαεηιουωιυαεηιουωιυιυσ";
  static_assert(from.size() == to.size());
  std::string plain(text);
  for (std::size_t at = 0; at < plain.size(); ++at) {
    char& letter = plain[at];
    if (letter == '_') letter = ' ';
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    if (letter != '\xce' && letter != '\xcf') continue;  // the first of a Greek letter's two bytes
    const std::size_t known = from.find(text.substr(at, 2));
    if (known != std::string_view::npos) plain.replace(at, 2, to.substr(known, 2));
  }
  return plain;
}

}  // namespace

bool matches(std::string_view text, std::string_view query) {
  const std::string plain = folded(text);
  while (!query.empty()) {
    const std::string_view word = query.substr(0, query.find(' '));
    if (plain.find(folded(word)) == std::string::npos) return false;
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
    if (matches(translated(command.title) + " " + command.title, query)) found.push_back(&command);
  }
  std::ranges::stable_sort(found, {}, [&](const Command* command) {
    const std::string title = translated(command->title);
    return std::tuple(!command->available(), folded(title).find(folded(query)),
                      query.empty() ? 0 : title.size());
  });
  return found;
}

}  // namespace sandtable::studio
