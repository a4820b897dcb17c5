#include <gmock/gmock.h>

#include <future>

#include "formats/base/files.hpp"
#include "formats/base/platform.hpp"
#include "runtime/net/connection.hpp"
#include "runtime/net/unattended.hpp"
#include "tests/net/table.hpp"
#include "tests/support/folders.hpp"

namespace sandtable::tests {
namespace {

using testing::HasSubstr;

// It sends what it is given, and keeps the host's last word.
class Stranger final : public net::Session {
 public:
  explicit Stranger(Bytes bytes) : bytes_(std::move(bytes)) {}

  void connected(net::Peer peer) override {
    const Lock lock(mutex);
    parcels.push_back({peer, net::Parcel::Way::sure, bytes_});
  }
  void received(net::Peer, ByteView bytes) override {
    const Lock lock(mutex);
    const net::ToGuest message = net::decode_to_guest(bytes).value();
    if (const auto* farewell = std::get_if<net::Farewell>(&message)) shown.ended = *farewell;
  }
  void disconnected(net::Peer) override {}
  void update(net::Time) override {}
  void choose(const net::Choice&) override {}
  void leave() override {}
  std::optional<Turn> next(const runtime::Run&, Local) override { return {}; }
  void stepped(const runtime::Run&) override {}
  [[nodiscard]] Role role() const override { return Role::spectator; }
  void say(std::string_view, bool) override {}
  void set_paused(bool) override {}

 private:
  Bytes bytes_;
};

TEST(HeadlessHost, OutlastsBadPacketsAndKeepsTheReplayOfADesync) {
  const TempFolder folder;
  const formats::Pack pack = tank_game();
  must(formats::write_file(folder / "game.pack", encode_pack(pack)));
  write_text(folder / "log", "");
  auto hosted = std::async(std::launch::async, [&] {
    return formats::run_program(
        {"sh", "-c",
         R"(timeout 120 "$0" host game.pack --mission clash --bind 127.0.0.1:0 --players 1 2>log; echo "exit $?")",
         program("sandtable")},
        folder.path());
  });
  ASSERT_TRUE(comes_true([&] { return read_text(folder / "log").ends_with('\n'); }));
  const std::string first = read_text(folder / "log");
  const std::size_t from = first.find("127.");
  const std::string address = first.substr(from, first.find('\n') - from);

  const auto guest = std::make_shared<net::Guest>(pack, net::GuestOptions{"Bob"});
  const auto connection = must(net::Connection::dial(guest, address));
  ASSERT_TRUE(comes_true([&] { return guest->room().me.has_value(); }));
  guest->choose({0, {}, true});
  std::optional<net::Kickoff> kickoff;
  ASSERT_TRUE(comes_true([&] { return kickoff || (kickoff = guest->take_kickoff()); }));
  runtime::Run run(kickoff->playable.stage, kickoff->seed, 1);
  const auto play_until = [&](const auto& condition) {
    return comes_true([&] {
      while (net::take_turn(*guest, run, {})) {
      }
      return condition();
    });
  };

  for (const auto& [bytes, reason] :
       {std::pair(Bytes(100'000), Reason::oversized), {Bytes(9, 0xff), Reason::malformed}}) {
    const auto stranger = std::make_shared<Stranger>(bytes);
    const auto line = must(net::Connection::dial(stranger, address));
    ASSERT_TRUE(play_until([&] { return stranger->room().ended.has_value(); }));
    EXPECT_EQ(stranger->room().ended->reason, reason);
  }
  const sim::Ticks later = run.simulation().tick() + sim::Ticks{5};
  ASSERT_TRUE(play_until([&] { return run.simulation().tick() >= later; }));

  const int tick = run.simulation().tick().raw + 1;
  corrupt(run);
  ASSERT_TRUE(play_until([&] { return guest->room().ended.has_value(); }));
  EXPECT_THAT(hosted.get().value().output, HasSubstr("exit 1"));
  EXPECT_THAT(read_text(folder / "log"),
              HasSubstr(fmt::format("for Bob at tick {}, in units.kills", tick)));
  EXPECT_TRUE(formats::run_program(
                  {"sh", "-c", R"("$0" replay game.pack desync-*.replay)", program("sandtable")},
                  folder.path())
                  ->succeeded);
}

}  // namespace
}  // namespace sandtable::tests
