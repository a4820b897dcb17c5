#pragma once

#include <memory>
#include <thread>

#include "runtime/net/session.hpp"

namespace sandtable::runtime::net {

inline constexpr int usual_port = 47820;
inline constexpr const char* every_address = "0.0.0.0";

// Carries a session over ENet, by the real clock, on a thread of its own. Addresses are
// "HOST" or "HOST:PORT", by name or IPv4 number.
class Connection {
 public:
  // Port 0 takes any that is free.
  [[nodiscard]] static Result<std::unique_ptr<Connection>> listen(std::shared_ptr<Session> host,
                                                                  std::string_view address);
  [[nodiscard]] static Result<std::unique_ptr<Connection>> dial(std::shared_ptr<Session> guest,
                                                                std::string_view address);
  // Leaves the game, and waits a moment for the others to hear of it.
  ~Connection();

  // Of this end, as "HOST:PORT".
  [[nodiscard]] std::string address() const;
  // Bytes so far, with their UDP and IP headers.
  struct Traffic {
    std::uint64_t sent = 0, received = 0;
  };
  [[nodiscard]] Traffic traffic() const;

  struct Socket;
  explicit Connection(std::unique_ptr<Socket> socket);

 private:
  std::unique_ptr<Socket> socket_;
  std::jthread thread_;
};

}  // namespace sandtable::runtime::net
