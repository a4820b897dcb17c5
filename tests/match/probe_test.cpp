#include <gmock/gmock.h>

#include "formats/image/image.hpp"
#include "project/templates/templates.hpp"
#include "runtime/match/headless.hpp"
#include "tests/match/stages.hpp"
#include "tests/support/folders.hpp"

namespace sandtable::tests {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

struct Probes : testing::Test {
  Result<runtime::ProbeReport> run(std::string_view script, bool json = false) {
    lines.clear();
    return runtime::run_probe(stage, script,
                              {.json = json,
                               .print = [this](const std::string& line) { lines.push_back(line); },
                               .save_picture = [this](ByteView png, const auto&) -> Result<> {
                                 picture = must(formats::decode_image(png));
                                 return {};
                               }});
  }
  std::vector<std::string> failures(std::string_view script) {
    return must(run(script)).failed_expectations;
  }

  std::shared_ptr<const formats::Stage> stage = stage_of(skirmish());
  std::vector<std::string> lines;
  formats::Image picture;
};

TEST_F(Probes, QueriesPrintOneLineEach) {
  must(run("count team 0 # all\n\nheight 10 10\nroute foot 10 10 310 410\noutcome\ntiming", true));
  EXPECT_THAT(lines, ElementsAre(R"({"query":"count team 0","value":5})",
                                 R"({"query":"height 10 10","value":0.0})",
                                 R"({"query":"route foot 10 10 310 410","value":500.0})",
                                 R"({"query":"outcome","value":"undecided"})",
                                 R"({"query":"timing","value":null})"));
}

TEST_F(Probes, OrdersReachTheUnitsThatAreSelected) {
  EXPECT_THAT(failures(R"(
      order unit leader move 200 60 facing 180
      order team 0 type tank within 40 100 20 move by 0 100
      order team 1 patrol 400 300
      tick 20
      expect moving team 0 == 5
      tick 480
      expect unit leader .x == 200
      expect unit leader .heading == 180
      expect count team 0 within 40 200 20 == 4
      expect unit sentry .order == patrol
      expect fog team 0 400 400 == unexplored
      order team 0 attack unit sentry
      tick 1500
      expect events .deaths == 1
      expect unit sentry == null
      expect outcome == victory)"),
              IsEmpty());
}

TEST_F(Probes, TheGroundAndTheForcesCanBeChanged) {
  EXPECT_THAT(failures(R"(
      paint deep_water 200 0 220 512
      spawn tank team 1 450 20
      tick 1
      expect surface 210 10 == deep_water
      expect route tracked 10 10 400 10 == null
      expect route air 10 10 400 10 == 390
      expect count team 1 == 2)"),
              IsEmpty());
}

TEST_F(Probes, RestoreAndRewindReturnToTheSameState) {
  const auto report = must(run(R"(
      order team 0 move 300 100
      tick 50
      save early
      hash
      order team 0 move 50 300
      tick 70
      compare early .field
      restore early
      hash
      order unit leader stop
      tick 100
      rewind 50
      hash
      verify 40)"));
  EXPECT_THAT(lines, ElementsAre(lines[0], "compare early .field: position", lines[0], lines[0],
                                 "verify 40: null"));
  EXPECT_THAT(runtime::check_replay(stage, report.replay, {}).faults, IsEmpty());
}

TEST_F(Probes, AFailedExpectationIsNamedAndTheScriptGoesOn) {
  EXPECT_THAT(
      failures("expect count team 0 > 5\nexpect now == 0\nexpect outcome != undecided\nnow"),
      ElementsAre("line 1: expect count team 0 > 5 failed: the value is 5", HasSubstr("line 3")));
  EXPECT_THAT(lines, ElementsAre("now: 0"));
}

TEST_F(Probes, ABadLineIsNamedBeforeAnyRuns) {
  const std::vector<std::pair<std::string, std::string>> faults{
      {"order team 2 stop", "from 0 to 1, not 2"},
      {"order team 0 charge", "there is no order 'charge'"},
      {"order team 0 move 10", "the line ends"},
      {"order team 0 move 1,5 2", "'1,5'"},
      {"order team 0 move 1e30 2", "the limit is"},
      {"height 10 9999", "off the map"},
      {"route boat 1 1 2 2", "no movement class 'boat'"},
      {"unit nobody", "no named unit 'nobody'"},
      {"restore never", "no save 'never'"},
      {"tick -1", "whole number"},
      {"hash now", "did not expect 'now'"},
      {"expect outcome < victory", "compares numbers"}};
  for (const auto& [line, cause] : faults) {
    EXPECT_THAT(error_of(run("now\n" + line)),
                testing::AllOf(HasSubstr("line 2: "), HasSubstr(cause)));
    EXPECT_THAT(lines, IsEmpty());
  }
}

TEST_F(Probes, AnyLineEndsAndSpacesReadTheSame) {
  must(run("\xef\xbb\xbftick\t2\r\n\r\n# then\rtick\u00a01\r  now  \r\n"));
  EXPECT_THAT(lines, ElementsAre("now: 3"));
}

TEST_F(Probes, TheMapRingsAStuckUnit) {
  const auto has_magenta = [this] {
    for (std::size_t at = 0; at < picture.rgba.size(); at += 4) {
      if (picture.rgba[at] == 255 && picture.rgba[at + 1] == 0) return true;
    }
    return false;
  };
  // A truck in a lane, behind an enemy truck that will not move.
  stage = stage_of(edited(arena(), R"(
{'op':'add','kind':'unit_type','name':'truck','fields':{'speed':8,'radius':3.5,'movement':'wheeled'}}
{'op':'paint','map':'plain','rect':[0,0,256,256],'surface':'deep_water'}
{'op':'paint','map':'plain','rect':[0,100,256,104],'surface':'grass'}
{'op':'place','mission':'clash','type':'truck','team':0,'at':[20,102]}
{'op':'place','mission':'clash','type':'truck','team':1,'at':[60,102]})"));
  EXPECT_THAT(failures("order team 0 move 200 102\ntick 60\nexpect stuck team 0 == 0\nmap a.png"),
              IsEmpty());
  EXPECT_FALSE(has_magenta());
  EXPECT_THAT(failures("order team 0 move 200 102\ntick 600\nexpect stuck team 0 == 1\nmap a.png"),
              IsEmpty());
  EXPECT_TRUE(has_magenta());
}

// The files are tests/probes/TEMPLATE/MISSION[.TOPIC].probe.
TEST_F(Probes, ThoseKeptForTheTemplatesHold) {
  int played = 0;
  for (const auto& folder : std::filesystem::directory_iterator(source_folder() / "tests/probes")) {
    const Content content = must(project::load_template(folder.path().filename().string()));
    for (const auto& file : std::filesystem::directory_iterator(folder)) {
      stage = stage_of(content, file.path().stem().stem().string());
      EXPECT_THAT(failures(read_text(file.path())), IsEmpty()) << file.path();
      ++played;
    }
  }
  EXPECT_GT(played, 0);
}

}  // namespace
}  // namespace sandtable::tests
