#pragma once

#include "runtime/front/profile.hpp"
#include "runtime/hud/sheet.hpp"
#include "runtime/net/connection.hpp"

namespace sandtable::runtime {

namespace net {
class Guest;
class Host;
}  // namespace net

// The pages for hosting and joining, and the connection that they make.
class Multiplayer {
 public:
  // All that it is given by reference must outlive it. `worded` is the pack's, as it is shown.
  Multiplayer(Menus& menus, const formats::Pack& pack, const formats::Content& worded,
              const Profile& profile, const std::string& bind);

  void open();
  void join(const std::string& address);
  // Who is there, and for a host a way to remove them.
  void open_people();
  // Opens its page again, under a notice of why the game has ended.
  void explain_end(const net::Farewell& farewell, std::string words);
  // Call about ten times a second.
  void poll();
  void hang_up();
  [[nodiscard]] bool has_guests() const;

  std::function<void(net::Kickoff, std::shared_ptr<Lockstep>)> on_kickoff;
  std::function<void(const net::Farewell&)> on_ended;
  std::function<void(const Error&)> on_error;
  std::function<void()> on_changed;

 private:
  class Lobby;

  void host();
  void dial();
  void enter(Result<std::unique_ptr<net::Connection>> connection);
  void kick_off(Result<net::Kickoff> kickoff);

  Menus& menus_;
  const formats::Pack& pack_;
  const formats::Content& worded_;
  const Profile& profile_;
  Identity identity_;
  std::string password_, bind_;

  std::shared_ptr<net::Session> session_;
  std::shared_ptr<net::Host> host_;  // the same, if it is one
  std::shared_ptr<net::Guest> guest_;
  std::unique_ptr<net::Connection> connection_;
  std::weak_ptr<Lobby> lobby_;  // its page owns it
  bool playing_ = false;
  std::uint64_t revision_ = 0;
};

}  // namespace sandtable::runtime
