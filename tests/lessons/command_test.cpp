// `mote lesson`, through the real program.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "app/lessons/terminal.h"
#include "tests/support/workspace.h"

namespace mote::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class LessonCommand : public testing::Test, protected Workspace {};

TEST_F(LessonCommand, ListsAndRunsEachInPlainTextAndInJson) {
  const std::string list = mote({"lesson"}).out;
  EXPECT_EQ(nlohmann::json::parse(mote({"lesson", "--json"}).out).size(), 10);
  for (const lessons::Lesson& lesson : lessons::all_lessons()) {
    SCOPED_TRACE(lesson.name);
    EXPECT_THAT(list, HasSubstr(lesson.name));
    const Outcome text = mote({"lesson", lesson.name, "--backend", "cpu"});
    EXPECT_EQ(text.status, 0) << text.err;
    EXPECT_THAT(text.out, AllOf(HasSubstr("\nCause\n"), HasSubstr("\nFix\n"), Not(HasSubstr("\x1b"))));
    const auto json = nlohmann::json::parse(mote({"lesson", lesson.name, "--json", "--backend", "cpu"}).out);
    for (const char* variant : {"broken", "fixed"}) {
      EXPECT_THAT(text.out, HasSubstr(json.at(variant).at("source").get<std::string>()));
      for (const auto& number : json.at(variant).at("observed")) EXPECT_TRUE(number.is_number());
    }
  }
}

TEST_F(LessonCommand, TracesMisreadBytesInColour) {
  const lessons::Lesson& lesson = lessons::find_lesson("texture-read");
  const lessons::Outcomes outcomes = run(lesson, {});
  EXPECT_THAT(reveal_text(lesson, outcomes, true), HasSubstr("\x1b[31m C1v"));
  EXPECT_THAT(opening_text(lesson, false), Not(HasSubstr("CU_TRSF_READ_AS_INTEGER")));
}

TEST_F(LessonCommand, DecodesAValue) {
  EXPECT_THAT(mote({"lesson", "--decode=-1"}).out, AllOf(HasSubstr("NaN"), HasSubstr("FF FF FF FF")));
}

TEST_F(LessonCommand, BadInputIsNamed) {
  const std::vector<std::pair<std::vector<std::string>, const char*>> cases{
      {{"lesson", "{}%s"}, "no lesson \"{}%s\". The lessons are functor-shift"},
      {{"view", "--lesson", "stride"}, "array-stride"},
      {{"view", "--fixed"}, "--lesson"},
      {{"lesson", "playground"}, "mote view --lesson playground"},
      {{"lesson", "--decode", "twelve"}, "\"twelve\" is not a 32-bit value"}};
  for (const auto& [arguments, message] : cases) {
    const Outcome outcome = mote(arguments);
    EXPECT_EQ(outcome.status, 2) << message;
    EXPECT_THAT(outcome.err, HasSubstr(message));
  }
}

TEST_F(LessonCommand, TheGuideIsUpToDateAndHasItsPictures) {
  EXPECT_EQ(mote({"lesson", "--guide"}).out, read_file("docs/lessons.md"))
      << "run: mote lesson --guide > docs/lessons.md";
  for (const lessons::Lesson& lesson : lessons::all_lessons())
    EXPECT_TRUE(std::filesystem::exists("docs/images/lesson-" + std::string(lesson.name) + ".png"))
        << lesson.name;
}

}  // namespace
}  // namespace mote::test
