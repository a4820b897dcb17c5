#include "tests/cli/shell.hpp"

#include <spawn.h>
#include <sys/wait.h>

#include "formats/base/files.hpp"
#include "project/art/art.hpp"

namespace sandtable::tests {

Shell::Shell() { create_directories(home); }

Exit Shell::sh(const std::string& command, std::string_view input) const {
  write_text(temp / "in", input);
  std::vector<std::string> words{"sh", "-ec",
                                 R"(cd "$T"; exec <in >out 2>err; cd "$HOME"; )" + command};
  std::vector<std::string> settings{"LANG=C",
                                    "T=" + temp.path().string(),
                                    "HOME=" + home.string(),
                                    "XDG_CACHE_HOME=" + (temp / "cache").string(),
                                    "DATA=" + absolute(public_data().value_or(home)).string(),
                                    "PATH=" + program("").string() + ":/usr/bin:/bin"};
  const auto pointers = [](std::vector<std::string>& texts) {
    std::vector<char*> list(texts.size() + 1);
    std::ranges::transform(texts, list.begin(), [](std::string& text) { return text.data(); });
    return list;
  };
  pid_t child = 0;
  int status = 0;
  if (posix_spawn(&child, "/bin/sh", nullptr, nullptr, pointers(words).data(),
                  pointers(settings).data()) != 0 ||
      waitpid(child, &status, 0) != child) {
    throw std::runtime_error("cannot run " + command);
  }
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read_text(temp / "out"),
          read_text(temp / "err")};
}

std::string Shell::ok(const std::string& command, std::string_view input) const {
  const Exit exit = sh(command, input);
  if (exit.code != 0)
    throw std::runtime_error(fmt::format("{}: exit {}: {}", command, exit.code, exit.err));
  return exit.out;
}

void Shell::refused(const std::string& command, const std::string& cause,
                    std::string_view input) const {
  SCOPED_TRACE(command);
  const Files before = files_in(home);
  const Exit exit = sh(command, input);
  EXPECT_EQ(exit.code, 2);
  EXPECT_EQ(exit.out, "");
  EXPECT_THAT(exit.err, testing::HasSubstr(cause));
  EXPECT_TRUE(files_in(home) == before);
}

std::string Shell::pick(const std::string& json, std::string_view path) {
  const project::Json whole = must(project::parse_json(json));
  const project::Json* part = &whole;
  while (part != nullptr && !path.empty()) {
    const std::string key(path.substr(0, path.find('.')));
    path.remove_prefix(std::min(key.size() + 1, path.size()));
    const auto* items = part->as<project::Json::Array>();
    part = items != nullptr ? &items->at(std::stoul(key)) : part->member(key);
  }
  return part != nullptr ? json_text(*part) : "absent";
}

void Shell::make_game() const {
  ok("sandtable new game.sandtable --template blank; sandtable edit game.sandtable -;"
     "sandtable build game.sandtable -o game.pack",
     R"({"op":"add","kind":"map","name":"plain","fields":{"cells":[64,64]}}
{"op":"add","kind":"unit_type","name":"tank","fields":{"speed":8,"radius":2,"weapons":[{"range":60}]}}
{"op":"add","kind":"mission","name":"clash","fields":{"map":"plain","teams":[{"control":"player"},{"control":"ai"}]}}
{"op":"place","mission":"clash","type":"tank","team":0,"at":[80,128],"count":9}
{"op":"place","mission":"clash","type":"tank","team":1,"at":[160,128],"count":4})");
}

void Shell::write_model(const std::string& file, std::string_view art) const {
  write_text(home / file, formats::as_text(project::generate_art(art).value()));
}

}  // namespace sandtable::tests
