#include <arpa/inet.h>
#include <unistd.h>

#include "tests/gui/studio_test.hpp"

namespace sandtable::tests {
namespace {

using namespace ::testing;

std::string free_address() {
  const int probe = socket(AF_INET, SOCK_DGRAM, 0);
  sockaddr_in address{AF_INET, 0, {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof address;
  auto* any = reinterpret_cast<sockaddr*>(&address);
  EXPECT_TRUE(bind(probe, any, size) == 0 && getsockname(probe, any, &size) == 0);
  close(probe);
  return fmt::format("127.0.0.1:{}", ntohs(address.sin_port));
}

void await_title(Desktop& screen, const std::string& title) {
  wait_until(title, [&] { return screen.active_title() == title + " - Sandtable"; });
}

class Sharing : public StudioTest {
 protected:
  Sharing() {
    create_plain(R"({"op":"set","kind":"mission","name":"clash","fields":{"mode":"skirmish"}}
{"op":"place","mission":"clash","type":"tank","team":0,"at":[60,128],"count":3}
{"op":"place","mission":"clash","type":"tank","team":1,"at":[160,128]})");
    desktop.move({1, 1});
  }

  std::string address = free_address();
};

TEST_F(Sharing, APlayerHostsAndWinsAgainstAGuestWhoLoses) {
  const std::filesystem::path pack = folder / "war.pack";
  ASSERT_EQ(command_line({"build", project, "-o", pack}).status, 0);
  Process player({program("sandtable-player"), pack, "--bind", address}, desktop.environment);
  await_title(desktop, "war");
  for (const char* pressed : {"Down", "Return"}) key(pressed);
  await_title(desktop, "Multiplayer");
  for (const char* pressed : {"Up", "Up", "Return"}) key(pressed);
  await_title(desktop, "Lobby");
  Process guest({"sh", "-c", R"(exec "$0" "$@" 2>&1)", program("sandtable"), "join", pack, address,
                 "--name", "Bob"});
  EXPECT_EQ(guest.read_line(), "Bob has joined.");
  desktop.type("so then");
  key("Return");
  EXPECT_EQ(guest.read_line(), "Player: so then");
  const auto click_at = [&](const char* x, const char* y, const char* button) {
    desktop.xdotool(
        {"getactivewindow", "mousemove", "--window", "%1", x, y, "click", "--window", "0", button});
  };
  wait_until("the match", [&] {
    click_at("1003", "622", "1");
    return desktop.active_title().starts_with("clash");
  });
  wait_until("victory", [&] {
    key("plus");
    key("ctrl+a");
    click_at("125", "613", "3");
    return desktop.active_title() == "clash - Victory - Sandtable";
  });
  EXPECT_THAT(guest.read_line().value(), StartsWith("defeat after"));
  EXPECT_EQ(guest.wait(), 0);
}

TEST_F(Sharing, AReviewerWithNoGameWatchesTheAuthorsPlayAndTalks) {
  launch();
  menu("Play", "Let reviewers join…");
  await_dialog("Let reviewers join");
  enter("Host on", address);
  await("status/message", HasSubstr("Listening on " + address));
  Desktop other;
  other.move({1, 1});
  Process reviewer({program("sandtable-player"), "--join", address}, other.environment);
  await_title(other, "Lobby");
  key("F5");
  await_title(other, "clash");
  other.key("Return");
  other.type("nice map");
  other.key("Return");
  await("status/message", HasSubstr("Player: nice map"));
  other.shot("reviewer");
  desktop.shot("author");
  menu("Play", "Let reviewers join…");
  await_title(other, "Disconnected");
}

TEST_F(Sharing, TheStudioExportsAGameWithItsIcon) {
  const std::filesystem::path icon = folder / "icon.png", archive = folder / "game.tar.gz";
  ASSERT_EQ(run_program({"convert", "-size", "32x32", "xc:red", icon}).status, 0);
  launch();
  menu("File", "Choose the game's icon…");
  choose_file("Choose the game's icon", icon);
  await_step("Set the icon");
  menu("File", "Export the game as an archive…");
  choose_file("Export the game", archive);
  await("status/message", HasSubstr("game.tar.gz"));
  EXPECT_THAT(run_program({"tar", "-tf", archive}).output,
              AllOf(HasSubstr("test/icon.png"), HasSubstr("test/play")));
}

}  // namespace
}  // namespace sandtable::tests
