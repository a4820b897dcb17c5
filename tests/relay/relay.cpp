#include <arpa/inet.h>
#include <fmt/core.h>
#include <poll.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <map>
#include <random>
#include <string>
#include <vector>

// A bad line between guests and a host, all on 127.0.0.1. Usage: relay HOST_PORT. It prints the
// port that guests should use, and passes datagrams on until it is killed.
namespace {

using Clock = std::chrono::steady_clock;

constexpr int delay_ms = 150, jitter_ms = 30, loss_percent = 5;  // each way

struct Datagram {
  int socket = 0;
  in_port_t to = 0;
  std::string bytes;
};

sockaddr_in loopback(in_port_t port) { return {AF_INET, port, {htonl(INADDR_LOOPBACK)}}; }

int open_socket() {
  const int made = socket(AF_INET, SOCK_DGRAM, 0);
  const sockaddr_in address = loopback(0);
  return bind(made, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0 ? made : -1;
}

class Relay {
 public:
  explicit Relay(in_port_t host) : host_(host) {}

  [[nodiscard]] int port() const {
    sockaddr_in address{};
    socklen_t size = sizeof address;
    getsockname(sockets_[0].fd, reinterpret_cast<sockaddr*>(&address), &size);
    return ntohs(address.sin_port);
  }

  void pass_some() {
    const auto wait =
        queue_.empty() ? std::chrono::seconds(1) : queue_.begin()->first - Clock::now();
    poll(sockets_.data(), sockets_.size(),
         std::max(0, static_cast<int>(std::chrono::ceil<std::chrono::milliseconds>(wait).count())));
    for (std::size_t index = 0; index < sockets_.size(); ++index) {
      if ((sockets_[index].revents & POLLIN) != 0) take(index);
    }
    for (; !queue_.empty() && queue_.begin()->first <= Clock::now(); queue_.erase(queue_.begin())) {
      const Datagram& due = queue_.begin()->second;
      const sockaddr_in address = loopback(due.to);
      sendto(due.socket, due.bytes.data(), due.bytes.size(), 0,
             reinterpret_cast<const sockaddr*>(&address), sizeof address);
    }
  }

 private:
  // Guests write to the first socket. Each has one of the others, for the host to know it by.
  void take(std::size_t index) {
    std::string bytes(4096, '\0');
    sockaddr_in from{};
    socklen_t size = sizeof from;
    const ssize_t got = recvfrom(sockets_[index].fd, bytes.data(), bytes.size(), 0,
                                 reinterpret_cast<sockaddr*>(&from), &size);
    if (got <= 0 || static_cast<int>(random_() % 100) < loss_percent) return;
    bytes.resize(got);
    Datagram datagram{sockets_[0].fd, guests_[index], std::move(bytes)};
    if (index == 0) {
      const auto guest =
          static_cast<std::size_t>(std::ranges::find(guests_, from.sin_port) - guests_.begin());
      if (guest == guests_.size()) {
        guests_.push_back(from.sin_port);
        sockets_.push_back({open_socket(), POLLIN});
      }
      datagram.socket = sockets_[guest].fd;
      datagram.to = host_;
    }
    const int late = std::uniform_int_distribution(-jitter_ms, jitter_ms)(random_);
    queue_.emplace(Clock::now() + std::chrono::milliseconds(delay_ms + late), std::move(datagram));
  }

  in_port_t host_;
  std::vector<pollfd> sockets_{{open_socket(), POLLIN}};
  std::vector<in_port_t> guests_{0};
  std::multimap<Clock::time_point, Datagram> queue_;
  std::mt19937 random_{std::random_device()()};
};

}  // namespace

int main(int count, char** words) {
  if (count != 2) return 2;
  Relay relay(htons(static_cast<in_port_t>(std::stoi(words[1]))));
  fmt::print("{}\n", relay.port());
  std::fflush(stdout);
  for (;;) relay.pass_some();
}
