#include <nlohmann/json.hpp>
#include <sstream>

#include "formats/base/text.hpp"
#include "runtime/match/probe/session.hpp"

namespace sandtable::runtime {
namespace probe {
namespace {

std::string dump(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string plain_text(const Json& value) {
  return value.is_string() ? value.get<std::string>() : dump(value);
}

struct Comparison {
  enum Operator : std::uint8_t { equal, unequal, less, at_most, more, at_least };

  Operator op;
  std::string text;
  std::optional<double> number;

  [[nodiscard]] bool holds_for(const Json& value) const {
    if (!number || !value.is_number()) {
      return op == equal ? plain_text(value) == text : op == unequal && plain_text(value) != text;
    }
    const std::partial_ordering order = value.get<double>() <=> *number;
    return std::array{is_eq(order),   is_neq(order), is_lt(order),
                      is_lteq(order), is_gt(order),  is_gteq(order)}
        .at(op);
  }
};

Comparison parse_comparison(Words& words) {
  const std::array<std::string, 6> operators{"==", "!=", "<", "<=", ">", ">="};
  const auto op = static_cast<Comparison::Operator>(
      words.accept("=") ? 0 : words.choice("comparison", operators));
  std::string text = words.word("a value");
  const std::optional<double> number = parse_number(text);
  if (!number && op > Comparison::unequal) {
    words.refuse(fmt::format("{} compares numbers, and '{}' is not one", operators.at(op), text));
  }
  return {op, std::move(text), number};
}

Action printing(Query query, std::string text) {
  return [query = std::move(query), text = std::move(text)](Session& session) -> Result<> {
    const Json value = query(session);
    session.options.print(session.options.json ? dump({{"query", text}, {"value", value}})
                                               : fmt::format("{}: {}", text, plain_text(value)));
    return {};
  };
}

struct Line {
  std::size_t number = 0;
  Action action;
  bool is_expectation = false;  // whose failure lets the script go on
};

Line parse_line(std::size_t number, Words& words, Context& context) {
  if (Action action = parse_action(words, context)) return {number, std::move(action)};
  const bool expects = words.accept("expect");
  Query query = parse_query(words, context);
  if (!query) {
    const std::string verb = words.word("a query");
    words.refuse(fmt::format("there is no {} '{}'", expects ? "query" : "command", verb));
  }
  if (!expects) return {number, printing(std::move(query), words.text())};
  return {number,
          [query = std::move(query), comparison = parse_comparison(words),
           text = words.text()](Session& session) -> Result<> {
            const Json value = query(session);
            if (comparison.holds_for(value)) return {};
            return fail("{} failed: the value is {}", text, plain_text(value));
          },
          true};
}

// Any line end becomes a line feed, and a no-break space, as pasted from a page, a space.
std::string with_plain_spacing(std::string_view script) {
  constexpr std::string_view no_break_space = "\xc2\xa0";
  std::string text;
  while (!script.empty()) {
    const bool pair = script.starts_with("\r\n") || script.starts_with(no_break_space);
    text += script.front() == '\r' ? '\n' : pair ? ' ' : script.front();
    script.remove_prefix(pair ? 2 : 1);
  }
  return text;
}

Result<std::vector<Line>> parse_script(std::string_view script, Context& context) {
  script = formats::without_byte_order_mark(script);
  if (script.find('\0') != std::string_view::npos) {
    return fail("line 1: this is not UTF-8 text; save the script as UTF-8");
  }
  std::vector<Line> lines;
  std::istringstream stream{with_plain_spacing(script)};
  std::size_t number = 0;
  for (std::string text; std::getline(stream, text);) {
    Words words(text);
    ++number;
    if (!words.done()) lines.push_back(parse_line(number, words, context));
    if (const Result<> read = words.finish(); !read) {
      return failure(fmt::format("line {}", number), read);
    }
  }
  return lines;
}

}  // namespace
}  // namespace probe

Result<ProbeReport> run_probe(std::shared_ptr<const formats::Stage> stage, std::string_view script,
                              const ProbeOptions& options) {
  probe::Context context{.stage = *stage};
  const auto lines = probe::parse_script(script, context);
  if (!lines) return failure(lines);

  probe::Session session{options, Run(std::move(stage), options.run.seed, options.run.threads)};
  if (options.run.bot) session.run.issue_bot();
  session.run.simulation().prepare_routes();
  if (context.rewinds) session.opening = session.run.bookmark();
  if (context.draws_maps) session.trails.emplace().note(session.run.simulation());
  if (context.draws_shots) session.frames.emplace(std::nullopt);

  ProbeReport report;
  for (const probe::Line& line : *lines) {
    const Result<> done = line.action(session);
    if (done) continue;
    const auto error = failure(fmt::format("line {}", line.number), done);
    if (!line.is_expectation) return error;
    report.failed_expectations.push_back(error.value().message);
  }
  report.replay = session.run.replay();
  return report;
}

}  // namespace sandtable::runtime
