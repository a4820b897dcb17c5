#include "project/text/json.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "formats/base/text.hpp"
#include "formats/records/value_text.hpp"

namespace sandtable::project {
namespace {

constexpr std::size_t depth_limit = 64;
constexpr std::size_t key_limit = 256;

// Receives the parser's events.
class Builder {
 public:
  bool null() { return add({}); }
  bool boolean(bool flag) { return add(flag); }
  bool number_integer(std::int64_t number) { return add(number); }
  bool number_unsigned(std::uint64_t number) { return add(number); }
  bool number_float(double number, const std::string&) { return add(number); }
  bool string(std::string& text) { return add(text); }
  bool binary(nlohmann::json::binary_t&) { return refuse("binary data"); }
  bool start_object(std::size_t) { return open(Json::Object{}); }
  bool start_array(std::size_t) { return open(Json::Array{}); }
  bool end_object() { return close(); }
  bool end_array() { return close(); }

  bool key(std::string& name) {
    if (open_.back().member(name) != nullptr)
      return refuse(fmt::format("'{}' appears twice", name));
    auto& members = std::get<Json::Object>(open_.back().value);
    if (members.size() == key_limit) return refuse(fmt::format("over {} keys", key_limit));
    members.emplace_back(name, Json{});
    return true;
  }

  bool parse_error(std::size_t column, const std::string&, const std::exception& error) {
    constexpr std::size_t longest_cause = 160;
    std::string_view cause = error.what();
    const std::size_t dash = cause.find(" - ");
    cause.remove_prefix(dash != std::string_view::npos ? dash + 3 : cause.find(']') + 2);
    return refuse(fmt::format("not valid JSON at column {}: {}", column,
                              cause.substr(0, std::min(longest_cause, cause.find("; last read")))));
  }

  Result<Json> take() { return std::move(result_); }

 private:
  bool add(Json json) {
    if (open_.empty()) {
      result_ = std::move(json);
    } else if (auto* items = std::get_if<Json::Array>(&open_.back().value)) {
      items->push_back(std::move(json));
    } else {
      std::get<Json::Object>(open_.back().value).back().second = std::move(json);
    }
    return true;
  }
  bool open(Json json) {
    if (open_.size() == depth_limit) {
      return refuse(fmt::format("the JSON is nested too deeply; the limit is {}", depth_limit));
    }
    open_.push_back(std::move(json));
    return true;
  }
  bool close() {
    Json whole = std::move(open_.back());
    open_.pop_back();
    return add(std::move(whole));
  }
  bool refuse(std::string cause) {
    result_ = tl::unexpected(Error{std::move(cause)});
    return false;
  }

  std::vector<Json> open_;
  Result<Json> result_;
};

}  // namespace

const Json* Json::member(std::string_view key) const {
  if (const auto* members = as<Object>()) {
    for (const auto& [name, json] : *members) {
      if (name == key) return &json;
    }
  }
  return nullptr;
}

Result<Json> parse_json(std::string_view text) {
  Builder builder;
  nlohmann::json::sax_parse(text, &builder);
  return builder.take();
}

std::string json_string(std::string_view text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string json_text(const Json& json) {
  if (const auto* flag = json.as<bool>()) return *flag ? "true" : "false";
  if (const auto* number = json.as<double>()) return fmt::format("{}", *number);
  if (const auto* text = json.as<std::string>()) return json_string(*text);
  std::string inner;
  const auto add = [&](const std::string& part) { inner.append(inner.empty() ? "" : ",") += part; };
  if (const auto* items = json.as<Json::Array>()) {
    for (const Json& item : *items) add(json_text(item));
    return '[' + inner + ']';
  }
  if (const auto* members = json.as<Json::Object>()) {
    for (const auto& [name, member] : *members) add(json_string(name) + ':' + json_text(member));
    return '{' + inner + '}';
  }
  return "null";
}

Result<> for_each_line(std::string_view text,
                       const std::function<Result<>(std::string_view)>& visit) {
  const auto ends_line = [](char letter) { return letter == '\n' || letter == '\r'; };
  if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff")) {
    return fail("the file is UTF-16; save it as UTF-8");
  }
  for (std::size_t number = 1; !text.empty(); ++number) {
    text = formats::without_byte_order_mark(text);
    const std::size_t end = std::ranges::find_if(text, ends_line) - text.begin();
    const std::string_view line = formats::trimmed(text.substr(0, end));
    text.remove_prefix(std::min(end + (text.substr(end, 2) == "\r\n" ? 2 : 1), text.size()));
    if (line.empty()) continue;
    if (line.starts_with("<<<<<<<")) return fail("line {}: an unresolved merge conflict", number);
    if (const auto read = visit(line); !read)
      return fail("line {}: {}", number, read.error().message);
  }
  return {};
}

Result<> for_each_json_line(std::string_view text,
                            const std::function<Result<>(const Json&)>& visit) {
  return for_each_line(text, [&](std::string_view line) -> Result<> {
    const auto json = parse_json(line);
    if (!json) return failure(json);
    if (json->as<Json::Object>() == nullptr) return fail("each line must be one JSON object");
    return visit(*json);
  });
}

}  // namespace sandtable::project
