#include "project/edits/script/args.hpp"

#include <algorithm>

#include "project/text/record_json.hpp"
#include "sim/scenario/limits.hpp"

namespace sandtable::project::script {

const Json* Args::find(std::string_view key) {
  if (std::ranges::count(known_, key) == 0) known_.push_back(key);
  const Json* member = object_.member(key);
  return member != nullptr && !member->is_null() ? member : nullptr;
}

void Args::require(std::string_view key) {
  if (has(key) || !state_) return;
  refuse(fmt::format("{}: needs a value", key));
  lacks_key_ = true;
}

bool Args::either(std::string_view first, std::string_view second) {
  const bool has_first = has(first);
  if (has(second) == has_first) refuse(fmt::format("give either {} or {}", first, second));
  return has_first;
}

Value Args::value(const Field& field, RecordId owner) {
  const Json* json = find(field.name);
  if (json == nullptr) return {};
  auto read = from_json(content_, owner, field, *json);
  return accept(read) ? std::move(*read) : Value{};
}

RecordId Args::record(Kind kind, std::string_view key, RecordId owner) {
  if (key.empty()) key = describe(kind).name;
  const auto name = need<std::string>(key);
  if (!state_) return RecordId::none;
  const auto found = look_up(content_, kind, name, owner);
  if (!found) state_ = failure(key, found);
  return found ? (*found)->id : RecordId::none;
}

Kind Args::kind() {
  const auto name = need<std::string>("kind");
  const auto found = formats::kind_named(name == "objective" ? "node" : name);
  if (!found) refuse("kind: " + found.error().message);
  return found.value_or(Kind{});
}

void Args::read_record(Record& into, std::initializer_list<std::string_view> required,
                       std::initializer_list<std::string_view> skipped) {
  into.owner = record(*describe(into.kind).owner);
  read("name", into.name);
  read_fields(into, skipped);
  for (const std::string_view key : required) require(key);
}

void Args::read_fields(Record& record, std::initializer_list<std::string_view> skipped) {
  for (const Field& field : describe(record.kind).fields) {
    if (field.access != formats::Access::open || std::ranges::count(skipped, field.name) > 0 ||
        use_of(record, field) == nullptr) {
      continue;
    }
    const Value held = value(field, record.owner);
    if (!held.unset()) accept(set(record, field, held));
  }
}

std::vector<sim::Point> Args::points(std::string_view key, std::size_t fewest) {
  Field list = *describe(Kind::route).field("points");
  list.name = key;
  std::vector<formats::Waypoint> waypoints;
  if (const Value rows = value(list); !rows.unset())
    formats::describing::decode(waypoints, list, rows);
  if (waypoints.size() < fewest) {
    refuse(fmt::format("{}: needs at least {}, such as [[10, 20], [90, 40]]", key, fewest));
  }
  std::vector<sim::Point> places(waypoints.size());
  std::ranges::transform(waypoints, places.begin(), &formats::Waypoint::at);
  return places;
}

std::optional<Box> Args::rect() {
  const Json* json = find("rect");
  if (json == nullptr) return std::nullopt;
  const auto* items = json->as<Json::Array>();
  if (items == nullptr || items->size() != 4) {
    refuse("rect: expected four numbers: [x0, z0, x1, z1]");
    return Box{};
  }
  const auto corner = [&](std::size_t first) {
    sim::Point at;
    nested({}, Json::Object{{"rect", Json::Array{(*items)[first], (*items)[first + 1]}}},
           [&](Args& pair) { pair.read("rect", at); });
    return at;
  };
  const sim::Point a = corner(0), b = corner(2);
  return Box{{std::min(a.x, b.x), std::min(a.z, b.z)}, {std::max(a.x, b.x), std::max(a.z, b.z)}};
}

std::vector<std::string> Args::names(std::string_view key) {
  require(key);
  const Json* json = find(key);
  if (json == nullptr) return {};
  const auto* list = json->as<Json::Array>();
  std::vector<std::string> texts;
  for (const Json& item : list != nullptr ? std::span(*list) : std::span(json, 1)) {
    const auto* text = item.as<std::string>();
    if (text == nullptr) refuse(fmt::format("{}: expected a name, or a list of names", key));
    if (text != nullptr) texts.push_back(*text);
  }
  return texts;
}

void Args::nested(std::string_view where, const Json& object,
                  const std::function<void(Args&)>& read) {
  if (object.as<Json::Object>() == nullptr) {
    return refuse(fmt::format("{}: expected an object, in {{ }}", where));
  }
  Args inner(content_, object);
  read(inner);
  const Result<> whole = inner.finish();
  accept(whole || where.empty() ? whole : failure(where, whole));
}

void Args::refuse(std::string cause) {
  if (state_) state_ = tl::unexpected(Error{std::move(cause)});
}

Result<> Args::finish() const {
  // Which keys there may be depends on the values of others, so a bad value is reported first.
  if (!state_ && !lacks_key_) return state_;
  for (const auto& [key, json] : *object_.as<Json::Object>()) {
    if (std::ranges::count(known_, key) > 0) continue;
    return fail("{}there is no key '{}' (there are: {})",
                state_ ? "" : state_.error().message + ", and ", key, formats::joined(known_));
  }
  return state_;
}

Field any_distance() { return between(1, sim::limits::map_extent.raw); }
Field any_height() { return between(-sim::limits::height.raw, sim::limits::height.raw); }
Field any_seed() { return between(0, 999'999'999'999'999); }

}  // namespace sandtable::project::script
