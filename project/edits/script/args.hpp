#pragma once

#include "formats/records/describing.hpp"
#include "project/edits/edit.hpp"
#include "project/text/json.hpp"

namespace sandtable::project::script {

using formats::Field;
using formats::Value;

struct Box {
  sim::Point north_west, south_east;
};

// The keys of one edit. After a key is refused the rest may still be read; finish() reports it.
class Args {
 public:
  Args(const Content& content, const Json& object) : content_(content), object_(object) {}

  [[nodiscard]] const Content& content() const { return content_; }

  // Null if the key is left out. Asking makes it a key that the edit may have.
  const Json* find(std::string_view key);
  bool has(std::string_view key) { return find(key) != nullptr; }
  void require(std::string_view key);
  // Refuses the edit unless it has exactly one of the two, and says whether that is the first.
  bool either(std::string_view first, std::string_view second);

  // Unset if the key is left out or refused.
  Value value(const Field& field, RecordId owner = {});

  // Leaves `into` as it is if the key is left out. `field` gives the range, choices or kind.
  template <class T>
  void read(std::string_view key, T& into, Field field = {}) {
    field.name = key;
    field.type = formats::describing::type_of<T>();
    field.unit = formats::describing::unit_of<T>(field.unit);
    field = formats::describing::with_implied_range(std::move(field));
    if (const Value held = value(field); !held.unset())
      formats::describing::decode(into, field, held);
  }
  template <class T>
  void read(std::string_view key, std::optional<T>& into, Field field = {}) {
    if (has(key)) read(key, into.emplace(), std::move(field));
  }
  template <class T>
  T need(std::string_view key, Field field = {}) {
    T into{};
    require(key);
    read(key, into, std::move(field));
    return into;
  }

  // The record that `key` names; by default the key is the name of the kind.
  RecordId record(Kind kind, std::string_view key = {}, RecordId owner = {});
  Kind kind();
  // Sets each of the record's open fields that is among the keys, apart from `skipped`.
  void read_fields(Record& record, std::initializer_list<std::string_view> skipped = {});
  // A record whose owner, name and fields are keys of the edit itself.
  void read_record(Record& into, std::initializer_list<std::string_view> required,
                   std::initializer_list<std::string_view> skipped = {});
  std::vector<sim::Point> points(std::string_view key, std::size_t fewest);
  std::optional<Box> rect();
  // A text, or a list of them.
  std::vector<std::string> names(std::string_view key);
  // Reads an object within this one.
  void nested(std::string_view where, const Json& object, const std::function<void(Args&)>& read);

  void refuse(std::string cause);
  template <class T>
  bool accept(const Result<T>& result) {
    if (!result) refuse(result.error().message);
    return result.has_value();
  }

  // Also refuses a key that nothing asked for.
  [[nodiscard]] Result<> finish() const;

 private:
  const Content& content_;
  const Json& object_;
  std::vector<std::string_view> known_;
  Result<> state_;
  bool lacks_key_ = false;  // is what `state_` says
};

// Ranges for Args::read, in stored units.
[[nodiscard]] inline Field between(std::int64_t lowest, std::int64_t highest) {
  return {.lowest = lowest, .highest = highest};
}
[[nodiscard]] Field any_distance();
[[nodiscard]] Field any_height();
[[nodiscard]] Field any_seed();

}  // namespace sandtable::project::script
