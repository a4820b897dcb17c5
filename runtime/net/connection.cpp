#include "runtime/net/connection.hpp"

#include <enet/enet.h>

#include <atomic>
#include <charconv>
#include <map>

#include "formats/base/language.hpp"

namespace sandtable::runtime::net {
namespace {

using Clock = std::chrono::steady_clock;

constexpr enet_uint32 poll_ms = 4, silence_ms = 10'000;
constexpr std::chrono::seconds longest_goodbye{3};
constexpr std::size_t channels = 2, most_callers = 2 * most_members;
constexpr std::uint64_t header_bytes = 28;

Result<ENetAddress> resolve(std::string_view text) {
  static const bool started = enet_initialize() == 0;
  ENetAddress address{.port = usual_port};
  const std::size_t colon = text.rfind(':');
  if (colon != std::string_view::npos) {
    const char* end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data() + colon + 1, end, address.port);
    if (stop != end || error != std::errc())
      return fail("{}", tr("{}: the port must be a number up to 65535.", text));
  }
  const std::string name(text.substr(0, colon));
  if (!started || name.empty() || enet_address_set_host(&address, name.c_str()) != 0)
    return fail("{}", tr("There is no machine called '{}'.", name));
  return address;
}

}  // namespace

struct Connection::Socket {
  Socket(std::shared_ptr<Session> given, ENetHost* made)
      : session(std::move(given)), host(made, enet_host_destroy) {}

  void take(const ENetEvent& event) {
    auto known = std::ranges::find(peers, event.peer, [](const auto& one) { return one.second; });
    if (event.type == ENET_EVENT_TYPE_CONNECT) {
      // ENet reuses its peers, so each connection gets a number of its own.
      if (known == peers.end()) known = peers.emplace(++last_peer, event.peer).first;
      enet_peer_timeout(event.peer, 0, silence_ms, silence_ms);
      // It would take jitter for congestion, and throw the quick messages away.
      enet_peer_throttle_configure(event.peer, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                                   ENET_PEER_PACKET_THROTTLE_SCALE, 0);
      session->connected(known->first);
    } else if (event.type == ENET_EVENT_TYPE_RECEIVE) {
      if (known != peers.end())
        session->received(known->first, {event.packet->data, event.packet->dataLength});
      enet_packet_destroy(event.packet);
    } else if (known != peers.end()) {
      session->disconnected(known->first);
      peers.erase(known);
    }
  }

  void send(const Parcel& parcel) {
    const auto peer = peers.find(parcel.peer);
    if (peer == peers.end()) return;
    if (parcel.way == Parcel::Way::hang_up) return enet_peer_disconnect_later(peer->second, 0);
    const bool sure = parcel.way == Parcel::Way::sure;
    ENetPacket* packet =
        enet_packet_create(parcel.bytes.data(), parcel.bytes.size(),
                           sure ? ENET_PACKET_FLAG_RELIABLE : ENET_PACKET_FLAG_UNSEQUENCED);
    // ENet holds what it sends to the limit that is meant for what it takes in.
    const std::size_t limit = std::exchange(host->maximumPacketSize, largest_to_guest);
    if (enet_peer_send(peer->second, sure ? 0 : 1, packet) != 0) {
      enet_packet_destroy(packet);
      enet_peer_disconnect(peer->second, 0);
    }
    host->maximumPacketSize = limit;
  }

  void exchange() {
    session->update(std::chrono::duration_cast<Time>(Clock::now() - began));
    for (const Parcel& parcel : session->take_parcels()) send(parcel);
    ENetEvent event;
    int got = enet_host_service(host.get(), &event, poll_ms);
    // An error comes back at once, and must not make this spin.
    if (got < 0) std::this_thread::sleep_for(std::chrono::milliseconds(1));
    for (; got > 0; got = enet_host_check_events(host.get(), &event)) take(event);
    sent += std::exchange(host->totalSentData, 0) +
            header_bytes * std::exchange(host->totalSentPackets, 0);
    received += std::exchange(host->totalReceivedData, 0) +
                header_bytes * std::exchange(host->totalReceivedPackets, 0);
  }

  void serve(const std::stop_token& stop) {
    while (!stop.stop_requested()) exchange();
    session->leave();
    const Clock::time_point until = Clock::now() + longest_goodbye;
    const auto is_open = [](const auto& peer) {
      return peer.second->state >= ENET_PEER_STATE_CONNECTED;
    };
    while (std::ranges::any_of(peers, is_open) && Clock::now() < until) exchange();
  }

  const std::shared_ptr<Session> session;
  const std::unique_ptr<ENetHost, void (*)(ENetHost*)> host;
  const Clock::time_point began = Clock::now();
  std::map<Peer, ENetPeer*> peers;
  Peer last_peer = 0;
  std::atomic<std::uint64_t> sent = 0, received = 0;
};

Result<std::unique_ptr<Connection>> Connection::listen(std::shared_ptr<Session> host,
                                                       std::string_view address) {
  const Result<ENetAddress> own = resolve(address);
  if (!own) return failure(own);
  ENetHost* made = enet_host_create(&*own, most_callers, channels, 0, 0);
  if (made == nullptr)
    return fail("{}", tr("Cannot listen on {}. The port is in use, or the address is not this "
                         "machine's.",
                         address));
  // Up to here the session says that a message is too large. Past it, none is even put together.
  made->maximumPacketSize = 4 * largest_to_host;
  made->maximumWaitingData = 16 * largest_to_host;
  return std::make_unique<Connection>(std::make_unique<Socket>(std::move(host), made));
}

Result<std::unique_ptr<Connection>> Connection::dial(std::shared_ptr<Session> guest,
                                                     std::string_view address) {
  const Result<ENetAddress> far = resolve(address);
  if (!far) return failure(far);
  // A game on this machine is reached through no other interface.
  const ENetAddress near{far->host, 0};
  const bool loopback = ENET_NET_TO_HOST_32(far->host) >> 24 == 127;
  ENetHost* made = enet_host_create(loopback ? &near : nullptr, 1, channels, 0, 0);
  if (made == nullptr) return fail("{}", tr("Cannot open a network socket."));
  made->maximumPacketSize = largest_to_guest;
  made->maximumWaitingData = 2 * largest_to_guest;
  auto socket = std::make_unique<Socket>(std::move(guest), made);
  ENetPeer* peer = socket->peers[0] = enet_host_connect(made, &*far, channels, 0);
  enet_peer_timeout(peer, 0, silence_ms, silence_ms);
  return std::make_unique<Connection>(std::move(socket));
}

Connection::Connection(std::unique_ptr<Socket> socket)
    : socket_(std::move(socket)),
      thread_([this](const std::stop_token& stop) { socket_->serve(stop); }) {}

Connection::~Connection() = default;

std::string Connection::address() const {
  std::array<char, 16> number{};
  enet_address_get_host_ip(&socket_->host->address, number.data(), number.size());
  return fmt::format("{}:{}", number.data(), socket_->host->address.port);
}

Connection::Traffic Connection::traffic() const { return {socket_->sent, socket_->received}; }

}  // namespace sandtable::runtime::net
