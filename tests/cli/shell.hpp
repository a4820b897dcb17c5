#pragma once

#include <gmock/gmock.h>

#include "project/text/json.hpp"
#include "tests/authoring/authoring.hpp"
#include "tests/support/folders.hpp"

namespace sandtable::tests {

struct Exit {
  int code = 0;
  std::string out, err;
};

// Runs commands as a user would: in a shell with no display, in a folder whose name is not ASCII,
// and under LANG=C.
class Shell : public testing::Test {
 protected:
  Shell();

  [[nodiscard]] Exit sh(const std::string& command, std::string_view input = {}) const;
  // Its stdout. It must exit with 0.
  std::string ok(const std::string& command, std::string_view input = {}) const;
  // It must exit with 2, say `cause` on stderr and change no file.
  void refused(const std::string& command, const std::string& cause,
               std::string_view input = {}) const;

  // A member of a command's JSON, by a path such as "maps.0.cells", as JSON text.
  [[nodiscard]] static std::string pick(const std::string& json, std::string_view path);

  // game.sandtable and game.pack, with a mission "clash" in which tanks meet and one side wins.
  void make_game() const;
  void write_model(const std::string& file, std::string_view art) const;

  TempFolder temp;
  std::filesystem::path home = temp / "Χάρτες/Новая карта ❤";
};

}  // namespace sandtable::tests
