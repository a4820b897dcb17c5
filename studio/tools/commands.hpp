#pragma once

#include <deque>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace sandtable::studio {

// Something the user can ask for. Menus, buttons and the command search are all made from these.
struct Command {
  std::string id;        // "edit.undo"
  std::string title;     // "Undo"
  std::string icon;      // a name in kit/icons.cpp, or empty
  std::string shortcut;  // "Ctrl+Z", or empty
  std::function<void()> run;
  std::function<bool()> enabled;  // always, if empty
  std::function<bool()> checked;  // only for what is on or off

  [[nodiscard]] bool available() const { return !enabled || enabled(); }
};

class Commands {
 public:
  void add(Command command);
  // The command must exist.
  [[nodiscard]] const Command& operator[](std::string_view id) const;
  [[nodiscard]] std::vector<std::string> ids_from(std::string_view prefix) const;
  // Does nothing if the command is not available.
  void run(std::string_view id) const;
  // Those with every word of `query` in their title, the available and closest first.
  [[nodiscard]] std::vector<const Command*> search(std::string_view query) const;

 private:
  std::deque<Command> commands_;
};

// Whether each word of `query` is in `text`, whatever the case of its ASCII letters.
[[nodiscard]] bool matches(std::string_view text, std::string_view query);

}  // namespace sandtable::studio
