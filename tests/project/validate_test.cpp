#include "project/validate/validate.hpp"

#include <gmock/gmock.h>

#include "formats/link/link.hpp"
#include "project/templates/templates.hpp"
#include "project/text/json.hpp"
#include "project/validate/reports.hpp"
#include "runtime/match/headless.hpp"
#include "tests/authoring/authoring.hpp"
#include "tests/support/folders.hpp"

namespace sandtable::tests {
namespace {

using project::Finding;
using testing::HasSubstr;

Content sound() {
  return edited(arena(), R"(
{'op':'add','kind':'unit_type','name':'fort','fields':{'structure':true,'radius':8}}
{'op':'add','kind':'unit_type','name':'plane','fields':{'speed':20,'movement':'air'}}
{'op':'place','mission':'clash','type':'tank','at':[20,20],'name':'ours'}
{'op':'place','mission':'clash','type':'tank','team':1,'at':[230,20],'name':'theirs'}
)");
}

std::vector<std::string_view> rules_broken(const Content& content) {
  std::vector<std::string_view> rules;
  for (const Finding& finding : project::validate(content)) rules.push_back(finding.rule);
  return rules;
}

std::string place(const std::string& keys) {
  return "{'op':'place','mission':'clash'," + keys + "}\n";
}

TEST(Validator, RemembersNothingThatAnEditHasMadeUntrue) {
  const auto messages = [](const std::vector<Finding>& findings) {
    std::vector<std::string> texts(findings.size());
    std::ranges::transform(findings, texts.begin(), &Finding::message);
    return texts;
  };
  Content content = edited(
      sound(), "{'op':'objective','mission':'clash','type':'destroy','target_unit':'theirs'}");
  project::Validator kept;
  std::size_t found = 0;
  for (std::uint64_t seed = 0; seed < 400; ++seed) {
    Content next = content;
    const std::string edit = random_edit(seed, {sim::metres(256), sim::metres(256)});
    if (!script_edit(edit).change(next)) continue;
    content = next;
    const std::vector<Finding> findings = kept(content);
    ASSERT_EQ(messages(findings), messages(project::validate(content))) << edit;
    found += findings.size();
  }
  EXPECT_GT(found, 400U);
}

TEST(Validator, OneFindingStandsForAFloodOfThem) {
  Content content = edited(sound(), place("'type':'tank','team':5,'at':[128,128],'count':300"));
  const std::vector<Finding> findings = project::validate(content);
  ASSERT_EQ(findings.size(), 51U);
  EXPECT_THAT(findings.back().message, HasSubstr("and 249 more"));
  must(project::all_fixes("Fix", findings).change(content));
  EXPECT_EQ(text_export(content), text_export(sound()));
}

TEST(Reports, KeepNamesAsText) {
  const Content content = edited(sound(), R"({'op':'add','kind':'model','name':'<a & \'b\'> {}'})");
  const auto report = [&](project::ReportFormat format) {
    return findings_report(content, project::validate(content), "my game\xff.sandtable", format);
  };
  const project::Json json = must(project::parse_json(report(project::ReportFormat::json)));
  EXPECT_EQ(*json.member("findings")
                 ->as<project::Json::Array>()
                 ->at(0)
                 .member("record")
                 ->as<std::string>(),
            R"(model '<a & "b"> {}')");
  EXPECT_THAT(json_text(must(project::parse_json(report(project::ReportFormat::sarif)))),
              testing::AllOf(HasSubstr(R"("uri":"my%20game%FF.sandtable")"),
                             HasSubstr(R"("level":"error")")));
  EXPECT_THAT(report(project::ReportFormat::junit),
              testing::AllOf(HasSubstr("&#60;a &#38; &#34;b&#34;&#62;"),
                             HasSubstr(R"(failures="1")"), testing::Not(HasSubstr("\xff"))));
}

TEST(Templates, HaveNoFindings) {
  for (const project::TemplateInfo& info : project::all_templates()) {
    EXPECT_THAT(rules_broken(must(project::load_template(info.name))), testing::IsEmpty());
  }
}

TEST(Templates, TheSampleIsWonByAdvancingWithinEightMinutes) {
  const auto stage =
      must(formats::link_mission({must(project::load_template("modern"))}, "first_contact"));
  const auto report = must(runtime::run_probe(stage, R"(tick 200
expect outcome == undecided
order team 0 attack-move 830 320
tick 2400
order team 0 attack-move 830 320
tick 7000
expect outcome == victory)",
                                              {}));
  EXPECT_THAT(report.failed_expectations, testing::IsEmpty());
}

}  // namespace
}  // namespace sandtable::tests
