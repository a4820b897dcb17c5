#include "project/validate/reports.hpp"

#include <algorithm>
#include <locale>
#include <set>

#include "formats/base/text.hpp"
#include "formats/base/version.hpp"
#include "formats/records/value_text.hpp"
#include "project/text/json.hpp"
#include "project/text/text_folder.hpp"

namespace sandtable::project {
namespace {

using Findings = std::vector<Finding>;
using Object = Json::Object;
using Passed = std::optional<std::vector<RecordId>>;

std::string_view name_of(Severity severity) {
  return severity == Severity::error ? "error" : "warning";
}

std::string title_of(const Content& content, const Finding& finding) {
  return full_title(content, *content.find(finding.record));
}

std::size_t errors_in(const Findings& findings) {
  return std::ranges::count(findings, Severity::error, &Finding::severity);
}

std::string as_text(const Content& content, const Findings& findings, const std::string& source,
                    const Passed& passed) {
  std::string text;
  for (const Finding& finding : findings) {
    const TextPlace place = place_in_text(content, finding.record, source);
    text += fmt::format(
        "{}: {}: {} [{}]\n",
        is_text_folder(source) ? fmt::format("{}:{}", place.file.string(), place.line) : source,
        name_of(finding.severity), finding.message, finding.rule);
    if (finding.fix) text += fmt::format("  quick fix: {}\n", finding.fix->label);
  }
  const std::size_t errors = errors_in(findings);
  if (passed) return text + fmt::format("{} passed, {} failed", passed->size(), errors);
  const std::size_t warnings = findings.size() - errors;
  return text + fmt::format("{} error{}, {} warning{}", errors, errors == 1 ? "" : "s", warnings,
                            warnings == 1 ? "" : "s");
}

std::string as_json(const Content& content, const Findings& findings, const std::string& source,
                    const Passed& passed) {
  Json::Array list;
  for (const Finding& finding : findings) {
    const TextPlace place = place_in_text(content, finding.record, source);
    list.emplace_back(Object{{"rule", finding.rule},
                             {"severity", name_of(finding.severity)},
                             {"record", title_of(content, finding)},
                             {"id", formats::id_text(finding.record)},
                             {"message", finding.message},
                             {"file", place.file.generic_string()},
                             {"line", place.line},
                             {"fix", finding.fix ? Json(finding.fix->label) : Json()}});
  }
  Object report{{"findings", list}};
  if (passed)
    report.insert(report.end(), {{"passed", passed->size()}, {"failed", errors_in(findings)}});
  return json_text(report);
}

std::string uri_of(std::string_view path) {
  std::string uri;
  for (const char letter : path) {
    const bool plain = std::isalnum(letter, std::locale::classic()) ||
                       std::string_view("/-._~").find(letter) != std::string_view::npos;
    uri +=
        plain ? std::string(1, letter) : fmt::format("%{:02X}", static_cast<unsigned char>(letter));
  }
  return uri;
}

Json one(const Object& item) { return Json::Array(1, item); }

std::string as_sarif(const Content& content, const Findings& findings, const std::string& source) {
  Json::Array rules, results;
  std::set<std::string_view> listed;
  for (const Finding& finding : findings) {
    if (listed.insert(finding.rule).second) rules.emplace_back(Object{{"id", finding.rule}});
    const TextPlace place =
        is_text_folder(source) ? place_in_text(content, finding.record, source) : TextPlace{source};
    const Object location{
        {"physicalLocation",
         Object{{"artifactLocation", Object{{"uri", uri_of(place.file.generic_string())}}},
                {"region", Object{{"startLine", place.line}}}}},
        {"logicalLocations", one({{"name", title_of(content, finding)},
                                  {"fullyQualifiedName", formats::id_text(finding.record)}})}};
    results.emplace_back(Object{{"ruleId", finding.rule},
                                {"level", name_of(finding.severity)},
                                {"message", Object{{"text", finding.message}}},
                                {"locations", one(location)}});
  }
  const Object driver{
      {"name", "sandtable"}, {"version", formats::product_version()}, {"rules", rules}};
  return json_text(
      Object{{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"},
             {"version", "2.1.0"},
             {"runs", one({{"tool", Object{{"driver", driver}}}, {"results", results}})}});
}

std::string xml_text(std::string_view text) {
  // The trip through JSON mends what is not UTF-8, as a path may be.
  const Json mended = parse_json(json_string(text)).value();
  return formats::markup_text(*mended.as<std::string>());
}

// An error is a failed case and a warning a passed one. A suite with no case would count as broken.
std::string as_junit(const Content& content, const Findings& findings, const std::string& source,
                     const std::vector<RecordId>& passed) {
  const auto opening = [&](std::string_view rule, RecordId id) {
    const TextPlace place = place_in_text(content, id, source);
    return fmt::format(R"(    <testcase classname="{}" name="{}" file="{}" line="{}")", rule,
                       xml_text(full_title(content, *content.find(id))),
                       xml_text(place.file.generic_string()), place.line);
  };
  std::string cases;
  for (const RecordId id : passed) cases += opening("test", id) + "/>\n";
  for (const Finding& finding : findings) {
    const std::string message = xml_text(finding.message);
    cases +=
        fmt::format("{}>{}</testcase>\n", opening(finding.rule, finding.record),
                    finding.severity == Severity::error
                        ? fmt::format(R"(<failure type="{}" message="{}"/>)", finding.rule, message)
                        : fmt::format("<system-out>warning: {}</system-out>", message));
  }
  if (cases.empty()) cases = "    <testcase classname=\"project\" name=\"no findings\"/>\n";
  return fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
      "  <testsuite name=\"{}\" tests=\"{}\" failures=\"{}\" errors=\"0\">\n{}  </testsuite>\n"
      "</testsuites>",
      xml_text(source), std::max<std::size_t>(findings.size() + passed.size(), 1),
      errors_in(findings), cases);
}

}  // namespace

Result<ReportFormat> report_format(std::string_view name) {
  constexpr std::array<std::string_view, 4> names{"text", "json", "sarif", "junit"};
  return formats::choose(names, name).map([](std::size_t place) {
    return static_cast<ReportFormat>(place);
  });
}

std::string findings_report(const Content& content, const Findings& findings,
                            const std::filesystem::path& source, ReportFormat format,
                            const Passed& passed) {
  switch (format) {
    case ReportFormat::json: return as_json(content, findings, source.string(), passed);
    case ReportFormat::sarif: return as_sarif(content, findings, source.string());
    case ReportFormat::junit:
      return as_junit(content, findings, source.string(), passed.value_or(std::vector<RecordId>()));
    default: return as_text(content, findings, source.string(), passed);
  }
}

}  // namespace sandtable::project
