// What the lessons observe, replayed and on a GPU.
#include <gmock/gmock.h>

#include <filesystem>

#include "app/lessons/decoder.h"
#include "app/lessons/lesson.h"
#include "app/lessons/parcel.h"
#include "sim/error.h"
#include "tests/lessons/scripted_gpu.h"
#include "tests/support/backends.h"
#include "tests/support/workspace.h"

namespace mote::test {
namespace {

using namespace lessons;
using testing::Each;
using testing::ElementsAre;
using testing::Gt;
using testing::HasSubstr;
using testing::IsEmpty;

Numbers first(const lessons::Outcome& outcome, std::size_t count) {
  Numbers numbers = outcome.observed;
  numbers.resize(std::min(count, numbers.size()));
  return numbers;
}

std::vector<std::string> misread_fields(const lessons::Outcome& outcome) {
  std::vector<std::string> names;
  for (const Block& block : outcome.trace.reader.blocks) {
    if (!block.misread.empty()) names.push_back(block.name);
  }
  return names;
}

class Lessons : public OnBackend {
 protected:
  void SetUp() override {
    OnBackend::SetUp();
    if (IsSkipped() || HasFatalFailure()) return;
    if (!MOTE_HAS_CUDA && run_lesson("struct-size").broken.source == Source::unavailable)
      GTEST_SKIP() << "this build had no nvcc";
  }

