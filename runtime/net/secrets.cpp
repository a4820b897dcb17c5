#include "runtime/net/secrets.hpp"

#include <sodium.h>

#include <cassert>

#include "formats/base/files.hpp"

namespace sandtable::runtime::net {
namespace {

static_assert(salt_size == crypto_pwhash_SALTBYTES &&
              crypto_sign_SEEDBYTES == crypto_auth_hmacsha256_BYTES);

void start_sodium() {
  [[maybe_unused]] const int started = sodium_init();
  assert(started >= 0);
}

}  // namespace

Bytes random_salt() {
  start_sodium();
  Bytes salt(salt_size);
  randombytes_buf(salt.data(), salt.size());
  return salt;
}

std::string new_secret() {
  std::string text(2 * salt_size + 1, '\0');
  sodium_bin2hex(text.data(), text.size(), random_salt().data(), salt_size);
  text.pop_back();
  return text;
}

Bytes password_key(std::string_view password, ByteView salt) {
  start_sodium();
  assert(salt.size() == salt_size);
  Bytes key(crypto_auth_hmacsha256_KEYBYTES);
  const int failed =
      crypto_pwhash(key.data(), key.size(), password.data(), password.size(), salt.data(),
                    crypto_pwhash_OPSLIMIT_INTERACTIVE, crypto_pwhash_MEMLIMIT_INTERACTIVE,
                    crypto_pwhash_ALG_ARGON2ID13);
  // Short of memory, it gives a key that nobody has.
  return failed == 0 ? key : random_salt();
}

Bytes signature(ByteView key, ByteView message) {
  start_sodium();
  Bytes code(crypto_auth_hmacsha256_BYTES);
  crypto_auth_hmacsha256_state state;
  crypto_auth_hmacsha256_init(&state, key.data(), key.size());
  crypto_auth_hmacsha256_update(&state, message.data(), message.size());
  crypto_auth_hmacsha256_final(&state, code.data());
  return code;
}

Ticket make_ticket(std::string_view secret, ByteView salt, ByteView nonce) {
  Ticket ticket{Bytes(crypto_sign_PUBLICKEYBYTES), Bytes(crypto_sign_BYTES)};
  Bytes key(crypto_sign_SECRETKEYBYTES);
  crypto_sign_seed_keypair(ticket.holder.data(), key.data(),
                           signature(formats::as_bytes(secret), salt).data());
  crypto_sign_detached(ticket.stamp.data(), nullptr, nonce.data(), nonce.size(), key.data());
  return ticket;
}

bool is_valid(const Ticket& ticket, ByteView nonce) {
  return ticket.holder.size() == crypto_sign_PUBLICKEYBYTES &&
         ticket.stamp.size() == crypto_sign_BYTES &&
         crypto_sign_verify_detached(ticket.stamp.data(), nonce.data(), nonce.size(),
                                     ticket.holder.data()) == 0;
}

bool same_secret(ByteView one, ByteView other) {
  return !one.empty() && one.size() == other.size() &&
         sodium_memcmp(one.data(), other.data(), one.size()) == 0;
}

}  // namespace sandtable::runtime::net
