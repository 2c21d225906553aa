// What is generated from the definition of the command line, and what `mote doctor` says of an installation.
#include <gmock/gmock.h>

#include <cstdlib>

#include "tests/support/workspace.h"

namespace mote::test {
namespace {

using testing::HasSubstr;
using testing::Not;

std::string complete(std::vector<std::string> words) {
  words.insert(words.begin(), "--complete");
  const Outcome outcome = Workspace().mote(words);
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  return outcome.out;
}

TEST(CommandReference, TheCommittedPageIsTheGeneratedOne) {
  EXPECT_EQ(read_file("docs/command-reference.md"), Workspace().mote({"--reference"}).out)
      << "run: ./run --reference >docs/command-reference.md";
}

TEST(Completions, AValueThatCannotBeGuessedGetsNone) {
  EXPECT_EQ(complete({"render", "logo", "--size", ""}), "words\n");
  EXPECT_EQ(complete({"layout", "a.h", "--arch", ""}), "words\n");
  EXPECT_EQ(complete({"render", "--set", "a", "=", "l"}), "words\n");
}

TEST(Completions, OptionsFollowOnceTheSceneIsGiven) {
  EXPECT_THAT(complete({"render", "--fps", "30", ""}), HasSubstr("\nlogo\t"));
  const std::string after = complete({"render", "logo", ""});
  EXPECT_THAT(after, HasSubstr("\n--output\t"));
  EXPECT_THAT(after, Not(HasSubstr("\nlogo\t")));
}

TEST(Completions, AnOptionThatHelpHidesStaysHidden) {
  EXPECT_THAT(complete({"lesson", "--"}), testing::AllOf(HasSubstr("--guide"), Not(HasSubstr("--fault"))));
}

TEST(Completions, WithNoWordsTheyAreCommandsAndScenes) {
  EXPECT_THAT(complete({}), testing::AllOf(HasSubstr("\ndoctor\t"), HasSubstr("\nfountain\t")));
}

TEST(Doctor, NamesTheProgramsThatItFindsAndThoseThatItLacks) {
  setenv("MOTE_CXX", "/bin/sh", 1);
  setenv("MOTE_NVCC", "absent-nvcc", 1);
  const Outcome outcome = Workspace().mote({"doctor", "--backend", "cpu"});
  unsetenv("MOTE_CXX");
  unsetenv("MOTE_NVCC");
  EXPECT_EQ(outcome.status, 0) << outcome.out;
  EXPECT_THAT(outcome.out, HasSubstr("g++        /bin/sh\n"));
  EXPECT_THAT(outcome.out, HasSubstr("nvcc       cannot find nvcc"));
}

}  // namespace
}  // namespace mote::test