  Outcomes run_lesson(const char* name) {
    const std::unique_ptr<Gpu> gpu = open_gpu(backend());
    Outcomes outcomes =
        run(find_lesson(name),
            {gpu.get(), false, std::filesystem::read_symlink("/proc/self/exe").replace_filename("mote")});
    for (const Variant variant : kVariants)
      EXPECT_NE(outcomes[variant].source, Source::failed) << name << ": " << outcomes[variant].detail;
    return outcomes;
  }
};
MOTE_ON_BOTH_BACKENDS(Lessons);

TEST_P(Lessons, TheFunctorSeesYForZAndTheFountainTurns) {
  const auto [broken, fixed] = run_lesson("functor-shift");
  EXPECT_EQ(broken.source, backend().is_cuda() ? Source::device : Source::replayed);
  EXPECT_THAT(broken.observed, ElementsAre(0, 1, 0, 0, 4096, 44, 48));
  EXPECT_THAT(fixed.observed, ElementsAre(0, 0, 1, 0, 4096, 48, 48));
  EXPECT_THAT(misread_fields(broken), testing::IsSupersetOf({"step.x", "step.y", "step.z", "step.w"}));
  EXPECT_EQ(broken.world.value().emitters[0].direction.y, 0);
  EXPECT_GT(fixed.world.value().emitters[0].direction.y, 0);
}

TEST_P(Lessons, OneStructHasTwoSizes) {
  const auto [broken, fixed] = run_lesson("struct-size");
  EXPECT_THAT(first(broken, 2), ElementsAre(96, 112));
  EXPECT_THAT(first(fixed, 2), ElementsAre(112, 112));
  EXPECT_EQ(broken.comparison.value().root_difference()->field, "tint");
}

TEST_P(Lessons, TheStrideScramblesEveryEmitterButTheFirst) {
  const auto [broken, fixed] = run_lesson("array-stride");
  EXPECT_THAT(first(broken, 2), ElementsAre(204, 208));
  EXPECT_THAT(first(fixed, 2), ElementsAre(208, 208));
  const auto& scrambled = broken.world.value().emitters;
  const auto& meant = fixed.world.value().emitters;
  EXPECT_TRUE(scrambled.at(0) == meant.at(0));
  EXPECT_FALSE(scrambled.at(1) == meant.at(1));
  EXPECT_FALSE(scrambled.at(2) == meant.at(2));
}

TEST_P(Lessons, APackedInt4LosesItsFirstHalfEvenAfterTheFixHasRun) {
  for (int time = 0; time < 2; ++time) {
    const auto [broken, fixed] = run_lesson("packed-arguments");
    // A GPU takes what lies past the buffer from the driver's memory, which earlier tests have used.
    const auto past_the_end =
        backend().is_cuda() ? testing::Matcher<double>(testing::_) : testing::Matcher<double>(0.0);
    EXPECT_THAT(broken.observed, ElementsAre(3, 4, past_the_end, past_the_end));
    EXPECT_THAT(fixed.observed, ElementsAre(1, 2, 3, 4));
    EXPECT_THAT(misread_fields(broken), ElementsAre("value.x", "value.y", "value.z", "value.w"));
  }
}

TEST_P(Lessons, TheNanComesWithAMatchingLayout) {
  const auto [broken, fixed] = run_lesson("nan-from-int");
  EXPECT_EQ(broken.comparison.value().outcome(), layout::Verdict::match);
  EXPECT_THAT(broken.observed, ElementsAre(0, 8, 16, 20, -1, 64, 0xFFFFFFFF));
  EXPECT_THAT(fixed.observed, ElementsAre(0, 8, 16, 20, -1, 64, 0xBF800000));
  EXPECT_EQ(broken.rows.back().arrived, "NaN");
}

TEST_P(Lessons, ADeviceOnlyMemberShiftsTheOthers) {
  const auto [broken, fixed] = run_lesson("arch-only-member");
  EXPECT_THAT(broken.observed, ElementsAre(8, 12, 20, 0));
  EXPECT_THAT(fixed.observed, ElementsAre(12, 12, 7, 20));
}

TEST_P(Lessons, TheGlDriverPadsAUniformBlock) {
  const auto [broken, fixed] = run_lesson("std140");
  EXPECT_EQ(broken.source, Source::gl_driver) << broken.detail;
  EXPECT_THAT(broken.observed, ElementsAre(32, 64, 0, 1, 0, 0.5, 0.25, 6, 0, 0));
  EXPECT_THAT(fixed.observed, ElementsAre(64, 64, 0, 1, 0, 1, 0.5, 0.25, 6, 8));
}

TEST_P(Lessons, EveryFixDeliversWhatWasSent) {
  for (const Lesson& lesson : all_lessons()) {
    SCOPED_TRACE(lesson.name);
    const auto [broken, fixed] = run_lesson(lesson.name);
    EXPECT_TRUE(std::ranges::none_of(fixed.rows, &Row::wrong));
    EXPECT_THAT(misread_fields(fixed), IsEmpty());
    EXPECT_EQ(std::ranges::any_of(broken.rows, &Row::wrong), !broken.rows.empty());
    EXPECT_TRUE(!fixed.comparison || fixed.comparison->differences.empty());
  }
}

using LessonsOnGpu = Lessons;
MOTE_ON_GPU(LessonsOnGpu);

TEST_P(LessonsOnGpu, ReplayAndDeviceAgree) {
  int compared = 0;
  for (const Lesson& lesson : all_lessons()) {
    const Outcomes replay = run(lesson, {});
    if (replay.broken.source != Source::replayed) continue;
    const Outcomes device = run_lesson(lesson.name);
    for (const Variant variant : kVariants) {
      EXPECT_EQ(device[variant].source, Source::device) << lesson.name;
      const bool reads_past_the_buffer =
          lesson.name == std::string_view("packed-arguments") && variant == Variant::broken;
      const auto promised = [&](auto observed) {
        if (reads_past_the_buffer) observed.resize(2);
        return observed;
      };
      EXPECT_EQ(promised(device[variant].observed), promised(replay[variant].observed)) << lesson.name;
    }
    ++compared;
  }
  EXPECT_EQ(compared, 6);
}

TEST_P(LessonsOnGpu, ThreeReadsAs193AndThePredictionHoldsForEveryByte) {
  const Outcomes device = run_lesson("texture-read");
  EXPECT_THAT(first(device.broken, 1), ElementsAre(193));
  EXPECT_THAT(first(device.fixed, 1), ElementsAre(3));
  const Outcomes predicted = run(find_lesson("texture-read"), {});
  for (const Variant variant : kVariants) EXPECT_EQ(device[variant].observed, predicted[variant].predicted);
}

TEST_P(LessonsOnGpu, TheMisalignedLoadEndsOnlyItsChild) {
  const auto [broken, fixed] = run_lesson("misaligned-load");
  EXPECT_THAT(broken.observed, ElementsAre(716, 716));
  EXPECT_THAT(fixed.observed, ElementsAre(0, 0, 36));  // in this process, after the fault
}

TEST_P(LessonsOnGpu, EachKindOfLoadIsMeasured) {
  const auto [broken, fixed] = run_lesson("vector-loads");
  EXPECT_THAT(broken.observed, ElementsAre(Gt(0), Gt(0)));
  EXPECT_THAT(fixed.observed, ElementsAre(Gt(0), Gt(0)));
}

TEST(LessonsWithNoGpu, WhatCannotBeReplayedObservesNothing) {
  for (const char* name : {"texture-read", "misaligned-load", "vector-loads"}) {
    const auto [broken, fixed] = run(find_lesson(name), {});
    EXPECT_THAT((std::array{broken.source, fixed.source}), Each(Source::needs_gpu)) << name;
    EXPECT_THAT((std::array{broken.observed, fixed.observed}), Each(IsEmpty())) << name;
  }
  const auto [broken, fixed] = run(find_lesson("texture-read"), {});
  EXPECT_EQ(broken.predicted.at(0), 193);
  EXPECT_FALSE(broken.world.value().emitters[0].color_over_life ==
               fixed.world.value().emitters[0].color_over_life);
}

TEST(LessonsOnScriptedGpu, ReportWhatItSaysAndNotWhatTheyExpect) {
  ScriptedGpu gpu;
  EXPECT_THAT(run(find_lesson("texture-read"), {&gpu}).broken.observed.at(0), 252);
  gpu.speeds = {{"slow", 100}, {"quick", 102}};
  EXPECT_THAT(run(find_lesson("vector-loads"), {&gpu}).broken.finding, HasSubstr("a tie"));
  gpu.speeds[1].gigabytes_per_second = 150;
  EXPECT_THAT(run(find_lesson("vector-loads"), {&gpu}).broken.finding, HasSubstr("`quick` moved 1.50 times"));
  if (!MOTE_HAS_CUDA) return;  // the others need layouts from nvcc

  EXPECT_THAT(run(find_lesson("functor-shift"), {&gpu}).broken.observed, ElementsAre(9, 8, 7, 6, 5, 44, 50));
  const lessons::Outcome refused = run(find_lesson("packed-arguments"), {&gpu}).broken;
  EXPECT_EQ(refused.source, Source::failed);
  EXPECT_THAT(refused.detail, HasSubstr("refused"));
}

TEST(LessonsOnScriptedGpu, TheFaultIsLeftToAChildWhoseFailureIsNamed) {
  ScriptedGpu gpu;
  const Workspace folder;
  const auto with_child = [&](const std::string& script) {
    const std::string program = folder.write("child", "#!/bin/sh\n" + script);
    std::filesystem::permissions(program, std::filesystem::perms::owner_all);
    return run(find_lesson("misaligned-load"), {&gpu, false, program});
  };
  EXPECT_THAT(with_child("echo findings: 716 716; echo 2 handles were not freed >&2; exit 1").broken.observed,
              ElementsAre(716, 716));
  const auto [broken, fixed] = with_child("echo no driver >&2; exit 3");
  EXPECT_EQ(broken.source, Source::failed);
  EXPECT_THAT(broken.detail, testing::AllOf(HasSubstr("status 3"), HasSubstr("no driver")));
  EXPECT_EQ(fixed.source, Source::device);
}

TEST(LessonReplay, FollowsTheLayoutThatItIsGiven) {
  Parcel parcel{{1, 0, 0, 0, 2, 0}, {{"a"}, {"b"}, {"c"}}};
  parcel.replay(
      {"S", {}, 12, 4, {{.name = "c", .offset = 0}, {.name = "a", .offset = 4}, {.name = "b", .offset = 8}}});
  EXPECT_EQ(parcel.arrived("c"), 1);
  EXPECT_EQ(parcel.arrived("a"), 2);  // half of it lies past the end
  EXPECT_EQ(parcel.arrived("b"), 0);
}

TEST(LessonCode, IsAFewLinesThatTheFixChanges) {
  for (const Lesson& lesson : all_lessons()) {
    const std::vector<CodeLine> code = code_of(lesson, Variant::fixed);
    EXPECT_TRUE(std::ranges::any_of(code, &CodeLine::differs)) << lesson.name;
    EXPECT_LE(code.size(), 14) << lesson.name;
  }
}

TEST(LessonDecoder, ReadsEachFormAndRefusesTheRest) {
  for (const char* one : {"1.0", "1e0", "0x3f800000", "1065353216", " 00 00 80 3F "})
    EXPECT_EQ(bits_of(one), 0x3F800000U) << one;
  EXPECT_EQ(bits_of("4294967295"), bits_of("-1"));
  using testing::Pair;
  EXPECT_THAT(readings_of(bits_of("-1")),
              ElementsAre(Pair("float", "NaN"), Pair("int", "-1"), Pair("unsigned", "4294967295"),
                          Pair("word", "0xFFFFFFFF"), Pair("bytes", "FF FF FF FF")));
  EXPECT_THAT(readings_of(0x3C40C0C1).back(), Pair("bytes", "C1 C0 40 3C"));
  for (const char* bad :
       {"", "-", "0x", "4294967296", "-2147483649", "0x100000000", "1e99", "1 2", "{}", "1.5x"})
    EXPECT_THROW(bits_of(bad), BadInput) << bad;
}

}  // namespace
}  // namespace mote::test
