#pragma once

#include <string>

#include "formats/base/bytes.hpp"

// Passwords and tickets, neither of which gives away what it is made from.
namespace sandtable::runtime::net {

inline constexpr std::size_t salt_size = 16;

// For a salt or a nonce.
[[nodiscard]] Bytes random_salt();
// Something for a player to keep, that nobody else can guess.
[[nodiscard]] std::string new_secret();

// Slow on purpose, against those who overhear a proof and guess. `salt` has `salt_size` bytes.
[[nodiscard]] Bytes password_key(std::string_view password, ByteView salt);
// Only someone who knows the key can give it.
[[nodiscard]] Bytes signature(ByteView key, ByteView message);
// A public key that is the same for each secret and salt, and a signature of the nonce by it.
struct Ticket {
  Bytes holder, stamp;
};
[[nodiscard]] Ticket make_ticket(std::string_view secret, ByteView salt, ByteView nonce);
[[nodiscard]] bool is_valid(const Ticket& ticket, ByteView nonce);
// It takes as long wherever the two differ.
[[nodiscard]] bool same_secret(ByteView one, ByteView other);

}  // namespace sandtable::runtime::net
